### The rubric: editing it, filling it in, and reading it from a spreadsheet.

rubric = Rúbrica
criterion = Criterio
criteria = Criterios
comments = Comentarios
total = Total
weight = Peso
descriptor = Descriptor
descriptor-hint = Cómo es este nivel
level-name = Nombre del nivel
level-number = Nivel { $number }
points-inline = puntos
overall-mark = Nota global
overall-mark-hint = Los revisores la ponen junto a los criterios, y de ella sale la nota. Las palabras se reparten por igual del 0 al 100 % en el libro de calificaciones.
one-a-line-worst-first = (uno por línea, el peor primero)
only-a-comment = Solo un comentario
criterion-number = Criterio { $number }
describe-the-criterion = Describir el criterio
add-a-criterion = Añadir un criterio
add-level-to-criterion-number = Añadir un nivel<span class="unseen"> al criterio { $number }</span>
move-criterion-number-up = Subir<span class="unseen"> el criterio { $number }</span>
remove-criterion-number = Quitar el criterio { $number }
remove-level-number = Quitar el nivel { $number }
where-the-grade-comes-from = ¿De dónde sale la nota?
marking-sum = Se suma a partir de los criterios, según sus pesos
marking-overall = Los revisores ponen aparte una nota global
marking-none = No hay nota, y los estudiantes solo reciben comentarios
weights-add-up-to = Los pesos suman <output>{ $total }</output>, y cada uno cuenta como su parte de esa suma. El mejor nivel de un criterio obtiene todo su peso, y los demás, en proporción a sus puntos.
lowest-level-earns-nothing = El nivel más bajo no suma nada aunque tenga puntos, como en el Taller de Moodle
require-comment-on-each-criterion = Los revisores deben comentar cada criterio
require-comment-on-the-whole = Los revisores deben comentar la respuesta en su conjunto
least-words-in-a-comment = palabras como mínimo en cada comentario obligatorio
paste-or-upload-a-rubric = Pegar o subir una rúbrica desde una hoja de cálculo
how-to-lay-out-the-sheet = Pon cada criterio en una fila y cada nivel en una columna. La primera fila nombra los niveles con sus puntos, como «Aprobado (2)». La hoja sustituye los criterios de abajo, y no se guarda nada hasta que los revises.
paste-the-cells-here = Pega aquí las celdas
example-sheet = Criterio; Peso; Suspenso (0); Aprobado (2); Sobresaliente (4)
or-choose-a-sheet = O elige un archivo XLSX o CSV
fill-in-the-rubric = Rellenar la rúbrica
filled-in-from-sheet =
    { $count ->
        [one] Se ha leído un criterio de tu hoja. Revisa su peso y sus puntos, y después guarda.
       *[other] Se han leído { $count } criterios de tu hoja. Revisa sus pesos y sus puntos, y después guarda.
    }
sheet-cannot-be-read = { $name } no se puede leer como rúbrica: { $why }.
pasted-sheet-cannot-be-read = Las celdas pegadas no se pueden leer como rúbrica: { $why }.
sheet-is-not-csv-or-xlsx = no es un archivo XLSX ni un CSV en UTF-8
sheet-has-no-headings = ninguna fila por encima de los criterios nombra dos niveles o más
sheet-has-no-criteria = no hay ningún criterio bajo la fila que nombra los niveles
sheet-weight-is-no-number = el peso de «{ $name }» es «{ $text }», que no es un número
sheet-heading-has-a-range = «{ $heading }» da un intervalo, así que no está claro cuánto vale el nivel. Pon un solo número a cada nivel, como «Notable (80)»
sheet-level-has-no-points = no está claro cuánto vale el nivel «{ $name }». Pon los puntos de cada nivel tras su nombre, como «{ $name } (2)»
rubric-is-in-use = Ya se han valorado respuestas con esta rúbrica. Puedes cambiar sus textos, puntos y pesos. No puedes añadir, quitar ni reordenar criterios o niveles, cambiar un intervalo de números ni cambiar de dónde sale la nota.
rubric-was-changed-meanwhile = La rúbrica cambió mientras la tenías abierta. Vuelve a elegir los niveles.
rubric-has-too-many-criteria = Una rúbrica puede tener { $limit } criterios como máximo.
name-of-criterion-number = El nombre del criterio { $number }
criterion-number-needs-name = El criterio { $number } necesita un nombre.
two-criteria-are-named-name = Dos criterios se llaman «{ $name }».
has-level-without-name = tiene un nivel sin nombre
needs-points-for-each-level = necesita puntos en cada nivel, de 0 a { $largest } y con dos decimales como máximo
needs-points-in-order = necesita puntos que suban o bajen del primer nivel al último
needs-a-weight = necesita un peso de 0 a { $largest }
has-too-long-a-description = tiene una descripción o un descriptor de más de { $limit } caracteres
criterion-has-no-weight = «{ $name }» no tiene peso. Escribe 0 si no debe contar para la nota.
adding-up-needs-a-weight = Para sumar la nota a partir de los criterios, al menos uno necesita niveles y un peso.
least-words-out-of-range = La longitud mínima de un comentario es un número entero de palabras, hasta { $limit }.
criterion-takes-a-number =
    { $any ->
        [true] «{ $criterion }» admite un número de { $min } a { $max }.
       *[other] «{ $criterion }» admite un número de { $min } a { $max }, en pasos de { $step }.
    }
choose-level-for-criterion = Elige un nivel para «{ $criterion }».
give-levels-or-total = Elige un nivel en cada criterio que cuenta, o pon tu propio total.
or-your-own-total = O tu propio total, en porcentaje
total-is-not-yours-to-give = El total se suma a partir de los niveles, así que no se puede escribir.
write-your-feedback = Escribe un comentario o elige un nivel.
the-comment-on-criterion = El comentario sobre «{ $criterion }»
comment-on-criterion = Comentario<span class="unseen"> sobre { $criterion }</span>
comment-is-too-short =
    { $least ->
        [one] { $what } es obligatorio.
       *[other] { $what } necesita al menos { $least } palabras.
    }
at-least-count-words = (al menos { $count } palabras)
these-levels-add-up-to = Estos niveles suman
a-number-from-min-to-max = Un número de { $min } a { $max }.
reviewers-comment-on-this = Los revisores escriben un comentario sobre esto.
see-the-rubric = Ver la rúbrica con la que se valorará tu respuesta
how-criteria-add-up =
    { $from_lowest ->
        [true] Cada criterio vale el porcentaje que figura junto a su nombre. Su mejor nivel lo obtiene entero, y el más bajo, nada.
       *[other] Cada criterio vale el porcentaje que figura junto a su nombre. Su mejor nivel lo obtiene entero, y los demás, en proporción a sus puntos.
    }
you-get-feedback-and-no-grade = En esta actividad tu respuesta recibe comentarios, pero no nota.
in-the-gradebook = En el libro de calificaciones
highest-grade = Nota máxima
highest-grade-hint = Pon el mismo número como calificación máxima en los ajustes de esta actividad en Moodle, antes de publicar. Si no, el libro de calificaciones muestra la misma proporción de su propio máximo.
highest-grade-for-reviewing = Nota máxima de las revisiones
highest-grade-is-out-of-range = Una nota máxima es un número de 1 a { $largest } al que el redondeo pueda llegar.
highest-grade-needs-numbers = Una nota global en palabras no tiene nota máxima. Deja esto vacío.
rounding-needs-highest-grade = Indica también la nota máxima, para que las notas sigan redondeadas en el libro de calificaciones de Moodle.
rounding = Redondeo
round-grades-to = Redondear las notas a
rounding-hundredths = dos decimales
rounding-tenths = un decimal
rounding-halves = medios puntos
rounding-whole = un número entero
is-reviewing-graded = ¿Tienen nota también las revisiones?
reviewing-none = No
reviewing-in-one-grade = Sí, como parte de la misma nota
reviewing-in-own-column = Sí, en una segunda columna
reviewing-share = Parte de las revisiones, %
reviewing-share-is-out-of-range = La parte de las revisiones es un número entero de 1 a 99.
one-grade-needs-numbers = Las revisiones solo pueden ser parte de la nota si esa nota es un número.
reviewing-column-has-been-released = Las notas de las revisiones ya se han publicado en su propia columna, así que como parte de la misma nota contarían dos veces.
count-comments-in-reviewing = Contar también los comentarios. Una revisión que su autor encuentra útil puede ganar puntos, y ninguna los pierde por un voto.
setting-comments-count = Los comentarios cuentan para la nota de las revisiones
lighter-load-needs-a-grade = Sin nota, una respuesta que nadie revisa no recibe nada, así que hay que revisarlas todas.
no-grade-to-adjust = Esta actividad no da nota, así que no hay nada que ajustar.
workshop-needs-a-grade = Esta actividad no da nota, así que no tiene nada que escribir en el Taller.
feedback-is-not-in-the-gradebook = Esta actividad da comentarios y no nota por la respuesta, así que eso no va a ninguna columna.
students-will-see-their-feedback =
    { $count ->
        [one] Un estudiante verá sus comentarios.
       *[other] { $count } estudiantes verán sus comentarios.
    }
your-own-feedback = Tus propios comentarios
more-settings = Más ajustes
save-draft-and-preview = Guardar como borrador y ver
draft-is-saved-and-closed = El borrador está guardado. Los estudiantes no verán nada hasta que lo abras desde los ajustes.
this-is-a-draft = Esto es un borrador
students-see-nothing-of-a-draft = Los estudiantes no verán nada hasta que se abra desde los ajustes.
finish-and-open-it = Terminarlo y abrirlo
your-teacher-has-not-opened-it = Tu docente aún no la ha abierto. Vuelve más tarde.
open-activity-cannot-be-a-draft = Esta actividad ya se ha abierto a los estudiantes, así que no puede volver a ser un borrador.
deadline-is-in-the-past = El plazo de las respuestas ya ha pasado. Elige una fecha futura.
feedback-only = Solo comentarios
comments-and-no-grade = Los compañeros escriben comentarios, y no hay nota.
your-own-rubric = Tu propia rúbrica
paste-or-write-your-own = Pégala desde una hoja de cálculo, o escríbela aquí.
what-works-well = ¿Qué funciona bien?
what-to-improve = ¿Qué la mejoraría más?
levels-of-argument =
    Ausente: No hay postura, o no responde a la pregunta.
    Flojo: Hay una postura, pero las razones no la sostienen.
    Correcto: La postura es clara y tiene razones, con algunas lagunas.
    Bueno: Cada paso del razonamiento se sigue del anterior.
    Excelente: El razonamiento convence, y responde a la objeción más fuerte.
levels-of-evidence =
    Ausente: Se afirma sin aportar pruebas.
    Flojo: Hay pocas pruebas, o no vienen al caso.
    Correcto: Las afirmaciones principales tienen pruebas.
    Bueno: Las pruebas están bien elegidas y explicadas.
    Excelente: Las pruebas están bien elegidas, y se sopesan sus límites.
levels-of-structure =
    Ausente: Las ideas no siguen ningún orden.
    Flojo: Se pierde el hilo a menudo.
    Correcto: Tiene introducción, desarrollo y conclusión.
    Bueno: Cada párrafo expone una idea, en un orden razonable.
    Excelente: Todas las partes hacen avanzar el argumento.
levels-of-style =
    Ausente: Buena parte no se entiende.
    Flojo: Las faltas de ortografía o gramática estorban.
    Correcto: Se puede seguir, aunque hay faltas.
    Bueno: Es claro y tiene pocas faltas.
    Excelente: Es claro y preciso de principio a fin.
levels-would-change-their-meaning = Los revisores ya han elegido niveles de «{ $name }». Desplazar sus nombres o invertir su orden cambiaría lo que quisieron decir. Deja cada nivel en su sitio.
collecting-prepares-the-feedback = Reúne las revisiones en los comentarios de cada estudiante. La clase no ve nada hasta que los publiques.
collect-the-feedback = Reunir los comentarios
needs-your-feedback = Necesita tus comentarios
release-the-feedback = Publicar los comentarios
feedback-appears-after-release = Los comentarios sobre tu respuesta aparecerán aquí cuando tu docente los publique.
comments-count-from-words = Tus comentarios cuentan para tu nota de revisión si tienen en total al menos { $words } palabras distintas.

### Teachers' pages.

## Answer

their-reviewing = Sus revisiones
appeals = Reclamaciones
models-guess-is-grade = El modelo estima { $grade }.
student-still-sees-released-version = El estudiante aún ve la versión publicada, con { $grade }.
release-the-change = Publicar el cambio
owner-can-release-change = Un responsable puede publicar el cambio.
teachers-grade = Nota del docente
from-text-alone = Solo por el texto
models-estimate-grade = estimación del modelo: { $grade }
likely-range = probablemente de { $low } a { $high }
what-student-reads = Lo que lee el estudiante
count-words-code = { $count } palabras · <code>{ $code }</code>
hidden-from-reviewers = Oculta a los revisores
show-it-again = Volver a mostrarla
hide-it-from-reviewers = Ocultarla a los revisores
your-own-grade = Tu propia nota
it-is-final-for-this-answer = Es definitiva para esta respuesta, digan lo que digan las revisiones.
let-other-grades-learn-from-this-one = Dejar que las demás notas aprendan de esta. No lo marques en un caso especial, como una penalización o una reclamación.
save-grade = Guardar la nota
withdraw-it = Retirarla
found-helpful = Le resultó útil
not-found-helpful = No le resultó útil
comment-hidden = Comentario oculto
restore = Restaurar
hide-the-comment = Ocultar el comentario
leave-it-out = Excluirla
name-s-self-assessment = Autoevaluación de <bdi>{ $name }</bdi>, que no cuenta
as-peers = como los compañeros

## Attention

grade-has-not-reached-gradebook = La nota no ha llegado al libro de calificaciones
appeal-is-waiting = Tiene una reclamación pendiente
has-draft-that-is-not-handed-in = Tiene un borrador sin entregar
missed-the-deadline = No entregó a tiempo
has-not-started = No ha empezado, y el plazo está cerca
has-no-released-grade = No tiene nota publicada
nobody-has-reviewed-their-answer = Nadie ha revisado su respuesta
has-reviews-to-do = Le faltan revisiones

## Changes

new = Nueva
reviewing = revisión
same-with-new-reasons = la misma, con otros motivos
see-all-changed-grades = Ver todas las notas que cambian

## Check

your-sample = Tu muestra
change-last-one = Cambiar la última
answers-graded = Respuestas calificadas
run-grading-with-calibrated-method-first = Primero calcula las notas con el método calibrado. Es el que elige las respuestas, y el único que aprende de tus notas.
give-grade-you-would-give-yourself =
    Pon la nota que pondrías por tu cuenta. El autor y las puntuaciones de los compañeros están ocultos para que no te influyan. Tu nota es definitiva para esta respuesta{ $unreleased ->
        [true] , y las demás se ajustan después de cada una
       *[other] { "" }
    }.
special-case-such-as-copying = Es un caso especial, como una copia. Las demás notas no deben aprender de él.
save-and-go-on = Guardar y seguir
you-have-graded-count-answers =
    { $count ->
        [one] Has calificado { $count } respuesta
       *[other] Has calificado { $count } respuestas
    }
other-grades-are-being-updated = Actualizando las demás notas…
others-change-only-in-a-regrade = Las notas están publicadas, así que las demás solo cambian si recalificas a la clase.
other-answers-follow-your-scale = Las demás respuestas ya están calificadas en tu escala.
their-mean-grade-is-grade = Su nota media es <b>{ $grade }</b>, y la media simple de los compañeros es { $plain }.
see-what-changed = Ver qué ha cambiado
skip = omitir

## Class

from-moodle-date = De Moodle, { $date }
refresh-the-list = Actualizar la lista
class-list-could-not-be-read = No se ha podido leer la lista de la clase, así que pueden faltar quienes nunca han abierto Peerloom. { $error }
class-list-is-not-shared = Moodle no comparte la lista de la clase con Peerloom, así que cada estudiante aparece aquí cuando lo abre.
teams = Equipos
appeals-and-reports = Reclamaciones y denuncias
log-of-decisions = Registro de decisiones
reviews-given = Revisiones hechas
reviews-received = Revisiones recibidas
not-asked = no se le piden
all-listed-in-this-list = Toda esta lista ({ $listed })
what-to-do-for-ticked-students = Qué hacer con los estudiantes marcados
for-those-ticked = Con los marcados…
extend-answers-deadline = Prorrogar el plazo de entrega
extend-reviews-deadline = Prorrogar el plazo de revisión
free-answers-that-they-hold = Liberar las respuestas que retienen
waive-late-penalty = Dispensar de la penalización por retraso
excuse = Eximir
until = hasta
apply = Aplicar
teachers = Docentes
all-of-them-can-read-and-grade-answers = Todos pueden leer y calificar respuestas. Solo los responsables cambian los ajustes y publican las notas. Moodle lista como estudiantes a los profesores sin permiso de edición hasta que abren Peerloom por primera vez.
owner-as-editing-teacher = Responsable, por su rol en Moodle
owner = Responsable
grades-only = Solo califica
remove-as-owner = Quitar como responsable
make-owner = Hacer responsable
needs-attention = Requieren atención
reviews-to-do = Les faltan revisiones
not-reviewed = Sin revisar
extension = Prórroga
penalty-or-adjustment = Penalización o ajuste
left = Dejaron el curso
list-has-changed-since-you-opened-it = La lista ha cambiado desde que la abriste. Vuelve a mirarla.
give-new-date = Indica la nueva fecha.
choose-what-to-do = Elige qué hacer.

## Cohorts

if-new-cohort-was-mistake = Si la edición nueva fue un error, esta puede recuperar su lugar mientras ningún estudiante haya escrito nada allí.
bring-this-cohort-back = Recuperar esta edición
start-new-cohort = Empezar una edición nueva
after-course-reset = Tras reiniciar el curso, vuelve a usar la actividad con los mismos ajustes y sin respuestas. Podrás seguir leyendo la edición actual, pero la clase no podrá abrirla, y nada más de ella irá al libro de calificaciones.
cohort-still-has-students =
    { $count ->
        [one] { $count } estudiante que ha entregado sigue en el curso. Dejará de ver su trabajo y empezará de nuevo.
       *[other] { $count } estudiantes que han entregado siguen en el curso. Dejarán de ver su trabajo y empezarán de nuevo.
    }
other-cohorts = Otras ediciones
the-present-cohort = La edición actual
released-on-date = Publicada el { $date }
earlier-cohort-never-released = Una edición anterior, nunca publicada

## Examples

practice-examples = Ejemplos de práctica
back-to-settings = Volver a los ajustes
before-their-first-review = Antes de su primera revisión, cada estudiante valora los ejemplos y después ve tu valoración. Basta con uno flojo y uno bueno. El método calibrado aprende además cuánto exige cada revisor.
example-number = Ejemplo { $number }
remove-example-number = Quitar<span class="unseen"> el ejemplo { $number }</span>
example-has-outdated-rating = Los criterios o los niveles de la rúbrica han cambiado desde que lo valoraste, así que no se usa. Añádelo de nuevo.
add-an-example = Añadir un ejemplo
the-answer = La respuesta
why-you-rate-it-so = Por qué la valoras así
add-this-example = Añadir este ejemplo

## Exceptions

count-grades-are-adjusted =
    { $count ->
        [one] { $count } nota tiene una <a href="{ $link }">penalización por retraso o un ajuste</a>.
       *[other] { $count } notas tienen una <a href="{ $link }">penalización por retraso o un ajuste</a>.
    }
count-students-are-excused =
    { $count ->
        [one] { $count } estudiante tiene exención, así que no se envía ninguna nota suya.
       *[other] { $count } estudiantes tienen exención, así que no se envía ninguna nota suya.
    }
count-extensions-are-running =
    { $count ->
        [one] { $count } estudiante tiene una prórroga que sigue vigente. No recibe nota ahora y puede entregar hasta que termine.
       *[other] { $count } estudiantes tienen una prórroga que sigue vigente. No reciben nota ahora y pueden entregar hasta que termine.
    }
you-will-then-grade-those-answers-yourself = Esas respuestas las calificarás tú.

## Export

likely-from = Probable desde
likely-to = Probable hasta
to-look-at = Para mirar
reviewers-bias-of-scale = Sesgo al revisar, % de la escala
reviewers-reliability = Fiabilidad al revisar
reviewers-pattern = Patrón al revisar
proposed-grade-for-reviewing = Nota de revisión propuesta
released-grade-for-reviewing = Nota de revisión publicada
basis-reviews = revisiones
text-only = solo el texto
remark-excused = con exención
not-graded-yet-inline = aún sin nota
left-the-course-inline = dejó el curso
no-answer-inline = sin respuesta
team-team = equipo: { $team }
remark-extension = prórroga
days-late-days-late = días de retraso: { $days_late }
penalty-penalty = penalización: { $penalty }%
adjusted-by-points-reason = ajuste de { $points }: { $reason }

## Gradebook

check-all-and-try-again = Comprobar todas y reintentar
gradebook-waits-for-release = Nada va al libro de calificaciones de Moodle hasta que publiques. Después, esta página muestra si ha llegado la nota de cada estudiante.
count-grades-were-read-back =
    { $in_workshop ->
        [true] Se han comprobado <b>{ $synced } de { $released }</b> notas publicadas en el Taller. Llegarán al libro de calificaciones cuando lo cierres.
       *[other] Se han comprobado <b>{ $synced } de { $released }</b> notas publicadas en el libro de calificaciones de Moodle.
    }
saving-submissions-feedback-form-in-moodle = Guardar en Moodle el formulario de retroalimentación de un envío, por ejemplo para publicarlo, borra o redondea una nota con decimales. Si lo has hecho, <a href="{ $link }">vuelve a leer el Taller</a> antes de cerrarlo.
grades-in-moodle = Notas en Moodle
sending-this-goes = Enviando. Esto continúa aunque salgas de la página.
in-moodle = En Moodle
on-the-way = En camino
note-next-try = { $note } Próximo intento: { $date }.
not-sent = No enviada
held = Retenida
left-as-it-is = Se deja como está
moodle-has-entry-with-feedback-feedback = Moodle tiene <b>{ $entry }</b>, con la retroalimentación «<bdi>{ $feedback }</bdi>».
moodle-has-entry = Moodle tiene <b>{ $entry }</b>.
replace-it-with-ours = Sustituirla por la nuestra
try-again = Reintentar
keep-what-moodle-has = Mantener lo que hay en Moodle
no-answer = Sin respuesta
no-grade-released = Sin nota publicada
need-you = Te necesitan
no-grade-title = Sin nota

## Grades

grading = Calificación
grading-is-running = Se están calculando las notas. Puedes salir de esta página.
graded-on-date = Calculadas el { $date }.
every-review-so-far-is-counted = Cuentan todas las revisiones hechas hasta ahora.
answers-or-reviews-have-come-in-since = Desde entonces han cambiado respuestas, revisiones o la rúbrica, así que vuelve a ejecutarla antes de publicar.
someones-data-has-been-erased-since = Desde entonces se han borrado los datos de alguien, así que otro cálculo puede dar notas algo distintas.
grading-turns-reviews-into-proposed-grade = El cálculo convierte las revisiones en una nota propuesta para cada respuesta. La clase no ve nada hasta que publiques.
run-grading-again = Volver a calcular las notas
run-grading = Calcular las notas
peers-cannot-tell-how-strict-you-are = Los compañeros no saben lo exigente que eres. Estas respuestas se eligen para abarcar la clase, y ponen todas las notas en tu escala.
go-on-checking = Seguir: llevas { $count } de { $total }
workshops-grade = Nota del Taller
peers-mean = Media de los compañeros
reviewing-title = Revisión
worth-a-look = Conviene mirarla
needs-your-grade = Necesita tu nota
calibrated-corrects-for-reviewers = Calibrado: compensa a los revisores y aprende tu escala
multitask-method-summary = Multitarea: ordena las respuestas como los revisores
mean-plain-average = Media: el promedio simple, como en el Taller
median-middle-mark = Mediana: la puntuación central
need-your-grade = Necesitan tu nota
graded-by-teacher = Calificadas por un docente
changed-since-release = Cambiadas tras publicar

## Log

the-class = La clase
what = Qué
for = Para
newer = Más recientes
page-page = Página { $page }
older = Más antiguas

## Outcome

nobody-has-reviewed-this-answer = Nadie ha revisado esta respuesta, así que solo tendrá nota si se la pones tú.
submission-deleted-from-workshop = Su envío se ha eliminado del Taller, así que solo tendrá nota si se la pones tú.
one-of-its-files-cannot-be-shown-here = Uno de sus archivos no se puede mostrar aquí. Léelo en el Taller; solo tendrá nota si se la pones tú.
text-is-far-better-than-reviews = Sus palabras son las de respuestas mucho mejores de lo que vieron sus revisores. Puede tener relleno, o estar mal valorada.
reviews-are-far-better-than-text = Sus revisores la valoraron muy por encima de lo que sugiere su texto.
nobody-reviewed-it = Nadie la revisó, y es una copia o no se parece a las demás, así que solo tendrá nota si se la pones tú.
only-reviews-come-from-reviewers-whose-marks = Sus únicas revisiones son de revisores cuyas puntuaciones no se corresponden con las respuestas, así que solo tendrá nota si se la pones tú.
unreviewed-and-near-the-top = Nadie la revisó, y su texto la situaría entre las mejores, así que solo tendrá nota si se la pones tú.
unreviewed-and-below-the-pass-mark = Nadie la revisó, y su texto la situaría por debajo del aprobado, así que solo tendrá nota si se la pones tú.

## Overview

you-check-grades = tú compruebas las notas
students-see-question-from-date = La clase verá la pregunta desde el { $date }.
students-will-see-question-at-once = La clase verá la pregunta de inmediato.
reviewing-starts-by-itself-on-date = La revisión empieza sola el { $date }. No hay nada que asignar.
students-are-reviewing = La clase está revisando
reviews-are-due-on-date = El plazo de revisión termina el { $date }. Puedes probar a calcular las notas cuando quieras; la clase no ve nada hasta que publiques.
end-reviewing = Cerrar la revisión
grades-are-ready-to-check = Las notas están listas para comprobar
reviews-are-in = Ya están las revisiones
look-through-them = Repásalas, cambia las que no te convenzan y publícalas.
run-grading-to-propose-grades = Calcula las notas para convertirlas en propuestas.
students-see-nothing-until-you-release = La clase no ve nada hasta que publiques.
synced-of-released-have-arrived-in-moodle = Han llegado a Moodle { $synced } de { $released }.
lighter-load-about-expected-reviewed-answers = Con esta carga reducida se revisan unas { $expected_reviewed } respuestas, y calificar por el texto requiere { $min_texts }. Sube los porcentajes en Ajustes, o tendrás que calificar tú las demás.
answers-with-no-review = Respuestas sin revisar

## Release

and-others = y otros
students-will-see-grade-and-reviews =
    { $count ->
        [one] <b>{ $count } estudiante</b> verá
       *[other] <b>{ $count } estudiantes</b> verán
    } { $writes_back ->
        [true] su nota, sus motivos y sus revisiones. La nota y los motivos van también al Taller, y de allí al libro de calificaciones cuando lo cierres.
       *[other] su nota, sus motivos y sus revisiones. La nota y los motivos van también al libro de calificaciones de Moodle.
    }
count-grades-for-reviewing =
    { $count ->
        [one] { $count } nota de revisión va a una segunda columna.
       *[other] { $count } notas de revisión van a una segunda columna.
    }
open-reviews-count-as-skipped = Las revisiones que faltan cuentan como no hechas.
reviewing-is-still-open = La revisión sigue abierta. Al publicar se cierra, igual que las respuestas con retraso, para quien no tenga prórroga.
sample-of-ten-is-incomplete = Has calificado { $anchors } de las diez respuestas que muestran tu escala. Mientras no hagas más, las notas dependen sobre todo de lo estrictos o generosos que sean los compañeros.
count-answers-have-no-review-to-go-by =
    { $count ->
        [one] { $count } respuesta no tiene ninguna revisión, así que se queda sin nota hasta que la pongas tú, ahora o más tarde:
       *[other] { $count } respuestas no tienen ninguna revisión, así que se quedan sin nota hasta que la pongas tú, ahora o más tarde:
    }
count-grades-come-from-text-alone =
    { $count ->
        [one] { $count } nota sale solo del texto.
       *[other] { $count } notas salen solo del texto.
    }
no-person-read-those-answers = Ninguna persona ha leído esas respuestas, y así se les dice a sus autores.
confirm-grades-from-text = He visto con qué frecuencia fallan estas notas, y las confirmo.
reading-the-workshop = Leyendo el Taller…
workshop-could-not-be-read-again = No se ha podido volver a leer el Taller, así que esto se basa en su última lectura. { $why }
workshop-has-its-own-columns =
    El Taller tiene sus propias columnas, sobre { $submission } y { $assessment }. Al cerrarlo, cuentan este trabajo por segunda vez, con un 0 para cada envío que nadie evaluó allí. Pon ambas calificaciones a 0 en sus ajustes{ $from_backup ->
        [true] { "" }
       *[other] { " " }y vuelve a leerlo
    }, o sácalas del total.
workshops-columns-are-out-of-course-total = Las columnas del Taller están fuera del total del curso.
list-of-deleted-submissions = Los envíos de estos estudiantes se han eliminado del Taller, así que no reciben nota salvo que la pongas tú:
peerloom-sends-nothing-for-these-students = Peerloom no envía nada para estos estudiantes, así que al cerrar el Taller recibirán la nota de este:
unless-you-grade-them-first = Si no los calificas antes, al cerrar el Taller estos estudiantes recibirán un 0:
release-count-grades-title =
    { $has_grades ->
        [true] { $count ->
            [one] Publicar { $count } nota
           *[other] Publicar { $count } notas
        }
       *[other] Publicar los cambios
    }
read-workshop-again = Volver a leer el Taller

## Requests

nobody-has-appealed-against-grade = Nadie ha reclamado una nota, y no hay denuncias pendientes.
name-reported =
    { $is_review ->
        [true] <bdi>{ $name }</bdi> denunció una revisión
       *[other] <bdi>{ $name }</bdi> denunció una respuesta
    }
the-reviews-comment = El comentario de la revisión:
hide-its-comment = Ocultar su comentario
leave-out-its-marks-too = Excluir también sus puntuaciones
let-it-stand = Dejarla como está
read-the-answer = Leer la respuesta
name-appealed-against-grade = <a href="{ $link }" dir="auto">{ $name }</a> reclamó su nota de { $grade }
grade-changed = Nota cambiada
grade-kept = Nota mantenida
to-change-grade = Para cambiar la nota, califícala allí y vuelve.
release-change-and-reply = Publicar el cambio y contestar
keep-released-grade = Mantener la nota publicada y contestar
owner-sends-decision = La decisión la envía un responsable.

## Reset

most-of-those-who-handed-in-have-left = La mayoría de quienes entregaron ya no está en el curso. Si se ha reiniciado, <a href="{ $link }">empieza una edición nueva</a>.

## Results

download-everything-as-xlsx = Descargar todo como XLSX
results-will-be-updated = Se están calculando las notas. Estos resultados se actualizarán.
results-are-outdated = Las respuestas, las revisiones o la rúbrica han cambiado desde estos resultados.
results-need-a-run = Cuando haya revisiones y se haya ejecutado la calificación, esta página mostrará cómo le fue a la clase y qué respuestas y revisores conviene mirar.
class-is-large = La clase es grande, así que los gráficos de personas y sus tablas muestran una muestra uniforme. Las cifras y la descarga incluyen a todos.
what-changes-against-plain-mean = Qué cambia respecto a la media simple
correction-for = Corrección por
mean-size = Tamaño medio
answers-above-line-gain = Las respuestas por encima de la línea ganan. Las naranjas las calificó un docente.
table-largest-change-first = Tabla, de mayor a menor cambio
plain-mean = Media simple
change = Cambio
where-reviewers-disagree = Dónde discrepan los revisores
what-a-comparison-is = Una comparación es un revisor que pone una respuesta por encima de otra. Un criterio con muchas comparaciones contrarias a la mayoría quizá necesite una redacción más clara.
comparisons = Comparaciones
against-the-majority = Contra la mayoría
map-of-answers = Un mapa de las respuestas
how-to-read-the-answer-map = Las respuestas están cerca cuando usan palabras parecidas y se valoraron de forma parecida. Las más oscuras tienen mejor nota. Cada línea numerada apunta hacia donde mejora ese criterio.
share-explained-by-length = La longitud explica por sí sola el <b>{ $percent } %</b> de lo que el modelo lee aquí en los textos. El texto mueve una respuesta revisada menos del 3,5 % de la escala en cada sentido, así que rellenar sirve de poco.
table = Tabla
across = Horizontal
up = Vertical
the-reviewers = Los revisores
what-bias-is = El <b>sesgo</b> es cuánto más alto puntúa un revisor que otros las mismas respuestas.
what-reliability-is = La <b>fiabilidad</b> es cuánto cuenta una de sus revisiones, y 1 es lo normal. Ambos se basan en pocas revisiones, así que son indicios y no pruebas.
table-least-reliable-first = Tabla, de menor a mayor fiabilidad
reviewer = Revisor
bias = Sesgo
reliability = Fiabilidad
pattern = Patrón
how-well-text-alone-grades-this-class = Cómo califica el texto por sí solo en esta clase
unreviewed-answers-go-by-text = Las respuestas que nadie revisó se califican por su texto.
with-lighter-load = Con una carga reducida, en Ajustes, las respuestas que nadie revisa se calificarían por su texto.
harsh-and-lenient-reviewers = Revisores duros y generosos
counting-careful-reviewers-more = Dar más peso a los revisores cuidadosos
text-and-reviewers-orderings = El texto, y el orden que dan los revisores
your-own-scale = Tu propia escala
same-marks-for-all = Las mismas puntuaciones para todas
unrelated-to-others-marks = Sin relación con las puntuaciones de otros
opposite-to-others-marks = Opuestas a las puntuaciones de otros
name-from-mean-to-grade = { $name }: de { $mean } a { $grade }
each-answers-grade-against-its-plain-mean = La nota de cada respuesta frente a su media simple
peers-plain-mean = Media simple de los compañeros
weaker-stronger = Más flojas ← → mejores
other-differences = Otras diferencias
reliability-against-bias = La fiabilidad de cada revisor frente a su sesgo
harsh-bias-in-points-lenient = Duro ← sesgo en puntos → generoso

## Reviewer

reviews-by-name = Revisiones de <bdi>{ $name }</bdi>
their-answer = Su respuesta
habit-these-reviews-count-for-less = { $habit }. Estas revisiones cuentan menos.
empty-as-computed = (vacío: la calculada)
no-reviews-so-far = Aún no hay revisiones.
of-authors = De la respuesta de <a href="{ $link }" dir="auto">{ $authors }</a>

## Rubric

export = Exportar
file-has-questions =
    { $quiz ->
        [true] El archivo contiene las preguntas, sus puntos y sus respuestas modelo, y nada de los estudiantes. Cualquier sitio con Peerloom puede leerlo.
       *[other] El archivo contiene la pregunta, las orientaciones, la respuesta modelo y los criterios, y nada de los estudiantes. Cualquier sitio con Peerloom puede leerlo.
    }
download-the-file = Descargar el archivo
it-fills-in-settings = Rellena los ajustes, que puedes comprobar antes de guardar.
file-that-was-exported-from-peerloom = Un archivo exportado desde Peerloom
filled-in-from-file = Rellenado a partir del archivo. Nada cambia hasta que guardes.
file-is-for-another-kind = Ese archivo es del otro tipo de actividad. Añade en Moodle una nueva para él.

## Settings

rated-with = Se valora con
words-title = Palabras
yes-or-no = Sí o no
numbers = Números
levels = Niveles
from = Desde
to = Hasta
step = Paso
set-up-peer-review = Preparar una revisión entre pares
the-task = La tarea
guidance = Orientaciones
what-good-answer-does = Qué hace una buena respuesta. La clase lo ve al escribir y al revisar.
shown-only-to-reviewers = Solo la ven los revisores, que ya no pueden cambiar su propia respuesta.
dates-and-reviews = Fechas y revisiones
reviews-due = Plazo de revisión
reviews-by-each-student = Revisiones por estudiante
accept-late-answers-until-reviews-are-due = Aceptar respuestas con retraso hasta el plazo de revisión
reviewing-starts-when-answers-are-due = La revisión empieza al terminar el plazo de entrega.
invite-students-to-assess-their-own-answer = Invitar a cada estudiante a evaluar su propia respuesta, lo que nunca cuenta para la nota
lighter-load = Carga reducida
what-a-lighter-load-does = Por debajo del 100%, las respuestas que nadie revisa se califican por su texto, lo que es menos exacto y requiere al menos 20 respuestas revisadas. La clase no puede saber cuáles quedarán sin leer. Tú lees las inusuales, las más altas y las que no llegan al aprobado, y confirmas el resto tras ver su precisión.
students-who-review = Estudiantes que revisan, %
answers-reviewed = Respuestas revisadas, %
pass-mark = Aprobado, %
it-names-fault = Describe un fallo, así que más o «sí» es peor
settings-were-changed-elsewhere = Los ajustes se cambiaron en otro lugar con esta página abierta. Guarda de nuevo para sustituir esos cambios por los tuyos.

## Staff authors

staff-authors-get-no-grade = Estas personas entregaron una respuesta pero no reciben nota, porque Moodle las ha presentado como docentes de este curso:
if-one-of-them-is-student = Si alguna es estudiante, califícala en Moodle.

## Stage

not-started = Sin empezar
opened = Abierta
handed-in-late-penalty =
    { $has_penalty ->
        [true] Entregada con retraso, −{ $penalty }%
       *[other] Entregada con retraso
    }

## Start

set-up-this-activity = Prepara esta actividad
this-is-new-cohort = Esta es una edición nueva.
see-earlier-ones = Ver las anteriores
start-from-an-exported-file = Partir de un archivo exportado desde Peerloom
this-activity-is-not-ready-yet = Esta actividad aún no está lista
reading-class-list-for-owners = Leyendo de Moodle la lista de la clase, para saber quién puede prepararla…
editing-teacher-has-to-set-it-up-first = Antes tiene que prepararla un docente con permiso de edición.
short-answers = Respuestas cortas
peer-review = Revisión entre pares
kind-in-course =
    { $earlier ->
        [true] { $kind } en { $course }, una edición anterior
       *[other] { $kind } en { $course }
    }
students-answer-your-question = La clase responde a tu pregunta y después valora unas pocas respuestas de compañeros con una rúbrica que puedes cambiar.
students-answer-in-phrase-or-few-sentences = La clase responde con una frase o unas pocas. Tú calificas unas veinte que elige Peerloom, y él califica el resto.
write-questions = Escribir preguntas
students-answer-them-here = La clase las responde aquí.
students-have-answered-in-moodle-quiz = La clase ha respondido en un Cuestionario de Moodle.
with-a-workshop = Con un Taller
keep-workshop-that-you-have = Conserva el Taller que tienes y obtén de él notas más justas.
students-hand-in-there = La clase entrega allí, y revisa allí o aquí.
grade-its-assessments = Califica sus evaluaciones, o reutiliza su formulario.
an-earlier-activity = Una actividad anterior
what-a-copy-includes = Se copian sus ajustes y su rúbrica o sus preguntas, y nada de sus estudiantes.
set-up = Preparar
copied-from =
    { $connected ->
        [true] Copiada de «{ $title }», sin sus estudiantes ni su Taller: la clase responderá aquí. Comprueba las fechas y guarda.
       *[other] Copiada de «{ $title }», sin sus estudiantes. Comprueba las fechas y guarda.
    }

## Starters

levels-of-quality =
    deficiente
    insuficiente
    suficiente
    bien
    excelente
levels-of-new-criterion =
    mal
    regular
    bien
    excelente
quality-of-writing = Calidad de la redacción
levels-of-writing =
    pobre
    irregular
    aceptable
    buena
essay = Ensayo
argued-answer-to-open-question = Una respuesta argumentada a una pregunta abierta, con cuatro criterios ponderados.
good-answer-takes-clear-position = Una buena respuesta toma una postura clara, la apoya con pruebas y responde a la objeción más fuerte. Valora el razonamiento, no si estás de acuerdo. La longitud no suma por sí sola.
argument = Argumentación
use-of-evidence = Uso de pruebas
structure = Estructura
explain-a-concept = Explicar un concepto
concept-starter-summary = Comprueba la comprensión, nombra errores comunes y lleva una nota global.
good-answer-defines-concept-correctly = Una buena respuesta define bien el concepto con palabras propias y lo aplica a un ejemplo.
accuracy = Exactitud
gives-fitting-example = Da un ejemplo adecuado
confuses-it-with-related-concept = Lo confunde con un concepto afín
lab-or-case-report = Informe de laboratorio o de caso
points-for-each-part-of-report = Puntos para cada parte de un informe.
problem-starter-guidance = Da todos los puntos a una parte completa y correcta, y ninguno a la que falte. Comprueba que la conclusión se deduce de los resultados.
analysis = Análisis
cites-its-sources = Cita sus fuentes

## Student

released-grade-grade = Nota publicada: <b>{ $grade }</b>
no-released-grade = Sin nota publicada.
this-change-is-not-released-yet = Este cambio aún no está publicado. Si lo publicas aquí, las notas de los demás se quedan como están.
release-this-change = Publicar este cambio
exceptions = Excepciones
answer-due = Plazo de entrega
team = Equipo
in-zone-time = Las fechas están en hora de { $zone }. Si dejas una vacía, vale la de la clase, cuyas respuestas vencen el { $date }.
extension-moves-reviews-too = Más tiempo para la respuesta da el mismo tiempo adicional para las revisiones.
team-shares-its-longest-extension = Un equipo comparte su prórroga más larga.
release-closed-reviewing = La publicación ha cerrado la revisión, salvo para quienes tienen prórroga.
more-time-cannot-change-answer = Su respuesta ya ha tenido revisor o nota, así que más tiempo no le permite cambiarla.
grading-ends-extension = Hay una prórroga vigente, así que esta respuesta aún puede cambiar. Si la calificas ahora, queda fijada tal como está.
still-writing = Tiene más tiempo
add-points =
    { $is_numeric ->
        [true] Sumar puntos
       *[other] Sumar niveles
    }
takes-off = (− resta)
reason-which-student-reads = Motivo, que lee el estudiante
excused-nothing-is-asked-of-them = Con exención: no se le pide nada, y no se envía ninguna nota
save-exceptions = Guardar las excepciones
hand-in-for-this-student = Entregar en nombre de este estudiante
for-work-that-reached-you-another-way =
    { $has_answer ->
        [true] Para un trabajo que te llegó por otra vía. Cuenta como entregado a tiempo, y sustituye a la respuesta que hay. Un cuadro vacío conserva lo que escribió y, sin un archivo nuevo, se conservan los suyos.
       *[other] Para un trabajo que te llegó por otra vía. Cuenta como entregado a tiempo.
    }
answer-to-question-number = Respuesta a la pregunta { $number }
text = Texto
file = Archivo
hand-it-in = Entregarla
their-personal-data = Sus datos personales
download-personal-data = <a href="{ $link }">Descargar todo lo que esta actividad guarda sobre esta persona</a>, incluidas las notas sin publicar.
erasing-deletes-their-answer = El borrado elimina su respuesta, sus archivos, sus comentarios y su nota, aquí y en las cohortes anteriores, y ya no podrá participar. Las puntuaciones que dio se quedan sin nombre, para que los demás conserven su nota. La respuesta de un equipo sigue siendo del equipo, y el libro de calificaciones de Moodle no cambia.
i-know-that-this-cannot-be-undone = Sé que esto no se puede deshacer.
erase-their-data = Borrar sus datos
new-deadline-fault = El nuevo plazo { $fault }.
exceptions-were-changed-elsewhere = Las excepciones de este estudiante se cambiaron en otro lugar con la página abierta. Mira el historial de abajo y vuelve a guardar si quieres tu versión.
erasure-needs-confirmation = Marca la casilla para confirmar que esto no se puede deshacer.

## Teacher

requests-waiting =
    Te esperan: { $appeals ->
        [0] { "" }
        [one] 1 reclamación
       *[other] { $appeals } reclamaciones
    }{ $appeals ->
        [0] { "" }
       *[other] { $reports ->
            [0] { "" }
           *[other] { " y " }
        }
    }{ $reports ->
        [0] { "" }
        [one] 1 denuncia
       *[other] { $reports } denuncias
    }
ending-starts-reviewing = Han entregado { $count } de { $total } estudiantes. Sus respuestas ya no se podrán cambiar, y empezará la revisión.
ending-stops-reviews = Hay { $count } de { $total } revisiones hechas. Ya no se podrá empezar ninguna más.

## Teams

team-hands-in-one-answer = Un equipo entrega una sola respuesta, y cada miembro recibe su nota.
download-class-list = <a href="{ $link }">Descarga la lista de la clase</a>, rellena su columna «Equipo» y súbela. Los estudiantes se identifican por dirección de correo, número de ID o nombre de usuario, y quienes no están en el archivo se quedan donde están.
csv-file = Archivo CSV
to-move-one-student = Para mover a un estudiante, ábrelo desde la lista de la clase. Para que la clase forme sus propios equipos, ve a los ajustes.
members = Miembros
count-students-are-in-no-team =
    { $count ->
        [one] { $count } estudiante no tiene equipo y puede entregar por su cuenta.
       *[other] { $count } estudiantes no tienen equipo y pueden entregar por su cuenta.
    }
id-number = Número de ID
username = Nombre de usuario

## Text accuracy

to-test-it = Para comprobarlo, cada una de las { $answers } respuestas revisadas se calificó por su texto con un modelo que no había visto sus revisiones.
typical-error-of-text-grades = Lo habitual fue una diferencia de <b>{ $error }</b> puntos con lo que hallaron sus revisores, y de más de { $wrong } puntos en el <b>{ $percent }%</b> de ellas.
error-of-guessing-the-mean = Dar a todas la media de la clase se desviaría { $guessing_error }.
most-of-what-it-goes-by-here-is-length = Aquí se guía sobre todo por la longitud, así que una respuesta larga y vacía puede salir bien parada.
text-is-no-better-than-a-guess = Así que en esta clase el texto apenas acierta más que el azar.
data-erased-but-name-stays = Sus datos se han borrado de esta actividad y de sus cohortes anteriores. Su nombre, su correo y su número de identificación se conservan hasta que se borren también de las demás actividades del curso.
answer-replaced-since-it-was-graded = La respuesta se ha sustituido desde que la calificó un docente, así que esa nota ya no cuenta.
reviews-came-after-the-run = Esta respuesta no formó parte de la calificación publicada. Califícala tú o recalifica a la clase.
released-grade-rests-on-nothing = Su nota publicada ya no se apoya en ninguna revisión y necesita tu calificación.
released-grade-stands-on-nothing = La nota publicada de { $grade } se mantiene hasta que pongas otra, aunque ya no se apoya en nada.
released-grades-rest-on-nothing =
    { $count ->
        [one] { $count } nota publicada ya no se apoya en ninguna revisión. Se mantiene hasta que califiques la respuesta.
       *[other] { $count } notas publicadas ya no se apoyan en ninguna revisión. Se mantienen hasta que califiques las respuestas.
    }
releases = Publicaciones
imports = Importaciones
find-person-by-name = Buscar a un estudiante o docente por su nombre
reviewing-grade-not-released = Revisión sin publicar
regrade-the-class = Recalificar a la clase
release-froze-the-grading = Desde la publicación, un cambio en una respuesta solo afecta a sus autores. Para recalificar a toda la clase, vuelve a calcular las notas. Verás a quién afecta antes de que cambie nada.
regrade-would-read-newer-work = Desde entonces han cambiado revisiones o notas del profesorado, y una recalificación lo tendría en cuenta.
newer-run-is-not-in-use = Las notas se calcularon de nuevo el { $date }, lo que aún no ha cambiado ninguna.
unread-grade-goes-with-class = Nadie ha leído esta nueva nota, así que necesita tu confirmación en la página de publicación.
students-may-still-review =
    { $count ->
        [one] { $count } estudiante tiene más tiempo para revisar, y lo conserva. Su nota por revisar, si la hay, espera hasta entonces.
       *[other] { $count } estudiantes tienen más tiempo para revisar, y lo conservan. Su nota por revisar, si la hay, espera hasta entonces.
    }
workshops-override-gives-the-grade = Esta nota viene de una modificación hecha en el Taller. Cualquier otra nota, penalización o ajuste se conserva y vuelve a contar si retiras esa modificación en la página de la respuesta.
review-came-after-release = Esta revisión llegó después de la publicación, así que solo cuenta si recalificas a la clase.
or-a-new-team = O un equipo nuevo
move-them-without-the-answer = Hacer el cambio de todos modos, sin esa respuesta
extension-came-before-the-team = El equipo ya había entregado cuando se unió, así que su prórroga anterior no cuenta para esa respuesta.
before-penalty-or-adjustment = { $grade } antes de la penalización o el ajuste
new-total-is-not-released = El total es ahora { $points }, pero el estudiante aún ve la versión publicada.
keeping-does-not-undo-the-change = Si mantienes la nota publicada, deshaz también este cambio. Si no, aparecerá en tu próxima publicación.
left-out-review-counts-as-not-done = Una revisión que excluyas también cuenta como no hecha en la nota por revisar de quien la escribió.
who-and-when = Quién y cuándo
one-review-is-far-from-the-others = Una revisión se aleja mucho de todas las demás.
file-is-being-made = Se está preparando el archivo.
your-file-is-ready = Tu archivo está listo
download-it = Descargarlo
review-is-of-an-earlier-version = Esta revisión es de una versión anterior, así que no cuenta para la nota de la respuesta.

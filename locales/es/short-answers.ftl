### Marking short answers.

## Answer

released-as-points-out-of-most = Publicada como <b>{ $points } sobre { $most }</b>
from-teacher-for-this-answer-alone =
    { $has_own ->
        [true] De un docente, solo para esta respuesta
       *[other] De un docente
    }
from-teacher-for-same-words = De un docente, para las mismas palabras
blank = En blanco
from-model-as-released =
    { $frozen ->
        [true] Del modelo, tal como se publicó
       *[other] Del modelo
    }
grade-this-students-answer-alone = Calificar solo la respuesta de este estudiante
this-changes-no-other-grade = Esto no cambia ninguna otra nota. Para calificar a quienes escribieron lo mismo, usa <a href="{ $link }">Grupos</a>.
save-grade-number = Guardar la nota { $number }
undo-grade-number = Deshacer la nota { $number }

## Audit

audit = Auditoría
answer-to-grade = La respuesta que hay que calificar
done-of-size-done = Llevas { $done } de { $size }. Se eligieron al azar, y las notas del modelo quedan ocultas hasta el final.
model-gives-grades-answers-nobody-read =
    El modelo pone { $count ->
        [one] { $count } nota
       *[other] { $count } notas
    } a respuestas que nadie ha leído. Califica { $open } de ellas, elegidas al azar, para saber cuánto se equivoca. Tus notas valen también para esas respuestas.
question-number-has-had-little-marking = La pregunta { $number } tiene pocas correcciones, así que es probable que la auditoría encuentre muchos errores.
mark-question-number = Corregir la pregunta { $number }
begin-audit-anyway = Empezar la auditoría de todos modos
audit-again = Auditar de nuevo
release-anyway = Publicar de todos modos…
begin-the-audit = Empezar la auditoría
that-is-more-than-5 = Eso es más del 5%. Corrige al menos { $wanted } más y audita de nuevo.
mark-more = Corregir más
nothing-is-waiting-for-an-audit = Ninguna nota del modelo espera una auditoría.
write-comments-for-groups = Escribir comentarios para los grupos
where-model-was-wrong = Dónde se equivocó el modelo
the-model = El modelo
mark-wanted-more-before-next-audit = Corrige { $wanted } más antes de la próxima auditoría, para que el modelo haya cambiado.
you-have-graded-every-answer = Has calificado todas las respuestas, así que no hay nada que auditar.
mark-more-before-the-audit = Antes corrige { $still_needed } más en la pregunta { $number }.

## Closed

back-to-overview = Volver al resumen

## Clusters

method-for-question-number = El método de la pregunta { $number }
guided = Guiado
in-use = En uso
asks-for-grade-that-settles-most = Pide la nota que más resuelve y aprende de cada una. Es el que menos notas necesita, y paras cuando quieras.
use-guided = Usar el guiado
clusters = Clústeres
in-use-with-count = En uso, con { $count }
divides-answers-first = Primero divide las respuestas, y pide unas dos notas por clúster. El esfuerzo lo eliges de antemano.
clustering = Agrupando…
show-the-choices = Mostrar las opciones
how-to-read-the-clusterings = Cada punto es una agrupación que ninguna otra supera en ambas medidas. La brecha dice cuánto más compacta es que el azar: donde deja de subir, más notas aportan poco.
clusterings = Agrupaciones
grades-that-you-give = Notas que pones tú
spread = Dispersión
neighbours-apart = Vecinas separadas
gap = Brecha
about-grades = unas { $grades }
use-clusters = Usar { $clusters }
clusters-clusters-grades-grades = { $clusters } clústeres, { $grades } notas, brecha { $gap }
the-pareto-front = El frente de Pareto
neighbours-kept-apart = Vecinas que quedan separadas
spread-within-clusters = Dispersión dentro de los clústeres
the-gap-statistic = El estadístico de brecha

## Engine

it-has-count-distinct-answers = tiene { $count } respuestas distintas, y el método de clústeres admite { $most } como máximo
no-clustering-keeps-all-differently-graded = ninguna agrupación mantiene separadas todas las respuestas con distinta nota
this-question-cannot-be-marked-by-clusters = Esta pregunta no se puede corregir por clústeres: { $why }. Usa el método guiado.

## Grades

grade-out-of-most = Nota, sobre { $most }
questions-graded-by-model = Preguntas calificadas por el modelo
basis-same-words = mismas palabras
basis-blank = en blanco
basis-model = modelo
with-models-grades = Con notas del modelo
not-released = Sin publicar
comment = Comentario

## Group

group-of-count-answers =
    { $count ->
        [one] Un grupo de { $count } respuesta
       *[other] Un grupo de { $count } respuestas
    }
comment-for-everyone-in-this-group = Comentario para todo este grupo
new-grade-holds-for-same-words = Una nota nueva vale para las mismas palabras, y el modelo reconsidera el resto.
answers-left-the-group =
    { $count ->
        [one] { $count } respuesta ha salido de este grupo y no recibe ni su nueva nota ni su comentario. Puedes calificarla en Grupos.
       *[other] { $count } respuestas han salido de este grupo y no reciben ni su nueva nota ni su comentario. Puedes calificarlas en Grupos.
    }
unlike-any-that-you-graded = Distintas de todas las que calificaste
model-gives-count-answers-here-grade =
    Aquí el modelo da <b>{ $grade }</b> a { $count ->
        [one] { $count } respuesta
       *[other] { $count } respuestas
    }. Tienen demasiado poco en común para compartir un comentario. Califica una para empezar un grupo con ella.
least-typical-first = Primero las menos típicas
move-out-as = Sacarla, como
you-graded-this = Esta la calificaste tú

## Groups

groups-for-question-number = Grupos de la pregunta { $number }
answer-that-you-graded = La respuesta que calificaste
same-words = Mismas palabras
like-it = Parecidas
what-to-do-in-a-group = Abre un grupo para ver primero sus respuestas menos típicas, sacar alguna o escribir un comentario para todas.
count-blank-answers-get-0 =
    { $count ->
        [one] { $count } respuesta en blanco recibe un 0.
       *[other] { $count } respuestas en blanco reciben un 0.
    }

## Import

no-row-matches-a-student = Ninguna fila es de un estudiante de este curso, así que no hay nada que importar.
question-has-different-versions = La clase recibió versiones distintas de la pregunta { $number }, así que no se puede corregir como una sola.
not-every-attempt-has-grade-in-quiz = No todos los intentos tienen nota en el Cuestionario, así que no se puede saber cuál es el mejor.
each-question-needs-one-column = Cada pregunta de esta actividad necesita exactamente una columna del archivo.
answer-in-line-line = Una respuesta de la línea { $line }
this-activity-has-teams = Esta actividad tiene equipos, y las respuestas de un Cuestionario son individuales.

## Parts of pages

mark = Corregir
groups = Grupos
model-answers = Respuestas modelo:
model-answer-lead = Respuesta modelo:
last-grade-for-text = Última: <b>{ $grade }</b> para «<bdi>{ $text }</bdi>»
undo = Deshacer
audit-result =
    { $has_wrong ->
        [true] En la auditoría estaban mal <b>{ $wrong } de { $checked } ({ $percent }%)</b> notas del modelo: { $too_low } por debajo y { $too_high } por encima.
       *[other] En la auditoría estaban mal <b>{ $wrong } de { $checked } ({ $percent }%)</b> notas del modelo.
    }
sample-this-small-is-rough = Una muestra tan pequeña es imprecisa, así que la proporción entre todas podría llegar al { $percent }%.

## Mark

stands-for-count-answers =
    { $count ->
        [one] Representa <b>{ $count } respuesta</b>
       *[other] Representa <b>{ $count } respuestas</b>
    }
also-written = , escrita también como
add-a-comment = Añadir un comentario
comment-goes-to-the-group = Va a todas las respuestas de su grupo. Escríbelo antes de elegir la nota.
question-is-fully-marked = No queda nada por corregir en esta pregunta.
models-grades-are-released = Las notas del modelo para esta pregunta ya están publicadas. Lo que corrijas ahora saldrá en la próxima publicación, donde también puedes hacer que el modelo recalifique el resto.
progress = Progreso
expected-errors-expected-to-be-wrong = <b>{ $expected_errors }</b> errores esperados entre las { $open } que califica el modelo
you-have-graded-count-texts =
    { $count ->
        [one] Has calificado { $count } texto. La curva es la estimación del propio modelo; la auditoría lo mide.
       *[other] Has calificado { $count } textos. La curva es la estimación del propio modelo; la auditoría lo mide.
    }
audit-found-too-many-wrong = La auditoría encontró demasiados errores. Corrige { $wanted } más y audita de nuevo.
question-number-needs-it-most = La pregunta { $number } es la que más lo necesita.
you-have-marked-enough-to-audit-again = Has corregido lo suficiente para <a href="{ $link }">auditar de nuevo</a>.
every-answer-has-your-grade = Todas las respuestas tienen tu nota.
go-on-to-question-number = Pasar a la pregunta { $number }
go-on-to-audit = Pasar a la auditoría
expected-errors-after-each-of-your-grades = Errores esperados tras cada una de tus notas
your-grades = Tus notas
expected-errors = Errores esperados

## Marking

answer-was-replaced-meanwhile = Esta respuesta se sustituyó mientras la tenías abierta. Vuelve a leerla.
steps-were-changed-meanwhile = Los pasos de la pregunta cambiaron mientras la tenías abierta. Vuelve a calificarla.
choose-one-of-grades = Elige una de las notas.
answer-was-marked-meanwhile = Esta respuesta se calificó como «{ $theirs }» mientras la tenías abierta, así que tu nota no se ha guardado. Puedes cambiarla en «Grupos».

## Matching

row-has-no-id-number = La fila no tiene número de ID, dirección de correo ni nombre de usuario.
no-student-has-this-id = Nadie de la lista de la clase tiene este número de ID, dirección de correo o nombre de usuario.
several-students-have-this-id = Varias personas tienen este número de ID o esta dirección de correo.
its-id-number = Su número de ID, dirección de correo y nombre de usuario no son todos de la misma persona.
this-is-teacher = Es un docente.
this-student-has-left-course = Este estudiante ha dejado el curso.
this-student-has-no-finished-attempt = Este estudiante no tiene ningún intento terminado.

## Overview

you-mark-few = corriges unas pocas y auditas el resto
answers-are-in = Ya están las respuestas
peerloom-asks-for-grades-that-settle-most = Peerloom pide las notas que más resuelven y aprende de cada una. Suelen bastar veinte por pregunta.
audit-the-model = Audita el modelo
grade-few-of-its-answers = Califica unas pocas de sus respuestas, elegidas al azar, para saber cuánto se equivoca.
go-to-audit = Ir a la auditoría
audit-found-too-many-wrong-title = La auditoría encontró demasiados errores
mark-more-then-audit-again = Corrige más y audita de nuevo.
see-the-audit = Ver la auditoría
new-or-changed-grades-are-waiting = Hay notas nuevas o cambiadas en espera
grades-are-ready = Las notas están listas
students-see-nothing-them-until-you-release =
    { $owner ->
        [true] La clase no ve nada hasta que las publiques.
       *[other] La clase no ve nada hasta que las publique un responsable.
    }
students-see-questions-from-date = La clase verá las preguntas desde el { $date }.
students-will-see-questions-at-once = La clase verá las preguntas de inmediato.
marking-opens-on-date = La corrección se abre el { $date }.
count-grades-are-in-the-gradebook = En el libro de calificaciones de Moodle hay { $synced } de { $released }.
nobody-has-answered = Nadie ha respondido
move-deadline-under-settings = Cambia el plazo en Ajustes, o sube las respuestas de un Cuestionario.
points = Puntos
you-graded = Calificadas por ti
the-model-grades = Por el modelo
expected-wrong = Errores esperados
for-answers-that-were-given-in-moodle = Para respuestas dadas en Moodle

## Paper

wrong = Incorrecta
right = Correcta
activity-needs-from-1-to-limit-questions = Una actividad necesita entre 1 y { $limit } preguntas.
text-of-instructions = El texto de las instrucciones
list-of-model-answers-to-question-number = La lista de respuestas modelo de la pregunta { $number }
write-question-number-or-remove-it = Escribe la pregunta { $number }, o quítala.
question-points-are-out-of-range = La pregunta { $number } necesita entre 0.1 y { $most } puntos, con dos decimales como máximo.
choose-how-question-number-is-graded = Elige cómo se califica la pregunta { $number }.

## Quiz

ending-opens-marking = Han entregado { $count } de { $total } estudiantes. Sus respuestas ya no se podrán cambiar, y se abrirá la corrección.
questions-were-changed-meanwhile = Las preguntas cambiaron mientras las tenías abiertas. Comprueba tus respuestas y vuelve a enviarlas.
questions-can-only-be-reworded = La clase ha empezado a responder, así que se puede cambiar la redacción de las preguntas, pero no añadirlas, quitarlas ni reordenarlas.
question-number-has-been-marked = La pregunta { $number } ya tiene correcciones, así que sus pasos no se pueden cambiar. Sus puntos, sí.
choose-from-1-to-limit-clusters = Elige entre 1 y { $limit } clústeres.
students-are-still-answering = La clase aún está respondiendo. La corrección se abre al terminar el plazo de entrega.

## Release

count-students-will-see-their-grade =
    { $count ->
        [one] <b>{ $count } estudiante</b> verá su nota, quién calificó cada pregunta y tus comentarios. Todo ello va también al libro de calificaciones de Moodle.
       *[other] <b>{ $count } estudiantes</b> verán su nota, quién calificó cada pregunta y tus comentarios. Todo ello va también al libro de calificaciones de Moodle.
    }
they-can-still-answer = Aún se puede responder, con retraso.
count-answers-are-graded-by-model =
    { $count ->
        [one] El modelo califica { $count } respuesta. Ninguna persona las ha leído, y así se les dice a sus autores.
       *[other] El modelo califica { $count } respuestas. Ninguna persona las ha leído, y así se les dice a sus autores.
    }
after-what-you-have-marked-since =
    { $count ->
        [one] Con lo que has corregido desde entonces, el modelo cambiaría { $count } nota publicada.
       *[other] Con lo que has corregido desde entonces, el modelo cambiaría { $count } notas publicadas.
    }
these-changes-are-included = Esos cambios están incluidos.
leave-them-out = Dejarlos fuera
they-stay-as-they-are = Se quedan como están.
see-who-regrade-would-change = Ver a quién afectaría recalificar
release-needs-an-audit = Las notas del modelo solo se publican después de que una auditoría muestre cuánto se equivoca.
at-that-rate = A ese ritmo, estarían mal unas { $count }.
mark-more-and-audit-again = <a href="{ $link }">Corrige más y audita de nuevo</a>, o acéptalo.
accept-the-error-rate = Acepto que en torno al { $percent }% de las notas del modelo están mal. Queda registrado con mi nombre.

## Responses

peerloom-cannot-read-class-list = Peerloom no puede leer la lista de la clase, así que solo conoce a quienes lo han abierto.
students-matched = Estudiantes identificados
rows-left-out = Filas excluidas
students-not-in-file = Estudiantes que no están en el archivo
line = Línea
why = Motivo
questions = Preguntas
column-has-different-versions = La clase recibió versiones distintas, así que no se puede corregir como una sola.
leave-out = Excluir
as-number-text = Como { $number }. { $text }
this-file-has-no-question-texts = Este archivo no tiene el texto de las preguntas. Si el Cuestionario tiene preguntas aleatorias o calculadas, vuelve a descargarlo con «texto de la pregunta» marcado, para que Peerloom pueda excluirlas.
which-attempt-counts = ¿Qué intento cuenta?
count-students-have-finished-more-than-one =
    { $count ->
        [one] { $count } estudiante ha terminado más de uno.
       *[other] { $count } estudiantes han terminado más de uno.
    }
dates-in-this-file-cannot-be-read = No se pueden leer las fechas de este archivo, así que primero y último se refieren al orden de sus filas.
the-last = El último
the-first = El primero
best-by-quizs-grade = El mejor, según la nota del Cuestionario
count-students-have-answers-here-already =
    { $count ->
        [one] { $count } estudiante ya tiene respuestas aquí. Las del archivo las sustituyen. Las notas publicadas se mantienen hasta que vuelvas a publicar.
       *[other] { $count } estudiantes ya tienen respuestas aquí. Las del archivo las sustituyen. Las notas publicadas se mantienen hasta que vuelvas a publicar.
    }
moodles-download-drops-whatever-looks-like = La descarga de Moodle elimina todo lo que parece HTML, y Moodle 4.5 deja «x&lt;y» en «x». Excluye cualquier pregunta cuyas respuestas puedan tener un «&lt;».
grades-go-to-this-activitys-own-column = Las notas van a la columna de esta actividad. Saca el Cuestionario del total del curso, o estas preguntas contarán dos veces.
import-count-students-answers =
    { $count ->
        [one] Importar las respuestas de { $count } estudiante
       *[other] Importar las respuestas de { $count } estudiantes
    }
choose-another-file = Elegir otro archivo
open-quiz-in-moodle = Abre el Cuestionario en Moodle, entra en <b>Resultados</b> y elige <b>Respuestas</b>.
tick-question-text = Marca <b>texto de la pregunta</b>, <b>respuesta</b> y <b>respuesta correcta</b>, y pulsa <b>Mostrar informe</b>.
download-table-as-csv-or-microsoft-excel = Descarga la tabla como CSV o Microsoft Excel.
the-file = El archivo
how-rows-are-matched = Las filas se asignan por número de ID, dirección de correo o nombre de usuario, nunca por el nombre. Verás el resultado antes de que se importe nada.
question-number-of-quiz = Pregunta { $number } del Cuestionario
it-cannot-be-read-as-xlsx = no se puede leer como XLSX: { $error }
no-column-is-named-response-1 = ninguna columna se llama «Respuesta 1». Descarga el informe de Respuestas del Cuestionario como CSV o XLSX, con Moodle en español o en inglés
it-holds-no-attempts = no contiene ningún intento
it-has-no-column-for-id-number = no tiene columna de número de ID, dirección de correo ni nombre de usuario, y los nombres no bastan para distinguir a los estudiantes. Un administrador puede añadir una en «Mostrar identidad del usuario»
row-one-several-tries-within-attempt = esta fila es una de varias tentativas de un mismo intento. Vuelve a descargarlo solo con la última tentativa
that-file-has-been-imported = Entretanto, ese archivo se ha importado, sustituido o cancelado.

## Settings

set-up-short-answers = Preparar respuestas cortas
model-answers-give-model-start = Las respuestas modelo orientan al modelo al principio, y las ves mientras corriges.
students-have-begun-to-answer = La clase ha empezado a responder, así que puedes cambiar la redacción de las preguntas, pero no añadirlas, quitarlas ni reordenarlas.
question-number = Pregunta { $number }
model-answers-title = Respuestas modelo
optional-one-line = (opcional, una por línea)
graded-as = Se califica como
remove-question-number = Quitar<span class="unseen"> la pregunta { $number }</span>
add-a-question = Añadir una pregunta
dates-and-options = Fechas y opciones
accept-late-answers = Aceptar respuestas con retraso, incluso después de publicar las notas
show-each-questions-first-model-answer = Mostrar con la nota publicada la primera respuesta modelo de cada pregunta, cuando ya nadie pueda responder
instructions-for-students = Instrucciones para la clase
right-or-wrong = Correcta o incorrecta
partial-credit-in-halves = Puntuación parcial, por mitades
partial-credit-in-thirds = Puntuación parcial, por tercios
partial-credit-in-quarters = Puntuación parcial, por cuartos
partial-credit-in-top-steps = Puntuación parcial, en { $top } pasos

## Student

your-comment-for-group-appears-here = Aquí aparece tu comentario para el grupo.
students-answer-appears-here = Aquí aparece la respuesta del estudiante.

### Words that many pages have.

language-code = es
date =
    { $weekday ->
        [1] lun
        [2] mar
        [3] mié
        [4] jue
        [5] vie
        [6] sáb
       *[7] dom
    } { $day } { $month ->
        [1] ene
        [2] feb
        [3] mar
        [4] abr
        [5] may
        [6] jun
        [7] jul
        [8] ago
        [9] sep
        [10] oct
        [11] nov
       *[12] dic
    } { $year }, { $time }
list = { $others } y { $last }
sentence = { $words }.
preview = Vista previa
answer = Respuesta
review = Revisión
cohorts = Ediciones
who-sees-what = Quién ve qué
diagnostics = Diagnóstico
back-to-activity = Volver a la actividad
student = Estudiante
released = Publicada
and-count-more = Y { $count } más.
model-answer = Respuesta modelo
name = Nombre
pages = Páginas
opens = Apertura
answers-due = Plazo de entrega
excused = Con exención
draft = Borrador
handed-in = Entregada
until-date = hasta el { $date }
reviews = Revisiones
grade = Nota
all-grades = Todas las notas
late = Con retraso
left-blank = En blanco.
comment-for-student = Comentario para el estudiante
see-the-grades = Ver las notas
release = Publicar…
question = Pregunta
you = Tú
marking = Corrección
choose = Elegir
grades = Notas
download-csv-or-xlsx = Descargar <a href="{ $csv }">CSV</a> o <a href="{ $xlsx }">XLSX</a>
release-changes = Publicar los cambios…
state = Estado
proposed = Propuesta
not-graded-yet = Aún sin nota
left-the-course = Dejó el curso
save = Guardar
answers = Respuestas
your-tasks = Tus tareas
method = Método
overview = Resumen
answering = Entrega
when-you-decide = cuando tú decidas
not-open-yet = Aún no está abierta
see-it-as-student = Verla como estudiante
open-it = Abrirla
students-are-answering = La clase está respondiendo
end-answering = Cerrar la entrega
grades-are-released = Las notas están publicadas
count-need-your-attention =
    { $count ->
        [one] { $count } requiere tu atención.
       *[other] { $count } requieren tu atención.
    }
see-each-students-state = Ver el estado de cada estudiante
of-total = de { $total }
upload-quizs-responses = Subir las respuestas de un Cuestionario
release-grades = Publicar las notas
there-are-no-new-grades-to-release = No hay notas nuevas que publicar.
count-released-grades-stay-as-they-are =
    { $count ->
        [one] { $count } nota publicada se queda como está.
       *[other] { $count } notas publicadas se quedan como están.
    }
count-students-handed-nothing-in =
    { $count ->
        [one] { $count } estudiante no entregó nada. No se envía ninguna nota suya, ni siquiera un cero.
       *[other] { $count } estudiantes no entregaron nada. No se envía ninguna nota suya, ni siquiera un cero.
    }
back-to-grades = Volver a las notas
reading-class-list-from-moodle = Leyendo de Moodle la lista de la clase…
left-out = Excluida
import = Importar
up-to-megabytes-mb = (hasta { $megabytes } MB)
uploading = Subiendo…
upload = Subir
cancel = Cancelar
your-grade = Tu nota
settings = Ajustes
optional = (opcional)
save-and-open-to-students = Guardar y abrir a la clase
save-settings = Guardar los ajustes
choose-another-start = Elegir otro punto de partida
import-or-export = Importar o exportar
your-answer = Tu respuesta
answer-and-rubric = La respuesta y la rúbrica
before-that-change = Antes de ese cambio:
your-teacher-wrote = Tu docente escribió:
class = Clase
gradebook = Libro de notas
go-to-grading = Ir a las notas
from-grade = antes { $grade }
released-as-grade = Publicada como { $grade }
workshop-could-not-be-read = No se ha podido leer el Taller. { $why }
your-reply = Tu contestación
results = Resultados
workshop = Taller
reading-class-list = Leer la lista de la clase
upload-workshop-backup = Subir la copia de seguridad de un Taller
connect-a-workshop = Conectar un Taller
this-activity-is-not-open-yet = Esta actividad aún no está abierta.
something-went-wrong = Algo ha fallado. La causa está en el registro del servidor.
this-is-open-during-reviewing = Esto se abre durante la revisión, una vez entregada tu respuesta.
the-comment = El comentario
count-of-total = { $count } de { $total }
points-out-of = { $points } sobre { $most }
that-did-not-work = No ha funcionado
basis-teacher = docente
email-address = Dirección de correo
moodle-user-id = Id de usuario de Moodle
proposed-grade = Nota propuesta
released-grade = Nota publicada
out-of = Sobre
basis = Origen
remarks = Observaciones
choose-a-file = Elige un archivo.
field-fault = «{ $name }» { $fault }.

## Charts

title-table-that-follows-has-same-figures = { $title }. La tabla siguiente tiene las mismas cifras.

## Dates

in-minutes =
    { $count ->
        [one] dentro de un minuto
       *[other] dentro de { $count } minutos
    }
in-hours = dentro de { $count } horas
in-days = dentro de { $count } días
date-and-wait = { $date } ({ $wait })
needs-date-and-time = necesita una fecha y una hora
time-is-skipped-by-clock-change = cae en la hora que se salta al adelantar los relojes
needs-year-from-2000-to-2199 = necesita un año entre 2000 y 2199

## Frame

your-answer-has-been-handed-in = Tu respuesta se ha entregado.
review-draft-is-saved = Tu borrador está guardado. Aún no se ha enviado.
thank-you-your-review-has-been-sent = Gracias. Tu revisión se ha enviado.
settings-are-saved = Los ajustes se han guardado.
your-grade-is-saved = Tu nota está guardada. El estudiante no la ve hasta que la publiques.
your-grade-was-withdrawn = Tu nota se ha retirado.
grades-are-now-released = Las notas están publicadas. La clase ya puede verlas.
answers-are-imported = Las respuestas se han importado. Comprueba los puntos y los pasos de cada pregunta, y la zona horaria.
answers-are-imported-sentence = Las respuestas se han importado.
groups-grade-and-comment-are-saved = La nota y el comentario del grupo se han guardado.
that-answer-is-now-group-of-its-own = Esa respuesta forma ahora su propio grupo, y el modelo ha aprendido de ella.
method-is-saved = El método se ha guardado. Las notas que pusiste siguen contando.
chosen-student-has-no-answer = El estudiante que elegiste en el libro de calificaciones no ha entregado nada.
owners-were-changed = Se han cambiado los responsables.
your-changes-are-saved = Tus cambios se han guardado. Si cambian una nota, llegará al estudiante cuando la publiques.
answer-is-handed-in = La respuesta está entregada, y cuenta como a tiempo.
change-is-released = El cambio está publicado, y va de camino al libro de calificaciones.
teams-are-saved = Los equipos se han guardado.
your-choice-of-team-is-saved = Tu elección de equipo se ha guardado.
your-appeal-has-been-sent = Tu reclamación se ha enviado. La decisión aparecerá en esta página.
your-decision-has-been-sent = Tu decisión se ha enviado.
thank-you-your-teacher-will-look-at-it = Gracias. Tu docente lo mirará. Su autor no sabrá quién lo denunció.
reported-answer-is-swapped = Gracias. Tu docente lo mirará, y no tienes que revisar esa respuesta.
thank-you-this-changes-nobodys-grade = Gracias. Esto no cambia tu nota, ni puede bajar la de quien te revisó.
data-erased-from-activity = Sus datos se han borrado, con su nombre, su correo y su número de identificación.
examples-are-saved = Los ejemplos se han guardado.
your-self-assessment-is-saved = Tu autoevaluación se ha guardado. No cuenta para tu nota.
your-decision-is-saved = Tu decisión se ha guardado.

## History

history = Historial

## Layout

activity = Actividad
student-preview-nothing-here-is-saved = <b>Vista de estudiante.</b> Aquí no se guarda nada.
example-result = Resultado de ejemplo
this-is-earlier-cohort = Esta es una edición anterior. Se puede leer, pero no cambiar.
signed-in-as-person = sesión de <bdi>{ $person }</bdi>
sign-out = Cerrar sesión
times-zone = Horas: { $zone }

## Listing

all = Todos

## Parts of pages

from-min-to-max = de { $min } a { $max }
filter = Filtro
find-student-by-name = Buscar estudiante por nombre
find = Buscar
nothing-to-show-here = No hay nada que mostrar.
previous = Anterior
page-page-of-pages = Página { $page } de { $pages }
next = Siguiente
refresh = Actualizar
empty-at-once = (vacío: ahora mismo)
time-zone = Zona horaria
text-now = { $text } ahora
file-number-cannot-be-shown-here = El archivo { $number } no se puede mostrar aquí.
file-number-which-is-in-workshop =
    { $no_text ->
        [true] Archivo { $number }, que está en el Taller
       *[other] Archivo { $number }, que está en el Taller, dice:
    }
picture-number-of-answer = Imagen { $number } de la respuesta
download-file-number = Descargar el archivo { $number } ({ $format })
late-work-appeals-and-teams = Retrasos, reclamaciones y equipos
grace-period-in-minutes = Margen de cortesía, en minutos
late-penalty-of-highest-grade-per-day = Penalización diaria, % de la nota máxima
days-to-appeal = Días para reclamar
zero-means-no-appeals = (0: sin reclamaciones)
largest-team-that-students-may-form = Tamaño máximo de los equipos que forma la clase
one-means-no-teams = (1: ninguno)
exceptions-are-under-class = Las prórrogas, las dispensas y los equipos que elijas tú están en «Clase».
pdf-docx-odt = (PDF, DOCX, ODT, texto o imagen, hasta { $megabytes } MB)
this-file-is-larger-than-megabytes-mb = Este archivo ocupa más de { $megabytes } MB.
same-grade-with-new-reasons = la misma nota, con otros motivos
from-before-to-after = de { $before } a <b>{ $after }</b>

## Message

what-you-wrote-was-not-saved = Lo que escribiste no se ha guardado. Cópialo antes de seguir.
what-you-wrote = Lo que escribiste
open-in-new-window = Abrir en una ventana nueva

## Preparing

reading-large-class = Esta clase es grande, así que leerla lleva unos segundos.
sentence-model-is-reading-new-answers = El modelo de frases está leyendo las respuestas nuevas. Esto continúa aunque salgas de la página.
if-bar-does-not-move = Si la barra no avanza, vuelve a abrir la actividad desde Moodle.

## Preview

classmates-answer-appears-here = Aquí aparece la respuesta de un compañero, sin su nombre.
reviewers-comment-appears-here = Aquí aparece el comentario de un revisor, sin su nombre.

## Schedule form

choose-time-zone = Elige una zona horaria.

## Visit

earlier-cohort-is-read-only = Esta es una edición anterior, así que no se puede cambiar. Vuelve a abrir la actividad desde Moodle.
preparing = Preparando
this-activity-has-not-been-set-up-yet = Esta actividad aún no está preparada.
to-come-back = Para volver, abre la actividad desde Moodle.
you-have-signed-out-of-this-activity = Has cerrado la sesión en esta actividad
one-moment = Un momento
grades-are-being-released = Se están publicando las notas. La actividad volverá en cuanto estén todas.
work-is-being-deleted = Se está borrando el trabajo de los estudiantes en esta actividad.

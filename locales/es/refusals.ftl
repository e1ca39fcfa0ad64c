### Why something cannot be done.

## Access

you-are-not-in-this-course = No estás en este curso.
you-are-no-longer-enrolled = Moodle ya no te incluye en este curso. Vuelve a abrir la actividad desde Moodle.
you-cannot-remove-yourself = No puedes quitarte, porque la actividad podría quedarse sin responsable.

## Allocation

reviewing-is-not-open = La revisión no está abierta.
hand-in-before-you-review = Entrega tu respuesta antes de revisar.
no-answer-to-review-now = Ahora mismo ninguna respuesta espera tu revisión.

## Answers

your-teacher-has-excused-you-from-this-activity = Tu docente te ha eximido de esta actividad.
answers-are-handed-in-to-workshop = Las respuestas se entregan en el Taller, no aquí.
reviewing-or-grading-has-begun-for-you = En tu caso ya ha empezado la revisión o la calificación, así que tu respuesta no se puede cambiar.
answer-is-closed-by-deadline = El plazo ha terminado, así que tu respuesta ya no se puede cambiar.
deadline-for-answers-has-passed = El plazo para entregar respuestas ha terminado.

## Appeals

no-grade-to-appeal-against = Aún no tienes ninguna nota que reclamar.
earlier-appeal-is-waiting = Tu reclamación anterior aún espera una decisión.
time-to-appeal-is-over = Esta nota ya no se puede reclamar aquí. Habla con tu docente.
say-why-you-think-that-grade-is-wrong = Explica por qué crees que la nota está mal.
your-reason = Tu motivo
this-appeal-has-been-decided-already = Esta reclamación ya está resuelta.
appeal-needs-a-reply = Escribe una contestación. El estudiante la lee con tu decisión.

## Assignment

reviews-must-be-due-after-answers-are = El plazo de revisión debe terminar después del de entrega y de su margen de cortesía.
review-count-is-out-of-range = El número de revisiones debe estar entre 1 y { $limit }.
workshop-gives-its-own-grade-for-assessing = El Taller da su propia nota por evaluar, así que Peerloom no da ninguna.

## Attachments

answer-can-have-limit-files-at-most = Una respuesta puede tener { $limit } archivos como máximo. Quita uno antes.

## Cases

tick-at-least-one-student = Marca al menos a un estudiante.
extension-must-end-after-classs-deadline = Una prórroga debe terminar después del plazo de entrega de la clase.
dates-would-make-answers-late =
    { $count ->
        [one] Con estas fechas, la respuesta de { $count } estudiante quedaría con retraso, o con más del que tenía. Cada estudiante se guió por las fechas que vio. Para cerrar ya las respuestas, usa el resumen.
       *[other] Con estas fechas, las respuestas de { $count } estudiantes quedarían con retraso, o con más del que tenían. Cada estudiante se guió por las fechas que vio. Para cerrar ya las respuestas, usa el resumen.
    }
handed-in-within-extension = La respuesta se entregó con esta prórroga y sin ella contaría como tardía. Haz que la prórroga termine después de ese momento.
reviewers-share-cannot-fall = Ya hay revisiones enviadas, así que la parte de la clase que revisa solo puede aumentar. Para pedir menos, reduce el número de revisiones.
reviewing-closed-cannot-ask-more = La revisión se ha cerrado, así que no se pueden pedir más revisiones: quedarían pendientes sin poder hacerse.
reviews-extension-is-too-early = Una prórroga de revisión debe terminar después del plazo de revisión de la clase y del plazo de entrega del estudiante.
adjustment-is-number-from-most-to-most = Un ajuste es un número entre −{ $most } y { $most }.
on-scale-of-words = En una escala de palabras, un ajuste es un número entero de niveles.
give-reason-for-adjustment = Indica el motivo del ajuste. El estudiante lo lee con su nota.
name-has-released-grade = { $name } tiene una nota publicada, que Peerloom no puede retirar. Exclúyela en el libro de calificaciones de Moodle.
the-reason = El motivo
as-for-class = como la clase

## Changes

grades-changed-while-this-page-was-open = Las notas han cambiado con esta página abierta. Vuelve a comprobarlas y publica.

## Cohorts

new-cohort-has-been-started-already = Ya se ha empezado una edición nueva.
new-cohort-is-already-in-use = La clase ha empezado a trabajar en la edición nueva, así que esta no puede ocupar su lugar.

## General

there-is-no-such-page-in-this-activity = Esa página no existe en esta actividad.
answers-are-still-being-prepared = Aún se están preparando las respuestas. Inténtalo de nuevo en un momento.
text-is-too-long = { $what }: hay { $length } caracteres, y el límite es { $limit }.

## Documents

it-is-not-pdf = No es un PDF, DOCX, ODT, PNG, JPEG ni un archivo de texto plano
it-is-locked-with-password = Está protegido con contraseña, o tiene el formato antiguo de Word. Guárdalo como PDF o DOCX, sin contraseña
it-is-damaged = Está dañado, o es demasiado complejo para leerlo. Vuelve a guardarlo, quizá como otro tipo de archivo
it-is-larger-than-limit-of-limit-mb = Supera el límite de { $limit } MB

## Error

there-is-no-such-page-sentence = Esa página no existe.
your-session-has-ended = Tu sesión ha terminado, o este navegador no la tiene. Vuelve a abrir la actividad desde Moodle.
form-is-not-from-your-page = Este formulario no se envió desde tu propia página abierta. Vuelve a abrir la actividad desde Moodle.
form-is-larger-than-limit-of-limit-mb = El formulario supera el límite de { $limit } MB.
peerloom-could-not-be-opened = No se ha podido abrir Peerloom
something-went-wrong-title = Algo ha fallado
nothing-was-changed-try-again = No se ha cambiado nada. Inténtalo de nuevo; si persiste, da a la administración la referencia { $reference }.
please-open-activity-again = Vuelve a abrir la actividad
outage-title = Inténtalo de nuevo en un minuto
outage = Peerloom no puede usar su base de datos ahora mismo, así que puede que esto no se haya guardado. Todo lo anterior está a salvo.
not-allowed = No permitido
not-found = No encontrado

## Fields

form-did-not-arrive-whole = El formulario no ha llegado entero. Vuelve a enviarlo.

## Files

fault-in-line = { $file }, línea { $line }: { $problem }
fault-in-file = { $file }: { $problem }

## Gradebook

gradebook-column-has-been-deleted = Se ha eliminado la columna del libro de calificaciones. Al reintentar se crea una nueva.
no-grade = ninguna nota
entry-without-grade = una entrada sin nota
students-entry-changed-since-page-opened = La entrada de este estudiante ha cambiado desde que se abrió la página. Vuelve a mirarla.

## Grading

only-activitys-owners-can-change-method = Solo los responsables de la actividad pueden cambiar el método.

## Load

lighter-load-is-out-of-range = Los porcentajes de la carga reducida deben estar entre el 10 y el 100%, y el aprobado entre el 0 y el 100%.

## Marking

give-overall-grade = Pon una nota global.
this-grade-has-been-released = Esta nota está publicada, y ninguna revisión podría sustituirla. Cámbiala en lugar de retirarla.
answer-has-a-newer-version = El estudiante entregó otra versión mientras leías. Es la que se muestra ahora; comprueba tu nota.
answer-was-graded-meanwhile = Un docente calificó esta respuesta mientras la tenías abierta. Guarda de nuevo para sustituir esa nota por la tuya.

## Moderation

say-what-is-wrong-with-it = Di qué problema tiene.
this-review-has-not-been-sent = Esta revisión no se ha enviado.

## Practice

the-example = El ejemplo
write-examples-text = Escribe el texto del ejemplo.
there-is-example-with-this-text-already = Ya hay un ejemplo con este texto.
there-can-be-limit-examples-at-most = Puede haber { $limit } ejemplos como máximo.

## Privacy

erased-person = Persona borrada
was-erased-by-operator = fue borrada por el operador

## Release

nothing-to-release-while-answering = La clase aún está respondiendo, así que no hay nada que publicar.
grading-is-still-running = Aún se están calculando las notas. Publícalas cuando termine.
run-is-outdated = Han llegado respuestas o revisiones desde que se calcularon las notas. Vuelve a calcularlas antes de publicar.
run-grading-before-you-release = Calcula las notas antes de publicar.
confirm-grades-that-come-from-text-alone = Confirma las notas que salen solo del texto, o califica tú esas respuestas.

## Reviews

this-review-has-been-sent = Esta revisión ya se ha enviado. Vuelve a enviarla para cambiarla.
this-answer-was-reported-or-withdrawn = Esta respuesta se ha denunciado o retirado, así que no tienes que revisarla.
reviewing-is-closed = La revisión está cerrada, así que esta ya no se puede cambiar.

## Routes

this-page-is-for-students = Esta página es para estudiantes. Los docentes pueden verla en «Vista previa».
this-page-is-for-teachers = Esta página es para docentes.
only-this-activitys-owners-can-do-that = Solo los responsables de esta actividad pueden hacer eso. Uno de ellos puede hacerte responsable.

## Rubric

write-the-question = Escribe la pregunta.
the-question = La pregunta
the-guidance = Las orientaciones
the-model-answer = La respuesta modelo

## Rubric file

name-is-not-file-that-peerloom-exported = { $name } no es un archivo exportado por Peerloom: { $error }.

## Scale

yes-inline = sí
no-inline = no
needs-from-2-to-limit-levels = necesita entre 2 y { $limit } niveles, uno por línea
has-level-of-more-than-limit-characters = tiene un nivel de más de { $limit } caracteres
has-same-level-twice = tiene un nivel repetido
needs-numbers-from-0-to-largest = necesita números de 0 a { $largest }, con dos decimales como máximo
needs-highest-number-above-its-lowest = necesita un número máximo mayor que el mínimo
scale-step-does-not-fit = necesita un paso que lleve de su número mínimo al máximo

## Schedule

grace-period-is-out-of-range = El margen de cortesía debe ser un número entero de minutos, de una semana como máximo.
late-penalty-is-out-of-range = La penalización por retraso debe ser un número entero entre 0 y 100.
appeal-days-are-out-of-range = El plazo para reclamar debe ser un número entero de días, entre 0 y 365.
size-of-teams-must-be-from-1-to-limit = El tamaño de los equipos debe estar entre 1 y { $limit }.
activity-must-open-before-answers-are-due = La actividad debe abrirse antes del plazo de entrega.

## Setup

activity-is-of-another-kind = Esta actividad se ha preparado como de otro tipo. Añade en Moodle una nueva para este.

## Table

file-is-not-unicode-text = el archivo no es texto Unicode; guárdalo como «CSV UTF-8»
two-columns-are-named-name = hay dos columnas llamadas { $name }
row-has-more-cells-than-header = la fila tiene más celdas que la cabecera; pon entre comillas las celdas que contienen el separador
quote-is-never-closed = hay unas comillas sin cerrar

## Teams

your-team-is-fixed = Tu equipo ya no se puede cambiar aquí. Habla con tu docente.
give-your-team-name = Ponle un nombre a tu equipo.
there-is-team-with-that-name = Ya hay un equipo con ese nombre. Para unirte, pide el código a uno de sus miembros.
no-team-has-that-code = Ningún equipo tiene ese código.
that-team-is-full = Ese equipo está completo.
that-team-has-handed-in = Ese equipo ya ha entregado, así que solo tu docente puede añadirte.
the-teams-name = El nombre del equipo
workshop-has-no-teams = Los envíos de un Taller son individuales, así que aquí no puede haber equipos.
team-answer-has-a-released-grade = { $name } tiene una nota publicada por la respuesta de su equipo. Ajusta esa nota en su lugar.
name-has-begun-to-review = { $name } ha empezado a revisar, así que solo puede unirse a un equipo que ya haya entregado y cuya respuesta no le haya tocado.
line-fault = Línea { $line }: { $fault }
file-names-no-student-of-this-course = El archivo no nombra a ningún estudiante de este curso.
no-header-row-column-team-beside-one-email = ninguna fila de cabecera tiene una columna «Equipo» junto a «Dirección de correo», «Número de ID» o «Nombre de usuario»

## Upload

name-cannot-be-read = No se puede leer { $name }: { $why }.
name-is-empty = { $name } está vacío.
name-cannot-be-used = No se puede usar { $name }: { $why }.
file-is-too-large = { $name } supera el límite de { $megabytes } MB.
file-is-damaged = El archivo está dañado.

## Workbook

unpacks-more-than-mib = descomprimido supera el límite de { $limit } MiB
it-has-more-than-limit-rows = tiene más de { $limit } filas
it-has-more-than-limit-columns = tiene más de { $limit } columnas
it-holds-more-than-limit-mib-of-text = contiene más de { $limit } MiB de texto

## Writing

your-answer-to-question-number = Tu respuesta a la pregunta { $number }
newer-draft-is-elsewhere = Tienes un borrador más reciente de otra pestaña u otro dispositivo, así que este texto no lo ha sustituido.
why-nothing-was-handed-in = { $why } No se ha entregado nada, y el texto sigue aquí.
short-answers-take-no-files = Las respuestas cortas no admiten archivos.
write-your-answer-before-you-hand = Escribe tu respuesta antes de entregarla.
teammate-handed-in-meanwhile = Alguien de tu equipo entregó una versión con esta página abierta. Se muestra aquí; vuelve a entregar para sustituirla por la tuya.
answer-can-no-longer-be-replaced = La respuesta de este estudiante ya se ha dado a revisar o se ha calificado, así que no se puede sustituir.
there-is-nothing-to-hand-in = No hay nada que entregar.
your-data-was-erased = Tus datos se han borrado de esta actividad, así que ya no puedes participar en ella.
nobody-reviews-here = El alumnado no revisa aquí, así que no hay plazo de revisión que prorrogar.
extension-for-reviews-has-passed = Esa fecha ya ha pasado, así que no daría más tiempo para revisar.
adjustment-needs-an-answer = { $name } no ha entregado, así que no hay nota a la que sumar puntos. Entrega antes en su nombre.
move-would-lose-answer = { $name } perdería la respuesta que ha entregado «{ $team }», aunque la haya escrito. Un cambio así necesita tu confirmación en las excepciones del estudiante.
team-is-too-large = { $team } tendría más de { $limit } miembros.
both-have-an-answer = { $name } y «{ $team }» han entregado cada uno una respuesta, y un equipo solo puede tener una.
student-is-in-two-teams = Línea { $line }: una línea anterior pone a este estudiante en otro equipo.
more-problems-in-file =
    { $count ->
        [one] El archivo tiene { $count } problema más.
       *[other] El archivo tiene { $count } problemas más.
    }
too-many-open-reports = Ya tienes { $limit } avisos a la espera de tu docente.
only-an-owner-can-restore-it = Lo ocultó un propietario, así que solo un propietario puede restaurarlo.
lighter-load-stays-after-release = Las notas ya se han publicado, así que la proporción de revisores y respuestas ya no puede cambiar.
answering-stays-closed-after-release = Las notas ya se han publicado, así que el plazo de respuesta no se puede retrasar. Para dar más tiempo a alguien, prorroga su propio plazo.
this-answer-has-been-erased = Los datos de este estudiante se han borrado, así que no se puede decidir nada sobre ellos.
confirm-late-answer = El plazo ha terminado, así que aún no se ha entregado nada. Todavía puedes entregar con retraso, más abajo.
too-many-versions = Has entregado { $limit } versiones, que es el límite. Vale la última. Tu docente puede entregar otra por ti.
quota-for-files-is-used-up = Se conserva cada versión que entregas, y entre todas pueden tener { $files } archivos y { $megabytes } MB. Este archivo no cabe. Envía uno más pequeño o pide a tu docente que lo entregue por ti.
too-many-files-at-once = Ya se están enviando varios archivos tuyos. Espera un minuto y vuelve a intentarlo.
server-could-not-read-it-now = El servidor no ha podido leer un archivo en este momento. Vuelve a intentarlo.
answer-was-replaced-while-reviewing = La versión definitiva llegó justo después de que abrieras esta respuesta. Léela, repasa tu revisión y vuelve a enviarla.
class-is-still-being-read = Aún se está leyendo la clase, así que no se ha cambiado nada. Vuelve a intentarlo en un momento.

### Students' pages.

## Answer

your-answers = Tus respuestas
how-it-will-be-rated = Cómo se valorará
what-you-handed-in = Lo que entregaste
receipt-line = { $date } · Justificante <code>{ $code }</code> · { $why }
your-draft-which-was-not-handed-in = Tu borrador, que no se entregó
back-to-your-tasks = Volver a tus tareas
your-saved-draft = Tu borrador guardado
copy-what-you-need-from-it = Copia de él lo que necesites. Se sustituye al guardar o entregar el texto de abajo.
version-that-was-handed-in = La versión entregada, que es distinta de tu borrador de abajo
your-text = Tu texto
leave-your-name-out = No pongas tu nombre: tus compañeros lo leen sin saber quién lo escribió.
you-handed-in-on-date =
    { $in_team ->
        [true] Tu equipo entregó el { $date }; los cambios solo cuentan si alguien del equipo vuelve a entregar.
       *[other] Entregaste el { $date }; los cambios solo cuentan si vuelves a entregar.
    }
deadline-has-passed = El plazo ha terminado, así que solo puedes entregar una vez.
count-points =
    { $count ->
        [one] { $count } punto
       *[other] { $count } puntos
    }
formatting-and-how-reviewers-see-it = El formato, y cómo lo ve quien revisa
formatting-help = <code>**negrita**</code>, <code>_cursiva_</code>, <code># Título</code>, <code>- lista</code>, <code>1. lista</code>, <code>&gt; cita</code>, <code>`código`</code> y tablas con <code>|</code>. Guarda el borrador para verlo aquí.
not-handed-in-yet = Aún sin entregar
no-text-was-found-in-it = No se ha encontrado texto, como pasa con un escaneo o una imagen. Quien revise lo verá, pero comprueba tú que no lleva tu nombre.
count-words =
    { $count ->
        [one] { $count } palabra
       *[other] { $count } palabras
    }
remove-name-at-next-hand-in =
    { $handed_in ->
        [true] Quitar<span class="unseen"> { $name }</span> en la próxima entrega
       *[other] Quitar<span class="unseen"> { $name }</span>
    }
add-a-file = Añadir un archivo
reviewers-get-an-anonymous-copy = Los revisores reciben una copia sin su nombre ni los datos de quien lo escribió.
hand-in = Entregar
save-draft = Guardar el borrador
word = palabra
words = palabras

## Answer step

write-your-answer = Escribe tu respuesta
handed-in-on =
    { $late ->
        [true] Entregada con retraso el { $date }. Justificante <code>{ $code }</code>
       *[other] Entregada el { $date }. Justificante <code>{ $code }</code>
    }
you-can-change-it-until =
    { $extended ->
        [true] Puedes cambiarla hasta el { $date }, o hasta que alguien de la clase empiece a revisarla.
       *[other] Puedes cambiarla hasta el { $date }.
    }
changes-are-not-handed-in = Has hecho cambios que aún no has entregado.
change-your-answer = Cambiar tu respuesta
read-your-answer = Leer tu respuesta
due-date = Plazo: { $date }.
why-you-did-not-hand-one-in = { $why } No entregaste ninguna; habla con tu docente.
read-your-draft = Leer tu borrador
due-with-extension =
    { $extended ->
        [true] Plazo: <b>{ $date }</b>, con tu prórroga.
       *[other] Plazo: <b>{ $date }</b>.
    }
it-still-counts-as-on-time-until-date = Cuenta como entregada a tiempo hasta el { $date }.
it-was-due-on-date = El plazo terminó el { $date }.
you-can-still-hand-it-in = Aún puedes entregarla, con retraso, hasta el <b>{ $date }</b>.
late-answer-is-still-accepted = Aún puedes entregarla, con retraso.
each-started-day-lateness-costs-late-penalty = Cada día de retraso empezado resta un { $percent }% de la nota máxima.
your-draft-is-saved = Tu borrador está guardado, pero aún no lo has entregado.
continue-your-draft = Seguir con tu borrador
start-writing = Empezar a escribir

## Appeal

is-this-grade-wrong = ¿Crees que esta nota está mal?
your-appeal = Tu reclamación
you-wrote-on-date = Escribiste el { $date }:
your-teacher-changed-grade-on-date =
    { $changed ->
        [true] <b>Tu docente cambió la nota</b> el { $date }:
       *[other] <b>Tu docente mantuvo la nota</b> el { $date }:
    }
waiting-for-your-teacher = A la espera de tu docente
appeal-until-date = Reclamar, hasta el { $date }
what-was-misjudged = ¿Qué se valoró mal?
your-teacher-reads-your-answer-and-decides = Tu docente lee tu respuesta y decide. La nota puede subir, quedarse igual o bajar. Puedes reclamar una vez.
send-appeal = Enviar la reclamación

## Giveaway

answer-contains-name = La respuesta contiene «<bdi>{ $name }</bdi>», así que quien la revise sabrá de quién es.
take-it-out-before-you-hand-in-again =
    { $again ->
        [true] Quítalo antes de volver a entregar.
       *[other] Quítalo antes de entregar.
    }

## Guidance

how-to-rate-it = Cómo valorarla

## Home

add-dates-to-your-calendar = Añadir las fechas a tu calendario
you-are-excused = Tu docente te ha eximido de esta actividad. No tienes que hacer nada, y no recibes nota por ella.
see-your-grade = Consulta tu nota
grade-appears-after-hand-in = Tu nota aparecerá aquí cuando hayas entregado y tu docente la haya publicado.
you-have-no-grade-here = No tienes nota aquí, porque no se entregó ninguna respuesta.
answer-is-waiting-for-a-grade = Tu respuesta aún espera su nota. Esto no significa un cero.
your-grade-appears-here-once-your-teacher = Tu nota aparecerá aquí cuando tu docente la publique. Tu docente califica algunas respuestas, y un modelo que aprende de ellas califica el resto. Tu resultado dirá cuál fue tu caso.
hand-in-and-review-in-workshop =
    { $hand_in_and_review ->
        [true] Entrega y revisa en el Taller
       *[other] Entrega en el Taller
    }
submission-has-been-fetched = Tu envío se ha recogido de allí.
due-date-sentence = Plazo: <b>{ $date }</b>.
open-again-to-fetch-submission = Cuando hayas entregado, vuelve a abrir esta actividad para que se recoja.
it-is-fetched-from-there-at-that-time = En ese momento se recoge de allí.
looking-for-your-submission = Buscando tu envío…
no-submission-has-been-fetched = Aún no se ha recogido de allí ningún envío tuyo.
if-you-have-just-handed-in = Si acabas de entregar, vuelve a abrir esta actividad dentro de cinco minutos.
open-the-workshop = Abrir el Taller
review-answers-by-classmates = Revisa respuestas de tus compañeros
only-some-of-class-reviews-this-time = Esta vez solo revisa una parte de la clase, por sorteo. Aquí no tienes que hacer nada.
reviewing-from-until = Del { $from } al { $until }. Nadie ve de quién es la respuesta que revisa, ni quién revisó la suya.
only-some-of-class-will-be-asked = Solo se le pedirá a una parte de la clase, por sorteo.
review-after-your-own-answer = Podrás revisar cuando hayas entregado tu respuesta.
only-those-who-handed-in-answer-review = Solo revisan quienes entregaron una respuesta.
you-have-done-count-reviews =
    { $count ->
        [one] Has hecho { $count } revisión.
       *[other] Has hecho { $count } revisiones.
    }
count-of-total-done = Llevas { $count } de { $total }.
reviewing-has-closed = La revisión se ha cerrado.
reviews-done = Revisiones hechas
some-answers-are-still-short-of-reviews = A algunas respuestas aún les faltan revisiones. Si tienes tiempo, puedes ayudar con una más.
no-more-answers-to-review = Ninguna otra respuesta espera tu revisión, y eso no te perjudica. Pueden entregarse más, así que vuelve a mirar antes del plazo.
continue-your-review = Seguir con tu revisión
practise-then-review = Practicar y luego revisar
start-reviewing = Empezar a revisar
review-next-answer = Revisar la siguiente respuesta
review-one-more = Revisar una más
review-number = Revisión { $number }
assess-your-own-answer = Evalúa tu propia respuesta
change-your-self-assessment = Cambiar tu autoevaluación
assess-it = Evaluarla
answer-is-waiting-for-teacher = Tu respuesta aún espera la nota de tu docente. Esto no significa un cero.
result-appears-after-release = Tu nota, sus motivos y los comentarios de tus compañeros aparecerán aquí cuando tu docente los publique.
some-answers-drawn-by-lot = Algunas respuestas, por sorteo, las califica un modelo a partir de su texto, bajo la supervisión de tu docente. Si la tuya es una de ellas, tu resultado lo dirá.

## Opening

this-activity-opens-on-date = Esta actividad se abre el { $date }.

## Practice

example-from-your-teacher = Un ejemplo de tu docente
you-and-your-teacher = Tu docente y tú
teacher = Docente
go-on = Seguir
this-never-counts-toward-your-grade = Esto nunca cuenta para tu nota. Podrás compararlo con tu resultado.
rate-it-as-you-would-classmates = Valórala como si fuera de un compañero. Después verás la valoración de tu docente. También le muestra a Peerloom cuánto exiges.
what-would-you-do-differently = ¿Qué harías de otra manera?
compare-with-your-teacher = Comparar con tu docente
practice-number-of-total = Práctica { $number } de { $total }
practice = Práctica
self-assessment = Autoevaluación

## Privacy

a-students = De cada estudiante
classmates = El resto de la clase
the-courses-teachers = Docentes del curso
only-teammates = Solo su equipo
yes-with-email-address = Sí, con la dirección de correo
no = No
that-there-is-one = Que existe, y su texto en una exportación de datos
teammates-and-its-reviewers = Su equipo, y quienes la revisan, sin el nombre ni los datos de los archivos
yes = Sí
answers-authors-with-no-name = Quienes escribieron la respuesta, sin el nombre, una vez publicadas las notas
yes-with-name = Sí, con el nombre
practice-and-self-assessment = Práctica y autoevaluación
teammates-know-answers-grade = Su equipo conoce la nota de la respuesta, pero no un ajuste personal
yes-and-it-goes-to-moodles-gradebook = Sí, y va al libro de calificaciones de Moodle
extension-appeal-or-report = Prórroga, reclamación o denuncia
teammates-share-extension = Su equipo comparte la prórroga, y nada más
what-is-automated = Qué es automático
how-the-model-proposes-grades = Un modelo aprende de las respuestas que califica un docente y propone notas para el resto. Un docente comprueba una muestra aleatoria de ellas.
model-turns-reviews-into-proposed-grade = Un modelo convierte las revisiones en una nota propuesta. Compensa a los revisores estrictos, generosos o descuidados, y puede comparar el texto de la respuesta con los demás.
nothing-reaches-student-until-teacher = Nada llega a un estudiante hasta que un docente lo publica. Cada resultado dice quién o qué puso la nota, y un docente puede sustituir cualquiera.
where-data-stays = Dónde se quedan los datos
on-server-that-your-institution-runs = En el servidor de tu institución, cuyos operadores pueden leerlos. Las respuestas no se envían a ningún servicio externo ni entrenan ningún modelo fuera de esta actividad. Para obtener una copia de tus datos o que se borren, habla con tu docente.

## Result

out-of-most = sobre { $most }
each-question-below-says-who-graded-it = Cada pregunta indica quién la calificó.
gradebook-has-teachers-own-entry = Tu docente ha puesto su propia nota en el libro de calificaciones de Moodle. Esa es la que cuenta.
if-you-think-that-grade-is-wrong = Si crees que una nota está mal, pide a tu docente que lea tu respuesta.
a-model-answer = Una respuesta modelo:
why-this-grade = Por qué esta nota
how-you-assessed-it-yourself = Cómo la evaluaste tú
what-your-classmates-said = Lo que dijeron tus compañeros
comment-was-hidden-by-teacher = Tu docente ha ocultado el comentario de esta revisión.
helpful = Útil
not-helpful = Poco útil
you-have-reported-this-review = Has denunciado esta revisión.
report-review-number = Denunciar<span class="unseen"> la revisión { $number }</span>
what-is-wrong-with-it = ¿Qué problema tiene?
report-it = Denunciarla
your-reviewing = Tus revisiones
your-reviews-were-found-helpful = Tus compañeros marcaron como útiles { $thanks } de tus revisiones.

## Review

extra-review = Revisión adicional
review-number-of-total = Revisión { $number } de { $total }
due-date-title = Plazo: { $date }
this-review-is-closed = Esta revisión está cerrada
your-classmates-answer = La respuesta de tu compañero
your-teacher-has-withdrawn-this-answer = Esta respuesta se ha retirado, así que no tienes que revisarla.
comment-for-author = Comentario para su autor
send-changes = Enviar los cambios
send-review = Enviar la revisión
report-this-answer = Denunciar esta respuesta
is-it-blank = ¿Está en blanco, es ofensiva o es otra cosa? Solo lo ven tus docentes.

## Saved

draft-saved-at = Borrador guardado a las
not-saved = No se ha guardado.
not-saved-there-is-no-connection = Aún no se ha guardado, porque no hay conexión con Peerloom. Deja esta página abierta y volverá a intentarlo.

## Team

work-in-team = Trabaja en equipo o por tu cuenta
how-teams-work = Un equipo de hasta { $team_size } personas entrega una sola respuesta, y cada una recibe su nota. Forma el tuyo antes de que nadie entregue.
name-of-new-team = Nombre de un equipo nuevo
start-it = Crearlo
code-from-teammate = Código de tu equipo
join = Unirme
your-team-name = Tu equipo: <bdi>{ $name }</bdi>
any-of-you-can-hand-in-for-all = Cualquiera puede entregar por todo el equipo.
each-does-their-own-reviews = Cada cual hace sus propias revisiones.
others-join-with-code-code = Los demás se unen con el código <code>{ $code }</code>
leave-the-team = Salir del equipo
review-count-answers =
    { $count ->
        [one] Revisa { $count } respuesta de tus compañeros
       *[other] Revisa { $count } respuestas de tus compañeros
    }
review-up-to-count-answers =
    { $count ->
        [one] Revisa una respuesta de tus compañeros
       *[other] Revisa hasta { $count } respuestas de tus compañeros
    }
your-grade-was-changed-on = Tu nota se cambió el { $date }. Antes era { $earlier }.
that-followed-a-teammates-appeal = Alguien de tu equipo había reclamado.
a-teammate-has-appealed = Alguien de tu equipo ha reclamado. La decisión de tu docente puede cambiar la nota de todo el equipo.
appeal-affects-your-team = Un cambio se aplica a todo tu equipo, que verá que alguien ha reclamado.
your-text-which-was-not-sent = Tu texto, que no se ha enviado
your-feedback = Tus comentarios
read-your-feedback = Lee tus comentarios
read-your-answer-and-rubric = Leer tu respuesta y la rúbrica
reviewing-is-part-of-grade = Tus revisiones son el { $percent } % de tu nota.
reviewing-has-its-own-grade = Tus revisiones tienen su propia nota.
your-marks-are-compared = Ganas puntos por hacer cada revisión, y por distinguir las respuestas mejores de las peores como los demás revisores.
your-comments-count = Tus comentarios también cuentan: escribe al menos { $words } palabras distintas para cada respuesta.
not-sent-there-is-no-connection = Aún no se ha enviado, porque no hay conexión con Peerloom. Deja esta página abierta y se enviará en cuanto se pueda.
not-saved-session-has-ended = No se ha guardado, porque tu sesión ha terminado. Copia tu texto por si acaso y vuelve a abrir la actividad desde Moodle.
sending = Enviando…
file-is-being-sent = Enviando el archivo…
file-is-saved = El archivo está guardado. Aún no se ha entregado.
unsent-changes-are-back = Estos cambios se guardaron en este dispositivo y aún no se han enviado.
this-device-has-unsent-changes = Tus últimos cambios solo están en este dispositivo. <a href="{ $link }">Abre tu respuesta</a> para recuperarlos.
typed-here-and-never-sent = Escrito en este dispositivo y nunca enviado
a-teammates-file = Archivo de alguien que estuvo en el equipo
receipt-has-text = { $count ->
    [0] No tiene texto escrito.
    [one] Tiene una palabra de texto escrito.
   *[other] Tiene { $count } palabras de texto escrito.
}
newer-file-takes-its-place = El archivo nuevo lo sustituirá cuando entregues.
your-quota-for-files = Una respuesta puede tener { $files } archivos, y todas tus versiones juntas, { $megabytes } MB.
save-after-each-file = Para añadir varios, guarda el borrador después de cada uno.
hand-in-late = Entregar con retraso…
late-answer-is-final = Una respuesta entregada con retraso es definitiva: después no podrás cambiarla, ni cambiar sus archivos.
hand-in-my-final-answer = Entregar mi respuesta definitiva

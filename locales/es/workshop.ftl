### Working with a Workshop.

## Adopt

see-the-workshop = Consulta el Taller.
students-review-peerloom-instead = { $why } Haz que la clase revise en Peerloom.

## Backup

grade-its-count-submissions =
    { $count ->
        [one] Calificar su envío
       *[other] Calificar sus { $count } envíos
    }
use-its-form-for-new-peer-review = Usar su formulario en una nueva revisión entre pares
in-workshop-choose-more = En el Taller, elige <b>Más</b> y luego <b>Copia de seguridad</b>. Para calificar sus evaluaciones, la copia necesita <b>Incluir usuarios matriculados</b>, que por defecto solo pueden marcar gestores y administradores. También vale una copia del curso entero.
mbz-file =
    { $first ->
        [true] El archivo .mbz
       *[other] Otro archivo .mbz
    }
what-is-kept-of-a-backup = Solo se guardan el formulario, los envíos y las evaluaciones. La lista de usuarios de la copia nunca se lee.
backup-was-made-without-user-data = La copia de seguridad se hizo sin datos de usuario, así que tiene el formulario pero no envíos ni evaluaciones. Por defecto, solo gestores y administradores pueden marcar «Incluir usuarios matriculados».
unpacks-more-than-gib = descomprimido supera el límite de { $limit } GiB
it-is-empty = está vacío
it-has-more-than-limit-entries = tiene más de { $limit } entradas
path-moodle-would-not-write = tiene una ruta que Moodle no escribiría
it-is-neither-gzipped-tar-nor-zip = no es un tar comprimido con gzip ni un zip, como las copias de Moodle
its-path-cannot-be-read = su { $path } no se puede leer: { $error }
xml-larger-than-mib = su XML supera el límite de { $limit } MiB
it-has-no-moodle-backup-xml = no tiene moodle_backup.xml, así que no es una copia de seguridad de Moodle
it-holds-no-workshop = no contiene ningún Taller
files-hold-more-text-than-mib = el texto de sus archivos supera el límite de { $limit } MiB
backup-was-made-on-another-site = La copia se hizo en otro sitio, donde los mismos números de usuario son otras personas. Solo se puede usar su formulario.
backup-was-made-in-another-course = La copia se hizo en otro curso. Solo se puede usar su formulario.
nothing-in-it-has-been-assessed = No contiene nada evaluado.
upload-waits-for-the-reading = Se está leyendo el Taller. Sube esto cuando termine.
backup-is-no-longer-waiting = Entretanto, esa copia se ha importado o descartado.

## Connection

web-service-token = Token de servicio web
optional-there-is-one-already = (opcional: ya hay uno)
your-moodle-admin-makes-it = Lo crea quien administra tu Moodle. Se guarda cifrado y solo se usa para este Taller.
submissions-read = Envíos leídos
submissions-read-from-backup =
    { $count ->
        [one] { $count } envío, leído
       *[other] { $count } envíos, leídos
    } { $from_backup ->
        [true] de una copia de seguridad el { $date }.
       *[other] el { $date }.
    }
workshop-was-in-its-phase-name-phase = El Taller estaba en su fase de { $phase_name }.
students-hand-in-there-and-review-here =
    { $hand_in ->
        [true] La clase entrega allí y revisa aquí; sus respuestas se vuelven a leer al terminar el plazo.
       *[other] La clase entrega y revisa allí.
    }
workshop-has-separate-groups = El Taller tiene grupos separados, así que cada estudiante revisa solo dentro del suyo. Si cambias los grupos en Moodle, vuelve a leerlo.
count-answers-are-no-longer-in-workshop =
    { $count ->
        [one] { $count } respuesta ya no está en el Taller, y se conserva aquí.
       *[other] { $count } respuestas ya no están en el Taller, y se conservan aquí.
    }
submissions-changed-too-late =
    { $count ->
        [one] { $count } envío cambió después de empezar la revisión. Se mantiene la versión que se revisó.
       *[other] { $count } envíos cambiaron después de empezar la revisión. Se mantiene la versión que se revisó.
    }
check-rubric-and-dates = Comprobar la rúbrica y las fechas
upload-newer-backup = Subir una copia más reciente
read-it-again = Volver a leerlo
link-for-students = El enlace para la clase
put-it-into-workshops-instructions =
    { $hand_in ->
        [true] Ponlo en las instrucciones del Taller. Abre esta actividad, donde cada estudiante revisa y ve su nota con sus motivos.
       *[other] Ponlo en las instrucciones del Taller. Abre esta actividad, donde cada estudiante ve su nota con sus motivos.
    }
released-grades-go = Las notas publicadas van
to-this-activitys-own-column = <b>A la columna de esta actividad.</b> Las dos columnas del Taller deben quedar entonces fuera del total del curso.
destination-is-the-workshop = <b>Al Taller,</b> como calificaciones anuladas con retroalimentación. Llegan al libro de calificaciones cuando lo cierras.
connect-it-through-web-services = Conectarlo mediante servicios web
replace-the-token = Sustituir el token
use-this-token = Usar este token
the-workshops-address = La dirección del Taller
open-workshop-in-moodle = Abre el Taller en Moodle y cópiala del navegador.
students-hand-in-to-workshop = La clase entrega en el Taller, y revisa
reviewing-is-in-the-workshop = <b>En el Taller.</b> Peerloom sustituye su promedio, y compensa a los revisores duros o descuidados.
in-peerloom-on-rubric = <b>En Peerloom,</b> con una rúbrica, sin que tengas que asignar nada.
connect = Conectar
no-token-upload-backup = ¿No tienes token? Sube una copia de seguridad
moodle-did-not-answer-as-it-should = Moodle no respondió como debía, así que se intentará de nuevo.
paste-address-of-workshop-in-this-course = Pega la dirección de un Taller de este curso. Tiene la forma { $address }.
token-is-missing = Pega un token. Quien administra tu Moodle puede crear uno.
token-has-32-letters-and-digits = Un token tiene 32 letras y cifras. Vuelve a pegarlo.

## Handover

another-peerloom-activity-course-released = Otra actividad de Peerloom de este curso ha publicado notas para este Taller, así que el trabajo contaría dos veces.
workshop-is-being-read = Se está leyendo el Taller.
read-workshop-again-first = Antes vuelve a leer el Taller, para publicar según su estado actual.
workshop-is-in-its-phase-name-phase = El Taller está en su fase de { $phase_name }, y solo admite notas en la de evaluación de calificaciones. Cámbialo a esa y vuelve a leerlo.
workshops-grade-for-submission-is-0 = La calificación por el envío del Taller es 0, así que no puede guardar ninguna nota. Súbela y vuelve a leerlo.
grade-reviewing-needs-column-own = Una nota de revisión necesita su propia columna, y el Taller ya da una nota por eso. Desactívala en Ajustes.
set-workshops-two-grades-to-0 = Pon a 0 las dos calificaciones del Taller, o confirma que están fuera del total del curso.

## Moodle

phase-setup = configuración
phase-submission = envío
phase-assessment = evaluación
phase-evaluation = evaluación de calificaciones
phase-closed = cierre
this-workshops-form-has-only-comments = El formulario de este Taller solo tiene comentarios, así que no hay puntuaciones de las que aprender.

## Services

moodle-withholds-who-wrote-what = Moodle oculta quién escribió qué. El usuario del token necesita la capacidad mod/workshop:{ $capability }.
moodles-web-services-or-rest-protocol = Los servicios web de Moodle o su protocolo REST están desactivados. Pide a la administración que los active.
moodle-does-not-know-token = Moodle no reconoce el token. Pide uno nuevo a la administración.
token-has-expired = El token ha caducado, o a su servicio le falta la función { $function }.
moodle-refused-function-code = Moodle rechazó { $function } ({ $code }). El usuario del token necesita permisos de profesor en este curso.
this-course-has-no-such-workshop = Este curso no tiene ese Taller, o el usuario del token no puede verlo.
tokens-user-needs-capability-mod-workshop = El usuario del token necesita la capacidad mod/workshop:{ $lacking }.
this-course-has-groups = Este curso tiene grupos, así que el usuario del token necesita la capacidad moodle/site:accessallgroups.
moodle-refused-file = Moodle rechazó un archivo. Pide a la administración que marque «Puede descargar archivos» en el servicio del token.
this-submission-has-been-deleted-from-workshop = Este envío se ha eliminado del Taller.
workshop-refused-grade = El Taller rechazó la nota.

## Workshop

reading-submissions = Leyendo el Taller: { $count } de { $total } envíos. Esto continúa aunque salgas de la página.
choose-where-students-review = Elige dónde revisa la clase.
this-activity-has-answers-already = Esta actividad ya tiene respuestas, así que no admite otro Taller ni otra forma de trabajar. Añade para eso una actividad nueva.
activity-teams-workshops-submissions = Esta actividad tiene equipos, y los envíos de un Taller son individuales.
this-workshop-is-connected = Este Taller está conectado, así que vuelve a leerlo: una copia de seguridad puede estar desfasada.
this-activity-depends-on-its-workshop = Esta actividad depende de su Taller.
grades-have-been-released = Las notas están publicadas, y contarían dos veces si fueran a un segundo lugar.
writing-into-workshop-needs-connection = Escribir en el Taller requiere una conexión con él, y este se leyó de una copia de seguridad.
answers-are-being-fetched-from-workshop = Se están recogiendo las respuestas del Taller. Inténtalo de nuevo en un minuto.
no-token-moodles-web-services = No hay token para los servicios web de Moodle. Introduce uno en «Taller».
upload-backup-again = Vuelve a subir la copia de seguridad.

## Xml

grading-strategy-not-one-moodles-own = su estrategia de calificación «{ $name }» no es una de las de Moodle
form-more-than-99-criteria-or-levels = su formulario tiene más de 99 criterios o niveles

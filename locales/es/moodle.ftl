### Launching, installing, diagnostics and the gradebook.

## Cell

someone-has-changed-this-entry-in-moodle = Alguien ha cambiado esta entrada en Moodle, así que no se ha sobrescrito.
workshop-takes-grades-only-grading = El Taller solo admite notas en su fase de evaluación de calificaciones, y con un máximo mayor que 0. Corrígelo y reintenta.
moodle-refused-grade = Moodle rechazó la nota, como hace cuando ella o su columna están bloqueadas. Desbloquéala y reintenta.
moodle-refused-grade-person-not-student = Moodle rechazó la nota: esta persona no es estudiante del curso.
moodle-holds-entry-as-new-as-this-one = Moodle tiene una entrada tan reciente como esta. Si persiste, comprueba los relojes de los servidores.
column-takes-no-grade = La columna no admite notas. En los ajustes de la actividad en Moodle, pon el tipo de calificación en «Puntuación».
moodles-own-settings-turn-it-into-entry = Los ajustes de Moodle la convierten en { $entry }.
workshop-ignored-grade = El Taller ignoró la nota. El usuario del token necesita la capacidad mod/workshop:overridegrades.
moodle-ignored-grade = Moodle ignoró la nota, porque está anulada en el libro de calificaciones. Quita allí la anulación para que pase.
this-student-has-no-submission-in-workshop = Este estudiante no tiene ningún envío en el Taller.

## Choose

choose-an-activity = Elige una actividad
what-should-this-activity-be = ¿Qué va a ser esta actividad?
choose-a-start-for-the-activity = Elige un punto de partida y guarda la actividad en Moodle. Después ábrela para escribir la pregunta y fijar las fechas.

## Chosen

back-to-moodle = Volver a Moodle
continue = Continuar

## Client

moodle-could-not-be-reached-detail = No se ha podido contactar con Moodle ({ $detail }).
moodle-answered-with-status-status = Moodle respondió con el estado { $status }.
moodle-says-that-it-no-longer-exists = Moodle dice que ya no existe.
moodles-reply-could-not-be-understood = No se ha entendido la respuesta de Moodle.
moodle-gave-no-access-token-status-detail = Moodle no dio un token de acceso (estado { $detail }). Pide a la administración que compruebe que Moodle tiene la clave de Peerloom o puede descargar su conjunto de claves, y que los relojes coinciden.
moodle-cannot-fetch-peerlooms-key-set = Moodle no puede descargar el conjunto de claves de Peerloom. Por defecto bloquea las direcciones privadas y los puertos distintos del 80 y el 443. Pide a la administración que lo permita en «Seguridad HTTP», o que pegue la clave de `peerloom key show` en los ajustes de la herramienta.
service-switched-off-peerloom-moodle = Este servicio está desactivado para Peerloom en Moodle. Pide a la administración que lo active en los ajustes de la herramienta.
moodle-refused-fresh-access-token = Moodle rechazó un token de acceso recién emitido. Pide a la administración que compruebe que su servidor web pasa la cabecera Authorization a PHP; en Apache es CGIPassAuth On.
moodle-named-service-address-outside = Moodle indicó la dirección de un servicio fuera de su sitio registrado, así que Peerloom no la ha usado.

## Deep linking

return-address-outside-registered-site = su dirección de retorno está fuera del sitio registrado

## Diagnosis

cookies = Cookies
browser-kept-no-cookie-in-moodles-frame = Un navegador no guardó ninguna cookie dentro del marco de Moodle, y se le ofreció una ventana nueva. Para ahorrar ese paso, pon el contenedor de inicio de la herramienta en «Nueva ventana».
launch-times = Horas de los accesos
launch-had-expired-or-was-dated-ahead = Un acceso había caducado o tenía fecha futura. Usa NTP en ambos servidores.
deployments = Despliegues
deployment-is-not-registered = Llegó un acceso de un despliegue sin registrar. Añádelo con `peerloom platform add --deployment-id`.
text-it-last-happened-hours-hours-ago =
    { $hours ->
        [one] { $text } La última vez fue hace { $hours } hora.
       *[other] { $text } La última vez fue hace { $hours } horas.
    }
no-cookies-were-refused = Ningún navegador las ha rechazado en la última semana.
in-tools-settings-in-moodle = En los ajustes de la herramienta en Moodle, pon los servicios de tareas y calificaciones de IMS LTI en sincronización de calificaciones y gestión de columnas.
tools-settings-moodle-set-ims-lti-names-role = En los ajustes de la herramienta en Moodle, activa el aprovisionamiento de nombres y roles de IMS LTI para obtener la información de los miembros.
peerloom-can-read-it = Peerloom puede leerlo.
it-holds-no-rsa-key-with-id = No contiene ninguna clave RSA con identificador. Comprueba la dirección del conjunto de claves de la plataforma.
error-nobody-launch-until-peerlooms-server = { $error } Nadie podrá acceder hasta que el servidor de Peerloom pueda descargar { $address }.
moodles-key-set = El conjunto de claves de Moodle
peerlooms-key = La clave de Peerloom
the-services = Los servicios
they-need-key-that-moodle-accepts = Necesitan una clave que Moodle acepte.
moodle-accepts-only-older-one = Moodle solo acepta una anterior. Pega la más reciente, de `peerloom key show`, antes de retirar la antigua.
moodle-accepts-it = Moodle la acepta.
sending-grades = Enviar notas
making-columns = Crear columnas
it-is-permitted = Está permitido.
moodle-does-not-grant-scope-scope-cure = Moodle no concede el ámbito { $scope }. { $cure }
the-clocks = Los relojes
moodle-did-not-tell-its-time = Moodle no indicó su hora.
moodles-seconds-seconds-ahead-peerlooms =
    { $ahead ->
        [true] El de Moodle va { $seconds } segundos por delante del de Peerloom. Usa NTP en ambos servidores.
       *[other] El de Moodle va { $seconds } segundos por detrás del de Peerloom. Usa NTP en ambos servidores.
    }
they-agree = Coinciden.
the-authorization-header = La cabecera Authorization
open-activity-with-grade-service-on-first = Abre antes una actividad con el servicio de calificaciones activado.
it-reaches-moodle = Llega a Moodle.
it-needs-grade-service = Necesita el servicio de calificaciones.

## Diagnostics

connection-to-moodle = La conexión con Moodle
trying-the-connection = Probando la conexión…
tried-on-date = Probada el { $date }
try-the-connection = Probar la conexión
this-changes-nothing-in-moodle = Esto no cambia nada en Moodle. La mayoría de las soluciones son cosa de quien lo administra, así que envíale lo que encuentres aquí.
check = Comprobación
result = Resultado
works = Funciona
fails = Falla
not-tried = Sin probar

## Front

peerloom-is-running = Peerloom está en marcha
open-it-from-moodle = Estudiantes y docentes lo abren desde su curso de Moodle.
for-the-admin = Para la administración
run-peerloom-platform-invite = Ejecuta <code>peerloom platform invite</code> y pega su enlace en Moodle. O configura a mano una herramienta LTI 1.3 con estas direcciones y ejecuta <code>peerloom platform add</code>.
tool-url-and-redirection-uri = URL de la herramienta y URI de redirección
initiate-login-url = URL de inicio de sesión
public-keyset = Conjunto de claves públicas

## Grade

grading-failed-several-times = El cálculo de las notas ha fallado varias veces. La causa está en el registro del servidor.
later-run-took-its-place = Un cálculo posterior ocupó su lugar.

## Launch

cookie-is-blocked-in-the-frame = Tu navegador no deja que Peerloom guarde una cookie dentro de esta página. La necesita para saber que eres tú.
continue-in-new-window = Continúa en una ventana nueva
you-have-no-role-in-the-course = No eres estudiante ni docente en este curso, así que aquí no tienes nada que hacer.
you-have-no-role-in-this-activity = No tienes ningún rol en esta actividad
only-teachers-can-add-activity = Solo los docentes pueden añadir una actividad.

## Refusal

request-is-not-lti-login-or-launch = La petición no es un inicio de sesión ni un acceso LTI: { $detail }.
site-client-id-not-registered-peerloom = Este sitio y este id de cliente no están registrados en Peerloom, o están desactivados. Un administrador puede comprobarlo con `peerloom platform list`.
this-site-is-registered-more-than-once = Este sitio está registrado más de una vez, y el inicio de sesión no indica su id de cliente.
launch-comes-from-deployment-not-registered = El acceso viene de un despliegue sin registrar. Un administrador puede añadirlo con `peerloom platform add`.
target-link-is-not-on-this-tool = El enlace de destino no es de esta herramienta. La URL de la herramienta en Moodle debe empezar por { $detail }.
platform-refused-login-detail = La plataforma rechazó el inicio de sesión ({ $detail }). Vuelve a entrar en ella; si no basta, abre la actividad en una ventana nueva.
state-of-login-is-missing = Falta el estado del inicio de sesión, o no lo emitió esta herramienta.
login-was-started-too-long-ago = El inicio de sesión empezó hace demasiado tiempo.
login-was-started-in-another-browser = El inicio de sesión empezó en otro navegador, o este descartó su cookie.
this-launch-has-already-been-used = Este acceso ya se ha usado.
id-token-not-well-formed-jwt-signed-rs256 = El token de identidad no es un JWT bien formado y firmado con RS256.
id-token-is-not-signed-with-rs256 = El token de identidad no está firmado con RS256.
id-token-does-not-name-its-key-kid = El token de identidad no indica su clave (kid).
id-tokens-key-kid-not-platforms-key-set = La clave (kid) del token de identidad no está en el conjunto de claves de la plataforma.
platforms-key-set-could-not-be-read = No se ha podido leer el conjunto de claves de la plataforma: { $detail }
id-tokens-signature-is-not-valid = La firma del token de identidad no es válida.
id-token-comes-from-another-issuer = El token de identidad viene de un emisor distinto al del inicio de sesión.
id-tokens-audience-not-tools-client-id = La audiencia del token de identidad no es el id de cliente de esta herramienta.
id-tokens-authorised-party-azp-not-tools = La parte autorizada (azp) del token de identidad no es el id de cliente de esta herramienta.
id-tokens-nonce-not-belong-login = El nonce del token de identidad no pertenece a este inicio de sesión.
id-token-expired-detail-seconds-ago = El token de identidad caducó hace { $detail } segundos. Si se repite, comprueba los relojes de ambos servidores.
id-token-is-dated-detail-seconds-ahead = El token de identidad está fechado { $detail } segundos en el futuro. Comprueba los relojes de ambos servidores.
id-token-is-not-lti-message = El token de identidad no es un mensaje LTI.
launch-lacks-required-claims = Al acceso le faltan campos obligatorios: { $claims }.
launchs-longer-than-255-characters = El campo { $detail } del acceso tiene más de 255 caracteres, o contiene caracteres de control.
lti-version-is-detail = La versión de LTI es «{ $detail }», y no 1.3.0.
message-type-detail-is-not-supported = No se admite el tipo de mensaje «{ $detail }».

## Register

open-site-administration-plugins-external = Abre Administración del sitio → Extensiones → Herramienta externa → Administrar herramientas, pega la dirección de esta página como URL de la herramienta y elige «Añadir LTI Advantage».
paste-this-link-into-moodle = Pega este enlace en Moodle
it-has-been-used = Ya se ha usado, ha caducado o está incompleto. Quien gestiona Peerloom puede crear otro con `peerloom platform invite`.
this-link-no-longer-works = Este enlace ya no funciona
peerloom-could-not-register-with-this-site = Peerloom no ha podido registrarse en este sitio: { $cause }. Puedes volver a probar con el mismo enlace.

## Registered

registered = Registrado
peerloom-is-registered = Peerloom está registrado
moodle-leaves-two-steps-to-you = Moodle te deja dos pasos, en la tarjeta de la herramienta:
press-activate = Pulsa <b>Activar</b>.
show-tool-in-activity-chooser = Edítala, y en <b>Uso de la configuración de la herramienta</b> elige <b>Mostrar en el selector de actividades</b>.
close = Cerrar

## Sync

moodle-not-offer-grade-service-peerloom = Moodle no ofrece a Peerloom su servicio de calificaciones. Pide a la administración que lo active; después abre esta actividad desde Moodle y reintenta.
column-for-reviewing = { $title } (revisión)
column-has-another-maximum = La columna de Moodle tiene otro máximo, así que muestra { $entry }. Para verla sobre { $maximum }, pon ese máximo en Moodle.

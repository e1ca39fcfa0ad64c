### Launching, installing, diagnostics and the gradebook.

## Cell

someone-has-changed-this-entry-in-moodle = Someone has changed this entry in Moodle, so it was not overwritten.
workshop-takes-grades-only-grading = The Workshop takes grades only in its grading evaluation phase, and with a maximum above 0. Mend that, then try again.
moodle-refused-grade = Moodle refused the grade, as it does when the grade or its column is locked. Unlock it, then try again.
moodle-refused-grade-person-not-student = Moodle refused the grade: this person is not a student in the course.
moodle-holds-entry-as-new-as-this-one = Moodle holds an entry as new as this one. If this lasts, check the servers' clocks.
column-takes-no-grade = The column takes no grade. In the activity's settings in Moodle, set the grade type to “Point”.
moodles-own-settings-turn-it-into-entry = Moodle's own settings turn it into { $entry }.
workshop-ignored-grade = The Workshop ignored the grade. The token's user needs the capability mod/workshop:overridegrades.
moodle-ignored-grade = Moodle ignored the grade, because it is overridden in the gradebook. Remove the override there to let it through.
this-student-has-no-submission-in-workshop = This student has no submission in the Workshop.

## Choose

choose-an-activity = Choose an activity
what-should-this-activity-be = What should this activity be?
choose-a-start-for-the-activity = Choose a start, and save the activity in Moodle. Then open it to write the question and set the dates.

## Chosen

back-to-moodle = Back to Moodle
continue = Continue

## Client

moodle-could-not-be-reached-detail = Moodle could not be reached ({ $detail }).
moodle-answered-with-status-status = Moodle answered with status { $status }.
moodle-says-that-it-no-longer-exists = Moodle says that it no longer exists.
moodles-reply-could-not-be-understood = Moodle's reply could not be understood.
moodle-gave-no-access-token-status-detail = Moodle gave no access token (status { $detail }). Ask the admin to check that Moodle has Peerloom's key or can fetch its key set, and that the clocks agree.
moodle-cannot-fetch-peerlooms-key-set = Moodle cannot fetch Peerloom's key set. By default it blocks private addresses, and ports other than 80 and 443. Ask the admin to allow it under “HTTP security”, or to paste the key from `peerloom key show` into the tool's settings.
service-switched-off-peerloom-moodle = This service is switched off for Peerloom in Moodle. Ask the admin to enable it in the tool's settings.
moodle-refused-fresh-access-token = Moodle refused a fresh access token. Ask the admin to check that its web server passes the Authorization header on to PHP; for Apache, that is CGIPassAuth On.
moodle-named-service-address-outside = Moodle named a service address outside its registered site, so Peerloom did not call it.

## Deep linking

return-address-outside-registered-site = its return address is outside the registered site

## Diagnosis

cookies = Cookies
browser-kept-no-cookie-in-moodles-frame = A browser kept no cookie in Moodle's frame, and was offered a new window. To spare people that step, set the tool's launch container to “New window”.
launch-times = Launch times
launch-had-expired-or-was-dated-ahead = A launch had expired or was dated ahead. Run NTP on both servers.
deployments = Deployments
deployment-is-not-registered = A launch came from a deployment that is not registered. Add it with `peerloom platform add --deployment-id`.
text-it-last-happened-hours-hours-ago =
    { $hours ->
        [one] { $text } It last happened { $hours } hour ago.
       *[other] { $text } It last happened { $hours } hours ago.
    }
no-cookies-were-refused = No browser has refused them in the last week.
in-tools-settings-in-moodle = In the tool's settings in Moodle, set “IMS LTI Assignment and Grade Services” to “grade sync and column management”.
tools-settings-moodle-set-ims-lti-names-role = In the tool's settings in Moodle, set “IMS LTI Names and Role Provisioning” to retrieve members' information.
peerloom-can-read-it = Peerloom can read it.
it-holds-no-rsa-key-with-id = It holds no RSA key with an id. Check the platform's key set address.
error-nobody-launch-until-peerlooms-server = { $error } Nobody can launch until Peerloom's server can fetch { $address }.
moodles-key-set = Moodle's key set
peerlooms-key = Peerloom's key
the-services = The services
they-need-key-that-moodle-accepts = They need a key that Moodle accepts.
moodle-accepts-only-older-one = Moodle accepts only an older one. Paste the newest, from `peerloom key show`, before you retire the old.
moodle-accepts-it = Moodle accepts it.
sending-grades = Sending grades
making-columns = Making columns
it-is-permitted = It is permitted.
moodle-does-not-grant-scope-scope-cure = Moodle does not grant the scope { $scope }. { $cure }
the-clocks = The clocks
moodle-did-not-tell-its-time = Moodle did not tell its time.
moodles-seconds-seconds-ahead-peerlooms =
    { $ahead ->
        [true] Moodle's is { $seconds } seconds ahead of Peerloom's. Run NTP on both servers.
       *[other] Moodle's is { $seconds } seconds behind Peerloom's. Run NTP on both servers.
    }
they-agree = They agree.
the-authorization-header = The Authorization header
open-activity-with-grade-service-on-first = Open an activity with the grade service on first.
it-reaches-moodle = It reaches Moodle.
it-needs-grade-service = It needs the grade service.

## Diagnostics

connection-to-moodle = The connection to Moodle
trying-the-connection = Trying the connection…
tried-on-date = Tried on { $date }
try-the-connection = Try the connection
this-changes-nothing-in-moodle = This changes nothing in Moodle. Most cures are for its admin, so send them what you find here.
check = Check
result = Result
works = Works
fails = Fails
not-tried = Not tried

## Front

peerloom-is-running = Peerloom is running
open-it-from-moodle = Students and teachers open it from their course in Moodle.
for-the-admin = For the admin
run-peerloom-platform-invite = Run <code>peerloom platform invite</code>, and paste its link into Moodle. Or configure an LTI 1.3 tool by hand with these addresses, and run <code>peerloom platform add</code>.
tool-url-and-redirection-uri = Tool URL and redirection URI
initiate-login-url = Initiate login URL
public-keyset = Public keyset

## Grade

grading-failed-several-times = Grading failed several times. The server's log has the cause.
later-run-took-its-place = A later run took its place.

## Launch

cookie-is-blocked-in-the-frame = Your browser does not let Peerloom keep a cookie inside this page. It needs one to know that you are you.
continue-in-new-window = Continue in a new window
you-have-no-role-in-the-course = You are neither a student nor a teacher in this course, so there is nothing here for you to do.
you-have-no-role-in-this-activity = You have no role in this activity
only-teachers-can-add-activity = Only teachers can add an activity.

## Refusal

request-is-not-lti-login-or-launch = The request is not an LTI login or launch: { $detail }.
site-client-id-not-registered-peerloom = This site and client id are not registered with Peerloom, or are disabled. An admin can check with `peerloom platform list`.
this-site-is-registered-more-than-once = This site is registered more than once, and the login does not give its client id.
launch-comes-from-deployment-not-registered = The launch comes from a deployment that is not registered. An admin can add it with `peerloom platform add`.
target-link-is-not-on-this-tool = The target link is not on this tool. The tool URL in Moodle must start with { $detail }.
platform-refused-login-detail = The platform refused the login ({ $detail }). Sign in to it again; if that does not help, open the activity in a new window.
state-of-login-is-missing = The state of the login is missing, or was not issued by this tool.
login-was-started-too-long-ago = The login was started too long ago.
login-was-started-in-another-browser = The login was started in another browser, or this browser dropped its cookie.
this-launch-has-already-been-used = This launch has already been used.
id-token-not-well-formed-jwt-signed-rs256 = The id token is not a well-formed JWT signed with RS256.
id-token-is-not-signed-with-rs256 = The id token is not signed with RS256.
id-token-does-not-name-its-key-kid = The id token does not name its key (kid).
id-tokens-key-kid-not-platforms-key-set = The id token's key (kid) is not in the platform's key set.
platforms-key-set-could-not-be-read = The platform's key set could not be read: { $detail }
id-tokens-signature-is-not-valid = The id token's signature is not valid.
id-token-comes-from-another-issuer = The id token comes from another issuer than the login did.
id-tokens-audience-not-tools-client-id = The id token's audience is not this tool's client id.
id-tokens-authorised-party-azp-not-tools = The id token's authorised party (azp) is not this tool's client id.
id-tokens-nonce-not-belong-login = The id token's nonce does not belong to this login.
id-token-expired-detail-seconds-ago = The id token expired { $detail } seconds ago. If this keeps happening, check the clocks of both servers.
id-token-is-dated-detail-seconds-ahead = The id token is dated { $detail } seconds ahead. Check the clocks of both servers.
id-token-is-not-lti-message = The id token is not an LTI message.
launch-lacks-required-claims = The launch lacks required claims: { $claims }.
launchs-longer-than-255-characters = The launch's { $detail } is longer than 255 characters, or holds control characters.
lti-version-is-detail = The LTI version is "{ $detail }", and not 1.3.0.
message-type-detail-is-not-supported = The message type "{ $detail }" is not supported.

## Register

open-site-administration-plugins-external = Open Site administration → Plugins → External tool → Manage tools, paste this page's address as the tool URL, and choose “Add LTI Advantage”.
paste-this-link-into-moodle = Paste this link into Moodle
it-has-been-used = It has been used, has expired, or is incomplete. Whoever runs Peerloom can make a new one with `peerloom platform invite`.
this-link-no-longer-works = This link no longer works
peerloom-could-not-register-with-this-site = Peerloom could not register with this site: { $cause }. You can try the same link again.

## Registered

registered = Registered
peerloom-is-registered = Peerloom is registered
moodle-leaves-two-steps-to-you = Moodle leaves two steps to you, on the tool's card:
press-activate = Press <b>Activate</b>.
show-tool-in-activity-chooser = Edit it, and set <b>Tool configuration usage</b> to <b>Show in activity chooser</b>.
close = Close

## Sync

moodle-not-offer-grade-service-peerloom = Moodle does not offer its grade service to Peerloom. Ask the admin to enable it, then open this activity from Moodle and try again.
column-for-reviewing = { $title } (reviewing)
column-has-another-maximum = Moodle's column has another maximum, so it shows { $entry }. To show it out of { $maximum }, enter that maximum in Moodle.

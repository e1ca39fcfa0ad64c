### Working with a Workshop.

## Adopt

see-the-workshop = See the Workshop.
students-review-peerloom-instead = { $why } Have students review in Peerloom instead.

## Backup

grade-its-count-submissions =
    { $count ->
        [one] Grade its { $count } submission
       *[other] Grade its { $count } submissions
    }
use-its-form-for-new-peer-review = Use its form for a new peer review
in-workshop-choose-more = In the Workshop, choose <b>More</b>, then <b>Backup</b>. To grade its assessments, the backup needs <b>Include enrolled users</b>, which by default only managers and admins can tick. A backup of the whole course works too.
mbz-file =
    { $first ->
        [true] The .mbz file
       *[other] Another .mbz file
    }
what-is-kept-of-a-backup = Only the form, the submissions and the assessments are kept. The backup's list of users is never read.
backup-was-made-without-user-data = The backup was made without user data, so it has the form but no submissions or assessments. By default, only managers and admins can tick “Include enrolled users”.
unpacks-more-than-gib = it unpacks to more than the limit of { $limit } GiB
it-is-empty = it is empty
it-has-more-than-limit-entries = it has more than { $limit } entries
path-moodle-would-not-write = it has a path that Moodle would not write
it-is-neither-gzipped-tar-nor-zip = it is neither a gzipped tar nor a zip, as a Moodle backup is
its-path-cannot-be-read = its { $path } cannot be read: { $error }
xml-larger-than-mib = its XML is larger than the limit of { $limit } MiB
it-has-no-moodle-backup-xml = it has no moodle_backup.xml, so it is not a Moodle backup
it-holds-no-workshop = it holds no Workshop
files-hold-more-text-than-mib = its files hold more text than the limit of { $limit } MiB
backup-was-made-on-another-site = The backup was made on another site, where the same user numbers are other people. Only its form can be used.
backup-was-made-in-another-course = The backup was made in another course. Only its form can be used.
nothing-in-it-has-been-assessed = Nothing in it has been assessed.
upload-waits-for-the-reading = The Workshop is being read. Upload this when that has ended.
backup-is-no-longer-waiting = That backup has been imported or dropped meanwhile.

## Connection

web-service-token = Web service token
optional-there-is-one-already = (optional: there is one already)
your-moodle-admin-makes-it = Your Moodle admin makes it. It is stored encrypted, and used only for this Workshop.
submissions-read = Submissions read
submissions-read-from-backup =
    { $count ->
        [one] { $count } submission
       *[other] { $count } submissions
    }{ $from_backup ->
        [true] , read from a backup on { $date }.
       *[other] , read on { $date }.
    }
workshop-was-in-its-phase-name-phase = The Workshop was in its { $phase_name } phase.
students-hand-in-there-and-review-here =
    { $hand_in ->
        [true] Students hand in there and review here; their answers are read again at the deadline.
       *[other] Students hand in and review there.
    }
workshop-has-separate-groups = The Workshop has separate groups, so students review only within their own. After you change the groups in Moodle, read it again.
count-answers-are-no-longer-in-workshop =
    { $count ->
        [one] { $count } answer is no longer in the Workshop, and kept here.
       *[other] { $count } answers are no longer in the Workshop, and kept here.
    }
submissions-changed-too-late =
    { $count ->
        [one] { $count } submission was changed after reviewing had begun. The version that was reviewed stays.
       *[other] { $count } submissions were changed after reviewing had begun. The version that was reviewed stays.
    }
check-rubric-and-dates = Check the rubric and dates
upload-newer-backup = Upload a newer backup
read-it-again = Read it again
link-for-students = The link for students
put-it-into-workshops-instructions =
    { $hand_in ->
        [true] Put it into the Workshop's instructions. It opens this activity, where they review and see their grade with its reasons.
       *[other] Put it into the Workshop's instructions. It opens this activity, where they see their grade with its reasons.
    }
released-grades-go = Released grades go
to-this-activitys-own-column = <b>To this activity's own column.</b> The Workshop's two columns must then stay out of the course total.
destination-is-the-workshop = <b>Into the Workshop,</b> as grade overrides with feedback. They reach the gradebook when you close it.
connect-it-through-web-services = Connect it through web services
replace-the-token = Replace the token
use-this-token = Use this token
the-workshops-address = The Workshop's address
open-workshop-in-moodle = Open the Workshop in Moodle, and copy it from the browser.
students-hand-in-to-workshop = Students hand in to the Workshop, and review
reviewing-is-in-the-workshop = <b>In the Workshop.</b> Peerloom replaces its averaging, and corrects for harsh and careless reviewers.
in-peerloom-on-rubric = <b>In Peerloom,</b> on a rubric, with nothing for you to allocate.
connect = Connect
no-token-upload-backup = No token? Upload a backup
moodle-did-not-answer-as-it-should = Moodle did not answer as it should, so it will be tried again.
paste-address-of-workshop-in-this-course = Paste the address of a Workshop in this course. It looks like { $address }.
token-is-missing = Paste a token. Your Moodle admin can make one.
token-has-32-letters-and-digits = A token has 32 letters and digits. Paste it again.

## Handover

another-peerloom-activity-course-released = Another Peerloom activity in this course has released grades for this Workshop, so the work would count twice.
workshop-is-being-read = The Workshop is being read.
read-workshop-again-first = Read the Workshop again first, so that the release goes by its present state.
workshop-is-in-its-phase-name-phase = The Workshop is in its { $phase_name } phase, and takes grades only in grading evaluation. Switch it there, and read it again.
workshops-grade-for-submission-is-0 = The Workshop's grade for submission is 0, so it can hold no grade. Raise it, and read it again.
grade-reviewing-needs-column-own = A grade for reviewing needs a column of its own, and the Workshop has its own grade for that. Turn it off under Settings.
set-workshops-two-grades-to-0 = Set the Workshop's two grades to 0, or confirm that they are out of the course total.

## Moodle

phase-setup = setup
phase-submission = submission
phase-assessment = assessment
phase-evaluation = grading evaluation
phase-closed = closed
this-workshops-form-has-only-comments = This Workshop's form has only comments, so it has no marks to learn from.

## Services

moodle-withholds-who-wrote-what = Moodle withholds who wrote what. The token's user needs the capability mod/workshop:{ $capability }.
moodles-web-services-or-rest-protocol = Moodle's web services or their REST protocol are switched off. Ask the admin to enable them.
moodle-does-not-know-token = Moodle does not know the token. Ask the admin for a new one.
token-has-expired = The token has expired, or its service lacks the function { $function }.
moodle-refused-function-code = Moodle refused { $function } ({ $code }). The token's user needs a teacher's rights in this course.
this-course-has-no-such-workshop = This course has no such Workshop, or the token's user cannot see it.
tokens-user-needs-capability-mod-workshop = The token's user needs the capability mod/workshop:{ $lacking }.
this-course-has-groups = This course has groups, so the token's user needs the capability moodle/site:accessallgroups.
moodle-refused-file = Moodle refused a file. Ask the admin to tick “Can download files” for the token's service.
this-submission-has-been-deleted-from-workshop = This submission has been deleted from the Workshop.
workshop-refused-grade = The Workshop refused the grade.

## Workshop

reading-submissions = Reading the Workshop: { $count } of { $total } submissions. This goes on if you leave the page.
choose-where-students-review = Choose where students review.
this-activity-has-answers-already = This activity has answers already, so it cannot take another Workshop or way of working. Add a new activity for that.
activity-teams-workshops-submissions = This activity has teams, and a Workshop's submissions are each one student's.
this-workshop-is-connected = This Workshop is connected, so read it again instead: a backup may be out of date.
this-activity-depends-on-its-workshop = This activity depends on its Workshop.
grades-have-been-released = Grades have been released, and they would count twice if they went to a second place.
writing-into-workshop-needs-connection = Writing into the Workshop needs a connection to it, and this one was read from a backup.
answers-are-being-fetched-from-workshop = The answers are being fetched from the Workshop. Try again in a minute.
no-token-moodles-web-services = There is no token for Moodle's web services. Enter one under “Workshop”.
upload-backup-again = Upload the backup again.

## Xml

grading-strategy-not-one-moodles-own = its grading strategy "{ $name }" is not one of Moodle's own
form-more-than-99-criteria-or-levels = its form has more than 99 criteria or levels

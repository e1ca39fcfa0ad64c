### The audit log. Each action follows the name of whoever took it.

owner-added = owner added
owner-removed = owner removed
appealed = appealed
changed-grade-on-appeal = changed the grade on appeal
kept-grade-on-appeal = kept the grade on appeal
let-workshops-override-replace-any-penalty = let the Workshop's override replace any penalty or adjustment
set-deadline-for-answer = set the deadline for the answer
set-deadline-for-reviews = set the deadline for reviews
log-excused = excused
ended-the-excuse = ended the excuse
waived-late-penalty = waived the late penalty
restored-late-penalty = restored the late penalty
removed-the-adjustment = removed the adjustment
adjusted-the-grade = adjusted the grade
log-released = released
started-new-cohort = started a new cohort
brought-this-cohort-back = brought this cohort back
chose-to-replace-moodles-entry = chose to replace Moodle's entry
chose-to-keep-moodles-entry = chose to keep Moodle's entry
ran-grading = ran grading
log-graded = graded
withdrew-teachers-grade = withdrew the teacher's grade
hid-answer-from-reviewers = hid the answer from reviewers
let-answer-be-shown = let the answer be shown
let-one-of-their-reviews-stand = let one of their reviews stand
hid-comment-of-one-of-their-reviews = hid the comment of one of their reviews
left-out-one-of-their-reviews = left out one of their reviews
added-an-example = added an example
removed-an-example = removed an example
erased-persons-data = erased a person's data
began-an-audit = began an audit
log-import-counts = { $students } students, { $rows } rows left out, attempt: { $attempt }
imported-responses = imported responses
log-marked = marked
undid-a-mark = undid a mark
log-mark =
    { $alone ->
        [true] question { $number }: { $level }, for this answer alone
       *[other] question { $number }: { $level }
    }
accepted-audits-figure = accepted the audit's figure
log-audit-figure = { $wrong } of { $checked } wrong, for { $count } grades
confirmed-grades-from-text = confirmed grades from text
log-for-reviewing = { $grade } for reviewing
graded-the-reviewing = graded the reviewing
saved-the-settings = saved the settings
set-the-team = set the team
confirmed-workshops-columns-not = confirmed that the Workshop's columns do not count
read-that-workshops-override-was-removed = read that the Workshop's override was removed
read-workshops-override = read the Workshop's override
imported-workshop-backup = imported a Workshop backup
connected-a-workshop = connected a Workshop
chose-to-send-grades-into-workshop = chose to send grades into the Workshop
chose-send-grades-activitys-column = chose to send grades to this activity's column
handed-in-for-student = handed in for the student
changed-settings = changed the settings
freed-their-reviews = freed the answers that they held
released-grades-to-class = released grades
regraded-the-class = regraded the class
released-with-the-class = released, with the class
sent-grades-again = sent grades again
disconnected-the-workshop = disconnected the Workshop
asked-to-read-the-workshop = asked to read the Workshop again
log-for-students =
    { $count ->
        [one] for { $count } student
       *[other] for { $count } students
    }
log-setting-changed = { $name } from { $before } to { $after }
setting-answering-ended = Answering ended early
setting-late-answers = Late answers
setting-grade-for-reviewing = Grade for reviewing
setting-show-model-answers = Show model answers
no-team = No team
decided-on-a-review-of-their-answer = decided on a review of their answer

### Why something cannot be done.

## Access

you-are-not-in-this-course = You are not in this course.
you-are-no-longer-enrolled = Moodle no longer lists you in this course. Open the activity from Moodle again.
you-cannot-remove-yourself = You cannot remove yourself, because the activity could be left without an owner.

## Allocation

reviewing-is-not-open = Reviewing is not open.
hand-in-before-you-review = Hand in your own answer before you review.
no-answer-to-review-now = No answer is waiting for your review just now.

## Answers

your-teacher-has-excused-you-from-this-activity = Your teacher has excused you from this activity.
answers-are-handed-in-to-workshop = Answers are handed in to the Workshop, and not here.
reviewing-or-grading-has-begun-for-you = Reviewing or grading has begun for you, so your answer can no longer be changed.
answer-is-closed-by-deadline = The deadline has passed, so your answer can no longer be changed.
deadline-for-answers-has-passed = The deadline for answers has passed.

## Appeals

no-grade-to-appeal-against = You have no grade to appeal against yet.
earlier-appeal-is-waiting = Your earlier appeal is still waiting for a decision.
time-to-appeal-is-over = This grade can no longer be appealed here. Talk to your teacher.
say-why-you-think-that-grade-is-wrong = Say why you think that the grade is wrong.
your-reason = Your reason
this-appeal-has-been-decided-already = This appeal has been decided already.
appeal-needs-a-reply = Write a reply. The student reads it with your decision.

## Assignment

reviews-must-be-due-after-answers-are = Reviews must be due after answers are, and after any grace period.
review-count-is-out-of-range = The number of reviews must be from 1 to { $limit }.
workshop-gives-its-own-grade-for-assessing = The Workshop gives its own grade for assessing, so Peerloom gives none.

## Attachments

answer-can-have-limit-files-at-most = An answer can have { $limit } files at most. Remove one first.

## Cases

tick-at-least-one-student = Tick at least one student.
extension-must-end-after-classs-deadline = An extension must end after the class's deadline for answers.
dates-would-make-answers-late =
    { $count ->
        [one] These dates would make { $count } student's answer late, or later than it was. Students went by the dates that they were shown. To stop answering now, use the overview.
       *[other] These dates would make { $count } students' answers late, or later than they were. Students went by the dates that they were shown. To stop answering now, use the overview.
    }
handed-in-within-extension = The answer was handed in under this extension, and would become late without it. Let the extension end after that time.
reviewers-share-cannot-fall = Students have begun to review, so the share of the class that reviews can only rise. To ask less of them, lower the number of reviews.
reviewing-closed-cannot-ask-more = Reviewing has closed, so no more reviews can be asked for: students would owe some that they cannot do.
reviews-extension-is-too-early = An extension for reviews must end after the class's deadline for them, and after the student's answer is due.
adjustment-is-number-from-most-to-most = An adjustment is a number from −{ $most } to { $most }.
on-scale-of-words = On a scale of words, an adjustment is a whole number of levels.
give-reason-for-adjustment = Give a reason for the adjustment. The student reads it with their grade.
name-has-released-grade = { $name } has a released grade, which Peerloom cannot take back. Exclude it in Moodle's gradebook instead.
the-reason = The reason
as-for-class = as for the class

## Changes

grades-changed-while-this-page-was-open = The grades changed while this page was open. Check them again, then release.

## Cohorts

new-cohort-has-been-started-already = A new cohort has been started already.
new-cohort-is-already-in-use = Students have begun to work in the new cohort, so this one cannot take its place.

## General

there-is-no-such-page-in-this-activity = There is no such page in this activity.
answers-are-still-being-prepared = The answers are still being prepared. Try again in a moment.
text-is-too-long = { $what } has { $length } characters, and the limit is { $limit }.

## Documents

it-is-not-pdf = It is not a PDF, DOCX, ODT, PNG, JPEG or plain text file
it-is-locked-with-password = It is locked with a password, or is in Word's old format. Save it as PDF or DOCX, without a password
it-is-damaged = It is damaged, or too complex to read. Save it again, perhaps as another kind of file
it-is-larger-than-limit-of-limit-mb = It is larger than the limit of { $limit } MB

## Error

there-is-no-such-page-sentence = There is no such page.
your-session-has-ended = Your session has ended, or this browser does not have it. Open the activity from Moodle again.
form-is-not-from-your-page = This form was not sent from your own open page. Open the activity from Moodle again.
form-is-larger-than-limit-of-limit-mb = The form is larger than the limit of { $limit } MB.
peerloom-could-not-be-opened = Peerloom could not be opened
something-went-wrong-title = Something went wrong
nothing-was-changed-try-again = Nothing was changed. Try again; if this lasts, give the admin the reference { $reference }.
please-open-activity-again = Please open the activity again
outage-title = Please try again in a minute
outage = Peerloom cannot use its database just now, so this may not have been saved. Everything from before is safe.
not-allowed = Not allowed
not-found = Not found

## Fields

form-did-not-arrive-whole = The form did not arrive whole. Send it again.

## Files

fault-in-line = { $file }, line { $line }: { $problem }
fault-in-file = { $file }: { $problem }

## Gradebook

gradebook-column-has-been-deleted = The gradebook column has been deleted. Trying again makes a new one.
no-grade = no grade
entry-without-grade = an entry without a grade
students-entry-changed-since-page-opened = This student's entry has changed since the page was opened. Look at it again.

## Grading

only-activitys-owners-can-change-method = Only the activity's owners can change the method.

## Load

lighter-load-is-out-of-range = The shares of a lighter load must be from 10 to 100%, and the pass mark from 0 to 100%.

## Marking

give-overall-grade = Give an overall mark.
this-grade-has-been-released = This grade has been released, and no review could take its place. Change it instead.
answer-has-a-newer-version = The student handed in a new version while you were reading. It is shown now; please check your grade.
answer-was-graded-meanwhile = A teacher graded this answer while you had it open. Save again to replace that grade with yours.

## Moderation

say-what-is-wrong-with-it = Say what is wrong with it.
this-review-has-not-been-sent = This review has not been sent.

## Practice

the-example = The example
write-examples-text = Write the example's text.
there-is-example-with-this-text-already = There is an example with this text already.
there-can-be-limit-examples-at-most = There can be { $limit } examples at most.

## Privacy

erased-person = Erased person
was-erased-by-operator = was erased by the operator

## Release

nothing-to-release-while-answering = Students are still answering, so there is nothing to release.
grading-is-still-running = Grading is still running. Release when it has finished.
run-is-outdated = Answers or reviews have come in since grading was run. Run it again before you release.
run-grading-before-you-release = Run grading before you release.
confirm-grades-that-come-from-text-alone = Confirm the grades that come from text alone, or grade those answers yourself.

## Reviews

this-review-has-been-sent = This review has been sent. Send it again to change it.
this-answer-was-reported-or-withdrawn = This answer was reported or withdrawn, so you need not review it.
reviewing-is-closed = Reviewing is closed, so this review can no longer be changed.

## Routes

this-page-is-for-students = This page is for students. Teachers can see it under “Preview”.
this-page-is-for-teachers = This page is for teachers.
only-this-activitys-owners-can-do-that = Only this activity's owners can do that. One of them can make you an owner.

## Rubric

write-the-question = Write the question.
the-question = The question
the-guidance = The guidance
the-model-answer = The model answer

## Rubric file

name-is-not-file-that-peerloom-exported = { $name } is not a file that Peerloom exported: { $error }.

## Scale

yes-inline = yes
no-inline = no
needs-from-2-to-limit-levels = needs from 2 to { $limit } levels, one on each line
has-level-of-more-than-limit-characters = has a level of more than { $limit } characters
has-same-level-twice = has the same level twice
needs-numbers-from-0-to-largest = needs numbers from 0 to { $largest }, with two decimals at most
needs-highest-number-above-its-lowest = needs a highest number above its lowest
scale-step-does-not-fit = needs a step that leads from its lowest number to its highest

## Schedule

grace-period-is-out-of-range = The grace period must be a whole number of minutes, a week at most.
late-penalty-is-out-of-range = The late penalty must be a whole number from 0 to 100.
appeal-days-are-out-of-range = The time for appeals must be a whole number of days, from 0 to 365.
size-of-teams-must-be-from-1-to-limit = The size of teams must be from 1 to { $limit }.
activity-must-open-before-answers-are-due = The activity must open before answers are due.

## Setup

activity-is-of-another-kind = This activity has been set up as another kind. Add a new activity in Moodle for this one.

## Table

file-is-not-unicode-text = the file is not Unicode text; save it as "CSV UTF-8"
two-columns-are-named-name = two columns are named { $name }
row-has-more-cells-than-header = the row has more cells than the header; put quotes around cells that hold the separator
quote-is-never-closed = a quote is never closed

## Teams

your-team-is-fixed = Your team can no longer be changed here. Ask your teacher.
give-your-team-name = Give your team a name.
there-is-team-with-that-name = There is a team with that name. To join it, ask one of its members for the code.
no-team-has-that-code = No team has that code.
that-team-is-full = That team is full.
that-team-has-handed-in = That team has handed in, so only your teacher can add you to it.
the-teams-name = The team's name
workshop-has-no-teams = A Workshop's submissions are each one student's, so there can be no teams here.
team-answer-has-a-released-grade = { $name } has a released grade for their team's answer. Adjust that grade instead.
name-has-begun-to-review = { $name } has begun to review, so they can only join a team whose answer is in, and which they were not given.
line-fault = Line { $line }: { $fault }
file-names-no-student-of-this-course = The file names no student of this course.
no-header-row-column-team-beside-one-email = no header row has a column “Team” beside one of “Email address”, “ID number” and “Username”

## Upload

name-cannot-be-read = { $name } cannot be read: { $why }.
name-is-empty = { $name } is empty.
name-cannot-be-used = { $name } cannot be used: { $why }.
file-is-too-large = { $name } is larger than the limit of { $megabytes } MB.
file-is-damaged = The file is damaged.

## Workbook

unpacks-more-than-mib = it unpacks to more than the limit of { $limit } MiB
it-has-more-than-limit-rows = it has more than { $limit } rows
it-has-more-than-limit-columns = it has more than { $limit } columns
it-holds-more-than-limit-mib-of-text = it holds more than { $limit } MiB of text

## Writing

your-answer-to-question-number = Your answer to question { $number }
newer-draft-is-elsewhere = You have a newer draft from another tab or device, so this text has not replaced it.
why-nothing-was-handed-in = { $why } Nothing was handed in, and the text is still here.
short-answers-take-no-files = Short answers take no files.
write-your-answer-before-you-hand = Write your answer before you hand it in.
teammate-handed-in-meanwhile = A teammate handed in a version while this page was open. It is shown here; hand in again to replace it with yours.
answer-can-no-longer-be-replaced = This student's answer has been given to a reviewer or graded, so it cannot be replaced.
there-is-nothing-to-hand-in = There is nothing to hand in.
your-data-was-erased = Your data has been erased from this activity, so you can no longer take part in it.
nobody-reviews-here = Students do not review here, so there is no deadline for reviews to extend.
extension-for-reviews-has-passed = That date has passed, so it would give no more time for reviews.
adjustment-needs-an-answer = { $name } has not handed in, so there is no grade to add points to. Hand in for them first.
move-would-lose-answer = { $name } would lose the answer that “{ $team }” has handed in, even if they wrote it. Such a move needs your confirmation under the student's exceptions.
team-is-too-large = { $team } would have more than { $limit } members.
both-have-an-answer = { $name } and “{ $team }” have each handed in an answer, and a team can have only one.
student-is-in-two-teams = Line { $line }: an earlier line puts this student in another team.
more-problems-in-file =
    { $count ->
        [one] The file has { $count } more problem.
       *[other] The file has { $count } more problems.
    }
too-many-open-reports = You already have { $limit } reports that are waiting for your teacher.
only-an-owner-can-restore-it = An owner hid this, so only an owner can restore it.
lighter-load-stays-after-release = Grades have been released, so the share of reviewers and answers can no longer change.
answering-stays-closed-after-release = Grades have been released, so answers cannot be due later. To give someone more time, extend their own deadline.
this-answer-has-been-erased = This student's data has been erased, so nothing can be decided about it.
confirm-late-answer = The deadline has passed, so nothing was handed in yet. You can still hand in late, below.
too-many-versions = You have handed in { $limit } versions, which is the limit. The last of them stands. Your teacher can hand in another for you.
quota-for-files-is-used-up = Every version that you hand in is kept, and together they can have { $files } files and { $megabytes } MB. This file does not fit. Send a smaller one, or ask your teacher to hand it in for you.
too-many-files-at-once = Several of your files are on their way already. Wait a minute, and try again.
server-could-not-read-it-now = The server could not read a file just now. Please try again.
answer-was-replaced-while-reviewing = The author's final version arrived just after you opened this answer. Read it, check your review, and send it again.
class-is-still-being-read = The class is still being read, so nothing was changed. Please try again in a moment.

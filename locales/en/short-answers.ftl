### Marking short answers.

## Answer

released-as-points-out-of-most = Released as <b>{ $points } out of { $most }</b>
from-teacher-for-this-answer-alone =
    { $has_own ->
        [true] From a teacher, for this answer alone
       *[other] From a teacher
    }
from-teacher-for-same-words = From a teacher, for the same words
blank = Blank
from-model-as-released =
    { $frozen ->
        [true] From the model, as released
       *[other] From the model
    }
grade-this-students-answer-alone = Grade this student's answer alone
this-changes-no-other-grade = This changes no other grade. To grade everyone who wrote the same, use <a href="{ $link }">Groups</a>.
save-grade-number = Save grade { $number }
undo-grade-number = Undo grade { $number }

## Audit

audit = Audit
answer-to-grade = The answer to grade
done-of-size-done = { $done } of { $size } done. These were drawn at random, and the model's grades stay hidden until the end.
model-gives-grades-answers-nobody-read =
    The model gives { $count ->
        [one] { $count } grade
       *[other] { $count } grades
    } for answers that nobody has read. Grade { $open } of them, drawn at random, to find out how often it is wrong. Your grades count for those answers too.
question-number-has-had-little-marking = Question { $number } has had little marking, so the audit is likely to find many wrong.
mark-question-number = Mark question { $number }
begin-audit-anyway = Begin the audit anyway
audit-again = Audit again
release-anyway = Release anyway…
begin-the-audit = Begin the audit
that-is-more-than-5 = That is more than 5%. Mark at least { $wanted } more, then audit again.
mark-more = Mark more
nothing-is-waiting-for-an-audit = No grade of the model's is waiting for an audit.
write-comments-for-groups = Write comments for groups
where-model-was-wrong = Where the model was wrong
the-model = The model
mark-wanted-more-before-next-audit = Mark { $wanted } more before the next audit, so that the model has changed.
you-have-graded-every-answer = You have graded every answer, so there is nothing to audit.
mark-more-before-the-audit = Mark { $still_needed } more for question { $number } first.

## Closed

back-to-overview = Back to the overview

## Clusters

method-for-question-number = The method for question { $number }
guided = Guided
in-use = In use
asks-for-grade-that-settles-most = Asks for the grade that settles most, and learns from each. It needs fewest grades, and you stop when you like.
use-guided = Use guided
clusters = Clusters
in-use-with-count = In use, with { $count }
divides-answers-first = Divides the answers first, and asks for about two grades in each cluster. You choose the budget in advance.
clustering = Clustering…
show-the-choices = Show the choices
how-to-read-the-clusterings = Each dot is a clustering that no other beats on both counts. The gap says how much tighter it is than chance: where it stops rising, more grades buy little.
clusterings = Clusterings
grades-that-you-give = Grades that you give
spread = Spread
neighbours-apart = Neighbours apart
gap = Gap
about-grades = about { $grades }
use-clusters = Use { $clusters }
clusters-clusters-grades-grades = { $clusters } clusters, { $grades } grades, gap { $gap }
the-pareto-front = The Pareto front
neighbours-kept-apart = Neighbours kept apart
spread-within-clusters = Spread within clusters
the-gap-statistic = The gap statistic

## Engine

it-has-count-distinct-answers = it has { $count } distinct answers, and the clusters method takes { $most } at most
no-clustering-keeps-all-differently-graded = no clustering keeps all differently graded answers apart
this-question-cannot-be-marked-by-clusters = This question cannot be marked by clusters: { $why }. Use the guided method.

## Grades

grade-out-of-most = Grade, out of { $most }
questions-graded-by-model = Questions graded by the model
basis-same-words = same words
basis-blank = blank
basis-model = model
with-models-grades = With the model's grades
not-released = Not released
comment = Comment

## Group

group-of-count-answers =
    { $count ->
        [one] A group of { $count } answer
       *[other] A group of { $count } answers
    }
comment-for-everyone-in-this-group = Comment for everyone in this group
new-grade-holds-for-same-words = A new grade holds for the same words, and the model thinks again about the rest.
answers-left-the-group =
    { $count ->
        [one] { $count } answer has left this group, and gets neither its new grade nor its comment. You can grade it under Groups.
       *[other] { $count } answers have left this group, and get neither its new grade nor its comment. You can grade them under Groups.
    }
unlike-any-that-you-graded = Unlike any that you graded
model-gives-count-answers-here-grade =
    { $count ->
        [one] The model gives { $count } answer here <b>{ $grade }</b>. They have too little in common to share a comment. Grade one to start a group with it.
       *[other] The model gives { $count } answers here <b>{ $grade }</b>. They have too little in common to share a comment. Grade one to start a group with it.
    }
least-typical-first = Least typical first
move-out-as = Move out, as
you-graded-this = You graded this

## Groups

groups-for-question-number = Groups for question { $number }
answer-that-you-graded = The answer that you graded
same-words = Same words
like-it = Like it
what-to-do-in-a-group = Open a group to see its least typical answers first, move one out, or write one comment for all of them.
count-blank-answers-get-0 =
    { $count ->
        [one] { $count } blank answer gets 0.
       *[other] { $count } blank answers get 0.
    }

## Import

no-row-matches-a-student = No row belongs to a student of this course, so there is nothing to import.
question-has-different-versions = Students were given different versions of question { $number }, so it cannot be marked as one.
not-every-attempt-has-grade-in-quiz = Not every attempt has a grade in the Quiz, so the best cannot be told.
each-question-needs-one-column = Each of this activity's questions needs exactly one column of the file.
answer-in-line-line = An answer in line { $line }
this-activity-has-teams = This activity has teams, and a Quiz's responses are each one student's.

## Parts of pages

mark = Mark
groups = Groups
model-answers = Model answers:
model-answer-lead = Model answer:
last-grade-for-text = Last: <b>{ $grade }</b> for “<bdi>{ $text }</bdi>”
undo = Undo
audit-result =
    { $has_wrong ->
        [true] <b>{ $wrong } of { $checked } ({ $percent }%)</b> of the model's grades in the audit were wrong: { $too_low } too low and { $too_high } too high.
       *[other] <b>{ $wrong } of { $checked } ({ $percent }%)</b> of the model's grades in the audit were wrong.
    }
sample-this-small-is-rough = A sample this small is rough, so the share among all of them could be up to { $percent }%.

## Mark

stands-for-count-answers =
    { $count ->
        [one] Stands for <b>{ $count } answer</b>
       *[other] Stands for <b>{ $count } answers</b>
    }
also-written = , also written
add-a-comment = Add a comment
comment-goes-to-the-group = It goes to every answer in this one's group. Write it before you choose the grade.
question-is-fully-marked = There is nothing left to mark for this question.
models-grades-are-released = The model's grades for this question are released. What you mark now goes out with the next release, where you can also have the model regrade the rest.
progress = Progress
expected-errors-expected-to-be-wrong = <b>{ $expected_errors }</b> expected to be wrong, of the { $open } that the model grades
you-have-graded-count-texts =
    { $count ->
        [one] You have graded { $count } text. The curve is the model's own estimate; the audit measures it.
       *[other] You have graded { $count } texts. The curve is the model's own estimate; the audit measures it.
    }
audit-found-too-many-wrong = The audit found too many wrong. Mark { $wanted } more, then audit again.
question-number-needs-it-most = Question { $number } needs it most.
you-have-marked-enough-to-audit-again = You have marked enough to <a href="{ $link }">audit again</a>.
every-answer-has-your-grade = Every answer has your grade.
go-on-to-question-number = Go on to question { $number }
go-on-to-audit = Go on to the audit
expected-errors-after-each-of-your-grades = Expected errors after each of your grades
your-grades = Your grades
expected-errors = Expected errors

## Marking

answer-was-replaced-meanwhile = This answer was replaced while you had it open. Read it again.
steps-were-changed-meanwhile = The question's steps were changed while you had it open. Grade it again.
choose-one-of-grades = Choose one of the grades.
answer-was-marked-meanwhile = This answer was graded “{ $theirs }” while you had it open, so your grade was not saved. You can change it under “Groups”.

## Matching

row-has-no-id-number = The row has no ID number, email address or username.
no-student-has-this-id = Nobody in the class list has this ID number, email address or username.
several-students-have-this-id = Several people have this ID number or email address.
its-id-number = Its ID number, email address and username do not all belong to one person.
this-is-teacher = This is a teacher.
this-student-has-left-course = This student has left the course.
this-student-has-no-finished-attempt = This student has no finished attempt.

## Overview

you-mark-few = you mark a few, then audit the rest
answers-are-in = The answers are in
peerloom-asks-for-grades-that-settle-most = Peerloom asks for the grades that settle most, and learns from each. Twenty for a question are often enough.
audit-the-model = Audit the model
grade-few-of-its-answers = Grade a few of its answers, drawn at random, to find out how often it is wrong.
go-to-audit = Go to the audit
audit-found-too-many-wrong-title = The audit found too many wrong
mark-more-then-audit-again = Mark more, then audit again.
see-the-audit = See the audit
new-or-changed-grades-are-waiting = New or changed grades are waiting
grades-are-ready = The grades are ready
students-see-nothing-them-until-you-release =
    { $owner ->
        [true] Students see nothing of them until you release.
       *[other] Students see nothing of them until an owner releases.
    }
students-see-questions-from-date = Students see the questions from { $date }.
students-will-see-questions-at-once = Students will see the questions at once.
marking-opens-on-date = Marking opens on { $date }.
count-grades-are-in-the-gradebook = { $synced } of { $released } are in Moodle's gradebook.
nobody-has-answered = Nobody has answered
move-deadline-under-settings = Move the deadline under Settings, or upload the answers from a Quiz.
points = Points
you-graded = You graded
the-model-grades = The model grades
expected-wrong = Expected wrong
for-answers-that-were-given-in-moodle = For answers that were given in Moodle

## Paper

wrong = Wrong
right = Right
activity-needs-from-1-to-limit-questions = An activity needs from 1 to { $limit } questions.
text-of-instructions = The text of the instructions
list-of-model-answers-to-question-number = The list of model answers to question { $number }
write-question-number-or-remove-it = Write question { $number }, or remove it.
question-points-are-out-of-range = Question { $number } needs from 0.1 to { $most } points, with two decimals at most.
choose-how-question-number-is-graded = Choose how question { $number } is graded.

## Quiz

ending-opens-marking = { $count } of { $total } students have handed in. Their answers can then no longer be changed, and marking opens.
questions-were-changed-meanwhile = The questions were changed while you had them open. Check your answers, and send them again.
questions-can-only-be-reworded = Students have begun to answer, so questions can be reworded, but not added, removed or reordered.
question-number-has-been-marked = Question { $number } has been marked, so its steps can no longer be changed. Its points can.
choose-from-1-to-limit-clusters = Choose from 1 to { $limit } clusters.
students-are-still-answering = Students are still answering. Marking opens when answers are due.

## Release

count-students-will-see-their-grade =
    { $count ->
        [one] <b>{ $count } student</b> will see their grade, who graded each question, and your comments. These also go to Moodle's gradebook.
       *[other] <b>{ $count } students</b> will see their grade, who graded each question, and your comments. These also go to Moodle's gradebook.
    }
they-can-still-answer = They can still answer, marked as late.
count-answers-are-graded-by-model =
    { $count ->
        [one] { $count } answer is graded by the model. No person read them, and their authors are told so.
       *[other] { $count } answers are graded by the model. No person read them, and their authors are told so.
    }
after-what-you-have-marked-since =
    { $count ->
        [one] After what you have marked since, the model would give { $count } released grade differently.
       *[other] After what you have marked since, the model would give { $count } released grades differently.
    }
these-changes-are-included = These changes are included.
leave-them-out = Leave them out
they-stay-as-they-are = They stay as they are.
see-who-regrade-would-change = See who a regrade would change
release-needs-an-audit = The model's grades are released only after an audit has shown how often they are wrong.
at-that-rate = At that rate, about { $count } of these would be wrong.
mark-more-and-audit-again = <a href="{ $link }">Mark more and audit again</a>, or accept it.
accept-the-error-rate = I accept that about { $percent }% of the model's grades are wrong. This is recorded with my name.

## Responses

peerloom-cannot-read-class-list = Peerloom cannot read the class list, so it knows only the students who have opened it.
students-matched = Students matched
rows-left-out = Rows left out
students-not-in-file = Students not in the file
line = Line
why = Why
questions = Questions
column-has-different-versions = Students were given different versions of it, so it cannot be marked as one.
leave-out = Leave out
as-number-text = As { $number }. { $text }
this-file-has-no-question-texts = This file has no question texts. If the Quiz has random or calculated questions, download it again with “question text” ticked, so that Peerloom can leave those out.
which-attempt-counts = Which attempt counts?
count-students-have-finished-more-than-one =
    { $count ->
        [one] { $count } student has finished more than one.
       *[other] { $count } students have finished more than one.
    }
dates-in-this-file-cannot-be-read = The dates in this file cannot be read, so first and last mean the order of its rows.
the-last = The last
the-first = The first
best-by-quizs-grade = The best, by the Quiz's grade
count-students-have-answers-here-already =
    { $count ->
        [one] { $count } student has answers here already. The file's answers replace them. Released grades stay until you release again.
       *[other] { $count } students have answers here already. The file's answers replace them. Released grades stay until you release again.
    }
moodles-download-drops-whatever-looks-like = Moodle's download drops whatever looks like HTML, and Moodle 4.5 cuts “x&lt;y” down to “x”. Leave out any question whose answers may hold a “&lt;”.
grades-go-to-this-activitys-own-column = The grades go to this activity's own column. Take the Quiz out of the course total, or these questions count twice.
import-count-students-answers =
    { $count ->
        [one] Import { $count } student's answers
       *[other] Import { $count } students' answers
    }
choose-another-file = Choose another file
open-quiz-in-moodle = Open the Quiz in Moodle, then <b>Results</b>, and choose <b>Responses</b>.
tick-question-text = Tick <b>question text</b>, <b>response</b> and <b>right answer</b>, and press <b>Show report</b>.
download-table-as-csv-or-microsoft-excel = Download the table as CSV or Microsoft Excel.
the-file = The file
how-rows-are-matched = Rows are matched to students by ID number, email address or username, and never by name. You see the result before anything is imported.
question-number-of-quiz = Question { $number } of the Quiz
it-cannot-be-read-as-xlsx = it cannot be read as XLSX: { $error }
no-column-is-named-response-1 = no column is named “Response 1”. Download the Quiz's Responses report as CSV or XLSX, with Moodle in English or Spanish
it-holds-no-attempts = it holds no attempts
it-has-no-column-for-id-number = it has no column for ID number, email address or username, and names cannot tell students apart. An admin can add one under “Show user identity”
row-one-several-tries-within-attempt = this row is one of several tries within an attempt. Download again with “Which tries” set to “Last try”
that-file-has-been-imported = That file has been imported, replaced or cancelled meanwhile.

## Settings

set-up-short-answers = Set up short answers
model-answers-give-model-start = Model answers give the model a start, and you see them while you mark.
students-have-begun-to-answer = Students have begun to answer, so you can reword questions, but not add, remove or reorder them.
question-number = Question { $number }
model-answers-title = Model answers
optional-one-line = (optional, one a line)
graded-as = Graded as
remove-question-number = Remove<span class="unseen"> question { $number }</span>
add-a-question = Add a question
dates-and-options = Dates and options
accept-late-answers = Accept late answers, also after grades are released
show-each-questions-first-model-answer = Show each question's first model answer with the released grade, once nobody can answer any more
instructions-for-students = Instructions for students
right-or-wrong = Right or wrong
partial-credit-in-halves = Partial credit, in halves
partial-credit-in-thirds = Partial credit, in thirds
partial-credit-in-quarters = Partial credit, in quarters
partial-credit-in-top-steps = Partial credit, in { $top } steps

## Student

your-comment-for-group-appears-here = Your comment for the group appears here.
students-answer-appears-here = The student's answer appears here.

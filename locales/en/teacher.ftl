### Teachers' pages.

## Answer

their-reviewing = Their reviewing
appeals = Appeals
models-guess-is-grade = The model's guess is { $grade }.
student-still-sees-released-version = The student still sees the released version, with { $grade }.
release-the-change = Release the change
owner-can-release-change = An owner can release the change.
teachers-grade = Teacher's grade
from-text-alone = From text alone
models-estimate-grade = the model's estimate: { $grade }
likely-range = likely { $low } to { $high }
what-student-reads = What the student reads
count-words-code = { $count } words · <code>{ $code }</code>
hidden-from-reviewers = Hidden from reviewers
show-it-again = Show it again
hide-it-from-reviewers = Hide it from reviewers
your-own-grade = Your own grade
it-is-final-for-this-answer = It is final for this answer, whatever the reviews say.
let-other-grades-learn-from-this-one = Let the other grades learn from this one. Leave this off for a special case, such as a penalty or an appeal.
save-grade = Save grade
withdraw-it = Withdraw it
found-helpful = Found helpful
not-found-helpful = Not found helpful
comment-hidden = Comment hidden
restore = Restore
hide-the-comment = Hide the comment
leave-it-out = Leave it out
name-s-self-assessment = <bdi>{ $name }</bdi>'s self-assessment, which does not count
as-peers = as peers

## Attention

grade-has-not-reached-gradebook = The grade has not reached the gradebook
appeal-is-waiting = An appeal is waiting
has-draft-that-is-not-handed-in = Has a draft that is not handed in
missed-the-deadline = Missed the deadline
has-not-started = Has not started, and the deadline is near
has-no-released-grade = Has no released grade
nobody-has-reviewed-their-answer = Nobody has reviewed their answer
has-reviews-to-do = Has reviews to do

## Changes

new = New
reviewing = reviewing
same-with-new-reasons = the same, with new reasons
see-all-changed-grades = See all changed grades

## Check

your-sample = Your sample
change-last-one = Change the last one
answers-graded = Answers graded
run-grading-with-calibrated-method-first = Run grading with the calibrated method first. It picks the answers, and is the one method that learns from your grades.
give-grade-you-would-give-yourself =
    Give the grade that you would give by yourself. The author and the peers' marks are hidden so that they cannot sway you. Your grade is final for this answer{ $unreleased ->
        [true] , and the other grades follow it after each one
       *[other] { "" }
    }.
special-case-such-as-copying = A special case, such as copying. The other grades should not learn from it.
save-and-go-on = Save and go on
you-have-graded-count-answers =
    { $count ->
        [one] You have graded { $count } answer
       *[other] You have graded { $count } answers
    }
other-grades-are-being-updated = The other grades are being updated…
others-change-only-in-a-regrade = Grades are released, so the others change only if you regrade the class.
other-answers-follow-your-scale = The other answers are now graded on your scale.
their-mean-grade-is-grade = Their mean grade is <b>{ $grade }</b>, where the peers' plain mean is { $plain }.
see-what-changed = See what changed
skip = skip

## Class

from-moodle-date = From Moodle, { $date }
refresh-the-list = Refresh the list
class-list-could-not-be-read = The class list could not be read, so students who have never opened Peerloom may be missing. { $error }
class-list-is-not-shared = Moodle does not share the class list with Peerloom, so students appear here once they have opened it.
teams = Teams
appeals-and-reports = Appeals and reports
log-of-decisions = Log of decisions
reviews-given = Reviews given
reviews-received = Reviews received
not-asked = not asked
all-listed-in-this-list = All { $listed } in this list
what-to-do-for-ticked-students = What to do for the ticked students
for-those-ticked = For those ticked…
extend-answers-deadline = Extend the answer's deadline
extend-reviews-deadline = Extend the reviews' deadline
free-answers-that-they-hold = Free the answers that they hold
waive-late-penalty = Waive the late penalty
excuse = Excuse
until = until
apply = Apply
teachers = Teachers
all-of-them-can-read-and-grade-answers = All of them can read and grade answers. Only owners change settings and release grades. Moodle lists non-editing teachers as students until they first open Peerloom.
owner-as-editing-teacher = Owner, as editing teacher
owner = Owner
grades-only = Grades only
remove-as-owner = Remove as owner
make-owner = Make owner
needs-attention = Needs attention
reviews-to-do = Reviews to do
not-reviewed = Not reviewed
extension = Extension
penalty-or-adjustment = Penalty or adjustment
left = Left
list-has-changed-since-you-opened-it = The list has changed since you opened it. Look at it again.
give-new-date = Give the new date.
choose-what-to-do = Choose what to do.

## Cohorts

if-new-cohort-was-mistake = If the new cohort was a mistake, this one can take its place again, until a student has written something there.
bring-this-cohort-back = Bring this cohort back
start-new-cohort = Start a new cohort
after-course-reset = After a course reset, use the activity again with the same settings and no answers. You can still read the present cohort, but students cannot open it, and nothing more of it goes to the gradebook.
cohort-still-has-students =
    { $count ->
        [one] { $count } student who has handed in is still in the course. They will lose sight of their work and start again.
       *[other] { $count } students who have handed in are still in the course. They will lose sight of their work and start again.
    }
other-cohorts = Other cohorts
the-present-cohort = The present cohort
released-on-date = Released on { $date }
earlier-cohort-never-released = An earlier cohort, never released

## Examples

practice-examples = Practice examples
back-to-settings = Back to the settings
before-their-first-review = Before their first review, students rate each example and then see your rating. A weak one and a strong one are enough. The calibrated method also learns from this how strict each reviewer is.
example-number = Example { $number }
remove-example-number = Remove<span class="unseen"> example { $number }</span>
example-has-outdated-rating = The rubric's criteria or levels have changed since you rated this, so it is not used. Add it again.
add-an-example = Add an example
the-answer = The answer
why-you-rate-it-so = Why you rate it so
add-this-example = Add this example

## Exceptions

count-grades-are-adjusted =
    { $count ->
        [one] { $count } grade has a <a href="{ $link }">late penalty or an adjustment</a>.
       *[other] { $count } grades have a <a href="{ $link }">late penalty or an adjustment</a>.
    }
count-students-are-excused =
    { $count ->
        [one] { $count } student is excused, so nothing is sent for them.
       *[other] { $count } students are excused, so nothing is sent for them.
    }
count-extensions-are-running =
    { $count ->
        [one] { $count } student has an extension that is still running. They get no grade now, and can hand in until it ends.
       *[other] { $count } students have an extension that is still running. They get no grade now, and can hand in until it ends.
    }
you-will-then-grade-those-answers-yourself = You will then grade those answers yourself.

## Export

likely-from = Likely from
likely-to = Likely to
to-look-at = To look at
reviewers-bias-of-scale = Reviewer's bias, % of scale
reviewers-reliability = Reviewer's reliability
reviewers-pattern = Reviewer's pattern
proposed-grade-for-reviewing = Proposed grade for reviewing
released-grade-for-reviewing = Released grade for reviewing
basis-reviews = reviews
text-only = text only
remark-excused = excused
not-graded-yet-inline = not graded yet
left-the-course-inline = left the course
no-answer-inline = no answer
team-team = team: { $team }
remark-extension = extension
days-late-days-late = days late: { $days_late }
penalty-penalty = penalty: { $penalty }%
adjusted-by-points-reason = adjusted by { $points }: { $reason }

## Gradebook

check-all-and-try-again = Check all and try again
gradebook-waits-for-release = Nothing goes to Moodle's gradebook until you release. After that, this page shows whether each student's grade has arrived.
count-grades-were-read-back =
    { $in_workshop ->
        [true] <b>{ $synced } of { $released }</b> released grades have been read back from the Workshop. They reach the gradebook when you close it.
       *[other] <b>{ $synced } of { $released }</b> released grades have been read back from Moodle's gradebook.
    }
saving-submissions-feedback-form-in-moodle = Saving a submission's feedback form in Moodle, for example to publish it, clears or rounds a grade that has decimals. If you have done that, <a href="{ $link }">read the Workshop again</a> before you close it.
grades-in-moodle = Grades in Moodle
sending-this-goes = Sending. This goes on if you leave the page.
in-moodle = In Moodle
on-the-way = On the way
note-next-try = { $note } Next try: { $date }.
not-sent = Not sent
held = Held
left-as-it-is = Left as it is
moodle-has-entry-with-feedback-feedback = Moodle has <b>{ $entry }</b>, with the feedback “<bdi>{ $feedback }</bdi>”.
moodle-has-entry = Moodle has <b>{ $entry }</b>.
replace-it-with-ours = Replace it with ours
try-again = Try again
keep-what-moodle-has = Keep what Moodle has
no-answer = No answer
no-grade-released = No grade released
need-you = Need you
no-grade-title = No grade

## Grades

grading = Grading
grading-is-running = Grading is running. You can leave this page.
graded-on-date = Graded on { $date }.
every-review-so-far-is-counted = Every review so far is counted.
answers-or-reviews-have-come-in-since = Answers, reviews or the rubric have changed since, so run it again before you release.
someones-data-has-been-erased-since = Someone's data has been erased since, so another run may give slightly different grades.
grading-turns-reviews-into-proposed-grade = Grading turns the reviews into a proposed grade for each answer. Students see nothing until you release.
run-grading-again = Run grading again
run-grading = Run grading
peers-cannot-tell-how-strict-you-are = Peers cannot tell how strict you are. These answers are picked to span the class, and put every grade on your scale.
go-on-checking = Go on: { $count } of { $total } done
workshops-grade = Workshop's grade
peers-mean = Peers' mean
reviewing-title = Reviewing
worth-a-look = Worth a look
needs-your-grade = Needs your grade
calibrated-corrects-for-reviewers = Calibrated: corrects for reviewers, learns your scale
multitask-method-summary = Multitask: ranks answers by how reviewers ordered them
mean-plain-average = Mean: the plain average, as in Workshop
median-middle-mark = Median: the middle mark
need-your-grade = Need your grade
graded-by-teacher = Graded by a teacher
changed-since-release = Changed since release

## Log

the-class = The class
what = What
for = For
newer = Newer
page-page = Page { $page }
older = Older

## Outcome

nobody-has-reviewed-this-answer = Nobody has reviewed this answer, so it gets a grade only from you.
submission-deleted-from-workshop = Its submission has been deleted from the Workshop, so it gets a grade only from you.
one-of-its-files-cannot-be-shown-here = One of its files cannot be shown here. Read it in the Workshop; it gets a grade only from you.
text-is-far-better-than-reviews = Its words are those of far better answers than its reviewers found it. It may be padded, or misjudged.
reviews-are-far-better-than-text = Its reviewers rated it far higher than its text suggests.
nobody-reviewed-it = Nobody reviewed it, and it is a copy or unlike the other answers, so it gets a grade only from you.
only-reviews-come-from-reviewers-whose-marks = Its only reviews come from reviewers whose marks do not follow the answers, so it gets a grade only from you.
unreviewed-and-near-the-top = Nobody reviewed it, and its text would put it near the top, so it gets a grade only from you.
unreviewed-and-below-the-pass-mark = Nobody reviewed it, and its text would put it below the pass mark, so it gets a grade only from you.

## Overview

you-check-grades = you check the grades
students-see-question-from-date = Students see the question from { $date }.
students-will-see-question-at-once = Students will see the question at once.
reviewing-starts-by-itself-on-date = Reviewing starts by itself on { $date }. There is nothing to allocate.
students-are-reviewing = Students are reviewing
reviews-are-due-on-date = Reviews are due on { $date }. You can try grading at any time; students see nothing until you release.
end-reviewing = End reviewing
grades-are-ready-to-check = The grades are ready to check
reviews-are-in = The reviews are in
look-through-them = Look through them, change any that you disagree with, and release.
run-grading-to-propose-grades = Run grading to turn them into proposed grades.
students-see-nothing-until-you-release = Students see nothing until you release.
synced-of-released-have-arrived-in-moodle = { $synced } of { $released } have arrived in Moodle.
lighter-load-about-expected-reviewed-answers = With this lighter load about { $expected_reviewed } answers get a review, and grading from text needs { $min_texts }. Raise the shares under Settings, or you will have to grade the others yourself.
answers-with-no-review = Answers with no review

## Release

and-others = and others
students-will-see-grade-and-reviews =
    <b>{ $count ->
        [one] { $count } student
       *[other] { $count } students
    }{ $writes_back ->
        [true] </b> will see their grade, its reasons and their reviews. The grade and reasons also go into the Workshop, and from there to the gradebook when you close it.
       *[other] </b> will see their grade, its reasons and their reviews. The grade and reasons also go to Moodle's gradebook.
    }
count-grades-for-reviewing =
    { $count ->
        [one] { $count } grade for reviewing goes to a second column.
       *[other] { $count } grades for reviewing go to a second column.
    }
open-reviews-count-as-skipped = Reviews that are not done yet count as skipped.
reviewing-is-still-open = Reviewing is still open. Releasing closes it, and late answers too, for everyone without an extension.
sample-of-ten-is-incomplete = You have graded { $anchors } of the ten answers that show your scale. Until you have done more, the grades mostly follow how strict or lenient the peers are.
count-answers-have-no-review-to-go-by =
    { $count ->
        [one] { $count } answer has no review to go by, so it gets no grade until you give one, now or later:
       *[other] { $count } answers have no review to go by, so they get no grade until you give one, now or later:
    }
count-grades-come-from-text-alone =
    { $count ->
        [one] { $count } grade comes from text alone.
       *[other] { $count } grades come from text alone.
    }
no-person-read-those-answers = No person read those answers, and their authors are told so.
confirm-grades-from-text = I have seen how often such grades are wrong, and I confirm them.
reading-the-workshop = Reading the Workshop…
workshop-could-not-be-read-again = The Workshop could not be read again, so this goes by its last reading. { $why }
workshop-has-its-own-columns =
    The Workshop has its own columns, out of { $submission } and { $assessment }. When it closes they count this work a second time, with a 0 for every submission that nobody assessed there. Set both grades to 0 in its settings{ $from_backup ->
        [true] { "" }
       *[other] { " " }and read it again
    }, or take them out of the total.
workshops-columns-are-out-of-course-total = The Workshop's columns are out of the course total.
list-of-deleted-submissions = These students' submissions have been deleted from the Workshop, so they get no grade unless you give one:
peerloom-sends-nothing-for-these-students = Peerloom sends nothing for these students, so closing the Workshop gives them its own grade:
unless-you-grade-them-first = Unless you grade them first, closing the Workshop gives these students 0:
release-count-grades-title =
    { $has_grades ->
        [true] { $count ->
            [one] Release { $count } grade
           *[other] Release { $count } grades
        }
       *[other] Release the changes
    }
read-workshop-again = Read the Workshop again

## Requests

nobody-has-appealed-against-grade = Nobody has appealed against a grade, and no report is waiting.
name-reported =
    { $is_review ->
        [true] <bdi>{ $name }</bdi> reported a review
       *[other] <bdi>{ $name }</bdi> reported an answer
    }
the-reviews-comment = The review's comment:
hide-its-comment = Hide its comment
leave-out-its-marks-too = Leave out its marks too
let-it-stand = Let it stand
read-the-answer = Read the answer
name-appealed-against-grade = <a href="{ $link }" dir="auto">{ $name }</a> appealed against { $grade }
grade-changed = Grade changed
grade-kept = Grade kept
to-change-grade = To change the grade, grade it there and come back.
release-change-and-reply = Release the change, and reply
keep-released-grade = Keep the released grade, and reply
owner-sends-decision = An owner sends the decision.

## Reset

most-of-those-who-handed-in-have-left = Most of those who handed in have left. If the course was reset, <a href="{ $link }">start a new cohort</a>.

## Results

download-everything-as-xlsx = Download everything as XLSX
results-will-be-updated = Grading is running. These results will be updated.
results-are-outdated = Answers, reviews or the rubric have changed since these results.
results-need-a-run = Once there are reviews and grading has run, this page shows how the class did, and which answers and reviewers to look at.
class-is-large = The class is large, so the charts of people and their tables show an even sample. The figures and the download cover everyone.
what-changes-against-plain-mean = What changes against the plain mean
correction-for = Correction for
mean-size = Mean size
answers-above-line-gain = Answers above the line gain. Orange ones were graded by a teacher.
table-largest-change-first = Table, largest change first
plain-mean = Plain mean
change = Change
where-reviewers-disagree = Where reviewers disagree
what-a-comparison-is = A comparison is one reviewer putting one answer above another. A criterion with many comparisons against the majority may need clearer wording.
comparisons = Comparisons
against-the-majority = Against the majority
map-of-answers = A map of the answers
how-to-read-the-answer-map = Answers lie close together when they use like words and were rated alike. Darker ones have higher grades. Each numbered line points the way in which that criterion gets better.
share-explained-by-length = Length alone accounts for <b>{ $percent }%</b> of what the model reads from the texts here. Text moves a reviewed answer by less than 3.5% of the scale either way, so padding gains little.
table = Table
across = Across
up = Up
the-reviewers = The reviewers
what-bias-is = <b>Bias</b> is how much higher a reviewer marks than others do the same answers.
what-reliability-is = <b>Reliability</b> is how much one of their reviews counts, where 1 is ordinary. Both rest on a few reviews each, so they are hints and not proof.
table-least-reliable-first = Table, least reliable first
reviewer = Reviewer
bias = Bias
reliability = Reliability
pattern = Pattern
how-well-text-alone-grades-this-class = How well text alone grades this class
unreviewed-answers-go-by-text = Answers that nobody reviewed are graded from their text.
with-lighter-load = With a lighter load, under Settings, answers that nobody reviews would be graded from their text.
harsh-and-lenient-reviewers = Harsh and lenient reviewers
counting-careful-reviewers-more = Counting careful reviewers more
text-and-reviewers-orderings = The text, and reviewers' orderings
your-own-scale = Your own scale
same-marks-for-all = Same marks for all
unrelated-to-others-marks = Unrelated to others' marks
opposite-to-others-marks = Opposite to others' marks
name-from-mean-to-grade = { $name }: from { $mean } to { $grade }
each-answers-grade-against-its-plain-mean = Each answer's grade against its plain mean
peers-plain-mean = Peers' plain mean
weaker-stronger = Weaker ← → stronger
other-differences = Other differences
reliability-against-bias = Each reviewer's reliability against their bias
harsh-bias-in-points-lenient = Harsh ← bias in points → lenient

## Reviewer

reviews-by-name = Reviews by <bdi>{ $name }</bdi>
their-answer = Their answer
habit-these-reviews-count-for-less = { $habit }. These reviews count for less.
empty-as-computed = (empty: as computed)
no-reviews-so-far = No reviews so far.
of-authors = Of <a href="{ $link }" dir="auto">{ $authors }</a>

## Rubric

export = Export
file-has-questions =
    { $quiz ->
        [true] The file has the questions, their points and their model answers, and nothing of the students. Any Peerloom site can read it.
       *[other] The file has the question, the guidance, the model answer and the rubric, and nothing of the students. Any Peerloom site can read it.
    }
download-the-file = Download the file
it-fills-in-settings = It fills in the settings, which you can check before you save.
file-that-was-exported-from-peerloom = A file that was exported from Peerloom
filled-in-from-file = Filled in from the file. Nothing changes until you save.
file-is-for-another-kind = That file is from the other kind of activity. Add a new activity in Moodle for it.

## Settings

rated-with = Rated with
words-title = Words
yes-or-no = Yes or no
numbers = Numbers
levels = Levels
from = From
to = To
step = Step
set-up-peer-review = Set up a peer review
the-task = The task
guidance = Guidance
what-good-answer-does = What a good answer does. Students see it while they write and while they review.
shown-only-to-reviewers = Shown only to reviewers, who can no longer change their own answer.
dates-and-reviews = Dates and reviews
reviews-due = Reviews due
reviews-by-each-student = Reviews by each student
accept-late-answers-until-reviews-are-due = Accept late answers until reviews are due
reviewing-starts-when-answers-are-due = Reviewing starts when answers are due.
invite-students-to-assess-their-own-answer = Invite students to assess their own answer, which never counts toward a grade
lighter-load = Lighter load
what-a-lighter-load-does = Below 100%, answers that nobody reviews are graded from their text, which is less exact and needs 20 reviewed answers or more. Students cannot tell whose will go unread. You read unusual ones, the highest and those below the pass mark, and confirm the rest after seeing how accurate they are.
students-who-review = Students who review, %
answers-reviewed = Answers reviewed, %
pass-mark = Pass mark, %
it-names-fault = It names a fault, so more or “yes” is worse
settings-were-changed-elsewhere = The settings were changed elsewhere while this page was open. Save again to replace those changes with yours.

## Staff authors

staff-authors-get-no-grade = These people handed in an answer but get no grade, because Moodle has named them as teachers in this course:
if-one-of-them-is-student = If one of them is a student, grade them in Moodle.

## Stage

not-started = Not started
opened = Opened
handed-in-late-penalty =
    { $has_penalty ->
        [true] Handed in late, −{ $penalty }%
       *[other] Handed in late
    }

## Start

set-up-this-activity = Set up this activity
this-is-new-cohort = This is a new cohort.
see-earlier-ones = See the earlier ones
start-from-an-exported-file = Start from a file that was exported from Peerloom
this-activity-is-not-ready-yet = This activity is not ready yet
reading-class-list-for-owners = Reading the class list from Moodle, to see who may set it up…
editing-teacher-has-to-set-it-up-first = An editing teacher has to set it up first.
short-answers = Short answers
peer-review = Peer review
kind-in-course =
    { $earlier ->
        [true] { $kind } in { $course }, an earlier cohort
       *[other] { $kind } in { $course }
    }
students-answer-your-question = Students answer your question, then rate a few classmates' answers on a rubric that you can change.
students-answer-in-phrase-or-few-sentences = Students answer in a phrase or a few sentences. You grade about twenty that Peerloom picks, and it grades the rest.
write-questions = Write questions
students-answer-them-here = Students answer them here.
students-have-answered-in-moodle-quiz = Students have answered in a Moodle Quiz.
with-a-workshop = With a Workshop
keep-workshop-that-you-have = Keep the Workshop that you have, and get fairer grades from it.
students-hand-in-there = Students hand in there, and review there or here.
grade-its-assessments = Grade its assessments, or reuse its form.
an-earlier-activity = An earlier activity
what-a-copy-includes = Its settings and its rubric or questions are copied, and nothing of its students.
set-up = Set up
copied-from =
    { $connected ->
        [true] Copied from “{ $title }”, without its students or its Workshop: students will answer here. Check the dates, then save.
       *[other] Copied from “{ $title }”, without its students. Check the dates, then save.
    }

## Starters

levels-of-quality =
    deficient
    insufficient
    sufficient
    good
    excellent
levels-of-new-criterion =
    poor
    fair
    good
    excellent
quality-of-writing = Quality of the writing
levels-of-writing =
    poor
    uneven
    acceptable
    good
essay = Essay
argued-answer-to-open-question = An argued answer to an open question, on four weighted criteria.
good-answer-takes-clear-position = A good answer takes a clear position, supports it with evidence, and deals with the strongest objection. Rate the reasoning, and not whether you agree. Length earns nothing by itself.
argument = Argument
use-of-evidence = Use of evidence
structure = Structure
explain-a-concept = Explain a concept
concept-starter-summary = Checks understanding, names common mistakes, and has an overall mark.
good-answer-defines-concept-correctly = A good answer defines the concept correctly in the author's own words, and applies it to an example.
accuracy = Accuracy
gives-fitting-example = Gives a fitting example
confuses-it-with-related-concept = Confuses it with a related concept
lab-or-case-report = Lab or case report
points-for-each-part-of-report = Points for each part of a report.
problem-starter-guidance = Give full points for a part that is complete and correct, and none for one that is missing. Check that the conclusion follows from the results.
analysis = Analysis
cites-its-sources = Cites its sources

## Student

released-grade-grade = Released grade: <b>{ $grade }</b>
no-released-grade = No released grade.
this-change-is-not-released-yet = This change is not released yet. Releasing it here leaves everyone else's grade as it is.
release-this-change = Release this change
exceptions = Exceptions
answer-due = Answer due
team = Team
in-zone-time = Dates are in { $zone } time. An empty one is as for the class, whose answers are due on { $date }.
extension-moves-reviews-too = More time for the answer gives as much more time for the reviews.
team-shares-its-longest-extension = A team shares its longest extension.
release-closed-reviewing = The release has closed reviewing, except for students with an extension.
more-time-cannot-change-answer = Their answer has had a reviewer or a grade, so more time does not let them change it.
grading-ends-extension = An extension is running, so this answer may still change. Grading it now fixes it as it is.
still-writing = Has more time
add-points =
    { $is_numeric ->
        [true] Add points
       *[other] Add levels
    }
takes-off = (− takes off)
reason-which-student-reads = Reason, which the student reads
excused-nothing-is-asked-of-them = Excused: nothing is asked of them, and no grade is sent
save-exceptions = Save exceptions
hand-in-for-this-student = Hand in for this student
for-work-that-reached-you-another-way =
    { $has_answer ->
        [true] For work that reached you another way. It counts as on time, and replaces the answer that is in. A box left empty keeps what they wrote, and without a new file theirs stay.
       *[other] For work that reached you another way. It counts as on time.
    }
answer-to-question-number = Answer to question { $number }
text = Text
file = File
hand-it-in = Hand it in
their-personal-data = Their personal data
download-personal-data = <a href="{ $link }">Download everything that this activity holds about them</a>, unreleased grades included.
erasing-deletes-their-answer = Erasing deletes their answer, files, comments and grade, here and in earlier cohorts, and they can no longer take part. The marks that they gave stay without a name, so other students keep their grades. A team's answer stays with the team, and Moodle's gradebook is not changed.
i-know-that-this-cannot-be-undone = I know that this cannot be undone.
erase-their-data = Erase their data
new-deadline-fault = The new deadline { $fault }.
exceptions-were-changed-elsewhere = This student's exceptions were changed elsewhere while the page was open. See the history below, and save again if you want your version.
erasure-needs-confirmation = Tick the box to confirm that this cannot be undone.

## Teacher

requests-waiting =
    Waiting for you: { $appeals ->
        [0] { "" }
        [one] 1 appeal
       *[other] { $appeals } appeals
    }{ $appeals ->
        [0] { "" }
       *[other] { $reports ->
            [0] { "" }
           *[other] { " and " }
        }
    }{ $reports ->
        [0] { "" }
        [one] 1 report
       *[other] { $reports } reports
    }
ending-starts-reviewing = { $count } of { $total } students have handed in. Their answers can then no longer be changed, and reviewing starts.
ending-stops-reviews = { $count } of { $total } reviews are done. No new ones can then be started.

## Teams

team-hands-in-one-answer = A team hands in one answer, and each member gets its grade.
download-class-list = <a href="{ $link }">Download the class list</a>, fill in its “Team” column and upload it. Students are found by email address, ID number or username, and those not in the file stay where they are.
csv-file = CSV file
to-move-one-student = To move one student, open them from the class list. To let students form their own teams, see the settings.
members = Members
count-students-are-in-no-team =
    { $count ->
        [one] { $count } student is in no team, and can hand in alone.
       *[other] { $count } students are in no team, and can hand in alone.
    }
id-number = ID number
username = Username

## Text accuracy

to-test-it = To test it, each of the { $answers } reviewed answers was graded from its text by a model that had not seen its reviews.
typical-error-of-text-grades = That was typically <b>{ $error }</b> points from what its reviewers found, and more than { $wrong } points off for <b>{ $percent }%</b> of them.
error-of-guessing-the-mean = Giving everyone the class's mean would be { $guessing_error } off.
most-of-what-it-goes-by-here-is-length = Most of what it goes by here is length, so a long, empty answer can do well.
text-is-no-better-than-a-guess = So in this class the text is hardly better than a guess.
data-erased-but-name-stays = Their data has been erased from this activity and its earlier cohorts. Their name, email address and ID number stay until it is erased from the course's other activities too.
answer-replaced-since-it-was-graded = The answer has been replaced since a teacher graded it, so that grade no longer counts.
reviews-came-after-the-run = This answer was not part of the grading that was released. Grade it yourself, or regrade the class.
released-grade-rests-on-nothing = Their released grade has no review left to rest on, and needs your grade.
released-grade-stands-on-nothing = The released grade of { $grade } stands until you give another, though nothing is left that it could rest on.
released-grades-rest-on-nothing =
    { $count ->
        [one] { $count } released grade has no review left to rest on. It stands until you grade the answer.
       *[other] { $count } released grades have no review left to rest on. They stand until you grade the answers.
    }
releases = Releases
imports = Imports
find-person-by-name = Find a student or a teacher by name
reviewing-grade-not-released = Reviewing not released
regrade-the-class = Regrade the class
release-froze-the-grading = Since the release, a change to one answer affects only its authors. To regrade everyone, run grading again. You will see who would change before anything does.
regrade-would-read-newer-work = Reviews or teachers' grades have changed since, and a regrade would take that into account.
newer-run-is-not-in-use = Grading was run again on { $date }, which has changed no grade yet.
unread-grade-goes-with-class = No person has read this new grade, so it needs your confirmation on the release page.
students-may-still-review =
    { $count ->
        [one] { $count } student has more time for reviews, and keeps it. Any grade for their reviewing waits until then.
       *[other] { $count } students have more time for reviews, and keep it. Any grade for their reviewing waits until then.
    }
workshops-override-gives-the-grade = An override in the Workshop gives this grade. Any other grade, penalty or adjustment is kept, and counts again if you withdraw the override on the answer's page.
review-came-after-release = This review came after the release, so it counts only if you regrade the class.
or-a-new-team = Or a new team
move-them-without-the-answer = Move them anyway, without that answer
extension-came-before-the-team = The team had handed in before they joined, so their earlier extension does not count for that answer.
before-penalty-or-adjustment = { $grade } before the penalty or adjustment
new-total-is-not-released = The total is now { $points }, but the student still sees the released version.
keeping-does-not-undo-the-change = If you keep the released grade, undo this change too. Otherwise your next release will list it.
left-out-review-counts-as-not-done = A review that you leave out also counts as not done in its writer's grade for reviewing.
who-and-when = Who and when
one-review-is-far-from-the-others = One review is far from all the others.
file-is-being-made = The file is being made.
your-file-is-ready = Your file is ready
download-it = Download it
review-is-of-an-earlier-version = This review is of an earlier version, so it does not count toward the answer's grade.

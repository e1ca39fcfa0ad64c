### Words that many pages have.

language-code = en
date =
    { $weekday ->
        [1] Mon
        [2] Tue
        [3] Wed
        [4] Thu
        [5] Fri
        [6] Sat
       *[7] Sun
    } { $day } { $month ->
        [1] Jan
        [2] Feb
        [3] Mar
        [4] Apr
        [5] May
        [6] Jun
        [7] Jul
        [8] Aug
        [9] Sep
        [10] Oct
        [11] Nov
       *[12] Dec
    } { $year }, { $time }
list = { $others } and { $last }
sentence = { $words }.
preview = Preview
answer = Answer
review = Review
cohorts = Cohorts
who-sees-what = Who sees what
diagnostics = Diagnostics
back-to-activity = Back to the activity
student = Student
released = Released
and-count-more = And { $count } more.
model-answer = Model answer
name = Name
pages = Pages
opens = Opens
answers-due = Answers due
excused = Excused
draft = Draft
handed-in = Handed in
until-date = until { $date }
reviews = Reviews
grade = Grade
all-grades = All grades
late = Late
left-blank = Left blank.
comment-for-student = Comment for the student
see-the-grades = See the grades
release = Release…
question = Question
you = You
marking = Marking
choose = Choose
grades = Grades
download-csv-or-xlsx = Download <a href="{ $csv }">CSV</a> or <a href="{ $xlsx }">XLSX</a>
release-changes = Release changes…
state = State
proposed = Proposed
not-graded-yet = Not graded yet
left-the-course = Left the course
save = Save
answers = Answers
your-tasks = Your tasks
method = Method
overview = Overview
answering = Answering
when-you-decide = when you decide
not-open-yet = Not open yet
see-it-as-student = See it as a student
open-it = Open it
students-are-answering = Students are answering
end-answering = End answering
grades-are-released = Grades are released
count-need-your-attention =
    { $count ->
        [one] { $count } needs your attention.
       *[other] { $count } need your attention.
    }
see-each-students-state = See each student's state
of-total = of { $total }
upload-quizs-responses = Upload a Quiz's responses
release-grades = Release grades
there-are-no-new-grades-to-release = There are no new grades to release.
count-released-grades-stay-as-they-are =
    { $count ->
        [one] { $count } released grade stays as it is.
       *[other] { $count } released grades stay as they are.
    }
count-students-handed-nothing-in =
    { $count ->
        [one] { $count } student handed nothing in. Nothing is sent for them, not even a zero.
       *[other] { $count } students handed nothing in. Nothing is sent for them, not even a zero.
    }
back-to-grades = Back to the grades
reading-class-list-from-moodle = Reading the class list from Moodle…
left-out = Left out
import = Import
up-to-megabytes-mb = (up to { $megabytes } MB)
uploading = Uploading…
upload = Upload
cancel = Cancel
your-grade = Your grade
settings = Settings
optional = (optional)
save-and-open-to-students = Save and open to students
save-settings = Save settings
choose-another-start = Choose another start
import-or-export = Import or export
your-answer = Your answer
answer-and-rubric = The answer and the rubric
before-that-change = Before that change:
your-teacher-wrote = Your teacher wrote:
class = Class
gradebook = Gradebook
go-to-grading = Go to grading
from-grade = from { $grade }
released-as-grade = Released as { $grade }
workshop-could-not-be-read = The Workshop could not be read. { $why }
your-reply = Your reply
results = Results
workshop = Workshop
reading-class-list = Reading the class list
upload-workshop-backup = Upload a Workshop backup
connect-a-workshop = Connect a Workshop
this-activity-is-not-open-yet = This activity is not open yet.
something-went-wrong = Something went wrong. The server's log has the cause.
this-is-open-during-reviewing = This is open during reviewing, once your answer is in.
the-comment = The comment
count-of-total = { $count } of { $total }
points-out-of = { $points } out of { $most }
that-did-not-work = That did not work
basis-teacher = teacher
email-address = Email address
moodle-user-id = Moodle user id
proposed-grade = Proposed grade
released-grade = Released grade
out-of = Out of
basis = Basis
remarks = Remarks
choose-a-file = Choose a file.
field-fault = “{ $name }” { $fault }.

## Charts

title-table-that-follows-has-same-figures = { $title }. The table that follows has the same figures.

## Dates

in-minutes =
    { $count ->
        [one] in a minute
       *[other] in { $count } minutes
    }
in-hours = in { $count } hours
in-days = in { $count } days
date-and-wait = { $date } ({ $wait })
needs-date-and-time = needs a date and a time
time-is-skipped-by-clock-change = falls in the hour that is skipped when the clocks go forward
needs-year-from-2000-to-2199 = needs a year from 2000 to 2199

## Frame

your-answer-has-been-handed-in = Your answer has been handed in.
review-draft-is-saved = Your draft is saved. It has not been sent yet.
thank-you-your-review-has-been-sent = Thank you. Your review has been sent.
settings-are-saved = The settings are saved.
your-grade-is-saved = Your grade is saved. The student does not see it until you release it.
your-grade-was-withdrawn = Your grade was withdrawn.
grades-are-now-released = The grades are released. Students can see them now.
answers-are-imported = The answers are imported. Check each question's points and steps, and the time zone.
answers-are-imported-sentence = The answers are imported.
groups-grade-and-comment-are-saved = The group's grade and comment are saved.
that-answer-is-now-group-of-its-own = That answer is now a group of its own, and the model has learned from it.
method-is-saved = The method is saved. The grades that you gave still count.
chosen-student-has-no-answer = The student whom you chose in the gradebook has handed nothing in.
owners-were-changed = The owners were changed.
your-changes-are-saved = Your changes are saved. A grade that they change reaches the student when you release it.
answer-is-handed-in = The answer is handed in, and counts as on time.
change-is-released = The change is released, and is on its way to the gradebook.
teams-are-saved = The teams are saved.
your-choice-of-team-is-saved = Your choice of team is saved.
your-appeal-has-been-sent = Your appeal has been sent. The decision will appear on this page.
your-decision-has-been-sent = Your decision has been sent.
thank-you-your-teacher-will-look-at-it = Thank you. Your teacher will look at it. Its author is not told who reported it.
reported-answer-is-swapped = Thank you. Your teacher will look at it, and you need not review that answer.
thank-you-this-changes-nobodys-grade = Thank you. This does not change your grade, and it cannot lower your reviewer's.
data-erased-from-activity = Their data has been erased, with their name, email address and ID number.
examples-are-saved = The examples are saved.
your-self-assessment-is-saved = Your self-assessment is saved. It does not count toward your grade.
your-decision-is-saved = Your decision is saved.

## History

history = History

## Layout

activity = Activity
student-preview-nothing-here-is-saved = <b>Student preview.</b> Nothing here is saved.
example-result = Example result
this-is-earlier-cohort = This is an earlier cohort. It can be read, but not changed.
signed-in-as-person = signed in as <bdi>{ $person }</bdi>
sign-out = Sign out
times-zone = Times: { $zone }

## Listing

all = All

## Parts of pages

from-min-to-max = from { $min } to { $max }
filter = Filter
find-student-by-name = Find a student by name
find = Find
nothing-to-show-here = Nothing to show here.
previous = Previous
page-page-of-pages = Page { $page } of { $pages }
next = Next
refresh = Refresh
empty-at-once = (empty: at once)
time-zone = Time zone
text-now = { $text } now
file-number-cannot-be-shown-here = File { $number } cannot be shown here.
file-number-which-is-in-workshop =
    { $no_text ->
        [true] File { $number }, which is in the Workshop
       *[other] File { $number }, which is in the Workshop, reads:
    }
picture-number-of-answer = Picture { $number } of the answer
download-file-number = Download file { $number } ({ $format })
late-work-appeals-and-teams = Late work, appeals and teams
grace-period-in-minutes = Grace period, in minutes
late-penalty-of-highest-grade-per-day = Late penalty, % of the highest grade per day
days-to-appeal = Days to appeal
zero-means-no-appeals = (0: no appeals)
largest-team-that-students-may-form = Largest team that students may form
one-means-no-teams = (1: none)
exceptions-are-under-class = Extensions, waivers and teams of your own choosing are under “Class”.
pdf-docx-odt = (PDF, DOCX, ODT, text or a picture, up to { $megabytes } MB)
this-file-is-larger-than-megabytes-mb = This file is larger than { $megabytes } MB.
same-grade-with-new-reasons = the same grade, with new reasons
from-before-to-after = from { $before } to <b>{ $after }</b>

## Message

what-you-wrote-was-not-saved = What you wrote was not saved. Copy it before you go on.
what-you-wrote = What you wrote
open-in-new-window = Open in a new window

## Preparing

reading-large-class = This class is large, so reading it takes a few seconds.
sentence-model-is-reading-new-answers = The sentence model is reading new answers. This goes on if you leave the page.
if-bar-does-not-move = If the bar does not move, open the activity from Moodle again.

## Preview

classmates-answer-appears-here = A classmate's answer appears here, without their name.
reviewers-comment-appears-here = A reviewer's comment appears here, without their name.

## Schedule form

choose-time-zone = Choose a time zone.

## Visit

earlier-cohort-is-read-only = This is an earlier cohort, so it cannot be changed. Open the activity from Moodle again.
preparing = Preparing
this-activity-has-not-been-set-up-yet = This activity has not been set up yet.
to-come-back = To come back, open the activity from Moodle.
you-have-signed-out-of-this-activity = You have signed out of this activity
one-moment = One moment
grades-are-being-released = The grades are being released. The activity is back as soon as all of them are in place.
work-is-being-deleted = The students' work in this activity is being deleted.

### Students' pages.

## Answer

your-answers = Your answers
how-it-will-be-rated = How it will be rated
what-you-handed-in = What you handed in
receipt-line = { $date } · Receipt <code>{ $code }</code> · { $why }
your-draft-which-was-not-handed-in = Your draft, which was not handed in
back-to-your-tasks = Back to your tasks
your-saved-draft = Your saved draft
copy-what-you-need-from-it = Copy what you need from it. Saving or handing in the text below replaces it.
version-that-was-handed-in = The version that was handed in, which differs from your draft below
your-text = Your text
leave-your-name-out = Leave your name out: classmates read this without knowing who wrote it.
you-handed-in-on-date =
    { $in_team ->
        [true] Your team handed in on { $date }; changes count only if one of you hands in again.
       *[other] You handed in on { $date }; changes count only if you hand in again.
    }
deadline-has-passed = The deadline has passed, so you can hand in only once.
count-points =
    { $count ->
        [one] { $count } point
       *[other] { $count } points
    }
formatting-and-how-reviewers-see-it = Formatting, and how reviewers see it
formatting-help = <code>**bold**</code>, <code>_italic_</code>, <code># Heading</code>, <code>- list</code>, <code>1. list</code>, <code>&gt; quotation</code>, <code>`code`</code> and tables with <code>|</code>. Save the draft to see it here.
not-handed-in-yet = Not handed in yet
no-text-was-found-in-it = No text was found in it, as in a scan or a picture. Reviewers see it, but check it for your name yourself.
count-words =
    { $count ->
        [one] { $count } word
       *[other] { $count } words
    }
remove-name-at-next-hand-in =
    { $handed_in ->
        [true] Remove<span class="unseen"> { $name }</span> at the next hand-in
       *[other] Remove<span class="unseen"> { $name }</span>
    }
add-a-file = Add a file
reviewers-get-an-anonymous-copy = Reviewers get a copy without its name and its author's details.
hand-in = Hand in
save-draft = Save draft
word = word
words = words

## Answer step

write-your-answer = Write your answer
handed-in-on =
    { $late ->
        [true] Handed in late, on { $date }. Receipt <code>{ $code }</code>
       *[other] Handed in on { $date }. Receipt <code>{ $code }</code>
    }
you-can-change-it-until =
    { $extended ->
        [true] You can change it until { $date }, or until a classmate starts to review it.
       *[other] You can change it until { $date }.
    }
changes-are-not-handed-in = You have made changes that are not handed in yet.
change-your-answer = Change your answer
read-your-answer = Read your answer
due-date = Due { $date }.
why-you-did-not-hand-one-in = { $why } You did not hand one in; talk to your teacher.
read-your-draft = Read your draft
due-with-extension =
    { $extended ->
        [true] Due <b>{ $date }</b>, with your extension.
       *[other] Due <b>{ $date }</b>.
    }
it-still-counts-as-on-time-until-date = It still counts as on time until { $date }.
it-was-due-on-date = It was due on { $date }.
you-can-still-hand-it-in = You can still hand it in, marked as late, until <b>{ $date }</b>.
late-answer-is-still-accepted = You can still hand it in, marked as late.
each-started-day-lateness-costs-late-penalty = Each started day of lateness costs { $percent }% of the highest grade.
your-draft-is-saved = Your draft is saved, but it is not handed in yet.
continue-your-draft = Continue your draft
start-writing = Start writing

## Appeal

is-this-grade-wrong = Is this grade wrong?
your-appeal = Your appeal
you-wrote-on-date = You wrote on { $date }:
your-teacher-changed-grade-on-date =
    { $changed ->
        [true] <b>Your teacher changed the grade</b> on { $date }:
       *[other] <b>Your teacher kept the grade</b> on { $date }:
    }
waiting-for-your-teacher = Waiting for your teacher
appeal-until-date = Appeal, until { $date }
what-was-misjudged = What was misjudged?
your-teacher-reads-your-answer-and-decides = Your teacher reads your answer and decides. The grade can go up, stay or go down. You can appeal once.
send-appeal = Send appeal

## Giveaway

answer-contains-name = The answer contains “<bdi>{ $name }</bdi>”, so reviewers can tell whose it is.
take-it-out-before-you-hand-in-again =
    { $again ->
        [true] Take it out before you hand in again.
       *[other] Take it out before you hand in.
    }

## Guidance

how-to-rate-it = How to rate it

## Home

add-dates-to-your-calendar = Add the dates to your calendar
you-are-excused = Your teacher has excused you from this activity. There is nothing to do, and you get no grade for it.
see-your-grade = See your grade
grade-appears-after-hand-in = Your grade appears here once you have handed in and your teacher has released it.
you-have-no-grade-here = You have no grade here, because no answer was handed in.
answer-is-waiting-for-a-grade = Your answer is still waiting for its grade. This does not mean a zero.
your-grade-appears-here-once-your-teacher = Your grade appears here once your teacher has released it. Your teacher grades some answers, and a model that learns from those grades the rest. Your result will say which yours was.
hand-in-and-review-in-workshop =
    { $hand_in_and_review ->
        [true] Hand in and review in the Workshop
       *[other] Hand in in the Workshop
    }
submission-has-been-fetched = Your submission has been fetched from there.
due-date-sentence = Due <b>{ $date }</b>.
open-again-to-fetch-submission = Open this activity again once you have handed in, so that it is fetched.
it-is-fetched-from-there-at-that-time = It is fetched from there at that time.
looking-for-your-submission = Looking for your submission…
no-submission-has-been-fetched = No submission of yours has been fetched from there yet.
if-you-have-just-handed-in = If you have just handed in, open this activity again in five minutes.
open-the-workshop = Open the Workshop
review-answers-by-classmates = Review answers by classmates
only-some-of-class-reviews-this-time = Only some of the class reviews this time, drawn by lot. You have nothing to do here.
reviewing-from-until = From { $from } until { $until }. Nobody sees whose answer they review, or who reviewed theirs.
only-some-of-class-will-be-asked = Only some of the class will be asked, by lot.
review-after-your-own-answer = You can review once you have handed in your own answer.
only-those-who-handed-in-answer-review = Only those who handed in an answer review.
you-have-done-count-reviews =
    { $count ->
        [one] You have done { $count } review.
       *[other] You have done { $count } reviews.
    }
count-of-total-done = { $count } of { $total } done.
reviewing-has-closed = Reviewing has closed.
reviews-done = Reviews done
some-answers-are-still-short-of-reviews = Some answers are still short of reviews. If you have time, you can help with one more.
no-more-answers-to-review = No other answer is waiting for your review, and that does not count against you. More may be handed in, so look again before the deadline.
continue-your-review = Continue your review
practise-then-review = Practise, then review
start-reviewing = Start reviewing
review-next-answer = Review the next answer
review-one-more = Review one more
review-number = Review { $number }
assess-your-own-answer = Assess your own answer
change-your-self-assessment = Change your self-assessment
assess-it = Assess it
answer-is-waiting-for-teacher = Your answer is still waiting for your teacher's grade. This does not mean a zero.
result-appears-after-release = Your grade, its reasons and your classmates' comments appear here once your teacher has released them.
some-answers-drawn-by-lot = Some answers, drawn by lot, are graded from their text by a model under your teacher's supervision. If yours is one, your result will say so.

## Opening

this-activity-opens-on-date = This activity opens on { $date }.

## Practice

example-from-your-teacher = An example from your teacher
you-and-your-teacher = You and your teacher
teacher = Teacher
go-on = Go on
this-never-counts-toward-your-grade = This never counts toward your grade. You can compare it with your result.
rate-it-as-you-would-classmates = Rate it as you would a classmate's. You then see your teacher's rating. It also shows Peerloom how strict you are.
what-would-you-do-differently = What would you do differently?
compare-with-your-teacher = Compare with your teacher
practice-number-of-total = Practice { $number } of { $total }
practice = Practice
self-assessment = Self-assessment

## Privacy

a-students = A student's
classmates = Classmates
the-courses-teachers = The course's teachers
only-teammates = Only teammates
yes-with-email-address = Yes, with the email address
no = No
that-there-is-one = That there is one, and its text in a data export
teammates-and-its-reviewers = Teammates, and its reviewers, who get no name or file details
yes = Yes
answers-authors-with-no-name = The answer's authors, with no name, once grades are released
yes-with-name = Yes, with the name
practice-and-self-assessment = Practice and self-assessment
teammates-know-answers-grade = Teammates know the answer's grade, but not a personal adjustment
yes-and-it-goes-to-moodles-gradebook = Yes, and it goes to Moodle's gradebook
extension-appeal-or-report = Extension, appeal or report
teammates-share-extension = Teammates share an extension, and nothing else
what-is-automated = What is automated
how-the-model-proposes-grades = A model learns from the answers that a teacher grades, and proposes grades for the rest. A teacher checks a random sample of those.
model-turns-reviews-into-proposed-grade = A model turns the reviews into a proposed grade. It corrects for reviewers who are strict, generous or careless, and can compare the answer's text with the others.
nothing-reaches-student-until-teacher = Nothing reaches a student until a teacher releases it. Each result says who or what gave the grade, and a teacher can replace any grade.
where-data-stays = Where the data stays
on-server-that-your-institution-runs = On the server that your institution runs, whose operators can read it. Answers are sent to no outside service, and train no model beyond this activity. To get a copy of your data or have it erased, ask your teacher.

## Result

out-of-most = out of { $most }
each-question-below-says-who-graded-it = Each question below says who graded it.
gradebook-has-teachers-own-entry = Your teacher has made their own entry in Moodle's gradebook. That is the one that counts.
if-you-think-that-grade-is-wrong = If you think that a grade is wrong, ask your teacher to read your answer.
a-model-answer = A model answer:
why-this-grade = Why this grade
how-you-assessed-it-yourself = How you assessed it yourself
what-your-classmates-said = What your classmates said
comment-was-hidden-by-teacher = Your teacher has hidden this review's comment.
helpful = Helpful
not-helpful = Not helpful
you-have-reported-this-review = You have reported this review.
report-review-number = Report<span class="unseen"> review { $number }</span>
what-is-wrong-with-it = What is wrong with it?
report-it = Report it
your-reviewing = Your reviewing
your-reviews-were-found-helpful = Classmates found { $thanks } of your reviews helpful.

## Review

extra-review = Extra review
review-number-of-total = Review { $number } of { $total }
due-date-title = Due { $date }
this-review-is-closed = This review is closed
your-classmates-answer = Your classmate's answer
your-teacher-has-withdrawn-this-answer = This answer has been withdrawn, so you need not review it.
comment-for-author = Comment for the author
send-changes = Send changes
send-review = Send review
report-this-answer = Report this answer
is-it-blank = Is it blank, abusive or something else? Only your teachers see this.

## Saved

draft-saved-at = Draft saved at
not-saved = Not saved.
not-saved-there-is-no-connection = Not saved yet, because Peerloom cannot be reached. Keep this page open, and it will try again.

## Team

work-in-team = Work in a team, or alone
how-teams-work = A team of up to { $team_size } hands in one answer, and each member gets its grade. Form yours before anyone hands in.
name-of-new-team = Name of a new team
start-it = Start it
code-from-teammate = Code from a teammate
join = Join
your-team-name = Your team: <bdi>{ $name }</bdi>
any-of-you-can-hand-in-for-all = Any of you can hand in for all.
each-does-their-own-reviews = Each does their own reviews.
others-join-with-code-code = Others join with the code <code>{ $code }</code>
leave-the-team = Leave the team
review-count-answers =
    { $count ->
        [one] Review { $count } answer by a classmate
       *[other] Review { $count } answers by classmates
    }
review-up-to-count-answers =
    { $count ->
        [one] Review an answer by a classmate
       *[other] Review up to { $count } answers by classmates
    }
your-grade-was-changed-on = Your grade was changed on { $date }. Before that it was { $earlier }.
that-followed-a-teammates-appeal = A teammate had appealed.
a-teammate-has-appealed = A teammate has appealed. Your teacher's decision can change the grade of the whole team.
appeal-affects-your-team = A change applies to your whole team, and they will see that a teammate has appealed.
your-text-which-was-not-sent = Your text, which was not sent
your-feedback = Your feedback
read-your-feedback = Read your feedback
read-your-answer-and-rubric = Read your answer and the rubric
reviewing-is-part-of-grade = Your reviewing makes up { $percent }% of your grade.
reviewing-has-its-own-grade = Your reviewing gets a grade of its own.
your-marks-are-compared = You earn points for doing each review, and for telling stronger answers from weaker ones as other reviewers do.
your-comments-count = Your comments count too: write at least { $words } different words for each answer.
not-sent-there-is-no-connection = Not sent yet, because Peerloom cannot be reached. Keep this page open, and it will be sent as soon as it can.
not-saved-session-has-ended = Not saved, because your session has ended. Copy your text to be safe, and open the activity from Moodle again.
sending = Sending…
file-is-being-sent = Sending the file…
file-is-saved = The file is saved. It is not handed in yet.
unsent-changes-are-back = These changes were kept on this device, and have not been sent yet.
this-device-has-unsent-changes = Your latest changes are only on this device. <a href="{ $link }">Open your answer</a> to get them back.
typed-here-and-never-sent = Typed on this device, and never sent
a-teammates-file = A former teammate's file
receipt-has-text = { $count ->
    [0] It has no typed text.
    [one] It has one word of typed text.
   *[other] It has { $count } words of typed text.
}
newer-file-takes-its-place = The newer file takes its place when you hand in.
your-quota-for-files = An answer can have { $files } files, and all your versions together { $megabytes } MB.
save-after-each-file = To add several, save the draft after each.
hand-in-late = Hand in late…
late-answer-is-final = A late answer is final, so you cannot change it or its files afterwards.
hand-in-my-final-answer = Hand in my final answer

### Grades' reasons and reminders.

## Calendar

answer-due-inline = answer due
reviews-due-inline = reviews due

## Explanation

your-teacher-wrote-comment = Your teacher wrote: { $comment }
grade-because-although = Your grade is { $grade } because { $because }, although { $although }.
grade-because = Your grade is { $grade } because { $because }.
your-grade-is = Your grade is { $grade }.
label-met = “{ $name }” was met
label-not-met = “{ $name }” was not met
fault-applies = “{ $name }” applies to your answer
fault-does-not-apply = “{ $name }” does not apply
label-rated = “{ $name }” was rated { $level }
graded-from-text = No person read your answer. A model graded it from its text, by comparing it with the answers that classmates reviewed. Your teacher saw how often that model is wrong in this class, and confirmed its grades. If yours seems wrong, ask your teacher to read your answer.
your-teacher-graded-your-answer = Your teacher graded your answer.
workshop-gave-marks =
    { $weighted ->
        [true] The assessments in the Workshop gave your answer { $marks }: by their weights, a mean of { $mean }.
       *[other] The assessments in the Workshop gave your answer { $marks }: a plain mean of { $mean }.
    }
classmates-gave-marks-with-mean = { $count } classmates reviewed your answer and gave it { $marks }: a plain mean of { $mean }.
classmates-gave-marks =
    { $count ->
        [one] One classmate reviewed your answer and gave it { $marks }.
       *[other] { $count } classmates reviewed your answer and gave it { $marks }.
    }
your-teacher-then-graded-it = Your teacher then graded it, and that grade is the one that counts.
top-marks-are-corrected = Those are top marks. Your grade is lower all the same, and that is no penalty. Top marks alone cannot show how far above others an answer stands, so everyone's marks are corrected in the same way:
marks-are-corrected = Everyone's marks are then corrected in the same way:
step-median = Your grade is the middle one of the marks
step-model = A model weighs how harsh your reviewers were, how they ordered the answers that they read, and the class's average
change-up = up
change-down = down
step-harsh-reviewers = Your reviewers marked other answers lower than the rest of the class did
step-lenient-reviewers = Your reviewers marked other answers higher than the rest of the class did
step-reliable-higher = Reviewers who usually agree with others count for more, and yours gave the higher marks
step-reliable-lower = Reviewers who usually agree with others count for more, and yours gave the lower marks
step-unlucky = A few marks can be unlucky, so your other labels and the class's average count a little too
step-lucky = A few marks can be lucky, so your other labels and the class's average count a little too
step-like-stronger = Its content, and its place among the answers that your reviewers read, are like those of stronger answers
step-like-weaker = Its content, and its place among the answers that your reviewers read, are like those of weaker answers
step-teacher-higher = Your teacher graded a sample of answers, and puts those like yours higher than this
step-teacher-lower = Your teacher graded a sample of answers, and puts those like yours lower than this

## Release

graded-by-your-teacher = Graded by your teacher.
your-teacher-gave-grade-answer-same-words = Your teacher gave this grade to an answer with the same words.
you-left-it-blank = You left it blank.
graded-model-learned-from-your-teachers = Graded by a model that learned from your teacher's grades. No person read your answer.
on-answer-like-yours = On an answer like yours, your teacher wrote:
question-grade = Question { $number }: { $grade }.
audit-models-grades-before-you-release-them = Audit the model's grades before you release them.
accept-audits-figure = Accept the audit's figure, or mark more and audit again.

## Reminders

reminder-answer-subject = { $title }: your answer is due soon
reminder-answer = You have not handed in your answer yet. It is due on { $due }.
reminder-reviews-subject = { $title }: your reviews are due soon
reminder-reviews =
    { $count ->
        [one] You have one review left to do. It is due on { $due }.
       *[other] You have { $count } reviews left to do. They are due on { $due }.
    }
activity-in-course = { $title }, in { $course }

## Reviewing grade

reviewing-grade-for-doing = Your grade for reviewing is { $grade }. You did { $done } of the { $required } reviews asked of you, which earns { $points } of 50 points.
reviewing-grade-too-alike = The answers that you read were too alike to judge your marks by, so you get as many again.
reviewing-grade-for-agreeing = Up to as many again come from putting the answers in the same order as their other reviewers did, and you earned { $points }. Being strict or generous costs nothing, and giving every answer the same marks earns none of these.
reviewing-grade-left-out =
    { $count ->
        [one] Your teacher left out { $count } more review of yours, which does not count.
       *[other] Your teacher left out { $count } more reviews of yours, which do not count.
    }
reviewing-grade-for-one = Up to as many again come from placing the answer above or below the class's average as its other reviewers did, and you earned { $points }.
reviewing-grade-from-teacher = Your grade for reviewing is { $grade }. Your teacher gave it.
student-no-grade-reviewing-change = This student has no grade for reviewing to change.
grade-reviewing-from-0-out = A grade for reviewing is a number from 0 to { $out_of }.
as-computed = as computed

## Terms

final-grade-and-earned = Your final grade is { $last }. The answer itself earned { $first }.
late-penalty-taken =
    { $days ->
        [one] It was { $days } day late, which costs { $percent }% of the highest grade.
       *[other] It was { $days } days late, which costs { $percent }% of the highest grade.
    }
teacher-adjusted =
    { $added ->
        [true] Your teacher added { $size }: { $reason }
       *[other] Your teacher took off { $size }: { $reason }
    }

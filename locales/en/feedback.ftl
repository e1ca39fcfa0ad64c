### Grades' reasons and reminders.

## Calendar

answer-due-inline = answer due
reviews-due-inline = reviews due

## Explanation

your-teacher-wrote-comment = Your teacher wrote: { $comment }
your-grade-is = Your grade is { $grade }.
graded-from-text = No person read your answer. A model graded it from its text, by comparing it with the answers that classmates reviewed. Your teacher saw how often that model is wrong in this class, and confirmed its grades. If yours seems wrong, ask your teacher to read your answer.
your-teacher-graded-your-answer = Your teacher graded your answer.
workshop-gave-marks =
    { $weighted ->
        [true] The assessments in the Workshop gave your answer { $marks }: by their weights, a mean of { $mean }.
       *[other] The assessments in the Workshop gave your answer { $marks }: a plain mean of { $mean }.
    }
classmates-gave-marks =
    { $count ->
        [one] One classmate reviewed your answer and gave it { $marks }.
       *[other] { $count } classmates reviewed your answer and gave it { $marks }.
    }
your-teacher-then-graded-it = Your teacher then graded it, and that grade is the one that counts.
change-up = up
change-down = down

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

reviewing-grade-left-out =
    { $count ->
        [one] Your teacher left out { $count } more review of yours, which does not count.
       *[other] Your teacher left out { $count } more reviews of yours, which do not count.
    }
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
strongest-and-weakest =
    { $is_fault ->
        [true] Your answer is strongest in “{ $best }”. The fault to work on is “{ $worst }”.
       *[other] Your answer is strongest in “{ $best }”, and has the most to gain in “{ $worst }”.
    }
classmates-reviewed-your-answer =
    { $count ->
        [one] One classmate reviewed your answer.
       *[other] { $count } classmates reviewed your answer.
    }
points-are-their-average = Each criterion earns the average of the levels that they chose.
no-person-read-your-answer = No person read your answer: a model graded it from its text.
open-activity-for-reasons = Open the activity to see how your grade was worked out, and any reviews.
your-teachers-mark = Your teacher's mark
average-of-your-reviews =
    { $count ->
        [one] Your reviewer's mark
       *[other] The average of the marks that your reviewers gave
    }
mark-from-text = The model's mark
your-grade-rounded = Your grade, rounded to { $rounding }
correction-strict-reviewers = { $count ->
    [one] Your reviewer tended to mark low in their other reviews.
   *[other] Your reviewers tended to mark low in their other reviews.
}
correction-generous-reviewers = { $count ->
    [one] Your reviewer tended to mark high in their other reviews.
   *[other] Your reviewers tended to mark high in their other reviews.
}
correction-low-mark-counts-less = Your lower marks came from reviewers who agree with others less often, so those count for less.
correction-high-mark-counts-less = Your higher marks came from reviewers who agree with others less often, so those count for less.
correction-toward-average =
    { $count ->
        [one] Another reviewer might have marked differently, so a mark like yours is moved toward the class's average.
       *[other] Other reviewers might have marked differently, so a mark like yours is moved toward the class's average.
    }
correction-like-higher-rated = Your answer has much in common with others that were rated highly.
correction-like-lower-rated = Answers that have much in common with yours were rated lower.
correction-class-up = Set beside all the class's reviews, the levels that you were given point to a higher mark.
correction-class-down = Set beside all the class's reviews, the levels that you were given point to a lower mark.
correction-teacher-higher = Your teacher graded a sample of the class's answers, which showed that classmates mark answers like yours too low.
correction-teacher-lower = Your teacher graded a sample of the class's answers, which showed that classmates mark answers like yours too high.
correction-median = On each thing that was rated, the middle one of your reviewers' marks counts, and not their average.
correction-model = A model allows for how strict your reviewers were, and for how they ordered the answers that they read.
your-grade-for-reviewing-is = Your grade for reviewing is { $grade }.
reviewing-part = { $points } of { $most } points: { $what }
reviewing-part-doing = you did { $done } of the { $asked } reviews that you were asked for.
reviewing-part-too-alike = the answers that you read were too alike to compare your marks with others', which costs you nothing.
reviewing-part-agreeing =
    { $count ->
        [one] for placing the answer above or below the average as its other reviewers did.
       *[other] for telling stronger answers from weaker ones as their other reviewers did. Being strict or generous costs nothing.
    }
reviewing-part-comments =
    { $count ->
        [0] none of your reviews has comments that were written for that answer, with at least { $words } different words.
        [one] one of your reviews has comments that were written for that answer, with at least { $words } different words.
       *[other] { $count } of your reviews have comments that were written for that answer, with at least { $words } different words.
    }
reviewing-part-helpful =
    { $count ->
        [one] { $points } more points: an author found one of your reviews helpful.
       *[other] { $points } more points: authors found { $count } of your reviews helpful.
    }

### What nothing says any more, but stored grades and logs still name.

classmates-gave-marks-with-mean = { $count } classmates reviewed your answer and gave it { $marks }: a plain mean of { $mean }.
fault-applies = “{ $name }” applies to your answer
fault-does-not-apply = “{ $name }” does not apply
grade-because = Your grade is { $grade } because { $because }.
grade-because-although = Your grade is { $grade } because { $because }, although { $although }.
label-met = “{ $name }” was met
label-not-met = “{ $name }” was not met
label-rated = “{ $name }” was rated { $level }
marks-are-corrected = Everyone's marks are then corrected in the same way:
reviewing-grade-for-agreeing = Up to as many again come from putting the answers in the same order as their other reviewers did, and you earned { $points }. Being strict or generous costs nothing, and giving every answer the same marks earns none of these.
reviewing-grade-for-doing = Your grade for reviewing is { $grade }. You did { $done } of the { $required } reviews asked of you, which earns { $points } of 50 points.
reviewing-grade-for-one = Up to as many again come from placing the answer above or below the class's average as its other reviewers did, and you earned { $points }.
reviewing-grade-too-alike = The answers that you read were too alike to judge your marks by, so you get as many again.
step-harsh-reviewers = Your reviewers marked other answers lower than the rest of the class did
step-lenient-reviewers = Your reviewers marked other answers higher than the rest of the class did
step-like-stronger = Its content, and its place among the answers that your reviewers read, are like those of stronger answers
step-like-weaker = Its content, and its place among the answers that your reviewers read, are like those of weaker answers
step-lucky = A few marks can be lucky, so your other labels and the class's average count a little too
step-median = Your grade is the middle one of the marks
step-model = A model weighs how harsh your reviewers were, how they ordered the answers that they read, and the class's average
step-reliable-higher = Reviewers who usually agree with others count for more, and yours gave the higher marks
step-reliable-lower = Reviewers who usually agree with others count for more, and yours gave the lower marks
step-teacher-higher = Your teacher graded a sample of answers, and puts those like yours higher than this
step-teacher-lower = Your teacher graded a sample of answers, and puts those like yours lower than this
step-unlucky = A few marks can be unlucky, so your other labels and the class's average count a little too
top-marks-are-corrected = Those are top marks. Your grade is lower all the same, and that is no penalty. Top marks alone cannot show how far above others an answer stands, so everyone's marks are corrected in the same way:

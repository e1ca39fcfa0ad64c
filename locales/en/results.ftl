### What teachers are told of a class's results, and of whom to look at.

more = More
how-the-class-did = How the class did
average-grade-is =
    { $count ->
        [one] One student has a grade so far, which is <b>{ $grade }</b>.
       *[other] The average of the { $count } grades is <b>{ $grade }</b>.
    }
class-found-hardest = The class did worst on “{ $hardest }”, so that may be worth teaching again. It did best on “{ $easiest }”.
no-criterion-was-harder = The class did about as well on every criterion.
reviewers-disagreed-most-on = Reviewers disagreed most on “{ $name }”. Clearer descriptors or a practice example would help there.
reviewers-agreed-alike = Reviewers agreed about as well on every criterion.
answers-to-look-at = Answers to look at
reviewers-to-look-at = Reviewers to look at
nothing-stands-out = Nothing stands out.
see-all-count = See all { $count }
criterion-by-criterion = Criterion by criterion
how-often-each-level-was-chosen = The bars show how often reviewers chose each level.
criterion-average-and-gap = The average is { $average }% of the way to the best level. A reviewer is typically { $gap }% of the scale from the others.
why-this-student = Why this student?
largest-changes-come-first = The grades that differ most from their reviews come first.
why-teacher = A teacher graded it.
why-text = Nobody reviewed it, so it was graded from its text.
why-plain = It is the average of its reviews.
why-adjusted = It has a late penalty or an adjustment.
why-strict-reviewers = Its reviewers were strict.
why-generous-reviewers = Its reviewers were generous.
why-odd-reviewer = A reviewer who often disagrees with others counts for less.
why-toward-average = A few reviews are not certain, so it moved toward the class's average.
why-compared-with-class = It was compared with the class's other answers and reviews.
why-you-grade-higher = Teachers graded answers like it higher than the students did.
why-you-grade-lower = Teachers graded answers like it lower than the students did.
why-median = It has the middle mark of its reviews.
with-points-for-reviewing = with { $points } for reviewing
what-more-has = Charts of the corrections, a map of the answers, and figures for each reviewer.
more-about-the-results = More about the results
back-to-results = Back to the results
reviewed-answers-average = The answers that were reviewed earn <b>{ $grade }</b> on average, where the plain mean gives { $mean }. Of them, <b>{ $up }</b> went up and <b>{ $down }</b> went down by more than 5% of the scale.
caution-with-few-marks = Caution with only a few marks
comparisons-that-others-made-too = Also made by another reviewer
a-review-contradicts-itself = A reviewer's overall mark is far from the levels that they chose for the criteria.
overall-mark-contradicts-criteria = This overall mark is far from the levels chosen for the criteria.
it-largely-repeats-another = It largely repeats another answer.
repeat-another-answer = Repeat another answer
percent-is-in-another-answer = About { $percent }% of its wording is also in another answer.
compare-them-side-by-side = Compare them side by side
two-answers-side-by-side = Two answers side by side
all-answers-that-repeat-another = All answers that repeat another
how-to-read-the-comparison = The marked passages are in both. About { $percent }% of the first answer is in the second, without counting the question, quotations, or phrases that many students use. This does not show who copied, if anyone did, and it changes no grade.
an-answer-that-is-gone = An answer that has been deleted
of-an-earlier-cohort = Earlier cohort
handed-in-on-date-sentence = Handed in on { $date }.
count-answers-are-worth-a-look =
    { $count ->
        [one] { $count } answer is worth a look, and its page says why. Its grade follows the reviews unless you give your own:
       *[other] { $count } answers are worth a look, and their pages say why. Their grades follow the reviews unless you give your own:
    }
wrote-odd-reviews = Wrote reviews to look at
sent-reviews-in-haste = They sent { $count } of their { $total } reviews in under { $seconds } seconds.
repeated-a-comment =
    { $count ->
        [one] They wrote the same comment twice.
       *[other] They repeated a comment { $count } times.
    }
same-comment-as-before = Same comment as before
sent-after-time = Sent { $time } after it was opened
count-seconds =
    { $count ->
        [one] { $count } second
       *[other] { $count } seconds
    }
count-minutes = { $count } minutes
count-hours = { $count } hours
count-words-of-comment =
    { $count ->
        [0] No comment
        [one] One word of comment
       *[other] { $count } words of comment
    }
hasty-reviews = Reviews sent in under 30 seconds
repeated-comments = Repeated comments
grade-for-reviewing-is = Grade for reviewing: { $grade }
reviewing-out-of = Reviewing, of { $most }
peers-mean-out-of = Peers' mean, of { $most }
grade-count-answers-yourself =
    { $count ->
        [one] Grade one answer yourself
       *[other] Grade { $count } answers yourself
    }
start-grading = Start grading
answer-number-of-total = Grade answer { $number } of { $total }
a-few-more-remove-the-largest-errors = The grades are on your scale. A few more would remove the largest errors that are left.
see-what-more-would-gain = See what more would gain
should-you-grade-more = Should you grade more?
what-the-next-answers-are = Each further set has the answers that matter most: one whose reviews are far apart, one that may be the best, one near the pass mark, and those whose grades are most likely to be off.
expected-error-falls =
    { $is_numeric ->
        [true] A grade is now typically about <b>{ $now }</b> points from what you would give. After the next set, that should be about <b>{ $next }</b>.
       *[other] A grade is now typically about <b>{ $now }</b> levels from what you would give. After the next set, that should be about <b>{ $next }</b>.
    }
grade-the-next-count =
    { $count ->
        [one] Grade the next one
        [5] Grade the next five
       *[other] Grade the next { $count }
    }
expected-error-as-you-grade-more = The typical error in a grade falls as you grade more answers
further-answers-you-grade = Further answers that you grade
typical-error = Typical error
teachers-grade-lacks-a-level = Your grade has no level for a criterion that now has a weight. Choose one, and save the grade again.
points-changed-since-the-run = The rubric's points or weights have changed. They count once you run grading again and release it for the whole class.

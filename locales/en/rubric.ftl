### The rubric: editing it, filling it in, and reading it from a spreadsheet.

rubric = Rubric
criterion = Criterion
criteria = Criteria
comments = Comments
total = Total
weight = Weight
descriptor = Descriptor
descriptor-hint = What this level looks like
level-name = Name of the level
level-number = Level { $number }
points-inline = points
overall-mark = Overall mark
overall-mark-hint = Reviewers give it beside the criteria, and it becomes the grade. Words are spread evenly from 0 to 100% in the gradebook.
one-a-line-worst-first = (one on each line, the worst first)
only-a-comment = Only a comment
criterion-number = Criterion { $number }
describe-the-criterion = Describe the criterion
add-a-criterion = Add a criterion
add-level-to-criterion-number = Add a level<span class="unseen"> to criterion { $number }</span>
move-criterion-number-up = Move <span class="unseen">criterion { $number } </span>up
remove-criterion-number = Remove criterion { $number }
remove-level-number = Remove level { $number }
where-the-grade-comes-from = Where does the grade come from?
marking-sum = It is added up from the criteria, by their weights
marking-overall = Reviewers give a separate overall mark
marking-none = There is no grade, and students get only feedback
weights-add-up-to = The weights add up to <output>{ $total }</output>, and each counts as its share of that. A criterion's best level earns its whole weight, and the others earn in proportion to their points.
lowest-level-earns-nothing = The lowest level earns nothing even if it has points, as in Moodle's Workshop
require-comment-on-each-criterion = Reviewers must comment on each criterion
require-comment-on-the-whole = Reviewers must comment on the answer as a whole
least-words-in-a-comment = words at least, in each comment that they must write
paste-or-upload-a-rubric = Paste or upload a rubric from a spreadsheet
how-to-lay-out-the-sheet = Give each criterion a row and each level a column. The first row names the levels with their points, such as “Pass (2)”. The sheet replaces the criteria below, and nothing is saved until you have checked them.
paste-the-cells-here = Paste the cells here
example-sheet = Criterion, Weight, Fail (0), Pass (2), Distinction (4)
or-choose-a-sheet = Or choose an XLSX or CSV file
fill-in-the-rubric = Fill in the rubric
filled-in-from-sheet =
    { $count ->
        [one] One criterion was read from your sheet. Check its weight and points, and then save.
       *[other] { $count } criteria were read from your sheet. Check their weights and points, and then save.
    }
sheet-cannot-be-read = { $name } cannot be read as a rubric: { $why }.
pasted-sheet-cannot-be-read = The pasted cells cannot be read as a rubric: { $why }.
sheet-is-not-csv-or-xlsx = it is neither an XLSX file nor a CSV file in UTF-8
sheet-has-no-headings = no row above the criteria names two levels or more
sheet-has-no-criteria = there is no criterion below the row that names the levels
sheet-weight-is-no-number = the weight of “{ $name }” is “{ $text }”, which is not a number
sheet-heading-has-a-range = “{ $heading }” gives a range, so it is not clear what the level is worth. Give each level one number, such as “Merit (65)”
sheet-level-has-no-points = it is not clear what the level “{ $name }” is worth. Put each level's points after its name, such as “{ $name } (2)”
rubric-is-in-use = Answers have been rated on this rubric. You can change its words, points and weights. You cannot add, remove or reorder criteria or levels, change a range of numbers, or change where the grade comes from.
rubric-was-changed-meanwhile = The rubric was changed while you had it open. Please choose the levels again.
rubric-has-too-many-criteria = A rubric can have { $limit } criteria at most.
name-of-criterion-number = The name of criterion { $number }
criterion-number-needs-name = Criterion { $number } needs a name.
two-criteria-are-named-name = Two criteria are named “{ $name }”.
has-level-without-name = has a level without a name
needs-points-for-each-level = needs points for each level, from 0 to { $largest } with two decimals at most
needs-points-in-order = needs points that rise or fall from its first level to its last
needs-a-weight = needs a weight from 0 to { $largest }
has-too-long-a-description = has a description or a descriptor of more than { $limit } characters
criterion-has-no-weight = “{ $name }” has no weight. Type 0 if it should not count toward the grade.
adding-up-needs-a-weight = To add the grade up from the criteria, at least one of them needs levels and a weight.
least-words-out-of-range = The least length of a comment is a whole number of words, up to { $limit }.
criterion-takes-a-number =
    { $any ->
        [true] “{ $criterion }” takes a number from { $min } to { $max }.
       *[other] “{ $criterion }” takes a number from { $min } to { $max }, in steps of { $step }.
    }
choose-level-for-criterion = Choose a level for “{ $criterion }”.
give-levels-or-total = Choose a level for every criterion that counts, or give a total of your own.
or-your-own-total = Or a total of your own, in percent
total-is-not-yours-to-give = The total is added up from the levels, so it cannot be typed.
write-your-feedback = Write a comment or choose a level.
the-comment-on-criterion = The comment on “{ $criterion }”
comment-on-criterion = Comment<span class="unseen"> on { $criterion }</span>
comment-is-too-short =
    { $least ->
        [one] { $what } is missing.
       *[other] { $what } needs at least { $least } words.
    }
at-least-count-words = (at least { $count } words)
these-levels-add-up-to = These levels add up to
a-number-from-min-to-max = A number from { $min } to { $max }.
reviewers-comment-on-this = Reviewers write a comment on this.
see-the-rubric = See the rubric that your answer will be rated on
how-criteria-add-up =
    { $from_lowest ->
        [true] Each criterion is worth the percentage beside its name. Its best level earns all of that, and its lowest level none.
       *[other] Each criterion is worth the percentage beside its name. Its best level earns all of that, and the other levels earn in proportion to their points.
    }
you-get-feedback-and-no-grade = In this activity your answer gets feedback and no grade.
in-the-gradebook = In the gradebook
highest-grade = Highest grade
highest-grade-hint = Enter the same number as the maximum grade in this activity's settings in Moodle, before you release. Otherwise the gradebook shows the same share of its own maximum.
highest-grade-for-reviewing = Highest grade for reviewing
highest-grade-is-out-of-range = A highest grade is a number from 1 to { $largest } that the rounding can reach.
highest-grade-needs-numbers = An overall mark in words has no highest grade. Leave this empty.
rounding-needs-highest-grade = Give the highest grade too, so that the grades are still round numbers in Moodle's gradebook.
rounding = Rounding
round-grades-to = Round grades to
rounding-hundredths = two decimals
rounding-tenths = one decimal
rounding-halves = the nearest half
rounding-whole = a whole number
is-reviewing-graded = Is reviewing graded too?
reviewing-none = No
reviewing-in-one-grade = Yes, as a part of the same grade
reviewing-in-own-column = Yes, in a second gradebook column
reviewing-share = Share for reviewing, %
reviewing-share-is-out-of-range = The share for reviewing is a whole number from 1 to 99.
one-grade-needs-numbers = Reviewing can be a part of the grade only if that grade is a number.
reviewing-column-has-been-released = Grades for reviewing have been released to their own column, so as a part of the same grade they would count twice.
count-comments-in-reviewing = Count comments too. A review that its author finds helpful can gain points, and none can lose any by a vote.
setting-comments-count = Comments count toward the grade for reviewing
lighter-load-needs-a-grade = Without a grade, an answer that nobody reviews gets nothing, so every answer has to be reviewed.
no-grade-to-adjust = This activity gives no grade, so there is none to adjust.
workshop-needs-a-grade = This activity gives no grade, so it has nothing to write into the Workshop.
feedback-is-not-in-the-gradebook = This activity gives feedback and no grade for the answer, so that goes to no gradebook column.
students-will-see-their-feedback =
    { $count ->
        [one] One student will see their feedback.
       *[other] { $count } students will see their feedback.
    }
your-own-feedback = Your own feedback
more-settings = More settings
save-draft-and-preview = Save as a draft and preview
draft-is-saved-and-closed = The draft is saved. Students see nothing of it until you open it from the settings.
this-is-a-draft = This is a draft
students-see-nothing-of-a-draft = Students see nothing of it until it is opened from the settings.
finish-and-open-it = Finish it and open it
your-teacher-has-not-opened-it = Your teacher has not opened it yet. Please come back later.
open-activity-cannot-be-a-draft = This activity has been opened to students, so it cannot be a draft again.
deadline-is-in-the-past = The deadline for answers has passed already. Choose a date in the future.
feedback-only = Feedback only
comments-and-no-grade = Classmates write comments, and there is no grade.
your-own-rubric = Your own rubric
paste-or-write-your-own = Paste it from a spreadsheet, or write it here.
what-works-well = What works well?
what-to-improve = What would improve it most?
levels-of-argument =
    Missing: There is no position, or it does not answer the question.
    Weak: There is a position, but the reasons do not support it.
    Sound: The position is clear and has reasons, with some gaps.
    Good: Each step of the reasoning follows from the last.
    Excellent: The reasoning is convincing, and it answers the strongest objection.
levels-of-evidence =
    Missing: Claims are made without any evidence.
    Weak: There is little evidence, or it does not bear on the claims.
    Sound: The main claims have evidence.
    Good: The evidence is well chosen, and explained.
    Excellent: The evidence is well chosen, and its limits are weighed.
levels-of-structure =
    Missing: The points come in no order.
    Weak: The reader often loses the thread.
    Sound: It has an opening, a middle and a conclusion.
    Good: Each paragraph makes one point, in a sensible order.
    Excellent: Every part moves the argument forward.
levels-of-style =
    Missing: Much of it cannot be understood.
    Weak: Mistakes in spelling or grammar get in the way.
    Sound: It can be followed, though there are mistakes.
    Good: It is clear, with few mistakes.
    Excellent: It is clear and exact throughout.
levels-would-change-their-meaning = Reviewers have chosen levels of “{ $name }”. Moving their names along or turning their order round would change what they meant. Keep each level in its place.
collecting-prepares-the-feedback = Collect the reviews into each student's feedback. Students see nothing until you release it.
collect-the-feedback = Collect the feedback
needs-your-feedback = Needs your feedback
release-the-feedback = Release the feedback
feedback-appears-after-release = Any feedback on your answer appears here once your teacher has released it.
comments-count-from-words = Your comments count toward your grade for reviewing if they have at least { $words } different words in all.

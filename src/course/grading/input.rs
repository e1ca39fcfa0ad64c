//! Carrying a run out: from the stored reviews to the mathematics, and back.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{AnswerResult, Counted, LabelReport, Recipe, Report};
use crate::course::workshop::Workflow;
use crate::course::{Assignment, Error, Label, Result, Rubric, practice};
use crate::peer::multitask::Judgments;
use crate::peer::{self, Basis, Class, Estimate, Grades, Mark, Method, StaffMark};
use crate::statistics::quantile;
use crate::store::runs::{self, Run, State};
use crate::store::{AnswerId, Conn, MemberId, RunId, activities, answers, files, members, reviews, staff_grades};

/// A grade from text alone is near the top if it is above this share of all grades, or of those from text alone.
const TOP: f64 = 0.9;

/// Everything that a run reads, taken from one snapshot.
pub struct Input {
    run: Run,
    rubric: Rubric,
    class: Class,
    /// In the order of the class's answers.
    results: Vec<(AnswerId, AnswerResult)>,
    /// In the order of the class's graders.
    graders: Vec<MemberId>,
}

pub struct Output {
    run: Run,
    answers: Vec<(AnswerId, String)>,
    reviewers: Vec<(MemberId, String)>,
}

/// Nothing if the run has ended, or a later one has been asked for.
pub fn gather(conn: &mut Conn, id: RunId) -> Result<Option<Input>> {
    let run = runs::get(conn, id)?;
    if run.state != State::Working || runs::newest(conn, run.activity_id)?.is_some_and(|newest| newest.id != id) {
        return Ok(None);
    }
    let activity = activities::find(conn, run.activity_id)?.ok_or(Error::NotFound)?;
    let assignment = Assignment::load(conn, &activity)?.ok_or(Error::NotFound)?;
    let Assignment { rubric, rubric_id, settings, .. } = assignment.clone();
    let staff: HashSet<MemberId> = members::staff(conn, activity.course_id)?.iter().map(|member| member.id).collect();
    let mut authors = answers::of_activity(conn, activity.id)?;
    authors.retain(|(_, author)| !staff.contains(author));

    let extensions = crate::course::cases::extensions(&crate::store::cases::of_activity(conn, activity.id)?);
    let fresh = |(answer, author): &(answers::Answer, MemberId)| {
        (
            answer.id,
            AnswerResult {
                revision: answer.revision,
                late: settings.schedule.extended(extensions.get(author).copied()).is_late(answer.handed_in_at),
                ..AnswerResult::default()
            },
        )
    };
    let mut results: BTreeMap<AnswerId, AnswerResult> = authors.iter().map(fresh).collect();
    let place: HashMap<AnswerId, usize> = results.keys().copied().zip(0..).collect();
    let mut graders: Vec<MemberId> = authors.iter().map(|(_, author)| *author).collect();
    let mut grader_place: HashMap<MemberId, usize> = graders.iter().copied().zip(0..).collect();
    let mut class = Class { labels: model_labels(&rubric), ..Class::default() };
    let mut texts: HashMap<AnswerId, String> =
        answers::texts(conn, activity.id, 0)?.into_iter().map(|(answer, text)| (answer.id, text)).collect();
    class.answers = results
        .keys()
        .map(|id| peer::Answer { text: texts.remove(id).unwrap_or_default(), authors: Vec::new() })
        .collect();
    for (grader, (answer, _)) in authors.iter().enumerate() {
        class.answers[place[&answer.id]].authors.push(grader);
    }

    for (answer, file) in files::of_activity(conn, activity.id)? {
        let (Some(result), Some(&at)) = (results.get_mut(&answer), place.get(&answer)) else { continue };
        result.incomplete |= file.format.is_empty();
        class.answers[at].text.extend(["\n\n", &file.text]);
    }

    let method = serde_json::from_str::<Recipe>(&run.recipe)?.method;
    let (plain, imported) =
        (matches!(method, Method::Mean | Method::Median), settings.workflow == Workflow::HandInAndReview);
    let mut finished = reviews::finished_levels(conn, activity.id)?;
    // A teacher's assessment comes after the peers', because what it counts as depends on whether there are any.
    finished.sort_by_key(|review| staff.contains(&review.1));
    for (review, reviewer, id, levels, weight) in finished {
        let Some(result) =
            results.get_mut(&id).filter(|_| weight > 0.0 && (imported || grader_place.contains_key(&reviewer)))
        else {
            continue;
        };
        let (answer, levels): (usize, Vec<Option<f64>>) = (place[&id], serde_json::from_str(&levels)?);
        if staff.contains(&reviewer) && method == Method::Calibrated && result.reviews.iter().any(|it| it.by_peer) {
            result.anchor = levels;
            continue;
        }
        let grader = *grader_place.entry(reviewer).or_insert_with(|| {
            graders.push(reviewer);
            graders.len() - 1
        });
        let own = class.answers[answer].authors.contains(&grader);
        if own && !plain {
            continue;
        }
        for (label, (scale, level)) in rubric.all().zip(&levels).enumerate() {
            class.marks.extend(level.map(|level| Mark { grader, answer, label, level: scale.upright(level), weight }));
        }
        result.reviews.push(Counted {
            review,
            levels,
            weight: if plain { weight } else { 1.0 },
            by_peer: !own && !staff.contains(&reviewer),
        });
    }
    class.graders = graders.len();
    if method == Method::Calibrated {
        add_practice(conn, &assignment, &grader_place, &mut class)?;
    }
    for grade in staff_grades::of_activity(conn, activity.id)?.into_iter().filter(|grade| grade.anchor) {
        let Some(result) = results.get_mut(&grade.answer_id) else { continue };
        result.anchor = serde_json::from_str(&grade.levels)?;
    }
    for (answer, result) in results.values().enumerate() {
        for (label, (scale, level)) in rubric.all().zip(&result.anchor).enumerate() {
            class.staff.extend(level.map(|level| StaffMark { answer, label, level: scale.upright(level) }));
        }
    }
    let run = Run { rubric_id, evidence: activity.evidence, ..run };
    Ok(Some(Input { run, rubric, class, results: results.into_iter().collect(), graders }))
}

/// Examples go after the real answers. Everyone rates the same ones, which shows how each reviewer differs from the
/// class. The teacher's ratings of them stay out, because students see those and could pass them on.
fn add_practice(
    conn: &mut Conn,
    assignment: &Assignment,
    graders: &HashMap<MemberId, usize>,
    class: &mut Class,
) -> Result<()> {
    for example in practice::examples(conn, assignment)?.into_iter().filter(|example| example.rating.is_some()) {
        let answer = class.answers.len();
        class.answers.push(peer::Answer { text: example.text, authors: Vec::new() });
        for exercise in crate::store::practice::of_example(conn, assignment.id(), example.id)? {
            let Some(&grader) = graders.get(&exercise.member_id) else { continue };
            if assignment.still_reads_like(conn, exercise.rubric_id)? {
                let levels: Vec<f64> = serde_json::from_str(&exercise.levels)?;
                let mark = |(label, (scale, level)): (usize, (&Label, f64))| Mark {
                    grader,
                    answer,
                    label,
                    level: scale.upright(level),
                    weight: 1.0,
                };
                class.marks.extend(assignment.rubric.all().zip(levels).enumerate().map(mark));
            }
        }
    }
    Ok(())
}

fn model_labels(rubric: &Rubric) -> Vec<peer::Label> {
    let label = |(i, label): (usize, &Label)| {
        let (min, max, _) = label.scale.range();
        peer::Label { name: if i == rubric.labels.len() { peer::OVERALL.to_owned() } else { i.to_string() }, min, max }
    };
    rubric.all().enumerate().map(label).collect()
}

impl Input {
    /// The long part, which needs no database.
    pub fn grade(mut self, progress: peer::Progress) -> Result<Output> {
        let recipe: Recipe = serde_json::from_str(&self.run.recipe)?;
        let mut grades = peer::estimate(&self.class, recipe.method, recipe.seed, progress);
        if grades.reviewers.is_empty() {
            grades.reviewers = peer::judge_reviewers(&self.class);
        }
        // Practice has served the estimate, and is no part of what is counted or reported.
        let (real, overall) = (self.results.len(), self.rubric.labels.len());
        for mark in self.class.marks.iter().filter(|mark| mark.answer >= real && mark.label == overall) {
            grades.reviewers[mark.grader].reviews -= 1;
        }
        self.class.marks.retain(|mark| mark.answer < real);
        let report = serde_json::to_string(&self.report(&grades))?;
        let overall = grades.cells.column(self.rubric.labels.len());
        let unread = |cell: &&Estimate| cell.basis == Basis::TextOnly;
        let top = quantile(overall.iter().flatten().map(|cell| cell.grade), TOP)
            .min(quantile(overall.iter().flatten().filter(unread).map(|cell| cell.grade), TOP));
        let ranks = grades.check_ranks();
        let result = |(i, (id, result)): (usize, (AnswerId, AnswerResult))| {
            let result = AnswerResult {
                estimates: self
                    .rubric
                    .all()
                    .zip(grades.cells.row(i))
                    .map(|(label, cell)| cell.map(|cell| as_given(label, cell)))
                    .collect(),
                check_rank: ranks[i],
                steps: grades.steps[i],
                flag: grades.flags[i],
                near_top: overall[i].as_ref().filter(unread).is_some_and(|cell| cell.grade >= top),
                place: grades.map.as_ref().map(|map| map.answers[i]),
                ..result
            };
            Ok((id, serde_json::to_string(&result)?))
        };
        let reviewer = |(&member, reviewer)| Ok((member, serde_json::to_string(reviewer)?));
        Ok(Output {
            answers: self.results.into_iter().enumerate().map(result).collect::<Result<_>>()?,
            reviewers: self.graders.iter().zip(&grades.reviewers).map(reviewer).collect::<Result<_>>()?,
            run: Run { state: State::Finished, percent: 100, report, ..self.run },
        })
    }

    fn report(&self, grades: &Grades) -> Report {
        let (judgments, scatter) =
            (Judgments::new(&self.class.marks, self.class.labels.len()), peer::scatter(&self.class));
        let label = |i: usize| {
            let mut levels: Vec<f64> = self
                .results
                .iter()
                .flat_map(|(_, result)| &result.reviews)
                .filter_map(|review| *review.levels.get(i)?)
                .collect();
            levels.sort_by(f64::total_cmp);
            LabelReport {
                given: levels.chunk_by(|a, b| a == b).map(|equal| (equal[0], equal.len())).collect(),
                disagreement: judgments.disagreement(i),
                scatter: scatter[i],
                direction: grades.map.as_ref().map(|map| map.labels[i]),
            }
        };
        let anchors = self.results.iter().filter(|(_, result)| !result.anchor.is_empty()).count();
        Report { labels: (0..self.class.labels.len()).map(label).collect(), text: grades.text, anchors }
    }
}

/// Turns an estimate for a fault back to the way that the template has it.
fn as_given(label: &Label, cell: Estimate) -> Estimate {
    let (a, b) = (label.upright(cell.low), label.upright(cell.high));
    Estimate { grade: label.upright(cell.grade), low: a.min(b), high: a.max(b), ..cell }
}

impl Output {
    pub fn save(&self, conn: &mut Conn) -> Result<()> {
        // A release in progress reads the results that this may drop.
        activities::lock(conn, self.run.activity_id)?;
        if runs::end(conn, &self.run)? {
            runs::save_results(conn, &self.run, &self.answers, &self.reviewers)?;
        }
        Ok(())
    }
}

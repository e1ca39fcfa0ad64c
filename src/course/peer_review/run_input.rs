//! Carrying a run out: from the stored reviews to the mathematics, and back.

use std::collections::{HashMap, HashSet};

use super::copies::{Sources, with_files};
use super::evidence::{self, Stored};
use super::outcome::mean_of;
use super::practice;
use super::runs::{AnswerResult, LabelReport, Recipe, Report};
use crate::course::activity::Assignment;
use crate::course::people::students::grouped;
use crate::course::rules::Rubric;
use crate::course::{Error, Result};
use crate::peer::frozen::{Corrected, Trend};
use crate::peer::multitask::Judgments;
use crate::peer::{self, Basis, Class, Estimate, Grades, Mark, Method, StaffMark, Steps};
use crate::statistics::quantile;
use crate::store::runs::{self, Run, State};
use crate::store::{AnswerId, Conn, Db, MemberId, RunId, activities, answers, files, members, reviews, staff_grades};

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
    attempts: Option<i64>,
    sources: Sources,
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
    let rubric = assignment.rubric.clone();
    let method = serde_json::from_str::<Recipe>(&run.recipe)?.method;
    let staff: HashSet<MemberId> = members::staff(conn, activity.course_id)?.iter().map(|member| member.id).collect();
    let mut authors = answers::of_activity(conn, activity.id)?;
    authors.retain(|(_, author)| !staff.contains(author));
    let mut graders: Vec<MemberId> = authors.iter().map(|(_, author)| *author).collect();
    let mut grader_place: HashMap<MemberId, usize> = graders.iter().copied().zip(0..).collect();

    let mut texts = grouped(answers::texts(conn, activity.id, 0)?, |(answer, _)| answer.id);
    let mut files = grouped(files::of_activity(conn, activity.id)?, |(answer, _)| *answer);
    let mut sent = grouped(reviews::sent_in(conn, activity.id)?, |review| review.answer_id);
    let own_grades = grouped(staff_grades::of_activity(conn, activity.id)?, |grade| grade.answer_id);
    let mut class = evidence::empty_class(&rubric);
    let mut results = Vec::new();
    let mut weighed = Vec::new();
    for (place, team) in authors.chunk_by(|(a, _), (b, _)| a.id == b.id).enumerate() {
        let (answer, _) = team[0];
        let authors: Vec<MemberId> = team.iter().map(|(_, author)| *author).collect();
        let sent = sent.remove(&answer.id).unwrap_or_default();
        let own_grade = own_grades.get(&answer.id).and_then(|grades| grades.first());
        let stored = Stored { answer, authors: &authors, sent: sent.iter().collect(), own_grade };
        let evidence = stored.weigh(&assignment, method, |review| staff.contains(&review.reviewer_id))?;
        let files = files.remove(&answer.id).unwrap_or_default();
        let typed = texts.remove(&answer.id).into_iter().flatten().map(|(_, text)| text).collect();
        let text = with_files(typed, files.iter().map(|(_, file)| file));
        class.answers.push(peer::Answer { text, authors: authors.iter().map(|author| grader_place[author]).collect() });
        let anchor = evidence::points(&rubric, &evidence.anchor);
        class.staff.extend(anchor.map(|(label, level)| StaffMark { answer: place, label, level }));
        let result = AnswerResult {
            revision: answer.revision,
            incomplete: files.iter().any(|(_, file)| file.format.is_empty()),
            reviews: evidence.counted().cloned().collect(),
            anchor: evidence.anchor,
            ..AnswerResult::default()
        };
        results.push((answer.id, result));
        weighed.extend(evidence.reviews.into_iter().map(|review| (place, review)));
    }
    weighed.sort_by_key(|(_, review)| (staff.contains(&review.reviewer), review.counted.review));
    for (answer, review) in weighed {
        let grader = *grader_place.entry(review.reviewer).or_insert_with(|| {
            graders.push(review.reviewer);
            graders.len() - 1
        });
        class.marks.extend(review.marks(&rubric, grader, answer));
    }
    class.graders = graders.len();
    class.pass_mark = class.labels.last().map(|overall| overall.share(assignment.pass_mark()));
    let mut attempts = None;
    if method == Method::Calibrated {
        add_practice(conn, &assignment, &grader_place, &mut class)?;
        attempts = Some(crate::store::practice::attempts(conn, activity.id)?);
    }
    let run = Run { rubric_id: assignment.rubric_id, ..run };
    let sources = Sources::load(conn, &assignment)?;
    Ok(Some(Input { run, rubric, class, results, graders, attempts, sources }))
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
                let levels = assignment.rubric.with_total(serde_json::from_str(&exercise.levels)?);
                let levels = evidence::points(&assignment.rubric, &levels);
                class.marks.extend(levels.map(|(label, level)| Mark { grader, answer, label, level, weight: 1.0 }));
            }
        }
    }
    Ok(())
}

impl Input {
    /// The long part, which needs no database.
    pub fn grade(mut self, progress: peer::Progress) -> Result<Output> {
        let recipe: Recipe = serde_json::from_str(&self.run.recipe)?;
        let texts: Vec<(AnswerId, &str)> = self.results.iter().map(|it| it.0).zip(self.class.texts()).collect();
        let (mut grades, repeats) = rayon::join(
            || peer::estimate(&self.class, recipe.method, recipe.seed, progress),
            || self.sources.find(self.run.activity_id, &texts),
        );
        if grades.reviewers.is_empty() {
            grades.reviewers = peer::judge_reviewers(&self.class);
        }
        // Practice has served the estimate, and is no part of what is counted or reported.
        let real = self.results.len();
        let practised = self.class.marks.iter().filter(|mark| mark.answer >= real);
        for (grader, _) in practised.map(|mark| (mark.grader, mark.answer)).collect::<HashSet<_>>() {
            grades.reviewers[grader].reviews -= 1;
        }
        self.class.marks.retain(|mark| mark.answer < real);
        let report = serde_json::to_string(&self.report(&grades))?;
        let overall = grades.cells.column(self.rubric.criteria.len());
        let unread = |cell: &&Estimate| cell.basis == Basis::TextOnly;
        let top = quantile(overall.iter().flatten().map(|cell| cell.grade), TOP)
            .min(quantile(overall.iter().flatten().filter(unread).map(|cell| cell.grade), TOP));
        let ranks = grades.check_ranks();
        let result = |(i, (id, result)): (usize, (AnswerId, AnswerResult))| {
            let result = AnswerResult {
                estimates: evidence::as_levels(&self.rubric, grades.cells.row(i)),
                check_rank: ranks[i],
                steps: grades.steps[i],
                flag: grades.flags[i],
                near_top: overall[i].as_ref().filter(unread).is_some_and(|cell| cell.grade >= top),
                place: grades.map.as_ref().map(|map| map.answers[i]),
                repeats: repeats[i],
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
        let judgments = Judgments::new(&self.class.marks, self.class.labels.len());
        let scatter = peer::scatter(&self.class);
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
        let corrected = |((_, result), steps): (&(AnswerId, AnswerResult), &Option<Steps>)| {
            Some(Corrected { plain: mean_of(&result.reviews)?, steps: (*steps)? })
        };
        let corrected: Vec<Corrected> = self.results.iter().zip(&grades.steps).filter_map(corrected).collect();
        Report {
            labels: (0..self.class.labels.len()).map(label).collect(),
            text: grades.text,
            anchors,
            trend: Trend::fit(&corrected),
            attempts: self.attempts,
            expected_errors: grades.expected_errors.clone(),
        }
    }
}

impl Output {
    /// Stores the results a slice at a time. Nobody reads them until the run is finished, which comes last.
    pub async fn save(mut self, db: &Db) -> Result<()> {
        let run = self.run.clone();
        db.in_slices(move |conn| runs::drop_unfinished(conn, run.id)).await?;
        db.in_slices(move |conn| self.save_some(conn)).await?;
        db.in_slices(move |conn| {
            // A release that is being decided reads the results that this may drop.
            activities::lock(conn, run.activity_id)?;
            runs::drop_earlier(conn, &run)
        })
        .await?;
        Ok(())
    }

    fn save_some(&mut self, conn: &mut Conn) -> Result<bool> {
        activities::lock(conn, self.run.activity_id)?;
        if runs::get(conn, self.run.id)?.state != State::Working {
            return Err(Error::NotFound);
        }
        runs::add_results(conn, self.run.id, &self.answers.split_off(self.answers.len().saturating_sub(runs::BATCH)))?;
        runs::add_reviewers(
            conn,
            self.run.id,
            &self.reviewers.split_off(self.reviewers.len().saturating_sub(runs::BATCH)),
        )?;
        if self.answers.is_empty() && self.reviewers.is_empty() {
            runs::end(conn, &self.run)?;
            return Ok(false);
        }
        Ok(true)
    }
}

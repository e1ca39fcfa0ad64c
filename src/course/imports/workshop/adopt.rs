//! Setting an activity up from its Workshop, whose form becomes the template.

use crate::clock::{DAY, Time};
use crate::course::activity::workshop::Connection;
use crate::course::activity::{Actor, Assignment};
use crate::course::imports::copies;
use crate::course::peer_review::practice;
use crate::course::rules::{Label, LighterLoad, MAX_TEXT, PeerSettings, Problems, Rubric, Scale, Schedule, Workflow};
use crate::course::settings::{self, starters};
use crate::course::{Result, not_now};
use crate::language::{Language, say};
use crate::moodle::{self, Criterion, Levels, Workshop};
use crate::store::activities::{Activity, ActivityKind};
use crate::store::staff_grades::{self, StaffGrade};
use crate::store::{Conn, rubrics};

const MAX_WORDS: usize = 20;

fn scale(levels: &Levels) -> Option<Scale> {
    match levels {
        Levels::Named(levels) if levels.len() <= MAX_WORDS => {
            Some(Scale::Words(levels.iter().map(|(_, name)| name.clone()).collect()))
        }
        Levels::Named(levels) => Some(Scale::Numbers { min: 0.0, max: levels.len() as f64 - 1.0, step: 1.0 }),
        Levels::Points(max) => Some(Scale::Numbers { min: 0.0, max: max.min(10_000.0), step: 1.0 }),
        Levels::None => None,
    }
}

/// The criteria that have marks and become labels, each with its place in the form.
fn marked(workshop: &Workshop) -> impl Iterator<Item = (usize, &Criterion)> {
    let criteria = workshop.form.iter().flat_map(|form| &form.criteria).enumerate();
    criteria.filter(|(_, it)| it.levels != Levels::None).take(Rubric::MAX_LABELS)
}

/// An assessment's marks as levels of the labels, with its grade last.
pub(super) fn levels(workshop: &Workshop, marks: &[Option<f64>], grade: f64) -> Vec<Option<f64>> {
    let level = |(i, criterion): (usize, &Criterion)| match (&criterion.levels, *marks.get(i)?) {
        (Levels::Named(levels), mark) => levels.iter().position(|(id, _)| Some(*id) == mark).map(|at| at as f64),
        (_, mark) => mark,
    };
    marked(workshop).map(level).chain([Some(grade)]).collect()
}

/// Where students review here, they give an overall grade themselves, and rate what the form only asks comments on.
pub fn rubric(workshop: &Workshop, workflow: Workflow, language: Language) -> Rubric {
    let text = |text: &str| text.chars().take(MAX_TEXT).collect::<String>();
    let question = if workshop.task.is_empty() { language.text(say("see-the-workshop")) } else { text(&workshop.task) };
    let mut labels = marked(workshop).filter_map(|(_, it)| Some(Label::new(&it.name, scale(&it.levels)?))).collect();
    let mut top = 100.0;
    if workflow != Workflow::HandInAndReview {
        top = 10.0;
        match &workshop.form {
            None => labels = starters::all(language).swap_remove(0).rubric.labels,
            Some(form) if !workshop.has_marks() => {
                labels = form
                    .criteria
                    .iter()
                    .take(Rubric::MAX_LABELS)
                    .map(|it| Label::new(&it.name, starters::quality(language)))
                    .collect();
            }
            Some(_) => {}
        }
    }
    let overall = Label::overall(Scale::Numbers { min: 0.0, max: top, step: 1.0 });
    Rubric { question, guidance: text(&workshop.guidance), model_answer: String::new(), labels, overall }
}

fn usual_settings(workshop: &Workshop, now: Time) -> PeerSettings {
    // Once the Workshop has moved on, its answers are all there are.
    let open = workshop.submissions_end.filter(|&end| end > now).unwrap_or(now + 7 * DAY);
    let answers_due = if workshop.phase < 30 { open } else { now };
    PeerSettings {
        schedule: Schedule::new(answers_due, true),
        reviews_due: workshop.assessments_end.filter(|&end| end > answers_due + DAY).unwrap_or(answers_due + 7 * DAY),
        reviews_each: 4,
        method: Default::default(),
        grade_reviewing: false,
        self_assessment: false,
        load: LighterLoad::default(),
        workflow: Workflow::Nothing,
    }
}

/// Follows a Workshop that has just been read. A template that students review on here is never replaced.
pub fn adopt(
    conn: &mut Conn,
    activity: &Activity,
    actor: &Actor,
    connection: &Connection,
    workshop: &Workshop,
) -> Result<()> {
    let workflow = connection.workflow;
    let before = Assignment::load(conn, activity)?;
    let assessed = workflow == Workflow::HandInAndReview;
    let language = Language::of(&actor.member.locale, "");
    if assessed && !workshop.has_marks() {
        return not_now(say("students-review-peerloom-instead").with("why", moodle::NO_MARKS));
    }
    let form_changed = connection.workshop.as_ref().is_none_or(|known| known.form != workshop.form);
    let original = if before.is_none() { original(conn, activity, actor)? } else { None };
    let template = match &before {
        Some(before) if before.settings.workflow == workflow && !(assessed && form_changed) => return Ok(()),
        Some(before) if !assessed => before.rubric.clone(),
        _ => original
            .as_ref()
            .filter(|_| !assessed)
            .map_or_else(|| rubric(workshop, workflow, language), |it| it.rubric.clone()),
    };
    let mut settings =
        before.as_ref().map_or_else(|| usual_settings(workshop, actor.now), |before| before.settings.clone());
    // A copy has the original's settings, and its new Workshop's dates.
    if let Some(copied) = original.as_ref().map(|it| it.settings.clone()).filter(|it| it.workflow == workflow) {
        let schedule =
            Schedule { opens_at: None, ended_at: None, answers_due: settings.schedule.answers_due, ..copied.schedule };
        settings = PeerSettings { schedule, reviews_due: settings.reviews_due, workflow: settings.workflow, ..copied };
    }
    if assessed && settings.workflow != workflow {
        let schedule = Schedule { opens_at: None, answers_due: actor.now, ..settings.schedule };
        settings = PeerSettings { schedule, reviews_due: actor.now, load: LighterLoad::default(), ..settings };
    }
    let mut problems = Problems::default();
    template.check(&mut problems);
    problems.refuse()?;
    settings::store(conn, activity, actor, ActivityKind::Peer, &template, &PeerSettings { workflow, ..settings })?;
    original.iter().filter(|_| !assessed).try_for_each(|source| practice::copy_examples(conn, source, actor))?;
    if before.is_some_and(|before| !before.rubric.reads_like(&template)) {
        keep_overall_grades(conn, activity, &template)?;
    }
    Ok(())
}

/// The activity that this one is a copy of.
fn original(conn: &mut Conn, activity: &Activity, actor: &Actor) -> Result<Option<Assignment>> {
    let course = crate::store::courses::get(conn, activity.course_id)?;
    let earlier = copies::earlier(conn, &course, &actor.member.subject)?;
    let original = copies::original(&earlier, activity).map(|it| Assignment::load(conn, &it.activity)).transpose()?;
    Ok(original.flatten())
}

/// Teachers' levels for the old labels would mean something else under the new ones.
fn keep_overall_grades(conn: &mut Conn, activity: &Activity, template: &Rubric) -> Result<()> {
    let Some((rubric_id, _)) = rubrics::newest(conn, activity.id)? else { return Ok(()) };
    for grade in staff_grades::of_activity(conn, activity.id)? {
        let levels: Vec<Option<f64>> = serde_json::from_str(&grade.levels)?;
        let levels = template.only_overall(Rubric::overall_of(&levels));
        staff_grades::save(conn, &StaffGrade { rubric_id, levels: serde_json::to_string(&levels)?, ..grade })?;
    }
    Ok(())
}

//! Setting an activity up from its Workshop, whose form becomes the rubric.

use super::form;
use crate::clock::{DAY, Time};
use crate::course::activity::workshop::Connection;
use crate::course::activity::{Actor, Assignment};
use crate::course::imports::copies;
use crate::course::peer_review::practice;
use crate::course::peer_review::rating::Rating;
use crate::course::rules::{LighterLoad, PeerSettings, Problems, Rubric, Schedule, Workflow};
use crate::course::settings;
use crate::course::{Result, not_now};
use crate::language::{Language, say};
use crate::moodle::{self, Workshop};
use crate::store::activities::{Activity, ActivityKind};
use crate::store::staff_grades::{self, StaffGrade};
use crate::store::{Conn, rubrics};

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
        grading: Default::default(),
        self_assessment: false,
        load: LighterLoad::default(),
        workflow: Workflow::Nothing,
    }
}

/// Follows a Workshop that has just been read. A rubric that students review on here is never replaced.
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
    let rubric = match &before {
        Some(before) if before.settings.workflow == workflow && !(assessed && form_changed) => return Ok(()),
        Some(before) if !assessed => before.rubric.clone(),
        _ => original
            .as_ref()
            .filter(|_| !assessed)
            .map_or_else(|| form::rubric(workshop, workflow, language), |it| it.rubric.clone()),
    };
    let mut settings =
        before.as_ref().map_or_else(|| usual_settings(workshop, actor.now), |before| before.settings.clone());
    // A copy has the original's settings, and its new Workshop's dates.
    if let Some(copied) = original.as_ref().map(|it| it.settings.clone()).filter(|it| it.workflow == workflow) {
        let schedule = Schedule {
            is_draft: false,
            opens_at: None,
            ended_at: None,
            answers_due: settings.schedule.answers_due,
            ..copied.schedule
        };
        settings = PeerSettings { schedule, reviews_due: settings.reviews_due, workflow: settings.workflow, ..copied };
    }
    if assessed && settings.workflow != workflow {
        let schedule = Schedule { is_draft: false, opens_at: None, answers_due: actor.now, ..settings.schedule };
        settings = PeerSettings { schedule, reviews_due: actor.now, load: LighterLoad::default(), ..settings };
    }
    let mut problems = Problems::default();
    rubric.check(&mut problems);
    problems.refuse()?;
    settings::store(conn, activity, actor, ActivityKind::Peer, &rubric, &PeerSettings { workflow, ..settings })?;
    original.iter().filter(|_| !assessed).try_for_each(|source| practice::copy_examples(conn, source, actor))?;
    if let Some(before) = before.filter(|before| !before.rubric.reads_like(&rubric)) {
        keep_overall_grades(conn, activity, &before.rubric, &rubric)?;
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

/// Teachers' levels for the old criteria would mean something else under the new ones.
fn keep_overall_grades(conn: &mut Conn, activity: &Activity, old: &Rubric, new: &Rubric) -> Result<()> {
    let Some((rubric_id, _)) = rubrics::newest(conn, activity.id)? else { return Ok(()) };
    for grade in staff_grades::of_activity(conn, activity.id)? {
        let rating = Rating::of_teacher(&grade)?;
        let mark = Rubric::overall_of(&old.with_total(rating.levels.clone()));
        let levels = serde_json::to_string(&new.only_overall(mark))?;
        let comment = rating.all_comments();
        staff_grades::save(
            conn,
            &StaffGrade { rubric_id, levels, comment, criterion_comments: String::new(), ..grade },
        )?;
    }
    Ok(())
}

//! Setting an activity up, and changing it in ways that cost no student what they have done.

mod differences;
pub mod rubric_file;
pub mod starters;

use crate::clock::Time;
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Assignment, Quiz, Role, Setup};
use crate::course::people::students;
use crate::course::rules::{Paper, PeerSettings, Phase, Problems, QuizSettings, Rubric, Rules, Schedule};
use crate::course::{Error, Result, invalid, not_now};
use crate::language::say;
use crate::peer::Method;
use crate::short::clusters::MAX_CLUSTERS;
use crate::store::activities::{self, Activity, ActivityKind};
use crate::store::grades::{self, Kind};
use crate::store::jobs::{self, Task};
use crate::store::{Conn, MemberId, answers, drafts, marks, members, reviews, rubrics, staff_grades};

/// Once levels have been given, only the rubric's words, points and weights may change.
pub fn structure_is_fixed(conn: &mut Conn, assignment: &Assignment) -> Result<bool> {
    Ok(reviews::any_finished(conn, assignment.id())? || !staff_grades::of_activity(conn, assignment.id())?.is_empty())
}

/// Once someone has begun to answer, questions can only be reworded.
pub fn questions_are_fixed(conn: &mut Conn, quiz: &Quiz) -> Result<bool> {
    Ok(drafts::any(conn, quiz.id())? || answers::any(conn, quiz.id())?)
}

/// Sets a peer review up, or changes it. `problems` are those that the form has found already.
pub fn save_peer(
    conn: &mut Conn,
    activity: &Activity,
    actor: &Actor,
    rubric: &Rubric,
    settings: &PeerSettings,
    mut problems: Problems,
) -> Result<()> {
    rubric.check(&mut problems);
    settings.check(&mut problems);
    settings.grading.check(rubric, &mut problems);
    if rubric.question.is_empty() && !settings.schedule.is_draft {
        problems.invalid("question", say("write-the-question"));
    }
    if settings.load.is_lighter() && !rubric.gives_grade() {
        problems.invalid("reviewer_share", say("lighter-load-needs-a-grade"));
    }
    check_opening(conn, activity, &settings.schedule, actor.now, &mut problems)?;
    if let Some(before) = Assignment::load(conn, activity)? {
        if structure_is_fixed(conn, &before)? {
            check_rewording(&before.rubric, rubric, &mut problems);
        }
        if settings.grading.is_combined() && grades::any(conn, activity.id, Kind::Reviewing)? {
            problems.not_now("reviewing_share", say("reviewing-column-has-been-released"));
        }
        check_duties(conn, &before, settings, actor.now, &mut problems)?;
        check_dates(conn, &Setup::Peer(before), settings.rules(activity.released_at), actor.now, &mut problems)?;
    }
    problems.refuse()?;
    store_peer(conn, activity, actor, rubric, settings)
}

/// The levels that have been given must keep their meaning.
fn check_rewording(old: &Rubric, new: &Rubric, problems: &mut Problems) {
    if !old.reads_like(new) {
        problems.not_now("", say("rubric-is-in-use"));
    } else if let Some((_, criterion)) = old.all().zip(new.all()).find(|(old, new)| old.is_displaced_by(new)) {
        problems.not_now("", say("levels-would-change-their-meaning").with("name", criterion.title()));
    }
}

/// The same as `save_peer`, for short answers.
pub fn save_quiz(
    conn: &mut Conn,
    activity: &Activity,
    actor: &Actor,
    paper: &Paper,
    settings: &QuizSettings,
    mut problems: Problems,
) -> Result<()> {
    paper.check(&mut problems);
    settings.schedule.check(&mut problems);
    check_opening(conn, activity, &settings.schedule, actor.now, &mut problems)?;
    if let Some(Setup::Quiz(before)) = Setup::load(conn, activity)? {
        if !before.paper.reads_like(paper) && questions_are_fixed(conn, &before)? {
            problems.not_now("", say("questions-can-only-be-reworded"));
        }
        // Once a level has been given, it must keep its meaning.
        for (part, (old, new)) in before.paper.questions.iter().zip(&paper.questions).enumerate() {
            if old.top != new.top
                && (activity.released_at.is_some() || !marks::of_question(conn, activity.id, part)?.is_empty())
            {
                problems.not_now(
                    &format!("question{part}"),
                    say("question-number-has-been-marked").with("number", part + 1),
                );
            }
        }
        check_dates(conn, &Setup::Quiz(before), settings.rules(activity.released_at), actor.now, &mut problems)?;
    }
    problems.refuse()?;
    store_quiz(conn, activity, actor, paper, settings)
}

/// An activity cannot open with a deadline in the past, or become a draft again once it has opened.
/// One that is made from a Quiz's responses is due at this very moment.
fn check_opening(
    conn: &mut Conn,
    activity: &Activity,
    new: &Schedule,
    now: Time,
    problems: &mut Problems,
) -> Result<()> {
    let was_open = Setup::load(conn, activity)?.is_some_and(|before| !before.schedule().is_draft);
    if was_open && new.is_draft {
        problems.not_now("", say("open-activity-cannot-be-a-draft"));
    } else if !was_open && !new.is_draft && new.answers_due < now && !problems.has("answers_due") {
        problems.invalid("answers_due", say("deadline-is-in-the-past"));
    }
    Ok(())
}

/// Nobody may come to owe reviews that can no longer be done, or lose what they have earned.
fn check_duties(
    conn: &mut Conn,
    before: &Assignment,
    new: &PeerSettings,
    now: Time,
    problems: &mut Problems,
) -> Result<()> {
    let old = &before.settings;
    let rules = new.rules(before.activity.released_at);
    let asks_more = new.reviews_each > old.reviews_each || new.load.reviewers > old.load.reviewers;
    if !rules.reviews_here() || (problems.has("reviews_due") && rules.released_at.is_none()) {
        return Ok(());
    } else if rules.released_at.is_some() && new.load != old.load {
        problems.not_now("reviewer_share", say("lighter-load-stays-after-release"));
    } else if asks_more && rules.phase(now) > Phase::Reviewing {
        problems.not_now("reviews_each", say("reviewing-closed-cannot-ask-more"));
    } else if new.load.reviewers < old.load.reviewers && reviews::any_finished(conn, before.id())? {
        problems.not_now("reviewer_share", say("reviewers-share-cannot-fall"));
    }
    Ok(())
}

/// Students went by the dates that they were shown, so new ones may not make any answer later than it was.
fn check_dates(conn: &mut Conn, before: &Setup, new: Rules, now: Time, problems: &mut Problems) -> Result<()> {
    let old = before.schedule();
    if problems.has("answers_due") || problems.has("grace_minutes") {
        return Ok(());
    } else if before.is_released() && new.schedule.closes_at() > old.closes_at().max(now) {
        problems.not_now("answers_due", say("answering-stays-closed-after-release"));
    }
    // A Workshop has shown its students a deadline of its own.
    if new.answers_here() && (new.schedule.answers_due < old.answers_due || new.schedule.grace() < old.grace()) {
        let authors: Vec<MemberId> =
            answers::of_activity(conn, before.id())?.iter().map(|(_, author)| *author).collect();
        let mut later = students::among(conn, before, &authors, now)?;
        later.retain(|student| new.status(&student.facts, now).days_late > student.status.days_late);
        if !later.is_empty() {
            problems.not_now("answers_due", say("dates-would-make-answers-late").with("count", later.len()));
        }
    }
    Ok(())
}

/// Brings the end of `phase` forward to now. Naming the phase keeps an old page from ending the next one.
pub fn end_phase(conn: &mut Conn, setup: &Setup, actor: &Actor, phase: Phase) -> Result<()> {
    match setup.clone() {
        _ if phase != setup.phase(actor.now) || setup.schedule().is_draft => Ok(()),
        Setup::Peer(Assignment { activity, mut settings, rubric, .. }) => {
            settings.schedule.end(phase, actor.now);
            if phase == Phase::Reviewing {
                settings.reviews_due = actor.now;
            }
            store_peer(conn, &activity, actor, &rubric, &settings)
        }
        Setup::Quiz(Quiz { activity, mut settings, paper, .. }) => {
            settings.schedule.end(phase, actor.now);
            store_quiz(conn, &activity, actor, &paper, &settings)
        }
    }
}

pub fn choose_method(conn: &mut Conn, assignment: &Assignment, actor: &Actor, method: Method) -> Result<()> {
    if method == assignment.settings.method {
        return Ok(());
    } else if actor.role != Role::Owner {
        return Err(Error::Forbidden(say("only-activitys-owners-can-change-method")));
    }
    let settings = PeerSettings { method, ..assignment.settings.clone() };
    store(conn, &assignment.activity, actor, ActivityKind::Peer, &assignment.rubric, &settings)
}

/// Has a question marked by that many clusters, or by the guided method. The grades that were given stay.
pub fn choose_clusters(
    conn: &mut Conn,
    quiz: &Quiz,
    actor: &Actor,
    part: usize,
    clusters: Option<usize>,
) -> Result<()> {
    quiz.question(part)?;
    if clusters.is_some_and(|clusters| !(1..=MAX_CLUSTERS).contains(&clusters)) {
        return invalid(say("choose-from-1-to-limit-clusters").with("limit", MAX_CLUSTERS));
    }
    let mut settings = quiz.settings.clone();
    settings.clusters.resize(quiz.paper.questions.len(), None);
    settings.clusters[part] = clusters;
    store(conn, &quiz.activity, actor, ActivityKind::Quiz, &quiz.paper, &settings)
}

/// Without any check. The deadline may have moved, and a Workshop's answers are read at the deadline.
fn store_peer(
    conn: &mut Conn,
    activity: &Activity,
    actor: &Actor,
    rubric: &Rubric,
    settings: &PeerSettings,
) -> Result<()> {
    let rules = settings.rules(None);
    if !rules.answers_here() && rules.reviews_here() {
        jobs::request(conn, Task::ReadWorkshop(activity.id), actor.now)?;
    }
    store(conn, activity, actor, ActivityKind::Peer, rubric, settings)
}

fn store_quiz(
    conn: &mut Conn,
    activity: &Activity,
    actor: &Actor,
    paper: &Paper,
    settings: &QuizSettings,
) -> Result<()> {
    jobs::request(conn, Task::Embed(activity.id), actor.now.max(settings.schedule.answers_due))?;
    store(conn, activity, actor, ActivityKind::Quiz, paper, settings)
}

/// Stores a rubric, if it is new, and the settings. Setting an activity up makes the actor an owner.
pub(super) fn store(
    conn: &mut Conn,
    activity: &Activity,
    actor: &Actor,
    kind: ActivityKind,
    rubric: &impl serde::Serialize,
    settings: &impl serde::Serialize,
) -> Result<()> {
    let before = Setup::load(conn, activity)?;
    if before.is_some() && activity.kind != kind {
        return not_now(say("activity-is-of-another-kind"));
    }
    let rubric = serde_json::to_string(rubric)?;
    if rubrics::newest(conn, activity.id)?.is_none_or(|(_, before)| before != rubric) {
        rubrics::add(conn, activity.id, &rubric, actor.now)?;
    }
    activities::save(conn, &Activity { kind, settings: Some(serde_json::to_string(settings)?), ..activity.clone() })?;
    actor.affects().everyone = true;
    let Some(before) = before else {
        members::set_owner(conn, activity.id, actor.member.id, true)?;
        return actor.log(conn, Action::SetUp, None, "");
    };
    match differences::between(&before, &Setup::get(conn, activity.id)?) {
        changes if changes.is_empty() => Ok(()),
        changes => actor.log(conn, Action::ChangedSettings, None, changes),
    }
}

//! Teams, which hand in one answer together. Its authors are the team's members.

use std::collections::HashMap;

use super::{Student, exceptions, matching, students};
use crate::clock::Time;
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Setup};
use crate::course::rules::{Phase, Policy, Problems};
use crate::course::{Result, invalid, not_now};
use crate::files::teams::Row;
use crate::language::{Wording, say};
use crate::secret::{fingerprint, random_token};
use crate::store::members::{self, Standing};
use crate::store::teams::{self, Team};
use crate::store::{AnswerId, Conn, MemberId, answers, drafts};

const MAX_NAME: usize = 100;
/// A refusal lists this many of a file's rows at most.
const SHOWN_ROWS: usize = 10;

pub enum Choice<'a> {
    Start(&'a str),
    Join(&'a str),
    Leave,
}

/// The members of a student's team, or the student alone.
pub fn with_teammates(conn: &mut Conn, setup: &Setup, student: &Student, now: Time) -> Result<Vec<Student>> {
    let Some(team) = &student.team else { return Ok(vec![student.clone()]) };
    members_of(conn, setup, team, now)
}

fn members_of(conn: &mut Conn, setup: &Setup, team: &Team, now: Time) -> Result<Vec<Student>> {
    let ids = teams::members(conn, &[team.id])?;
    students::among(conn, setup, &ids, now)
}

/// Whether the student may start, join or leave a team by themselves.
pub fn may_choose(setup: &Setup, student: &Student, now: Time) -> bool {
    setup.schedule().policy.team_size > 1
        && setup.phase(now) == Phase::Answering
        && setup.rules().answers_here()
        && student.team.as_ref().is_none_or(|team| !team.code.is_empty())
        && student.answer.is_none()
}

/// Names that differ only in case or spaces mean the same team.
fn name_key(name: &str) -> String {
    name.to_lowercase().split_whitespace().collect()
}

pub fn choose(conn: &mut Conn, setup: &Setup, actor: &Actor, student: &Student, choice: Choice) -> Result<()> {
    if !may_choose(setup, student, actor.now) {
        return not_now(say("your-team-is-fixed"));
    }
    let mut problems = Problems::default();
    let known = teams::of_activity(conn, actor.activity)?;
    let team = match choice {
        Choice::Leave => None,
        Choice::Start(name) => {
            if name.trim().is_empty() {
                problems.invalid("name", say("give-your-team-name"));
            } else if known.iter().any(|team| name_key(&team.name) == name_key(name)) {
                problems.invalid("name", say("there-is-team-with-that-name"));
            }
            problems.check_length("name", say("the-teams-name"), name.trim(), MAX_NAME).refuse()?;
            Some(teams::add(conn, actor.activity, name.trim(), &new_code())?)
        }
        Choice::Join(code) => {
            let code: String = code.to_uppercase().split_whitespace().collect();
            let Some(team) = known.into_iter().find(|team| team.code == code && !code.is_empty()) else {
                return Ok(problems.invalid("code", say("no-team-has-that-code")).refuse()?);
            };
            let mut others = members_of(conn, setup, &team, actor.now)?;
            others.retain(|other| other.id() != student.id());
            if others.len() >= setup.schedule().policy.team_size as usize {
                problems.not_now("code", say("that-team-is-full"));
            } else if others.iter().any(|other| other.answer.is_some()) {
                problems.not_now("code", say("that-team-has-handed-in"));
            }
            Some(team)
        }
    };
    problems.refuse()?;
    place(conn, setup, actor, student, team.as_ref(), &mut problems)?;
    Ok(problems.refuse()?)
}

fn new_code() -> String {
    let digest = fingerprint(random_token().as_bytes());
    digest.chars().filter(char::is_ascii_alphanumeric).take(10).collect::<String>().to_uppercase()
}

/// A teacher puts students into teams, or with an empty name into none. The caller refuses if that adds to `problems`.
/// Nobody loses their part in an answer unless the teacher `accepts_loss`.
pub fn assign(
    conn: &mut Conn,
    setup: &Setup,
    actor: &Actor,
    places: &[(MemberId, &str)],
    accepts_loss: bool,
    problems: &mut Problems,
) -> Result<()> {
    if !setup.rules().answers_here() {
        return not_now(say("workshop-has-no-teams"));
    }
    let ids: Vec<MemberId> = places.iter().map(|(id, _)| *id).collect();
    let before = students::among(conn, setup, &ids, actor.now)?;
    let mut known = students::grouped(teams::of_activity(conn, actor.activity)?, |team| name_key(&team.name));
    for &(id, name) in places {
        let student = students::get(conn, setup, id, actor.now)?;
        if !student.is_listed() {
            continue;
        }
        let name = name.trim();
        problems.check_length("team", say("the-teams-name"), name, MAX_NAME);
        let alike = known.entry(name_key(name)).or_default();
        // A team goes with its last member, who may just have been moved.
        *alike = teams::among(conn, &alike.iter().map(|team| team.id).collect::<Vec<_>>())?;
        if alike.is_empty() && !name.is_empty() {
            alike.push(teams::add(conn, actor.activity, name, "")?);
        }
        place(conn, setup, actor, &student, alike.iter().find(|team| team.name == name).or(alike.first()), problems)?;
    }
    for (before, after) in before.iter().zip(students::among(conn, setup, &ids, actor.now)?) {
        let answer_of = |student: &Student| student.answer.map(|answer| answer.id);
        if before.answer.is_some() && answer_of(before) != answer_of(&after) && !accepts_loss {
            let team = before.team.as_ref().map_or("", |team| &team.name);
            problems
                .not_now("accept_loss", say("move-would-lose-answer").with("name", &before.name).with("team", team));
        }
        if let Some(team) = after.team
            && teams::members(conn, &[team.id])?.len() > Policy::MAX_TEAM_SIZE as usize
        {
            let why = say("team-is-too-large").with("team", &team.name).with("limit", Policy::MAX_TEAM_SIZE);
            problems.invalid("team", why);
        }
    }
    Ok(())
}

fn place(
    conn: &mut Conn,
    setup: &Setup,
    actor: &Actor,
    student: &Student,
    team: Option<&Team>,
    problems: &mut Problems,
) -> Result<()> {
    if student.team.as_ref() == team {
        return Ok(());
    }
    let old_mates = with_teammates(conn, setup, student, actor.now)?;
    let new_mates = team.map(|team| members_of(conn, setup, team, actor.now)).transpose()?.unwrap_or_default();
    // Those who have left the course cannot keep an answer going, so it goes with the student.
    let is_alone = old_mates.iter().all(|mate| mate.id() == student.id() || mate.member.standing != Standing::Student);
    let brought = student.answer.filter(|_| is_alone).map(|answer| answer.id);
    let theirs = new_mates.first().and_then(|mate| mate.answer).map(|answer| answer.id);
    let has_seen = |answer| student.reviews.iter().any(|review| review.answer == answer);
    let name = team.map_or("", |team| &team.name);
    let obstacle = match brought {
        Some(_) if theirs.is_some() && theirs != brought => {
            Some(say("both-have-an-answer").with("name", &student.name).with("team", name))
        }
        Some(_) => None,
        None if student.released.is_some() => Some(say("team-answer-has-a-released-grade").with("name", &student.name)),
        None if student.stored.reviewing_since.is_some() && theirs.is_none_or(has_seen) => {
            Some(say("name-has-begun-to-review").with("name", &student.name))
        }
        None => None,
    };
    if let Some(why) = obstacle {
        problems.not_now("team", why);
        return Ok(());
    }
    leave(conn, setup, actor, student)?;
    teams::place(conn, actor.activity, student.id(), team.map(|team| team.id))?;
    match (brought, theirs) {
        (Some(answer), None) => new_mates.iter().try_for_each(|mate| join_answer(conn, setup, actor, mate, answer))?,
        (_, Some(answer)) => join_answer(conn, setup, actor, student, answer)?,
        (None, None) => answers::set_author(conn, actor.activity, student.id(), None)?,
    }
    actor.log(
        conn,
        Action::SetTeam,
        Some(student.id()),
        if name.is_empty() { say("no-team") } else { name.into_phrase() },
    )
}

/// Takes a student out of their team. An answer that was handed in keeps its extension, so that it does not become late.
pub fn leave(conn: &mut Conn, setup: &Setup, actor: &Actor, student: &Student) -> Result<()> {
    let Some(team) = &student.team else { return Ok(()) };
    teams::place(conn, actor.activity, student.id(), None)?;
    let staying = members_of(conn, setup, team, actor.now)?;
    actor.affects().students.extend(staying.iter().map(Student::id));
    let Some(answer) = student.answer else { return Ok(()) };
    actor.affects().answers.push(answer.id);
    // If no student stays, the answer goes with this one.
    let alone = students::get(conn, setup, student.id(), actor.now)?;
    let holders =
        if staying.iter().any(|mate| mate.member.standing == Standing::Student) { staying } else { vec![alone] };
    if holders.iter().any(|holder| holder.facts.answer_extension < student.facts.answer_extension) {
        answers::set_kept_extension(conn, answer.id, student.facts.answer_extension)?;
    }
    Ok(())
}

/// An extension that was given for other work does not count for an answer that has been handed in already.
fn join_answer(conn: &mut Conn, setup: &Setup, actor: &Actor, student: &Student, answer: AnswerId) -> Result<()> {
    exceptions::note_joining(conn, student, actor.now)?;
    answers::set_author(conn, actor.activity, student.id(), Some(answer))?;
    drafts::follow(conn, actor.activity, student.id(), 0)?;
    let own = student.facts.own_extension;
    if own == students::get(conn, setup, student.id(), actor.now)?.stored.kept_extension {
        // They have come back, and the extension that the answer kept is theirs again.
        Ok(answers::set_kept_extension(conn, answer, None)?)
    } else {
        Ok(answers::set_unshared_extension(conn, actor.activity, student.id(), own)?)
    }
}

/// Puts the students of a file into its teams, unless one of its rows cannot be used. Others stay where they are.
pub fn import(conn: &mut Conn, setup: &Setup, actor: &Actor, rows: &[Row]) -> Result<()> {
    let class = members::of_course(conn, setup.activity().course_id)?;
    let found = matching::authors(&rows.iter().map(|row| &row.identity).collect::<Vec<_>>(), &class);
    let mut problems = Problems::default();
    let mut places = Vec::new();
    let mut first_team = HashMap::new();
    for (row, found) in rows.iter().zip(found) {
        match found {
            Ok(at) if *first_team.entry(at).or_insert(name_key(&row.team)) != name_key(&row.team) => {
                problems.invalid("", say("student-is-in-two-teams").with("line", row.line));
            }
            Ok(at) => places.push((class[at].id, row.team.as_str())),
            Err(matching::Miss::Left | matching::Miss::Staff) => {}
            Err(miss) => {
                _ = problems.invalid("", say("line-fault").with("line", row.line).with("fault", miss.describe()))
            }
        }
    }
    assign(conn, setup, actor, &places, false, &mut problems)?;
    if places.is_empty() && problems.0.is_empty() {
        return invalid(say("file-names-no-student-of-this-course"));
    } else if problems.0.len() > SHOWN_ROWS {
        let more = problems.0.split_off(SHOWN_ROWS).len();
        problems.invalid("", say("more-problems-in-file").with("count", more));
    }
    Ok(problems.refuse()?)
}

//! Teams, which hand in one answer together. Its authors are the team's members.

use std::collections::HashMap;

use super::quiz::matching;
use super::workshop::Workflow;
use super::{Actor, Phase, Result, Setup, allocation, check_length, invalid, not_now};
use crate::files::teams::Row;
use crate::language::{Phrase, say};
use crate::secret::{fingerprint, random_token};
use crate::store::cases::{self, Case};
use crate::store::grades::{self, Kind};
use crate::store::members::{self, Member, Standing};
use crate::store::{AnswerId, Conn, MemberId, activities, answers, drafts, reviews};

pub const MAX_SIZE: usize = 20;
const MAX_NAME: usize = 100;

/// What a student sees of their own team.
#[derive(Default)]
pub struct Team {
    pub name: String,
    pub code: String,
    pub members: Vec<String>,
    /// They may start, join or leave one.
    pub open: bool,
}

impl Team {
    pub fn load(conn: &mut Conn, setup: &Setup, actor: &Actor) -> Result<Self> {
        let (case, mut names) = (cases::get(conn, actor.activity, actor.member.id)?, Vec::new());
        for mate in cases::of_team(conn, actor.activity, &case.team)? {
            names.extend(members::find(conn, setup.activity().course_id, mate.member_id)?.map(|it| it.display_name()));
        }
        let class_phase = setup.schedule().extended(None).phase(actor.now);
        let open = setup.schedule().rules.team_size > 1
            && class_phase == Some(Phase::Answering)
            && setup.workflow() == Workflow::Nothing
            && (case.team.is_empty() || !case.team_code.is_empty())
            && answers::by_author(conn, actor.activity, actor.member.id)?.is_none();
        Ok(Self { name: case.team, code: case.team_code, members: names, open })
    }
}

/// A new name that differs from a team's only in case means that team.
#[derive(Default)]
struct Names(HashMap<String, Vec<String>>);

impl Names {
    fn load(conn: &mut Conn, actor: &Actor) -> Result<Self> {
        let mut names = Self::default();
        for case in cases::of_activity(conn, actor.activity)? {
            names.0.entry(case.team.to_lowercase()).or_default().push(case.team);
        }
        Ok(names)
    }

    fn spell(&mut self, name: &str) -> String {
        let name = name.trim();
        let known = self.0.entry(name.to_lowercase()).or_insert_with(|| vec![name.to_owned()]);
        known.iter().find(|known| *known == name).unwrap_or(&known[0]).clone()
    }
}

pub enum Choice<'a> {
    Start(&'a str),
    Join(&'a str),
    Leave,
}

/// A student's own choice of team, until it has handed in.
pub fn choose(conn: &mut Conn, setup: &Setup, actor: &Actor, choice: Choice) -> Result<()> {
    if !Team::load(conn, setup, actor)?.open {
        return not_now(say("your-team-no-longer-changed-here"));
    }
    let (team, team_code) = match choice {
        Choice::Leave => Default::default(),
        Choice::Start(name) if name.trim().is_empty() => return invalid(say("give-your-team-name")),
        Choice::Start(name) if !cases::of_team(conn, actor.activity, name.trim())?.is_empty() => {
            return invalid(say("there-is-team-with-that-name"));
        }
        Choice::Start(name) => (name.trim().to_owned(), new_code()),
        Choice::Join(code) => {
            let code: String = code.to_uppercase().split_whitespace().collect();
            let Some(team) = cases::team_with_code(conn, actor.activity, &code)? else {
                return invalid(say("no-team-has-that-code"));
            };
            let others = others(conn, actor, &team, actor.member.id)?;
            if others.len() >= setup.schedule().rules.team_size as usize {
                return not_now(say("that-team-is-full"));
            } else if answer_of(conn, &others)?.is_some() {
                return not_now(say("that-team-has-handed-in"));
            }
            (team, code)
        }
    };
    check_length(say("the-teams-name"), &team, MAX_NAME)?;
    let case = cases::get(conn, actor.activity, actor.member.id)?;
    actor.record(conn, say("set-the-team"), Some(actor.member.id), &team)?;
    Ok(cases::save(conn, &Case { team, team_code, ..case })?)
}

fn new_code() -> String {
    fingerprint(random_token().as_bytes())
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .take(10)
        .collect::<String>()
        .to_uppercase()
}

fn others(conn: &mut Conn, actor: &Actor, team: &str, member: MemberId) -> Result<Vec<Case>> {
    Ok(cases::of_team(conn, actor.activity, team)?.into_iter().filter(|case| case.member_id != member).collect())
}

fn answer_of(conn: &mut Conn, team: &[Case]) -> Result<Option<AnswerId>> {
    let answer = team.first().map(|case| answers::by_author(conn, case.activity_id, case.member_id)).transpose()?;
    Ok(answer.flatten().map(|answer| answer.id))
}

/// A teacher puts students into teams, or with an empty name into none. On a refusal the caller undoes the transaction.
pub fn assign(conn: &mut Conn, setup: &Setup, actor: &Actor, places: &[(Member, String)]) -> Result<()> {
    if setup.workflow() != Workflow::Nothing {
        return not_now(say("workshops-submissions-each-one-students"));
    }
    let mut names = Names::load(conn, actor)?;
    for (member, team) in places {
        place(conn, setup, actor, member, &names.spell(team))?;
    }
    for (_, team) in places {
        if cases::of_team(conn, actor.activity, &names.spell(team))?.len() > MAX_SIZE {
            return invalid(say("team-team-would-more-than-members").with("team", team).with("limit", MAX_SIZE));
        }
    }
    Ok(())
}

fn place(conn: &mut Conn, setup: &Setup, actor: &Actor, member: &Member, team: &str) -> Result<()> {
    check_length(say("the-teams-name"), team, MAX_NAME)?;
    let (case, name) = (cases::get(conn, actor.activity, member.id)?, member.display_name());
    if case.team == team {
        return Ok(());
    }
    let (own, mates) = (answers::by_author(conn, actor.activity, member.id)?, others(conn, actor, team, member.id)?);
    let theirs = answer_of(conn, &mates)?;
    // Those who have left cannot keep an answer going.
    let mut alone = own.is_some();
    for author in own.map(|own| answers::authors(conn, own.id)).transpose()?.unwrap_or_default() {
        let stays = members::find(conn, member.course_id, author)?.is_some_and(|it| it.standing == Standing::Student);
        alone &= author == member.id || !stays;
    }
    let theirs = theirs.filter(|&theirs| !alone || own.is_none_or(|own| own.id != theirs));
    let reviewed = reviews::by_reviewer(conn, actor.activity, member.id)?;
    if alone && theirs.is_some() {
        return not_now(say("team-team-each-handed-answer").with("name", name).with("team", team));
    } else if !alone && grades::find(conn, actor.activity, member.id, Kind::Answer)?.is_some() {
        return not_now(say("released-grade-teams-answer").with("name", name));
    } else if !alone
        && !reviewed.is_empty()
        && (theirs.is_none() || reviewed.iter().any(|it| Some(it.answer_id) == theirs))
    {
        return not_now(say("name-has-begun-to-review").with("name", name));
    }
    super::cases::share_extension(conn, &case)?;
    // An answer that is theirs alone becomes the team's.
    let (joiners, answer) = match own.filter(|_| alone) {
        Some(own) => (mates.iter().map(|mate| mate.member_id).collect(), Some(own.id)),
        None => (vec![member.id], theirs),
    };
    for joiner in joiners {
        if answer.is_some() {
            super::cases::note_new_author(conn, setup, joiner, actor.now)?;
        }
        answers::set_author(conn, actor.activity, joiner, answer)?;
        drafts::follow(conn, actor.activity, joiner, 0)?;
    }
    let case = cases::get(conn, actor.activity, member.id)?;
    for answer in own.map(|own| own.id).into_iter().chain(theirs) {
        allocation::offer(conn, setup.activity(), answer)?;
        activities::note_new_evidence(conn, actor.activity)?;
    }
    let team_code = mates.first().map(|mate| mate.team_code.clone()).unwrap_or_default();
    cases::save(conn, &Case { team: team.to_owned(), team_code, ..case })?;
    actor.record(conn, say("set-the-team"), Some(member.id), team)
}

/// Puts the students of a file into its teams, unless one of its rows cannot be used. Others stay where they are.
pub fn import(conn: &mut Conn, setup: &Setup, actor: &Actor, rows: &[Row]) -> Result<()> {
    let class = members::of_course(conn, setup.activity().course_id)?;
    let found = matching::authors(&rows.iter().map(|row| &row.identity).collect::<Vec<_>>(), &class);
    let (mut places, mut faults, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
    let mut names = Names::load(conn, actor)?;
    for (row, found) in rows.iter().zip(found) {
        let team = names.spell(&row.team);
        match found {
            Ok(at) if *seen.entry(at).or_insert(team.clone()) != team => {
                faults.push(say("line-line-student-another-team-higher-up").with("line", row.line));
            }
            Ok(at) => places.push((class[at].clone(), team)),
            Err(matching::Miss::Left | matching::Miss::Staff) => {}
            Err(miss) => faults.push(say("line-fault").with("line", row.line).with("fault", miss.describe())),
        }
    }
    match faults.len() {
        0 if places.is_empty() => invalid(say("file-names-no-student-of-this-course")),
        0 => assign(conn, setup, actor, &places),
        count => invalid(
            say("nothing-was-changed")
                .with("count", count)
                .with("rows", Phrase::join(faults.into_iter().take(10), " ")),
        ),
    }
}

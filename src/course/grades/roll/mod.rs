//! The whole class in a line for each student. Pages count and filter these, and read only the students that they show.

mod kept;
mod line;

pub use kept::Rolls;
pub use line::{Line, PeerLine, Stage};

use crate::clock::Time;
use crate::course::Result;
use crate::course::activity::Setup;
use crate::course::peer_review::runs::{FinishedRun, Runs};
use crate::course::people::students;
use crate::course::rules::Status;
use crate::store::journal::{self, Scope};
use crate::store::{Conn, MemberId, members, practice};

/// What the proposed grades come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Model {
    /// The newest until the first release, and the released one from then on.
    InUse,
    /// What a regrade of the class would put in its place.
    Regrade,
}

impl Model {
    pub fn new(regrade: bool) -> Self {
        if regrade { Self::Regrade } else { Self::InUse }
    }
}

pub struct Roll {
    pub setup: Setup,
    pub model: Model,
    run: Option<FinishedRun>,
    /// By name. Without a roster, only those who have launched into the course are known.
    pub lines: Vec<Line>,
    serials: Serials,
}

/// How far a roll has followed the two journals.
#[derive(Clone, Copy, PartialEq)]
struct Serials {
    activity: i64,
    course: i64,
}

/// A line with the student's status at one time.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: &'a Line,
    pub status: Status,
}

impl std::ops::Deref for Row<'_> {
    type Target = Line;

    fn deref(&self) -> &Line {
        self.line
    }
}

impl Roll {
    pub fn at(&self, now: Time) -> impl Iterator<Item = Row<'_>> {
        let rules = self.setup.rules();
        self.lines.iter().map(move |line| Row { line, status: rules.status(&line.facts, now) })
    }

    pub fn count(&self, wanted: impl Fn(&Line) -> bool) -> usize {
        self.lines.iter().filter(|line| wanted(line)).count()
    }

    pub fn run(&self) -> Option<&FinishedRun> {
        self.run.as_ref()
    }

    /// Whether the rubric's points or weights have changed since its run.
    pub fn is_rescored(&self) -> bool {
        self.run().is_some_and(|run| run.is_rescored)
    }

    /// Whether a new run would read just what this roll's run did.
    pub fn run_is_current(&self, conn: &mut Conn) -> Result<bool> {
        let Some(run) = self.run.as_ref().filter(|run| !run.is_rescored) else { return Ok(false) };
        let attempts = run.report.attempts.map(|_| practice::attempts(conn, self.setup.id())).transpose()?;
        Ok(attempts == run.report.attempts && !self.lines.iter().flat_map(|line| &line.peer).any(|peer| peer.outdated))
    }

    /// What every line depends on, beside the journals.
    fn stamp(&self) -> impl PartialEq {
        let activity = self.setup.activity();
        (&activity.settings, self.setup.rubric_id(), activity.released_at, self.run().map(|it| it.run.id))
    }
}

/// What it takes to bring a roll up to date.
struct Update<'a> {
    /// With no lines yet.
    roll: Roll,
    /// Its lines stay, but for those of `stale`.
    base: Option<&'a Roll>,
    stale: Vec<MemberId>,
}

impl<'a> Update<'a> {
    fn plan(conn: &mut Conn, setup: &Setup, model: Model, before: Option<&'a Roll>) -> Result<Self> {
        let activity = Scope::from(setup.id());
        let course = Scope::from(setup.activity().course_id);
        let serials = Serials { activity: journal::newest(conn, activity)?, course: journal::newest(conn, course)? };
        let runs = setup.peer().map(|assignment| Runs::load(conn, assignment)).transpose()?.unwrap_or_default();
        let run = if model == Model::Regrade { runs.regrade } else { runs.in_use };
        let roll = Roll { setup: setup.clone(), model, run, lines: Vec::new(), serials };
        if let Some(base) = before.filter(|before| before.stamp() == roll.stamp()) {
            let mut stale = journal::since(conn, activity, base.serials.activity)?;
            stale.extend(journal::since(conn, course, base.serials.course)?);
            stale.sort_unstable();
            stale.dedup();
            if !stale.contains(&journal::EVERYONE) {
                return Ok(Self { roll, base: Some(base), stale });
            }
        }
        Ok(Self { roll, base: None, stale: members::ids(conn, setup.activity().course_id)? })
    }

    fn apply(self, conn: &mut Conn, progress: &dyn Fn(f64)) -> Result<Roll> {
        let Self { roll, base, stale } = self;
        let kept = base.iter().flat_map(|roll| &roll.lines).filter(|line| stale.binary_search(&line.id).is_err());
        let mut lines: Vec<Line> = kept.cloned().collect();
        for (done, batch) in stale.chunks(students::BATCH).enumerate() {
            progress((done * students::BATCH) as f64 / stale.len() as f64);
            lines.extend(line::read(conn, &roll.setup, roll.run(), batch)?);
        }
        lines.sort_by(|a, b| (&a.name, a.id).cmp(&(&b.name, b.id)));
        Ok(Roll { lines, ..roll })
    }
}

//! The whole class in a line for each student. Pages count and filter these, and read only the students that they show.

mod kept;
mod line;

use std::collections::{BTreeMap, HashSet};

use super::changes::Offer;
use super::class_list::{BATCH, Class, Norms, Student};
use super::workshop::Workflow;
use super::{Result, Setup};
use crate::clock::Time;
use crate::statistics::quantile;
use crate::store::journal::{self, Scope};
use crate::store::{AnswerId, Conn, GroupId, MemberId, members};

pub use kept::Rolls;
pub use line::{Line, Proposed};

pub struct Roll {
    pub class: Class,
    /// By name. Without a roster, only those who have launched into the course are known.
    pub lines: Vec<Line>,
    /// How far it has followed the activity's journal and the course's.
    serials: [i64; 2],
}

/// What it takes to bring a roll up to date.
struct Update<'a> {
    class: Class,
    serials: [i64; 2],
    /// Its lines stay, but for those of `ids`.
    base: Option<&'a Roll>,
    ids: Vec<MemberId>,
}

pub fn ids<'a>(lines: impl IntoIterator<Item = &'a Line>) -> Vec<MemberId> {
    lines.into_iter().map(|line| line.id).collect()
}

impl Roll {
    /// Reads every student. Pages get theirs from `Rolls`.
    pub fn read(conn: &mut Conn, setup: &Setup) -> Result<Self> {
        Update::plan(conn, setup, None)?.apply(conn, &|_| {})
    }

    pub fn count(&self, wanted: impl Fn(&Line) -> bool) -> usize {
        self.lines.iter().filter(|line| wanted(line)).count()
    }

    /// Those whom a release may give a grade now.
    pub fn releasable(&self, now: Time) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(move |line| !line.is_writing(self.class.setup.schedule(), now))
    }

    /// Whether an extension still lets this answer be changed.
    pub fn is_open(&self, answer: AnswerId, now: Time) -> bool {
        let line = self.lines.iter().find(|line| line.answer.is_some_and(|it| it.id == answer) && !line.excused);
        line.is_some_and(|line| line.is_writing(self.class.setup.schedule(), now))
    }

    /// Whether a release for the class would change what a student was told of their peer-reviewed answer.
    pub fn is_outdated(&self, student: MemberId) -> bool {
        self.lines.iter().any(|line| line.id == student && line.is_released() && line.offers()[0].is_new())
    }

    /// For a peer review.
    pub fn awaits_release(&self, now: Time) -> bool {
        self.releasable(now).flat_map(Line::offers).any(Offer::is_new)
    }

    fn norms(&self) -> Norms {
        let Some(assignment) = self.class.setup.peer() else { return Norms::default() };
        let mut groups: BTreeMap<GroupId, HashSet<AnswerId>> = BTreeMap::new();
        for (line, (group, answer)) in self.lines.iter().filter_map(|line| Some((line, line.group.zip(line.answer)?))) {
            let offered = groups.entry(group).or_default();
            if line.offered && offered.len() < Norms::PLENTY {
                offered.insert(answer.id);
            }
        }
        let scarce = groups.iter().map(|(group, offered)| (*group, offered.len())).filter(|it| it.1 < Norms::PLENTY);
        let in_workshop = self.lines.iter().take_while(|_| assignment.settings.workflow == Workflow::HandInAndReview);
        let given = in_workshop.filter(|line| line.reviews_given > 0).map(|line| line.reviews_given as f64);
        Norms { usual_reviews: quantile(given, 0.5) as usize, scarce: scarce.collect() }
    }
}

impl<'a> Update<'a> {
    fn plan(conn: &mut Conn, setup: &Setup, before: Option<&'a Roll>) -> Result<Self> {
        let scopes: [Scope; 2] = [setup.activity().id.into(), setup.activity().course_id.into()];
        let serials = [journal::newest(conn, scopes[0])?, journal::newest(conn, scopes[1])?];
        let norms = before.map(|roll| roll.class.norms.clone()).unwrap_or_default();
        let class = Class { norms, ..Class::load(conn, setup)? };
        if let Some(base) = before.filter(|roll| stamp(&roll.class) == stamp(&class)) {
            let mut ids = journal::since(conn, scopes[0], base.serials[0])?;
            ids.extend(journal::since(conn, scopes[1], base.serials[1])?);
            ids.sort_unstable();
            ids.dedup();
            if !ids.contains(&journal::EVERYONE) {
                return Ok(Self { class, serials, base: Some(base), ids });
            }
        }
        Self::everyone(conn, class, serials)
    }

    fn everyone(conn: &mut Conn, class: Class, serials: [i64; 2]) -> Result<Self> {
        Ok(Self { ids: members::ids(conn, class.setup.activity().course_id)?, class, serials, base: None })
    }

    fn apply(self, conn: &mut Conn, progress: &dyn Fn(f64)) -> Result<Roll> {
        let Self { class, serials, base, ids } = self;
        let mut fresh = Vec::with_capacity(ids.len());
        for (done, batch) in ids.chunks(BATCH).enumerate() {
            progress((done * BATCH) as f64 / ids.len() as f64);
            let line = |student: &Student| Line::new(&class.setup, student);
            match class.setup.peer() {
                Some(it) => {
                    fresh.extend(class.graded(conn, batch)?.iter().map(|row| line(&row.student).with_grade(it, row)))
                }
                None => fresh.extend(class.students(conn, batch)?.iter().map(line)),
            }
        }
        let stale: rustc_hash::FxHashSet<_> = ids.iter().collect();
        let kept = base.iter().flat_map(|roll| &roll.lines).filter(|line| !stale.contains(&line.id));
        let mut lines: Vec<Line> = kept.cloned().chain(fresh).collect();
        lines.sort_by(|a, b| (&a.name, a.id).cmp(&(&b.name, b.id)));
        let roll = Roll { class, lines, serials };
        // The norms follow from facts that do not depend on them, so a second reading settles them.
        match roll.norms() {
            norms if norms == roll.class.norms => Ok(roll),
            norms => {
                let before = &roll.class.norms;
                let is_moved = |line: &&Line| {
                    norms.usual_reviews != before.usual_reviews
                        || norms.reviewable(line.group) != before.reviewable(line.group)
                };
                let ids = self::ids(roll.lines.iter().filter(is_moved));
                Update { class: Class { norms, ..roll.class.clone() }, serials, base: Some(&roll), ids }
                    .apply(conn, progress)
            }
        }
    }
}

fn stamp(class: &Class) -> impl PartialEq + use<> {
    let activity = class.setup.activity();
    (activity.settings.clone(), class.setup.rubric_id(), activity.released_at, class.run.as_ref().map(|run| run.id))
}

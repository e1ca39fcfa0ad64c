//! Students, and how far each has come. They are read a batch at a time; `roll` knows the whole class.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use super::answers::has_reviewed;
use super::grading::Status;
use super::reviewing_grade::is_offered;
use super::terms::Terms;
use super::workshop::Workflow;
use super::{Assignment, Result, Setup, cases};
use crate::clock::Time;
use crate::store::activities::Activity;
use crate::store::answers::{self, Answer};
use crate::store::cases::Case;
use crate::store::grades::{self, Grade, Kind};
use crate::store::members::{self, Member, Standing};
use crate::store::runs::Run;
use crate::store::{self, AnswerId, Conn, GroupId, MemberId, appeals, drafts, reviews};

/// The most students that are read at once.
pub const BATCH: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    NotStarted,
    Opened,
    Drafting,
    HandedIn,
}

pub struct Student {
    pub member: Member,
    pub name: String,
    pub stage: Stage,
    pub answer: Option<Answer>,
    pub case: Case,
    /// Their own, or a teammate's.
    pub extension: Option<Time>,
    pub terms: Terms,
    /// No more than there are answers for them to read.
    pub reviews_asked: usize,
    pub reviews_given: usize,
    /// Others of theirs, which a teacher decided not to count.
    pub reviews_left_out: usize,
    /// A teacher has withdrawn their answer from its reviewers.
    pub hidden: bool,
    /// Of their answer.
    pub group: Option<GroupId>,
    pub reviews_received: usize,
    /// They have an extension, but reviewing has fixed their answer.
    pub fixed: bool,
    pub released: Option<Grade>,
    pub released_reviewing: Option<Grade>,
    /// Their appeal awaits a decision.
    pub appealing: bool,
}

impl Student {
    pub fn has_left(&self) -> bool {
        self.member.standing == Standing::Left
    }

    /// Work is asked of them.
    pub fn is_expected(&self) -> bool {
        !self.has_left() && !self.case.excused
    }

    pub fn is_late(&self) -> bool {
        self.terms.days_late > 0
    }

    pub fn released(&self, kind: Kind) -> Option<&Grade> {
        if kind == Kind::Answer { self.released.as_ref() } else { self.released_reviewing.as_ref() }
    }
}

/// Everything beside their own rows that a student's state depends on.
#[derive(Clone)]
pub struct Class {
    pub setup: Setup,
    /// The run that proposed grades come from.
    pub run: Option<Run>,
    pub norms: Norms,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Norms {
    /// A Workshop allocates by itself, so there everyone is taken to owe what most have done.
    pub usual_reviews: usize,
    /// How many answers were offered for review, in each group that has fewer than `PLENTY`.
    pub scarce: BTreeMap<GroupId, usize>,
}

impl Norms {
    /// More answers than anyone is asked to review, or can be spared.
    pub const PLENTY: usize = 100;

    pub fn reviewable(&self, group: Option<GroupId>) -> usize {
        group.and_then(|group| self.scarce.get(&group)).copied().unwrap_or(Self::PLENTY)
    }
}

impl Class {
    pub(super) fn load(conn: &mut Conn, setup: &Setup) -> Result<Self> {
        let run = setup.peer().map(|it| Status::load(conn, it)).transpose()?.and_then(|status| status.finished);
        Ok(Self { setup: setup.clone(), run, norms: Norms::default() })
    }

    /// In the order of `ids`, without those who are no students here.
    pub fn students(&self, conn: &mut Conn, ids: &[MemberId]) -> Result<Vec<Student>> {
        let mut students = Vec::new();
        for batch in ids.chunks(BATCH) {
            let mut found = self.enrolled(conn, batch)?;
            if let Some(assignment) = self.setup.peer() {
                self.count_reviews(conn, assignment, batch, &mut found)?;
            }
            students.extend(found);
        }
        Ok(students)
    }

    fn enrolled(&self, conn: &mut Conn, ids: &[MemberId]) -> Result<Vec<Student>> {
        let (activity, schedule) = (self.setup.activity(), self.setup.schedule());
        let mut members = by_key(members::among(conn, activity.course_id, ids)?, |member| member.id);
        let [opened, drafting, appealing] = [members::participants, drafts::writers, appeals::waiting]
            .map(|those| those(conn, activity.id, ids).map(HashSet::<MemberId>::from_iter));
        let (opened, drafting, appealing) = (opened?, drafting?, appealing?);
        let answers: HashMap<_, _> = answers::by_authors(conn, activity.id, ids)?.into_iter().collect();
        let mut released = by_key(grades::among(conn, activity.id, ids)?, |grade| (grade.member_id, grade.kind));
        let own = store::cases::among(conn, activity.id, ids)?;
        let mates = store::cases::of_teams(conn, activity.id, own.iter().map(|case| &case.team))?;
        let extensions = cases::extensions(&[&own[..], &mates].concat());
        let mut own = by_key(own, |case| case.member_id);
        let student = |id: &MemberId| {
            let listed = |it: &Member| it.standing != Standing::Staff && (!it.is_erased() || own.contains_key(id));
            let member = members.remove(id).filter(listed)?;
            let placed = answers.get(id);
            let answer = placed.map(|it| it.answer);
            let (case, extension) =
                (own.remove(id).unwrap_or(Case::usual(activity.id, *id)), extensions.get(id).copied());
            let days_late = answer.map_or(0, |answer| schedule.extended(extension).days_late(answer.handed_in_at));
            let stage = match answer {
                Some(_) => Stage::HandedIn,
                None if drafting.contains(id) => Stage::Drafting,
                None if opened.contains(id) => Stage::Opened,
                None => Stage::NotStarted,
            };
            Some(Student {
                name: member.display_name(),
                member,
                stage,
                answer,
                terms: Terms::new(&case, days_late, schedule.rules.late_penalty),
                case,
                extension,
                reviews_asked: 0,
                reviews_given: 0,
                reviews_left_out: 0,
                hidden: placed.is_some_and(|it| it.hidden),
                group: placed.map(|it| it.group),
                reviews_received: 0,
                fixed: false,
                released: released.remove(&(*id, Kind::Answer)),
                released_reviewing: released.remove(&(*id, Kind::Reviewing)),
                appealing: appealing.contains(id),
            })
        };
        Ok(ids.iter().filter_map(student).collect())
    }

    fn count_reviews(
        &self,
        conn: &mut Conn,
        assignment: &Assignment,
        ids: &[MemberId],
        students: &mut [Student],
    ) -> Result<()> {
        let staff: Vec<MemberId> =
            members::staff(conn, assignment.activity.course_id)?.iter().map(|it| it.id).collect();
        let written = reviews::by_reviewers(conn, assignment.id(), ids)?;
        let given = counts(written.iter().filter(|it| it.counts()).map(|it| it.reviewer_id));
        let declined = written.iter().filter(|it| it.state.is_dropped()).map(|it| it.reviewer_id);
        let waived = counts(written.iter().filter(|it| it.state == reviews::State::Waived).map(|it| it.reviewer_id));
        let left_out = written.iter().filter(|it| it.visibility == reviews::Visibility::LeftOut);
        let left_out = counts(left_out.map(|it| it.reviewer_id));
        let barred = counts(declined.chain(answers::formerly_by(conn, assignment.id(), ids)?.iter().map(|it| it.0)));
        let received = reviews::of_answers(conn, &answer_ids(students))?;
        let leased: HashSet<AnswerId> = received.iter().map(|it| it.answer_id).collect();
        let received =
            counts(received.iter().filter(|it| it.counts() && !staff.contains(&it.reviewer_id)).map(|it| it.answer_id));
        let asked = |answer: Answer| match assignment.settings.workflow {
            Workflow::HandInAndReview => self.norms.usual_reviews,
            _ => assignment.reviews_asked(answer.id),
        };
        for student in students {
            let id = student.member.id;
            let own = |counts: &HashMap<MemberId, usize>| counts.get(&id).copied().unwrap_or(0);
            (student.reviews_given, student.reviews_left_out) = (own(&given), own(&left_out));
            student.reviews_received = student.answer.and_then(|answer| received.get(&answer.id).copied()).unwrap_or(0);
            if let Some(answer) = student.answer.filter(|_| student.extension.is_some()) {
                student.fixed = leased.contains(&answer.id) || has_reviewed(conn, assignment.id(), answer)?;
            }
            let spared = own(&barred) + usize::from(is_offered(assignment, student));
            let others = self.norms.reviewable(student.group).saturating_sub(spared);
            let answer = student.answer.filter(|_| !student.case.excused && !student.case.missed_reviewing);
            student.reviews_asked = answer.map_or(0, asked).saturating_sub(own(&waived)).min(others);
        }
        Ok(())
    }
}

pub(super) fn answer_ids(students: &[Student]) -> Vec<AnswerId> {
    students.iter().filter_map(|student| Some(student.answer?.id)).collect()
}

fn by_key<T, K: Hash + Eq>(rows: Vec<T>, key: impl Fn(&T) -> K) -> HashMap<K, T> {
    rows.into_iter().map(|row| (key(&row), row)).collect()
}

fn counts<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> HashMap<K, usize> {
    let mut counts = HashMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts
}

/// Those who handed in, and get no grade because they are also teachers here.
pub fn staff_authors(conn: &mut Conn, activity: &Activity) -> Result<Vec<(Member, AnswerId)>> {
    let mut found = Vec::new();
    for member in members::staff(conn, activity.course_id)? {
        found.extend(answers::by_author(conn, activity.id, member.id)?.map(|answer| (member, answer.id)));
    }
    Ok(found)
}

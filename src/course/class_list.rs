//! Every student of the course, and how far each has come.

use std::collections::{HashMap, HashSet};

use super::cases;
use super::explanation::Explanation;
use super::grading::Status;
use super::outcome::Proposal;
use super::reviewing_grade::{ReviewingGrade, reviewable};
use super::terms::Terms;
use super::workshop::Workflow;
use super::{Assignment, Result, Schedule, Setup};
use crate::clock::Time;
use crate::peer::Reviewer;
use crate::statistics::quantile;
use crate::store::StoredPhrase;
use crate::store::activities::Activity;
use crate::store::answers::{self, Answer};
use crate::store::cases::Case;
use crate::store::grades::{self, Grade, Kind, Release};
use crate::store::members::{self, Member, Standing};
use crate::store::{AnswerId, Conn, MemberId, drafts, reviews, staff_grades};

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
    pub reviews_asked: usize,
    pub reviews_given: usize,
    pub reviews_declined: usize,
    /// A teacher has withdrawn their answer from its reviewers.
    pub hidden: bool,
    pub reviews_received: usize,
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
}

/// By name, with no reviews counted. Without a roster, only those who have launched into the course are known.
pub fn enrolled(conn: &mut Conn, activity: &Activity, schedule: &Schedule) -> Result<Vec<Student>> {
    let mut members = members::of_course(conn, activity.course_id)?;
    members.retain(|member| member.standing != Standing::Staff);
    let opened: HashSet<MemberId> = members::participants(conn, activity.id)?.into_iter().collect();
    let drafting: HashSet<MemberId> = drafts::writers(conn, activity.id)?.into_iter().collect();
    let answers: HashMap<MemberId, Answer> =
        answers::of_activity(conn, activity.id)?.into_iter().map(|(answer, author)| (author, answer)).collect();
    let all = crate::store::cases::of_activity(conn, activity.id)?;
    let extensions = cases::extensions(&all);
    let mut all: HashMap<MemberId, Case> = all.into_iter().map(|case| (case.member_id, case)).collect();
    members.retain(|member| !member.is_erased() || all.contains_key(&member.id));
    let student = |member: Member| {
        let (answer, extension) = (answers.get(&member.id).copied(), extensions.get(&member.id).copied());
        let case = all.remove(&member.id).unwrap_or(Case::usual(activity.id, member.id));
        let days_late = answer.map_or(0, |answer| schedule.extended(extension).days_late(answer.handed_in_at));
        let stage = match answer {
            Some(_) => Stage::HandedIn,
            None if drafting.contains(&member.id) => Stage::Drafting,
            None if opened.contains(&member.id) => Stage::Opened,
            None => Stage::NotStarted,
        };
        Student {
            name: member.display_name(),
            member,
            stage,
            answer,
            terms: Terms::new(&case, days_late, schedule.rules.late_penalty),
            case,
            extension,
            reviews_asked: 0,
            reviews_given: 0,
            reviews_declined: 0,
            hidden: false,
            reviews_received: 0,
        }
    };
    let mut students: Vec<Student> = members.into_iter().map(student).collect();
    students.sort_by_cached_key(|student| (student.name.to_lowercase(), student.member.id));
    Ok(students)
}

/// The students of a peer review, with their reviews counted.
pub fn students(conn: &mut Conn, assignment: &Assignment) -> Result<Vec<Student>> {
    let mut students = enrolled(conn, &assignment.activity, &assignment.settings.schedule)?;
    let mut given: HashMap<MemberId, usize> = students.iter().map(|student| (student.member.id, 0)).collect();
    let mut received = HashMap::<AnswerId, usize>::new();
    for (reviewer, answer) in reviews::finished_pairs(conn, assignment.id())? {
        // Staff are not among them, and their reviews do not count.
        if let Some(given) = given.get_mut(&reviewer) {
            *given += 1;
            *received.entry(answer).or_default() += 1;
        }
    }
    // A Workshop allocates by itself, so there everyone is taken to owe what most have done.
    let usual = quantile(given.values().filter(|&&count| count > 0).map(|&count| count as f64), 0.5) as usize;
    let asked = |answer: Answer| {
        if assignment.settings.workflow == Workflow::HandInAndReview {
            usual
        } else {
            assignment.reviews_asked(answer.id)
        }
    };
    let hidden: HashSet<AnswerId> = answers::hidden(conn, assignment.id())?.into_iter().collect();
    let mut declined = HashMap::<MemberId, usize>::new();
    reviews::decliners(conn, assignment.id())?.into_iter().for_each(|id| *declined.entry(id).or_default() += 1);
    for student in &mut students {
        student.hidden = student.answer.is_some_and(|answer| hidden.contains(&answer.id));
        student.reviews_declined = declined.get(&student.member.id).copied().unwrap_or(0);
        student.reviews_given = given[&student.member.id];
        student.reviews_received = student.answer.and_then(|answer| received.get(&answer.id).copied()).unwrap_or(0);
        student.reviews_asked =
            student.answer.filter(|_| !student.case.excused && !student.case.missed_reviewing).map_or(0, asked);
    }
    Ok(students)
}

/// The students of either kind of activity.
pub fn of(conn: &mut Conn, setup: &Setup) -> Result<Vec<Student>> {
    match setup {
        Setup::Peer(assignment) => students(conn, assignment),
        Setup::Quiz(quiz) => enrolled(conn, &quiz.activity, &quiz.settings.schedule),
    }
}

/// Those who handed in, and get no grade because they are also teachers here.
pub fn staff_authors(conn: &mut Conn, activity: &Activity) -> Result<Vec<(Member, AnswerId)>> {
    let mut found = Vec::new();
    for member in members::staff(conn, activity.course_id)? {
        found.extend(answers::by_author(conn, activity.id, member.id)?.map(|answer| (member, answer.id)));
    }
    Ok(found)
}

/// A student with their proposed grades, and those that they have been given.
pub struct Graded {
    pub student: Student,
    pub proposal: Proposal,
    pub released: Option<Grade>,
    pub reviewer: Option<Reviewer>,
    pub reviewing: Option<ReviewingGrade>,
    pub released_reviewing: Option<Grade>,
}

impl Graded {
    /// The grade for their answer, after any penalty or adjustment.
    pub fn points(&self, assignment: &Assignment) -> Option<f64> {
        let outcome = self.proposal.outcome.as_ref()?;
        Some(self.student.terms.points(&assignment.rubric.overall.scale, outcome.points))
    }

    /// What releasing that grade would store.
    pub(super) fn release(&self, assignment: &Assignment) -> Option<Release> {
        let (outcome, scale) = (self.proposal.outcome.as_ref()?, &assignment.rubric.overall.scale);
        let release = Release {
            activity_id: assignment.id(),
            member_id: self.student.member.id,
            kind: Kind::Answer,
            points: outcome.points,
            out_of: scale.range().1,
            explanation: StoredPhrase::new(Explanation::new(&assignment.rubric, outcome).whole()),
            outcome: serde_json::to_string(outcome).ok()?,
            note: StoredPhrase::default(),
        };
        Some(self.student.terms.settle(scale, release))
    }

    /// Whether a release would tell this student something new.
    pub fn awaits_release(&self, assignment: &Assignment) -> bool {
        let differs = |released: &Option<Grade>, text: &StoredPhrase| {
            released.as_ref().is_none_or(|released| released.explanation != *text)
        };
        self.release(assignment).is_some_and(|release| differs(&self.released, &release.explanation))
            || self
                .reviewing
                .as_ref()
                .is_some_and(|grade| differs(&self.released_reviewing, &StoredPhrase::new(&grade.explanation)))
    }
}

pub fn graded(conn: &mut Conn, assignment: &Assignment, status: &Status) -> Result<Vec<Graded>> {
    let proposals = Proposal::load_all(conn, assignment, status.finished.as_ref())?;
    let reviewers = status.reviewers(conn)?;
    let released = grades::of_activity(conn, assignment.id())?;
    let mut released: HashMap<(MemberId, Kind), Grade> =
        released.into_iter().map(|grade| ((grade.member_id, grade.kind), grade)).collect();
    let given: HashMap<MemberId, f64> = staff_grades::for_reviewing(conn, assignment.id())?.into_iter().collect();
    let students = students(conn, assignment)?;
    let reviewable = reviewable(assignment, students.iter());
    let closed_at = assignment.activity.released_at.or(status.finished.as_ref().map(|run| run.created_at)).unwrap_or(0);
    let row = |student: Student| {
        let answer = student.answer.filter(|_| !student.case.excused);
        let (id, reviewer) = (student.member.id, reviewers.get(&student.member.id).copied());
        Graded {
            proposal: answer.and_then(|answer| proposals.get(&answer.id)).cloned().unwrap_or_default(),
            released: released.remove(&(id, Kind::Answer)),
            reviewer,
            reviewing: reviewer
                .and_then(|reviewer| ReviewingGrade::new(assignment, &student, &reviewer, reviewable, closed_at))
                .map(|computed| given.get(&id).copied().map_or(computed, ReviewingGrade::given)),
            released_reviewing: released.remove(&(id, Kind::Reviewing)),
            student,
        }
    };
    Ok(students.into_iter().map(row).collect())
}

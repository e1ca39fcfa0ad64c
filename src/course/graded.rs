//! The students of a peer review, with the grades that are proposed for them.

use std::collections::HashMap;

use super::changes::Change;
use super::class_list::{BATCH, Class, Student, answer_ids};
use super::explanation::Explanation;
use super::outcome::Proposal;
use super::reviewing_grade::{OUT_OF, ReviewingGrade};
use super::{Assignment, Error, Result};
use crate::peer::Reviewer;
use crate::store::grades::{Kind, Release};
use crate::store::{Conn, MemberId, StoredPhrase, runs, staff_grades};

pub struct Graded {
    pub student: Student,
    pub proposal: Proposal,
    pub reviewer: Option<Reviewer>,
    pub reviewing: Option<ReviewingGrade>,
}

impl Graded {
    /// The grade for their answer, after any penalty or adjustment.
    pub fn points(&self, assignment: &Assignment) -> Option<f64> {
        let outcome = self.proposal.outcome.as_ref()?;
        Some(self.student.terms.points(&assignment.rubric.overall.scale, outcome.points))
    }

    /// What releasing the grades for the answer and for reviewing would store.
    pub(super) fn releases(&self, assignment: &Assignment) -> [Option<Release>; 2] {
        let release = |kind, points, out_of, explanation, outcome| Release {
            activity_id: assignment.id(),
            member_id: self.student.member.id,
            kind,
            points,
            out_of,
            explanation: StoredPhrase::new(explanation),
            outcome,
            note: StoredPhrase::default(),
        };
        let scale = &assignment.rubric.overall.scale;
        let answer = self.proposal.outcome.as_ref().and_then(|outcome| {
            let (why, stored) =
                (Explanation::new(&assignment.rubric, outcome).whole(), serde_json::to_string(outcome).ok()?);
            Some(self.student.terms.settle(scale, release(Kind::Answer, outcome.points, scale.range().1, why, stored)))
        });
        let reviewing = self
            .reviewing
            .as_ref()
            .map(|it| release(Kind::Reviewing, it.points, OUT_OF, it.explanation.clone(), String::new()));
        [answer, reviewing]
    }

    pub(super) fn changes(&self, assignment: &Assignment) -> impl Iterator<Item = Change> {
        self.releases(assignment).into_iter().flatten().filter_map(|after| Change::new(&self.student, after))
    }
}

impl Class {
    /// In the order of `ids`.
    pub fn graded(&self, conn: &mut Conn, ids: &[MemberId]) -> Result<Vec<Graded>> {
        let (assignment, run, mut rows) = (self.setup.peer().ok_or(Error::NotFound)?, self.run.as_ref(), Vec::new());
        let closed_at = assignment.activity.released_at.or(run.map(|run| run.created_at)).unwrap_or(0);
        for batch in ids.chunks(BATCH) {
            let students = self.students(conn, batch)?;
            let proposals = Proposal::load(conn, assignment, run, &answer_ids(&students))?;
            let reviewers = run.map(|run| runs::reviewers(conn, run.id, batch)).transpose()?;
            let reviewers: HashMap<MemberId, String> = reviewers.into_iter().flatten().collect();
            let given: HashMap<MemberId, f64> =
                staff_grades::for_reviewing(conn, assignment.id(), batch)?.into_iter().collect();
            for student in students {
                let (id, answer) = (student.member.id, student.answer.filter(|_| !student.case.excused));
                let reviewer: Option<Reviewer> =
                    reviewers.get(&id).map(|result| serde_json::from_str(result)).transpose()?;
                rows.push(Graded {
                    proposal: answer.and_then(|answer| proposals.get(&answer.id)).cloned().unwrap_or_default(),
                    reviewer,
                    reviewing: reviewer
                        .and_then(|it| ReviewingGrade::new(assignment, &student, &it, closed_at))
                        .map(|computed| given.get(&id).copied().map_or(computed, ReviewingGrade::given)),
                    student,
                });
            }
        }
        Ok(rows)
    }
}

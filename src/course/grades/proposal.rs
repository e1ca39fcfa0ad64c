//! The grades that are proposed for one student.

use super::award::{Award, Offer, Offers, Reasons};
use crate::course::activity::Setup;
use crate::course::peer_review::answer_grade::{self, AnswerGrade};
use crate::course::peer_review::outcome::{GradedBy, PeerOutcome};
use crate::course::peer_review::reviewing_grade::{self, ReviewerRecord};
use crate::course::peer_review::runs::FinishedRun;
use crate::course::people::Student;
use crate::course::rules::Adjustments;
use crate::course::short_answer::totals::Totals;
use crate::course::{Error, Result};
use crate::store::Conn;
use crate::store::answers::Answer;
use crate::store::grades::Kind;

#[derive(Debug, Clone)]
pub struct Proposal {
    pub student: Student,
    pub answer: Option<Award>,
    pub reviewing: Option<Award>,
    pub offers: Offers,
    /// These two are empty for short answers.
    pub details: AnswerGrade,
    pub record: ReviewerRecord,
}

fn released(setup: &Setup, student: &Student, kind: Kind) -> Result<Option<Award>> {
    student.released(kind).map(|grade| Award::released(setup, grade)).transpose()
}

pub(super) fn for_peer_review(
    conn: &mut Conn,
    setup: &Setup,
    run: Option<&FinishedRun>,
    students: Vec<Student>,
) -> Result<Vec<Proposal>> {
    let assignment = setup.peer().ok_or(Error::NotFound)?;
    let scale = &assignment.scale();
    let marks = &assignment.rubric.overall.scale;
    let is_combined = assignment.settings.grading.is_combined();
    let grades = answer_grade::load(conn, assignment, run, &students)?;
    let records = reviewing_grade::load(conn, assignment, run, &students)?;
    let propose = |((student, mut details), record): ((Student, AnswerGrade), ReviewerRecord)| {
        if !student.facts.gets_grade() {
            details = AnswerGrade {
                outdated: details.outdated,
                reviews_received: details.reviews_received,
                ..AnswerGrade::default()
            };
        }
        if let Some(outcome) = &mut details.outcome {
            // A Workshop's override is the whole grade.
            outcome.reviewing = record.grade.clone().filter(|_| is_combined && student.overridden.is_none());
        }
        let award = |outcome: PeerOutcome| {
            Award::for_answer(scale, outcome.earned(&assignment.rubric), Reasons::Peer(outcome), &student.adjustments)
        };
        let answer = details.outcome.clone().map(award);
        let reviewing = record.grade.as_ref().filter(|_| !is_combined).map(|grade| Award {
            points: grade.points,
            out_of: grade.out_of,
            reasons: Reasons::Reviewing(grade.explanation.clone()),
            adjustments: Adjustments::default(),
        });
        let before = released(setup, &student, Kind::Answer)?;
        let from_text = |award: &Option<Award>| {
            award.as_ref()?.peer_outcome().filter(|it| it.source == GradedBy::Text).map(|outcome| outcome.points)
        };
        let offers = Offers {
            answer: Offer::new(marks, answer.as_ref(), before.as_ref()),
            reviewing: Offer::new(marks, reviewing.as_ref(), released(setup, &student, Kind::Reviewing)?.as_ref()),
            includes_reviewing: is_combined,
            unread: usize::from(from_text(&answer).is_some() && from_text(&answer) != from_text(&before)),
        };
        Ok(Proposal { student, answer, reviewing, offers, details, record })
    };
    students.into_iter().zip(grades).zip(records).map(propose).collect()
}

pub(super) fn for_quiz(setup: &Setup, totals: &Totals, student: Student) -> Result<Proposal> {
    let before = released(setup, &student, Kind::Answer)?;
    let graded = student.answer.filter(|_| student.facts.gets_grade());
    let (answer, offers) = quiz_award(totals, graded, &student.adjustments, before.as_ref());
    Ok(Proposal {
        student,
        answer,
        reviewing: None,
        offers,
        details: AnswerGrade::default(),
        record: ReviewerRecord::default(),
    })
}

/// It needs no database, because each mark can change the grades of the whole class.
pub(super) fn quiz_award(
    totals: &Totals,
    answer: Option<Answer>,
    adjustments: &Adjustments,
    released: Option<&Award>,
) -> (Option<Award>, Offers) {
    let paper = &totals.quiz.paper;
    let total = answer.and_then(|answer| totals.total(answer, released.and_then(Award::quiz_outcome)));
    let unread = total.as_ref().map_or(0, |total| total.unread);
    let award = total
        .map(|it| Award::for_answer(&paper.scale(), it.outcome.points(paper), Reasons::Quiz(it.outcome), adjustments));
    let offers = Offers { answer: Offer::new(&paper.scale(), award.as_ref(), released), unread, ..Offers::default() };
    (award, offers)
}

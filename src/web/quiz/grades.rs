//! Each student's total, their answers one by one, and the spreadsheet.

use askama::Template;

use super::Place;
use crate::course::activity::log::{self, LogEntry};
use crate::course::activity::{Quiz, Setup};
use crate::course::grades::award::{Award, Offer, Offers};
use crate::course::grades::proposal::Proposal;
use crate::course::grades::proposals::Proposals;
use crate::course::grades::roll::Row;
use crate::course::rules::rescale;
use crate::course::short_answer::{Cell, Sheet};
use crate::course::submissions::work::Receipt;
use crate::files;
use crate::language::Language;
use crate::language::{Phrase, say};
use crate::short::Basis;
use crate::store::grades::Grade;
use crate::store::marks::Given;
use crate::store::members::Member;
use crate::store::{AnswerId, Conn};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::listing::{Filter, Listing};
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "quiz/grades.html")]
struct ListPage<'a> {
    frame: Frame,
    quiz: &'a Quiz,
    setup: &'a Setup,
    awaits_release: bool,
    listing: Listing<Proposal>,
}

#[derive(Template)]
#[template(path = "quiz/answer.html")]
struct AnswerPage<'a> {
    frame: Frame,
    authors: Vec<Member>,
    receipt: Receipt,
    released: Option<Grade>,
    /// A new total, which differs from the released one.
    unreleased: Option<f64>,
    parts: Vec<(Place<'a>, Option<Marked<'a>>)>,
    history: Vec<LogEntry>,
}

/// One question's grade, and the mark whose comment goes with it.
struct Marked<'a> {
    sheet: &'a Sheet,
    cell: Cell,
    anchor: Option<&'a Given>,
}

impl Marked<'_> {
    fn own(&self) -> Option<&Given> {
        self.anchor.filter(|given| given.mark.alone)
    }
}

fn basis_name(basis: &Basis) -> Phrase {
    match basis {
        Basis::Teacher => say("basis-teacher"),
        Basis::SameText => say("basis-same-words"),
        Basis::Blank => say("basis-blank"),
        Basis::Model => say("basis-model"),
    }
}

/// How many of a total's grades the model gives.
fn by_model(proposal: &Proposal) -> usize {
    let parts = proposal.answer.iter().filter_map(Award::quiz_outcome).flat_map(|outcome| &outcome.parts);
    parts.filter(|part| part.basis == Basis::Model).count()
}

fn sheets(proposals: &Proposals) -> &[Sheet] {
    proposals.totals.as_ref().map_or(&[], |totals| &totals.sheets)
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let quiz = visit.quiz()?;
    let proposals = visit.proposals(conn)?;
    let has_model_grade = |row: &Row| {
        let by_model = |sheet: &Sheet| {
            row.answer.and_then(|it| sheet.place(it.id)).is_some_and(|at| sheet.cells[at].basis == Basis::Model)
        };
        sheets(&proposals).iter().any(by_model)
    };
    let rows = proposals.roll.at(visit.actor.now).filter(|row| row.answer.is_some() && !row.erased);
    let rows: Vec<(Row, Offers)> = rows.map(|row| (row, proposals.offers(&row))).collect();
    let filters: [Filter<(Row, Offers)>; 4] = [
        ("model", say("with-models-grades"), &|(row, offers)| offers.answer != Offer::Nothing && has_model_grade(row)),
        ("late", say("late"), &|(row, _)| row.status.days_late > 0),
        ("changed", say("not-released"), &|(_, offers)| quiz.activity.released_at.is_some() && offers.any_new()),
        ("ungraded", say("not-graded-yet"), &|(_, offers)| offers.answer == Offer::Nothing),
    ];
    let awaits_release = rows.iter().any(|(row, offers)| offers.releasable(&row.status).any_new());
    let listing = Listing::new(rows, &visit.fields, |(row, _)| &row.name, &filters);
    let shown = proposals.of(conn, &listing.rows.iter().map(|(row, _)| row.id).collect::<Vec<_>>())?;
    let frame = Frame::new(visit, say("grades"));
    visit.page(&ListPage { frame, quiz, setup: visit.setup()?, awaits_release, listing: listing.with(shown) })
}

pub fn answer(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let quiz = visit.quiz()?;
    let id = AnswerId(visit.id()?);
    let authors = visit.authors(conn)?;
    let proposals = visit.proposals(conn)?;
    let sheets = sheets(&proposals);
    let marked = |part: usize| {
        let (sheet, at) = sheets.get(part).and_then(|sheet| Some((sheet, sheet.place(id)?)))?;
        Some(Marked { sheet, cell: sheet.cells[at], anchor: sheet.anchors()[at].map(|(mark, _)| &sheet.marks[mark]) })
    };
    let proposal = proposals.one(conn, authors[0].id())?;
    let is_changed = proposal.student.released.is_some() && proposal.offers.answer.is_new();
    visit.page(&AnswerPage {
        unreleased: proposal.answer.filter(|_| is_changed).map(|award| award.points),
        frame: Frame::new(visit, say("grades")),
        authors: authors.iter().map(|author| author.member.clone()).collect(),
        receipt: Receipt::load(conn, &authors[0])?,
        released: authors[0].released.clone(),
        parts: (0..quiz.paper.questions.len())
            .map(|part| Ok((Place::new(quiz, part)?, marked(part))))
            .collect::<Result<_, Error>>()?,
        history: log::about(conn, &quiz.activity, authors[0].id())?,
    })
}

pub fn sheet(
    conn: &mut Conn,
    proposals: &Proposals,
    quiz: &Quiz,
    language: Language,
    progress: &dyn Fn(f64),
) -> Result<files::Sheet, Error> {
    let sheets = sheets(proposals);
    let paper = &quiz.paper;
    let row = |Proposal { student, answer, .. }: Proposal| {
        let outcome = answer.as_ref().and_then(Award::quiz_outcome);
        let mut cells: Vec<files::Cell> = vec![
            student.name.as_str().into(),
            student.member.email.as_deref().unwrap_or_default().into(),
            student.member.subject.as_str().into(),
            answer.as_ref().map(|award| award.points).into(),
            student.released.as_ref().map(|grade| rescale(grade.points, grade.out_of, paper.out_of())).into(),
            Some(paper.out_of()).into(),
        ];
        for (sheet, question) in sheets.iter().zip(&paper.questions) {
            let part = outcome.map(|outcome| &outcome.parts[sheet.part]);
            cells.extend([
                student.answer.and_then(|answer| sheet.place(answer.id)).map_or("", |at| sheet.text(at)).into(),
                part.map(|part| question.points_for(part.level)).into(),
                files::Cell::Text(part.map(|part| language.text(basis_name(&part.basis))).unwrap_or_default()),
                part.map_or("", |part| &part.comment).into(),
            ]);
        }
        cells.push(crate::web::teacher::export::remarks(&student, language));
        cells
    };
    let general = [
        say("name"),
        say("email-address"),
        say("moodle-user-id"),
        say("proposed-grade"),
        say("released-grade"),
        say("out-of"),
    ]
    .map(|name| language.text(name));
    let each = (1..=sheets.len()).flat_map(|number| {
        [say("answer"), say("points"), say("basis"), say("comment")]
            .map(|name| format!("{} {number}", language.text(name)))
    });
    let rows = proposals.map_all(conn, row, progress)?;
    Ok(files::Sheet { header: general.into_iter().chain(each).chain([language.text(say("remarks"))]).collect(), rows })
}

//! Each student's total, their answers one by one, and the spreadsheet.

use askama::Template;

use super::Place;
use crate::course::answers::Receipt;
use crate::course::changes::Offer;
use crate::course::class_list::BATCH;
use crate::course::history::{self, Entry};
use crate::course::quiz::totals::{Glance, Total, Totals};
use crate::course::quiz::{Cell, Quiz, Sheet};
use crate::course::roll::{self, Line};
use crate::course::{self, Phase};
use crate::files;
use crate::language::{Phrase, say};
use crate::short::Basis;
use crate::store::grades::{self, Grade, Kind};
use crate::store::marks::Given;
use crate::store::members::{self, Member};
use crate::store::{AnswerId, Conn, answers};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::listing::{Filter, Listing};
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "quiz/grades.html")]
struct ListPage<'a> {
    frame: Frame,
    quiz: &'a Quiz,
    awaits_release: bool,
    listing: Listing<(Glance, Total)>,
}

#[derive(Template)]
#[template(path = "quiz/answer.html")]
struct AnswerPage<'a> {
    frame: Frame,
    authors: Vec<Member>,
    receipt: Receipt,
    released: Option<Grade>,
    parts: Vec<(Place<'a>, Option<Marked<'a>>)>,
    history: Vec<Entry>,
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

/// None until marking opens.
fn sheets(conn: &mut Conn, visit: &Visit, quiz: &Quiz) -> course::Result<Vec<Sheet>> {
    if quiz.phase(visit.actor.now) < Phase::Grading {
        Ok(Vec::new())
    } else {
        Sheet::load_all(conn, &visit.app.engine, quiz)
    }
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let quiz = visit.quiz()?;
    let sheets = sheets(conn, visit, quiz)?;
    let (totals, roll) = (Totals::new(quiz, &sheets), visit.roll(conn)?);
    let lines: Vec<_> =
        roll.lines.iter().filter(|line| line.answer.is_some()).map(|line| (line, totals.glance(line))).collect();
    let filters: [Filter<(&Line, Glance)>; 4] = [
        ("model", say("with-models-grades"), &|(_, glance)| glance.by_model > 0),
        ("late", say("late"), &|(line, _)| line.late),
        ("changed", say("not-released"), &|(_, glance)| quiz.activity.released_at.is_some() && glance.offer.is_new()),
        ("ungraded", say("not-graded-yet"), &|(_, glance)| glance.offer == Offer::Nothing),
    ];
    let awaits_release =
        lines.iter().any(|(line, it)| it.offer.is_new() && !line.is_writing(&quiz.settings.schedule, visit.actor.now));
    let listing = Listing::new(lines, &visit.fields, |(line, _)| &line.name, &filters);
    let shown = totals.load(conn, &roll.class, &roll::ids(listing.rows.iter().map(|row| row.0)))?;
    let glance = |total: &Total| listing.rows.iter().find(|row| row.0.id == total.student.member.id).map(|row| row.1);
    let rows = shown.into_iter().filter_map(|total| Some((glance(&total)?, total))).collect();
    visit.page(&ListPage { frame: Frame::new(visit, say("grades")), quiz, awaits_release, listing: listing.with(rows) })
}

pub fn answer(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (quiz, id) = (visit.quiz()?, AnswerId(visit.id()?));
    let answer = answers::find(conn, quiz.id(), id)?.ok_or(course::Error::NotFound)?;
    let author = *answers::authors(conn, id)?.first().ok_or(course::Error::NotFound)?;
    let sheets = sheets(conn, visit, quiz)?;
    let marked = |part: usize| {
        let (sheet, at) = sheets.get(part).and_then(|sheet| Some((sheet, sheet.place(id)?)))?;
        Some(Marked { sheet, cell: sheet.cells[at], anchor: sheet.anchors()[at].map(|(mark, _)| &sheet.marks[mark]) })
    };
    visit.page(&AnswerPage {
        frame: Frame::new(visit, say("grades")),
        authors: answers::authors(conn, id)?
            .into_iter()
            .filter_map(|it| members::find(conn, visit.course.id, it).transpose())
            .collect::<Result<_, _>>()?,
        receipt: Receipt::load(conn, quiz.id(), &quiz.settings.schedule, answer)?,
        released: grades::find(conn, quiz.id(), author, Kind::Answer)?,
        parts: (0..quiz.paper.questions.len())
            .map(|part| Ok((Place::new(quiz, part)?, marked(part))))
            .collect::<Result<_, Error>>()?,
        history: history::about(conn, &quiz.activity, author)?,
    })
}

pub fn sheet(conn: &mut Conn, visit: &Visit, quiz: &Quiz) -> Result<files::Sheet, Error> {
    let (sheets, paper, language) = (sheets(conn, visit, quiz)?, &quiz.paper, visit.language);
    let row = |total: Total| {
        let Total { student, outcome, .. } = &total;
        let mut cells: Vec<files::Cell> = vec![
            student.name.as_str().into(),
            student.member.email.as_deref().unwrap_or_default().into(),
            student.member.subject.as_str().into(),
            total.points(paper).into(),
            student.released.as_ref().map(|grade| grade.points_of(paper.out_of())).into(),
            Some(paper.out_of()).into(),
        ];
        for (sheet, question) in sheets.iter().zip(&paper.questions) {
            let part = outcome.as_ref().map(|outcome| &outcome.parts[sheet.part]);
            cells.extend([
                student.answer.and_then(|answer| sheet.place(answer.id)).map_or("", |at| sheet.text(at)).into(),
                part.map(|part| question.points_for(part.level)).into(),
                files::Cell::Text(part.map(|part| language.text(basis_name(&part.basis))).unwrap_or_default()),
                part.map_or("", |part| &part.comment).into(),
            ]);
        }
        cells.push(crate::web::teacher::export::remarks(student, language));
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
    let (totals, roll, mut rows) = (Totals::new(quiz, &sheets), visit.roll(conn)?, Vec::new());
    for batch in roll.lines.chunks(BATCH) {
        rows.extend(totals.load(conn, &roll.class, &roll::ids(batch))?.into_iter().map(row));
    }
    Ok(files::Sheet { header: general.into_iter().chain(each).chain([language.text(say("remarks"))]).collect(), rows })
}

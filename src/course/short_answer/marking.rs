//! Giving a grade, and taking it back.

use super::{Engine, Sheet};
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Quiz};
use crate::course::rules::{MAX_COMMENT, Problems};
use crate::course::{Error, Result, invalid, not_now};
use crate::language::say;
use crate::short::Level;
use crate::store::marks::{self, Given, Mark};
use crate::store::{AnswerId, Conn, MarkId, RubricId, answers};
use crate::text::canonical;

/// A teacher's decision, and what they had in front of them.
pub struct Decision {
    pub part: usize,
    pub answer: AnswerId,
    pub revision: i64,
    pub rubric: RubricId,
    /// The newest mark for this question when the page was made.
    pub after: MarkId,
    /// For this answer alone, so that neither the same text nor the model follows it.
    pub alone: bool,
    pub level: Level,
    /// Nothing keeps the comment of the answer's group, if the grade is the group's too.
    pub comment: Option<String>,
    pub errors_before: Option<f64>,
}

pub fn give(conn: &mut Conn, engine: &Engine, quiz: &Quiz, actor: &Actor, decision: &Decision) -> Result<()> {
    let Decision { part, alone, level, .. } = *decision;
    let question = quiz.question(part)?;
    let comment = decision.comment.as_deref().unwrap_or_default().trim();
    let answer = answers::find(conn, quiz.id(), decision.answer)?.ok_or(Error::NotFound)?;
    quiz.check_marking_is_open(actor.now)?;
    Problems::default().check_length("comment", say("the-comment"), comment, MAX_COMMENT).refuse()?;
    // A text's grade is about the text, so it holds even if that answer has been replaced since.
    let text = answers::parts(conn, answer.id, decision.revision)?.into_iter().nth(part).ok_or(Error::NotFound)?;
    if alone && answer.revision != decision.revision {
        return not_now(say("answer-was-replaced-meanwhile"));
    } else if decision.rubric != quiz.rubric_id
        && quiz.paper_version(conn, decision.rubric)?.questions.get(part).is_none_or(|old| old.top != question.top)
    {
        return not_now(say("steps-were-changed-meanwhile"));
    } else if level > question.top {
        return invalid(say("choose-one-of-grades"));
    }
    let spelling = canonical(&text);
    let rivals = |given: &Given| {
        let same_target = if alone { given.mark.answer_id == answer.id } else { canonical(&given.text) == spelling };
        given.id > decision.after && given.mark.alone == alone && same_target
    };
    let earlier = marks::of_question(conn, quiz.id(), part)?;
    let may_inherit = decision.comment.is_none() && earlier.iter().any(|given| !given.mark.comment.is_empty());
    match earlier.into_iter().rfind(rivals) {
        // Sent twice, or two teachers agree.
        Some(Given { mark, .. })
            if mark.level == i64::from(level) && (mark.comment == comment || comment.is_empty()) =>
        {
            return Ok(());
        }
        Some(Given { mark, .. }) => {
            let theirs = question.level_name(mark.level as Level);
            return not_now(say("answer-was-marked-meanwhile").with("theirs", theirs));
        }
        None => {}
    }
    let mark = Mark {
        activity_id: quiz.id(),
        part: part as i64,
        answer_id: answer.id,
        revision: decision.revision,
        alone,
        level: level.into(),
        comment: if may_inherit { group_comment(conn, engine, quiz, decision)? } else { comment.to_owned() },
        errors_before: decision.errors_before.filter(|errors| (0.0..1e9).contains(errors)),
        grader_id: actor.member.id,
        created_at: actor.now,
    };
    marks::add(conn, &mark)?;
    record(conn, quiz, actor, Action::Marked, &mark)
}

fn group_comment(conn: &mut Conn, engine: &Engine, quiz: &Quiz, decision: &Decision) -> Result<String> {
    let sheet = Sheet::load(conn, engine, quiz, decision.part)?;
    let anchor =
        sheet.place(decision.answer).and_then(|at| sheet.anchors()[at]).map(|(mark, _)| &sheet.marks[mark].mark);
    let agreeing = anchor.filter(|mark| mark.level == i64::from(decision.level) && !mark.alone);
    Ok(agreeing.map(|mark| mark.comment.clone()).unwrap_or_default())
}

/// Takes a mark back, so that the one before it holds again. Doing so twice does nothing more.
pub fn undo(conn: &mut Conn, quiz: &Quiz, actor: &Actor, id: MarkId) -> Result<()> {
    let Some(mark) = marks::find(conn, quiz.id(), id)? else { return Ok(()) };
    marks::remove(conn, id)?;
    record(conn, quiz, actor, Action::UndidMark, &mark)
}

fn record(conn: &mut Conn, quiz: &Quiz, actor: &Actor, action: Action, mark: &Mark) -> Result<()> {
    let level = quiz.question(mark.part as usize)?.level_name(mark.level as Level);
    let detail = say("log-mark").with("number", mark.part + 1).with("level", level).with("alone", mark.alone);
    actor.log_for_answer(conn, action, mark.answer_id, detail)
}

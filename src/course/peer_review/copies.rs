//! Answers that largely repeat a classmate's, or one from an earlier cohort. That is for a teacher to judge.

use super::practice;
use super::runs::Repeats;
use crate::clock::Time;
use crate::course::Result;
use crate::course::activity::Assignment;
use crate::course::people::students::grouped;
use crate::store::files::{self, File};
use crate::store::members::{self, Member};
use crate::store::{ActivityId, AnswerId, Conn, activities, answers};
use crate::text;

/// What a class's answers are compared with, beside each other.
pub struct Sources {
    earlier: Vec<(ActivityId, AnswerId, String)>,
    /// What the teacher gave to everyone.
    common: String,
}

/// One of two answers that are shown side by side.
#[derive(Default)]
pub struct Side {
    /// Nothing if it is of another cohort.
    pub answer: Option<AnswerId>,
    pub authors: String,
    pub handed_in_at: Option<Time>,
    /// With that of its files. Empty if it has been erased since.
    pub text: String,
}

impl Side {
    pub fn load(conn: &mut Conn, assignment: &Assignment, activity: ActivityId, id: AnswerId) -> Result<Self> {
        let Some(answer) = answers::find(conn, activity, id)? else { return Ok(Self::default()) };
        let authors = answers::authors(conn, id)?;
        let authors = members::among(conn, assignment.activity.course_id, &authors)?;
        let typed = answers::parts(conn, id, answer.revision)?.concat();
        Ok(Self {
            answer: (activity == assignment.id()).then_some(id),
            authors: authors.iter().map(Member::display_name).collect::<Vec<_>>().join(", "),
            handed_in_at: Some(answer.handed_in_at),
            text: with_files(typed, &files::of_answer(conn, id, answer.revision)?),
        })
    }
}

/// An answer's words as the models read them.
pub(super) fn with_files<'a>(mut typed: String, files: impl IntoIterator<Item = &'a File>) -> String {
    files.into_iter().for_each(|file| typed.extend(["\n\n", &file.text]));
    typed
}

/// The words of each of an activity's answers, with those of its files.
fn texts(conn: &mut Conn, activity: ActivityId) -> Result<Vec<(ActivityId, AnswerId, String)>> {
    let mut files = grouped(files::of_activity(conn, activity)?, |(answer, _)| *answer);
    let whole = |(answer, typed): (answers::Answer, String)| {
        let files = files.remove(&answer.id).unwrap_or_default();
        (activity, answer.id, with_files(typed, files.iter().map(|(_, file)| file)))
    };
    Ok(answers::texts(conn, activity, 0)?.into_iter().map(whole).collect())
}

/// The question and all else that a student may quote freely.
pub fn common_text(conn: &mut Conn, assignment: &Assignment) -> Result<String> {
    let rubric = &assignment.rubric;
    let mut parts = vec![rubric.question.clone(), rubric.guidance.clone()];
    for criterion in &rubric.criteria {
        parts.push(criterion.description.clone());
        parts.extend(criterion.levels.iter().map(|level| level.descriptor.clone()));
    }
    parts.extend(practice::examples(conn, assignment)?.into_iter().map(|example| example.text));
    Ok(parts.join("\n\n"))
}

impl Sources {
    pub fn load(conn: &mut Conn, assignment: &Assignment) -> Result<Self> {
        let own = &assignment.activity;
        let mut earlier = Vec::new();
        for other in activities::of_course(conn, own.course_id)? {
            if other.link == own.link && other.id != own.id {
                earlier.extend(texts(conn, other.id)?);
            }
        }
        Ok(Self { earlier, common: common_text(conn, assignment)? })
    }

    /// One for each of the `answers` in `activity`.
    pub fn find(&self, activity: ActivityId, answers: &[(AnswerId, &str)]) -> Vec<Option<Repeats>> {
        let own = answers.iter().map(|&(answer, text)| (activity, answer, text));
        let earlier = self.earlier.iter().map(|(activity, answer, text)| (*activity, *answer, text.as_str()));
        let all: Vec<_> = own.chain(earlier).collect();
        let found = text::copies(&all.iter().map(|it| it.2).collect::<Vec<_>>(), &self.common);
        let repeats = |likeness: text::Likeness| {
            let (activity, answer, _) = all[likeness.other];
            Repeats { activity, answer, percent: (100.0 * likeness.share).round() as u8 }
        };
        found.into_iter().take(answers.len()).map(|likeness| likeness.map(repeats)).collect()
    }
}

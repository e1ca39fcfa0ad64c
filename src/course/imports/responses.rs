//! Taking the answers from a Moodle Quiz's "Responses" download.

use std::collections::{BTreeMap, HashMap};

use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Quiz, Setup};
use crate::course::people::matching::{self, Miss};
use crate::course::people::students;
use crate::course::rules::{Counting, Paper, Problems, Question, QuizSettings, Schedule, Sender};
use crate::course::submissions::writing;
use crate::course::{Error, Result, settings};
use crate::files::responses::{Attempt, Column, Responses};
use crate::language::{Language, Phrase, say};
use crate::secret::fingerprint;
use crate::store::activities::Activity;
use crate::store::answers::{self, Answer};
use crate::store::members::{self, Standing};
use crate::store::{Conn, MemberId, uploads};

fn name_of(counting: Counting) -> Phrase {
    match counting {
        Counting::Last => say("the-last"),
        Counting::First => say("the-first"),
        Counting::Best => say("best-by-quizs-grade"),
    }
}

/// A file that has been read, beside the class list.
pub struct Preview {
    pub responses: Responses,
    /// Names the file, so that choices made for one are never applied to another.
    pub digest: String,
    /// Each student's finished attempts, earliest first.
    pub matched: BTreeMap<MemberId, Vec<usize>>,
    pub missed: Vec<(usize, Miss)>,
    /// Students who have no finished attempt in the file.
    pub absent: usize,
    /// Some student has several attempts whose dates cannot be read, so their order is the file's.
    pub undated: bool,
    before: HashMap<MemberId, Answer>,
}

pub fn keep(conn: &mut Conn, actor: &Actor, responses: &Responses) -> Result<()> {
    Ok(uploads::save(conn, actor.activity, &serde_json::to_string(responses)?, actor.now)?)
}

impl Preview {
    pub fn load(conn: &mut Conn, activity: &Activity) -> Result<Option<Self>> {
        // A backup may be waiting in its place.
        let body = uploads::find(conn, activity.id)?.unwrap_or_default();
        let Ok(responses) = serde_json::from_str::<Responses>(&body) else { return Ok(None) };
        let members = members::of_course(conn, activity.course_id)?;
        let attempts = &responses.attempts;
        let mut matched = BTreeMap::<MemberId, Vec<usize>>::new();
        let mut missed = Vec::new();
        let authors =
            matching::authors(&attempts.iter().map(|attempt| &attempt.identity).collect::<Vec<_>>(), &members);
        for (row, author) in authors.iter().enumerate().filter(|(row, _)| attempts[*row].finished) {
            author.iter().for_each(|&member| matched.entry(members[member].id).or_default().push(row));
        }
        for (row, author) in authors.into_iter().enumerate() {
            let unfinished = |member: usize| (!matched.contains_key(&members[member].id)).then_some(Miss::Unfinished);
            missed.extend(author.map_or_else(Some, unfinished).map(|miss| (row, miss)));
        }
        let mut undated = false;
        for rows in matched.values_mut().filter(|rows| rows.len() > 1) {
            match rows.iter().all(|&row| attempts[row].started.is_some()) {
                true => rows.sort_by_key(|&row| attempts[row].started),
                false => undated = true,
            }
        }
        let absent =
            members.iter().filter(|it| it.standing == Standing::Student && !matched.contains_key(&it.id)).count();
        let before =
            answers::of_activity(conn, activity.id)?.into_iter().map(|(answer, author)| (author, answer)).collect();
        Ok(Some(Self { digest: fingerprint(body.as_bytes()), responses, matched, missed, absent, undated, before }))
    }

    pub fn with_several(&self) -> usize {
        self.matched.values().filter(|rows| rows.len() > 1).count()
    }

    /// How many of the students have answers here already.
    pub fn replacing(&self) -> usize {
        self.matched.keys().filter(|member| self.before.contains_key(member)).count()
    }

    /// Whether the Quiz's grades can tell which attempt is best.
    pub fn has_grades(&self) -> bool {
        self.matched
            .values()
            .filter(|rows| rows.len() > 1)
            .flatten()
            .all(|&row| self.responses.attempts[row].grade.is_some())
    }

    /// By column of the file: the question that it most likely answers.
    pub fn proposal(&self, quiz: Option<&Quiz>) -> Vec<Option<usize>> {
        let columns = &self.responses.columns;
        let place = |(i, column): (usize, &Column)| match quiz.map(|quiz| &quiz.paper.questions) {
            _ if column.varies => None,
            None => Some(i),
            Some(questions) => {
                let by_text = questions.iter().position(|question| question.text == column.question);
                // Another text may well be another Quiz, so the teacher must place it.
                by_text.or((column.question.is_empty() && questions.len() == columns.len()).then_some(i))
            }
        };
        columns.iter().enumerate().map(place).collect()
    }

    /// `places` gives each column's question. An activity that is not set up yet gets a question for each chosen column.
    pub fn import(
        &self,
        conn: &mut Conn,
        activity: &Activity,
        actor: &Actor,
        places: &[Option<usize>],
        counting: Counting,
    ) -> Result<()> {
        let mut chosen: Vec<(usize, usize)> =
            places.iter().enumerate().filter_map(|(column, place)| Some(((*place)?, column))).collect();
        chosen.sort_unstable();
        let columns = &self.responses.columns;
        let before = Setup::load(conn, activity)?;
        let mut problems = Problems::default();
        if self.matched.is_empty() {
            problems.not_now("", say("no-row-matches-a-student"));
        }
        for (_, column) in chosen.iter().filter(|(_, column)| columns[*column].varies) {
            problems.invalid("", say("question-has-different-versions").with("number", columns[*column].number));
        }
        if counting == Counting::Best && !self.has_grades() {
            problems.invalid("", say("not-every-attempt-has-grade-in-quiz"));
        }
        if before.as_ref().is_some_and(|setup| !chosen.iter().map(|(question, _)| *question).eq(0..setup.parts())) {
            problems.invalid("", say("each-question-needs-one-column"));
        }
        if crate::store::teams::any(conn, activity.id)? {
            problems.not_now("", say("this-activity-has-teams"));
        }
        let mut rows = HashMap::new();
        for (&member, attempts) in &self.matched {
            let attempt = self.counted(attempts, counting).ok_or(Error::NotFound)?;
            let texts: Vec<String> = chosen.iter().map(|&(_, column)| attempt.texts[column].clone()).collect();
            for text in &texts {
                problems.check_length(
                    "",
                    say("answer-in-line-line").with("line", attempt.line),
                    text,
                    Paper::MAX_ANSWER,
                );
            }
            rows.insert(member, texts);
        }
        let (paper, settings) = match before {
            Some(Setup::Peer(_)) => return Err(Error::NotFound),
            Some(Setup::Quiz(quiz)) => (quiz.paper, QuizSettings { counting, ..quiz.settings }),
            None => {
                let language = Language::of(&actor.member.locale, "");
                let question = |column: &Column| Question::new(&language.text(column.name()), &[&column.right_answer]);
                let questions = chosen.iter().map(|&(_, column)| question(&columns[column])).collect();
                // The students have answered in the Quiz, so nobody answers here.
                let schedule = Schedule::new(actor.now, false);
                let settings = QuizSettings { schedule, show_answers: false, clusters: Vec::new(), counting };
                (Paper { instructions: String::new(), questions }, settings)
            }
        };
        settings::save_quiz(conn, activity, actor, &paper, &settings, problems)?;
        let setup = Setup::get(conn, activity.id)?;
        // The Quiz had its own deadline, so no imported answer is late.
        let at = actor.now.min(setup.schedule().answers_due);
        let ids: Vec<MemberId> = self.matched.keys().copied().collect();
        for student in students::among(conn, &setup, &ids, actor.now)?.iter().filter(|it| it.is_listed()) {
            let texts = &rows[&student.id()];
            let stored = student.answer.map(|answer| answers::parts(conn, answer.id, answer.revision)).transpose()?;
            if stored.as_ref() != Some(texts) && setup.rules().may_replace(&student.facts, Sender::Import) {
                writing::add_version(conn, &setup, actor, student, texts, &[], at)?;
            }
        }
        uploads::remove(conn, activity.id)?;
        let detail = say("log-import-counts")
            .with("students", self.matched.len())
            .with("rows", self.missed.len())
            .with("attempt", name_of(counting));
        actor.log(conn, Action::ImportedResponses, None, &detail)
    }

    fn counted(&self, rows: &[usize], counting: Counting) -> Option<&Attempt> {
        let mut attempts = rows.iter().map(|&row| &self.responses.attempts[row]);
        match counting {
            Counting::Last => attempts.next_back(),
            Counting::First => attempts.next(),
            Counting::Best => attempts.max_by(|a, b| a.grade.unwrap_or(0.0).total_cmp(&b.grade.unwrap_or(0.0))),
        }
    }
}

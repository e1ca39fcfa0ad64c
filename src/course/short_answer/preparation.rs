//! Preparing a question's answers for the mathematics: a quick reading, and then long work that needs no database.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Mutex};

use super::Sheet;
use super::engine::{Engine, Prepared, Stamp};
use super::totals::Recorded;
use crate::course::activity::Quiz;
use crate::course::people::students;
use crate::course::{Error, Result};
use crate::secret::fingerprint;
use crate::short::clusters::{self, Choice, Clustering};
use crate::short::{self, Basis, Grader, Groups, Method};
use crate::store::answers::{self, Answer};
use crate::store::marks::{self, Given};
use crate::store::{AnswerId, Conn, runs, vectors};
use crate::text::Vectors;

/// What one question is prepared from.
pub struct Material {
    quiz: Quiz,
    part: usize,
    stamp: Stamp,
    answers: Vec<Answer>,
    question: short::Question,
    /// What the last release recorded, as JSON.
    released: Vec<(AnswerId, String)>,
    marks: Vec<Given>,
}

impl Material {
    /// Nothing if the question is prepared already.
    pub fn read(conn: &mut Conn, engine: &Engine, quiz: &Quiz, part: usize) -> Result<Option<Self>> {
        if !matches!(engine.prepared(conn, quiz, part..part + 1), Err(Error::Unprepared(_))) {
            return Ok(None);
        }
        let release = runs::newest(conn, quiz.id())?.map(|run| run.id);
        let (answers, question) = question(conn, engine, quiz, part)?;
        Ok(Some(Self {
            quiz: quiz.clone(),
            part,
            stamp: Stamp::new(quiz, part, release),
            answers,
            question,
            released: release.map(|run| runs::results(conn, run)).transpose()?.unwrap_or_default(),
            marks: marks::of_question(conn, quiz.id(), part)?,
        }))
    }

    /// Leaves the question with the `engine`.
    pub fn prepare(self, engine: &Engine) -> Result<()> {
        let Self { quiz, part, stamp, answers, question, released, marks } = self;
        let method = quiz.clusters(part).map_or(Method::Guided, |_| Method::Clusters);
        let prepared = match Grader::new(&question, method, &cluster_settings(&quiz, part)) {
            Ok(grader) => Ok(Arc::new(assemble(grader, answers, question.answers, part, &released)?)),
            Err(error) => Err(error),
        };
        if let Ok(prepared) = &prepared {
            // The first page then finds the present marks judged. If that fails, it is the page that says why.
            drop(Sheet::new(prepared.clone(), part, marks).map(|sheet| sheet.anchors()));
        }
        engine.keep(quiz.id(), part, stamp, prepared);
        Ok(())
    }
}

fn assemble(
    grader: Grader,
    answers: Vec<Answer>,
    texts: Vec<String>,
    part: usize,
    released: &[(AnswerId, String)],
) -> Result<Prepared> {
    let mut group_of = vec![None; answers.len()];
    for (group, members) in grader.groups.members.iter().enumerate() {
        members.iter().for_each(|&answer| group_of[answer] = Some(group));
    }
    let mut prepared = Prepared { answers, texts, group_of, grader, released: HashMap::new(), last: Mutex::default() };
    for (answer, result) in released {
        let recorded: Recorded = serde_json::from_str(result)?;
        let unchanged = prepared.place(*answer).filter(|&at| prepared.answers[at].revision == recorded.revision);
        if let Some(group) = unchanged.and_then(|at| prepared.group_of[at])
            && let Some(&(level, Basis::Model, anchor)) = recorded.parts.get(part)
        {
            let anchor = anchor.and_then(|anchor| prepared.group_of[prepared.place(anchor)?]);
            prepared.released.insert(group, (level, anchor));
        }
    }
    Ok(prepared)
}

/// The clusterings that a teacher can choose from.
pub fn front(conn: &mut Conn, engine: &Engine, quiz: &Quiz, part: usize) -> Result<Vec<Choice>> {
    let (_, question) = question(conn, engine, quiz, part)?;
    Ok(Clustering::new(&question, &Groups::new(&question), &cluster_settings(quiz, part))?.front()?)
}

fn question(conn: &mut Conn, engine: &Engine, quiz: &Quiz, part: usize) -> Result<(Vec<Answer>, short::Question)> {
    let (answers, mut question) = without_vectors(conn, quiz, part)?;
    let Some(model) = &engine.model else { return Ok((answers, question)) };
    let texts: BTreeSet<String> = question.texts().collect();
    let keys: Vec<String> = texts.iter().map(|text| fingerprint(text.as_bytes())).collect();
    let mut found = vectors::find(conn, quiz.id(), &model.id, &keys)?;
    if found.len() < keys.len() {
        return Err(Error::Preparing(found.len() as f64 / keys.len() as f64));
    }
    let vectors: Vectors =
        texts.into_iter().zip(&keys).filter_map(|(text, key)| Some((text, found.remove(key)?))).collect();
    question.vectors = Some(Arc::new(vectors));
    Ok((answers, question))
}

fn cluster_settings(quiz: &Quiz, part: usize) -> clusters::Settings {
    let usual = clusters::Settings::default();
    clusters::Settings {
        clusters: quiz.clusters(part).unwrap_or(usual.clusters),
        seed: quiz.activity.seed as u64,
        ..usual
    }
}

fn without_vectors(conn: &mut Conn, quiz: &Quiz, part: usize) -> Result<(Vec<Answer>, short::Question)> {
    let question = quiz.question(part)?;
    let staff: HashSet<AnswerId> =
        students::staff_authors(conn, &quiz.activity)?.into_iter().map(|(_, answer)| answer).collect();
    let rows = answers::texts(conn, quiz.id(), part)?.into_iter();
    let (answers, texts) = rows.filter(|(answer, _)| !staff.contains(&answer.id)).unzip();
    Ok((
        answers,
        short::Question {
            references: question.model_answers.clone(),
            top: question.top,
            answers: texts,
            vectors: None,
        },
    ))
}

/// The texts that have no vector from `model` yet, question by question.
pub fn unembedded(conn: &mut Conn, quiz: &Quiz, model: &str) -> Result<Vec<String>> {
    let mut seen = vectors::known(conn, quiz.id(), model)?;
    let mut missing = Vec::new();
    for part in 0..quiz.paper.questions.len() {
        missing.extend(
            without_vectors(conn, quiz, part)?.1.texts().filter(|text| seen.insert(fingerprint(text.as_bytes()))),
        );
    }
    Ok(missing)
}

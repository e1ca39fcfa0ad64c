//! Preparing a question's answers for the mathematics, which is slow enough to be kept between requests.
//!
//! What is kept is stamped with everything that it was made from, so any node may keep its own.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use moka::sync::Cache;

use super::totals::Recorded;
use crate::course::activity::Quiz;
use crate::course::people::students;
use crate::course::{Error, Result};
use crate::language::say;
use crate::models::Model;
use crate::secret::fingerprint;
use crate::short::clusters::{self, Choice, Clustering};
use crate::short::{self, Basis, Grader, Groups, Level, Method, Verdicts};
use crate::store::answers::{self, Answer};
use crate::store::{ActivityId, AnswerId, Conn, RubricId, RunId, runs, vectors};
use crate::text::Vectors;

const KEPT_KILOBYTES: u64 = 1 << 20;
const KEPT_FOR: Duration = Duration::from_secs(1200);

pub struct Engine {
    pub model: Option<Model>,
    kept: Cache<(ActivityId, usize), Arc<Prepared>>,
}

/// All that a prepared question was made from.
#[derive(PartialEq)]
struct Stamp {
    rubric: RubricId,
    text_changes: i64,
    clusters: Option<usize>,
    release: Option<RunId>,
}

type Judged = (Vec<Option<Level>>, Arc<Verdicts>);

pub(super) struct Prepared {
    stamp: Stamp,
    /// Those of students, by id.
    pub answers: Vec<Answer>,
    pub texts: Vec<String>,
    /// By answer. A blank one is in no group.
    pub group_of: Vec<Option<usize>>,
    pub grader: Grader,
    /// By group: the grade that the model gave it at the last release, and the group whose comment went with that.
    pub released: HashMap<usize, (Level, Option<usize>)>,
    last: Mutex<Option<Judged>>,
}

impl From<short::Error> for Error {
    fn from(error: short::Error) -> Self {
        let why = match error {
            short::Error::TooManyAnswers(count) => {
                say("it-has-count-distinct-answers").with("count", count).with("most", clusters::MAX_GROUPS)
            }
            short::Error::DidNotConverge => say("no-clustering-keeps-all-differently-graded"),
        };
        Self::not_now(say("this-question-cannot-be-marked-by-clusters").with("why", why))
    }
}

impl Engine {
    pub fn new(model: Option<Model>) -> Self {
        let kilobytes = |_: &_, prepared: &Arc<Prepared>| {
            let pairs = prepared.stamp.clusters.map_or(0, |_| 4 * prepared.grader.groups.count().pow(2));
            let bytes = pairs + prepared.texts.iter().map(|text| 2000 + 40 * text.len()).sum::<usize>();
            u32::try_from(bytes / 1000).unwrap_or(u32::MAX)
        };
        Self {
            model,
            kept: Cache::builder().max_capacity(KEPT_KILOBYTES).weigher(kilobytes).time_to_idle(KEPT_FOR).build(),
        }
    }

    /// Frees what has not been used for a while.
    pub fn tidy(&self) {
        self.kept.run_pending_tasks();
    }

    /// The caller has changed no answer in this transaction, which could still be undone.
    pub(super) fn prepare(&self, conn: &mut Conn, quiz: &Quiz, part: usize) -> Result<Arc<Prepared>> {
        let run = runs::newest(conn, quiz.id())?.map(|run| run.id);
        let stamp = Stamp {
            rubric: quiz.rubric_id,
            text_changes: quiz.activity.text_changes,
            clusters: quiz.clusters(part),
            release: run,
        };
        if let Some(kept) = self.kept.get(&(quiz.id(), part)).filter(|kept| kept.stamp == stamp) {
            return Ok(kept);
        }
        let (answers, question) = self.question(conn, quiz, part)?;
        let method = quiz.clusters(part).map_or(Method::Guided, |_| Method::Clusters);
        let grader = Grader::new(&question, method, &cluster_settings(quiz, part))?;
        let mut group_of = vec![None; answers.len()];
        for (group, members) in grader.groups.members.iter().enumerate() {
            members.iter().for_each(|&answer| group_of[answer] = Some(group));
        }
        let texts = question.answers;
        let released = HashMap::new();
        let last = Mutex::default();
        let mut prepared = Prepared { stamp, answers, texts, group_of, grader, released, last };
        for (answer, result) in run.map(|run| runs::results(conn, run)).transpose()?.unwrap_or_default() {
            let recorded: Recorded = serde_json::from_str(&result)?;
            let unchanged = prepared.place(answer).filter(|&at| prepared.answers[at].revision == recorded.revision);
            if let Some(group) = unchanged.and_then(|at| prepared.group_of[at])
                && let Some(&(level, Basis::Model, anchor)) = recorded.parts.get(part)
            {
                let anchor = anchor.and_then(|anchor| prepared.group_of[prepared.place(anchor)?]);
                prepared.released.insert(group, (level, anchor));
            }
        }
        let prepared = Arc::new(prepared);
        self.kept.insert((quiz.id(), part), prepared.clone());
        Ok(prepared)
    }

    /// The clusterings that a teacher can choose from.
    pub fn front(&self, conn: &mut Conn, quiz: &Quiz, part: usize) -> Result<Vec<Choice>> {
        let (_, question) = self.question(conn, quiz, part)?;
        Ok(Clustering::new(&question, &Groups::new(&question), &cluster_settings(quiz, part))?.front()?)
    }

    fn question(&self, conn: &mut Conn, quiz: &Quiz, part: usize) -> Result<(Vec<Answer>, short::Question)> {
        let (answers, mut question) = without_vectors(conn, quiz, part)?;
        let Some(model) = &self.model else { return Ok((answers, question)) };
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

impl Prepared {
    pub fn place(&self, answer: AnswerId) -> Option<usize> {
        self.answers.binary_search_by_key(&answer, |answer| answer.id).ok()
    }

    /// Most pages ask about the same grades as the one before.
    pub fn judge(&self, known: &[Option<Level>]) -> Result<Arc<Verdicts>> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, verdicts)) = last.as_ref().filter(|(asked, _)| asked == known) {
            return Ok(verdicts.clone());
        }
        Ok(last.insert((known.to_vec(), Arc::new(self.grader.judge(known)?))).1.clone())
    }
}

//! The prepared questions that are kept between requests, because preparing one is slow.
//!
//! Each is stamped with everything that it was made from, so any node may keep its own.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::course::activity::Quiz;
use crate::course::{Error, Missing, Result};
use crate::language::say;
use crate::models::Model;
use crate::short::{self, Grader, Level, Verdicts, clusters};
use crate::store::answers::Answer;
use crate::store::{ActivityId, AnswerId, Conn, RubricId, RunId, runs};

const KEPT_FOR: Duration = Duration::from_secs(1200);
/// Past this, the quizzes that have rested longest go early. One that is in use stays, whatever the others take.
const KEPT_BYTES: usize = 600 << 20;
const IN_USE_FOR: Duration = Duration::from_secs(120);

pub struct Engine {
    pub model: Option<Model>,
    kept: Mutex<HashMap<ActivityId, KeptQuiz>>,
}

struct KeptQuiz {
    questions: HashMap<usize, KeptQuestion>,
    used_at: Instant,
}

struct KeptQuestion {
    stamp: Stamp,
    prepared: std::result::Result<Arc<Prepared>, short::Error>,
    bytes: usize,
}

/// All that a prepared question was made from.
#[derive(PartialEq)]
pub(super) struct Stamp {
    rubric: RubricId,
    text_changes: i64,
    clusters: Option<usize>,
    release: Option<RunId>,
}

pub(super) struct Prepared {
    /// Those of students, by id.
    pub answers: Vec<Answer>,
    pub texts: Vec<String>,
    /// By answer. A blank one is in no group.
    pub group_of: Vec<Option<usize>>,
    pub grader: Grader,
    /// By group: the grade that the model gave it at the last release, and the group whose comment went with that.
    pub released: HashMap<usize, (Level, Option<usize>)>,
    pub last: Mutex<Option<Arc<Judged>>>,
}

/// What the model makes of one set of the teacher's grades.
pub(super) struct Judged {
    /// By group.
    pub known: Vec<Option<Level>>,
    pub verdicts: Verdicts,
    nearest: OnceLock<Vec<Option<(usize, f32)>>>,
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

impl Stamp {
    pub fn new(quiz: &Quiz, part: usize, release: Option<RunId>) -> Self {
        Self {
            rubric: quiz.rubric_id,
            text_changes: quiz.activity.text_changes,
            clusters: quiz.clusters(part),
            release,
        }
    }
}

impl Engine {
    pub fn new(model: Option<Model>) -> Self {
        Self { model, kept: Mutex::default() }
    }

    fn kept(&self) -> MutexGuard<'_, HashMap<ActivityId, KeptQuiz>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Frees what has not been used for a while.
    pub fn tidy(&self) {
        let mut kept = self.kept();
        kept.retain(|_, quiz| quiz.used_at.elapsed() < KEPT_FOR);
        let bytes: usize = kept.values().flat_map(|quiz| quiz.questions.values()).map(|it| it.bytes).sum();
        let resting = kept.iter().filter(|(_, quiz)| bytes > KEPT_BYTES && quiz.used_at.elapsed() > IN_USE_FOR);
        if let Some((&oldest, _)) = resting.min_by_key(|(_, quiz)| quiz.used_at) {
            kept.remove(&oldest);
        }
    }

    /// Fails with what is missing, unless all of them are kept and up to date.
    pub(super) fn prepared(&self, conn: &mut Conn, quiz: &Quiz, parts: Range<usize>) -> Result<Vec<Arc<Prepared>>> {
        let release = runs::newest(conn, quiz.id())?.map(|run| run.id);
        let mut kept = self.kept();
        let questions = Self::questions_of(&mut kept, quiz.id());
        let fresh = |part: usize| questions.get(&part).filter(|it| it.stamp == Stamp::new(quiz, part, release));
        let missing: Vec<usize> = parts.clone().filter(|&part| fresh(part).is_none()).collect();
        if !missing.is_empty() {
            return Err(Error::Unprepared(Missing::Questions { parts: missing, of: parts.len() }));
        }
        parts.filter_map(fresh).map(|it| Ok(it.prepared.clone()?)).collect()
    }

    pub(super) fn keep(
        &self,
        id: ActivityId,
        part: usize,
        stamp: Stamp,
        prepared: std::result::Result<Arc<Prepared>, short::Error>,
    ) {
        let bytes = prepared.as_ref().map_or(0, |prepared| {
            let pairs = stamp.clusters.map_or(0, |_| 4 * prepared.grader.groups.count().pow(2));
            let vector = self.model.as_ref().map_or(0, |_| 1600);
            pairs + prepared.texts.iter().map(|text| 400 + vector + 16 * text.len()).sum::<usize>()
        });
        Self::questions_of(&mut self.kept(), id).insert(part, KeptQuestion { stamp, prepared, bytes });
    }

    fn questions_of(kept: &mut HashMap<ActivityId, KeptQuiz>, id: ActivityId) -> &mut HashMap<usize, KeptQuestion> {
        let quiz = kept.entry(id).or_insert_with(|| KeptQuiz { questions: HashMap::new(), used_at: Instant::now() });
        quiz.used_at = Instant::now();
        &mut quiz.questions
    }
}

impl Prepared {
    pub fn place(&self, answer: AnswerId) -> Option<usize> {
        self.answers.binary_search_by_key(&answer, |answer| answer.id).ok()
    }

    /// Most pages ask about the same grades as the one before.
    pub fn judge(&self, known: Vec<Option<Level>>) -> Result<Arc<Judged>> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(judged) = last.as_ref().filter(|judged| judged.known == known) {
            return Ok(judged.clone());
        }
        let verdicts = self.grader.judge(&known)?;
        Ok(last.insert(Arc::new(Judged { known, verdicts, nearest: OnceLock::new() })).clone())
    }
}

impl Judged {
    /// By group: the graded group with the same level that it is most like, and how like.
    pub fn nearest(&self, grader: &Grader) -> &[Option<(usize, f32)>] {
        let levels = || self.verdicts.levels.iter().map(|(level, _)| *level).collect::<Vec<_>>();
        self.nearest.get_or_init(|| grader.anchors(&self.known, &levels()))
    }
}

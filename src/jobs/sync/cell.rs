//! Getting one grade into its place: read, post, read back.

use std::collections::HashMap;

use anyhow::Result;

use super::later;
use crate::app::App;
use crate::course::release::gradebook::{self, Ledger};
use crate::language::{Language, Phrase, say};
use crate::lti::grades::{Entry, Posted, Score};
use crate::lti::{Platform, ServiceError};
use crate::moodle::{Service, Workshop, html};
use crate::store::Change;
use crate::store::MemberId;
use crate::store::grades::{Grade, Progress, SyncState};

pub(super) enum Target {
    /// A gradebook column, by its address.
    Column(String),
    /// With each student's submission.
    Workshop(Box<(Service, Workshop)>, HashMap<MemberId, i64>),
}

/// One student's cell in the gradebook or the Workshop, and the grade that belongs in it.
pub(super) struct Cell<'a> {
    pub app: &'a App,
    pub platform: &'a Platform,
    pub target: &'a Target,
    pub subject: &'a str,
    pub language: Language,
    pub grade: &'a Grade,
    /// What the teacher wants the column to be out of.
    pub maximum: Option<f64>,
}

impl Cell<'_> {
    /// Records how it went, and passes on any fault of the platform.
    pub async fn send(self) -> Result<Option<ServiceError>> {
        let place = if let Target::Column(url) = self.target { url } else { gradebook::WORKSHOP };
        let mut ledger = Ledger::for_column(self.grade, place)?;
        let (progress, fault) = match self.exchange(&mut ledger).await.map_err(anyhow::Error::downcast::<ServiceError>)
        {
            Ok(progress) => (progress, None),
            Err(Ok(ServiceError::Refused(why))) => (Progress::new(SyncState::Failed, why, self.app.clock.now()), None),
            Err(Ok(fault)) => {
                (later(self.grade.failures, fault.phrase(), fault.retry_after(), self.app.clock.now()), Some(fault))
            }
            Err(Err(ours)) => return Err(ours),
        };
        let grade = self.grade.clone();
        let now = self.app.clock.now();
        self.app
            .db
            .change(Change::SHARING, move |conn| gradebook::record(conn, &grade, &ledger, &progress, now))
            .await?;
        Ok(fault)
    }

    async fn exchange(&self, ledger: &mut Ledger) -> Result<Progress> {
        let mut score = gradebook::score(self.grade, self.language);
        let in_workshop = matches!(self.target, Target::Workshop(..));
        if in_workshop {
            // What it will read as after its way through HTML.
            score.comment = html::to_text(&html::from_text(&score.comment));
        }
        let state = |state, note: Phrase| Ok(Progress::new(state, note, self.app.clock.now()));

        let before = self.read(ledger).await?;
        // A teacher's override that became this very grade keeps its own decimals, and only gains its reasons.
        if in_workshop && let Entry::Graded(theirs) = &before {
            let points = theirs.points / theirs.out_of * score.out_of;
            if (points - score.points).abs() < 0.005 + 1e-9 {
                score.points = points;
                if theirs.comment.is_empty() {
                    ledger.allow(before.clone());
                }
            }
        }
        let wanted = Entry::Graded(score.clone());
        if before.same_as(&wanted) {
            let note = self.note_on_maximum(&before);
            ledger.confirm(before);
            return state(SyncState::Synced, note);
        } else if !ledger.may_replace(&before) {
            return state(SyncState::Held, say("someone-has-changed-this-entry-in-moodle"));
        }
        ledger.allow(wanted.clone());
        let intent = ledger.clone();
        let grade = self.grade.clone();
        self.app.db.change(Change::SHARING, move |conn| intent.save(conn, &grade)).await?;

        match self.post(&score).await? {
            Posted::NotNow => state(SyncState::Failed, say("workshop-takes-grades-only-grading")),
            Posted::Locked => state(SyncState::Failed, say("moodle-refused-grade")),
            Posted::NotGradable => state(SyncState::Failed, say("moodle-refused-grade-person-not-student")),
            posted @ (Posted::Accepted | Posted::TooSoon) => {
                let after = self.read(ledger).await?;
                // A scale, a multiplier or an offset on the column changes the number, and leaves the comment.
                let adjusted = matches!(&after, Entry::Graded(stored) if stored.comment.trim() == score.comment.trim());
                if after.same_as(&wanted) {
                    let note = self.note_on_maximum(&after);
                    ledger.confirm(after);
                    state(SyncState::Synced, note)
                } else if posted == Posted::TooSoon {
                    let note = say("moodle-holds-entry-as-new-as-this-one");
                    Ok(later(self.grade.failures, note, 0, self.app.clock.now()))
                } else if (&before, &after) == (&Entry::Absent, &Entry::Blank) {
                    ledger.confirm(after);
                    state(SyncState::Failed, say("column-takes-no-grade"))
                } else if adjusted && (!after.same_as(&before) || ledger.is_confirmed(&after)) {
                    let note =
                        say("moodles-own-settings-turn-it-into-entry").with("entry", gradebook::describe(&after));
                    ledger.confirm(after);
                    state(SyncState::Synced, note)
                } else if in_workshop {
                    let note = say("workshop-ignored-grade");
                    state(SyncState::Failed, note)
                } else {
                    state(SyncState::Held, say("moodle-ignored-grade"))
                }
            }
        }
    }

    fn note_on_maximum(&self, entry: &Entry) -> Phrase {
        match (self.target, entry, self.maximum) {
            (Target::Column(_), Entry::Graded(stored), Some(maximum)) if stored.out_of != maximum => {
                say("column-has-another-maximum").with("entry", gradebook::describe(entry)).with("maximum", maximum)
            }
            _ => Phrase::NONE,
        }
    }

    fn submission(&self, submissions: &HashMap<MemberId, i64>) -> Result<i64, ServiceError> {
        let none = || ServiceError::Refused(say("this-student-has-no-submission-in-workshop"));
        submissions.get(&self.grade.member_id).copied().ok_or_else(none)
    }

    async fn post(&self, score: &Score) -> Result<Posted, ServiceError> {
        match self.target {
            Target::Column(url) => self.app.lti.post_score(self.platform, url, self.subject, score).await,
            Target::Workshop(site, submissions) => {
                site.0.post_score(&site.1, self.submission(submissions)?, score).await
            }
        }
    }

    async fn read(&self, ledger: &mut Ledger) -> Result<Entry, ServiceError> {
        let entry = match self.target {
            Target::Column(url) => self.app.lti.read_entry(self.platform, url, self.subject).await?,
            Target::Workshop(site, submissions) => site.0.read_entry(self.submission(submissions)?).await?,
        };
        ledger.seen = Some(entry.clone());
        Ok(entry)
    }
}

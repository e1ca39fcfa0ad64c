//! Emptying the outbox into the gradebook: read, post, read back.

use anyhow::{Context, Result};
use futures_util::future::join_all;

use crate::app::App;
use crate::clock::{Time, back_off};
use crate::course;
use crate::course::gradebook::{self, Ledger};
use crate::lti::grades::{Column, Entry, Posted};
use crate::lti::{Platform, ServiceError};
use crate::store::activities::{self, Activity};
use crate::store::grades::{self, Grade, Kind, Progress, SyncState};
use crate::store::{ActivityId, courses, platforms};

/// Students whose grades are in flight at once.
const AT_ONCE: i64 = 4;
/// After this many students the job goes back in the queue, so that other jobs get a turn.
const TURN: i64 = 200;
/// With the back-off, about two days.
const MAX_FAILURES: i64 = 60;

/// Why a grade did not get through, where the cause may well hold for every student.
enum Fault {
    Service(ServiceError),
    NoGradeService,
    ColumnGone,
}

pub(super) async fn run(app: &App, id: ActivityId) -> Result<Option<Time>> {
    let mut next = Vec::new();
    for kind in [Kind::Answer, Kind::Reviewing] {
        for _ in 0..TURN / AT_ONCE {
            let now = app.clock.now();
            let load = move |conn: &mut _| -> Result<_> {
                let activity = activities::find(conn, id)?.context("the activity is gone")?;
                let platform = courses::get(conn, activity.course_id)?.platform_id;
                let platform = platforms::find(conn, platform)?.context("the platform is gone")?;
                Ok((platform, activity, grades::due(conn, id, kind, now, AT_ONCE)?))
            };
            let (platform, activity, batch) = app.db.read(load).await?;
            let Some(failures) = batch.iter().map(|(grade, _)| grade.failures).min() else { break };
            if let Some(fault) = send_batch(app, &platform, activity, &batch).await? {
                put_off(app, id, kind, fault, failures).await?;
                break;
            }
        }
        next.extend(app.db.read(move |conn| grades::next_due(conn, id, kind)).await?);
    }
    Ok(next.into_iter().min())
}

/// Sends grades of one kind. Gives a fault if it is one that the rest would meet too.
async fn send_batch(
    app: &App,
    platform: &Platform,
    activity: Activity,
    batch: &[(Grade, String)],
) -> Result<Option<Fault>> {
    let column = match column(app, platform, activity, &batch[0].0).await? {
        Ok(column) => column,
        Err(fault) => return Ok(Some(fault)),
    };
    let cell = |(grade, subject)| Cell { app, platform, column: &column, subject, grade };
    let sent = join_all(batch.iter().map(|(grade, subject)| cell((grade, subject.as_str())).send())).await;
    let faults: Vec<ServiceError> = sent.into_iter().filter_map(Result::transpose).collect::<Result<_>>()?;
    let all_failed = faults.len() == batch.len();
    Ok(match faults.into_iter().max_by_key(ServiceError::retry_after) {
        Some(ServiceError::Gone) if all_failed => Some(Fault::ColumnGone),
        Some(error @ ServiceError::Status { status: 429 | 503, .. }) => Some(Fault::Service(error)),
        // These could be about one student, whose fault must not hold up the rest.
        Some(ServiceError::Status { .. } | ServiceError::Nonsense) => None,
        fault => fault.filter(|_| all_failed).map(Fault::Service),
    })
}

/// The address of the column that `grade` belongs in.
async fn column(
    app: &App,
    platform: &Platform,
    mut activity: Activity,
    grade: &Grade,
) -> Result<Result<String, Fault>> {
    let (id, kind) = (activity.id, grade.kind);
    let columns_url = match (activity.column_mut(kind).take(), &activity.columns_url) {
        (Some(url), _) => return Ok(Ok(url)),
        (None, Some(url)) => url,
        (None, None) => return Ok(Err(Fault::NoGradeService)),
    };
    let title = if activity.title.is_empty() { "Peerloom" } else { &activity.title };
    // Moodle's column names hold 255 characters.
    let label = if kind == Kind::Answer { title.to_owned() } else { format!("{title:.240} (reviewing)") };
    let wanted = Column {
        link_id: &activity.link,
        label: &label,
        out_of: grade.out_of,
        tag: kind.as_str(),
        main: kind == Kind::Answer,
    };
    let found = app.lti.find_or_create_column(platform, columns_url, &wanted).await;
    if let (Ok(url), now) = (found.clone(), app.clock.now()) {
        app.db.write(move |conn| gradebook::set_column(conn, id, kind, Some(url), now)).await?;
    }
    Ok(found.map_err(Fault::Service))
}

async fn put_off(app: &App, id: ActivityId, kind: Kind, fault: Fault, failures: i64) -> Result<()> {
    let now = app.clock.now();
    let progress = match fault {
        Fault::ColumnGone => {
            return Ok(app.db.write(move |conn| gradebook::set_column(conn, id, kind, None, now)).await?);
        }
        Fault::Service(error) => later(failures, error.to_string(), error.retry_after(), now),
        Fault::NoGradeService => {
            let note = "Moodle does not offer its grade service to Peerloom. Ask the admin to enable it, \
                        then open this activity from Moodle and try again.";
            Progress::new(SyncState::Failed, note, now)
        }
    };
    let record = move |conn: &mut _| {
        activities::lock(conn, id)?;
        grades::record_for_all(conn, id, kind, SyncState::Pending, &progress).map(drop)
    };
    Ok(app.db.write(record).await?)
}

fn later(failures: i64, note: String, at_least: i64, now: Time) -> Progress {
    let failures = failures + 1;
    let sync_state = if failures < MAX_FAILURES { SyncState::Pending } else { SyncState::Failed };
    Progress { sync_state, sync_note: note, failures, due_at: now + back_off(failures).max(at_least) }
}

/// One student's cell in the gradebook, and the grade that belongs in it.
struct Cell<'a> {
    app: &'a App,
    platform: &'a Platform,
    column: &'a str,
    subject: &'a str,
    grade: &'a Grade,
}

impl Cell<'_> {
    /// Records how it went, and passes on any fault of the platform.
    async fn send(self) -> Result<Option<ServiceError>> {
        let mut ledger = Ledger::for_column(self.grade, self.column)?;
        let (progress, fault) = match self.exchange(&mut ledger).await.map_err(anyhow::Error::downcast::<ServiceError>)
        {
            Ok(progress) => (progress, None),
            Err(Ok(fault)) => {
                (later(self.grade.failures, fault.to_string(), fault.retry_after(), self.app.clock.now()), Some(fault))
            }
            Err(Err(ours)) => return Err(ours),
        };
        let grade = self.grade.clone();
        let record = move |conn: &mut _| -> course::Result<()> {
            ledger.save(conn, &grade)?;
            Ok(grades::record(conn, &grade, &progress)?)
        };
        self.app.db.write(record).await?;
        Ok(fault)
    }

    async fn exchange(&self, ledger: &mut Ledger) -> Result<Progress> {
        let score = gradebook::score(self.grade);
        let wanted = Entry::Graded(score.clone());
        let state = |state, note: &str| Ok(Progress::new(state, note, self.app.clock.now()));

        let before = self.read(ledger).await?;
        if before.same_as(&wanted) {
            ledger.confirm(before);
            return state(SyncState::Synced, "");
        } else if !ledger.may_replace(&before) {
            return state(SyncState::Held, "Someone has changed this entry in Moodle, so it was not overwritten.");
        }
        ledger.allow(wanted.clone());
        let (intent, grade) = (ledger.clone(), self.grade.clone());
        self.app.db.write(move |conn| intent.save(conn, &grade)).await?;

        match self.app.lti.post_score(self.platform, self.column, self.subject, &score).await? {
            Posted::Locked => state(
                SyncState::Failed,
                "Moodle refused the grade, as it does when the grade or its column is locked. Unlock it, then try again.",
            ),
            Posted::NotGradable => {
                state(SyncState::Failed, "Moodle refused the grade: this person is not a student in the course.")
            }
            posted @ (Posted::Accepted | Posted::TooSoon) => {
                let after = self.read(ledger).await?;
                // A scale, a multiplier or an offset on the column changes the number, and leaves the comment.
                let adjusted = matches!(&after, Entry::Graded(stored) if stored.comment.trim() == score.comment.trim());
                if after.same_as(&wanted) {
                    ledger.confirm(after);
                    state(SyncState::Synced, "")
                } else if posted == Posted::TooSoon {
                    let note = "Moodle holds an entry as new as this one. If this lasts, check the servers' clocks.";
                    Ok(later(self.grade.failures, note.to_owned(), 0, self.app.clock.now()))
                } else if (&before, &after) == (&Entry::Absent, &Entry::Blank) {
                    ledger.confirm(after);
                    state(
                        SyncState::Failed,
                        "The column takes no grade. In the activity's settings in Moodle, set the grade type to “Point”.",
                    )
                } else if adjusted && (!after.same_as(&before) || ledger.is_confirmed(&after)) {
                    let note = format!("The column's own settings turn it into {}.", gradebook::describe(&after));
                    ledger.confirm(after);
                    state(SyncState::Synced, &note)
                } else {
                    state(
                        SyncState::Held,
                        "Moodle ignored the grade, because it is overridden in the gradebook. Remove the override there to let it through.",
                    )
                }
            }
        }
    }

    async fn read(&self, ledger: &mut Ledger) -> Result<Entry, ServiceError> {
        let entry = self.app.lti.read_entry(self.platform, self.column, self.subject).await?;
        ledger.seen = Some(entry.clone());
        Ok(entry)
    }
}

//! Emptying the outbox into the gradebook, or into a Workshop.

mod cell;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cell::{Cell, Target};
use futures_util::future::join_all;

use crate::app::App;
use crate::clock::{Time, back_off};
use crate::course::activity::workshop::{Connection, Destination};
use crate::course::release::gradebook;
use crate::language::{Language, Phrase, say};
use crate::lti::grades::Column;
use crate::lti::{Platform, ServiceError};
use crate::store::activities::{self, Activity};
use crate::store::grades::{self, Grade, Kind, Progress, SyncState};
use crate::store::members::Member;
use crate::store::{ActivityId, PlatformId, StoredPhrase, answers, courses, platforms, workshops};

/// Students whose grades are in flight at once.
const AT_ONCE: i64 = 4;
/// After this long the job goes back in the queue, so that the site's other activities get a turn.
const TURN: Duration = Duration::from_secs(2);
/// With the back-off, about two days.
const MAX_FAILURES: i64 = 60;

/// Why a grade did not get through, where the cause may well hold for every student.
enum Fault {
    Service(ServiceError),
    NoGradeService,
    ColumnGone,
}

pub(super) async fn run(app: &Arc<App>, id: ActivityId) -> Result<Option<Time>> {
    let began = Instant::now();
    let mut next = Vec::new();
    for kind in [Kind::Answer, Kind::Reviewing] {
        while began.elapsed() < TURN {
            let now = app.clock.now();
            let load = move |conn: &mut _| -> Result<_> {
                let activity = activities::find(conn, id)?.context("the activity is gone")?;
                let course = courses::get(conn, activity.course_id)?;
                let site = platforms::registration(conn, course.platform_id)?.filter(|it| !it.disabled);
                Ok((
                    site.context("the platform is disabled")?,
                    course.locale,
                    activity,
                    grades::due(conn, id, kind, now, AT_ONCE)?,
                ))
            };
            let (site, locale, activity, batch) = app.db.read(load).await?;
            if activity.is_archived() {
                return Ok(None);
            } else if now < site.quiet_until {
                return Ok(Some(site.quiet_until));
            }
            let Some(failures) = batch.iter().map(|(grade, _)| grade.failures).min() else { break };
            if let Some(fault) = send_batch(app, &site.platform(), &locale, activity, &batch).await? {
                put_off(app, site.id, id, kind, fault, failures).await?;
                break;
            }
        }
        next.extend(app.db.read(move |conn| grades::next_due(conn, id, kind)).await?);
    }
    // Not before now, so that it queues behind the platform's other activities.
    Ok(next.into_iter().min().map(|due| due.max(app.clock.now())))
}

/// Sends grades of one kind. Gives a fault if it is one that the rest would meet too.
async fn send_batch(
    app: &Arc<App>,
    platform: &Platform,
    locale: &str,
    activity: Activity,
    batch: &[(Grade, Member)],
) -> Result<Option<Fault>> {
    let maximum = gradebook::chosen_maximum(&activity, batch[0].0.kind);
    let target = match target(app, platform, Language::of("", locale), activity, batch).await? {
        Ok(target) => target,
        Err(fault) => return Ok(Some(fault)),
    };
    let cell = async |(grade, student): &(Grade, Member)| {
        let language = Language::of(&student.locale, locale);
        Cell { app, platform, target: &target, subject: &student.subject, language, grade, maximum }.send().await
    };
    let sent = join_all(batch.iter().map(cell)).await;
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

/// Either the Workshop or a column, and never both.
async fn target(
    app: &Arc<App>,
    platform: &Platform,
    language: Language,
    activity: Activity,
    batch: &[(Grade, Member)],
) -> Result<Result<Target, Fault>> {
    let shared = app.clone();
    let known = activity.clone();
    let students = batch.iter().map(|it| it.0.member_id).collect::<Vec<_>>();
    let load = move |conn: &mut _| -> Result<_> {
        let Some(connection) = Connection::load(conn, known.id)?.filter(|it| it.destination == Destination::Workshop)
        else {
            return Ok(None);
        };
        let mut submissions = HashMap::new();
        for student in students {
            let answer = answers::by_author(conn, known.id, student)?;
            submissions.extend(
                answer
                    .map(|it| workshops::submission(conn, it.id))
                    .transpose()?
                    .flatten()
                    .map(|it| (student, it.remote_id)),
            );
        }
        Ok(Some((super::workshop::service(&shared, conn, &known)?, connection.module, submissions)))
    };
    Ok(match app.db.read(load).await.map_err(anyhow::Error::downcast::<ServiceError>) {
        Ok(None) => column(app, platform, language, activity, &batch[0].0).await?.map(Target::Column),
        // Its phase and its maximum are read anew for each batch.
        Ok(Some(((service, course), module, submissions))) => {
            let workshop = service.workshop(&course, module).await.map_err(Fault::Service);
            workshop.map(|workshop| Target::Workshop(Box::new((service, workshop)), submissions))
        }
        Err(fault) => Err(Fault::Service(fault?)),
    })
}

/// The address of the column that `grade` belongs in.
async fn column(
    app: &App,
    platform: &Platform,
    language: Language,
    mut activity: Activity,
    grade: &Grade,
) -> Result<Result<String, Fault>> {
    let id = activity.id;
    let kind = grade.kind;
    let columns_url = match (activity.column_mut(kind).take(), &activity.columns_url) {
        (Some(url), _) => return Ok(Ok(url)),
        (None, Some(url)) => url,
        (None, None) => return Ok(Err(Fault::NoGradeService)),
    };
    let title = if activity.title.is_empty() { "Peerloom" } else { &activity.title };
    // Moodle's column names hold 255 characters.
    let label = if kind == Kind::Answer {
        title.to_owned()
    } else {
        language.text(say("column-for-reviewing").with("title", title.chars().take(240).collect::<String>()))
    };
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

async fn put_off(
    app: &App,
    platform: PlatformId,
    id: ActivityId,
    kind: Kind,
    fault: Fault,
    failures: i64,
) -> Result<()> {
    let now = app.clock.now();
    if let Fault::Service(error) = &fault
        && error.retry_after() > 0
    {
        let until = now + error.retry_after();
        app.db.write(move |conn| platforms::keep_quiet(conn, platform, until)).await?;
    }
    let progress = match fault {
        Fault::ColumnGone => {
            return Ok(app.db.write(move |conn| gradebook::set_column(conn, id, kind, None, now)).await?);
        }
        Fault::Service(ServiceError::Refused(why)) => Progress::new(SyncState::Failed, why, now),
        Fault::Service(error) => later(failures, error.phrase(), error.retry_after(), now),
        Fault::NoGradeService => {
            let note = say("moodle-not-offer-grade-service-peerloom");
            Progress::new(SyncState::Failed, note, now)
        }
    };
    let record = move |conn: &mut _| {
        gradebook::record_for_all(conn, id, &[kind], &[SyncState::Pending], &progress, now).map(drop)
    };
    Ok(app.db.write(record).await?)
}

fn later(failures: i64, note: Phrase, at_least: i64, now: Time) -> Progress {
    let failures = failures + 1;
    let sync_state = if failures < MAX_FAILURES { SyncState::Pending } else { SyncState::Failed };
    Progress {
        sync_state,
        sync_note: StoredPhrase::new(note),
        failures,
        due_at: now + back_off(failures).max(at_least),
    }
}

//! Reading a Workshop, or its uploaded backup, a few submissions at a time.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use futures_util::future::{OptionFuture, try_join_all};

use crate::app::App;
use crate::clock::Time;
use crate::course;
use crate::course::activity::workshop::{Connection, Reading};
use crate::course::activity::{Actor, Assignment, Role};
use crate::course::imports::workshop;
use crate::course::imports::workshop::submission::{self, Known};
use crate::course::people::{effects, enrolment};
use crate::course::rules::Workflow;
use crate::files::documents::{self, Unreadable};
use crate::language::say;
use crate::lti::ServiceError;
use crate::moodle::backup::Backup;
use crate::moodle::{Groups, Listed, Service, Submission, Workshop};
use crate::store::activities::{self, Activity};
use crate::store::{ActivityId, BlobId, Conn, blobs, courses, members, platforms, uploads, workshops};

const ATTEMPTS: i64 = 4;
/// Submissions that are fetched at once.
const AT_ONCE: usize = 4;
/// Submissions of a backup for each transaction.
const BATCH: usize = 50;

/// The web services of an activity's own site, and the course's id there.
pub(super) fn service(app: &App, conn: &mut Conn, activity: &Activity) -> Result<(Service, String)> {
    let course = courses::get(conn, activity.course_id)?;
    let site = platforms::registration(conn, course.platform_id)?
        .filter(|it| !it.disabled)
        .context("the platform is disabled")?;
    let token = workshops::token(conn, activity.id)?.or(site.encrypted_workshop_token.clone());
    let token = token.ok_or_else(|| ServiceError::Refused(say("no-token-moodles-web-services")))?;
    Ok((Service::new(app.lti.http.clone(), &site.platform().issuer, app.secret.decrypt(&token)?), course.context))
}

/// Gives the deadline, if the answers are to be read again then.
pub(super) async fn run(app: &Arc<App>, id: ActivityId, attempt: i64) -> Result<Option<Time>> {
    let now = app.clock.now();
    let begin = move |conn: &mut _| -> course::Result<_> {
        let live = activities::lock(conn, id)?.is_some_and(|activity| !activity.is_archived());
        let Some(mut connection) = Connection::load(conn, id)?.filter(|_| live) else { return Ok(None) };
        if connection.reading.is_none() && !connection.from_backup {
            connection.begin_reading(now);
            connection.save(conn, id)?;
        }
        Ok(connection.reading.map(|reading| (reading, connection)))
    };
    let Some((reading, connection)) = app.db.write(begin).await? else { return Ok(None) };
    let reader = Reader { app: app.clone(), id, reading };
    let outcome = if connection.from_backup {
        reader.read_backup(connection.module).await
    } else {
        reader.read_site(&connection).await
    };
    if let Err(error) = outcome {
        let why = match (error.downcast_ref::<ServiceError>(), error.downcast_ref::<course::Error>()) {
            (Some(refusal @ (ServiceError::Refused(_) | ServiceError::ForeignAddress)), _) => refusal.phrase(),
            (_, Some(refusal @ course::Error::Refused(_))) => refusal.phrase(),
            _ if attempt < ATTEMPTS => return Err(error),
            (fault, _) => fault.map_or(say("something-went-wrong"), ServiceError::phrase),
        };
        let fail = |_: &mut Conn, _: &Activity, _: &Actor, connection: &mut Connection| {
            (connection.reading, connection.error) = (None, Some(why));
            Ok(())
        };
        reader.change(fail).await?;
    }
    let assignment =
        reader.assignment().await.ok().filter(|it| !it.rules().answers_here() && it.rules().reviews_here());
    Ok(assignment.map(|it| it.settings.schedule.answers_due).filter(|&due| due > reading.began_at))
}

struct Reader {
    app: Arc<App>,
    id: ActivityId,
    reading: Reading,
}

impl Reader {
    /// Makes a change under the locks. False, and no change, if another reading has been asked for since.
    async fn change(
        &self,
        work: impl FnOnce(&mut Conn, &Activity, &Actor, &mut Connection) -> course::Result<()> + Send + 'static,
    ) -> Result<bool> {
        let id = self.id;
        let key = self.reading.key;
        let now = self.app.clock.now();
        let change = move |conn: &mut _| -> course::Result<bool> {
            let course = activities::find(conn, id)?.ok_or(course::Error::NotFound)?.course_id;
            courses::lock(conn, course)?;
            let activity = activities::lock(conn, id)?.ok_or(course::Error::NotFound)?;
            let current =
                |it: &Connection| it.reading.is_some_and(|reading| reading.key == key) && !activity.is_archived();
            let Some(mut connection) = Connection::load(conn, id)?.filter(current) else { return Ok(false) };
            let member = members::find(conn, course, connection.teacher)?.ok_or(course::Error::NotFound)?;
            let actor = Actor::new(id, member, Role::Owner, now);
            work(conn, &activity, &actor, &mut connection)?;
            effects::finish(conn, &actor)?;
            connection.save(conn, id).map(|()| true)
        };
        Ok(self.app.db.write(change).await?)
    }

    async fn assignment(&self) -> course::Result<Assignment> {
        let id = self.id;
        let load = move |conn: &mut _| {
            let activity = activities::find(conn, id)?.ok_or(course::Error::NotFound)?;
            Assignment::load(conn, &activity)?.ok_or(course::Error::NotFound)
        };
        self.app.db.read(load).await
    }

    async fn adopt(&self, found: &Workshop, total: usize) -> Result<bool> {
        let found = found.clone();
        self.change(move |conn, activity, actor, connection| {
            workshop::adopt(conn, activity, actor, connection, &found)?;
            connection.workshop = Some(found);
            connection.reading.iter_mut().for_each(|reading| reading.total = total);
            Ok(())
        })
        .await
    }

    /// Stores the copies that reviewers get of a submission's files. That takes too long to be done under the locks.
    async fn store_copies(&self, submission: &Submission) -> Result<Vec<Option<BlobId>>> {
        let mut copies = Vec::new();
        for file in submission.files.iter().flatten() {
            let copy = file.as_ref().ok().map(|document| &document.anonymous).filter(|bytes| !bytes.is_empty());
            let stored =
                copy.map(|bytes| blobs::put(&self.app.db, blobs::Role::Anonymous, bytes, self.app.clock.now()));
            copies.push(OptionFuture::from(stored).await.transpose()?);
        }
        Ok(copies)
    }

    async fn store(&self, batch: Vec<Submission>) -> Result<bool> {
        let copies = try_join_all(batch.iter().map(|submission| self.store_copies(submission))).await?;
        self.change(move |conn, activity, actor, connection| {
            let assignment = Assignment::load(conn, activity)?.ok_or(course::Error::NotFound)?;
            let (Some(found), Some(reading)) = (&connection.workshop, &mut connection.reading) else { return Ok(()) };
            for (submission, copies) in batch.iter().zip(&copies) {
                let is_stored = submission::store(conn, &assignment, actor, found, submission, copies)?;
                reading.changed_late += usize::from(!is_stored);
                (reading.after, reading.done) = (submission.id, reading.done + 1);
            }
            Ok(())
        })
        .await
    }

    async fn finish(&self, present: HashSet<i64>) -> Result<()> {
        let finish = move |conn: &mut Conn, activity: &Activity, actor: &Actor, connection: &mut Connection| {
            let reading = connection.reading.take().unwrap_or_default();
            (connection.read_at, connection.changed_late) = (Some(reading.began_at), reading.changed_late);
            connection.gone = submission::note_deleted(conn, actor, &present)?;
            if connection.from_backup {
                uploads::remove(conn, activity.id)?;
            }
            // Only the roster has the names of those who have never launched.
            let course = courses::get(conn, activity.course_id)?;
            enrolment::request_roster(conn, &course, actor.now)
        };
        self.change(finish).await.map(drop)
    }

    async fn read_backup(&self, module: i64) -> Result<()> {
        let id = self.id;
        let backup = self
            .app
            .db
            .read(move |conn| uploads::find(conn, id))
            .await?
            .and_then(|body| serde_json::from_str::<Backup>(&body).ok());
        let found = backup.and_then(|backup| backup.workshops.into_iter().find(|it| it.0.module == module));
        let (found, mut submissions) = found.ok_or_else(|| course::Error::not_now(say("upload-backup-again")))?;
        submissions.sort_by_key(|it| it.id);
        let present = submissions.iter().map(|it| it.id).collect();
        let mut current = self.adopt(&found, submissions.len()).await?;
        submissions.retain(|it| it.id > self.reading.after);
        for batch in submissions.chunks(BATCH) {
            current = current && self.store(batch.to_vec()).await?;
        }
        self.finish(present).await
    }

    async fn read_site(&self, connection: &Connection) -> Result<()> {
        let app = self.app.clone();
        let id = self.id;
        let load = move |conn: &mut _| {
            let activity = activities::find(conn, id)?.context("the activity is gone")?;
            service(&app, conn, &activity)
        };
        let (service, course) = self.app.db.read(load).await?;
        let mut found = service.workshop(&course, connection.module).await?;
        let mut listed = service.submissions(&found).await?;
        // The form comes only with an allocation. Where students review here, it is needed just once.
        let assessed = connection.workflow == Workflow::HandInAndReview;
        for it in
            listed.iter().take(if assessed { usize::MAX } else { 20 * usize::from(connection.workshop.is_none()) })
        {
            if let (Some(allocation), _) = service.assessments(it.submission.id).await? {
                found.form = Some(service.definition(allocation).await?.form(&found.strategy));
                break;
            }
        }
        if !assessed && found.groups == Groups::Separate {
            let groups = service.groups(&found).await?;
            for Listed { submission, .. } in &mut listed {
                submission.group = groups.get(&submission.id).copied().unwrap_or(0);
            }
        }
        let present = listed.iter().map(|it| it.submission.id).collect();
        let mut current = self.adopt(&found, listed.len()).await?;
        listed.retain(|it| it.submission.id > self.reading.after);
        for batch in listed.chunks(AT_ONCE) {
            if current {
                let assignment = self.assignment().await?;
                current = self
                    .store(try_join_all(batch.iter().map(|it| self.fetch(&service, &assignment, &found, it))).await?)
                    .await?;
            }
        }
        self.finish(present).await
    }

    /// Fetches the files and the marks that are not stored yet.
    async fn fetch(
        &self,
        service: &Service,
        assignment: &Assignment,
        found: &Workshop,
        listed: &Listed,
    ) -> Result<Submission> {
        let mut submission = listed.submission.clone();
        let setup = assignment.clone();
        let author = submission.author.clone();
        let known = self.app.db.read(move |conn| Known::load(conn, &setup, &author)).await?;
        if !known.has_files(&submission) {
            let files = submission.files.insert(Vec::new());
            for (address, size) in &listed.files {
                let bytes = service.download(address, *size).await?;
                let read = tokio::task::spawn_blocking(move || documents::read(&bytes?));
                let mut file = read.await.unwrap_or(Err(Unreadable::Broken));
                ensure!(file != Err(Unreadable::NotNow), Unreadable::NotNow);
                if let (Ok(document), false) = (&mut file, assignment.rules().reviews_here()) {
                    // Where the reviews are done, only the model needs the file, and it needs only the text.
                    document.anonymous = Vec::new();
                }
                files.push(file);
            }
        }
        if let Some(form) = found.form.as_ref().filter(|_| !assignment.rules().reviews_here()) {
            for (mut assessment, feedback) in service.assessments(submission.id).await?.1 {
                if !known.has_marks(found, &assessment) {
                    assessment.filled = Some(service.definition(assessment.id).await?.filled(form, &feedback));
                }
                submission.assessments.push(assessment);
            }
        }
        Ok(submission)
    }
}

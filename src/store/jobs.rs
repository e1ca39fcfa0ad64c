//! The queue of background work. There is at most one job of a kind for each target.

use diesel::prelude::*;

use super::db::natively;
use super::schema::{activities, courses, jobs};
use super::types::text_enum;
use super::{ActivityId, Conn, CourseId, Result, RunId};
use crate::clock::Time;

text_enum! {
    Kind {
        Roster = "roster",
        Grade = "grade",
        Sync = "sync",
        Embed = "embed",
        Workshop = "workshop",
        Diagnosis = "diagnosis",
        Finish = "finish",
        Sweep = "sweep",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    ReadRoster(CourseId),
    Grade(RunId),
    SendGrades(ActivityId),
    Embed(ActivityId),
    ReadWorkshop(ActivityId),
    Diagnose(CourseId),
    /// Carries out the rest of a release or a purge.
    Finish(ActivityId),
    /// Deletes what nothing refers to any more.
    Sweep,
}

#[derive(Debug, Clone, Queryable)]
pub struct Job {
    kind: Kind,
    target: i64,
    requests: i64,
    pub due_at: Time,
    lease: i64,
    pub lease_ends_at: Time,
    /// Counted when claimed, so that a job that takes its worker down still runs out of attempts.
    pub attempts: i64,
    pub last_error: Option<String>,
    /// The platform that it talks to, or 0.
    pub lane: i64,
}

impl Task {
    fn key(self) -> (Kind, i64) {
        match self {
            Self::ReadRoster(course) => (Kind::Roster, course.0),
            Self::Grade(run) => (Kind::Grade, run.0),
            Self::SendGrades(activity) => (Kind::Sync, activity.0),
            Self::Embed(activity) => (Kind::Embed, activity.0),
            Self::ReadWorkshop(activity) => (Kind::Workshop, activity.0),
            Self::Diagnose(course) => (Kind::Diagnosis, course.0),
            Self::Finish(activity) => (Kind::Finish, activity.0),
            Self::Sweep => (Kind::Sweep, 0),
        }
    }
}

impl Job {
    pub fn kind(&self) -> &'static str {
        self.kind.as_str()
    }

    pub fn task(&self) -> Task {
        match self.kind {
            Kind::Roster => Task::ReadRoster(CourseId(self.target)),
            Kind::Grade => Task::Grade(RunId(self.target)),
            Kind::Sync => Task::SendGrades(ActivityId(self.target)),
            Kind::Embed => Task::Embed(ActivityId(self.target)),
            Kind::Workshop => Task::ReadWorkshop(ActivityId(self.target)),
            Kind::Diagnosis => Task::Diagnose(CourseId(self.target)),
            Kind::Finish => Task::Finish(ActivityId(self.target)),
            Kind::Sweep => Task::Sweep,
        }
    }
}

/// Asks for a task in the caller's transaction, so that the request commits with the change that needs it.
pub fn request(conn: &mut Conn, task: Task, now: Time) -> Result<()> {
    let (kind, target) = task.key();
    let lane = match task {
        Task::SendGrades(id) | Task::ReadWorkshop(id) => {
            let course =
                activities::table.find(id).inner_join(courses::table.on(courses::id.eq(activities::course_id)));
            course.select(courses::platform_id).first(conn)?
        }
        Task::ReadRoster(id) | Task::Diagnose(id) => {
            courses::table.find(id).select(courses::platform_id).first(conn)?
        }
        _ => 0_i64,
    };
    let fresh = (jobs::due_at.eq(now), jobs::attempts.eq(0));
    let row = (
        jobs::kind.eq(kind),
        jobs::target.eq(target),
        jobs::requests.eq(1),
        jobs::lease.eq(0),
        jobs::lane.eq(lane),
        jobs::lease_ends_at.eq(0),
    );
    natively!(
        conn,
        diesel::insert_into(jobs::table)
            .values((row, fresh))
            .on_conflict((jobs::kind, jobs::target))
            .do_update()
            .set((fresh, jobs::requests.eq(jobs::requests + 1)))
            .execute(conn)
    )?;
    Ok(())
}

pub fn find(conn: &mut Conn, task: Task) -> Result<Option<Job>> {
    Ok(jobs::table.find(task.key()).first(conn).optional()?)
}

pub fn cancel(conn: &mut Conn, task: Task) -> Result<()> {
    diesel::delete(jobs::table.find(task.key())).execute(conn)?;
    Ok(())
}

pub fn all(conn: &mut Conn) -> Result<Vec<Job>> {
    Ok(jobs::table.load(conn)?)
}

/// The platforms that grades are being sent to. However many activities and nodes there are, each gets one stream.
fn busy_lanes(conn: &mut Conn, now: Time) -> Result<Vec<i64>> {
    Ok(jobs::table.filter(jobs::kind.eq(Kind::Sync).and(jobs::lease_ends_at.gt(now))).select(jobs::lane).load(conn)?)
}

/// The jobs that are due and that nobody holds, from the one that has waited longest.
pub fn waiting(conn: &mut Conn, now: Time) -> Result<Vec<Job>> {
    Ok(jobs::table.filter(jobs::due_at.le(now).and(jobs::lease_ends_at.le(now))).order(jobs::due_at).load(conn)?)
}

/// Those of them that could start now.
pub fn ready(conn: &mut Conn, now: Time) -> Result<Vec<Job>> {
    let mut jobs = waiting(conn, now)?;
    if jobs.iter().any(|job| job.kind == Kind::Sync) {
        let busy = busy_lanes(conn, now)?;
        jobs.retain(|job| job.kind != Kind::Sync || !busy.contains(&job.lane));
    }
    Ok(jobs)
}

#[diesel::dsl::auto_type]
fn held(kind: Kind, target: i64, lease: i64) -> _ {
    jobs::table.filter(jobs::kind.eq(kind)).filter(jobs::target.eq(target)).filter(jobs::lease.eq(lease))
}

/// Takes a job from `ready` under a new, random `lease`, unless another worker was quicker.
pub fn claim(conn: &mut Conn, job: &Job, lease: i64, now: Time, until: Time) -> Result<Option<Job>> {
    if job.kind == Kind::Sync {
        conn.lock_installation()?;
        if busy_lanes(conn, now)?.contains(&job.lane) {
            return Ok(None);
        }
    }
    let unchanged = held(job.kind, job.target, job.lease).filter(jobs::lease_ends_at.eq(job.lease_ends_at));
    let taken = (jobs::lease.eq(lease), jobs::lease_ends_at.eq(until), jobs::attempts.eq(jobs::attempts + 1));
    Ok(diesel::update(unchanged).set(taken).get_result(conn).optional()?)
}

/// False if the lease has passed to another worker.
pub fn renew(conn: &mut Conn, job: &Job, until: Time) -> Result<bool> {
    Ok(diesel::update(held(job.kind, job.target, job.lease)).set(jobs::lease_ends_at.eq(until)).execute(conn)? == 1)
}

/// Lets go of a job. It runs again at once if it was requested meanwhile, or else at `again`, or never.
pub fn release(conn: &mut Conn, job: &Job, again: Option<Time>, error: Option<&str>) -> Result<()> {
    let row = held(job.kind, job.target, job.lease);
    let unrequested = row.filter(jobs::requests.eq(job.requests));
    let attempts = if error.is_some() { job.attempts } else { 0 };
    match again {
        Some(time) => {
            diesel::update(unrequested).set((jobs::due_at.eq(time), jobs::attempts.eq(attempts))).execute(conn)?
        }
        None => diesel::delete(unrequested).execute(conn)?,
    };
    diesel::update(row).set((jobs::lease_ends_at.eq(0), jobs::last_error.eq(error))).execute(conn)?;
    Ok(())
}

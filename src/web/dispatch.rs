//! Running one request to an activity: its role is checked and its handler is run, in one transaction.
//!
//! A refusal undoes that transaction. The page that had the form is then shown again, with what was typed.

use std::sync::Arc;

use actix_web::{HttpResponse, web};

use super::cookies::Session;
use super::fields::Fields;
use super::headers::FramedBy;
use super::preparing::{self, Progress};
use super::upload::Upload;
use super::visit::{Handler, Refusal, Reply, Visit};
use super::{Error, Need, Route, resending, routes};
use crate::app::App;
use crate::clock::Time;
use crate::course;
use crate::course::activity::{Actor, Role, Setup, UnderWay};
use crate::course::people::{effects, students};
use crate::course::rules::Problems;
use crate::language::{Phrase, say};
use crate::lti::Platform;
use crate::store::scene::{self, Scene};
use crate::store::{Change, Conn, activities, courses};

#[derive(Clone)]
pub struct Input {
    /// When the request began, however long it then took to arrive whole or waited for its turn.
    pub arrived_at: Time,
    pub fields: Fields,
    pub upload: Option<Arc<Result<Upload, Phrase>>>,
    pub scripted: bool,
    pub id: Option<i64>,
    pub zones: Vec<String>,
    /// The address that was asked for, and that of the page which had the form. Both are below the activity's own.
    pub path: String,
    pub page: String,
    /// Of a form and its file.
    pub fingerprint: Option<String>,
    pub refusal: Option<Refusal>,
}

/// One request, as each attempt at it gets it.
#[derive(Clone)]
struct Call {
    route: &'static Route,
    app: web::Data<App>,
    session: Session,
    input: Input,
}

type Outcome = Result<(Reply, Platform), Error>;

pub fn admit(conn: &mut Conn, route: &Route, session: Session, now: Time) -> Result<(Scene, Actor), Error> {
    let scene = scene::find(conn, session.activity, session.member)?.filter(|scene| !scene.platform.disabled);
    let mut scene = scene.ok_or(Error::NoSession)?;
    let actor = Actor::identify(conn, &scene.course, &scene.activity, scene.member.take(), session.as_staff, now)?;
    match route.need.refusal(actor.role) {
        Some(why) => Err(course::Error::Forbidden(why).into()),
        None => Ok((scene, actor)),
    }
}

pub async fn run(
    route: &'static Route,
    app: &web::Data<App>,
    session: Session,
    input: Input,
) -> Result<HttpResponse, Error> {
    let call = Call { route, app: app.clone(), session, input };
    let (reply, platform) = if route.changes { call.send().await? } else { call.show().await? };
    if route.changes && session.as_staff {
        app.new_work.notify_one();
    }
    let cookie = match reply {
        Reply::Enter(activity) => Some(Session { activity, ..session }.cookie(app)?),
        Reply::Leave(_) => Some(Session::end(session.activity)),
        _ => None,
    };
    let mut response = reply.into_response();
    if let Some((name, value)) = cookie {
        response.headers_mut().append(name, value.try_into().map_err(anyhow::Error::from)?);
    }
    response.extensions_mut().insert(FramedBy(platform.origins()));
    Ok(response)
}

impl Call {
    /// It has no student yet.
    fn visit(self, conn: &mut Conn) -> Result<Visit, Error> {
        let Self { route, app, session, input } = self;
        // A student's work is on time if its request arrived on time. Staff's decisions go in the order of the lock.
        let now = if route.changes && route.need == Need::Student { input.arrived_at } else { app.clock.now() };
        let (scene, actor) = admit(conn, route, session, now)?;
        Ok(Visit {
            student: None,
            setup: Setup::new(&scene.activity, scene.rubric)?,
            platform: scene.platform.platform(),
            course: scene.course,
            activity: scene.activity,
            last_form: scene.last_form,
            form_token: session.form_token(&app),
            language: session.language,
            changes: route.changes,
            fields: input.fields,
            upload: input.upload,
            scripted: input.scripted,
            id: input.id,
            zones: input.zones,
            page: input.page,
            refusal: input.refusal,
            app,
            actor,
        })
    }

    fn visit_with_student(self, conn: &mut Conn) -> Result<Visit, Error> {
        let visit = self.visit(conn)?;
        let setup = visit.setup.as_ref().filter(|_| visit.actor.role == Role::Student);
        let student = setup.map(|setup| students::acting(conn, setup, &visit.actor)).transpose()?;
        Ok(Visit { student, ..visit })
    }

    async fn show(&self) -> Outcome {
        let attempt = async || self.clone().read(None).await;
        match preparing::when_ready(&self.app, self.session.activity, preparing::FOR_A_PAGE, attempt).await {
            Err(error) if let Some(progress) = Progress::awaited_by(&error) => self.clone().read(Some(progress)).await,
            outcome => outcome,
        }
    }

    /// Shows the page, or the `progress` of what it waits for.
    async fn read(self, progress: Option<Progress>) -> Outcome {
        let Self { route, session, .. } = self;
        let app = self.app.clone();
        let work = move |conn: &mut Conn| {
            let visit = self.visit_with_student(conn)?;
            let reply = match UnderWay::of(&visit.activity)?.map(Progress::of).or(progress) {
                Some(progress) => progress.page(&visit)?,
                None => route.handler_for(&visit)(conn, &visit)?,
            };
            Ok((reply, visit.platform))
        };
        let _turn = if session.as_staff { Some(app.turns.staff_pages.take(session.activity).await) } else { None };
        if route.needs_snapshot { app.db.read(work).await } else { app.db.glance(work).await }
    }

    async fn send(&self) -> Outcome {
        if let Some(handler) = self.route.without_lock.filter(|_| self.input.scripted) {
            match self.clone().change_without_lock(handler).await {
                Err(Error::NeedsLock) => {}
                outcome => return outcome,
            }
        }
        let attempt = async || self.clone().change(None).await;
        match preparing::when_ready(&self.app, self.session.activity, preparing::FOR_A_FORM, attempt).await {
            Err(Error::Course(course::Error::Refused(problems))) if !self.input.scripted => {
                self.show_again(problems.clone()).await.ok_or(problems.into())
            }
            outcome => outcome,
        }
    }

    async fn change_without_lock(self, handler: Handler) -> Outcome {
        let app = self.app.clone();
        let work = move |conn: &mut Conn| {
            let visit = self.visit(conn)?;
            let reply = if visit.activity.is_archived() { Err(Error::NeedsLock) } else { handler(conn, &visit) }?;
            let has_effects = *visit.actor.affects() != Default::default();
            if has_effects { Err(Error::NeedsLock) } else { Ok((reply, visit.platform)) }
        };
        app.db.change(Change::SHARING, work).await
    }

    /// Runs the route's own handler, or the one `instead`.
    async fn change(mut self, instead: Option<Handler>) -> Outcome {
        let Self { route, session, .. } = self;
        let app = self.app.clone();
        let is_students = route.need == Need::Student;
        let work = move |conn: &mut Conn| {
            if route.locks_course {
                let activity = activities::find(conn, session.activity)?.ok_or(Error::NoSession)?;
                courses::lock(conn, activity.course_id)?;
                activities::lock(conn, activity.id)?;
            }
            let fingerprint = self.input.fingerprint.take().filter(|_| instead.is_none());
            let visit = self.visit_with_student(conn)?;
            if let Some(reply) = fingerprint.as_ref().and_then(|it| resending::earlier_reply(&visit, it)) {
                return Ok((reply, visit.platform));
            }
            check_open(route, &visit)?;
            let reply = instead.unwrap_or(route.handler_for(&visit))(conn, &visit)?;
            match is_students {
                true => effects::finish_within(conn, &visit.actor, &visit.activity)?,
                false => effects::finish(conn, &visit.actor)?,
            }
            fingerprint.iter().try_for_each(|fingerprint| resending::remember(conn, &visit, fingerprint, &reply))?;
            Ok((reply, visit.platform))
        };
        let locks = Some(session.activity).filter(|_| !route.locks_course);
        app.db.change(Change { may_share: is_students, locks }, work).await
    }

    /// The page that had a refused form. Nothing if it can no longer be shown.
    async fn show_again(&self, problems: Problems) -> Option<(Reply, Platform)> {
        if self.route.keeps.is_some() {
            drop(self.clone().change(self.route.keeps).await);
        }
        let sent = &self.input;
        let (path, query) = sent.page.split_once('?').unwrap_or((&sent.page, ""));
        let (route, id) = routes::page_at(path)?;
        let refusal = Some(Refusal { problems, path: sent.path.clone(), id: sent.id });
        let input = Input { fields: sent.fields.clone().over(query), id, refusal, ..sent.clone() };
        let shown = Self { route, input, app: self.app.clone(), session: self.session }.show().await.ok();
        shown.filter(|(reply, _)| matches!(reply, Reply::Page(status, _) if status.is_client_error()))
    }
}

/// Students go on working during a long change. Staff wait, because they would decide on half of it.
fn check_open(route: &Route, visit: &Visit) -> course::Result<()> {
    match UnderWay::of(&visit.activity)? {
        Some(change) if matches!(route.need, Need::Staff | Need::Owner) => {
            Err(course::Error::not_now(change.describe()))
        }
        _ if visit.activity.is_archived() && !route.if_archived => {
            Err(course::Error::not_now(say("earlier-cohort-is-read-only")))
        }
        _ => Ok(()),
    }
}

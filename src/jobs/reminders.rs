//! Sending reminders by email. Each is claimed first, so that several processes send it once.

use anyhow::{Context, Result};
use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::{Message, SmtpTransport, Transport};

use crate::app::App;
use crate::course::people::reminders::{self, Reminder};
use crate::language::{Language, say};
use crate::store::activities::{self, Activity};
use crate::store::courses::{self, Course};
use crate::store::{self, platforms};

#[derive(Clone)]
pub struct Mailer {
    transport: SmtpTransport,
    from: Mailbox,
}

impl Mailer {
    pub fn new(url: &str, from: &str) -> Result<Self> {
        let parsed = url::Url::parse(url).context("the mail server's address is not a URL")?;
        let local = matches!(parsed.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
        let encrypted = parsed.scheme() == "smtps" || parsed.query() == Some("tls=required");
        anyhow::ensure!(
            local || encrypted,
            "use smtps://HOST or smtp://HOST:587?tls=required for a mail server on another machine"
        );
        let transport = SmtpTransport::from_url(url).context("the mail server's address cannot be used")?.build();
        Ok(Self { transport, from: from.parse().context("the sender is not an email address")? })
    }

    /// Nothing for a student without a usable address.
    fn message(&self, activity: &Activity, course: &Course, link: &str, reminder: &Reminder) -> Option<Message> {
        let title = &activity.title;
        let due = &reminder.date;
        let (subject, left) = match reminder.reviews {
            None => (say("reminder-answer-subject").with("title", title), say("reminder-answer").with("due", due)),
            Some(count) => (
                say("reminder-reviews-subject").with("title", title),
                say("reminder-reviews").with("count", count).with("due", due),
            ),
        };
        let language = Language::of(&reminder.member.locale, &course.locale);
        let place = say("activity-in-course").with("title", title).with("course", &course.title);
        let message = Message::builder()
            .from(self.from.clone())
            .to(Mailbox::new(None, reminder.member.email.as_ref()?.parse().ok()?));
        let body = format!("{}\n\n{}\n\n{link}\n", language.text(place), language.text(left));
        message.subject(language.text(subject)).header(ContentType::TEXT_PLAIN).body(body).ok()
    }
}

/// Stops only if the server cannot be reached or refuses the login. What could not be sent is tried the next time.
pub async fn send_due(app: &App, mailer: &Mailer) -> Result<()> {
    let mut outcome = Ok(());
    for activity in app.db.read(activities::all_set_up).await? {
        let copy = activity.clone();
        let now = app.clock.now();
        let read = move |conn: &mut _| -> Result<_> {
            let course = courses::get(conn, copy.course_id)?;
            Ok((reminders::due(conn, &copy, now)?, platforms::find(conn, course.platform_id)?, course))
        };
        let (due, Some(platform), course) = app.db.read(read).await? else { continue };
        let link = activity.module.map_or(platform.issuer.clone(), |module| platform.page("lti", module));
        for reminder in due {
            let Some(message) = mailer.message(&activity, &course, &link, &reminder) else { continue };
            let key = (activity.id, reminder.member.id, reminder.due);
            let transport = mailer.transport.clone();
            if !app.db.write(move |conn| store::reminders::claim(conn, key)).await? {
                continue;
            }
            // The server's own words can hold the address, so only its code is logged.
            match tokio::task::spawn_blocking(move || transport.send(&message))
                .await?
                .map_err(|error| (error.status().map(u16::from), error))
            {
                Ok(_) => {}
                Err((Some(code @ 550..=553), _)) => tracing::warn!("the mail server refused a reminder with {code}"),
                Err((code, error)) => {
                    app.db.write(move |conn| store::reminders::give_back(conn, key)).await?;
                    outcome = Err(anyhow::anyhow!(
                        code.map_or(error.to_string(), |code| format!("the mail server answered {code}"))
                    ));
                    if code.is_none_or(|code| code == 421 || (530..=538).contains(&code)) {
                        return outcome;
                    }
                }
            }
        }
    }
    outcome
}

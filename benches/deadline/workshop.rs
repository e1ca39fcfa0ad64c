//! The same uploads to a Moodle Workshop, on a test site on this machine.
//!
//! Set `WORKSHOP_PAGE` to the address of a Workshop that takes attachments of 10 MB. Its students are `load1` to `load160`,
//! with the password in `WORKSHOP_PASSWORD`.

use std::time::Instant;

use futures_util::{StreamExt, stream};
use reqwest::Method;

use crate::browser::{Browser, Page};
use crate::files::{UPLOADS, upload};

/// More would only queue for PHP.
const AT_A_TIME: usize = 8;

fn between<'a>(text: &'a str, start: &str, end: char) -> Option<&'a str> {
    text.split(start).nth(1)?.split(end).next()
}

async fn submission_form(address: &str, student: usize) -> Page {
    let login = [("username", &*format!("load{student}")), ("password", &std::env::var("WORKSHOP_PASSWORD").unwrap())];
    let page = Browser::default().get(address).await.press("Log in", &login).await;
    let module = page.url.query().and_then(|query| query.strip_prefix("id=")).unwrap();
    let own = between(&page.html, &format!("submission.php?cmid={module}&amp;id="), '"').unwrap_or("0");
    let url = page.url.join(&format!("submission.php?cmid={module}&id={own}&edit=on")).unwrap();
    page.browser.get(url.as_str()).await
}

/// A browser sends the file to the draft area, and then the form.
async fn hand_in(form: &Page) {
    let before_type = form.html.split("\"type\":\"upload\"").next().unwrap();
    let repository = before_type.rsplit("\"id\":\"").next().unwrap().split('"').next().unwrap();
    let [key, draft, id, module] = ["sesskey", "attachment_filemanager", "id", "cmid"].map(|name| form.field(name));
    let context = between(&form.html, "\"contextid\":", ',').unwrap();
    let fields =
        [("sesskey", &*key), ("repo_id", repository), ("itemid", &draft), ("ctx_id", context), ("overwrite", "1")];
    let fields = fields.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
    let url = form.url.join("/repository/repository_ajax.php?action=upload").unwrap();
    let reply = upload(&form.browser, url.into(), fields, "repo_upload_file").await;
    assert!(reply.contains("\"url\""), "{reply}");
    let fields = [
        ("sesskey", &*key),
        ("id", &id),
        ("cmid", &module),
        ("attachment_filemanager", &draft),
        ("edit", "1"),
        ("_qf__workshop_submission_form", "1"),
        ("title", "Essay"),
    ];
    let saved = form.browser.send(Method::POST, form.url.join("submission.php").unwrap().as_str(), &fields).await;
    assert_eq!(saved.status, 303, "{}", saved.text());
}

/// As for Peerloom, the forms are opened before the clock starts.
pub async fn uploads_a_second() -> Option<f64> {
    let address = std::env::var("WORKSHOP_PAGE").ok()?;
    let opening = stream::iter(1..=UPLOADS).map(|student| submission_form(&address, student));
    let forms: Vec<Page> = opening.buffered(4).collect().await;
    let started = Instant::now();
    stream::iter(&forms).for_each_concurrent(AT_A_TIME, hand_in).await;
    Some(UPLOADS as f64 / started.elapsed().as_secs_f64())
}

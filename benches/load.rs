//! Deadline night: 200 clients on a real `peerloom serve`, with the clients and the stand-in on the same cores.
//!
//! Run with `cargo bench --bench load`. To time a Moodle Workshop in the same run, set `WORKSHOP_FORM` to the address of an
//! assessment form on a test site, and `WORKSHOP_USER` and `WORKSHOP_PASSWORD` to its reviewer's.

#![allow(clippy::unwrap_used, dead_code)]

#[path = "../tests/it/support/browser.rs"]
mod browser;
#[path = "../tests/it/support/node.rs"]
mod node;
mod timing;

use std::cell::Cell;
use std::time::{Duration, Instant};

use browser::{Browser, Page};
use futures_util::future::join_all;
use peerloom::demo::{Demo, sample};
use peerloom::statistics::quantile;
use reqwest::Method;
use timing::{launch, megabytes, since, until_idle};

const CLIENTS: usize = 200;
/// More would only queue for PHP.
const WORKSHOP_CLIENTS: usize = 8;
const EACH: Duration = Duration::from_secs(5);
/// The first student who has done all their reviews.
const FIRST: usize = 10;

/// Every client repeats `work` until `end`. It gives the size of a good reply.
async fn drive(name: &str, clients: usize, end: impl Future, work: impl AsyncFn(usize) -> Option<usize>) -> f64 {
    let (started, going) = (Instant::now(), Cell::new(true));
    let client = async |client| {
        let mut replies = Vec::new();
        while going.get() {
            let sent = Instant::now();
            replies.push((work(client).await, since(sent)));
        }
        replies
    };
    let stop = async {
        end.await;
        going.set(false);
    };
    let replies = tokio::join!(join_all((0..clients).map(client)), stop).0.concat();
    let sizes: Vec<usize> = replies.iter().filter_map(|reply| reply.0).collect();
    let rate = sizes.len() as f64 / started.elapsed().as_secs_f64();
    let [median, tail] = [0.5, 0.99].map(|share| quantile(replies.iter().map(|reply| reply.1), share));
    let (errors, size) = (replies.len() - sizes.len(), sizes.iter().max().map_or(0.0, |&size| size as f64 / 1000.0));
    println!("| {name} | {clients} | {rate:.0} | {median:.0} | {tail:.0} | {errors} | {size:.0} |");
    rate
}

async fn reload(page: &Page) -> Option<usize> {
    let reply = page.browser.request(Method::GET, &page.url).send().await.ok().filter(|reply| reply.status() == 200)?;
    Some(reply.bytes().await.ok()?.len())
}

/// Each post changes the comment or the text, so that each is a write.
async fn save(name: &str, pages: &[Page], button: &str, field: &str) {
    let (forms, count) = (pages.iter().map(|page| page.form(button, &[(field, "")])).collect::<Vec<_>>(), Cell::new(0));
    let post = async |client: usize| {
        let (url, mut fields) = forms[client].clone();
        fields.push((
            field.to_owned(),
            format!("{} {}", count.replace(count.get() + 1), "A few more words. ".repeat(20)),
        ));
        pages[client].browser.try_post(&url, &fields).await.filter(|&status| status == 303).map(|_| 0)
    };
    drive(name, CLIENTS, tokio::time::sleep(EACH), post).await;
}

async fn workshop(form: &str) -> f64 {
    let [user, password] = ["WORKSHOP_USER", "WORKSHOP_PASSWORD"].map(|name| std::env::var(name).unwrap());
    let mut pages = Vec::new();
    for _ in 0..WORKSHOP_CLIENTS {
        let page =
            Browser::default().get(form).await.press("Log in", &[("username", &user), ("password", &password)]).await;
        assert!(page.html.contains("Save and close"), "this is no open form: {}", page.text());
        pages.push(page);
    }
    drive("Workshop's review form", pages.len(), tokio::time::sleep(2 * EACH), async |i| reload(&pages[i]).await).await
}

/// Another activity of the course, which is open for answers.
async fn answer_forms(demo: &Demo) -> Vec<Page> {
    let settings = launch(demo, 1, 1).await.open("/settings?starter=concept").await;
    settings.press("Save and open", &[("question", "Why?")]).await.says(200, "The settings are saved");
    join_all((0..CLIENTS).map(async |i| launch(demo, FIRST + i, 1).await.open("/answer").await)).await
}

#[actix_web::main]
async fn main() {
    let (folder, students) = (tempfile::tempdir().unwrap(), timing::sizes(&[10_000])[0]);
    let demo = timing::start(folder.path());
    sample::install(&demo, students).unwrap();
    demo.stop_tool().await;
    let server = node::Node::in_place_of(&demo, &mut node::command(folder.path(), timing::database_url().as_deref()));
    let memory = |figure| megabytes(server.child.id(), figure);
    let (at_start, teacher) = (memory("VmRSS"), launch(&demo, 1, 0).await);
    until_idle(&demo, Instant::now()).await;
    let sheets = join_all((0..CLIENTS).map(async |i| launch(&demo, FIRST + i, 0).await.click("Review 1").await)).await;

    println!("| Work | Clients | A second | Median (ms) | p99 (ms) | Errors | KB |\n|---|---|---|---|---|---|---|");
    let read = async |client: usize| reload(&sheets[client]).await;
    let ours = drive("Review form", CLIENTS, tokio::time::sleep(EACH), read).await;
    let theirs = match std::env::var("WORKSHOP_FORM") {
        Ok(form) => Some(workshop(&form).await),
        Err(_) => None,
    };
    let count = Cell::new(0);
    let enter = async |_| {
        let home = launch(&demo, FIRST + count.replace(count.get() + 1) % (students - FIRST), 0).await;
        (home.status == 200 && home.html.contains("Review 1")).then_some(home.bytes.len())
    };
    drive("Launch, with all its redirects", CLIENTS, tokio::time::sleep(EACH), enter).await;
    save("Saving a review", &sheets, "Send changes", "comment").await;
    save("Saving a draft", &answer_forms(&demo).await, "Save draft", "text").await;

    let job = async |path: &str, button: &str| {
        let (page, started) = (teacher.open(path).await, Instant::now());
        assert_eq!(page.submit(button, &[]).await.status, 303);
        until_idle(&demo, started).await
    };
    let (run, release) = (Cell::new(0.0), Cell::new(0.0));
    drive("Review form, during a grade run", CLIENTS, async { run.set(job("/grades", "Run grading").await) }, read)
        .await;
    let home = async |client: usize| {
        let page = sheets[client].open("").await;
        (page.status == 200).then_some(page.bytes.len())
    };
    let sending = async { release.set(job("/release", "Release").await) };
    drive("Student's page, during a release", 1, sending, home).await;

    let posted = demo.site.state().scores_posted;
    assert_eq!(posted, 2 * students);
    println!("\nUnder that load the run took {:.1} s.", run.get() / 1000.0);
    println!("{posted} grades were sent in {:.1} s.", release.get() / 1000.0);
    tokio::time::sleep(2 * EACH).await;
    println!(
        "Memory: {at_start:.0} MB at the start, {:.0} at its peak, {:.0} idle afterwards.",
        memory("VmHWM"),
        memory("VmRSS")
    );
    theirs
        .into_iter()
        .for_each(|theirs| println!("The review form ran at {:.0} times Workshop's rate.", ours / theirs));
}

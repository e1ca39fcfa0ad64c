//! The server, and the other course from which each piece of work is watched.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use peerloom::demo::{Demo, Enrolment, sample};
use peerloom::statistics::quantile;

use crate::browser::{Browser, Page};
use crate::node::{self, Node};
use crate::timing::{self, launch, since, until_idle};

/// In the sample course: its teacher, and the first student who has done all their reviews.
pub const TEACHER: usize = 1;
pub const FIRST: usize = 10;

pub struct Night {
    pub node: Node,
    pub demo: Demo,
    pub folder: tempfile::TempDir,
    typist: Autosave,
}

/// An answer's form, as its page's script sends it.
#[derive(Clone)]
pub struct Autosave {
    browser: Browser,
    url: String,
    fields: Vec<(String, String)>,
}

impl Autosave {
    pub fn of(form: &Page) -> Self {
        let (url, fields) = form.form("Save draft", &[("text", "")]);
        let mut browser = form.browser.clone();
        browser.headers.insert("accept", "application/json".parse().unwrap());
        Self { browser, url, fields }
    }

    pub async fn send(&self) -> bool {
        let text = format!("{} {}", rand::random::<u64>(), "A few more words. ".repeat(80));
        let fields = [&self.fields[..], &[("text".to_owned(), text)]].concat();
        self.browser.try_post(&self.url, &fields).await == Some(200)
    }
}

pub struct Course {
    pub link: usize,
    pub teacher: Page,
    pub students: Vec<usize>,
}

impl Night {
    pub async fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let demo = timing::start(folder.path());
        sample::install(&demo, 300).unwrap();
        demo.stop_tool().await;
        let node = Node::in_place_of(&demo, &mut node::command(folder.path(), timing::database_url().as_deref()));
        let teacher = launch(&demo, TEACHER, 1).await;
        until_idle(&demo, Instant::now()).await;
        let settings = teacher.open("/settings?starter=concept").await;
        settings.press("Save and open", &[("question", "Why?")]).await.says(200, "The settings are saved");
        let mut typist = Autosave::of(&launch(&demo, FIRST - 1, 1).await.open("/answer").await);
        typist.browser.keeps_connections = false;
        until_idle(&demo, Instant::now()).await;
        Self { node, demo, folder, typist }
    }

    /// A new course with one activity, which is not set up.
    pub async fn course(&self, size: usize) -> Course {
        let (link, students) = {
            let mut site = self.demo.site.state();
            let course = site.add_course("Course");
            site.enrol(TEACHER, course, Some(Enrolment::Teacher));
            let students = (0..size).map(|_| site.add_user("Student", course, Enrolment::Student)).collect();
            (site.add_link(course, "Activity", Some(100.0)), students)
        };
        Course { teacher: launch(&self.demo, TEACHER, link).await, link, students }
    }

    pub async fn answer_forms(&self, link: usize, students: &[usize]) -> Vec<Page> {
        let open = async |&user: &usize| launch(&self.demo, user, link).await.open("/answer").await;
        stream::iter(students).map(open).buffered(8).collect().await
    }

    /// Prints what `work` gives, the server's peak memory, and how the other course's autosaves fared meanwhile.
    pub async fn watch(&self, name: &str, work: impl Future<Output = String>) {
        let (typist, server) = (self.typist.clone(), self.node.child.id());
        let going = Arc::new(AtomicBool::new(true));
        let goes_on = going.clone();
        // A thread of its own, so that the benchmark's other clients do not delay it.
        let watcher = std::thread::spawn(move || {
            let (mut saves, mut peak) = (Vec::new(), 0.0_f64);
            actix_web::rt::System::new().block_on(async {
                while goes_on.load(Ordering::Relaxed) {
                    let sent = Instant::now();
                    saves.push((typist.send().await, since(sent)));
                    peak = peak.max(memory(server));
                    tokio::time::sleep(Duration::from_millis(20)).await;
                }
            });
            (saves, peak)
        });
        let result = work.await;
        going.store(false, Ordering::Relaxed);
        let (saves, peak) = watcher.join().unwrap();
        let [tail, longest] = [0.99, 1.0].map(|share| quantile(saves.iter().map(|save| save.1), share));
        let errors = saves.iter().filter(|save| !save.0).count();
        println!("| {name} | {result} | {peak:.0} | {tail:.0} | {longest:.0} | {errors} |");
    }
}

/// In MB, with that of the processes which it has started to read files.
fn memory(process: u32) -> f64 {
    let read = |path: String| std::fs::read_to_string(path).unwrap_or_default();
    let status = read(format!("/proc/{process}/status"));
    let own = status.split("VmRSS:").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse::<f64>().ok());
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let children: String = threads.map(|thread| read(format!("{}/children", thread.path().display()))).collect();
    // A child that is only starting still shares its parent's memory.
    let is_helper = |child: &&str| read(format!("/proc/{child}/cmdline")).contains("read-pdf");
    let helpers = children.split_whitespace().filter(is_helper).map(|child| memory(child.parse().unwrap()));
    own.unwrap_or(0.0) / 1024.0 + helpers.sum::<f64>()
}

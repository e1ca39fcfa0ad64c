//! A class that is played through while the server is killed again and again. The benchmark does this too.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use peerloom::demo::{Demo, sample};
use peerloom::store::jobs;
use rand::{RngExt, SeedableRng};

use super::browser::{Browser, Page};
use super::node::{self, Node};

const WRITERS: usize = 8;

pub struct Crashes<'a> {
    pub demo: &'a Demo,
    pub folder: &'a Path,
    pub database_url: Option<&'a str>,
    pub students: usize,
    /// In each of the three stages.
    pub kills: [usize; 3],
}

/// False if the server died first.
async fn attempt(page: &Page, button: &str, changes: &[(&str, &str)]) -> bool {
    let (url, fields) = page.form(button, changes);
    let reply = page.browser.try_post(&url, &fields).await;
    reply.inspect(|status| assert!([303, 409].contains(status), "{button}: {status}")) == Some(303)
}

impl Crashes<'_> {
    fn start(&self) -> Node {
        node::end_leases(self.demo);
        Node::in_place_of(self.demo, &mut node::command(self.folder, self.database_url))
    }

    fn jobs_left(&self) -> usize {
        self.demo.app.db.read_blocking(jobs::all).unwrap().len()
    }

    async fn finish_jobs(&self) {
        let started = Instant::now();
        while self.jobs_left() > 0 {
            assert!(started.elapsed() < Duration::from_secs(300), "a job is stuck");
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    /// Gives the number of writes that were acknowledged, all of which have been found again.
    pub async fn play(&self) -> usize {
        sample::install(self.demo, self.students).unwrap();
        let launch = async |user| {
            Browser::default().get(&format!("{}/mod/lti/launch.php?id=0&user={user}", self.demo.site.url())).await
        };
        let (teacher, mut rng) = (launch(1).await, rand_chacha::ChaCha8Rng::seed_from_u64(9));
        let sheets = join_all((0..WRITERS).map(async |i| launch(10 + i).await.click("Review 1").await)).await;
        self.finish_jobs().await;
        self.demo.stop_tool().await;
        let mut kill = async |node: Node, within: Duration| {
            tokio::time::sleep(within.mul_f64(rng.random())).await;
            drop(node);
        };

        let (sent, acknowledged) = (AtomicUsize::new(0), Mutex::new(vec![Vec::new(); WRITERS]));
        let mut node = self.start();
        for _ in 0..self.kills[0] {
            let write = async |(writer, sheet): (usize, &Page)| loop {
                let number = sent.fetch_add(1, Ordering::Relaxed);
                if !attempt(sheet, "Send changes", &[("comment", &number.to_string())]).await {
                    break number;
                }
                acknowledged.lock().unwrap()[writer].push(number);
            };
            let (cut_off, ()) =
                tokio::join!(join_all(sheets.iter().enumerate().map(write)), kill(node, Duration::from_millis(400)));
            node = self.start();
            for (writer, sheet) in sheets.iter().enumerate() {
                let stored = sheet.browser.get(sheet.url.as_str()).await.field("comment").parse().ok();
                let last = acknowledged.lock().unwrap()[writer].last().copied();
                assert!(stored >= last && stored <= Some(cut_off[writer]), "{stored:?} after {last:?}");
            }
        }

        let (grades, started) = (teacher.open("/grades").await, Instant::now());
        assert!(attempt(&grades, "Run grading", &[]).await);
        self.finish_jobs().await;
        let (took, undisturbed) = (started.elapsed(), teacher.open("/grades.csv").await.html);
        for i in 0..self.kills[1] {
            // A run that dies five times is given up, so each is killed twice at most.
            if i % 2 == 0 || self.jobs_left() == 0 {
                assert!(attempt(&grades, "Run grading", &[]).await);
            }
            kill(node, took).await;
            node = self.start();
        }
        self.finish_jobs().await;
        teacher.open("/grades").await.says(200, "Every review so far is counted");
        assert!(teacher.open("/grades.csv").await.html == undisturbed, "the grades differ");

        // Slow enough for the sending to outlast the kills.
        self.demo.site.state().trouble.delay = Duration::from_millis(10);
        let (confirmation, mut released) = (teacher.open("/release").await, false);
        for i in 0..self.kills[2] {
            let within = Duration::from_millis((20 << i.min(4)) as u64);
            released |= tokio::join!(attempt(&confirmation, "Release", &[]), kill(node, within)).0;
            node = self.start();
            let page = teacher.open("/gradebook").await.text();
            let whole = page.contains(&format!(" of {} released grades", 2 * self.students));
            assert!(whole || (!released && page.contains("until you release")), "{page}");
        }
        attempt(&confirmation, "Release", &[]).await;
        self.demo.site.state().trouble.delay = Duration::ZERO;
        self.finish_jobs().await;
        teacher.open("/gradebook").await.says(200, &format!("{0} of {0} released grades", 2 * self.students));
        self.compare_gradebook(&teacher.open("/grades.csv").await.html);
        acknowledged.into_inner().unwrap().concat().len()
    }

    fn compare_gradebook(&self, file: &str) {
        let (site, mut compared) = (self.demo.site.state(), 0);
        let columns: Vec<_> = site.columns.iter().filter(|column| column.label.starts_with("Essay")).collect();
        assert_eq!(columns.len(), 2);
        for row in csv::Reader::from_reader(file.as_bytes()).records().map(Result::unwrap) {
            for (column, at) in [(columns[0], 4), (columns[1], 17)] {
                let held = column.cells.get(&row[2].parse().unwrap()).and_then(|cell| cell.grade);
                let released = row[at].parse::<f64>().ok();
                assert!((held.unwrap_or(-1.0) - released.unwrap_or(-1.0)).abs() < 1e-4, "{held:?} for {row:?}");
                compared += usize::from(held.is_some());
            }
        }
        assert_eq!(compared, 2 * self.students);
    }
}

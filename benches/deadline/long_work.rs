//! A very large quiz, slow class lists, and a release to 100,000 students.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use peerloom::statistics::quantile;
use peerloom::store::jobs;
use rand::{RngExt, SeedableRng};

use crate::browser::Page;
use crate::night::{Course, Night, TEACHER};
use crate::timing::{launch, median, since, until_idle, when_ready};

async fn import(night: &Night, size: usize, questions: usize, mut answer: impl FnMut() -> String) -> Course {
    let course = night.course(size).await;
    until_idle(&night.demo, Instant::now()).await;
    let mut file = "ID number".to_owned();
    file.extend((1..=questions).map(|number| format!(",Response {number}")));
    for student in &course.students {
        file += &format!("\n{student:06}");
        file.extend((0..questions).map(|_| format!(",{}", answer())));
    }
    let importing = async {
        let started = Instant::now();
        course.teacher.upload("/responses", "responses.csv", file.as_bytes()).await.press("Import", &[]).await;
        format!("{:.1} s", since(started) / 1000.0)
    };
    night.watch(&format!("Importing {questions} × {size} answers"), importing).await;
    until_idle(&night.demo, Instant::now()).await;
    course
}

pub async fn quiz(night: &Night) {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut word = || (0..rng.random_range(3..9)).map(|_| rng.random_range('a'..='z')).collect::<String>();
    let words: Vec<String> = (0..3000).map(|_| word()).collect();
    // A few words are common and most are rare, as in a language.
    let mut drawn = || words[3000_f64.powf(rng.random()) as usize - 1].as_str();
    let course = import(night, 2000, 50, || (0..50).map(|_| drawn()).collect::<Vec<_>>().join(" ")).await;

    let mut pages = Vec::new();
    let open = async {
        let started = Instant::now();
        pages =
            join_all((1..=8).map(async |number| when_ready(&course.teacher, &format!("/mark?q={number}")).await)).await;
        format!("{:.1} s", since(started) / 1000.0)
    };
    night.watch("8 markers open 50 questions × 2,000 answers", open).await;
    let mark = async |mut page: Page| {
        let mut times = Vec::new();
        for round in 0..20 {
            // A quick marker reads an answer in a second or so.
            tokio::time::sleep(Duration::from_millis(rand::random_range(500..1500))).await;
            let started = Instant::now();
            page = page.press(["Right", "Wrong"][round % 2], &[]).await;
            assert_eq!(page.status, 200);
            times.push(since(started));
        }
        times
    };
    let marking = async {
        let times = join_all(pages.into_iter().map(mark)).await.concat();
        let [median, tail] = [0.5, 0.95].map(|share| quantile(times.iter().copied(), share));
        format!("{median:.0} ms for a grade and the next page, p95 {tail:.0}")
    };
    night.watch("They mark", marking).await;
    let all_questions = async {
        let started = Instant::now();
        when_ready(&course.teacher, "/grades").await;
        let first = since(started) / 1000.0;
        format!("{first:.1} s at first, then {:.0} ms", median(async |_| course.teacher.open("/grades").await).await)
    };
    night.watch("Its grades, for all 50 questions", all_questions).await;
}

async fn until_no(night: &Night, kind: &str) {
    while night.demo.app.db.read(jobs::all).await.unwrap().iter().any(|job| job.kind() == kind) {
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

pub async fn rosters(night: &Night) {
    let teacher = launch(&night.demo, TEACHER, 0).await;
    let grade_run = async || {
        let (page, started) = (teacher.open("/grades").await, Instant::now());
        assert_eq!(page.submit("Run grading", &[]).await.status, 303);
        until_no(night, "grade").await;
        since(started)
    };
    let alone = grade_run().await;
    night.demo.site.state().trouble.delay = Duration::from_secs(25);
    for _ in 0..8 {
        night.course(10).await;
    }
    let beside = async { format!("{:.0} ms, and {alone:.0} alone", grade_run().await) };
    night.watch("A grade run while 8 class lists take 25 s", beside).await;
    night.demo.site.state().trouble.delay = Duration::ZERO;
    until_idle(&night.demo, Instant::now()).await;
}

pub async fn release(night: &Night) {
    let teacher = import(night, 100_000, 1, || "Because".to_owned()).await.teacher;
    when_ready(&teacher, "/mark").await.press("Right", &[]).await;
    let confirmation = when_ready(&teacher, "/release").await;
    let releasing = async {
        let started = Instant::now();
        let reply = confirmation.submit("Release", &[]).await;
        assert_eq!(reply.status, 303, "{}", reply.text());
        until_no(night, "finish").await;
        format!("{:.0} s", since(started) / 1000.0)
    };
    night.watch("Releasing to 100,000", releasing).await;
}

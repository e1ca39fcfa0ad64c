//! A running tool with its own database and stand-in site, and a class to put through it.

mod absence;
pub mod archive;
mod browser;
pub mod cluster;
pub mod crashes;
pub mod mutation;
pub mod node;
pub mod pdf;
pub mod quiz;
pub mod rubric;
pub mod slow;

use std::sync::MutexGuard;
use std::time::{Duration, Instant};

pub use browser::{Browser, Form, Page};
use diesel::connection::SimpleConnection;
use diesel::{Connection, PgConnection, QueryableByName, RunQueryDsl};
use peerloom::demo::{Cell, Demo, Enrolment, State};
use peerloom::secret::Secret;
use peerloom::store::{Conn, Location, jobs};

pub const COURSE: usize = 0;
pub const LINK: usize = 0;
pub const TEACHER: usize = 1;

/// An empty database of the kind that the suite is running on.
pub struct Database {
    pub folder: tempfile::TempDir,
    pub url: Option<String>,
}

impl Database {
    pub fn new() -> Self {
        let url = std::env::var("PEERLOOM_TEST_DATABASE_URL").ok().map(|url| {
            let schema = format!("test_{}", rand::random::<u64>());
            PgConnection::establish(&url).unwrap().batch_execute(&format!("CREATE SCHEMA {schema}")).unwrap();
            format!("{url}{}options=-csearch_path%3D{schema}", if url.contains('?') { '&' } else { '?' })
        });
        Self::at(url)
    }

    /// The binary, on this database.
    pub fn command(&self) -> std::process::Command {
        node::command(self.folder.path(), self.url.as_deref())
    }

    pub fn at(url: Option<String>) -> Self {
        Self { folder: tempfile::tempdir().unwrap(), url }
    }

    pub fn location(&self) -> Location {
        self.url
            .clone()
            .map_or_else(|| Location::Sqlite(self.folder.path().join("peerloom.sqlite3")), Location::Postgres)
    }
}

/// One course with a teacher and one activity, whose gradebook column is out of 80.
pub struct World {
    pub demo: Demo,
    pub database: Database,
}

pub struct Student {
    pub user: usize,
    pub name: String,
    pub home: Page,
}

impl World {
    pub fn new() -> Self {
        Self::with_model(None)
    }

    pub fn with_model(model: Option<peerloom::models::Model>) -> Self {
        Self::on(Database::new(), model)
    }

    pub fn on(database: Database, model: Option<peerloom::models::Model>) -> Self {
        peerloom::files::documents::use_helper(env!("CARGO_BIN_EXE_peerloom"));
        let secret = Secret::from_file(&database.folder.path().join("secret.key")).unwrap();
        let world = Self { demo: Demo::start(database.location(), secret, 0, model).unwrap(), database };
        world.site().add_course("Ecology");
        world.site().add_user("Tess Teacher", COURSE, Enrolment::Teacher);
        world.site().add_link(COURSE, "Essay", Some(80.0));
        world
    }

    /// Runs a command on this installation, with `input`. Gives what it printed, as an error if it failed.
    pub async fn command(&self, arguments: &[&str], input: &str) -> Result<String, String> {
        let mut command = self.database.command();
        command.args(arguments).env("PEERLOOM_PUBLIC_URL", self.tool("/"));
        let file = self.database.folder.path().join("input");
        std::fs::write(&file, input).unwrap();
        command.stdin(std::fs::File::open(file).unwrap());
        let output = tokio::task::spawn_blocking(move || command.output().unwrap()).await.unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stdout) + &text(output.stderr)) }
    }

    /// Goes on with a real process in place of the tool.
    pub async fn serve(&self, command: &mut std::process::Command) -> node::Node {
        self.demo.stop_tool().await;
        node::Node::in_place_of(&self.demo, command)
    }

    pub fn site(&self) -> MutexGuard<'_, State> {
        self.demo.site.state()
    }

    pub fn tool(&self, path: &str) -> String {
        self.demo.app.public_url.join(path).unwrap().into()
    }

    pub fn now(&self) -> i64 {
        self.demo.app.clock.now()
    }

    pub fn enrol(&self, name: &str, enrolment: Enrolment) -> usize {
        self.site().add_user(name, COURSE, enrolment)
    }

    pub fn launch_url(&self, user: usize, link: usize) -> String {
        format!("{}/mod/lti/launch.php?id={link}&user={user}", self.demo.site.url())
    }

    /// Opens the first activity in a new browser.
    pub async fn launch(&self, user: usize) -> Page {
        Browser::default().get(&self.launch_url(user, LINK)).await
    }

    /// Waits until no job is running or due.
    pub async fn settle(&self) {
        let started = Instant::now();
        loop {
            self.demo.app.new_work.notify_one();
            let jobs = self.demo.app.db.read(jobs::all).await.unwrap();
            if jobs.iter().all(|job| job.due_at > self.now() && job.lease_ends_at == 0) {
                return;
            }
            assert!(started.elapsed() < Duration::from_secs(120), "jobs are stuck: {jobs:?}");
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    pub async fn wait(&self, seconds: i64) {
        // A job that failed during the jump would count its back-off from after it.
        self.settle().await;
        self.demo.app.clock.advance(seconds);
        self.settle().await;
    }

    /// Opens an activity that is not set up, and replaces its random seed, so that every run draws the same lots.
    pub async fn first_launch(&self, link: usize) -> Page {
        let page = Browser::default().get(&self.launch_url(TEACHER, link)).await;
        self.settle().await;
        let pin = |conn: &mut Conn| conn.batch_execute("UPDATE activities SET seed = 7 WHERE settings IS NULL");
        self.demo.app.db.write(move |conn| pin(conn).map_err(peerloom::store::Error::from)).await.unwrap();
        page
    }

    /// The teacher's set-up form, on the rubric with a quality, a yes or no, a fault, another quality and an overall mark.
    pub async fn set_up_form(&self, link: usize) -> Page {
        self.first_launch(link).await.open("/settings?starter=concept").await
    }

    pub async fn set_up(&self, changes: Form<'_>) -> Page {
        let changes = [
            &[("question", "What is a niche?"), ("model_answer", "A role in a habitat."), ("reviews_each", "2")],
            changes,
        ]
        .concat();
        let page = self.set_up_form(LINK).await.press("Save and open", &changes).await;
        page.says(200, "The settings are saved");
        page
    }

    /// Enrols a student who hands in "Answer `i` …".
    pub async fn author(&self, i: usize) -> Student {
        let name = format!("Pupil {i:03}");
        let user = self.enrol(&name, Enrolment::Student);
        let form = self.launch(user).await.open("/answer").await;
        let home = form.press("Hand in", &[("text", &format!("Answer {i} about niches"))]).await;
        home.says(200, "Receipt");
        Student { user, name, home }
    }

    /// A class that has handed in, with reviewing open.
    pub async fn class(&self, size: usize, settings: Form<'_>) -> (Page, Vec<Student>) {
        self.fill(&self.set_up(settings).await, size).await
    }

    /// Has `size` new students hand in, and opens reviewing.
    pub async fn fill(&self, teacher: &Page, size: usize) -> (Page, Vec<Student>) {
        let mut students = Vec::new();
        for i in 0..size {
            students.push(self.author(i).await);
        }
        (teacher.press("End answering", &[]).await, students)
    }

    /// Three students who have all reviewed each other, so that their grades by the mean are 2, 4 and 6.
    pub async fn graded_class(&self) -> (Page, Vec<Student>) {
        let (teacher, students) = self.class(3, &[]).await;
        for student in &students {
            student.review(2).await;
        }
        self.run(&teacher, "mean").await;
        (teacher, students)
    }

    pub async fn run(&self, teacher: &Page, method: &str) -> Page {
        self.settle().await;
        teacher.open("/grades").await.press("Run grading", &[("method", method)]).await;
        self.settle().await;
        teacher.open("/grades").await
    }

    /// Releases, and gives the gradebook page once the outbox has done what it can.
    pub async fn release(&self, teacher: &Page) -> Page {
        self.settle().await;
        teacher.open("/release").await.press("Release", &[]).await.says(200, "The grades are released");
        self.settle().await;
        teacher.open("/gradebook").await
    }

    /// Runs grading again after a release, and gives the class its results.
    pub async fn regrade(&self, teacher: &Page, method: &str) {
        let plan = self.run(teacher, method).await.click("See who").await;
        plan.press("Release", &[]).await.says(200, "The grades are released");
        self.resync().await;
    }

    /// The student's cell in the newest column.
    pub fn cell(&self, student: &Student) -> Cell {
        self.site().columns.last().unwrap().cells.get(&student.user).cloned().unwrap_or_default()
    }
}

impl Student {
    pub async fn take(&self) -> Page {
        let token = self.home.field("token");
        self.home.browser.post(&(self.home.base() + "/reviews"), &[("token", &token)]).await
    }

    /// Does `count` reviews, and gives the numbers of the answers.
    pub async fn review(&self, count: usize) -> Vec<usize> {
        let mut answers = Vec::new();
        for _ in 0..count {
            answers.push(send_review(&self.take().await).await);
        }
        answers
    }
}

pub fn answer_number(sheet: &Page) -> usize {
    sheet.says(200, "Your classmate's answer").texts(".answer")[0].split(' ').nth(1).unwrap().parse().unwrap()
}

/// Gives answer i the overall grade 2 + 2i, wrapping at 10. Only answer 0 has the fault.
pub async fn send_review(sheet: &Page) -> usize {
    let answer = answer_number(sheet);
    let (quality, overall, fault) =
        ((answer * 2 % 5).to_string(), (2 + answer * 2 % 10).to_string(), if answer == 0 { "1" } else { "0" });
    let levels =
        [("level0", quality.as_str()), ("level1", "1"), ("level2", fault), ("level3", "2"), ("level4", &overall)];
    sheet
        .press("Send", &[&levels[..], &[("comment", "Say <more> & why")]].concat())
        .await
        .says(200, "Your review has been sent");
    answer
}

/// Gives one student's answer the teacher's own overall grade.
pub async fn mark(teacher: &Page, student: &Student, overall: &str) -> Page {
    teacher
        .open(&format!("/grades?search={}", student.name.replace(' ', "+")))
        .await
        .click(&student.name)
        .await
        .press("Save grade", &[("level4", overall)])
        .await
}

/// The teacher's page about one student.
pub async fn about(teacher: &Page, name: &str) -> Page {
    teacher.open(&format!("/class?search={}", name.replace(' ', "+"))).await.click(name).await
}

/// The value of a date field in UTC.
pub fn date(time: i64) -> String {
    jiff::Timestamp::from_second(time).unwrap().strftime("%Y-%m-%dT%H:%M").to_string()
}

impl World {
    /// Runs a query whose one column is a text called `value`.
    pub async fn query(&self, sql: &str) -> Vec<String> {
        #[derive(QueryableByName)]
        struct Found {
            #[diesel(sql_type = diesel::sql_types::Text)]
            value: String,
        }
        let query = diesel::sql_query(sql);
        let read = move |conn: &mut Conn| peerloom::store::Result::Ok(query.load::<Found>(conn)?);
        self.demo.app.db.read(read).await.unwrap().into_iter().map(|row| row.value).collect()
    }

    /// The student's grade in the gradebook, out of 80.
    pub fn grade(&self, student: &Student) -> Option<f64> {
        self.cell(student).grade
    }

    /// Moodle takes one score a second for a student, so a quick correction gets through at its second try.
    pub async fn resync(&self) {
        self.settle().await;
        self.wait(10).await;
    }

    /// A student who has opened the activity.
    pub async fn newcomer(&self, name: &str) -> Student {
        let user = self.enrol(name, Enrolment::Student);
        Student { user, name: name.to_owned(), home: self.launch(user).await }
    }
}

pub async fn until(holds: impl AsyncFn() -> bool) {
    let wait = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(120), wait).await.unwrap();
}

/// A column of the grades' download, without its empty cells.
pub async fn column(teacher: &Page, name: &str) -> Vec<String> {
    let page = teacher.open("/grades.csv").await;
    let mut reader = csv::Reader::from_reader(&page.bytes[..]);
    let at = reader.headers().unwrap().iter().position(|header| header == name).unwrap();
    reader.records().map(|row| row.unwrap()[at].to_owned()).filter(|cell| !cell.is_empty()).collect()
}

/// The points in each line of a student's sum, the last of which is their grade.
pub fn sum(page: &Page) -> Vec<f64> {
    page.texts(".sum td.num").iter().map(|cell| cell.replace('−', "-").parse().unwrap()).collect()
}

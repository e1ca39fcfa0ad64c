//! The binary, as people run it.

use std::path::Path;
use std::process::Command;

use peerloom::peer::simulate::Simulation;

use crate::support::node::{self, Node};
use crate::support::{Browser, Database};

const LABELS: &str = include_str!("../fixtures/class/labels.csv");
const ANSWERS: &str = include_str!("../fixtures/class/answers.csv");
const ASSESSMENTS: &str = include_str!("../fixtures/class/assessments.csv");

/// The binary, with no installation named.
pub fn peerloom(folder: &Path) -> Command {
    let mut command = node::command(folder, None);
    command.env_remove("PEERLOOM_DATA_DIR");
    command
}

/// What the command printed, or its error.
pub fn run(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// Grades the fixture, with some of its files replaced.
fn grade(flags: &[&str], files: &[(&str, &[u8])]) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let clean = [
        ("labels.csv", LABELS.as_bytes()),
        ("answers.csv", ANSWERS.as_bytes()),
        ("assessments.csv", ASSESSMENTS.as_bytes()),
    ];
    for (name, bytes) in clean.iter().chain(files) {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    run(peerloom(folder.path()).args(["grade", ".", "--out", "out.csv"]).args(flags))?;
    Ok(std::fs::read_to_string(folder.path().join("out.csv")).unwrap())
}

/// The grade and basis of each answer's `overall`.
fn overall(csv: &str) -> Vec<String> {
    let rows = csv.lines().map(|line| line.split(',').collect::<Vec<_>>()).filter(|row| row[1] == "overall");
    rows.map(|row| format!("{} {}", row[2], row[6])).collect()
}

#[test]
fn mean_and_median_follow_the_weights_and_leave_unread_answers_empty() {
    let mean = grade(&["--method", "mean"], &[]).unwrap();
    assert!(mean.starts_with("answer_id,label,grade,low,high,check_rank,basis"));
    assert_eq!(overall(&mean), ["7.125 reviews", "4.5 reviews", "4.833333333333333 reviews", " none"]);
    assert!(mean.contains("a4,overall,,,,1,none"));
    let median = grade(&["--method", "median"], &[("Staff.CSV", b"answer_id,label,level\na2,overall,8\n")]).unwrap();
    assert_eq!(overall(&median), ["6.75 reviews", "8 staff", "3 reviews", " none"]);
    assert!(median.contains("a2,overall,8,8,8,,staff"));
    // Three texts teach nothing, so the default method has only the class's mean for the fourth, and says so.
    assert!(overall(&grade(&[], &[]).unwrap())[3].ends_with(" none"));
}

#[test]
fn weights_make_the_overall_grade_and_copies_are_named() {
    let text = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen";
    let answers = format!("answer_id,text\na,{text}\nb,{text}\nc,short\n");
    let marks = "grader_id,answer_id,label,level\ng,a,x,5\ng,a,y,5\ng,b,x,3\ng,b,y,10\ng,c,x,1\n";
    let weighted = |labels: &str| {
        let files = [("labels.csv", labels), ("answers.csv", &answers), ("assessments.csv", marks)];
        grade(&["--method", "mean"], &files.map(|(name, text)| (name, text.as_bytes())))
    };
    let output = weighted("label,min,max,weight\nx,1,5,3\ny,0,10,1\n").unwrap();
    assert_eq!(overall(&output), ["87.5 reviews", "62.5 reviews", " none"]);
    assert_eq!(weighted("label,min,max,Weight\nx,1,5,75%\ny,0,10,25%\n").unwrap(), output);
    assert_eq!(weighted("label,min,max,weight\nx,1,5,3\ny,0,10,1\nTotal,,,4\n").unwrap(), output);
    let mut rows = csv::Reader::from_reader(output.as_bytes());
    let at = rows.headers().unwrap().iter().position(|it| it == "similar_to").unwrap();
    let similar: Vec<String> = rows.records().step_by(3).map(|row| row.unwrap()[at].to_owned()).collect();
    assert_eq!(similar, ["b", "a", ""]);
    for labels in ["label,min,max,weight\nx,1,5,-1\ny,0,10,1\n", "label,min,max,weight\nx,1,5,\ny,0,10,1\n"] {
        let error = weighted(labels).unwrap_err();
        assert!(error.contains("labels.csv") && error.contains("weight"), "{error}");
    }
}

#[test]
fn files_as_spreadsheets_save_them_give_the_same_grades() {
    let clean = grade(&[], &[]).unwrap();
    let (header, rows) = ASSESSMENTS.split_once('\n').unwrap();
    let utf16 =
        format!("\u{feff}{}", ASSESSMENTS.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 8] = [
        ASSESSMENTS.replace(',', ";").replace('.', ",").into(),
        format!("\u{feff}{}", ASSESSMENTS.replace('\n', "\r\n")).into(),
        format!("Peer marks, week 3\n\n,,,,\n{}", ASSESSMENTS.replace('\n', "\n,,,,\n\n")).into(),
        format!("Grader ID, Answer ID ,LABEL,Level,Weight,Notes\n{}", rows.replace("overall", " Overall")).into(),
        format!("{header}\n{}", rows.lines().rev().collect::<Vec<_>>().join("\n")).into(),
        format!("{ASSESSMENTS}dev,a1,overall,,\n").into(),
        ASSESSMENTS.replace('é', "e\u{301}").into(),
        utf16,
    ];
    for variant in variants {
        assert_eq!(
            grade(&[], &[("assessments.csv", &variant)]).as_ref(),
            Ok(&clean),
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn faults_are_reported_with_their_file_and_line() {
    let rows = [
        ("ben,a1,overall,2", "grader \"ben\" has already marked answer \"a1\" on \"overall\""),
        ("ben,a9,overall,2", "answer_id \"a9\" is not in answers.csv"),
        ("ben,a2,style,2", "label \"style\" is not in labels.csv"),
        ("ben,a2,overall,11", "level 11 is outside 0 to 10"),
        ("ben,a2,overall,NaN", "level NaN is outside 0 to 10"),
        ("ben,a2,overall,good", "level \"good\" is not a number"),
        ("ben,a2,overall,2,-1", "weight -1 is outside"),
        ("ben,a2,overall,7,5,1", "the row has more cells than the header"),
        (",a2,overall,2", "grader_id is empty"),
    ];
    for (row, cause) in rows {
        let error = grade(&[], &[("assessments.csv", format!("{ASSESSMENTS}\r\n{row}\n").as_bytes())]).unwrap_err();
        assert!(error.contains(&format!("assessments.csv, line 15: {cause}")), "{error}");
    }
    let files: [(&str, &[u8], &str); 6] = [
        ("answers.csv", b"answer_id\na1\na1\n", "answers.csv, line 3: answer_id \"a1\" is listed twice"),
        ("answers.csv", b"answer_id,text\na1,\"open\na2,x\n", "answers.csv, line 2: a quote is never closed"),
        ("answers.csv", b"answer_id,text\na1,caf\xe9\n", "save it as \"CSV UTF-8\""),
        ("labels.csv", b"label,min,max\noverall,0,\"1,000\"\n", "could be 1 or 1000"),
        ("labels.csv", b"label,min,max\noverall,5,5\n", "max must be above min"),
        ("labels.csv", b"", "no header row names the columns label, min, max"),
    ];
    for (name, bytes, cause) in files {
        let error = grade(&[], &[(name, bytes)]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[actix_web::test]
async fn serve_needs_no_set_up_and_keeps_its_keys_and_platforms() {
    let database = Database::new();
    let command = || {
        let mut command = peerloom(database.folder.path());
        command
            .envs(database.url.iter().map(|url| ("PEERLOOM_DATABASE_URL", url)))
            .env("PEERLOOM_LOG", "peerloom=trace");
        command
    };
    let browser = Browser::default();
    let serve = || Node::start(command().args(["serve", "--bind", "127.0.0.1:0"]));
    let first = serve();
    assert_eq!(browser.get(&format!("{}healthz", first.url)).await.status, 200);
    let keys = browser.get(&format!("{}lti/jwks", first.url)).await.html;
    let add = |issuer| run(command().args(["platform", "add", "--issuer", issuer, "--client-id", "abc"]));
    assert!(add("http://moodle.example.edu").unwrap_err().contains("must use https"));
    assert!(add("moodle.example.edu").unwrap_err().contains("is not a URL"));
    add("https://moodle.example.edu/").unwrap();
    drop(first);

    let second = serve();
    assert_eq!(browser.get(&format!("{}lti/jwks", second.url)).await.html, keys);
    let login =
        format!("{0}lti/login?iss=https://moodle.example.edu&login_hint=SECRET-HINT&target_link_uri={0}", second.url);
    browser.send(reqwest::Method::GET, &login, &[]).await;
    let auth = browser.send(reqwest::Method::GET, &login, &[]).await.location().unwrap();
    assert!(auth.as_str().starts_with("https://moodle.example.edu/mod/lti/auth.php?scope=openid&"));
    let state = auth.query_pairs().find(|pair| pair.0 == "state").unwrap().1;
    browser
        .post(&format!("{}lti/launch", second.url), &[("state", &state), ("id_token", "SECRET-TOKEN")])
        .await
        .says(400, "JWT");
    let log = second.log();
    assert!(log.contains("launch refused") && !log.contains("SECRET") && !log.contains(&*state), "{log}");

    let error = run(command().arg("serve").args(["--bind", "127.0.0.1:0"]).env("PEERLOOM_SECRET_KEY", "x".repeat(40)))
        .unwrap_err();
    assert!(error.contains("made with another secret key"), "{error}");
}

/// Writes a simulated class as `grade` reads it, with its truth.
fn simulated_folder(simulation: Simulation) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    simulation.run(1).files().iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn grades_do_not_depend_on_the_number_of_threads() {
    let folder = simulated_folder(Simulation::default());
    let with = |threads| {
        run(peerloom(folder.path()).args(["grade", ".", "--out", "-"]).env("RAYON_NUM_THREADS", threads)).unwrap()
    };
    assert_eq!(with("1"), with("5"));
    let error = run(peerloom(folder.path()).args(["grade", ".", "--out", "answers.csv"])).unwrap_err();
    assert!(error.contains("is one of the input files"), "{error}");
}

#[test]
fn evaluate_prints_the_papers_tables() {
    let folder =
        simulated_folder(Simulation { answers: 26, reviews_each: 3, labels: 2, words: 0, ..Simulation::default() });
    let report = run(peerloom(folder.path()).args(["evaluate", "peer", ".", "--repetitions", "1"])).unwrap();
    let rows: Vec<Vec<&str>> =
        report.lines().map(|line| line.split('|').map(str::trim).filter(|cell| !cell.is_empty()).collect()).collect();
    let row = |start: &[&str]| {
        rows.iter().find(|row| row.starts_with(start)).unwrap_or_else(|| panic!("no {start:?} in {report}"))
    };
    assert_eq!(
        (row(&["Assessments"])[1], row(&["Sparsity (% empty)"])[1], row(&["Grades per answer"])[1]),
        ("78", "88.46", "3.00 ± 0.00")
    );
    let number = |cell: &str| cell.parse::<f64>().unwrap();
    assert!((50.0..=78.0).contains(&number(row(&["overall"])[1])), "26 graders have three pairs each, less ties");
    assert!(number(row(&["calibrated"])[2]) < number(row(&["median"])[2]), "{report}");
    assert!(row(&["25", "weighted"])[2..].iter().all(|cell| (0.0..=100.0).contains(&number(cell))));
}

//! Workshop backups, on the command line and in the page. The fixtures come from real sites, with made-up users.

use std::collections::HashMap;
use std::io::Cursor;

use peerloom::demo::Enrolment;
use peerloom::moodle::{Definition, backup};

use crate::command_line::{peerloom, run};
use crate::support::{TEACHER, World, archive};

fn fixture(name: &str) -> Vec<u8> {
    archive::fixture(&format!("workshops/{name}"))
}

/// The zipped fixture, with each entry replaced by what `change` makes of it.
fn edited(change: impl Fn(&str, String) -> Vec<(String, String)>) -> Vec<u8> {
    let parts = archive::unzipped(&fixture("rubric-zip.mbz")).unwrap().into_iter().filter(|it| it.0.ends_with(".xml"));
    archive::zipped(
        &parts.flat_map(|(name, bytes)| change(&name, String::from_utf8(bytes).unwrap())).collect::<Vec<_>>(),
    )
}

/// The folder, and what the command said.
fn import(bytes: &[u8], flags: &[&str]) -> (tempfile::TempDir, Result<String, String>) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("backup.mbz"), bytes).unwrap();
    let output = peerloom(folder.path()).args(["import", "backup.mbz", "--out", "class"]).args(flags).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    (folder, if output.status.success() { Ok(said) } else { Err(said) })
}

#[test]
fn the_mean_of_an_import_is_the_grade_that_workshop_stored() {
    for name in ["rubric", "rubric-zip", "rubric-anonymised", "rubric-moodle-5.0", "accumulative", "numerrors"] {
        let bytes = fixture(&format!("{name}.mbz"));
        let (folder, said) = import(&bytes, &[]);
        assert!(said.unwrap().contains("11 submissions"), "{name}");
        let csv = run(peerloom(folder.path()).args(["grade", "class", "--out", "-", "--method", "mean"])).unwrap();
        let rows = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap);
        let ours: HashMap<String, f64> =
            rows.filter(|row| &row[1] == "overall").map(|row| (row[0].to_owned(), row[2].parse().unwrap())).collect();
        for submission in &backup::read(Cursor::new(bytes)).unwrap().workshops[0].1 {
            let stored = submission.evaluation.as_ref().unwrap().grade.unwrap();
            assert!((ours[&submission.id.to_string()] - stored).abs() < 0.001, "{name}: {submission:?}");
        }
        run(peerloom(folder.path()).args(["grade", "class", "--out", "-"])).unwrap();
        let file = |name| std::fs::read_to_string(folder.path().join("class").join(name)).unwrap();
        let all = ["answers.csv", "assessments.csv", "overrides.csv"].map(file).concat();
        assert!(["Amara", "Bruno", "example.com", "<p>", "$@"].iter().all(|unwanted| !all.contains(unwanted)), "{all}");
        assert_eq!(
            file("overrides.csv").contains("5,overall,76.25,Moderated: good example."),
            name.starts_with("rubric"),
            "{name}"
        );
        assert!(!file("answers.csv").contains(",\n"), "{name}: an attachment's text is missing");
    }
}

#[test]
fn the_web_services_and_the_backup_give_the_same_form_and_marks() {
    peerloom::files::documents::use_helper(env!("CARGO_BIN_EXE_peerloom"));
    let replies: HashMap<String, serde_json::Value> = serde_json::from_slice(&fixture("definitions.json")).unwrap();
    for (strategy, capture) in replies {
        let (workshop, submissions) =
            backup::read(Cursor::new(fixture(&format!("{strategy}.mbz")))).unwrap().workshops.remove(0);
        let definition = Definition::new(&capture["reply"]);
        let form = definition.form(&strategy);
        assert_eq!(Some(&form), workshop.form.as_ref());
        let stored = submissions
            .iter()
            .flat_map(|it| &it.assessments)
            .find(|it| capture["assessment"] == it.id)
            .unwrap()
            .filled
            .clone()
            .unwrap();
        assert_eq!(definition.filled(&form, stored.comment.lines().next().unwrap()), stored, "{strategy}");
        assert_eq!(stored.marks.iter().all(Option::is_some), strategy != "comments");
    }
}

#[test]
fn a_backup_that_gives_less_says_why() {
    let (folder, said) = import(&fixture("rubric-no-user-data.mbz"), &[]);
    assert!(said.unwrap().contains("made without user data"));
    assert!(
        std::fs::read_to_string(folder.path().join("class/labels.csv"))
            .unwrap()
            .starts_with("label,min,max\nAccuracy,0,6\n")
    );
    assert!(import(&fixture("comments.mbz"), &[]).1.unwrap().contains("no marks to learn from"));
    std::fs::write(folder.path().join("class/labels.csv"), "my own").unwrap();
    assert!(
        run(peerloom(folder.path()).args(["import", "backup.mbz", "--out", "class"]))
            .unwrap_err()
            .contains("is there already")
    );

    let twice = |name: &str, text: String| {
        let second = name
            .ends_with("/workshop.xml")
            .then(|| ("activities/workshop_77/workshop.xml".to_owned(), text.replace("moduleid=\"", "moduleid=\"77")));
        second.into_iter().chain([(name.to_owned(), text)]).collect()
    };
    assert!(import(&edited(twice), &[]).1.unwrap_err().contains("--workshop 7719"));
    assert!(import(&edited(twice), &["--workshop", "7719"]).1.unwrap().contains("11 submissions"));
    let whole = fixture("rubric.mbz");
    let deep = format!("{}{}", "<a>".repeat(200_000), "</a>".repeat(200_000));
    for (bytes, why) in [
        (Vec::new(), "it is empty"),
        (
            edited(|name, text| vec![(name.to_owned(), text.replace("</submissions>", &"<file/>".repeat(2_000_000)))]),
            "more than 2000000 entries",
        ),
        (b"name,grade".to_vec(), "neither a gzipped tar nor a zip"),
        (whole[..whole.len() / 2].to_vec(), "cannot read backup.mbz"),
        (edited(|name, text| vec![(format!("../{name}"), text)]), "a path that Moodle would not write"),
        (edited(|name, text| vec![(name.replace("workshop_", "quiz_"), text)]), "it holds no Workshop"),
        (
            edited(|name, text| {
                vec![(name.to_owned(), text.replace(">rubric</strategy>", &format!(">own</strategy>{deep}")))]
            }),
            "\"own\" is not one of Moodle's own",
        ),
    ] {
        let (folder, said) = import(&bytes, &[]);
        assert!(
            said.as_ref().is_err_and(|said| said.contains(why)) && !folder.path().join("class").exists(),
            "{why}: {said:?}"
        );
    }
}

#[actix_web::test]
async fn user_ids_are_trusted_only_from_this_site_and_course() {
    let world = World::new();
    (2..=17).for_each(|i| {
        _ = world.enrol(&format!("User {i:02}"), if i == 3 { Enrolment::Teacher } else { Enrolment::Student })
    });
    let teacher = world.launch(TEACHER).await;
    world.settle().await;
    let made = |course: &str| {
        let (site, course) = (world.demo.site.url(), format!("<original_course_id>{course}<"));
        edited(|name, text| {
            vec![(
                name.to_owned(),
                text.replace("http://127.0.0.1:8045", site).replace("<original_course_id>2<", &course),
            )]
        })
    };
    for (bytes, why) in [
        (fixture("rubric.mbz"), "on another site"),
        (made("2"), "in another course"),
        (fixture("rubric-no-user-data.mbz"), "without user data"),
    ] {
        let page = teacher.upload("/backup", "b.mbz", &bytes).await;
        page.says(200, why).lacks("grade-its-count-submissions");
        page.browser
            .post(&(page.base() + "/backup/import"), &[("token", &page.field("token")), ("module", "19")])
            .await
            .says(409, why);
        let form = page.click("Use its form").await;
        let names = [0, 1, 2, 3].map(|level| form.field(&format!("criterion0-level{level}-name")));
        assert_eq!(names, ["Major errors", "Some errors", "Minor slips", "Fully accurate"]);
    }
    teacher.upload("/backup", "b.mbz", b"nonsense").await.says(422, "b.mbz cannot be read");
    teacher.upload("/backup", "b.mbz", &made("0")).await.press("Grade its 11", &[]).await;
    let grades = world.run(&teacher, "mean").await;
    for row in grades.texts("tbody tr") {
        let cells: Vec<&str> = row.split(' ').collect();
        assert_eq!(cells[3], cells[4], "{row}");
    }
    assert!(grades.row("User 10").contains("76.25 Proposed Teacher's grade"));
    world.run(&teacher, "calibrated").await.open("/results").await.says(200, "Accuracy");
    teacher.open("/release").await.press("Release", &[("confirm_columns", "on")]).await;
    world.settle().await;
    assert_eq!(world.site().columns[0].cells[&10].grade, Some(61.0));
}

//! Uploading a Moodle Quiz's responses. The fixtures are downloads from real sites, with made-up users.

use peerloom::demo::Enrolment;
use peerloom::files::responses;

use crate::support::{Page, TEACHER, World, archive};

const CSV: &str = include_str!("../fixtures/responses/moodle-5.0.csv");

/// Users 2 to 6, two of whom share a name.
async fn course(world: &World) -> Page {
    for name in ["Ana Núñez", "Bo Lee", "Bo Lee", "Cy O'Neil", "Di Park"] {
        world.enrol(name, Enrolment::Student);
    }
    let teacher = world.launch(TEACHER).await;
    world.settle().await;
    teacher
}

/// Each student's id in Moodle, and their answer to the first question.
async fn imported(teacher: &Page) -> Vec<String> {
    let csv = teacher.open("/grades.csv").await.html;
    let rows = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap);
    rows.map(|row| format!("{} {}", &row[2], &row[6]).trim().to_owned()).collect()
}

#[actix_web::test]
async fn real_downloads_are_matched_and_the_chosen_attempt_counts() {
    let world = World::new();
    let teacher = course(&world).await;
    for (name, attempt, counted) in [
        ("4.5.csv", "last", "3 '=2-7"),
        ("4.5.xlsx", "first", "3 5"),
        ("5.0.csv", "best", "3 -5"),
        ("5.0.xlsx", "last", "3 '=2-7"),
    ] {
        let bytes =
            std::fs::read(format!("{}/tests/fixtures/responses/moodle-{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let preview = teacher.upload("/responses", name, &bytes).await;
        assert_eq!(preview.texts(".stats b"), ["3", "3", "2"], "{name}");
        assert!(
            preview.row("9 Ed Stranger").contains("Nobody in the class list")
                && preview.row("8 Cy").contains("no finished attempt")
        );
        preview.press("Import 3", &[("attempt", attempt)]).await.says(200, "The answers are imported");
        assert_eq!(imported(&teacher).await, ["2 -5", counted, "4", "5", "6"], "{name}");
        world.wait(180).await;
        preview.press("Import 3", &[]).await.says(409, "has been imported");
    }
    let settings = teacher.open("/questions").await;
    assert_eq!([settings.field("question0"), settings.field("model_answer0")], ["What is 2 - 7?", "-5"]);
    teacher.open("/class").await.lacks("handed-in-late-penalty");
    world.launch(2).await.open("/answer").await.says(200, "x<y");
    let another = teacher.upload("/responses", "r.csv", CSV.replace("2 - 7", "3 - 8").as_bytes()).await;
    assert_eq!([another.field("column0"), another.field("column1")], ["none", "1"]);
}

#[actix_web::test]
async fn a_row_needs_keys_that_point_to_one_student() {
    let world = World::new();
    let teacher = course(&world).await;
    let file = "First name;Last name;ID number;Email address;Response 1\n\
                Ana;Núñez;;;by name\n\
                Any;Name;3;;without zeros\n\
                Bo;Lee;;USER4@Example.com;by address\n\
                Cy;O'Neil;000005;user6@example.com;two people\n\
                Di;Park;999;user6@example.com;another number\n\
                Tess;Teacher;000001;;staff\n";
    let preview = teacher.upload("/responses", "r.csv", file.as_bytes()).await;
    let reasons: Vec<String> = preview.texts("tbody td:last-child").iter().map(|why| why[..12].to_owned()).collect();
    assert_eq!(reasons, ["The row has ", "Its ID numbe", "Its ID numbe", "This is a te"]);
    preview.says(200, "no question texts").press("Import 2", &[]).await;
    assert_eq!(imported(&teacher).await, ["2", "3 without zeros", "4 by address", "5", "6"]);
}

#[actix_web::test]
async fn files_that_would_give_wrong_grades_are_refused() {
    let world = World::new();
    let teacher = course(&world).await;
    for (file, why) in [
        (&b"Name,Response 1\nAna,5\n"[..], "no column for ID number, email address or username"),
        (b"Email address,Q. 1 /1.00\nuser2@example.com,1\n", "no column is named “Response 1”"),
        (b"Email address,Status,Response 1\nuser2@example.com,,5\n", "line 2: this row is one of several tries"),
        (b"Email address,Response 1\n", "it holds no attempts"),
        (b"PK\x03\x04 cut short", "cannot be read as XLSX"),
        (b"Email address,Response 1\nuser2@example.com,s\xed\n", "not Unicode text"),
    ] {
        teacher.upload("/responses", "r.csv", file).await.says(422, why);
    }
    let random = teacher.upload("/responses", "r.csv", CSV.replacen("2 - 7", "3 - 8", 1).as_bytes()).await;
    random.press("Import", &[("column0", "0")]).await.says(422, "different versions of question 1");
    assert_eq!(random.press("Import", &[]).await.field("question0"), "Which is smaller, if y exceeds x?");
    let again = teacher.upload("/responses", "r.csv", CSV.as_bytes()).await;
    again
        .says(200, "3 students have answers here already")
        .press("Import", &[("column0", "0")])
        .await
        .says(422, "exactly one column");
}

#[test]
fn dates_are_read_in_both_languages_or_left_unread() {
    let started = |date: &str| {
        responses::read("r.csv", format!("Dirección de correo;Comenzado el;Respuesta 1\na;{date};x").as_bytes())
            .unwrap()
            .attempts[0]
            .started
    };
    let english = started("8 April 2026  1:33 PM");
    assert!(english.is_some() && english > started("29 March 2026  9:40 PM"));
    for date in ["8 de abril de 2026  13:33", "2026-04-08 13:33:00", "April 8, 2026 1:33 PM"] {
        assert_eq!(started(date), english, "{date}");
    }
    assert_eq!(started("8/4/2026 13:33"), None);
}

#[actix_web::test]
async fn a_grade_outlives_the_answer_that_it_was_given_for() {
    let world = World::new();
    let teacher = course(&world).await;
    let import = async |rows: &str| {
        let file = format!("ID number,Response 1\n{rows}");
        teacher.upload("/responses", "r.csv", file.as_bytes()).await.press("Import", &[]).await
    };
    import("2,Paris\n").await;
    teacher.open("/mark").await.press("Right", &[("comment", "Yes.")]).await;
    import("2,Madrid\n3,PARIS.\n4,;\n").await;
    let screen = teacher.open("/mark").await.press("Wrong", &[]).await;
    screen.press("Wrong", &[]).await.says(200, "nothing left");
    teacher.open("/grades.csv").await.says(200, "PARIS.,1,same words,Yes.").says(200, ";,0,teacher");
    teacher.open("/groups").await.click("Madrid").await.hides("Paris");
}

#[test]
fn files_that_would_fill_the_memory_are_refused() {
    let refusal = |file: &[u8]| responses::read("r", file).unwrap_err().to_string();
    let wide = format!("ID number,Response 1{}\n{}", ",".repeat(9998), "5,a\n".repeat(1001));
    assert_eq!(refusal(wide.as_bytes()), "r: it has more than 1000 rows");

    let mut parts = archive::unzipped(&archive::fixture("responses/moodle-4.5.xlsx")).unwrap();
    parts.retain(|part| !part.0.ends_with("sharedStrings.xml"));
    let row = format!("<sheetData><row>{}</row></sheetData>", "<c t=\"s\"><v>0</v></c>".repeat(900));
    parts.iter_mut().find(|part| part.0.ends_with("sheet1.xml")).unwrap().1 = row.into();
    parts.push((
        "xl/sharedStrings.xml".to_owned(),
        format!("<sst><si><t>{}</t></si></sst>", "a".repeat(1 << 20)).into(),
    ));
    assert!(refusal(&archive::zipped(&parts)).ends_with("more than 200 MiB of text"));
}

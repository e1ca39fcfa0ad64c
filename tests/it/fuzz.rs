//! Damaged files are read or refused, and never bring a panic or a server error.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use peerloom::course::settings::rubric_file::RubricFile;
use peerloom::files::{documents, responses, teams};
use peerloom::moodle::{self, backup};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::support::archive::{self, fixture};
use crate::support::mutation::{damage_file, damage_json, rounds};
use crate::support::{TEACHER, World};

/// `read` says whether it took the file. Both outcomes must occur, or the damage is too light or too heavy to test much.
fn fuzz(seeds: &[Vec<u8>], parts: &[&str], read: impl Fn(&[u8]) -> bool) {
    let (mut outcomes, mut panics) = ([0; 2], Vec::new());
    for round in 0..rounds() {
        let file = damage_file(&seeds[round as usize % seeds.len()], parts, &mut ChaCha8Rng::seed_from_u64(round));
        match catch_unwind(AssertUnwindSafe(|| read(&file))) {
            Ok(taken) => outcomes[usize::from(taken)] += 1,
            Err(_) => panics.push(round),
        }
    }
    assert!(panics.is_empty() && !outcomes.contains(&0), "refused and read: {outcomes:?}; panics in rounds {panics:?}");
}

fn backups() -> [Vec<u8>; 5] {
    ["accumulative", "comments", "numerrors", "rubric-zip", "rubric-moodle-5.0"]
        .map(|name| fixture(&format!("workshops/{name}.mbz")))
}

const BACKUP_PARTS: [&str; 4] = ["/workshop.xml", "moodle_backup.xml", "scales.xml", "files.xml"];

#[test]
fn damaged_backups() {
    documents::use_helper(env!("CARGO_BIN_EXE_peerloom"));
    fuzz(&backups(), &BACKUP_PARTS, |file| {
        let Ok(backup) = backup::read(Cursor::new(file)) else { return false };
        let mut sheets = backup.workshops.iter().flat_map(|(workshop, work)| moodle::sheets(workshop, work));
        sheets.all(|(_, sheet)| sheet.to_csv().is_ok())
    });
}

#[test]
fn damaged_documents() {
    documents::use_helper(env!("CARGO_BIN_EXE_peerloom"));
    let seeds = ["essay.docx", "essay.odt", "essay.pdf", "photo.jpg", "photo.png"];
    fuzz(&seeds.map(|name| fixture(&format!("documents/{name}"))), &[".xml"], |file| documents::read(file).is_ok());
}

#[test]
fn damaged_spreadsheets() {
    let seeds = ["4.5.csv", "4.5.xlsx", "5.0.csv", "5.0.xlsx"].map(|name| fixture(&format!("responses/moodle-{name}")));
    fuzz(&seeds, &["xl/w", "xl/s"], |file| responses::read("file", file).is_ok());
    let teams = b"Team;ID number;Email address\n\"A; 1\";000002;a@example.com\n2;000003;b@example.com\n";
    fuzz(&[teams.to_vec()], &[], |file| teams::read("file", file).is_ok());
}

#[actix_web::test]
async fn damaged_rubric_files() {
    let world = World::new();
    let teacher = world.set_up(&[]).await.open("/rubric").await;
    let (seed, mut taken) = (teacher.open("/rubric.json").await.bytes, 0);
    for round in 0..rounds() {
        let mut rubric = serde_json::from_slice(&seed).unwrap();
        damage_json(&mut rubric, &mut ChaCha8Rng::seed_from_u64(round));
        taken += usize::from(RubricFile::read("file", rubric.to_string().as_bytes()).is_ok());
        let page = teacher.upload("/rubric", "rubric.json", rubric.to_string().as_bytes()).await;
        assert!(page.status < 500, "round {round}: {}", page.text());
    }
    assert!(taken > 0);
}

#[actix_web::test]
async fn damaged_backups_in_the_page() {
    let (world, mut imported) = (World::new(), 0);
    (2..=17).for_each(|i| _ = world.enrol(&format!("User {i}"), peerloom::demo::Enrolment::Student));
    let mut parts = archive::unzipped(&fixture("workshops/rubric-zip.mbz")).unwrap();
    let about = &mut parts.iter_mut().find(|part| part.0 == "moodle_backup.xml").unwrap().1;
    let here = String::from_utf8_lossy(about).replace("http://127.0.0.1:8045", world.demo.site.url());
    *about = here.replace("<original_course_id>2<", "<original_course_id>0<").into();
    let seed = archive::zipped(&parts);
    for round in 0..rounds() / 10 {
        let link = world.site().add_link(crate::support::COURSE, "Copy", Some(10.0));
        let teacher = crate::support::Browser::default().get(&world.launch_url(TEACHER, link)).await;
        world.settle().await;
        let file = damage_file(&seed, &BACKUP_PARTS[..1], &mut ChaCha8Rng::seed_from_u64(round));
        let mut page = teacher.open("/backup").await.upload("/backup", "backup.mbz", &file).await;
        if page.html.contains("Grade its") {
            page = page.press("Grade its", &[]).await;
            world.settle().await;
        }
        if page.status == 200 && page.open("/grades").await.html.contains("Run grading") {
            page = world.run(&page, "calibrated").await;
            imported += 1;
        }
        assert!(page.status < 500, "round {round}: {}", page.text());
    }

    assert!(imported > 0);
}

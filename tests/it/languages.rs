//! English and Spanish: the catalogues, and the product in each person's own language.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fluent_syntax::{ast, parser, serializer};
use peerloom::demo::Enrolment;
use peerloom::language::Language;
use peerloom::web::ROUTES;

use crate::support::{Browser, Page, TEACHER, World, about};

fn texts_below(folder: &str) -> Vec<String> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let read = |path: std::path::PathBuf| match path.is_dir() {
        true => texts_below(path.to_str().unwrap()),
        false => vec![std::fs::read_to_string(path).unwrap()],
    };
    entries.flat_map(|entry| read(entry.unwrap().path())).collect()
}

/// Each message's source, by id.
fn catalogue(language: Language) -> BTreeMap<String, String> {
    let mut messages = BTreeMap::new();
    for entry in parser::parse(texts_below(&format!("locales/{}", language.code())).concat()).unwrap().body {
        let ast::Entry::Message(message) = &entry else { continue };
        let (id, source) = (message.id.name.clone(), serializer::serialize(&ast::Resource { body: vec![entry] }));
        let earlier = messages.insert(id.clone(), source[id.len() + 2..].trim().to_owned());
        assert_eq!(earlier, None, "{id} is there twice");
    }
    messages
}

/// What follows each `mark`, as far as it is a name.
fn names_after<'a>(mark: &str, text: &'a str) -> BTreeSet<&'a str> {
    text.split(mark).skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()).collect()
}

/// Each use of a message in `source`, with the variables that it is given.
fn uses(source: &str) -> Vec<(&str, BTreeSet<&str>)> {
    let one = |start: usize| {
        let (id, mut rest) = source[start + "say(\"".len()..].split_once("\")").unwrap();
        let mut variables = BTreeSet::new();
        while let Some(call) = rest.trim_start().strip_prefix(".with(") {
            variables.insert(call.split('"').nth(1).unwrap());
            let mut depth = 1;
            let closes = |c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                depth == 0
            };
            rest = call.split_once(closes).unwrap().1;
        }
        (id, variables)
    };
    source.match_indices("say(\"").map(|(start, _)| one(start)).collect()
}

#[test]
fn every_message_is_used_and_is_in_each_language_with_the_variables_that_it_is_given() {
    let (english, sources) = (catalogue(Language::English), [texts_below("src"), texts_below("templates")].concat());
    let used: Vec<_> = sources.iter().flat_map(|source| uses(source)).collect();
    for language in Language::ALL {
        let mut messages = catalogue(language);
        for (id, given) in &used {
            let message = messages.get(*id).unwrap_or_else(|| panic!("{language:?} lacks {id}"));
            assert_eq!(&names_after("$", message), given, "{id} in {language:?}");
            assert_eq!(names_after("<", message), names_after("<", &english[*id]), "the markup of {id}");
        }
        let stored = std::fs::read_to_string(format!("locales/{}/stored.ftl", language.code())).unwrap();
        messages.retain(|id, _| used.iter().all(|used| used.0 != id) && !stored.contains(&format!("\n{id} =")));
        assert_eq!(messages, BTreeMap::new(), "not used");
    }
    // What Rust says may go to the gradebook, a mail or a spreadsheet.
    for source in texts_below("src") {
        uses(&source).iter().for_each(|(id, _)| assert!(!english[*id].contains(['<', '&']), "{id} has markup"));
    }
}

/// Opens every page that needs no id, and those that they link to.
async fn assert_all_spanish(start: &Page) -> usize {
    let (english, spanish) = (catalogue(Language::English), catalogue(Language::Spanish));
    // The teacher chose the template while they used English.
    let template = format!("{:?}", peerloom::course::settings::starters::all(Language::English)[1].rubric);
    let telling =
        |(id, text): &(&String, &String)| text.len() > 6 && !spanish[*id].contains(*text) && !template.contains(*text);
    let english: Vec<&String> = english.iter().filter(telling).map(|message| message.1).collect();
    let plain = ROUTES.iter().filter(|route| !route.changes && !route.path.contains(['{', '.']));
    let (mut waiting, mut seen): (Vec<String>, _) =
        (plain.map(|route| route.path.to_owned()).collect(), BTreeSet::new());
    while let Some(path) = waiting.pop() {
        if path.contains('.') || path.starts_with("/people") || !seen.insert(path.clone()) {
            continue;
        }
        let page = start.open(&path).await;
        assert!(page.status < 500 && page.html.contains("<html lang=\"es\">"), "{path}: {}", page.text());
        let html = page.html.replace("Tess Teacher", "");
        let whole = |text: &str| [format!(">{text}<"), format!("\"{text}\""), format!(" {text}<"), format!(">{text} ")];
        let left: Vec<_> = english.iter().filter(|text| whole(text).iter().any(|it| html.contains(it))).collect();
        assert!(
            left.iter().all(|text| text.starts_with(char::is_lowercase) && !text.contains(' ')),
            "{path}: {left:?}"
        );
        let links = page.html.split("href=\"/a/").skip(1).filter_map(|rest| rest.split(['"', '#']).next());
        waiting.extend(links.map(|link| link.trim_start_matches(char::is_numeric).replace("&amp;", "&")));
    }
    seen.len()
}

fn speak(world: &World, user: usize, locale: &str) {
    world.site().locales.insert(user, locale.to_owned());
}

#[tokio::test]
async fn each_student_gets_pages_and_gradebook_feedback_in_their_own_language() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    speak(&world, students[0].user, "es_mx");
    speak(&world, students[1].user, "fr");
    let spanish = world.launch(students[0].user).await;
    spanish.says(200, "Escribe tu respuesta");
    world.launch(students[1].user).await.says(200, "Write your answer");
    world.release(&teacher).await;

    let feedback = world.cell(&students[0]).feedback;
    assert!(feedback.starts_with("Tu nota es 2 sobre 10. Lo mejor de tu respuesta es «Gives a"), "{feedback}");
    assert!(feedback.ends_with("y las revisiones que haya."));
    assert!(world.cell(&students[1]).feedback.starts_with("Your grade is 4 out of 10"));
    spanish.open("").await.says(200, "Tu nota 2 sobre 10").says(200, "le dieron 2 y 2").says(200, "(dentro de ");

    // A change of language is no change of grade, and the page follows it.
    speak(&world, students[0].user, "en");
    world.launch(students[0].user).await.says(200, "Your grade 2 out of 10");
    teacher.open("/release").await.says(200, "There are no new grades to release");
    teacher.open("/gradebook").await.press("Check all", &[]).await;
    world.wait(10).await;
    world.resync().await;
    teacher.open("/gradebook").await.says(200, "3 of 3 released grades have been read back");
    assert!(world.cell(&students[0]).feedback.starts_with("Your grade is 2 out of 10"));
}

#[tokio::test]
async fn a_spanish_teacher_sets_up_in_spanish_and_reads_an_english_colleagues_log_in_it() {
    let world = World::new();
    speak(&world, TEACHER, "es");
    let form = world.set_up_form(0).await;
    assert_eq!(
        (form.field("criterion0-name").as_str(), Some(form.field("criterion0-level4-name").as_str())),
        ("Exactitud", Some("excelente"))
    );
    form.press("Guardar y abrir", &[("question", "¿Qué?"), ("criterion1-name", "exactitud")])
        .await
        .says(422, "Dos criterios se llaman «exactitud».");
    let teacher = form
        .press(
            "Guardar y abrir",
            &[("question", "¿Qué?"), ("answers_due", "2100-01-08T23:59"), ("reviews_due", "2100-02-01T10:00")],
        )
        .await;
    teacher.says(200, "hasta el vie 8 ene 2100, 23:59 UTC");
    teacher.upload("/teams", "a.csv", b"x,y\n1,2").await.says(422, "a.csv: ninguna fila de cabecera");

    let name = "<b>Eva</b> & { $x }";
    let student = world.newcomer(name).await;
    let colleague = world.launch(world.enrol("Colin", Enrolment::Teacher)).await;
    world.settle().await;
    colleague
        .open("/class")
        .await
        .click(name)
        .await
        .press("Save exceptions", &[("answers_due", "2100-01-11T09:00")])
        .await;
    assert!(teacher.open("/log").await.row("").contains("fijó el plazo de entrega: lun 11 ene 2100, 09:00 UTC"));
    student.home.says(200, &format!("signed in as {name}")).hides("<b>Eva");

    // The class list that it downloads is one that it reads.
    let list = teacher.open("/teams.csv").await.html;
    assert!(list.contains("Nombre,Dirección de correo,Número de ID,Nombre de usuario,Equipo"));
    teacher.upload("/teams", "a.csv", (list.trim_end().to_owned() + "Rojo").as_bytes()).await.says(200, "Rojo");
}

#[tokio::test]
async fn no_page_of_a_peer_review_is_left_in_english() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    about(&teacher, &students[1].name).await.press("Save exceptions", &[("adjustment", "1"), ("reason", "Bien")]).await;
    world.release(&teacher).await;
    students[1].home.open("").await.press("Send appeal", &[("reason", "No")]).await;
    for (user, at_least) in [(TEACHER, 45), (students[1].user, 25)] {
        speak(&world, user, "es");
        let pages = assert_all_spanish(&world.launch(user).await).await;
        assert!(pages >= at_least, "{pages}");
    }
}

#[tokio::test]
async fn no_page_of_short_answers_is_left_in_english() {
    let world = World::new();
    let (_, students) = world.quiz_class(&[["carbon dioxide", "-5"], ["oxygen", "5"], ["", "9"]]).await;
    for user in [TEACHER, students[0].user] {
        speak(&world, user, "es");
        assert!(assert_all_spanish(&world.launch(user).await).await >= 25);
    }
}

#[tokio::test]
async fn without_a_launch_the_browser_chooses() {
    let (world, mut browser) = (World::new(), Browser::default());
    browser.headers.insert("accept-language", "fr;q=0.9, en;q=0.5, es-AR;q=0.8".parse().unwrap());
    browser.get(&world.tool("/a/1")).await.says(401, "Vuelve a abrir la actividad");
    browser.get(&world.tool("/nowhere")).await.says(404, "Esa página no existe");
    browser.post(&world.tool("/lti/launch"), &[]).await.says(400, "Falta el estado del inicio de sesión");
    browser.get(&world.launch_url(TEACHER, 0)).await.says(200, "Peerloom · signed in as");
}

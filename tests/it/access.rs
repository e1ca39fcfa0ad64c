//! Who may do what, and what pages give away.

use peerloom::demo::Enrolment;
use peerloom::web::{Need, ROUTES};
use reqwest::Method;

use crate::support::{Browser, COURSE, LINK, Page, Student, TEACHER, World};

/// Written out apart from the router, so that loosening a route there fails here.
fn need(changes: bool, path: &str) -> Need {
    match (changes, path.split('/').nth(1).unwrap_or_default()) {
        (false, "" | "calendar.ics" | "privacy") | (true, "leave") => Need::Anyone,
        (_, "answer" | "reviews" | "feedback" | "appeal" | "team" | "practice" | "self") => Need::Student,
        (false, "preview") => Need::Preview,
        (_, "class" | "grades" | "grades.csv" | "grades.xlsx" | "results" | "check" | "answers" | "reviewers")
        | (_, "mark" | "groups" | "group" | "audit" | "diagnostics")
        | (false, "gradebook" | "students" | "requests" | "log") => Need::Staff,
        _ => Need::Owner,
    }
}

const QUIZ_ONLY: [&str; 7] = ["questions", "responses", "mark", "groups", "group", "audit", "clusters"];
const PEER_ONLY: [&str; 10] =
    ["practice", "self", "examples", "reviews", "results", "check", "reviewers", "settings", "workshop", "backup"];

fn last_segment(url: &str) -> String {
    url.rsplit('/').next().unwrap().to_owned()
}

#[actix_web::test]
async fn every_route_refuses_every_wrong_user() {
    let world = World::new();
    let (teacher, students) = world.class(3, &[("self_assessment", "on")]).await;
    let review = last_segment(students[0].take().await.url.as_str());
    let answer = last_segment(&teacher.open("/grades").await.link("Pupil 000"));
    let member = last_segment(&teacher.open(&format!("/answers/{answer}")).await.link("Their reviewing"));
    check_routes(&world, &teacher, &students, [&review, &member, &answer], &QUIZ_ONLY).await;
}

#[actix_web::test]
async fn every_route_of_a_quiz_refuses_every_wrong_user() {
    let world = World::new();
    let (teacher, students) = world.quiz_class(&[["about niches", "5"]; 2]).await;
    let answer = last_segment(&teacher.open("/grades").await.link("Pupil 000"));
    let member = last_segment(&teacher.open("/class").await.link("Pupil 000"));
    check_routes(&world, &teacher, &students, [&answer, &member, &answer], &PEER_ONLY).await;
}

/// Those who may use a page get it, unless it is `absent` from this kind of activity.
async fn check_routes(
    world: &World,
    teacher: &Page,
    students: &[Student],
    [review, member, answer]: [&str; 3],
    absent: &[&str],
) {
    let marker = world.launch(world.enrol("Mo Marker", Enrolment::NonEditingTeacher)).await;
    let switched = Browser::default().get(&format!("{}&switched=true", world.launch_url(TEACHER, LINK))).await;

    // A teacher of another course, who sends their own session to this activity.
    let other_course = world.site().add_course("Other");
    let stranger = world.site().add_user("Stranger", other_course, Enrolment::Teacher);
    let other_link = world.site().add_link(other_course, "Other essay", None);
    let stranger = Browser::default().get(&world.launch_url(stranger, other_link)).await;
    stranger.browser.plant_session(teacher.url.path(), &stranger.browser.cookie(stranger.url.path()));
    let nobody = Page { browser: Browser::default(), ..teacher.clone() };

    let users: [(&str, &Page, u16, &[Need]); 6] = [
        ("nobody", &nobody, 401, &[]),
        ("another course's teacher", &stranger, 401, &[]),
        ("a student", &students[0].home, 403, &[Need::Anyone, Need::Student]),
        ("a teacher in the student's role", &switched, 403, &[Need::Anyone, Need::Preview]),
        ("a non-editing teacher", &marker, 403, &[Need::Anyone, Need::Preview, Need::Staff]),
        ("an owner", teacher, 403, &[Need::Anyone, Need::Preview, Need::Staff, Need::Owner]),
    ];
    for route in ROUTES {
        let id = match route.path.split('/').nth(1) {
            Some("reviews") => review,
            Some("reviewers" | "students" | "people") => member,
            _ => answer,
        };
        let (url, method) =
            (teacher.base() + &route.path.replace("{id}", id), if route.changes { Method::POST } else { Method::GET });
        for (who, page, refusal, allowed) in users {
            let post = async |browser: &Browser, token: &str| match route.takes_file() {
                true => browser.upload(&url, &[("token", token)], ("file.csv", b"")).await,
                false => browser.send(Method::POST, &url, &[("token", token)]).await,
            };
            let what = format!("{method} {} as {who}", route.path);
            if !allowed.contains(&need(route.changes, route.path)) {
                let reply = page.browser.send(method.clone(), &url, &[("token", &page.field("token"))]).await;
                assert_eq!(reply.status, refusal, "{what}");
                reply.hides("Pupil").hides("about niches");
            } else if route.changes {
                // The right user is refused too, without their own form token or from another site.
                for token in [String::new(), students[1].home.field("token")] {
                    post(&page.browser, &token).await.says(403, "not sent from your own open page");
                }
                let mut cross_site = page.browser.clone();
                cross_site.headers.insert("sec-fetch-site", "cross-site".parse().unwrap());
                post(&cross_site, &page.field("token")).await.says(403, "not sent from your own open page");
            } else {
                let absent = route.path.split('/').nth(1).is_some_and(|first| absent.contains(&first))
                    || ["/file", "/copy"].iter().any(|end| route.path.ends_with(end));
                assert_eq!(page.browser.get(&url).await.status, if absent { 404 } else { 200 }, "{what}");
            }
        }
    }
}

#[actix_web::test]
async fn ids_reach_only_ones_own_reviews_and_activity() {
    let world = World::new();
    let (teacher, students) = world.class(3, &[]).await;
    let review = last_segment(students[0].take().await.url.as_str());
    let answer = last_segment(&teacher.open("/grades").await.link("Pupil 000"));
    let link = world.site().add_link(COURSE, "Second essay", None);
    let second = world.set_up_form(link).await.press("Save and open", &[("question", "Another")]).await;
    let same_student = Browser::default().get(&world.launch_url(students[0].user, link)).await;

    for (page, prefix, id) in [
        (&students[1].home, "/reviews", &review),
        (&same_student, "/reviews", &review),
        (&second, "/answers", &answer),
        (&second, "/check", &answer),
    ] {
        for route in ROUTES.iter().filter(|route| route.path.starts_with(&format!("{prefix}/{{id}}"))) {
            let method = if route.changes { Method::POST } else { Method::GET };
            let reply = page
                .browser
                .send(method, &(page.base() + &route.path.replace("{id}", id)), &[("token", &page.field("token"))])
                .await;
            reply.says(404, "no such page").hides("about niches");
        }
    }
}

#[actix_web::test]
async fn students_never_see_a_classmates_name_or_an_unreleased_grade() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    let me = &students[0];
    let sheet = me.home.open("").await.click("Review 1").await;
    me.home.open("").await.says(200, "once your teacher has released").lacks("why-this-grade").hides("&lt;more");
    assert_eq!(world.site().scores_posted, 0);
    world.release(&teacher).await;
    for page in [sheet, me.home.open("").await, me.home.open("/answer").await] {
        page.hides("Pupil 001").hides("Pupil 002").hides("example.com").hides("<more>");
    }
}

#[actix_web::test]
async fn pages_are_framed_only_by_their_platform_and_never_cached() {
    let world = World::new();
    let other = peerloom::lti::Platform::moodle("https://other.example", "x");
    world.demo.app.db.write(move |conn| peerloom::store::platforms::save(conn, &other)).await.unwrap();
    let page = world.set_up(&[]).await;
    let policy = page.header("content-security-policy");
    assert!(policy.starts_with("default-src 'none'; script-src 'self';") && !policy.contains("unsafe"), "{policy}");
    assert!(policy.ends_with(&format!("frame-ancestors {}", world.demo.site.url())), "{policy}");
    assert_eq!(page.header("cache-control"), "no-store");
    let error = Browser::default().get(&world.tool("/a/1/nothing")).await;
    assert!(error.says(404, "no such page").header("content-security-policy").ends_with(" https://other.example"));
    let cookie = page.submit("Sign out", &[]).await.header("set-cookie").to_owned();
    assert!(
        ["HttpOnly", "SameSite=None", "Secure", "Partitioned"].iter().all(|attribute| cookie.contains(attribute)),
        "{cookie}"
    );
    page.open("").await.says(401, "session has ended");
}

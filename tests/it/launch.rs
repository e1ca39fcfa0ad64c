//! Launches: every valid variant is let in, and every known-bad one is refused with its cause.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use peerloom::demo::Enrolment;
use peerloom::lti::SigningKey;
use peerloom::lti::names::{CLAIM, GRADES_CLAIM, MEMBERSHIP, ROSTER_CLAIM};
use rand::SeedableRng;
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Browser, COURSE, LINK, Page, TEACHER, World, mutation};

/// A login that has got as far as the platform.
struct Login {
    browser: Browser,
    state: String,
    claims: Value,
}

async fn login(world: &World, user: usize) -> Login {
    let browser = Browser::default();
    let mut page = browser.send(Method::GET, &world.launch_url(user, LINK), &[]).await.submit("form", &[]).await;
    while page.location().unwrap().path() == "/lti/login" {
        page = browser.send(Method::GET, page.location().unwrap().as_str(), &[]).await;
    }
    let query = |name| page.location().unwrap().query_pairs().find(|pair| pair.0 == name).unwrap().1.into_owned();
    Login { state: query("state"), claims: world.demo.site.claims(user, LINK, false, &query("nonce")), browser }
}

impl Login {
    /// Sets claims, or removes those given as null. `lti:` stands for the prefix of LTI's own.
    fn with(mut self, changes: &Value) -> Self {
        for (name, value) in changes.as_object().unwrap() {
            let (claims, name) = (self.claims.as_object_mut().unwrap(), name.replace("lti:", CLAIM));
            if value.is_null() {
                claims.remove(&name)
            } else {
                claims.insert(name, value.clone())
            };
        }
        self
    }

    fn token(&self, world: &World) -> String {
        let key = world.site().key.clone();
        key.sign(&key.header(), &self.claims).unwrap()
    }

    async fn post(&self, world: &World, token: &str) -> Page {
        self.browser.post(&world.tool("/lti/launch"), &[("id_token", token), ("state", &self.state)]).await
    }

    async fn finish(&self, world: &World) -> Page {
        self.post(world, &self.token(world)).await
    }
}

fn new_key() -> SigningKey {
    SigningKey::from_pem(&SigningKey::generate().unwrap()).unwrap()
}

#[actix_web::test]
async fn bad_claims_are_refused_with_their_cause() {
    let world = World::new();
    world.launch(TEACHER).await.says(200, "Essay");
    let now = world.now();
    let cases = [
        (json!({ "lti:version": "11.3" }), 400, "The LTI version is \"11.3\""),
        (json!({ "lti:version": null }), 400, "lacks required claims: version."),
        (json!({ "lti:message_type": null, "lti:roles": null, "sub": null }), 400, "claims: message_type, sub, roles."),
        (json!({ "iat": 11111, "exp": 22222 }), 400, "The id token expired"),
        (json!({ "iat": now + 600, "exp": now + 660 }), 400, "seconds ahead"),
        (json!({ "nbf": now + 600 }), 400, "seconds ahead"),
        (json!({ "exp": null }), 400, "lacks required claims: exp."),
        (json!({ "iat": "soon" }), 400, "lacks required claims: iat."),
        (json!({ "lti:message_type": null }), 400, "lacks required claims: message_type."),
        (json!({ "lti:message_type": "LtiStartProctoring" }), 400, "\"LtiStartProctoring\" is not supported"),
        (json!({ "lti:roles": null }), 400, "lacks required claims: roles."),
        (json!({ "lti:deployment_id": null }), 400, "lacks required claims: deployment_id."),
        (json!({ "lti:resource_link": { "title": "No id" } }), 400, "lacks required claims: resource_link.id."),
        (json!({ "sub": null }), 400, "lacks required claims: sub."),
        (json!({ "sub": "1\u{0}" }), 400, "holds control characters"),
        (json!({ "iss": "https://other.example" }), 400, "another issuer"),
        (json!({ "aud": "someone-else" }), 400, "audience is not this tool's"),
        (json!({ "aud": null }), 400, "audience is not this tool's"),
        (json!({ "aud": ["StandInClient01", "other"], "azp": "other" }), 400, "authorised party"),
        (json!({ "aud": ["StandInClient01", "other"] }), 400, "authorised party"),
        (json!({ "nonce": "from-another-login" }), 400, "nonce does not belong"),
        (json!({ "nonce": null }), 400, "nonce does not belong"),
        (json!({ "lti:deployment_id": "2" }), 403, "deployment that is not registered"),
        (json!({ "lti:target_link_uri": "https://other.example/launch" }), 400, "target link is not on this tool"),
    ];
    for (changes, status, cause) in cases {
        let page = login(&world, TEACHER).await.with(&changes).finish(&world).await;
        assert!(!page.says(status, cause).header("set-cookie").contains("session"), "{changes}");
    }
    let not_lti = Login { claims: json!({ "name": "badltilaunch" }), ..login(&world, TEACHER).await };
    not_lti.finish(&world).await.says(400, "not an LTI message");
}

#[actix_web::test]
async fn bad_signatures_are_refused_with_their_cause() {
    let world = World::new();
    let (login, key) = (login(&world, TEACHER).await, world.site().key.clone());
    let with_kid = |algorithm, kid: Option<String>| {
        let mut header = Header::new(algorithm);
        header.kid = kid;
        header
    };
    let claims = &login.claims;
    let public_key_as_secret =
        EncodingKey::from_secret(SigningKey::key_set(std::slice::from_ref(&key)).to_string().as_bytes()).unwrap();
    let cases = [
        (key.sign(&with_kid(Algorithm::RS256, None), claims).unwrap(), "does not name its key"),
        (key.sign(&with_kid(Algorithm::RS256, Some("other".into())), claims).unwrap(), "not in the platform's key set"),
        (new_key().sign(&key.header(), claims).unwrap(), "signature is not valid"),
        (
            jsonwebtoken::encode(&with_kid(Algorithm::HS256, key.header().kid), claims, &public_key_as_secret).unwrap(),
            "not signed with RS256",
        ),
        (format!("{}.{}.", BASE64.encode(r#"{"alg":"none"}"#), BASE64.encode(claims.to_string())), "signed with RS256"),
        ("nonsense".to_owned(), "not a well-formed JWT"),
        (String::new(), "not a well-formed JWT"),
    ];
    for (token, cause) in cases {
        login.post(&world, &token).await.says(400, cause);
    }
    assert_eq!(world.site().key_fetches, 2, "doubtful tokens must not each cause a fetch");
    login.finish(&world).await.says(200, "Essay");
}

#[actix_web::test]
async fn a_login_works_once_in_its_own_browser_and_in_time() {
    let world = World::new();
    let first = login(&world, TEACHER).await;
    let other_browser = Login {
        browser: login(&world, TEACHER).await.browser,
        state: first.state.clone(),
        claims: first.claims.clone(),
    };
    let refusal = other_browser.finish(&world).await;
    assert!(refusal.says(403, "another browser").link("Open in a new window").ends_with("/mod/lti/launch.php?id=0"));
    first
        .browser
        .post(&world.tool("/lti/launch"), &[("id_token", &first.token(&world)), ("state", "made-up")])
        .await
        .says(400, "not issued by this tool");

    // Both requests leave with the cookie, so only the database can tell them apart.
    let (a, b) = tokio::join!(first.finish(&world), first.finish(&world));
    let (won, lost) = if a.status == 200 { (a, b) } else { (b, a) };
    won.says(200, "Essay");
    lost.says(403, "already been used");
    first.finish(&world).await.says(403, "already been used");

    let slow = login(&world, TEACHER).await;
    slow.browser
        .post(&world.tool("/lti/launch"), &[("error", "login_required"), ("state", &slow.state)])
        .await
        .says(400, "refused the login (login_required)");
    world.wait(11 * 60).await;
    slow.finish(&world).await.says(400, "too long ago");
}

#[actix_web::test]
async fn bad_logins_are_refused_with_their_cause() {
    let world = World::new();
    let form = Browser::default().send(Method::GET, &world.launch_url(TEACHER, LINK), &[]).await;
    form.press("form", &[("iss", "https://other.example")]).await.says(403, "not registered");
    form.press("form", &[("client_id", "other")]).await.says(403, "not registered");
    form.press("form", &[("login_hint", "")]).await.says(400, "login_hint");
    form.press("form", &[("target_link_uri", "https://other.example/")])
        .await
        .says(400, "target link is not on this tool");
    form.press("form", &[("client_id", ""), ("lti_deployment_id", "")]).await.says(200, "Essay");
}

#[actix_web::test]
async fn valid_variants_are_accepted() {
    let world = World::new();
    world.set_up(&[]).await;
    let (student, now) = (world.enrol("Sam Student", Enrolment::Student), world.now());
    for (user, role, home) in [(TEACHER, "Instructor", "Students are answering"), (student, "Learner", "Your tasks")] {
        let full = format!("{MEMBERSHIP}#{role}");
        let variants = [
            json!({ "lti:roles": ["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Staff", full, format!("{MEMBERSHIP}#Mentor")] }),
            json!({ "lti:roles": [role] }),
            json!({ "lti:roles": ["urn:example:unknown", format!("{MEMBERSHIP}/{role}#Sub")] }),
            json!({ "name": null }),
            json!({ "name": null, "email": null, "given_name": "Given", "family_name": "Family" }),
            json!({ "name": null, "email": null }),
            json!({ "aud": ["StandInClient01"] }),
            json!({ "aud": ["StandInClient01", "other"], "azp": "StandInClient01" }),
            json!({ "iat": now + 20, "lti:custom": { "withheld": null } }),
            json!({ "lti:message_type": "LtiSubmissionReviewRequest" }),
            json!({ "lti:custom": { "peerloom_zone": "99" } }),
            json!({ "lti:launch_presentation": null, GRADES_CLAIM: null, ROSTER_CLAIM: null }),
        ];
        for changes in variants {
            login(&world, user).await.with(&changes).finish(&world).await.says(200, home);
        }
        let abroad = json!({ "lti:custom": { "peerloom_zone": "Asia/Tokyo" } });
        login(&world, user).await.with(&abroad).finish(&world).await.says(200, "JST");
        let admin_only = json!(["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"]);
        for roles in [json!([]), json!([""]), json!(["urn:example:unknown"]), admin_only] {
            let page = login(&world, user).await.with(&json!({ "lti:roles": roles })).finish(&world).await;
            page.says(200, "You have no role");
            assert!(page.headers.get_all("set-cookie").iter().all(|cookie| !cookie.as_bytes().starts_with(b"session")));
        }
    }
    let bare = json!({ "lti:context": null, "lti:resource_link": { "id": "9" }, "name": null, "email": null, GRADES_CLAIM: null, ROSTER_CLAIM: null });
    login(&world, student).await.with(&bare).finish(&world).await.says(200, "Your teacher has not opened it");
    login(&world, TEACHER).await.with(&bare).finish(&world).await.says(200, "Set up this activity");
}

#[actix_web::test]
async fn launches_recorded_from_moodle_are_accepted() {
    let world = World::new();
    let captures = [
        (include_str!("../fixtures/launch-teacher.json"), "signed in as Tessa Teacher"),
        (include_str!("../fixtures/launch-student-moodle-5.0.json"), "signed in as Amara Okafor"),
        (include_str!("../fixtures/launch-student-names-withheld.json"), "signed in as #6"),
    ];
    for (i, (capture, greeting)) in captures.into_iter().enumerate() {
        let mut login = login(&world, TEACHER).await;
        let mut claims = serde_json::from_str::<Value>(capture).unwrap()["id_token_claims"].take();
        for name in ["iss", "aud", "iat", "exp", "nonce", "lti:target_link_uri", "lti:deployment_id"]
            .map(|name| name.replace("lti:", CLAIM))
        {
            claims[&name] = login.claims[&name].take();
        }
        claims[format!("{CLAIM}context")]["id"] = json!(format!("course {i}"));
        Login { claims, ..login }.finish(&world).await.says(200, greeting);
    }
}

#[actix_web::test]
async fn keys_are_cached_and_follow_a_rotation() {
    let world = World::new();
    let old = world.site().key.clone();
    for _ in 0..3 {
        world.launch(TEACHER).await.says(200, "Essay");
    }
    assert_eq!(world.site().key_fetches, 1);
    world.site().key = new_key();
    world.launch(TEACHER).await.says(200, "Essay");
    let stale = login(&world, TEACHER).await;
    stale
        .post(&world, &old.sign(&old.header(), &stale.claims).unwrap())
        .await
        .says(400, "not in the platform's key set");

    world.site().down = true;
    world.wait(2 * 3600).await;
    world.launch(TEACHER).await.says(200, "Essay");
    world.wait(24 * 3600).await;
    world.launch(TEACHER).await.says(502, "key set could not be read");
}

#[actix_web::test]
async fn without_cookies_a_new_window_completes_the_launch() {
    let world = World::new();
    let mut frame = Browser::default();
    frame.blocks_cookies = true;
    let offer = frame.get(&world.launch_url(TEACHER, LINK)).await;
    let link = offer.says(200, "Continue in a new window").link("Open in a new window");
    Browser::default().get(&link).await.says(200, "signed in as Tess Teacher");
}

#[actix_web::test]
async fn one_browser_holds_two_courses_in_two_roles() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    let other = world.site().add_course("Statistics");
    world.site().enrol(TEACHER, other, Some(Enrolment::Student));
    let link = world.site().add_link(other, "Report", None);
    let as_student = teacher.browser.get(&world.launch_url(TEACHER, link)).await;
    teacher.open("").await.says(200, "Students are answering");
    as_student.open("").await.says(200, "Your teacher has not opened it");
    assert_ne!(other, COURSE);
}

#[actix_web::test]
async fn the_key_set_and_configuration_are_true() {
    let world = World::new();
    let fetch = async |url: &str| serde_json::from_str::<Value>(&Browser::default().get(url).await.html).unwrap();
    let config = fetch(&world.tool("/lti-config.json")).await;
    let committed = include_str!("../../lti-config.json").replace("https://peerloom.example.edu/", &world.tool("/"));
    assert_eq!(
        config,
        serde_json::from_str::<Value>(
            &committed.replace("peerloom.example.edu", world.demo.app.public_url.authority())
        )
        .unwrap()
    );
    let keys = fetch(config["jwks_uri"].as_str().unwrap()).await;
    let mut members: Vec<&String> = keys["keys"][0].as_object().unwrap().keys().collect();
    members.sort();
    assert_eq!(members, ["alg", "e", "kid", "kty", "n", "use"]);
    assert_eq!((&keys["keys"][0]["alg"], &keys["keys"][0]["use"]), (&json!("RS256"), &json!("sig")));
}

#[actix_web::test]
async fn damaged_claims_with_a_good_signature_are_let_in_or_refused() {
    let (world, mut statuses) = (World::new(), std::collections::BTreeSet::new());
    let users = [TEACHER, world.enrol("Ada", Enrolment::Student)];
    world.set_up(&[]).await;
    for round in 0..mutation::rounds() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(round);
        let mut login = login(&world, users[round as usize % 2]).await;
        // The addresses of Moodle's services stay whole, so that no request can go astray.
        let services =
            [GRADES_CLAIM, ROSTER_CLAIM].map(|name| (name, login.claims.as_object_mut().unwrap().remove(name)));
        mutation::damage_json(&mut login.claims, &mut rng);
        if let Some(claims) = login.claims.as_object_mut() {
            claims.extend(services.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))));
        }
        let page = login.finish(&world).await;
        assert!(page.status < 500, "round {round}: {}", page.text());
        statuses.insert(page.status);
    }
    assert!(statuses.contains(&200) && statuses.contains(&400), "{statuses:?}");
}

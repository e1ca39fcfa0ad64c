//! Registering and managing platforms, signing keys, and the diagnostics.

use peerloom::clock::DAY;

use crate::support::{Browser, LINK, Page, TEACHER, World};

async fn register(link: &str, configuration: &str) -> Page {
    let query =
        serde_html_form::to_string([("openid_configuration", configuration), ("registration_token", "t")]).unwrap();
    Browser::default().get(&format!("{}&{query}", link.trim())).await
}

#[actix_web::test]
async fn only_an_invitation_registers_a_platform_and_only_once() {
    let world = World::new();
    world.command(&["platform", "remove", "1"], "").await.unwrap();
    world.launch(TEACHER).await.says(403, "not registered");
    let own = format!("{}/mod/lti/openid-configuration.php", world.demo.site.url());
    let invite = async || world.command(&["platform", "invite"], "").await.unwrap();
    let (link, old) = (invite().await, world.command(&["platform", "invite", "--hours", "1"], "").await.unwrap());
    world.wait(DAY / 2).await;
    for wrong in [&old, &world.tool("/lti/register?invite=guess"), &world.tool("/lti/register?")] {
        register(wrong, &own).await.says(403, "no longer works");
    }
    Browser::default().get(link.trim()).await.says(200, "Paste this link into Moodle");
    assert!(world.site().calls.is_empty(), "something was fetched without an invitation");

    // The same site under another name may not claim the first one's issuer.
    register(&link, &own.replace("127.0.0.1", "localhost")).await.says(502, "do not come from there");
    world.site().strips_authorization = true;
    register(&link, &own).await.says(502, "drops the Authorization header");
    world.site().strips_authorization = false;
    let done = register(&link, &own).await;
    assert!(
        done.says(200, "Peerloom is registered").header("content-security-policy").ends_with(world.demo.site.url())
    );
    register(&link, &own).await.says(403, "no longer works");
    assert_eq!(world.site().registrations.len(), 1);
    world.launch(TEACHER).await.says(200, "activity");
}

#[actix_web::test]
async fn a_platform_is_disabled_with_its_data_and_removed_only_on_purpose() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await;
    let platform = async |verb: &[&str]| world.command(&[&["platform"], verb].concat(), "").await;
    platform(&["disable", "1"]).await.unwrap();
    assert!(platform(&["list"]).await.unwrap().contains("disabled"));
    world.launch(TEACHER).await.says(403, "disabled");
    students[0].home.open("").await.says(401, "session has ended");
    platform(&["enable", "1"]).await.unwrap();
    students[0].home.open("").await.says(200, "Your grade 2");
    assert!(platform(&["remove", "1"]).await.unwrap_err().contains("data from 1 course"));
    assert!(platform(&["remove", "7"]).await.unwrap_err().contains("no platform has that number"));
    platform(&["remove", "1", "--with-data"]).await.unwrap();
    assert!(platform(&["list"]).await.unwrap().contains("No site is registered"));
}

#[actix_web::test]
async fn a_pasted_key_keeps_working_through_a_rotation() {
    let world = World::new();
    let key = async |verb| world.command(&["key", verb], "").await.unwrap();
    let published = async || Browser::default().get(&world.tool("/lti/jwks")).await.html.matches("\"kid\"").count();
    let first = key("show").await;
    world.site().pasted_key = Some(first.clone());
    key("rotate").await;
    assert_eq!(published().await, 2);
    let (teacher, _) = world.graded_class().await;
    world.release(&teacher).await.says(200, "3 of 3");
    let choice = Browser::default().get(&format!("{}&choose=true", world.launch_url(TEACHER, LINK))).await;
    choice.press("Write questions", &[]).await.press("Continue", &[]).await.says(200, "Set up short answers");
    assert!(world.command(&["diagnose"], "").await.unwrap_err().contains("accepts only an older one"));

    let second = key("show").await;
    assert_ne!(first, second);
    world.site().pasted_key = Some(second);
    assert!(key("retire").await.contains("Retired 1"));
    assert_eq!(published().await, 1);
    world.command(&["diagnose"], "").await.unwrap();
}

#[actix_web::test]
async fn the_diagnostics_name_each_usual_fault_and_its_cure() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    let page = async || {
        teacher.open("/diagnostics").await.press("Try the connection", &[]).await;
        world.settle().await;
        teacher.open("/diagnostics").await
    };
    page().await.lacks("fails").lacks("not-tried");
    type Switch = fn(&mut peerloom::demo::State, bool);
    let faults: [(Switch, &str, &str); 5] = [
        (|site, on| site.blocks_key_set = on, "Peerloom's key", "peerloom key show"),
        (|site, on| site.shares_roster = !on, "Reading the class list", "Names and Role Provisioning"),
        (|site, on| site.shares_grades = !on, "Sending grades", "column management"),
        (|site, on| site.strips_authorization = on, "The Authorization header", "CGIPassAuth"),
        (|site, on| site.down = on, "Moodle's key set", "Nobody can launch"),
    ];
    for (switch, check, cure) in faults {
        switch(&mut world.site(), true);
        let row = page().await.row(check);
        assert!(row.contains("Fails") && row.contains(cure), "{row}");
        let report = world.command(&["diagnose"], "").await.unwrap_err();
        assert!(
            report.lines().any(|line| line.contains(&format!("FAILED  {check}")) && line.contains(cure)),
            "{report}"
        );
        switch(&mut world.site(), false);
    }
    let mut strict = Browser::default();
    strict.blocks_cookies = true;
    strict.get(&world.launch_url(TEACHER, LINK)).await.says(200, "Continue in a new window");
    world.wait(300).await;
    page().await.says(200, "seconds behind Peerloom's. Run NTP").says(200, "kept no cookie");
}

//! What needs a PostgreSQL server of its own: TLS, a restart, and moving to it.

use std::time::Duration;

use crate::command_line::run;
use crate::operations::whole_view;
use crate::support::cluster::Cluster;
use crate::support::node::{self, Node};
use crate::support::{Browser, Database, World, until};

#[actix_web::test]
#[ignore = "needs PostgreSQL's programs and openssl; .ci/run runs it"]
async fn an_installation_moves_to_postgres_over_tls_and_goes_on() {
    let (world, cluster) = (World::on(Database::at(None), None), Cluster::new());
    let (teacher, students) = world.graded_class().await;
    let before = whole_view(&teacher).await;
    let move_from = |folder: &Database, url: &str| run(node::command(folder.folder.path(), Some(url)).arg("move"));
    assert!(move_from(&world.database, &cluster.url()).unwrap_err().contains("stop the server first"));

    // This process keeps the file open, so a stopped server is played by a copy of its folder.
    let stopped = Database::at(None);
    for name in ["secret.key", "peerloom.sqlite3", "peerloom.sqlite3-wal"] {
        std::fs::copy(world.database.folder.path().join(name), stopped.folder.path().join(name)).unwrap();
    }
    assert!(move_from(&stopped, &cluster.url_trusting("stranger")).unwrap_err().contains("certificate verify failed"));
    assert!(
        move_from(&stopped, &cluster.url().replace("verify-full", "disable")).unwrap_err().contains("no encryption")
    );
    assert!(move_from(&stopped, &cluster.url()).unwrap().contains("Moved"));
    assert!(
        run(stopped.command().args(["serve", "--bind", "127.0.0.1:0"]))
            .unwrap_err()
            .contains("has moved to PostgreSQL")
    );

    let _node = world.serve(&mut node::command(stopped.folder.path(), Some(&cluster.url()))).await;
    assert_eq!(whole_view(&teacher).await, before);
    world.author(3).await;
    teacher.open("/grades").await.press("Run grading", &[]).await;
    until(async || teacher.open("/grades").await.text().contains("Every review so far is counted")).await;
    teacher.open("/release").await.press("Release", &[]).await;
    until(async || world.grade(&students[2]) == Some(48.0)).await;
}

#[actix_web::test]
#[ignore = "needs PostgreSQL's programs and openssl; .ci/run runs it"]
async fn a_database_that_crashes_during_a_release_is_waited_for() {
    let cluster = Cluster::new();
    let world = World::on(Database::at(Some(cluster.url())), None);
    let (teacher, students) = world.graded_class().await;
    let _node: Node = world.serve(&mut world.database.command()).await;
    let health = async || Browser::default().get(&world.tool("/healthz")).await.status;
    world.site().trouble.delay = Duration::from_millis(300);
    teacher.open("/release").await.press("Release", &[]).await;
    let result = students[0].home.open("").await;
    until(async || world.site().trouble.most_at_once > 1).await;

    cluster.crash();
    let refused = result.press("Send appeal", &[("reason", "Please look again")]).await;
    refused.says(503, "cannot use its database").says(503, "Please look again");
    assert!(refused.header("content-security-policy").ends_with(world.demo.site.url()));
    assert_eq!(health().await, 503);

    cluster.start();
    until(async || health().await == 200).await;
    result.press("Send appeal", &[("reason", "Please look again")]).await.says(200, "has been sent");
    until(async || teacher.open("/gradebook").await.text().contains("3 of 3 released grades")).await;
    assert_eq!(students.iter().map(|it| world.grade(it)).collect::<Vec<_>>(), [Some(16.0), Some(32.0), Some(48.0)]);
}

#[actix_web::test]
#[ignore = "needs PostgreSQL's programs, pgbouncer and openssl; .ci/run runs it"]
async fn a_course_runs_through_pgbouncer_in_transaction_mode() {
    let cluster = Cluster::new();
    let world = World::on(Database::at(Some(cluster.url_through_pgbouncer())), None);
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await.says(200, "3 of 3 released grades");
    assert_eq!(world.grade(&students[2]), Some(48.0));
    assert!(world.command(&["backup", "night.db"], "").await.unwrap().contains("Wrote"));
}

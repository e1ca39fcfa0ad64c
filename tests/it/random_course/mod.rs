//! The model-based test: a few students and their teacher take random steps, on a frozen clock.
//!
//! Each run is seeded. `PEERLOOM_TEST_SEQUENCES=50` runs that many sequences of each kind, and
//! `PEERLOOM_TEST_FIRST_SEED` chooses where they start.

mod class;
mod draw;
mod invariants;
mod snapshot;
mod steps;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use class::{Class, Kind};
use draw::{STEPS, Step};
use snapshot::Snapshot;

/// Prints the steps so far, if a check fails.
struct Story(Vec<String>);

impl Drop for Story {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("{}", self.0.join("\n"));
        }
    }
}

async fn run(kind: Kind, usual_count: u64) {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    let first = setting("PEERLOOM_TEST_FIRST_SEED").unwrap_or(0);
    for seed in first..first + setting("PEERLOOM_TEST_SEQUENCES").unwrap_or(usual_count) {
        sequence(kind, seed).await;
    }
}

async fn sequence(kind: Kind, seed: u64) {
    let mut story = Story(vec![format!("{kind:?}, seed {seed}")]);
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut class = Class::new(kind, seed).await;
    let mut before = Snapshot::take(&class).await;
    for number in 0..STEPS {
        let step = Step::draw(&mut random, kind, number, &before);
        story.0.push(format!("{number}: {step:?}"));
        let outcome = step.take(&mut class, &before).await;
        story.0.push(format!("    {:?}", outcome.reach));
        class.pass(10).await;
        let after = Snapshot::take(&class).await;
        invariants::all_agree(&class, &after);
        invariants::only_a_release_changes_grades(&outcome, &before, &after);
        invariants::others_are_untouched(kind, &outcome, &before, &after);
        invariants::no_work_is_lost(&outcome, &before, &after);
        before = after;
    }
}

#[actix_web::test]
async fn of_peer_review() {
    run(Kind::Peer, 2).await;
}

#[actix_web::test]
async fn of_a_weighted_rubric() {
    run(Kind::Weighted, 1).await;
}

#[actix_web::test]
async fn of_short_answers() {
    run(Kind::Quiz, 1).await;
}

#[actix_web::test]
async fn of_a_workshop() {
    run(Kind::Workshop, 1).await;
}

//! The demo's course. It is played through the same use cases as the pages call.

use std::collections::HashMap;

use anyhow::{Context, Result};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use super::answers::{self, COMMENTS};
use super::workshop::{self, Assessment, Submission, Workshop};
use super::{Demo, Enrolment, short_answers};
use crate::clock::{DAY, HOUR, Time};
use crate::course::activity::{Actor, Assignment, Setup};
use crate::course::peer_review::rating::Rating;
use crate::course::peer_review::{allocation, reviews};
use crate::course::people::{effects, enrolment, students};
use crate::course::release::gradebook;
use crate::course::rules::{Grading, PeerSettings, Problems, QuizSettings, Schedule};
use crate::course::settings;
use crate::course::submissions::writing::{self, Editor, FileChanges};
use crate::lti::launch::Expected;
use crate::lti::{Launch, Role, Target};
use crate::moodle::{EVALUATION, html};
use crate::store::activities::{self, Activity};
use crate::store::{Conn, courses, members, platforms};

/// The most that the sample Workshop has.
const SUBMISSIONS: usize = 60;
const REVIEWS_EACH: usize = 4;
const HASTY: usize = 7;
const FIRST_NAMES: [&str; 21] = [
    "Amira", "Bao", "Carmen", "Dmitri", "Esi", "Felix", "Gita", "Hugo", "Inés", "Jonas", "Keiko", "Liam", "Maryam",
    "Noah", "Olga", "Pedro", "Rania", "Samuel", "Thandi", "Yusuf", "Zofia",
];
const LAST_NAMES: [&str; 16] = [
    "Adeyemi", "Berg", "Costa", "Dubois", "Eriksen", "Fischer", "García", "Hassan", "Ito", "Jansen", "Kowalski", "Lee",
    "Mensah", "Novak", "Osei", "Patel",
];

/// Adds a course in which `answers` students have handed in, and three have not.
pub fn install(demo: &Demo, answers: usize) -> Result<()> {
    let mut state = demo.site.state();
    let course = state.add_course("Principles of Economics");
    let teacher = state.add_user("Teresa Lindgren", course, Enrolment::Teacher);
    let tutor = state.add_user("Marco Bianchi", course, Enrolment::NonEditingTeacher);
    let name = |i: usize| format!("{} {}", FIRST_NAMES[i % FIRST_NAMES.len()], LAST_NAMES[i * 5 % LAST_NAMES.len()]);
    let students: Vec<usize> = (0..answers + 3).map(|i| state.add_user(&name(i), course, Enrolment::Student)).collect();
    let essay = state.add_link(course, "Essay: rent control", Some(100.0));
    let fresh = state.add_link(course, "Your own activity", Some(100.0));
    let quiz = state.add_link(course, "Quiz: prices and choices", Some(100.0));
    state.shortcuts = vec![
        ("Grade a class and release", teacher, essay),
        ("Review classmates' answers, then see your grade", students[0], essay),
        ("Hand in a late answer", students[answers], essay),
        ("Mark as a non-editing teacher", tutor, essay),
        ("Mark short answers", teacher, quiz),
        ("See a short-answer result, once it is released", students[0], quiz),
        ("Set up a new activity", teacher, fresh),
        ("Answer the new activity", students[0], fresh),
    ];
    state.workshops.push(workshop(course, &students[..answers.min(SUBMISSIONS)]));
    drop(state);
    let token = demo.app.secret.encrypt(workshop::TOKEN)?;
    demo.app.db.write_blocking(|conn| platforms::set_workshop_token(conn, demo.platform, Some(&token)))?;
    play(demo, essay, teacher, &students[..answers])?;
    play_quiz(demo, quiz, teacher, &students[..answers])
}

/// A hundred to a transaction, because PostgreSQL keeps every version of a row until its transaction ends.
fn each<T>(demo: &Demo, all: &[T], mut work: impl FnMut(&mut Conn, &T) -> Result<()>) -> Result<()> {
    let mut some = |some: &[T]| demo.app.db.write_blocking(|conn| some.iter().try_for_each(|one| work(conn, one)));
    all.chunks(100).try_for_each(&mut some)
}

/// The same question in a Workshop that is ready for its grades.
fn workshop(course: usize, authors: &[usize]) -> Workshop {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    let rubric = answers::rubric();
    let rated = &rubric.criteria[..3];
    let leniency: Vec<f64> = authors.iter().map(|_| 0.5 * rng.sample::<f64, _>(StandardNormal)).collect();
    let mut uses = answers::Uses::default();
    let submission = |(i, &author): (usize, &usize)| {
        let sample = answers::write(rng.random(), &mut uses, &mut rng);
        let assessment = |step: usize| {
            let by = (i + step * step) % authors.len();
            let level =
                |level: &f64| (level + leniency[by] + rng.random_range(-0.5..0.5)).round().clamp(0.0, 4.0) as usize;
            Assessment {
                reviewer: authors[by],
                weight: 1,
                levels: sample.levels[..rated.len()].iter().map(level).collect(),
            }
        };
        Submission {
            author,
            html: html::from_text(&sample.text),
            assessments: (1..=REVIEWS_EACH).map(assessment).collect(),
            ..Submission::default()
        }
    };
    let criteria = rated
        .iter()
        .map(|it| (it.name.clone(), it.scale.choices().into_iter().map(|level| level.1.to_string()).collect()))
        .collect();
    let submissions = authors.iter().enumerate().map(submission).collect();
    Workshop {
        course,
        task: rubric.question.clone(),
        phase: EVALUATION,
        maxima: (80.0, 20.0),
        criteria,
        submissions,
        separates_groups: false,
        hides_groups: false,
        rejects_exponents: false,
    }
}

/// Leaves the answers handed in, and none of them marked.
fn play_quiz(demo: &Demo, link: usize, teacher: usize, authors: &[usize]) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let due = demo.app.clock.now() / DAY * DAY - 6 * HOUR;
    let schedule = Schedule::new(due, false);
    let settings = QuizSettings { schedule, show_answers: true, clusters: Vec::new(), counting: Default::default() };
    let setup = demo.app.db.write_blocking(|conn| {
        let (activity, teacher) = launch(conn, demo, teacher, link, due - 7 * DAY)?;
        settings::save_quiz(conn, &activity, &teacher, &short_answers::paper(), &settings, Problems::default())?;
        anyhow::Ok(Setup::get(conn, activity.id)?)
    })?;
    each(demo, authors, |conn, &author| {
        let (_, student) = launch(conn, demo, author, link, due - rng.random_range(HOUR..4 * DAY))?;
        hand_in(conn, &setup, &student, &short_answers::write(&mut rng))
    })
}

fn hand_in(conn: &mut Conn, setup: &Setup, actor: &Actor, texts: &[String]) -> Result<()> {
    let student = students::acting(conn, setup, actor)?;
    writing::hand_in(conn, setup, actor, &student, texts, &Editor::default(), &FileChanges::NONE)?;
    Ok(effects::finish(conn, actor)?)
}

/// Leaves the activity two days before its reviews are due, with a few still missing.
fn play(demo: &Demo, link: usize, teacher: usize, authors: &[usize]) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let today = demo.app.clock.now() / DAY * DAY;
    let answers_due = today - 5 * DAY + 18 * HOUR;
    let settings = PeerSettings {
        schedule: Schedule::new(answers_due, true),
        reviews_due: today + 3 * DAY + 18 * HOUR,
        reviews_each: REVIEWS_EACH,
        method: Default::default(),
        self_assessment: false,
        grade_reviewing: true,
        grading: Grading { counts_comments: true, ..Grading::default() },
        load: Default::default(),
        workflow: Default::default(),
    };
    let setup = demo.app.db.write_blocking(|conn| {
        let (activity, teacher) = launch(conn, demo, teacher, link, today - 12 * DAY)?;
        settings::save_peer(conn, &activity, &teacher, &answers::rubric(), &settings, Problems::default())?;
        anyhow::Ok(Setup::get(conn, activity.id)?)
    })?;
    let assignment = setup.peer().cloned().context("the activity is no peer review")?;

    let mut students = Vec::new();
    let mut deserved = HashMap::new();
    let mut uses = answers::Uses::default();
    each(demo, authors, |conn, &author| {
        let (_, mut student) = launch(conn, demo, author, link, answers_due - rng.random_range(HOUR..4 * DAY))?;
        let sample = answers::write(rng.random::<f64>().powf(0.7), &mut uses, &mut rng);
        hand_in(conn, &setup, &student, std::slice::from_ref(&sample.text))?;
        deserved.insert(sample.text, sample.levels);
        student.now = today - DAY;
        students.push((students.len(), student));
        Ok(())
    })?;
    each(demo, &students, |conn, (i, actor)| {
        let leniency = 0.11 * rng.sample::<f64, _>(StandardNormal) + 0.04;
        for number in 0..[REVIEWS_EACH / 2, 0, 1].get(*i).copied().unwrap_or(REVIEWS_EACH) {
            let student = students::acting(conn, &setup, actor)?;
            let review = allocation::take(conn, &assignment, actor, &student)?;
            let student = students::acting(conn, &setup, actor)?;
            let text = reviews::sheet(conn, &assignment, &student, review, actor.now)?.text;
            let rating = rate(&assignment, &deserved[&text], leniency, number, &mut rng);
            // One student rushes, so that the teacher has someone to look at.
            let is_hasty = *i == HASTY;
            let rating = if is_hasty { Rating { comment: "Good.".to_owned(), ..rating } } else { rating };
            let seconds = if is_hasty { rng.random_range(5..20) } else { rng.random_range(150..900) };
            let later = Actor::new(actor.activity, actor.member.clone(), actor.role, actor.now + seconds);
            reviews::finish(conn, &assignment, &later, &student, review, &rating)?;
            effects::finish(conn, &later)?;
        }
        Ok(effects::finish(conn, actor)?)
    })
}

fn launch(conn: &mut Conn, demo: &Demo, user: usize, link: usize, now: Time) -> Result<(Activity, Actor)> {
    let expected = Expected { platform: &demo.site.platform(), nonce: "", tool_url: &demo.app.public_url };
    let launch = Launch::from_claims(&demo.site.claims(user, link, false, ""), &expected, demo.app.clock.now())?;
    let Target::Link(link) = &launch.target else { anyhow::bail!("the launch names no activity") };
    let (activity, member) = enrolment::enter(conn, demo.platform, &launch, link, 1, now)?;
    gradebook::follow_launch(conn, &activity, &launch, now)?;
    let activity = activities::find(conn, activity.id)?.context("the activity was not saved")?;
    let course = courses::get(conn, activity.course_id)?;
    let member = members::find(conn, course.id, member)?;
    let actor = Actor::identify(conn, &course, &activity, member, launch.person.role == Some(Role::Instructor), now)?;
    Ok((activity, actor))
}

/// The reviewer's review with this `number`.
fn rate(assignment: &Assignment, deserved: &[f64], leniency: f64, number: usize, rng: &mut ChaCha8Rng) -> Rating {
    let level = |deserved: &f64| {
        let noise: f64 = rng.sample(StandardNormal);
        (deserved + 4.0 * (leniency + 0.09 * noise)).round().clamp(0.0, 4.0)
    };
    let levels: Vec<Option<f64>> = deserved.iter().map(level).map(Some).chain([None]).collect();
    let total = assignment.rubric.total(&levels).unwrap_or_default();
    // Two sentences of the same tone, and other ones in each of their reviews.
    let sentences = COMMENTS[usize::from(total > 45.0) + usize::from(total > 75.0)];
    let comment = [number, number + 1].map(|i| sentences[i % sentences.len()]).join(" ");
    Rating { levels, comment, ..Rating::blank(assignment) }
}

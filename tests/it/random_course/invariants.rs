//! What must hold after every step.

use super::class::{Class, Kind};
use super::snapshot::{Seen, Snapshot};
use super::steps::{Outcome, Reach};
use crate::support::sum;

/// Pages, the roll, the download and the gradebook agree on each deadline, lock, count and grade.
pub fn all_agree(class: &Class, now: &Snapshot) {
    for seen in now.present() {
        agree_on_grades(class, now, seen);
        if class.kind != Kind::Workshop {
            agree_on_deadline(now, seen);
            agree_on_lock(seen);
        }
        if class.kind.is_reviewed_here() {
            agree_on_reviews(now, seen);
        }
    }
    let answers = now.present().filter(|seen| seen.answer.is_some()).count();
    let erased = now.students.len() - now.present().count();
    let counted = numbers(&now.overview.texts(".stats b")[0]);
    assert!(counted[0] <= counted[1] && counted[0] <= answers + erased, "Overview counts {counted:?} answers");
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(' ').filter_map(|word| word.parse().ok()).collect()
}

fn agree_on_grades(class: &Class, now: &Snapshot, seen: &Seen) {
    let name = &seen.name;
    let shown = |texts: Vec<String>| texts.iter().filter_map(|text| text.parse().ok()).collect::<Vec<f64>>();
    let proposed = seen.number("Proposed grade");
    assert_eq!(shown(now.grades.in_row(name, "td b")).pop(), proposed, "the Grades page and the download, for {name}");
    if let Some((page, proposed)) = seen.answer.as_ref().zip(proposed).filter(|_| class.kind != Kind::Quiz) {
        let cards = shown(page.texts(".grade b"));
        assert!(cards.contains(&proposed), "the answer's page has {cards:?} and the download {proposed}, for {name}");
    }
    let released = seen.number("Released grade");
    assert_eq!(shown(seen.home.texts(".grade b")).pop(), released, "the result and the download, for {name}");
    if let (Kind::Weighted, [lines @ .., grade]) = (class.kind, &sum(&seen.home)[..]) {
        let total = if seen.home.has("your-grade-rounded") { &lines[..lines.len() - 1] } else { lines };
        assert!((total.iter().sum::<f64>() - grade).abs() < 0.501, "the sum of {name} is {lines:?}, not {grade}");
        assert_eq!(Some(*grade), released, "the sum and the download, for {name}");
    }
    let highest = [seen.number("Out of").unwrap(), 100.0];
    for ((in_moodle, released), highest) in seen.gradebook.iter().zip(seen.released()).zip(highest) {
        let hundredths = |grade: f64| (grade * 100.0).round();
        let in_moodle = in_moodle.map(|share| hundredths(share * highest));
        assert_eq!(in_moodle, released.map(hundredths), "the gradebook and the download, for {name}");
    }
}

fn agree_on_deadline(now: &Snapshot, seen: &Seen) {
    let name = &seen.name;
    let start = seen.calendar.html.lines().find_map(|line| line.strip_prefix("DTSTART:")).unwrap();
    let due = jiff::civil::DateTime::strptime("%Y%m%dT%H%M%SZ", start.trim()).unwrap();
    let due = due.strftime("%-d %b %Y, %H:%M").to_string();
    let own_date = now.class_list.in_row(name, "td small.muted").pop();
    if seen.remark("excused").is_none() {
        assert_eq!(own_date.is_some(), seen.remark("extension").is_some(), "the class list and download, for {name}");
    }
    assert!(own_date.as_ref().is_none_or(|date| date.contains(&due)), "{own_date:?} is not {due}, for {name}");
    if seen.can_write() {
        assert!(seen.home.text().contains(&due), "the home page of {name} lacks {due}: {}", seen.home.text());
    }
}

fn agree_on_lock(seen: &Seen) {
    let invitations = ["start-writing", "continue-your-draft", "change-your-answer"];
    let is_invited = invitations.iter().any(|id| seen.home.has(id));
    assert_eq!(is_invited, seen.can_write(), "the home page and the answer's form, for {}", seen.name);
}

fn agree_on_reviews(now: &Snapshot, seen: &Seen) {
    let name = &seen.name;
    let listed = numbers(&now.class_list.in_row(name, "td.num")[0]);
    if let [given, asked] = listed[..] {
        assert_eq!(Some(given as f64), seen.number("Reviews given"), "the class list and the download, for {name}");
        for total in seen.home.attributes(".steps progress", "max") {
            assert_eq!(total, asked.to_string(), "what the home page and the class list ask of {name}");
            assert!(seen.is_offered_a_review(), "{name} owes a review, and is offered none");
        }
    }
}

/// Only a release changes a released grade, and only for those whom it listed.
pub fn only_a_release_changes_grades(outcome: &Outcome, before: &Snapshot, after: &Snapshot) {
    for (old, new) in pairs(before, after).map(|(_, old, new)| (old, new)) {
        let is_listed = outcome.released_for.contains(&new.name);
        assert!(is_listed || old.released() == new.released(), "the released grade of {} has changed", new.name);
        let is_as_proposed = |kind: usize| [old.released()[kind], new.proposed()[kind]].contains(&new.released()[kind]);
        assert!(is_as_proposed(0) && is_as_proposed(1), "{} was not given what is proposed", new.name);
    }
}

/// A refusal changes nothing, nor does a decision with its inverse. Any other step reaches only those whom it is about.
pub fn others_are_untouched(kind: Kind, outcome: &Outcome, before: &Snapshot, after: &Snapshot) {
    for (pupil, old, new) in pairs(before, after) {
        let name = &new.name;
        match &outcome.reach {
            Reach::Refused => assert_eq!(old.download, new.download, "a refusal has changed {name}"),
            Reach::Undone => assert_eq!(old.proposed(), new.proposed(), "undoing it has changed the grades of {name}"),
            Reach::Only(concerned) if !concerned.contains(&pupil) => {
                // Where reviewing is a part of the grade, a student's duties and reviews reach it too.
                let for_reviewing = [old, new].map(|seen| seen.proposed()[1].filter(|_| kind == Kind::Weighted));
                let is_same = old.proposed()[0] == new.proposed()[0] || for_reviewing[0] != for_reviewing[1];
                assert!(is_same, "it was not about {name}, whose grade has changed");
                assert_eq!(old.remark("days late"), new.remark("days late"), "it was not about {name}");
            }
            Reach::Only(_) | Reach::Everyone => {}
        }
    }
}

/// Nothing handed in is lost, and each review and teacher's grade belongs to the text that is shown.
pub fn no_work_is_lost(outcome: &Outcome, before: &Snapshot, after: &Snapshot) {
    for (pupil, old, new) in pairs(before, after) {
        let expected = outcome.texts.iter().find(|(author, _)| *author == pupil).map(|(_, text)| text.clone());
        assert_eq!(new.text(), expected.or(old.text()), "the answer of {}", new.name);
        let Some((page, text)) = new.answer.as_ref().zip(new.text()) else { continue };
        // Reviewers and teachers quote the text that they read.
        for quoted in page.texts("blockquote, .result .text").iter().filter_map(|it| it.split("I read «").nth(1)) {
            assert!(quoted.starts_with(&format!("{text}»")), "{} has {text}, and is graded on {quoted}", new.name);
        }
    }
}

fn pairs<'a>(before: &'a Snapshot, after: &'a Snapshot) -> impl Iterator<Item = (usize, &'a Seen, &'a Seen)> {
    let both = before.students.iter().zip(&after.students).enumerate();
    both.filter_map(|(pupil, (old, new))| Some((pupil, old.as_ref()?, new.as_ref()?)))
}

//! Taking each kind of step through the pages, and what the model expects of it.

use peerloom::clock::{DAY, HOUR};

use super::class::{Class, Kind, SIZE};
use super::draw::{Action, Step};
use super::snapshot::{Seen, Snapshot, has_button};
use crate::support::quiz::work_through;
use crate::support::rubric::rate;
use crate::support::{Form, Page, date};

#[derive(Debug)]
pub struct Outcome {
    pub reach: Reach,
    /// The students whose answer is now this text.
    pub texts: Vec<(usize, String)>,
    /// The names that a release listed.
    pub released_for: Vec<String>,
}

/// Whose proposed grade a step may change.
#[derive(Debug)]
pub enum Reach {
    Refused,
    Undone,
    Only(Vec<usize>),
    Everyone,
}

impl From<Reach> for Outcome {
    fn from(reach: Reach) -> Self {
        Self { reach, texts: Vec::new(), released_for: Vec::new() }
    }
}

/// Whether the form went through. Anything but that or a refusal is a fault.
fn accepted(page: &Page) -> bool {
    assert!([200, 409, 422].contains(&page.status), "{}: {}", page.status, page.text());
    page.status == 200
}

impl Step {
    pub async fn take(&self, class: &mut Class, before: &Snapshot) -> Outcome {
        for (pupil, seen) in class.pupils.iter_mut().zip(&before.students) {
            pupil.texts.extend(seen.as_ref().and_then(Seen::text));
        }
        let Some(seen) = &before.students[self.pupil] else { return self.come_back(class).await };
        let team = before.with_teammates(self.pupil);
        let later = date(class.world.now().max(class.start + 2 * DAY) + (1 + self.amount as i64) * DAY);
        let mut outcome = match self.action {
            Action::HandIn => self.hand_in(class, seen, team).await,
            Action::AttachFile => self.attach_file(seen).await,
            Action::Review => review(class, before).await,
            Action::Appeal if has_button(&seen.home, "Send appeal") => {
                assert!(accepted(&seen.home.press("Send appeal", &[("reason", "Look again")]).await));
                Reach::Only(Vec::new()).into()
            }
            Action::Appeal => Reach::Refused.into(),
            Action::Extend => self.except(class, &[("answers_due", &later)], team).await,
            Action::ExtendReviews => {
                let later = date(class.start + (7 + self.amount as i64) * DAY);
                self.except(class, &[("reviews_due", &later)], Vec::new()).await
            }
            Action::Excuse => {
                let tick = if seen.remark("excused").is_some() { "" } else { "on" };
                self.except(class, &[("excused", tick)], vec![self.pupil]).await
            }
            Action::Adjust => {
                let points = (self.amount as f64 / 2.0 - 1.0).to_string();
                self.except(class, &[("adjustment", &points), ("reason", "Agreed")], vec![self.pupil]).await
            }
            Action::MoveTeam => self.move_team(class, before).await,
            Action::ChangeDates => self.change_dates(class).await,
            Action::ChangeWeight => {
                self.change_setting(class, "criterion0-weight", ["0", "10", "45", "60", "90"]).await
            }
            Action::ChangeGrading if self.pupil.is_multiple_of(2) => {
                self.change_setting(class, "reviewing_share", ["10", "20", "25", "40", "50"]).await
            }
            Action::ChangeGrading => {
                self.change_setting(class, "rounding", ["whole", "halves", "tenths", "hundredths", "whole"]).await
            }
            Action::Vote if has_button(&seen.home, "Helpful") => {
                assert!(accepted(&seen.home.press(["Helpful", "Not helpful"][self.amount % 2], &[]).await));
                Reach::Only(Vec::new()).into()
            }
            Action::Vote => Reach::Refused.into(),
            Action::Override => self.grade_answer(class, seen, team).await,
            Action::HideAnswer => self.press_on_answer(seen, "Hide it", "Show it again", Vec::new()).await,
            Action::LeaveOut => self.leave_out(seen, team).await,
            Action::Decide => release_through(&class.teacher.open("/requests").await, "Release the change").await,
            Action::RewriteInWorkshop => self.rewrite(class).await,
            Action::OverrideInWorkshop => self.override_in_workshop(class).await,
            Action::Erase => {
                assert!(accepted(&class.about(self.pupil).await.press("Erase their", &[("confirm", "on")]).await));
                class.pupils[self.pupil].erased = true;
                Reach::Only(Vec::new()).into()
            }
            Action::Grade => grade_all(class, before).await,
            Action::Release => release(class, before, "/release").await,
            Action::Regrade => release(class, before, "/release?regrade").await,
            Action::ReleaseOne => release_through(&class.about(self.pupil).await, "Release this change").await,
            Action::Wait | Action::PassDeadline => {
                let to_deadline = class.start + 2 * DAY + HOUR - class.world.now();
                let wait = if self.action == Action::Wait { 7 * HOUR * (1 + self.amount as i64) } else { to_deadline };
                class.pass(wait.max(0)).await;
                class.launch_again().await;
                // Marking opens for short answers when their time is up.
                if class.kind == Kind::Quiz { Reach::Everyone } else { Reach::Only(Vec::new()) }.into()
            }
        };
        // Until a release, the model for short answers learns from every text and mark.
        if class.kind == Kind::Quiz
            && let Reach::Only(concerned) = &mut outcome.reach
        {
            let ungraded = |i: &usize| before.students[*i].as_ref().is_some_and(|seen| seen.released()[0].is_none());
            concerned.extend((0..SIZE).filter(ungraded));
        }
        outcome
    }

    /// Whoever was erased stays out.
    async fn come_back(&self, class: &Class) -> Outcome {
        assert_eq!(class.world.launch(class.pupils[self.pupil].user).await.status, 403, "an erased student is back");
        Reach::Refused.into()
    }

    async fn hand_in(&self, class: &mut Class, seen: &Seen, team: Vec<usize>) -> Outcome {
        let text = class.new_text();
        let sent = if seen.can_write() {
            seen.own_answer.press("Hand in", &[("text", &text)]).await
        } else {
            let token = seen.home.field("token");
            let rubric = class.teacher.open("/preview").await.field("rubric");
            let fields = [("token", token.as_str()), ("rubric", &rubric), ("text", &text)];
            seen.home.browser.post(&(seen.home.base() + "/answer"), &fields).await
        };
        assert_eq!(accepted(&sent), seen.can_write(), "the form and the hand-in disagree: {}", sent.text());
        if !seen.can_write() {
            return Reach::Refused.into();
        }
        Outcome { texts: team.iter().map(|&author| (author, text.clone())).collect(), ..Reach::Only(team).into() }
    }

    /// The file waits for their next hand-in. Until then only they can read it.
    async fn attach_file(&self, seen: &Seen) -> Outcome {
        let words = format!("Notes {} of {}", self.amount, seen.name);
        let sent = seen.home.upload("/answer/files", "notes.txt", words.as_bytes()).await;
        assert_eq!(accepted(&sent), seen.can_write(), "the form and the upload disagree: {}", sent.text());
        if seen.can_write() {
            let links = seen.home.open("/answer").await.attributes("#files a", "href");
            let newest = seen.home.url.join(links.last().unwrap()).unwrap();
            assert_eq!(seen.home.browser.get(newest.as_str()).await.html, words);
            assert!(links.len() <= 2, "a file of the same name has not been replaced");
        }
        Reach::Only(Vec::new()).into()
    }

    /// Changes some fields of the student's exceptions.
    async fn except(&self, class: &Class, changes: Form<'_>, concerned: Vec<usize>) -> Outcome {
        let form = class.about(self.pupil).await;
        self.change_form(class, &form, "Save exceptions", changes, Reach::Only(concerned)).await
    }

    async fn change_form(&self, class: &Class, form: &Page, button: &str, changes: Form<'_>, reach: Reach) -> Outcome {
        if !accepted(&form.press(button, changes).await) {
            return Reach::Refused.into();
        } else if !self.undo {
            return reach.into();
        }
        class.pass(1).await;
        let old: Vec<String> = changes.iter().map(|(name, _)| form.field(name)).collect();
        let inverse: Vec<_> = changes.iter().zip(&old).map(|((name, _), value)| (*name, value.as_str())).collect();
        let undone = form.browser.get(form.url.as_str()).await.press(button, &inverse).await;
        if accepted(&undone) { Reach::Undone } else { reach }.into()
    }

    async fn change_dates(&self, class: &Class) -> Outcome {
        let path = if class.kind == Kind::Quiz { "/questions" } else { "/settings" };
        let due = date(class.start + (2 + self.amount as i64) * DAY / 2);
        let form = class.teacher.open(path).await;
        self.change_form(class, &form, "Save settings", &[("answers_due", &due)], Reach::Everyone).await
    }

    async fn change_setting(&self, class: &Class, field: &str, values: [&str; 5]) -> Outcome {
        let form = class.teacher.open("/settings").await;
        self.change_form(class, &form, "Save settings", &[(field, values[self.amount])], Reach::Everyone).await
    }

    async fn move_team(&self, class: &Class, before: &Snapshot) -> Outcome {
        let name = ["Red", "Red", "Blue", "Blue", ""][self.amount];
        let moved = class.about(self.pupil).await.press("Save exceptions", &[("team", name), ("new_team", name)]).await;
        if !accepted(&moved) {
            return Reach::Refused.into();
        }
        // Whoever had no answer now shares the team's.
        let is_member = |i: &usize| before.students[*i].as_ref().and_then(Seen::team) == Some(&format!("team: {name}"));
        let team: Vec<usize> = (0..SIZE).filter(is_member).chain([self.pupil]).collect();
        let text = team.iter().find_map(|&member| before.text_of(member));
        let concerned = team.iter().copied().filter(|&i| i == self.pupil || before.text_of(i).is_none()).collect();
        let texts = team.iter().filter_map(|&member| Some((member, text.clone()?))).collect();
        Outcome { texts, ..Reach::Only(concerned).into() }
    }

    async fn grade_answer(&self, class: &Class, seen: &Seen, team: Vec<usize>) -> Outcome {
        let Some(page) = seen.answer.as_ref().filter(|page| has_button(page, "Save grade")) else {
            return Reach::Refused.into();
        };
        let mark = (2 * self.amount).to_string();
        let comment = format!("I read «{}»", seen.text().unwrap());
        let (level, undo) = match class.kind {
            Kind::Peer => (("level4", mark.as_str()), "Withdraw"),
            Kind::Weighted => (("level5", mark.as_str()), "Withdraw"),
            Kind::Workshop => (("level1", mark.as_str()), "Withdraw"),
            Kind::Quiz => (("level", ["0", "1"][self.amount % 2]), "Undo grade"),
        };
        let saved = page.press("Save grade", &[level, ("comment", &comment)]).await;
        if !accepted(&saved) {
            Reach::Refused.into()
        } else if self.undo && !has_button(page, undo) {
            assert!(accepted(&saved.press(undo, &[]).await));
            Reach::Undone.into()
        } else {
            Reach::Only(team).into()
        }
    }

    async fn leave_out(&self, seen: &Seen, team: Vec<usize>) -> Outcome {
        match &seen.answer {
            Some(page) if has_button(page, "Restore") => {
                assert!(accepted(&page.press("Restore", &[]).await));
                Reach::Only(team).into()
            }
            _ => self.press_on_answer(seen, "Leave it out", "Restore", team).await,
        }
    }

    async fn press_on_answer(&self, seen: &Seen, button: &str, inverse: &str, concerned: Vec<usize>) -> Outcome {
        let Some(page) = seen.answer.as_ref().filter(|page| has_button(page, button)) else {
            return Reach::Refused.into();
        };
        let pressed = page.press(button, &[]).await;
        assert!(accepted(&pressed));
        if !self.undo {
            return Reach::Only(concerned).into();
        }
        assert!(accepted(&pressed.press(inverse, &[]).await));
        Reach::Undone.into()
    }

    async fn rewrite(&self, class: &mut Class) -> Outcome {
        let text = class.new_text();
        {
            let submission = &mut class.world.site().workshops[0].submissions[self.pupil];
            submission.html.clone_from(&text);
            submission.modified_at += 1;
        }
        read_workshop(class).await;
        Outcome { texts: vec![(self.pupil, text)], ..Reach::Only(vec![self.pupil]).into() }
    }

    async fn override_in_workshop(&self, class: &Class) -> Outcome {
        let set =
            |grade| std::mem::replace(&mut class.world.site().workshops[0].submissions[self.pupil].overridden, grade);
        let earlier = set(Some(20.0 * self.amount as f64 + 5.0));
        read_workshop(class).await;
        if !self.undo || earlier.is_some() {
            return Reach::Only(vec![self.pupil]).into();
        }
        set(None);
        read_workshop(class).await;
        Reach::Undone.into()
    }
}

async fn read_workshop(class: &Class) {
    class.teacher.open("/workshop").await.press("Read it again", &[]).await;
    class.world.settle().await;
}

/// Everyone asks for a review, and those who get one send it.
async fn review(class: &Class, before: &Snapshot) -> Outcome {
    let mut concerned = Vec::new();
    for pupil in class.pupils.iter().filter(|pupil| !pupil.erased) {
        let home = pupil.home.open("").await;
        let is_offered = !home.texts("form[action$='/reviews'] button").is_empty();
        let sheet = home.browser.post(&(home.base() + "/reviews"), &[("token", &home.field("token"))]).await;
        // A result page does not offer extra reviews.
        assert!(accepted(&sheet) == is_offered || home.has("why-this-grade"), "home and allocator, for {}", pupil.name);
        if !is_offered {
            continue;
        }
        let text = sheet.texts(".answer").remove(0);
        assert!(!pupil.texts.contains(&text), "{} is to review their own work", pupil.name);
        let authors: Vec<usize> = (0..SIZE).filter(|&i| before.text_of(i).as_ref() == Some(&text)).collect();
        assert!(!authors.is_empty(), "{} is to review \"{text}\", which is nobody's answer", pupil.name);
        let number: usize = text.split(' ').nth(1).unwrap().parse().unwrap();
        let mark = 3 * number + pupil.user;
        let levels =
            if class.kind == Kind::Weighted { [mark % 4, number % 4, 2, 1, 3] } else { [2, 1, 0, 2, mark % 11] };
        let sent = rate(&sheet, "Send", &levels, &[("comment", &format!("I read «{text}»"))]).await;
        assert_eq!(sent.status, 200, "{}", sent.text());
        concerned.extend(authors);
    }
    Reach::Only(concerned).into()
}

/// Runs grading, or marks every short answer that is waiting.
async fn grade_all(class: &Class, before: &Snapshot) -> Outcome {
    if class.kind == Kind::Quiz {
        work_through(class.teacher.open("/mark?q=1").await, SIZE, |text| ["Right", "Wrong"][text.len() % 2]).await;
        return Reach::Everyone.into();
    } else if class.kind == Kind::Workshop {
        read_workshop(class).await;
    }
    class.world.run(&class.teacher, class.method).await;
    if before.is_released() { Reach::Only(Vec::new()) } else { Reach::Everyone }.into()
}

async fn release(class: &Class, before: &Snapshot, path: &str) -> Outcome {
    let mut reach = Reach::Only(Vec::new());
    if !before.is_released() || path != "/release" || class.kind == Kind::Quiz {
        grade_all(class, before).await;
        reach = Reach::Everyone;
    } else if class.kind == Kind::Workshop {
        read_workshop(class).await;
    }
    let plan = class.teacher.open(path).await;
    if !has_button(&plan, "Release") {
        return reach.into();
    }
    let released = plan.press("Release", &[("confirm_columns", "on")]).await;
    assert_eq!(released.status, 200, "{}", released.text());
    // The first release lists nobody, as it is for the whole class.
    let listed = plan.texts("tbody th").concat();
    let names = class.pupils.iter().map(|pupil| pupil.name.clone());
    Outcome {
        released_for: names.filter(|name| !before.is_released() || listed.contains(name)).collect(),
        ..reach.into()
    }
}

/// Releases the changes that a page lists for one student and their team.
async fn release_through(page: &Page, button: &str) -> Outcome {
    if !has_button(page, button) {
        return Reach::Refused.into();
    }
    assert!(accepted(&page.press(button, &[("reply", "I have looked again")]).await));
    Outcome { released_for: page.texts("form li bdi"), ..Reach::Only(Vec::new()).into() }
}

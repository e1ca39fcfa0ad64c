//! What a change of settings changed, for the log.

use crate::clock::Time;
use crate::course::activity::{Assignment, Quiz, Setup};
use crate::language::{Phrase, Wording, say};

/// A setting's name and its value. A text is only compared, as it is too long to repeat.
enum Setting {
    Value(Phrase, Phrase),
    Text(Phrase, String),
}

/// Empty if nothing differs.
pub(super) fn between(before: &Setup, after: &Setup) -> Phrase {
    let change = |pair| match pair {
        (Setting::Value(name, old), Setting::Value(_, new)) if old != new => {
            Some(say("log-setting-changed").with("name", name).with("before", old).with("after", new))
        }
        (Setting::Text(name, old), Setting::Text(_, new)) if old != new => Some(name),
        _ => None,
    };
    Phrase::join(list(before).into_iter().zip(list(after)).filter_map(change), "; ")
}

fn value(name: Phrase, value: impl Wording) -> Setting {
    Setting::Value(name, value.into_phrase())
}

fn switch(name: Phrase, is_on: bool) -> Setting {
    Setting::Value(name, if is_on { say("yes-inline") } else { say("no-inline") })
}

fn text(name: Phrase, value: &impl std::fmt::Debug) -> Setting {
    Setting::Text(name, format!("{value:?}"))
}

fn list(setup: &Setup) -> Vec<Setting> {
    let schedule = setup.schedule();
    let date = |time: Option<Time>| time.map_or("–".into_phrase(), |time| schedule.show(time));
    let mut settings = vec![
        switch(say("draft"), schedule.is_draft),
        value(say("opens"), date(schedule.opens_at)),
        value(say("answers-due"), date(Some(schedule.answers_due))),
        switch(say("setting-answering-ended"), schedule.ended_at.is_some()),
        value(say("time-zone"), &schedule.time_zone),
        switch(say("setting-late-answers"), schedule.accept_late),
        value(say("grace-period-in-minutes"), schedule.policy.grace_minutes),
        value(say("late-penalty-of-highest-grade-per-day"), schedule.policy.late_penalty),
        value(say("days-to-appeal"), schedule.policy.appeal_days),
        value(say("largest-team-that-students-may-form"), schedule.policy.team_size),
    ];
    settings.extend(match setup {
        Setup::Peer(Assignment { settings, rubric, .. }) => vec![
            value(say("reviews-due"), date(Some(settings.reviews_due))),
            value(say("reviews-by-each-student"), settings.reviews_each),
            value(say("method"), format!("{:?}", settings.method).to_lowercase()),
            switch(say("setting-grade-for-reviewing"), settings.grade_reviewing),
            value(say("highest-grade"), settings.grading.scale(rubric).range().max),
            value(say("rounding"), settings.grading.rounding.name()),
            value(say("reviewing-share"), settings.grading.reviewing_share),
            value(say("highest-grade-for-reviewing"), settings.grading.reviewing_out_of.unwrap_or(100.0)),
            switch(say("setting-comments-count"), settings.grading.counts_comments),
            switch(say("self-assessment"), settings.self_assessment),
            value(say("students-who-review"), settings.load.reviewers),
            value(say("answers-reviewed"), settings.load.answers),
            value(say("pass-mark"), settings.load.pass_mark),
            text(say("workshop"), &settings.workflow),
            text(say("question"), &rubric.question),
            text(say("guidance"), &rubric.guidance),
            text(say("model-answer"), &rubric.model_answer),
            text(say("criteria"), &(&rubric.criteria, rubric.counts_from_lowest)),
            text(say("comments"), &rubric.comments),
            text(say("overall-mark"), &(&rubric.overall, rubric.adds_up)),
        ],
        Setup::Quiz(Quiz { settings, paper, .. }) => vec![
            switch(say("setting-show-model-answers"), settings.show_answers),
            value(say("points"), paper.out_of()),
            text(
                say("method"),
                &settings.clusters.iter().enumerate().filter(|(_, it)| it.is_some()).collect::<Vec<_>>(),
            ),
            text(say("instructions-for-students"), &paper.instructions),
            text(say("questions"), &paper.questions),
        ],
    });
    settings
}

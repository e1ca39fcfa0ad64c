//! The log of decisions: what can be decided, and reading it back.

use std::collections::HashMap;

use crate::clock::Time;
use crate::course::Result;
use crate::language::{Phrase, Wording, say};
use crate::store::activities::Activity;
use crate::store::audit::{self, Event, Selection};
use crate::store::{Conn, MemberId, StoredPhrase, members};

/// Makes `Topic` and `Action` from one table. A message's id is what is stored, so it must never change.
macro_rules! actions {
    ($($topic:ident { $($action:ident = $phrase:expr,)* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Topic { $($topic,)* }

        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Action { $($($action,)*)* }

        impl Topic {
            pub fn actions(self) -> &'static [Action] {
                match self { $(Self::$topic => &[$(Action::$action,)*],)* }
            }
        }

        impl Action {
            pub fn phrase(self) -> Phrase {
                match self { $($(Self::$action => $phrase,)*)* }
            }
        }
    };
}

actions! {
    Settings {
        SetUp = say("saved-the-settings"),
        ChangedSettings = say("changed-settings"),
        AddedExample = say("added-an-example"),
        RemovedExample = say("removed-an-example"),
        OwnerAdded = say("owner-added"),
        OwnerRemoved = say("owner-removed"),
        StartedCohort = say("started-new-cohort"),
        RestoredCohort = say("brought-this-cohort-back"),
    }
    Students {
        SetAnswerDeadline = say("set-deadline-for-answer"),
        SetReviewsDeadline = say("set-deadline-for-reviews"),
        Excused = say("log-excused"),
        EndedExcuse = say("ended-the-excuse"),
        WaivedPenalty = say("waived-late-penalty"),
        RestoredPenalty = say("restored-late-penalty"),
        Adjusted = say("adjusted-the-grade"),
        RemovedAdjustment = say("removed-the-adjustment"),
        FreedReviews = say("freed-their-reviews"),
        SetTeam = say("set-the-team"),
        HandedInFor = say("handed-in-for-student"),
        Erased = say("erased-persons-data"),
        ErasedByOperator = say("was-erased-by-operator"),
        OverrideReplacedPenalty = say("let-workshops-override-replace-any-penalty"),
    }
    Grading {
        RanGrading = say("ran-grading"),
        Graded = say("log-graded"),
        WithdrewGrade = say("withdrew-teachers-grade"),
        GradedReviewing = say("graded-the-reviewing"),
        Marked = say("log-marked"),
        UndidMark = say("undid-a-mark"),
        BeganAudit = say("began-an-audit"),
    }
    Requests {
        Appealed = say("appealed"),
        UpheldAppeal = say("changed-grade-on-appeal"),
        DeclinedAppeal = say("kept-grade-on-appeal"),
        HidAnswer = say("hid-answer-from-reviewers"),
        ShowedAnswer = say("let-answer-be-shown"),
        ShowedReview = say("let-one-of-their-reviews-stand"),
        HidComment = say("hid-comment-of-one-of-their-reviews"),
        ModeratedReviewOfAnswer = say("decided-on-a-review-of-their-answer"),
        LeftOutReview = say("left-out-one-of-their-reviews"),
    }
    Releases {
        ReleasedClass = say("released-grades-to-class"),
        RegradedClass = say("regraded-the-class"),
        ReleasedWithClass = say("released-with-the-class"),
        Released = say("log-released"),
        ConfirmedUnread = say("confirmed-grades-from-text"),
        AcceptedAudit = say("accepted-audits-figure"),
        ConfirmedColumns = say("confirmed-workshops-columns-not"),
        ReplacedEntry = say("chose-to-replace-moodles-entry"),
        KeptEntry = say("chose-to-keep-moodles-entry"),
        SentAgain = say("sent-grades-again"),
    }
    Imports {
        ImportedResponses = say("imported-responses"),
        ImportedBackup = say("imported-workshop-backup"),
        ConnectedWorkshop = say("connected-a-workshop"),
        DisconnectedWorkshop = say("disconnected-the-workshop"),
        ReadWorkshop = say("asked-to-read-the-workshop"),
        ReadOverride = say("read-workshops-override"),
        ReadOverrideRemoved = say("read-that-workshops-override-was-removed"),
        ChoseWorkshop = say("chose-to-send-grades-into-workshop"),
        ChoseColumn = say("chose-send-grades-activitys-column"),
    }
}

/// Their details are a record for the operator.
const TECHNICAL: [Action; 3] = [Action::SetUp, Action::RanGrading, Action::ConfirmedUnread];

pub struct LogEntry {
    pub at: Time,
    pub actor: String,
    pub what: Phrase,
    /// Empty unless it concerns one person.
    pub subject: String,
}

/// What has been decided about someone, newest first.
pub fn about(conn: &mut Conn, activity: &Activity, subject: MemberId) -> Result<Vec<LogEntry>> {
    let events = audit::about(conn, activity.id, subject)?;
    entries(conn, activity, events)
}

/// Newest first. A release for the class is one entry, and its single grades show only when `people` are named.
pub fn page(
    conn: &mut Conn,
    activity: &Activity,
    actions: Option<&[Action]>,
    people: Option<Vec<MemberId>>,
    rows: std::ops::Range<i64>,
) -> Result<Vec<LogEntry>> {
    let stored = |actions: &[Action]| actions.iter().map(|action| StoredPhrase::new(action.phrase())).collect();
    let except_actions = stored(if people.is_none() { &[Action::ReleasedWithClass] } else { &[] });
    let wanted = Selection { actions: actions.map(stored), except_actions, people };
    let events = audit::page(conn, activity.id, &wanted, rows.start, rows.end - rows.start)?;
    entries(conn, activity, events)
}

fn entries(conn: &mut Conn, activity: &Activity, events: Vec<Event>) -> Result<Vec<LogEntry>> {
    let ids: Vec<MemberId> =
        events.iter().flat_map(|event| [Some(event.actor_id), event.subject_id]).flatten().collect();
    let people = members::among(conn, activity.course_id, &ids)?;
    let names: HashMap<MemberId, String> = people.iter().map(|member| (member.id, member.display_name())).collect();
    let name = |id: Option<MemberId>| id.and_then(|id| names.get(&id)).cloned().unwrap_or_default();
    let entry = |event: Event| {
        let action = event.action.into_phrase();
        let is_technical = TECHNICAL.iter().any(|it| it.phrase() == action);
        let detail = if is_technical { Phrase::NONE } else { event.detail.into_phrase() };
        LogEntry {
            at: event.created_at,
            actor: name(Some(event.actor_id)),
            what: Phrase::join([action, detail], ": "),
            subject: name(event.subject_id),
        }
    };
    Ok(events.into_iter().map(entry).collect())
}

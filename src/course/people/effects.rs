//! The last step of every change. It derives all that follows from whom the change affected.
//!
//! Nothing else writes the review queue, the count of changed texts or the journal that the roll follows.

use super::students::BATCH;
use crate::clock::Time;
use crate::course::activity::{Actor, Affected};
use crate::course::rules::PeerSettings;
use crate::course::{Error, Result};
use crate::store::activities::{self, Activity, ActivityKind};
use crate::store::members::{Member, Standing};
use crate::store::queue::{self, Authorship, Place, Pool};
use crate::store::{self, ActivityId, AnswerId, Conn, CourseId, TeamId, answers, journal, reviews};

/// In a group with this many answers to review, one more or less changes what nobody is asked for.
const PLENTY: usize = 100;

/// Ends the change that `actor` has made. The caller holds the activity's lock.
pub fn finish(conn: &mut Conn, actor: &Actor) -> Result<()> {
    let affected = std::mem::take(&mut *actor.affects());
    follow(conn, actor.activity, affected, actor.now)
}

/// The same, for a change that has left the row of the `activity` as it was.
pub fn finish_within(conn: &mut Conn, actor: &Actor, activity: &Activity) -> Result<()> {
    let affected = std::mem::take(&mut *actor.affects());
    derive(conn, activity, affected, actor.now)
}

/// The same, for a change that no person in the activity made.
pub fn follow(conn: &mut Conn, id: ActivityId, affected: Affected, now: Time) -> Result<()> {
    if affected == Affected::default() {
        return Ok(());
    }
    let activity = activities::find(conn, id)?.ok_or(Error::NotFound)?;
    derive(conn, &activity, affected, now)
}

/// The same, after a large release. It changes no place in the review queue.
pub fn follow_release(conn: &mut Conn, id: ActivityId) -> Result<()> {
    Ok(journal::note(conn, id, &[journal::EVERYONE])?)
}

fn derive(conn: &mut Conn, activity: &Activity, mut affected: Affected, now: Time) -> Result<()> {
    let id = activity.id;
    if affected.texts > 0 && activity.kind == ActivityKind::Quiz {
        activities::count_text_changes(conn, id, affected.texts)?;
    }
    affected.everyone |= affected.students.len() + affected.answers.len() > BATCH;
    let mut authorships = queue::authorships(conn, id, (!affected.everyone).then_some(&affected.answers))?;
    if !affected.everyone {
        affected.students.retain(|student| authorships.iter().all(|it| it.author != *student));
        let rows = store::students::among(conn, id, &affected.students)?;
        let teams: Vec<TeamId> = rows.iter().filter_map(|row| row.team).collect();
        affected.students.extend(store::teams::members(conn, &teams)?);
        let mut theirs: Vec<AnswerId> = rows.iter().filter_map(|row| Some(row.answer()?.id)).collect();
        theirs.retain(|answer| !affected.answers.contains(answer));
        authorships.extend(queue::authorships(conn, id, Some(&theirs))?);
        affected.students.extend(authorships.iter().map(|it| it.author));
    }
    update_queue(conn, activity, &authorships, &mut affected, now)?;
    affected.students.sort_unstable();
    affected.students.dedup();
    Ok(journal::note(conn, id, if affected.everyone { &[journal::EVERYONE] } else { &affected.students })?)
}

/// The same, for a member of the course who is new or has changed. The caller holds the course's lock.
pub fn follow_member(conn: &mut Conn, before: Option<&Member>, member: &Member, now: Time) -> Result<()> {
    let standing_before = before.map_or(member.standing, |before| before.standing);
    // A teacher's answer is not graded, and their reviews count for nobody.
    let staff_changed = (standing_before == Standing::Staff) != (member.standing == Standing::Staff);
    if standing_before != member.standing {
        for (activity, answer) in answers::written_by(conn, member.id)? {
            activities::lock(conn, activity)?;
            reviews::expire(conn, activity, member.id)?;
            let affected = Affected { answers: vec![answer], texts: staff_changed.into(), ..Affected::default() };
            follow(conn, activity, affected, now)?;
        }
    }
    if standing_before != member.standing || before.is_none_or(|before| before.display_name() != member.display_name())
    {
        journal::note(conn, member.course_id, &[if staff_changed { journal::EVERYONE } else { member.id }])?;
    }
    Ok(())
}

/// The same, after members have been deleted from the course.
pub fn follow_removal(conn: &mut Conn, course: CourseId) -> Result<()> {
    Ok(journal::note(conn, course, &[journal::EVERYONE])?)
}

/// An answer is handed out while all of it can be shown and one of its authors is expected to take part.
fn update_queue(
    conn: &mut Conn,
    activity: &Activity,
    authorships: &[Authorship],
    affected: &mut Affected,
    now: Time,
) -> Result<()> {
    let Some(settings) = activity.settings.as_ref().filter(|_| activity.kind == ActivityKind::Peer) else {
        return Ok(());
    };
    let settings: PeerSettings = serde_json::from_str(settings)?;
    let Some(closes_at) = settings.rules(activity.released_at).reviews_close() else { return Ok(()) };
    for authors in authorships.chunk_by(|a, b| a.place.id == b.place.id) {
        let Authorship { place, hidden, has_unreadable_file, has_reviewer, .. } = authors[0];
        let has_author = authors.iter().any(|it| it.standing == Standing::Student && it.excused_at.is_none());
        let is_drawn = settings.load.reviews_answer(activity.seed, place.id.0);
        let reviewable = has_author && is_drawn && !hidden && !has_unreadable_file;
        if reviewable == place.reviewable {
            continue;
        }
        // What students were asked for goes by the queue as it was when reviewing closed.
        let goes_back = place.queue_changed_at.is_some_and(|time| time >= closes_at);
        let queue_changed_at = (now >= closes_at && !goes_back).then_some(now);
        queue::save_place(conn, Place { reviewable, queue_changed_at, ..place })?;
        if !affected.everyone {
            let reviews = if has_reviewer { reviews::of_answer(conn, place.id)? } else { Vec::new() };
            affected.students.extend(reviews.iter().map(|review| review.reviewer_id));
            let others = queue::places(conn, Pool { activity: activity.id, group: place.group_id }, PLENTY)?;
            affected.everyone =
                others.iter().filter(|it| it.reviewable && it.queue_changed_at.is_none()).count() < PLENTY;
        }
    }
    Ok(())
}

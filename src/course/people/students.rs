//! Reading students' facts, a batch at a time, and their status from those.

use std::collections::HashMap;

use crate::clock::Time;
use crate::course::activity::{Actor, Setup, workshop};
use crate::course::rules::{Adjustments, AnswerFacts, Facts, ReviewFacts, Scale, Status, rescale};
use crate::course::{Error, Result};
use crate::language::say;
use crate::store::activities::Activity;
use crate::store::answers::{self, Answer};
use crate::store::exceptions::Exceptions;
use crate::store::grades::{self, Grade, Kind};
use crate::store::members::{self, Member, Standing};
use crate::store::queue::{self, Place, Pool};
use crate::store::reviews::{self, Allotted, State, Visibility};
use crate::store::students::StudentRow;
use crate::store::teams::Team;
use crate::store::{self, AnswerId, Conn, GroupId, MemberId, TeamId};

/// The most students that are read at once.
pub const BATCH: usize = 500;

#[derive(Debug, Clone)]
pub struct Student {
    pub member: Member,
    pub name: String,
    pub answer: Option<Answer>,
    pub team: Option<Team>,
    pub stored: StudentRow,
    pub facts: Facts,
    pub status: Status,
    /// A Workshop's override, in percent, if it gives their grade.
    pub overridden: Option<f64>,
    /// Empty while an override masks them.
    pub adjustments: Adjustments,
    /// Those that they have been given to write, oldest first.
    pub reviews: Vec<Allotted>,
    /// The answers that they wrote, now or earlier, or have dealt with as a reviewer.
    pub barred: Vec<AnswerId>,
    pub released: Option<Grade>,
    pub released_reviewing: Option<Grade>,
}

impl Student {
    pub fn id(&self) -> MemberId {
        self.member.id
    }

    /// Whether the class list has them. A stand-in for an erased person is there only for their answer.
    pub fn is_listed(&self) -> bool {
        let is_empty_stand_in = self.member.is_erased() && self.answer.is_none();
        self.member.standing != Standing::Staff && !self.stored.erased && !is_empty_stand_in
    }

    pub fn released(&self, kind: Kind) -> Option<&Grade> {
        if kind == Kind::Answer { self.released.as_ref() } else { self.released_reviewing.as_ref() }
    }

    /// Their released grade on `scale`, which differs from what was released once a question's points have changed.
    pub fn released_points(&self, scale: &Scale) -> Option<f64> {
        self.released.as_ref().map(|grade| rescale(grade.points, grade.out_of, scale.range().max))
    }

    pub fn finished_reviews(&self) -> impl Iterator<Item = &Allotted> {
        self.reviews.iter().filter(|review| review.state == State::Finished)
    }
}

/// Any member of the activity's course.
pub fn get(conn: &mut Conn, setup: &Setup, id: MemberId, now: Time) -> Result<Student> {
    among(conn, setup, &[id], now)?.pop().ok_or(Error::NotFound)
}

/// A member whom the class list has.
pub fn listed(conn: &mut Conn, setup: &Setup, id: MemberId, now: Time) -> Result<Student> {
    Some(get(conn, setup, id, now)?).filter(Student::is_listed).ok_or(Error::NotFound)
}

pub fn acting(conn: &mut Conn, setup: &Setup, actor: &Actor) -> Result<Student> {
    let student = read(conn, setup, vec![actor.member.clone()], actor.now)?.pop().ok_or(Error::NotFound)?;
    if student.stored.erased { Err(Error::Forbidden(say("your-data-was-erased"))) } else { Ok(student) }
}

/// In the order of `ids`.
pub fn among(conn: &mut Conn, setup: &Setup, ids: &[MemberId], now: Time) -> Result<Vec<Student>> {
    let mut students = Vec::with_capacity(ids.len());
    for batch in ids.chunks(BATCH) {
        let found = members::among(conn, setup.activity().course_id, batch)?;
        let mut found: HashMap<MemberId, Member> = found.into_iter().map(|member| (member.id, member)).collect();
        students.extend(read(conn, setup, batch.iter().filter_map(|id| found.remove(id)).collect(), now)?);
    }
    Ok(students)
}

/// There is at least one.
pub fn authors(conn: &mut Conn, setup: &Setup, answer: AnswerId, now: Time) -> Result<Vec<Student>> {
    answers::find(conn, setup.id(), answer)?.ok_or(Error::NotFound)?;
    let ids = answers::authors(conn, answer)?;
    let mut authors = among(conn, setup, &ids, now)?;
    // Pages take the answer's state from the first.
    authors.sort_by_key(|author| !author.status.expected);
    Some(authors).filter(|authors| !authors.is_empty()).ok_or(Error::NotFound)
}

/// Those who handed in, and get no grade because they are also teachers here.
pub fn staff_authors(conn: &mut Conn, activity: &Activity) -> Result<Vec<(Member, AnswerId)>> {
    let mut found = Vec::new();
    for member in members::staff(conn, activity.course_id)? {
        found.extend(answers::by_author(conn, activity.id, member.id)?.map(|answer| (member, answer.id)));
    }
    Ok(found)
}

fn read(conn: &mut Conn, setup: &Setup, members: Vec<Member>, now: Time) -> Result<Vec<Student>> {
    let ids: Vec<MemberId> = members.iter().map(|member| member.id).collect();
    let rows = store::students::among(conn, setup.id(), &ids)?;
    let those =
        |wanted: fn(&StudentRow) -> bool| rows.iter().filter(|row| wanted(row)).map(StudentRow::id).collect::<Vec<_>>();
    let mut allotted =
        grouped(reviews::allotted_to(conn, setup.id(), &those(|row| row.reviewing_since.is_some()))?, |it| it.reviewer);
    let mut former =
        grouped(answers::formerly_by(conn, setup.id(), &those(|row| row.has_moved))?, |(member, _)| *member);
    let released = grades::among(conn, setup.id(), if setup.is_released() { &ids } else { &[] })?;
    let mut released: HashMap<_, _> =
        released.into_iter().map(|grade| ((grade.member_id, grade.kind), grade)).collect();
    let team_ids: Vec<TeamId> = rows.iter().filter_map(|row| row.team).collect();
    let teams: HashMap<_, _> = store::teams::among(conn, &team_ids)?.into_iter().map(|team| (team.id, team)).collect();
    let mut teammates = Vec::new();
    for batch in store::teams::members(conn, &team_ids)?.chunks(BATCH) {
        teammates.extend(store::students::among(conn, setup.id(), batch)?);
    }
    let teammates = grouped(teammates, |row| row.team);
    let mut rows: HashMap<MemberId, StudentRow> = rows.into_iter().map(|row| (row.id(), row)).collect();

    let rules = setup.rules();
    let mut pools = Pools::default();
    let mut students = Vec::with_capacity(members.len());
    for member in members {
        let Some(stored) = rows.remove(&member.id) else { continue };
        let team = teammates.get(&stored.team).map_or(std::slice::from_ref(&stored), Vec::as_slice);
        let overridden = workshop::override_in_force(stored.overridden, stored.replaces_override);
        let mut facts = facts(&member, &stored, team, overridden.is_some());
        let reviews = allotted.remove(&member.id).unwrap_or_default();
        let mut barred: Vec<AnswerId> = reviews.iter().filter(|it| it.state.is_over()).map(|it| it.answer).collect();
        barred.extend(former.remove(&member.id).into_iter().flatten().map(|(_, answer)| answer));
        barred.extend(stored.answer().map(|answer| answer.id));
        let released_reviewing = released.remove(&(member.id, Kind::Reviewing));
        facts.reviews = review_facts(&reviews, rules.reviews_due(&facts));
        let for_reviewing = released_reviewing.as_ref().or(released.get(&(member.id, Kind::Answer)));
        facts.reviews.asked_at_release = for_reviewing.and_then(|it| it.reviews_asked).map(|it| it as usize);
        if let (Some(assignment), Some(answer), Some(due)) = (setup.peer(), stored.answer(), rules.reviews_due(&facts))
        {
            facts.reviews.drawn = assignment.settings.load.asks_author(assignment.activity.seed, answer.id.0);
            let wanted = assignment.settings.reviews_each.saturating_sub(facts.reviews.done);
            let pool = Pool { activity: setup.id(), group: stored.group };
            facts.reviews.available = pools.available(conn, pool, due, &barred, wanted)?;
        }
        let status = rules.status(&facts, now);
        students.push(Student {
            name: member.display_name(),
            answer: stored.answer(),
            team: stored.team.and_then(|team| teams.get(&team)).cloned(),
            adjustments: if overridden.is_some() {
                Adjustments::default()
            } else {
                adjustments(setup, &stored, &status)
            },
            released: released.remove(&(member.id, Kind::Answer)),
            released_reviewing,
            member,
            stored,
            facts,
            status,
            overridden,
            reviews,
            barred,
        });
    }
    Ok(students)
}

/// `team` includes the student.
fn facts(member: &Member, own: &StudentRow, team: &[StudentRow], is_overridden: bool) -> Facts {
    let shared = |row: &StudentRow| row.exceptions.answers_due.filter(|&due| Some(due) != row.unshared_extension);
    let answer = own.answer().map(|answer| AnswerFacts {
        handed_in_at: answer.handed_in_at,
        has_reviewer: own.first_review_at.is_some(),
        read_since: own.first_review_at.into_iter().chain(own.graded_at).min().unwrap_or(0),
        author_has_reviewed: own.reviewing_since.is_some(),
        team_reviews_since: team.iter().filter_map(|row| row.reviewing_since).min(),
        graded: own.graded_at.is_some() || is_overridden,
        released: team.iter().any(|row| row.released),
    });
    Facts {
        left: member.standing == Standing::Left,
        excused: own.exceptions.excused_at.is_some() || member.is_erased(),
        penalty_waived: own.exceptions.waived,
        own_extension: own.exceptions.answers_due,
        answer_extension: team.iter().filter_map(shared).max().max(own.kept_extension),
        reviews_extension: own.exceptions.reviews_due,
        joined_at: own.exceptions.joined_at,
        answer,
        reviews: ReviewFacts::default(),
    }
}

fn review_facts(reviews: &[Allotted], due: Option<Time>) -> ReviewFacts {
    let finished = || reviews.iter().filter(|review| review.state == State::Finished);
    let left_out = finished().filter(|review| review.visibility == Visibility::LeftOut).count();
    let is_cut_short = |review: &&Allotted| {
        let withdrawn_at = review.queue_changed_at.filter(|_| !review.reviewable && !review.state.is_over());
        withdrawn_at.is_some_and(|time| Some(time) >= due && time < review.lease_ends_at)
    };
    let cut_short = reviews.iter().filter(is_cut_short).count();
    ReviewFacts { done: finished().count() - left_out, left_out, cut_short, ..ReviewFacts::default() }
}

/// A teacher's points on the present scale, whether or not an override masks them.
pub fn adjusted_points(setup: &Setup, exceptions: &Exceptions) -> f64 {
    if exceptions.adjustment == 0.0 {
        return 0.0;
    }
    rescale(exceptions.adjustment, exceptions.adjustment_out_of, setup.scale().range().max)
}

fn adjustments(setup: &Setup, stored: &StudentRow, status: &Status) -> Adjustments {
    let points = adjusted_points(setup, &stored.exceptions);
    Adjustments::new(status.days_late, status.penalty, points, &stored.exceptions.reason)
}

/// The first answers in each group's queue. Most groups have plenty, so few are read.
#[derive(Default)]
struct Pools(HashMap<GroupId, QueueStart>);

#[derive(Default)]
struct QueueStart {
    asked_for: usize,
    places: Vec<Place>,
}

impl Pools {
    /// How many answers, up to `wanted`, a student can review by `due`, or could at that time.
    fn available(
        &mut self,
        conn: &mut Conn,
        pool: Pool,
        due: Time,
        barred: &[AnswerId],
        wanted: usize,
    ) -> Result<usize> {
        if wanted == 0 {
            return Ok(0);
        }
        let enough = wanted + barred.len();
        let known = self.0.entry(pool.group).or_default();
        if known.asked_for < enough {
            *known = QueueStart { asked_for: enough, places: queue::places(conn, pool, enough)? };
        }
        // A change since then has turned round what held at that time.
        let was_offered = |place: &&Place| place.reviewable != place.queue_changed_at.is_some_and(|time| time >= due);
        Ok(known.places.iter().filter(was_offered).filter(|place| !barred.contains(&place.id)).take(wanted).count())
    }
}

pub fn grouped<T, K: std::hash::Hash + Eq>(rows: Vec<T>, key: impl Fn(&T) -> K) -> HashMap<K, Vec<T>> {
    let mut groups: HashMap<K, Vec<T>> = HashMap::new();
    for row in rows {
        groups.entry(key(&row)).or_default().push(row);
    }
    groups
}

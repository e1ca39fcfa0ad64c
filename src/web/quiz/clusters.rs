//! Choosing a question's method: guided, or one clustering from the Pareto front.

use askama::Template;

use super::Place;
use crate::course::rules::number;
use crate::course::settings;
use crate::language::{Phrase, say};
use crate::short::clusters::Choice;
use crate::store::Conn;
use crate::web::Error;
use crate::web::chart::{Axis, Dot, Scatter};
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit, or_reason};

#[derive(Template)]
#[template(path = "quiz/clusters.html")]
struct Page<'a> {
    frame: Frame,
    place: Place<'a>,
    chosen: Option<usize>,
    /// Nothing until it is asked for, because it takes a moment.
    front: Option<Result<Vec<Choice>, Phrase>>,
}

impl Page<'_> {
    fn charts(&self, front: &[Choice]) -> [Scatter; 2] {
        type Measure = (Phrase, fn(&Choice) -> f64);
        let chart = |title, x: Measure, y: Measure| {
            let axis = |(name, of): Measure| {
                let (low, high) =
                    front.iter().map(of).fold((0.0, 0.05), |(low, high), value| (value.min(low), value.max(high)));
                Axis::numbered(name, 1.05 * low, 1.05 * high)
            };
            let dot = |it: &Choice| Dot {
                x: x.1(it),
                y: y.1(it),
                tone: if self.chosen == Some(it.clusters) { "marked" } else { "plain" },
                name: say("clusters-clusters-grades-grades")
                    .with("clusters", it.clusters)
                    .with("grades", it.grades)
                    .with("gap", number(it.gap)),
            };
            Scatter {
                title,
                x: axis(x.clone()),
                y: axis(y.clone()),
                dots: front.iter().map(dot).collect(),
                lines: Vec::new(),
            }
        };
        [
            chart(
                say("the-pareto-front"),
                (say("neighbours-kept-apart"), |it| it.connectedness),
                (say("spread-within-clusters"), |it| it.divergence),
            ),
            chart(
                say("the-gap-statistic"),
                (say("grades-that-you-give"), |it| it.grades as f64),
                (say("gap"), |it| it.gap),
            ),
        ]
    }
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let place = Place::of(visit)?;
    place.quiz.check_marking_is_open(visit.actor.now)?;
    let front = visit
        .fields
        .has("front")
        .then(|| or_reason(crate::course::short_answer::front(conn, &visit.app.engine, place.quiz, place.part)))
        .transpose()?;
    visit.page(&Page {
        frame: Frame::new(visit, say("marking")),
        chosen: place.quiz.clusters(place.part),
        place,
        front,
    })
}

pub fn choose(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let place = Place::of(visit)?;
    settings::choose_clusters(conn, place.quiz, &visit.actor, place.part, visit.fields.parse("clusters"))?;
    visit.redirect(&format!("/mark?q={}&done=method", place.number()))
}

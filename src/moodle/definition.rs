//! The reply of `get_assessment_form_definition`: the form and one assessment's answers, as flat lists.

use std::collections::HashMap;

use serde_json::Value;

use super::{Filled, Form, Levels, html};

pub struct Definition {
    fields: HashMap<String, String>,
    current: HashMap<String, String>,
    /// By criterion id.
    scales: HashMap<i64, String>,
}

fn flat(list: &Value) -> HashMap<String, String> {
    let text = |value: &Value| value.as_str().map(str::to_owned).or(value.as_number().map(ToString::to_string));
    list.as_array()
        .into_iter()
        .flatten()
        .filter_map(|pair| Some((text(&pair["name"])?, text(&pair["value"])?)))
        .collect()
}

impl Definition {
    pub fn new(reply: &Value) -> Self {
        let scale = |about: &Value| Some((about["id"].as_i64()?, about["scale"].as_str()?.to_owned()));
        let scales = reply["dimensionsinfo"].as_array().into_iter().flatten().filter_map(scale).collect();
        Self { fields: flat(&reply["fields"]), current: flat(&reply["current"]), scales }
    }

    fn field(&self, name: &str, i: usize) -> &str {
        self.fields.get(&format!("{name}__idx_{i}")).map_or("", String::as_str)
    }

    fn ids(&self) -> impl Iterator<Item = (usize, i64)> {
        (0..).map_while(|i| Some((i, self.field("dimensionid", i).parse().ok()?)))
    }

    /// A rubric criterion's levels: id, points and name.
    fn levels(&self, i: usize) -> impl Iterator<Item = (&String, f64, String)> {
        let field = move |name: &str, level: usize| self.fields.get(&format!("{name}__idx_{i}__idy_{level}"));
        (0..).map_while(move |level| {
            let name = field("definition", level).map(|name| html::lines_to_text(name)).unwrap_or_default();
            Some((field("levelid", level)?, number(field("grade", level)?)?, name))
        })
    }

    pub fn form(&self, strategy: &str) -> Form {
        let mut form = Form::default();
        for (i, id) in self.ids() {
            let levels = match (strategy, self.scales.get(&id)) {
                ("rubric", _) => Levels::named(self.levels(i).map(|(_, points, name)| (points, name)).collect()),
                ("accumulative", Some(items)) => Levels::scale(items),
                ("accumulative", None) => Levels::points(number(self.field("grade", i)).unwrap_or(0.0)),
                ("numerrors", _) => Levels::named(vec![
                    (0.0, self.field("grade0", i).to_owned()),
                    (1.0, self.field("grade1", i).to_owned()),
                ]),
                _ => Levels::None,
            };
            form.add(id, self.field("description", i), number(self.field("weight", i)), levels);
        }
        form
    }

    pub fn filled(&self, form: &Form, feedback: &str) -> Filled {
        form.fill(feedback, |wanted| {
            let Some((i, _)) = self.ids().find(|(_, id)| *id == wanted) else { return (None, String::new()) };
            let given = |name: &str| self.current.get(&format!("{name}__idx_{i}"));
            let chosen = self.levels(i).find(|level| Some(level.0) == given("chosenlevelid")).map(|level| level.1);
            // A failed assertion is -1 here, and 0 in a backup.
            let mark = chosen.or(given("grade").and_then(|mark| number(mark)).map(|mark| mark.max(0.0)));
            (mark, given("peercomment").map(|comment| html::in_format(comment, 2)).unwrap_or_default())
        })
    }
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

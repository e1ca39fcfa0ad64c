//! The parts of a backup's XML that are needed. `users.xml` is never read.

use std::collections::HashMap;

use anyhow::{Context, Result};
use quick_xml::events::Event;
use serde::Deserialize;

use super::definition::number;
use super::{Assessment, Evaluation, Form, Levels, Submission, Workshop, deadline, html, task};
use crate::language::say;

/// Any element's text. Moodle has a word of its own for none.
#[derive(Deserialize, Default)]
#[serde(from = "String")]
pub(super) struct Text(pub String);

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(if text == "$@NULL@$" { String::new() } else { text })
    }
}

impl Text {
    fn number(&self) -> Option<f64> {
        number(&self.0)
    }

    fn whole(&self) -> i64 {
        self.number().unwrap_or(0.0) as i64
    }
}

/// Declares an element, all of whose children may be absent.
macro_rules! element {
    ($($name:ident { $($(#[$rule:meta])* $field:ident: $kind:ty),* })*) => {$(
        #[derive(Deserialize, Default)]
        #[serde(default)]
        pub(super) struct $name { $($(#[$rule])* pub $field: $kind),* }
    )*};
}

element! {
    Manifest { information: Information }
    Information { original_wwwroot: Text, original_course_id: Text, settings: Settings }
    Settings { setting: Vec<Setting> }
    Setting { name: Text, value: Text }
    Scales { scale: Vec<Scale> }
    Scale { #[serde(rename = "@id")] id: i64, scale: Text }
    Files { file: Vec<File> }
    File { contenthash: Text, component: Text, filearea: Text, itemid: Text, filename: Text }
    Activity { #[serde(rename = "@moduleid")] module: i64, workshop: Main }
    Main {
        #[serde(rename = "@id")] id: i64, name: Text, intro: Text, instructauthors: Text, instructreviewers: Text, phase: Text,
        grade: Text, gradinggrade: Text, strategy: Text, submissionend: Text, assessmentend: Text, submissions: Submissions,
        subplugin_workshopform_rubric_workshop: Dimensions, subplugin_workshopform_accumulative_workshop: Dimensions,
        subplugin_workshopform_numerrors_workshop: Dimensions, subplugin_workshopform_comments_workshop: Dimensions
    }
    Dimensions {
        #[serde(rename = "workshopform_rubric_dimension", alias = "workshopform_accumulative_dimension")]
        #[serde(alias = "workshopform_numerrors_dimension", alias = "workshopform_comments_dimension")]
        all: Vec<Dimension>
    }
    Dimension { #[serde(rename = "@id")] id: i64, sort: Text, description: Text, weight: Text, grade: Text, grade0: Text, grade1: Text, workshopform_rubric_level: Vec<Level> }
    Level { grade: Text, definition: Text }
    Submissions { submission: Vec<Work> }
    Work {
        #[serde(rename = "@id")] id: i64, authorid: Text, timemodified: Text, content: Text, contentformat: Text, grade: Text,
        gradeover: Text, feedbackauthor: Text, feedbackauthorformat: Text, assessments: Assessments
    }
    Assessments { assessment: Vec<Review> }
    Review {
        #[serde(rename = "@id")] id: i64, reviewerid: Text, weight: Text, timemodified: Text, grade: Text, feedbackauthor: Text, feedbackauthorformat: Text,
        subplugin_workshopform_rubric_assessment: Grades, subplugin_workshopform_accumulative_assessment: Grades,
        subplugin_workshopform_numerrors_assessment: Grades, subplugin_workshopform_comments_assessment: Grades
    }
    Grades {
        #[serde(rename = "workshopform_rubric_grade", alias = "workshopform_accumulative_grade")]
        #[serde(alias = "workshopform_numerrors_grade", alias = "workshopform_comments_grade")]
        all: Vec<Grade>
    }
    Grade { dimensionid: Text, grade: Text, peercomment: Text }
}

/// One item for each element that goes into a list above. An empty one takes twenty times its size in memory.
pub(super) fn records(xml: &str) -> impl Iterator<Item = ()> {
    let is_listed = |name: &str| {
        ["submission", "assessment", "file", "setting", "scale"].contains(&name) || name.starts_with("workshopform_")
    };
    let mut reader = quick_xml::Reader::from_str(xml);
    let events = std::iter::from_fn(move || reader.read_event().ok().filter(|event| *event != Event::Eof));
    events.filter_map(move |event| match event {
        Event::Start(tag) | Event::Empty(tag) => is_listed(tag.local_name().as_ref()).then_some(()),
        _ => None,
    })
}

/// Every strategy's wrapper is present, and their ids repeat, so only the one in use is read.
const STRATEGIES: [&str; 4] = ["rubric", "accumulative", "numerrors", "comments"];

impl Activity {
    /// The submissions have no files yet.
    pub fn read(&self, scales: &HashMap<i64, String>) -> Result<(Workshop, Vec<Submission>)> {
        let it = &self.workshop;
        let strategy = STRATEGIES.iter().position(|&name| name == it.strategy.0);
        let strategy = strategy.with_context(|| {
            say("grading-strategy-not-one-moodles-own").with("name", it.strategy.0.chars().take(40).collect::<String>())
        })?;
        let wrappers = [
            &it.subplugin_workshopform_rubric_workshop,
            &it.subplugin_workshopform_accumulative_workshop,
            &it.subplugin_workshopform_numerrors_workshop,
            &it.subplugin_workshopform_comments_workshop,
        ];
        let (mut dimensions, mut form): (Vec<&Dimension>, _) =
            (wrappers[strategy].all.iter().collect(), Form::default());
        anyhow::ensure!(
            dimensions.len() <= 99 && dimensions.iter().all(|it| it.workshopform_rubric_level.len() <= 99),
            say("form-more-than-99-criteria-or-levels")
        );
        dimensions.sort_by_key(|dimension| dimension.sort.whole());
        for dimension in dimensions {
            let level = |level: &Level| Some((level.grade.number()?, html::lines_to_text(&level.definition.0)));
            let levels = match (STRATEGIES[strategy], dimension.grade.whole()) {
                ("rubric", _) => Levels::named(dimension.workshopform_rubric_level.iter().filter_map(level).collect()),
                ("accumulative", id @ ..0) => {
                    scales.get(&id.saturating_neg()).map_or(Levels::None, |items| Levels::scale(items))
                }
                ("accumulative", maximum) => Levels::points(maximum as f64),
                ("numerrors", _) => {
                    Levels::named(vec![(0.0, dimension.grade0.0.clone()), (1.0, dimension.grade1.0.clone())])
                }
                _ => Levels::None,
            };
            form.add(dimension.id, &dimension.description.0, dimension.weight.number(), levels);
        }
        let submissions = it.submissions.submission.iter().map(|work| work.read(&form, strategy)).collect();
        let workshop = Workshop {
            id: it.id,
            module: self.module,
            name: html::to_text(&it.name.0),
            task: task([&it.instructauthors.0, &it.intro.0, &it.name.0]),
            guidance: html::to_text(&it.instructreviewers.0),
            strategy: it.strategy.0.clone(),
            phase: it.phase.whole().clamp(0, 100) as u8,
            maxima: (it.grade.number().unwrap_or(0.0), it.gradinggrade.number().unwrap_or(0.0)),
            submissions_end: deadline(it.submissionend.whole()),
            groups: super::Groups::None,
            assessments_end: deadline(it.assessmentend.whole()),
            form: Some(form),
        };
        Ok((workshop, submissions))
    }
}

impl Work {
    fn read(&self, form: &Form, strategy: usize) -> Submission {
        let percent = |text: &Text| text.number().map(|grade| grade.clamp(0.0, 100.0));
        let assessment = |it: &Review| {
            let wrappers = [
                &it.subplugin_workshopform_rubric_assessment,
                &it.subplugin_workshopform_accumulative_assessment,
                &it.subplugin_workshopform_numerrors_assessment,
                &it.subplugin_workshopform_comments_assessment,
            ];
            let answer = |id: i64| {
                let given = wrappers[strategy].all.iter().find(|given| given.dimensionid.whole() == id);
                given.map(|given| (given.grade.number(), html::in_format(&given.peercomment.0, 2))).unwrap_or_default()
            };
            Some(Assessment {
                id: it.id,
                reviewer: it.reviewerid.whole().to_string(),
                weight: it.weight.number()?.clamp(0.0, 16.0),
                modified_at: it.timemodified.whole(),
                grade: percent(&it.grade)?,
                filled: Some(
                    form.fill(&html::in_format(&it.feedbackauthor.0, it.feedbackauthorformat.whole()), answer),
                ),
            })
        };
        let feedback = html::in_format(&self.feedbackauthor.0, self.feedbackauthorformat.whole());
        Submission {
            group: 0,
            id: self.id,
            author: self.authorid.whole().to_string(),
            modified_at: self.timemodified.whole(),
            text: html::in_format(&self.content.0, self.contentformat.whole()),
            files: Some(Vec::new()),
            evaluation: Some(Evaluation {
                grade: percent(&self.grade),
                overridden: percent(&self.gradeover),
                feedback,
            }),
            assessments: self.assessments.assessment.iter().filter_map(assessment).collect(),
        }
    }
}

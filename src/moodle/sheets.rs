//! A Workshop as the files that `peerloom grade` reads.

use super::{Submission, Workshop};
use crate::files::{Cell, Sheet};
use crate::peer::OVERALL;

/// Each with its file's name. People appear only as Moodle's user ids.
pub fn sheets(workshop: &Workshop, submissions: &[Submission]) -> Vec<(&'static str, Sheet)> {
    let criteria = workshop.form.iter().flat_map(|form| &form.criteria);
    let scales =
        criteria.clone().filter_map(|it| Some((it.name.as_str(), it.levels.range()?))).chain([(OVERALL, (0.0, 100.0))]);
    let labels = scales.map(|(name, (min, max))| vec![name.into(), Cell::Number(min), Cell::Number(max)]).collect();
    let mut answers = Vec::new();
    let mut assessments = Vec::new();
    let mut overrides = Vec::new();
    for submission in submissions {
        let id = Cell::Text(submission.id.to_string());
        answers.push(vec![id.clone(), submission.author.as_str().into(), Cell::Text(submission.whole_text())]);
        for (it, filled) in submission
            .assessments
            .iter()
            .filter(|_| workshop.has_marks())
            .filter_map(|it| Some((it, it.filled.as_ref()?)))
        {
            let marks = criteria
                .clone()
                .zip(&filled.marks)
                .filter_map(|(criterion, mark)| Some((criterion.name.as_str(), (*mark)?, "")));
            for (label, level, comment) in marks.chain([(OVERALL, it.grade, filled.comment.as_str())]) {
                assessments.push(vec![
                    it.reviewer.as_str().into(),
                    id.clone(),
                    label.into(),
                    Cell::Number(level),
                    Cell::Number(it.weight),
                    comment.into(),
                ]);
            }
        }
        if let Some(evaluation) = submission.evaluation.as_ref().filter(|it| it.overridden.is_some()) {
            overrides.push(vec![id, OVERALL.into(), evaluation.overridden.into(), evaluation.feedback.as_str().into()]);
        }
    }
    let sheet = |header: &[&str], rows| Sheet { header: header.iter().map(|name| name.to_string()).collect(), rows };
    let mut all = vec![("labels.csv", sheet(&["label", "min", "max"], labels))];
    if !submissions.is_empty() {
        all.extend([
            ("answers.csv", sheet(&["answer_id", "author_id", "text"], answers)),
            ("assessments.csv", sheet(&["grader_id", "answer_id", "label", "level", "weight", "comment"], assessments)),
            ("overrides.csv", sheet(&["answer_id", "label", "level", "feedback"], overrides)),
        ]);
    }
    all
}

//! The numbers that people write into a rubric's cells, beside the words.

use std::sync::LazyLock;

use regex_lite::Regex;

const NUMBER: &str = r"(?<number>\d+(?:[.,]\d+)?)";
const UNIT: &str = r"\s*(?:%|pts?\.?|points?|marks?|puntos?)";
const WORST: &str = "fail poor insufficient deficient inadequate unsatisfactory unacceptable weak beginning novice \
                     missing absent needs not below suspenso insuficiente deficiente";
const BEST: &str = "excellent outstanding distinction exemplary exceptional advanced expert first 1st exceeds \
                    excelente sobresaliente";

fn patterns(all: &[String]) -> Vec<Regex> {
    all.iter().filter_map(|pattern| Regex::new(&format!("(?is)^{pattern}$")).ok()).collect()
}

/// Where a number is surely points: in brackets, or with a unit and set apart from the words.
static MARKED: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    patterns(&[
        format!(r"(?<words>.*?)[(\[]{NUMBER}(?:{UNIT})?[)\]]\.?"),
        format!(r"[(\[]{NUMBER}(?:{UNIT})?[)\]][:.]?(?<words>.*)"),
        format!(r"{NUMBER}{UNIT}\s*[-–:=\n](?<words>.*)"),
        format!(r"(?<words>.*?)[-–:=\n]\s*{NUMBER}{UNIT}"),
    ])
});

/// A heading is short, so there a number needs only to be set apart. A degree class such as 2:1 is a name.
static IN_HEADING: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    patterns(&[
        format!(r"(?<words>.*[^\d\s:].*?)\s*[-–:=\n]\s*{NUMBER}"),
        format!(r"(?<words>.*\D)\s{NUMBER}{UNIT}"),
        format!(r"{NUMBER}\s*[-–:=.)]?\s+(?<words>\D.*)"),
        format!(r"(?<words>(?:.*\s)?{NUMBER}(?:{UNIT})?)"),
    ])
});

static ALONE: LazyLock<Vec<Regex>> = LazyLock::new(|| patterns(&[format!("{NUMBER}(?:{UNIT})?(?<words>)")]));

static RANGE: LazyLock<Vec<Regex>> =
    LazyLock::new(|| patterns(&[r".*(?:\d\s*%?\s*(?:-|–|—|to|a)\s*\d|[<>≤≥]=?\s*\d|\d%?\+).*".to_owned()]));

fn find<'a>(patterns: &[Regex], text: &'a str) -> Option<(&'a str, f64)> {
    let found = patterns.iter().find_map(|pattern| pattern.captures(text))?;
    Some((found.name("words")?.as_str().trim(), found["number"].replace(',', ".").parse().ok()?))
}

/// For a cell that has nothing else, such as "30%".
pub fn number(text: &str) -> Option<f64> {
    find(&ALONE, text).map(|(_, number)| number)
}

/// The words and the number of a cell such as "Argument (30%)".
pub fn split(text: &str) -> (&str, Option<f64>) {
    find(&MARKED, text).map_or((text, None), |(words, number)| (words, Some(number)))
}

/// The same for a level's heading, such as "4 - Excellent" or "Level 4".
pub fn split_heading(text: &str) -> (&str, Option<f64>) {
    let found = find(&MARKED, text).or_else(|| find(&IN_HEADING, text));
    found.map_or((text, None), |(words, number)| (if words.is_empty() { text } else { words }, Some(number)))
}

/// Such as "60–69" or "70+".
pub fn has_range(text: &str) -> bool {
    RANGE.iter().any(|pattern| pattern.is_match(text))
}

/// Whether levels from `first` to `last` get better, if their names tell.
pub fn is_rising(first: &str, last: &str) -> Option<bool> {
    let has = |name: &str, list: &str| name.to_lowercase().split(' ').any(|word| list.split(' ').any(|it| it == word));
    let rises = has(first, WORST) || has(last, BEST);
    let falls = has(first, BEST) || has(last, WORST);
    (rises != falls).then_some(rises)
}

//! Seeded damage to files and to JSON. It follows their structure, so that it gets past the checksums and the parser.

use std::io::{Read, Write};

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::archive::{Parts, unzipped, zipped};

const AWKWARD: [&str; 28] = [
    "",
    " ",
    "0",
    "-1",
    "-0",
    "0.5",
    "256",
    "1e308",
    "-1e308",
    "NaN",
    "inf",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
    "XFD1048576",
    "$@NULL@$",
    "\0",
    "\"",
    ",",
    "\r",
    "é",
    "\u{202e}𝒳\u{301}",
    "&#0;",
    "&lt;p",
    "&#x110000;",
    "../x",
    "http://[",
    "Response 99999999999999999999",
];

/// `PEERLOOM_FUZZ_ROUNDS` makes a longer run.
pub fn rounds() -> u64 {
    std::env::var("PEERLOOM_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap())
}

fn damage_text(bytes: &[u8], rng: &mut ChaCha8Rng) -> Vec<u8> {
    let is_edge = |byte: &u8| b"<>\",;\n=".contains(byte);
    let mut words: Vec<&[u8]> = bytes.chunk_by(|a, b| !is_edge(a) && !is_edge(b)).collect();
    for _ in 0..rng.random_range(1..5) {
        // Numbers are where the arithmetic is.
        let numeric = rng.random_bool(0.6);
        let is_wanted =
            |word: &[u8]| word.last().is_some_and(|last| !is_edge(last) && (!numeric || last.is_ascii_digit()));
        let places: Vec<usize> = (0..words.len()).filter(|&i| is_wanted(words[i])).collect();
        let Some(&at) = places.choose(rng) else { continue };
        // From a tag's start to its namesake's end, or else a few words.
        let end = words[at..]
            .iter()
            .take(400)
            .position(|word| word.strip_prefix(b"/") == words[at].split(|&it| it == b' ').next());
        let span = at.saturating_sub(1)..(at + end.unwrap_or(rng.random_range(0..9)) + 2).min(words.len());
        match rng.random_range(0..8) {
            0 => drop(words.drain(span)),
            1 => drop(words.splice(span.clone(), words[span].repeat(rng.random_range(2..40)))),
            2 | 3 => words[at] = words[*places.choose(rng).unwrap()],
            _ => words[at] = AWKWARD.choose(rng).unwrap().as_bytes(),
        }
    }
    words.concat()
}

fn damage_bytes(bytes: &[u8], rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.random_range(1..6) {
        // Headers are at the start, and directories at the end.
        let reach = rng.random_range(1..=bytes.len()).min(if rng.random() { 300 } else { usize::MAX });
        let at = if rng.random() { reach - 1 } else { bytes.len() - reach };
        match rng.random_range(0..12) {
            0 => bytes.truncate(at + 1),
            kind => bytes[at] = [0, 0xff, rng.random()][kind % 3],
        }
    }
    bytes
}

fn untarred(file: &[u8]) -> Option<(Vec<u8>, Parts)> {
    let mut plain = Vec::new();
    flate2::read::MultiGzDecoder::new(file).read_to_end(&mut plain).ok()?;
    let mut archive = tar::Archive::new(&plain[..]);
    let parts = archive.entries().unwrap().map(|entry| {
        let (mut entry, mut bytes) = (entry.unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.path().unwrap().display().to_string(), bytes)
    });
    let parts = parts.collect();
    Some((plain, parts))
}

/// In an archive, it goes for the parts whose names hold one of `read`.
pub fn damage_file(file: &[u8], read: &[&str], rng: &mut ChaCha8Rng) -> Vec<u8> {
    let parts = match untarred(file) {
        _ if rng.random_bool(0.15) => return damage_bytes(file, rng),
        Some((plain, _)) if rng.random_bool(0.1) => {
            let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            packed.write_all(&damage_bytes(&plain, rng)).unwrap();
            return packed.finish().unwrap();
        }
        tar => tar.map(|it| it.1).or_else(|| unzipped(file)),
    };
    let Some(mut parts) = parts else { return damage_text(file, rng) };
    let places: Vec<usize> = (0..parts.len()).filter(|&i| read.iter().any(|it| parts[i].0.contains(it))).collect();
    let at = *places.choose_weighted(rng, |&i| 500 + parts[i].1.len()).unwrap();
    match rng.random_range(0..30) {
        0 => drop(parts.remove(at)),
        _ => parts[at].1 = damage_text(&parts[at].1, rng),
    }
    zipped(&parts)
}

pub fn damage_json(value: &mut Value, rng: &mut ChaCha8Rng) {
    let mut children: Vec<&mut Value> = match value {
        Value::Object(fields) => fields.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    if !children.is_empty() && rng.random_bool(0.9) {
        return damage_json(children.swap_remove(rng.random_range(0..children.len())), rng);
    }
    let word = AWKWARD.choose(rng).unwrap();
    *value = match rng.random_range(0..8) {
        0 => json!([value.take(), null]),
        1 => json!({ "id": value.take() }),
        2 => json!(word.repeat(3000)),
        3 => json!(format!("{}{word}", value.as_str().unwrap_or_default())),
        4 | 5 => serde_json::from_str(word).unwrap_or_default(),
        _ => json!(word),
    };
}

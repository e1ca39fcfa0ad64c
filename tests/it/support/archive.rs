//! Zip files, made and taken apart.

use std::io::{Cursor, Read, Write};

pub fn zipped(parts: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(name.as_ref(), zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(bytes.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub type Parts = Vec<(String, Vec<u8>)>;

/// Nothing, if it is no zip file.
pub fn unzipped(file: &[u8]) -> Option<Parts> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).ok()?;
    let part = |i| {
        let (mut entry, mut bytes) = (archive.by_index(i).ok()?, Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        Some((entry.name().unwrap().into_owned(), bytes))
    };
    Some((0..).map_while(part).collect())
}

pub fn fixture(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

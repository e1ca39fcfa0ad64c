//! Students' files: their text, what reviewers' copies leave out, and files that cannot be read.
//!
//! The fixtures were saved by LibreOffice, with a comment and a tracked change by "Ada Author".

use std::io::{Cursor, Read};

use peerloom::files::documents::{self, Document, Unreadable};

use crate::support::archive;

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    archive::zipped(parts)
}

pub fn docx(xml_text: &str) -> Vec<u8> {
    let body =
        format!("<w:document><w:p><w:ins w:author='Ada Author'><w:t>{xml_text}</w:t></w:ins></w:p></w:document>");
    zipped(&[
        ("word/document.xml", body.as_bytes()),
        ("docProps/core.xml", b"<cp:core><cp:by>Ada Author</cp:by></cp:core>"),
    ])
}

/// Looks inside a zip too, and for UTF-16 as PDF writes it.
pub fn holds(file: &[u8], words: &str) -> bool {
    let mut all = file.to_vec();
    if let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(file)) {
        (0..archive.len()).for_each(|i| _ = archive.by_index(i).unwrap().read_to_end(&mut all).unwrap());
    }
    let (text, hex) = (
        String::from_utf8_lossy(&all).replace('\0', ""),
        words.bytes().map(|byte| format!("00{byte:02X}")).collect::<String>(),
    );
    text.contains(words) || text.contains(&hex)
}

pub fn fixture(name: &str) -> Vec<u8> {
    archive::fixture(&format!("documents/{name}"))
}

fn read(bytes: &[u8]) -> Result<Document, Unreadable> {
    documents::use_helper(env!("CARGO_BIN_EXE_peerloom"));
    documents::read(bytes)
}

#[test]
fn each_format_gives_its_text_and_a_copy_without_the_author() {
    for format in ["pdf", "docx", "odt"] {
        let original = fixture(&format!("essay.{format}"));
        let document = read(&original).unwrap();
        let words = document.text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            document.format == format && words.starts_with("Keystone species Wolves & elk: x < y, ¿sí?"),
            "{format}: {words}"
        );
        assert!(holds(&original, "Ada Author") && !holds(&document.anonymous, "Ada Author"), "{format}");
        assert_eq!(read(&document.anonymous).unwrap().text, document.text, "{format}");
    }
    for format in ["png", "jpg"] {
        let original = fixture(&format!("photo.{format}"));
        assert!(
            holds(&original, "Ada Author") && !holds(&read(&original).unwrap().anonymous, "Ada Author"),
            "{format}"
        );
    }
    assert_eq!(read(&fixture("scan.pdf")).unwrap().text, "");
}

#[test]
fn locked_broken_and_oversized_files_are_named() {
    let (pdf, bomb) = (fixture("essay.pdf"), vec![b' '; 101 << 20]);
    let nested = format!("%PDF-1.4\n1 0 obj\n{}\nendobj\ntrailer<</Root 1 0 R>>", "[".repeat(1_000_000));
    for (i, (bytes, fault)) in [
        (fixture("locked.pdf"), Unreadable::Locked),
        (fixture("locked.odt"), Unreadable::Locked),
        (vec![0xd0, 0xcf, 0x11, 0xe0, 0], Unreadable::Locked),
        (pdf[..pdf.len() / 2].to_vec(), Unreadable::Broken),
        (nested.into_bytes(), Unreadable::Broken),
        (docx("</w:p>"), Unreadable::Broken),
        (zipped(&[("word/document.xml", b""), ("filler", &bomb)]), Unreadable::Broken),
        (zipped(&[("essay.docx", b"")]), Unreadable::Unsupported),
        (bomb[..21 << 20].to_vec(), Unreadable::TooLarge),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(read(&bytes).err(), Some(fault), "case {i}");
    }
}

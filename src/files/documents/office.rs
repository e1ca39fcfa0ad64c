//! DOCX and ODT, which are both zipped XML.

use std::io::{Cursor, Read, Write};

use anyhow::{Result, ensure};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, Writer};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{Document, Unreadable, image};

const MAX_UNPACKED: u64 = 100 << 20;
const MAX_PARTS: usize = 5000;
/// Parts that describe the document and its writers, and are not needed to show it.
const METADATA: [&str; 5] = ["docProps/", "customXml/item", "word/people.xml", "meta.xml", "settings.xml"];
const NAMING_ATTRIBUTES: [&str; 2] = ["author", "initials"];
const NAMING_ELEMENTS: [&str; 4] = ["creator", "creator-initials", "sender-initials", "initial-creator"];
/// Text that the author has deleted, comments, field codes, and the second copy of a text box.
const UNREAD: [&str; 6] = ["del", "tracked-changes", "annotation", "instrText", "Fallback", "pPr"];

pub(super) fn read(bytes: &[u8]) -> Result<Document, Unreadable> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Unreadable::Broken)?;
    let mut small_part = |name: &str| {
        archive.by_name(name).ok().and_then(|part| std::io::read_to_string(part.take(1 << 20)).ok()).unwrap_or_default()
    };
    let is_odt = small_part("mimetype") == super::media_type("odt");
    let manifest = small_part("META-INF/manifest.xml");
    let (format, main) = match archive.index_for_name("word/document.xml") {
        Some(_) => ("docx", "word/document.xml"),
        None if is_odt => ("odt", "content.xml"),
        None => return Err(Unreadable::Unsupported),
    };
    // LibreOffice encrypts the parts one by one, or from 24.8 all of them as one.
    if manifest.contains("encryption-data") {
        return Err(Unreadable::Locked);
    }
    let (text, anonymous) = rewrite(&mut archive, main).map_err(|_| Unreadable::Broken)?;
    Ok(Document { format: format.to_owned(), text, anonymous })
}

fn rewrite(archive: &mut ZipArchive<Cursor<&[u8]>>, main: &str) -> Result<(String, Vec<u8>)> {
    ensure!(archive.len() <= MAX_PARTS && archive.index_for_name(main).is_some());
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let mut text = String::new();
    let mut room = MAX_UNPACKED;
    for i in 0..archive.len() {
        let mut part = archive.by_index(i)?;
        let mut bytes = Vec::new();
        room -= part.by_ref().take(room).read_to_end(&mut bytes)? as u64;
        ensure!(room > 0);
        let name = part.name()?.into_owned();
        if name == main {
            text = words(std::str::from_utf8(&bytes)?)?;
        }
        let is_xml = name.ends_with(".xml") || name.ends_with(".rels");
        let cleaned = if is_xml {
            let emptied = METADATA.iter().any(|start| name.starts_with(start)) && !name.contains("itemProps");
            Some(anonymous(&encoding_rs::UTF_8.decode(&bytes).0, emptied)?)
        } else {
            image::read(&bytes).map(|picture| picture.anonymous).filter(|picture| *picture != bytes)
        };
        let method = if is_xml { CompressionMethod::Deflated } else { part.compression() };
        drop(part);
        // Packed as it was, a part is stored only once for the file and its copy.
        let Some(bytes) = cleaned else {
            copy.raw_copy_file_touch(archive.by_index_raw(i)?, Default::default(), None)?;
            continue;
        };
        copy.start_file(
            name,
            SimpleFileOptions::default().compression_method(method).compression_level(is_xml.then_some(1)),
        )?;
        copy.write_all(&bytes)?;
    }
    Ok((text, copy.finish()?.into_inner()))
}

fn words(xml: &str) -> Result<String> {
    let mut reader = Reader::from_str(xml);
    let mut text = String::new();
    let mut inside = 0_usize;
    // Word keeps its text in `w:t`, and ODF straight in paragraphs and headings.
    let holds_text = |name: &str| ["w:t", "m:t", "text:p", "text:h"].contains(&name);
    loop {
        match reader.read_event()? {
            Event::Start(tag) if UNREAD.contains(&tag.local_name().as_ref()) => _ = reader.read_to_end(tag.name())?,
            Event::Start(tag) => inside += usize::from(holds_text(tag.name().as_ref())),
            Event::End(tag) => {
                inside = inside.saturating_sub(usize::from(holds_text(tag.name().as_ref())));
                text.extend(["p", "h"].contains(&tag.local_name().as_ref()).then_some("\n\n"));
            }
            Event::Empty(tag) if ["br", "cr", "line-break"].contains(&tag.local_name().as_ref()) => text.push('\n'),
            Event::Empty(tag) if ["tab", "s"].contains(&tag.local_name().as_ref()) => text.push(' '),
            Event::Text(words) if inside > 0 => text += &words.xml10_content(),
            Event::GeneralRef(name) if inside > 0 => {
                text += &quick_xml::escape::unescape(&format!("&{};", name.xml10_content()))?
            }
            Event::Eof => return Ok(text),
            _ => {}
        }
    }
}

/// Without the names in comments and tracked changes, or paths on the author's computer. An `emptied` part keeps its root.
fn anonymous(xml: &str, emptied: bool) -> Result<Vec<u8>> {
    let mut reader = Reader::from_str(xml);
    let mut writer = Writer::new(Vec::new());
    loop {
        match reader.read_event()? {
            Event::Start(tag) if emptied || NAMING_ELEMENTS.contains(&tag.local_name().as_ref()) => {
                reader.read_to_end(tag.name())?;
                writer.write_event(Event::Empty(unnamed(&tag)?))?;
            }
            Event::Start(tag) => writer.write_event(Event::Start(unnamed(&tag)?))?,
            Event::Empty(tag) => writer.write_event(Event::Empty(unnamed(&tag)?))?,
            Event::Decl(_) | Event::Comment(_) => {}
            Event::Eof => return Ok(writer.into_inner()),
            event => writer.write_event(event)?,
        }
    }
}

fn unnamed(tag: &BytesStart) -> Result<BytesStart<'static>> {
    let mut copy = tag.to_owned();
    copy.clear_attributes();
    for attribute in tag.attributes().with_checks(false) {
        let mut attribute = attribute?;
        let is_path = ["file:", ":\\", "/Users/", "/home/"].iter().any(|sign| attribute.value.contains(sign))
            && !attribute.value.starts_with("http");
        if is_path || NAMING_ATTRIBUTES.contains(&attribute.key.local_name().as_ref()) {
            attribute.value = "Author".into();
        }
        // It is written back between double quotes.
        attribute.value = attribute.value.replace('"', "&quot;").into();
        copy.push_attribute(attribute);
    }
    Ok(copy)
}

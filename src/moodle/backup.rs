//! Reading a .mbz file. It is streamed, and nothing in it is ever written to disk, so its paths lead nowhere.

use std::collections::{BTreeMap, HashMap};
use std::io::{BufReader, Read, Seek};
use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Submission, Workshop, xml};
use crate::files::documents::{self, Document, MAX_MEGABYTES, Unreadable};
use crate::language::{Phrase, say};

const MAX_UNPACKED: u64 = 8 << 30;
/// For all the XML that is read, and for the text of all files.
const MAX_KEPT: u64 = 500 << 20;
const MAX_ENTRIES: usize = 1_000_000;
const MAX_RECORDS: usize = 2_000_000;
const MAX_PATH: usize = 1000;

#[derive(Debug, Serialize, Deserialize)]
pub struct Backup {
    /// Where it was made. Its user ids mean nothing anywhere else.
    pub site: String,
    pub course: String,
    pub has_users: bool,
    pub workshops: Vec<(Workshop, Vec<Submission>)>,
}

pub const NO_USERS: Phrase = say("backup-was-made-without-user-data");

/// Fails once too much has been read, where `take` would end as if the file did.
struct Limited<R>(R, u64);

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let read = self.0.read(buffer)?;
        let over = || std::io::Error::other(say("unpacks-more-than-gib").with("limit", MAX_UNPACKED >> 30));
        self.1 = self.1.checked_sub(read as u64).ok_or_else(over)?;
        Ok(read)
    }
}

/// Calls `visit` with each entry's path and contents.
fn entries(file: &mut (impl Read + Seek), mut visit: impl FnMut(&str, &mut dyn Read) -> Result<()>) -> Result<()> {
    let mut start = [0; 2];
    let mut count = 0;
    file.rewind()
        .and_then(|()| file.read_exact(&mut start))
        .and_then(|()| file.rewind())
        .context(say("it-is-empty"))?;
    let mut visit = |path: &str, contents: &mut dyn Read| {
        count += 1;
        ensure!(count <= MAX_ENTRIES, say("it-has-more-than-limit-entries").with("limit", MAX_ENTRIES));
        ensure!(
            path.len() <= MAX_PATH && !path.starts_with('/') && !path.split(['/', '\\']).any(|part| part == ".."),
            say("path-moodle-would-not-write")
        );
        visit(path.trim_start_matches("./"), contents)
    };
    match &start {
        b"PK" => {
            let mut archive = zip::ZipArchive::new(BufReader::new(file))?;
            let mut room = MAX_UNPACKED;
            for i in 0..archive.len() {
                let entry = archive.by_index(i)?;
                let path = entry.name()?.into_owned();
                let mut contents = Limited(entry, room);
                visit(&path, &mut contents)?;
                room = contents.1;
            }
        }
        [0x1f, 0x8b] => {
            let mut archive = tar::Archive::new(Limited(flate2::read::MultiGzDecoder::new(file), MAX_UNPACKED));
            // Moodle writes no long names, and they would be read into memory whatever their size.
            for entry in archive.entries()?.raw(true) {
                let mut entry = entry?;
                let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
                visit(&path, &mut entry)?;
            }
        }
        _ => bail!(say("it-is-neither-gzipped-tar-nor-zip")),
    }
    Ok(())
}

fn parse<T: DeserializeOwned + Default>(texts: &BTreeMap<String, String>, path: &str) -> Result<T> {
    let Some(text) = texts.get(path) else { return Ok(T::default()) };
    let mut reader = quick_xml::de::Deserializer::from_str(text);
    reader.event_buffer_size(NonZeroUsize::new(MAX_ENTRIES));
    let unreadable = |error| say("its-path-cannot-be-read").with("path", path).with("error", error).into();
    T::deserialize(&mut reader).map_err(|error| unreadable(error.to_string()))
}

pub fn read(mut file: impl Read + Seek) -> Result<Backup> {
    let is_workshop = |path: &str| path.starts_with("activities/workshop_") && path.ends_with("/workshop.xml");
    let mut texts = BTreeMap::new();
    let mut room = MAX_KEPT;
    entries(&mut file, |path, contents| {
        if is_workshop(path) || ["moodle_backup.xml", "scales.xml", "files.xml"].contains(&path) {
            room -= contents.take(room).read_to_string(texts.entry(path.to_owned()).or_default())? as u64;
            ensure!(room > 0, say("xml-larger-than-mib").with("limit", MAX_KEPT >> 20));
        }
        Ok(())
    })?;
    ensure!(texts.contains_key("moodle_backup.xml"), say("it-has-no-moodle-backup-xml"));
    let records = texts.values().flat_map(|text| xml::records(text)).take(MAX_RECORDS + 1).count();
    ensure!(records <= MAX_RECORDS, say("it-has-more-than-limit-entries").with("limit", MAX_RECORDS));
    let about = parse::<xml::Manifest>(&texts, "moodle_backup.xml")?.information;
    let scales = parse::<xml::Scales>(&texts, "scales.xml")?.scale.into_iter().map(|it| (it.id, it.scale.0)).collect();
    let workshop = |path: &String| parse::<xml::Activity>(&texts, path)?.read(&scales);
    let mut workshops: Vec<_> = texts.keys().filter(|path| is_workshop(path)).map(workshop).collect::<Result<_>>()?;
    ensure!(!workshops.is_empty(), say("it-holds-no-workshop"));
    attach_files(&mut file, parse(&texts, "files.xml")?, &mut workshops)?;
    let has_users = about.settings.setting.iter().any(|it| it.name.0 == "users" && it.value.0 == "1");
    Ok(Backup { site: about.original_wwwroot.0, course: about.original_course_id.0, has_users, workshops })
}

/// Keeps only their text. Their names and metadata often hold the author's name.
fn attach_files(
    file: &mut (impl Read + Seek),
    listing: xml::Files,
    workshops: &mut [(Workshop, Vec<Submission>)],
) -> Result<()> {
    let mut attached = listing.file;
    attached.retain(|it| {
        it.component.0 == "mod_workshop" && it.filearea.0 == "submission_attachment" && it.filename.0 != "."
    });
    let mut found: HashMap<&str, Result<Document, Unreadable>> =
        attached.iter().map(|it| (&*it.contenthash.0, Err(Unreadable::Broken))).collect();
    if !found.is_empty() {
        entries(file, |path, contents| {
            if let Some(slot) = path.strip_prefix("files/").and_then(|path| found.get_mut(path.rsplit('/').next()?)) {
                let mut bytes = Vec::new();
                contents.take(((MAX_MEGABYTES as u64) << 20) + 1).read_to_end(&mut bytes)?;
                *slot = documents::read(&bytes).map(|document| Document { anonymous: Vec::new(), ..document });
                ensure!(*slot != Err(Unreadable::NotNow), Unreadable::NotNow.phrase());
            }
            Ok(())
        })?;
    }
    let mut submissions: HashMap<String, &mut Submission> =
        workshops.iter_mut().flat_map(|it| &mut it.1).map(|it| (it.id.to_string(), it)).collect();
    let mut kept = 0;
    for it in &attached {
        let document = &found[&*it.contenthash.0];
        kept += document.as_ref().map_or(0, |document| document.text.len() as u64);
        ensure!(kept < MAX_KEPT, say("files-hold-more-text-than-mib").with("limit", MAX_KEPT >> 20));
        submissions
            .get_mut(&it.itemid.0)
            .into_iter()
            .for_each(|submission| submission.files.get_or_insert_default().push(document.clone()));
    }
    Ok(())
}

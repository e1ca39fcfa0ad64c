//! The files that a student means to hand in: those of the last version, and those uploaded since.

use crate::course::activity::{Actor, Role};
use crate::course::people::Student;
use crate::course::{Result, invalid};
use crate::files::documents::is_picture;
use crate::language::say;
use crate::store::files::{self, NamedFile, NewFile};
use crate::store::{BlobId, Conn, FileId, MemberId, blobs};

pub const MAX_FILES: usize = 5;
/// Every version that was handed in is kept, so these two bound what one student stores in an activity.
const MAX_STORED: usize = 30;
pub const QUOTA_MEGABYTES: i64 = 200;

/// A file that has been read, and whose bytes are stored already.
pub struct Upload {
    pub name: String,
    pub format: String,
    pub text: String,
    pub size: i64,
    pub digest: String,
    pub blobs: [BlobId; 2],
}

pub struct Attachment {
    pub stored: NamedFile,
    pub handed_in: bool,
    /// A newer file of the same name takes its place at the next hand-in.
    pub replaced: bool,
}

impl Attachment {
    pub fn id(&self) -> FileId {
        self.stored.file.id
    }
}

/// A corrected file has the name of the old one. Phones give every picture the same name, so those all stay.
fn is_replaced_by(old: &NamedFile, name: &str) -> bool {
    old.name == name && !is_picture(&old.file.format)
}

pub(super) fn load(conn: &mut Conn, student: &Student) -> Result<Vec<Attachment>> {
    let sent = student.answer.map(|answer| files::named(conn, answer.id, answer.revision)).transpose()?;
    let loose = files::loose(conn, student.stored.exceptions.activity_id, student.id())?;
    let mut all = Vec::new();
    for stored in sent.unwrap_or_default() {
        let replaced = loose.iter().any(|newer| is_replaced_by(&stored, &newer.name));
        all.push(Attachment { stored, handed_in: true, replaced });
    }
    all.extend(loose.into_iter().map(|stored| Attachment { stored, handed_in: false, replaced: false }));
    Ok(all)
}

/// Adds the upload to the `present` files and drops the `unwanted`. Gives those that remain.
pub(super) fn change(
    conn: &mut Conn,
    actor: &Actor,
    member: MemberId,
    present: &[Attachment],
    unwanted: &dyn Fn(FileId) -> bool,
    upload: Option<&Upload>,
) -> Result<Vec<FileId>> {
    let is_same =
        |it: &Attachment| upload.is_some_and(|new| (&new.name, &new.digest) == (&it.stored.name, &it.stored.digest));
    let newer = present.iter().filter(|it| !it.handed_in && !unwanted(it.id()));
    let is_superseded = |it: &Attachment| {
        let is_corrected = it.handed_in && newer.clone().any(|newer| is_replaced_by(&it.stored, &newer.stored.name));
        is_corrected || upload.is_some_and(|new| is_replaced_by(&it.stored, &new.name))
    };
    let (kept, dropped): (Vec<_>, Vec<_>) =
        present.iter().partition(|it| is_same(it) || !(unwanted(it.id()) || is_superseded(it)));
    // The same file again is not a second file.
    let upload = upload.filter(|_| !kept.iter().any(|it| is_same(it)));
    if kept.len() + usize::from(upload.is_some()) > MAX_FILES {
        return invalid(say("answer-can-have-limit-files-at-most").with("limit", MAX_FILES));
    }
    for file in dropped.iter().filter(|it| !it.handed_in) {
        files::remove(conn, file.id())?;
    }
    let mut ids: Vec<FileId> = kept.iter().map(|it| it.id()).collect();
    ids.extend(upload.map(|upload| add(conn, actor, member, upload)).transpose()?);
    Ok(ids)
}

fn add(conn: &mut Conn, actor: &Actor, member: MemberId, upload: &Upload) -> Result<FileId> {
    let Upload { name, format, text, size, digest, blobs } = upload;
    let sizes = files::sizes(conn, actor.activity, member)?;
    let is_over_quota = sizes.len() >= MAX_STORED || sizes.iter().sum::<i64>() + size > QUOTA_MEGABYTES << 20;
    if is_over_quota && actor.role == Role::Student {
        return invalid(say("quota-for-files-is-used-up").with("files", MAX_STORED).with("megabytes", QUOTA_MEGABYTES));
    }
    let file = NewFile { activity_id: actor.activity, member_id: member, name, format, text, size: *size, digest };
    let id = files::add(conn, &file)?;
    blobs.iter().try_for_each(|&blob| blobs::attach(conn, blob, id))?;
    Ok(id)
}

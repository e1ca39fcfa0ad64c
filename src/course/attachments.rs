//! The files that a student means to hand in: those of the last version, and those uploaded since.

use super::{Actor, Result, invalid};
use crate::files::documents::Document;
use crate::language::say;
use crate::store::answers::Answer;
use crate::store::files::{self, File, NewFile};
use crate::store::{Conn, FileId, MemberId};

pub const MAX_FILES: usize = 5;
/// Every version that was handed in is kept, so this bounds one student's storage.
const MAX_STORED: i64 = 30;

pub struct Upload {
    pub name: String,
    pub original: Vec<u8>,
    pub document: Document,
}

pub struct Attachment {
    pub file: File,
    pub name: String,
    pub handed_in: bool,
}

pub(super) fn load(
    conn: &mut Conn,
    actor: &Actor,
    member: MemberId,
    answer: Option<Answer>,
) -> Result<Vec<Attachment>> {
    let sent = answer.map(|answer| files::of_answer(conn, answer.id, answer.revision)).transpose()?.unwrap_or_default();
    let loose = files::loose(conn, actor.activity, member)?;
    let all = sent.into_iter().map(|file| (file, true)).chain(loose.into_iter().map(|file| (file, false)));
    all.map(|(file, handed_in)| Ok(Attachment { name: files::name(conn, file.id)?, file, handed_in })).collect()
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
    let (dropped, kept): (Vec<_>, Vec<_>) = present.iter().partition(|it| unwanted(it.file.id));
    let mut ids: Vec<FileId> = kept.iter().map(|it| it.file.id).collect();
    let mut upload = upload;
    for same_name in kept.iter().filter(|it| upload.is_some_and(|upload| upload.name == it.name)).collect::<Vec<_>>() {
        // Sent twice.
        let stored = files::original(conn, same_name.file.id)?;
        upload = upload.filter(|upload| upload.original != stored);
    }
    if ids.len() + usize::from(upload.is_some()) > MAX_FILES {
        return invalid(say("answer-can-have-limit-files-at-most").with("limit", MAX_FILES));
    } else if upload.is_some() && files::count(conn, actor.activity, member)? >= MAX_STORED {
        return invalid(say("files-uploaded-answer").with("limit", MAX_STORED));
    }
    dropped.iter().filter(|it| !it.handed_in).try_for_each(|it| files::remove(conn, it.file.id))?;
    if let Some(Upload { name, original, document }) = upload {
        let Document { format, text, anonymous } = document;
        let file = NewFile { activity_id: actor.activity, member_id: member, name, format, text, anonymous, original };
        ids.push(files::add(conn, &file)?);
    }
    Ok(ids)
}

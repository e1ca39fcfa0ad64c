//! The files that a student means to hand in: those of the last version, and those uploaded since.

use crate::course::activity::Actor;
use crate::course::people::Student;
use crate::course::{Result, invalid};
use crate::files::documents::Document;
use crate::language::say;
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

pub(super) fn load(conn: &mut Conn, student: &Student) -> Result<Vec<Attachment>> {
    let sent = student
        .answer
        .map(|answer| files::of_answer(conn, answer.id, answer.revision))
        .transpose()?
        .unwrap_or_default();
    let loose = files::loose(conn, student.stored.exceptions.activity_id, student.id())?;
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
    let mut ids = Vec::new();
    let mut upload = upload;
    for kept in present.iter().filter(|it| !unwanted(it.file.id)) {
        ids.push(kept.file.id);
        // The same file again is not a second file.
        if let Some(same_name) = upload.filter(|upload| upload.name == kept.name)
            && same_name.original == files::original(conn, kept.file.id)?
        {
            upload = None;
        }
    }
    if ids.len() + usize::from(upload.is_some()) > MAX_FILES {
        return invalid(say("answer-can-have-limit-files-at-most").with("limit", MAX_FILES));
    } else if upload.is_some() && files::count(conn, actor.activity, member)? >= MAX_STORED {
        return invalid(say("too-many-files-for-an-answer").with("limit", MAX_STORED));
    }
    present
        .iter()
        .filter(|it| unwanted(it.file.id) && !it.handed_in)
        .try_for_each(|it| files::remove(conn, it.file.id))?;
    if let Some(Upload { name, original, document }) = upload {
        let Document { format, text, anonymous } = document;
        let file = NewFile { activity_id: actor.activity, member_id: member, name, format, text, anonymous, original };
        ids.push(files::add(conn, &file)?);
    }
    Ok(ids)
}

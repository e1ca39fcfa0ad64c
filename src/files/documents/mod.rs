//! Students' files: their text, and a copy without the metadata that names the author.

mod image;
mod office;
mod pdf;

use serde::{Deserialize, Serialize};

pub use pdf::{HELPER_COMMAND, serve_helper, use_helper};

use crate::language::{Phrase, say};
use crate::text::clean;

pub const MAX_MEGABYTES: usize = 20;
/// Characters of one file's text that are kept. Reviewers get the whole file all the same.
const MAX_TEXT: usize = 200_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Document {
    /// The usual ending of such a file's name.
    pub format: String,
    /// Empty for a picture or a scan.
    pub text: String,
    #[serde(skip)]
    pub anonymous: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", self.phrase())]
pub enum Unreadable {
    Unsupported,
    Locked,
    Broken,
    TooLarge,
    /// The server's own fault, which says nothing of the file.
    NotNow,
}

impl Unreadable {
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Unsupported => say("it-is-not-pdf"),
            Self::Locked => say("it-is-locked-with-password"),
            Self::Broken => say("it-is-damaged"),
            Self::NotNow => say("server-could-not-read-it-now"),
            Self::TooLarge => say("it-is-larger-than-limit-of-limit-mb").with("limit", MAX_MEGABYTES),
        }
    }
}

pub fn media_type(format: &str) -> &'static str {
    match format {
        "pdf" => "application/pdf",
        "docx" => "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        "odt" => "application/vnd.oasis.opendocument.text",
        "png" => "image/png",
        "jpg" => "image/jpeg",
        _ => "text/plain; charset=utf-8",
    }
}

pub fn is_picture(format: &str) -> bool {
    media_type(format).starts_with("image/")
}

/// Goes by what the file holds, and not by its name.
pub fn read(bytes: &[u8]) -> Result<Document, Unreadable> {
    let document = match bytes {
        _ if bytes.len() > MAX_MEGABYTES << 20 => return Err(Unreadable::TooLarge),
        [b'%', b'P', b'D', b'F', ..] => pdf::read(bytes)?,
        [b'P', b'K', 3, 4, ..] => office::read(bytes)?,
        // Word wraps both an encrypted document and an old one in this container.
        [0xd0, 0xcf, 0x11, 0xe0, ..] => return Err(Unreadable::Locked),
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, ..] => image::read(bytes).ok_or(Unreadable::Broken)?,
        _ => match encoding_rs::UTF_8.decode(bytes) {
            // Markup such as RTF and HTML has metadata of its own.
            (text, _, false)
                if !text.contains('\0') && !text.starts_with("{\\rtf") && !text.trim_start().starts_with('<') =>
            {
                Document { format: "txt".to_owned(), anonymous: text.as_bytes().to_vec(), text: text.into_owned() }
            }
            _ => return Err(Unreadable::Unsupported),
        },
    };
    Ok(Document { text: clean(document.text.trim()).chars().take(MAX_TEXT).collect(), ..document })
}

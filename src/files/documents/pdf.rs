//! PDF. The parser can panic, loop or eat memory on a bad file, so it runs in a process of its own, under limits.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::Result;
use pdf_extract::{Dictionary, Object, PlainTextOutput, output_doc};

use super::{Document, Unreadable};

pub const HELPER_COMMAND: &str = "read-pdf";
const SECONDS: u64 = 20;
const MEMORY: u64 = 1 << 30;

static HELPER: OnceLock<PathBuf> = OnceLock::new();

/// The helper's last line: the text, and the length of the anonymous copy that stands before that line.
type Answer = Result<(String, usize), Unreadable>;

/// For a program that is not the `peerloom` binary itself, such as a test.
pub fn use_helper(binary: &str) {
    HELPER.get_or_init(|| binary.into());
}

/// On Linux it is the running program even after an upgrade has replaced its file.
fn helper() -> std::io::Result<PathBuf> {
    match HELPER.get() {
        Some(path) => Ok(path.clone()),
        None if cfg!(target_os = "linux") => Ok("/proc/self/exe".into()),
        None => std::env::current_exe(),
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Document, Unreadable> {
    let ask = || -> std::io::Result<Vec<u8>> {
        let mut command = Command::new(helper()?);
        command.arg(HELPER_COMMAND).env_clear().env("RAYON_NUM_THREADS", "1");
        // Most of its time would go to page faults.
        command.env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let sent = child.stdin.take().map(|mut input| input.write_all(bytes));
        let mut output = Vec::with_capacity(bytes.len() + (1 << 20));
        let received = child.stdout.take().map(|mut pipe| pipe.read_to_end(&mut output));
        child.wait()?;
        sent.transpose().and(received.transpose()).map(|_| output)
    };
    let mut output = ask().map_err(|error| {
        tracing::error!("the process that reads PDF files could not be used: {error}");
        Unreadable::NotNow
    })?;
    let end = output.iter().rposition(|&byte| byte == b'\n').ok_or(Unreadable::Broken)?;
    let (text, length) = serde_json::from_slice::<Answer>(&output[end..]).map_err(|_| Unreadable::Broken)??;
    output.truncate(end);
    // The parser may print before the copy.
    output.drain(..end.saturating_sub(length));
    Ok(Document { format: "pdf".to_owned(), text, anonymous: output })
}

/// Reads a file from standard input, and writes an `Answer`.
pub fn serve_helper() -> Result<()> {
    #[cfg(unix)]
    for (resource, limit) in
        [(rlimit::Resource::CPU, SECONDS), (rlimit::Resource::DATA, MEMORY), (rlimit::Resource::CORE, 0)]
    {
        let limit = limit.min(resource.get()?.1);
        resource.set(limit, limit)?;
    }
    let mut bytes = Vec::with_capacity(super::MAX_MEGABYTES << 20);
    std::io::stdin().read_to_end(&mut bytes)?;
    let parsed = parse(bytes);
    let mut output = std::io::stdout().lock();
    output.write_all(parsed.as_ref().map_or(&[], |(_, copy)| copy))?;
    let answer: Answer = parsed.map(|(text, copy)| (text, copy.len()));
    write!(output, "\n{}", serde_json::to_string(&answer)?)?;
    Ok(output.flush()?)
}

/// The text, and the anonymous copy.
fn parse(mut bytes: Vec<u8>) -> Result<(String, Vec<u8>), Unreadable> {
    let mut file = pdf_extract::Document::load_mem(&bytes).map_err(|_| Unreadable::Broken)?;
    // One that only forbids printing or copying opens with no password.
    if file.is_encrypted() && file.decrypt("").is_err() {
        return Err(Unreadable::Locked);
    } else if file.get_pages().is_empty() {
        return Err(Unreadable::Broken);
    }
    let mut text = String::new();
    // A font that the parser does not know ends the text, and people can still read the file.
    drop(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        output_doc(&file, &mut PlainTextOutput::new(&mut text))
    })));
    for key in [&b"Info"[..], b"ID", b"Prev", b"XRefStm"] {
        file.trailer.remove(key);
    }
    file.objects.values_mut().for_each(forget_author);
    file.prune_objects();
    bytes.clear();
    file.save_to(&mut bytes).map_err(|_| Unreadable::Broken)?;
    Ok((text, bytes))
}

fn forget_author(object: &mut Object) {
    let clear = |entries: &mut Dictionary| {
        // An annotation's title is its author's name. Scripts and embedded files have no place in a review.
        let title = entries.has(b"Rect").then_some("T");
        let others = [
            "Metadata",
            "PieceInfo",
            "PTEX.FileName",
            "PTEX.InfoDict",
            "EmbeddedFiles",
            "AF",
            "FS",
            "JavaScript",
            "JS",
        ];
        others.into_iter().chain(title).for_each(|key| drop(entries.remove(key.as_bytes())));
        entries.iter_mut().for_each(|(_, value)| forget_author(value));
    };
    match object {
        Object::Dictionary(entries) => clear(entries),
        Object::Array(items) => items.iter_mut().for_each(forget_author),
        Object::Stream(stream) => {
            clear(&mut stream.dict);
            // A photograph is embedded whole, with its camera's notes.
            if let Some(picture) = super::image::read(&stream.content) {
                stream.set_content(picture.anonymous);
            }
        }
        _ => {}
    }
}

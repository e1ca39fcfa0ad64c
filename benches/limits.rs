//! Sends the worst input that we can think of for each stated limit, to a server with 2 GiB of memory and a minute for each.
//!
//! Run with `cargo bench --bench limits`. It needs Linux.

#![allow(clippy::unwrap_used, dead_code)]

#[path = "../tests/it/support/archive.rs"]
mod archive;
#[path = "../tests/it/support/browser.rs"]
mod browser;
#[path = "../tests/it/support/node.rs"]
mod node;
mod timing;

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use archive::{fixture, unzipped, zipped};
use browser::Page;
use peerloom::demo::sample;
use timing::{launch, megabytes, since};

const MEMORY: u64 = 2 << 30;
const TIME: Duration = Duration::from_secs(60);

fn repeated(piece: &str, mebibytes: usize) -> String {
    piece.repeat((mebibytes << 20) / piece.len())
}

/// A fixture, with `text` put in after the first `mark` of one of its parts.
fn stuffed(file: &[u8], part: &str, mark: &str, text: &str) -> Vec<u8> {
    let mut parts = unzipped(file).unwrap();
    let bytes = &mut parts.iter_mut().find(|it| it.0.ends_with(part)).unwrap().1;
    let at = std::str::from_utf8(bytes).unwrap().find(mark).unwrap() + mark.len();
    bytes.splice(at..at, text.bytes());
    zipped(&parts)
}

/// Gzip members may follow each other, so one of zeros is packed once and repeated.
fn endless_tar() -> Vec<u8> {
    let packed = |mut plain: &mut dyn Read| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        std::io::copy(&mut plain, &mut packer).and_then(|_| packer.flush()).and_then(|()| packer.finish()).unwrap()
    };
    let mut header = tar::Header::new_gnu();
    header.set_path("files/00/00").unwrap();
    header.set_size(20 << 30);
    header.set_cksum();
    [packed(&mut &header.as_bytes()[..]), packed(&mut std::io::repeat(0).take(64 << 20)).repeat(320)].concat()
}

enum Input {
    Answer(String),
    Attachment(Vec<u8>),
    /// A teacher's file, for this page of a new activity.
    File(&'static str, Vec<u8>),
}

/// Made when its turn comes, because it is large.
type Maker = fn() -> Input;

fn inputs() -> Vec<(&'static str, Maker)> {
    use Input::{Answer, Attachment, File};
    fn docx(text: &str) -> Input {
        Attachment(stuffed(&fixture("documents/essay.docx"), "word/document.xml", "<w:body>", text))
    }
    fn sheet(file: &[u8], rows: &str) -> Input {
        File("/responses", stuffed(file, "sheet1.xml", "</row>", rows))
    }
    fn backup(mark: &str, text: &str) -> Input {
        File("/backup", stuffed(&fixture("workshops/rubric-zip.mbz"), "/workshop.xml", mark, text))
    }
    fn xlsx() -> Vec<u8> {
        fixture("responses/moodle-4.5.xlsx")
    }
    fn sharing(strings: &str) -> Vec<u8> {
        let mut parts = unzipped(&xlsx()).unwrap();
        parts.retain(|part| !part.0.ends_with("sharedStrings.xml"));
        parts.push(("xl/sharedStrings.xml".to_owned(), format!("<sst>{strings}</sst>").into()));
        zipped(&parts)
    }
    fn csv(rows: &str) -> Input {
        File("/responses", format!("ID number,Response 1\n{rows}").into())
    }
    vec![
        ("An answer of 100,000 nested quotes", || Answer(">".repeat(99_999) + "a")),
        ("An answer of 100,000 open brackets and stars", || Answer("[*a_".repeat(25_000))),
        ("An answer of 100,000 accents on one letter", || Answer("a".to_owned() + &"\u{316}\u{300}".repeat(49_999))),
        ("A form of 3 MB", || Answer(repeated("a", 3))),
        ("A text file of 20 MB", || Attachment(repeated("word ", 20).into())),
        ("A file of 190 MB", || Attachment(repeated("word ", 190).into())),
        ("A DOCX that unpacks to 99 MiB of text", || docx(&repeated("<w:p><w:t>a</w:t></w:p>", 99))),
        ("A DOCX nested 14 million deep", || docx(&(repeated("<a>", 42) + &repeated("</a>", 56)))),
        ("A DOCX with 16 million attributes", || docx(&format!("<a{}/>", repeated(" b='c'", 96)))),
        ("A DOCX that unpacks to 400 MiB", || docx(&repeated(" ", 400))),
        ("A Quiz download of 50 MB in short rows", || csv(&repeated("000005,a\n", 49))),
        ("A Quiz download of 50 MB in one row", || csv(&repeated(",", 49))),
        ("A Quiz download with a header of 50 MB", || File("/responses", (repeated("Response 1,", 49) + "\n1").into())),
        ("A Quiz download of 600 rows and 16,000 questions", || {
            let header: String = (1..16_000).map(|i| format!(",Response {i}")).collect();
            File("/responses", format!("ID number{header}\n{}", "000005,a\n".repeat(600)).into())
        }),
        ("A Quiz download of 60 MB", || csv(&repeated("a", 60))),
        ("An XLSX that unpacks to 490 MiB of rows", || sheet(&xlsx(), &repeated("<row><c><v>1</v></c></row>", 490))),
        ("An XLSX that unpacks to 600 MiB", || sheet(&xlsx(), &repeated(" ", 600))),
        ("An XLSX with 20 million shared strings", || sheet(&sharing(&repeated("<si/>", 99)), "")),
        ("An XLSX row that repeats 90 MiB 900 times", || {
            let row = format!("<row>{}</row>", "<c t=\"s\"><v>0</v></c>".repeat(900));
            sheet(&sharing(&format!("<si><t>{}</t></si>", repeated("a", 90))), &row)
        }),
        ("A backup that unpacks to 20 GiB", || File("/backup", endless_tar())),
        ("A backup with 490 MiB of empty submissions", || backup("<submissions>", &repeated("<submission/>", 490))),
        ("A backup with 1.9 million empty submissions", || backup("<submissions>", &"<submission/>".repeat(1_900_000))),
        ("A backup with 490 MiB of unknown elements", || backup("</submission>", &repeated("<a/>", 490))),
        ("A backup nested 70 million deep", || {
            backup("</submission>", &(repeated("<a>", 210) + &repeated("</a>", 280)))
        }),
        ("A backup with 400 MiB of nested HTML", || {
            backup(
                "<submissions>",
                &format!("<submission id=\"9\"><content>{}</content></submission>", repeated("&lt;b>", 400)),
            )
        }),
        ("A backup of 260 MB", || File("/backup", repeated("a", 260).into())),
        ("A rubric file nested a million deep", || File("/rubric", repeated("[", 1).into())),
        ("A team list of 20 MB", || File("/teams", format!("Team,ID number\n{}", repeated("1,2\n", 19)).into())),
    ]
}

async fn send(page: &Page, input: &Input) -> Page {
    match input {
        Input::Answer(text) => page.press("Hand in", &[("text", text)]).await,
        Input::Attachment(file) => page.upload("/answer", "file", file).await,
        Input::File(path, file) => page.upload(path, "file", file).await,
    }
}

#[actix_web::main]
async fn main() {
    let folder = tempfile::tempdir().unwrap();
    let demo = timing::start(folder.path());
    sample::install(&demo, 30).unwrap();
    let settings = launch(&demo, 1, 1).await.open("/settings?starter=concept").await;
    let open = settings.press("Save and open", &[("question", "Why?")]).await;
    open.says(200, "The settings are saved");
    let link = demo.site.state().add_link(0, "New", Some(10.0));
    let new = launch(&demo, 1, link).await.open("/backup").await;
    demo.stop_tool().await;

    println!("| Input | Status | Seconds | Peak memory (MB) | Message |\n|---|---|---|---|---|");
    let mut failed = Vec::new();
    for (i, (name, make)) in inputs().into_iter().enumerate() {
        let server = node::Node::in_place_of(&demo, &mut node::command(folder.path(), None));
        rlimit::prlimit(server.child.id() as i32, rlimit::Resource::DATA, Some((MEMORY, MEMORY)), None).unwrap();
        let input = make();
        let mut page = match input {
            Input::File("/teams", _) => open.clone(),
            Input::File(..) => new.clone(),
            _ => launch(&demo, 3 + i, 1).await.open("/answer").await,
        };
        page.browser.keeps_connections = false;
        let started = Instant::now();
        match actix_web::rt::spawn(tokio::time::timeout(TIME, async move { send(&page, &input).await })).await {
            Ok(Ok(reply)) if reply.status < 500 => {
                let (seconds, peak) = (since(started) / 1000.0, megabytes(server.child.id(), "VmHWM"));
                let message: String = reply.texts("[role=alert], h1 + p").concat().chars().take(90).collect();
                println!("| {name} | {} | {seconds:.1} | {peak:.0} | {message} |", reply.status);
            }
            _ => failed.push(format!(
                "{name}, after {:.0} ms: {}",
                since(started),
                server.log().lines().next().unwrap_or_default()
            )),
        }
    }
    assert!(failed.is_empty(), "{failed:#?}");
}

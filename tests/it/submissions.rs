//! Formatted text and files in an answer.

use peerloom::clock::DAY;

use crate::documents::fixture;
use crate::support::{Page, World};

async fn send(form: &Page, path: &str, text: &str, file: (&str, &[u8])) -> Page {
    let [token, editor, revision] = ["token", "editor", "revision"].map(|name| form.field(name));
    let fields = [("token", &*token), ("editor", &editor), ("revision", &revision), ("text", text)];
    form.browser.upload(&(form.base() + path), &fields, file).await.follow().await
}

#[actix_web::test]
async fn files_reach_reviewers_without_their_names_and_a_bad_one_loses_nothing() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    let (author, reviewer) = (world.newcomer("José Núñez").await, world.author(1).await);
    let form = author.home.open("/answer").await;
    let bad: [(&[u8], &str); 4] = [
        (b"%PDF-1.7 nonsense", "It is damaged"),
        (b"\xd0\xcf\x11\xe0", "locked with a password"),
        (b"", "is empty"),
        (&vec![b'a'; (20 << 20) + 1], "larger than the limit of 20 MB"),
    ];
    for (bytes, why) in bad {
        send(&form, "/answer", "My typed part", ("x.pdf", bytes)).await.says(422, why).says(422, "My typed part");
    }
    author.home.open("").await.says(200, "not handed in yet");

    let page = send(&form, "/answer/draft", "", ("notes.txt", b"By JOSE  NUNEZ.")).await;
    page.says(200, "The answer contains “José Núñez”").says(200, "Not handed in yet");
    let remove = page.html.split("name=\"").find(|it| it.starts_with("remove")).unwrap().split('"').next().unwrap();
    let page = page.press("Save draft", &[(remove, "on")]).await;
    page.hides("notes.txt").lacks("answer-contains-name");
    let page = send(&page, "/answer/draft", "", ("nunez-photo.jpg", &fixture("photo.jpg"))).await;
    page.says(200, "No text was found in it");
    for _ in 0..2 {
        send(&page, "/answer", "", ("nunez-essay.docx", &fixture("essay.docx"))).await.says(200, "Receipt");
    }
    // A new version keeps its files.
    author.home.open("/answer").await.press("Hand in", &[("text", "See the files")]).await.says(200, "Receipt");

    teacher.press("End answering", &[]).await;
    let sheet = reviewer.take().await;
    sheet.says(200, "See the files").says(200, "Download file 2 (DOCX)").hides("file 3").hides("nunez");
    let words = peerloom::files::documents::read(&fixture("essay.docx")).unwrap().text;
    sheet.says(200, words.lines().next().unwrap());
    assert!(sheet.click("Download file 2").await.header("content-disposition").contains("file-2.docx"));
    send(&page, "/answer", "See the files", ("more.txt", b"More")).await.says(409, "deadline has passed");
}

#[actix_web::test]
async fn an_expired_session_gives_back_the_text_that_came_with_a_file() {
    let world = World::new();
    world.set_up(&[]).await;
    let form = world.newcomer("Sam Slow").await.home.open("/answer").await;
    world.wait(DAY).await;
    send(&form, "/answer", "Hours of work", ("a.txt", b"More")).await.says(401, "Hours of work");
}

#[test]
fn formatting_leaves_formulas_citations_and_markup_as_typed() {
    let literal = [
        "2*3*4 and a*b + c*d",
        "2**3 and x**y",
        "[1]: https://example.com",
        "[a](javascript:b) ![c](d)",
        r"\(x\) and C:\_dir",
        "snake_case_name and __init__",
        r"\hat{y}_i = x_{j}",
        "مرحبا بالعالم 你好",
    ];
    for text in literal {
        assert_eq!(peerloom::text::html(text), format!("<p dir=\"auto\">{text}</p>\n"));
    }
    assert_eq!(peerloom::text::html("<b>x</b> &amp;"), "<p dir=\"auto\">&lt;b&gt;x&lt;/b&gt; &amp;amp;</p>\n");
    let html = peerloom::text::html("# Title\n\n**Bold** _slant_ `a<b`\n\n* one\n* two\n\n```\"><x\nif a[0] < 2\n```");
    for part in [
        "Title</h3>",
        "<strong>Bold</strong> <em>slant</em> <code>a&lt;b</code>",
        "<li>two</li>",
        "<pre><code>if a[0] &lt; 2",
    ] {
        assert!(html.contains(part), "{html}");
    }
    assert!(peerloom::text::html("1. yes\n3. no").contains("<li value=\"3\">no"));
    assert!(peerloom::text::html(&format!("{}x", "> ".repeat(50_000))).len() < 1_000);
}

#[actix_web::test]
async fn short_answers_in_any_script_are_shown_and_graded_by_their_words() {
    let world = World::new();
    let (right, wrong) =
        (["二氧化碳", "是二氧化碳。", "ثاني أكسيد الكربون", "غاز ثاني أكسيد الكربون"], ["氧气", "النيتروجين"]);
    let answers: Vec<[&str; 2]> = right.iter().chain(&wrong).map(|&text| [text, ""]).collect();
    let (teacher, students) = world.quiz_class(&[&answers[..], &[["二氧化碳。", ""]]].concat()).await;
    let grade = |text: &str| if text.contains('碳') || text.contains("الكربون") { "Right" } else { "Wrong" };
    crate::support::quiz::work_through(teacher.open("/mark?q=1").await, 6, grade).await;
    world.release(&teacher).await;
    let grades: Vec<f64> = students.iter().map(|student| world.grade(student).unwrap()).collect();
    assert_eq!(grades, [20.0, 20.0, 20.0, 20.0, 0.0, 0.0, 20.0]);
    assert_eq!(students[2].home.open("").await.texts(".answer[dir=auto]"), [right[2]]);
}

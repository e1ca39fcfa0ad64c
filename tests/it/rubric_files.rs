//! Rubrics and questions as files.

use crate::support::{Browser, COURSE, TEACHER, World};

#[actix_web::test]
async fn an_exported_file_sets_up_the_same_activity_and_reinterprets_no_review() {
    let (peer, quiz) = (World::new(), World::new());
    let ((teacher, _), marker) = (peer.graded_class().await, quiz.set_up_quiz(&[]).await);
    let files = [teacher.open("/rubric.json").await.html, marker.open("/rubric.json").await.html];
    for file in &files {
        let link = peer.site().add_link(COURSE, "Another", None);
        let start = Browser::default().get(&peer.launch_url(TEACHER, link)).await;
        let form = start.upload("/rubric", "rubric.json", format!("\u{feff}{file}").as_bytes()).await;
        form.says(200, "Nothing changes until you save").press("Save and open", &[]).await;
        assert_eq!(&start.open("/rubric.json").await.html, file);
    }
    let upload = async |file: &str| teacher.upload("/rubric", "r.json", file.as_bytes()).await;
    upload(&files[1]).await.says(422, "the other kind");
    upload("[1, 2").await.says(422, "r.json is not a file that Peerloom exported");
    upload(&files[0].replace("\"step\": 1.0", "\"step\": 0.0")).await.says(422, "needs a step");
    let rescaled = upload(&files[0].replace("\"max\": 10.0", "\"max\": 20.0")).await;
    rescaled.press("Save settings", &[]).await.says(409, "You cannot add, remove or reorder");
    let reworded = upload(&files[0].replace("Accuracy", "Truth")).await;
    reworded.press("Save settings", &[]).await.says(200, "The settings are saved");
}

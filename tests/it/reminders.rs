//! Reminders by email, to a mail server that the test runs.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use peerloom::clock::{DAY, HOUR};
use peerloom::jobs::reminders::{Mailer, send_due};

use crate::support::{World, about, date};

/// Gives each message's text, and refuses for now while `busy` is set.
fn mail_server(busy: Arc<AtomicBool>) -> (Mailer, mpsc::Receiver<String>) {
    let (listener, (sender, inbox)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let url = format!("smtp://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let mut lines = BufReader::new(stream.try_clone().unwrap()).lines().map_while(Result::ok);
            stream.write_all(b"220 ready\r\n").unwrap();
            while let Some(line) = lines.next() {
                if line == "DATA" {
                    stream.write_all(b"354 go on\r\n").unwrap();
                    sender.send(lines.by_ref().take_while(|line| line != ".").collect::<Vec<_>>().join("\n")).unwrap();
                }
                let refuse = line.starts_with("RCPT") && busy.load(Ordering::Relaxed);
                drop(stream.write_all(if refuse { b"451 later\r\n" } else { b"250 right\r\n" }));
            }
        }
    });
    (Mailer::new(&url, "Peerloom <peerloom@example.com>").unwrap(), inbox)
}

#[actix_web::test]
async fn each_student_with_work_left_is_reminded_once_a_day_before_their_own_deadline() {
    let (world, busy) = (World::new(), Arc::new(AtomicBool::new(true)));
    let ((mailer, inbox), start) = (mail_server(busy.clone()), world.now());
    let teacher =
        world.set_up(&[("answers_due", &date(start + 2 * DAY)), ("reviews_due", &date(start + 5 * DAY))]).await;
    let done = [world.author(0).await, world.author(1).await];
    let (idle, extended) = (world.newcomer("Ida Idle").await, world.newcomer("Eve Extended").await);
    world.newcomer("Xena Excused").await;
    about(&teacher, "Eve Extended").await.press("Save exceptions", &[("answers_due", &date(start + 4 * DAY))]).await;
    about(&teacher, "Xena Excused").await.press("Save exceptions", &[("excused", "on")]).await;
    let send = async |at: i64, users: &[usize], words: &str| {
        world.wait(start + at - world.now()).await;
        send_due(&world.demo.app, &mailer).await.unwrap();
        let mails: Vec<String> = inbox.try_iter().collect();
        assert_eq!(mails.len(), users.len(), "{mails:?}");
        for (mail, user) in mails.iter().zip(users) {
            assert!(mail.contains(&format!("To: user{user}@example.com")) && mail.contains(words), "{mail}");
        }
    };
    send(HOUR, &[], "").await;
    world.wait(DAY).await;
    assert_eq!(send_due(&world.demo.app, &mailer).await.unwrap_err().to_string(), "the mail server answered 451");
    busy.store(false, Ordering::Relaxed);
    send(DAY + 2 * HOUR, &[idle.user], "Essay: your answer is due soon").await;
    send(DAY + 3 * HOUR, &[], "").await;
    send(3 * DAY + HOUR, &[extended.user], "not handed in").await;
    send(4 * DAY + HOUR, &[done[0].user, done[1].user], "one review left").await;
    assert!(Mailer::new("smtp://user:secret@mail.example.com", "a@example.com").is_err());
}

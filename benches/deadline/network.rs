//! PostgreSQL on another machine, played by a relay that counts round trips and adds 1 ms to each.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use url::Url;

use crate::night::{Autosave, FIRST, Night};
use crate::node::{self, Node};
use crate::timing::launch;

const DELAY: Duration = Duration::from_millis(1);
static ROUND_TRIPS: AtomicUsize = AtomicUsize::new(0);

fn pump(mut from: TcpStream, mut to: TcpStream, before_each: impl Fn() + Send + 'static) {
    to.set_nodelay(true).unwrap();
    std::thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(size @ 1..) = from.read(&mut buffer) {
            before_each();
            if to.write_all(&buffer[..size]).is_err() {
                break;
            }
        }
        to.shutdown(std::net::Shutdown::Both).ok();
    });
}

/// Gives the address of the database through the relay.
fn relay(database: &str) -> String {
    let (mut url, listener) = (Url::parse(database).unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = url.port().unwrap();
    url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
    std::thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let server = TcpStream::connect(("127.0.0.1", port)).unwrap();
            let was_answered = Arc::new(AtomicBool::new(true));
            let is_answered = was_answered.clone();
            pump(server.try_clone().unwrap(), client.try_clone().unwrap(), move || {
                is_answered.store(true, Ordering::Relaxed);
            });
            pump(client, server, move || {
                if was_answered.swap(false, Ordering::Relaxed) {
                    ROUND_TRIPS.fetch_add(1, Ordering::Relaxed);
                    std::thread::sleep(DELAY);
                }
            });
        }
    });
    url.into()
}

/// The median, because a connection's first use prepares its statements, and the job queue is polled meanwhile.
async fn round_trips(request: impl AsyncFn(usize)) -> usize {
    let mut counts = Vec::new();
    for i in 0..41 {
        let before = ROUND_TRIPS.load(Ordering::Relaxed);
        request(i).await;
        counts.push(ROUND_TRIPS.load(Ordering::Relaxed) - before);
    }
    counts.sort_unstable();
    counts[counts.len() / 2]
}

pub async fn measure(night: &mut Night, database: &str) {
    let students: Vec<usize> = (FIRST..FIRST + 200).collect();
    let forms = night.answer_forms(1, &students).await;
    let sheet = launch(&night.demo, FIRST, 0).await.click("Review 1").await;
    let typists: Vec<Autosave> = forms.iter().map(Autosave::of).collect();
    join_all(typists.iter().map(Autosave::send)).await;
    restart(night, &relay(database)).await;

    let started = Instant::now();
    let keep_typing = async |typist: &Autosave| {
        let mut saves = 0;
        while started.elapsed() < Duration::from_secs(5) {
            assert!(typist.send().await);
            saves += 1;
        }
        saves
    };
    let saves: u32 = join_all(typists.iter().map(keep_typing)).await.iter().sum();
    let rate = f64::from(saves) / started.elapsed().as_secs_f64();
    println!("| Autosaves in one activity, with 1 ms to PostgreSQL | {rate:.0} a second | | | | |");

    let review = round_trips(async |_| assert_eq!(sheet.browser.get(sheet.url.as_str()).await.status, 200)).await;
    let autosave = round_trips(async |i| assert!(typists[i].send().await)).await;
    let hand_in =
        round_trips(async |i| assert_eq!(forms[i].submit("Hand in", &[("text", "Done")]).await.status, 303)).await;
    println!("| Round trips: review form, autosave, hand-in | {review}, {autosave}, {hand_in} | | | | |");
    restart(night, database).await;
}

async fn restart(night: &mut Night, database: &str) {
    night.node.signal("TERM");
    night.node.ended().await;
    night.node = Node::in_place_of(&night.demo, &mut node::command(night.folder.path(), Some(database)));
}

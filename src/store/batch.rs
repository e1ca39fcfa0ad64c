//! SQLite has one writer, and each commit waits for the disk. So small writes that are waiting share a commit.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use diesel::r2d2::Pool;
use tokio::sync::oneshot;

use super::connection::Source;
use super::db::{Access, WAITING, transaction};
use super::{Conn, Error, Result};

/// A batch takes in more writes for this long.
const OPEN_FOR: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub(super) struct Batcher {
    queue: Sender<Box<dyn Write>>,
    /// The writing thread does not own it, so the file is closed as soon as its last user has gone.
    _pool: Arc<Pool<Source>>,
}

trait Write: Send {
    fn may_share(&self) -> bool;
    /// `Abandoned` if it must be undone.
    fn run(&mut self, conn: &mut Conn) -> Result<()>;
    /// Tells the caller, who hears of no success before the commit.
    fn end(self: Box<Self>, failure: Option<Arc<Error>>);
}

struct Request<W, T, E> {
    may_share: bool,
    /// The caller closes the channel to withdraw the work.
    work: Option<(W, oneshot::Sender<()>)>,
    outcome: Option<std::result::Result<T, E>>,
    reply: oneshot::Sender<std::result::Result<T, E>>,
}

impl<W, T, E> Write for Request<W, T, E>
where
    W: FnOnce(&mut Conn) -> std::result::Result<T, E> + Send,
    T: Send,
    E: From<Error> + Send,
{
    fn may_share(&self) -> bool {
        self.may_share
    }

    fn run(&mut self, conn: &mut Conn) -> Result<()> {
        self.outcome = self.work.take().and_then(|(work, start)| start.send(()).ok().map(|()| work(conn)));
        if matches!(self.outcome, Some(Ok(_))) { Ok(()) } else { Err(Error::Abandoned) }
    }

    fn end(self: Box<Self>, failure: Option<Arc<Error>>) {
        let outcome = match (self.outcome, failure) {
            (Some(Ok(_)) | None, Some(failure)) => Err(Error::Batch(failure).into()),
            (Some(outcome), _) => outcome,
            (None, None) => return,
        };
        drop(self.reply.send(outcome));
    }
}

impl Batcher {
    pub fn start(pool: Pool<Source>) -> std::io::Result<Self> {
        let (pool, (queue, waiting)) = (Arc::new(pool), channel());
        let borrowed = Arc::downgrade(&pool);
        std::thread::Builder::new().name("writer".to_owned()).spawn(move || serve(&borrowed, &waiting))?;
        Ok(Self { queue, _pool: pool })
    }

    pub async fn write<T: Send + 'static, E: From<Error> + Send + 'static>(
        &self,
        may_share: bool,
        work: impl FnOnce(&mut Conn) -> std::result::Result<T, E> + Send + 'static,
    ) -> std::result::Result<T, E> {
        let ((start, mut started), (reply, replied)) = (oneshot::channel(), oneshot::channel());
        let request = Request { may_share, work: Some((work, start)), outcome: None, reply };
        self.queue.send(Box::new(request)).map_err(|_| Error::Abandoned)?;
        if tokio::time::timeout(WAITING, &mut started).await.is_err() {
            started.close();
            started.try_recv().map_err(|_| Error::Busy)?;
        }
        replied.await.map_err(|_| Error::Abandoned)?
    }
}

fn serve(pool: &Weak<Pool<Source>>, waiting: &Receiver<Box<dyn Write>>) {
    let mut held = None;
    while let Some(first) = held.take().or_else(|| waiting.recv().ok()) {
        let mut batch = vec![first];
        let commit = AssertUnwindSafe(|| {
            let mut pooled = pool.upgrade().ok_or(Error::Abandoned)?.get()?;
            transaction(&mut pooled.conn, Access::Write, |conn| fill(conn, &mut batch, waiting, &mut held))
        });
        let failure = catch_unwind(commit).unwrap_or(Err(Error::Abandoned)).err().map(Arc::new);
        batch.into_iter().for_each(|write| write.end(failure.clone()));
    }
}

/// Runs the one write in `batch`, and adds those that follow it, up to one that is `held` for a commit of its own.
fn fill(
    conn: &mut Conn,
    batch: &mut Vec<Box<dyn Write>>,
    waiting: &Receiver<Box<dyn Write>>,
    held: &mut Option<Box<dyn Write>>,
) -> Result<()> {
    let began = Instant::now();
    // The first needs no savepoint, which would copy every page that it changes.
    batch[0].run(conn)?;
    while batch[0].may_share()
        && began.elapsed() < OPEN_FOR
        && let Ok(write) = waiting.try_recv()
    {
        if !write.may_share() {
            *held = Some(write);
            break;
        }
        let write = batch.push_mut(write);
        match conn.all_or_nothing(|conn| write.run(conn)) {
            Ok(()) | Err(Error::Abandoned) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

//! All SQL. Every query is written once and runs on SQLite and PostgreSQL; `db` and `connection` know which it is.

pub mod activities;
pub mod answers;
pub mod appeals;
pub mod audit;
mod batch;
pub mod blobs;
mod connection;
pub mod copy;
pub mod courses;
mod db;
pub mod drafts;
pub mod erasures;
pub mod exceptions;
pub mod facts;
pub mod files;
pub mod grades;
pub mod invitations;
pub mod jobs;
pub mod journal;
pub mod keys;
pub mod marks;
pub mod members;
mod migrate;
pub mod personal;
mod phrases;
pub mod platforms;
pub mod practice;
pub mod queue;
pub mod reminders;
pub mod removal;
pub mod reports;
pub mod reviews;
pub mod rubrics;
pub mod runs;
pub mod samples;
pub mod scene;
mod schema;
pub mod sent_forms;
pub mod staff_grades;
pub mod staged;
pub mod students;
pub mod teams;
mod types;
pub mod uploads;
pub mod vectors;
pub mod votes;
pub mod workshops;

pub use connection::Location;
pub use db::{Change, Conn, Db};
pub use phrases::StoredPhrase;
pub use types::{
    ActivityId, AnswerId, AppealId, BlobId, CourseId, ExampleId, FileId, GradeId, GroupId, MarkId, MemberId,
    PlatformId, ReviewId, RubricId, RunId, TeamId,
};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Query(#[from] diesel::result::Error),
    #[error("no database connection: {0}")]
    Pool(#[from] diesel::r2d2::PoolError),
    #[error("the database has been busy for too long")]
    Busy,
    #[error("database work was cut short: {0}")]
    Interrupted(#[from] tokio::task::JoinError),
    #[error("a file cannot be written: {0}")]
    File(#[from] std::io::Error),
    #[error("database work was given up")]
    Abandoned,
    #[error(transparent)]
    Batch(std::sync::Arc<Error>),
    #[error("the database has format {0}, which is newer than this version of Peerloom")]
    TooNew(i64),
}

impl Error {
    /// The database is down, full or busy, so the same request may work later.
    pub fn is_outage(&self) -> bool {
        use diesel::result::{DatabaseErrorKind as Kind, Error as Query};
        match self {
            Self::Query(Query::DatabaseError(kind, _)) => {
                !matches!(kind, Kind::UniqueViolation | Kind::ForeignKeyViolation | Kind::NotNullViolation)
            }
            Self::Query(error) => {
                matches!(error, Query::BrokenTransactionManager | Query::RollbackErrorOnCommit { .. })
            }
            Self::Pool(_) | Self::Busy | Self::File(_) => true,
            Self::Batch(error) => error.is_outage(),
            Self::Interrupted(_) | Self::Abandoned | Self::TooNew(_) => false,
        }
    }
}

pub type Result<T> = std::result::Result<T, Error>;

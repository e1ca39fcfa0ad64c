//! Copying every row from one database to another, for backups, restores and moves.
//!
//! One of the two is always SQLite, whose own catalogue names the tables and their columns.

use diesel::backend::Backend;
use diesel::connection::{DefaultLoadingMode, SimpleConnection};
use diesel::deserialize::{self, FromSql};
use diesel::pg::PgRowByRowLoadingMode;
use diesel::prelude::*;
use diesel::row::{Field, NamedRow};
use diesel::sql_query;
use diesel::sql_types::{BigInt, Binary, Bool, Double, Nullable, Text};

use super::{Conn, Result};

/// For one statement.
const MAX_ROWS: usize = 200;
const MAX_BYTES: usize = 4 << 20;

#[derive(Clone, QueryableByName)]
struct Column {
    #[diesel(sql_type = Text)]
    owner: String,
    #[diesel(sql_type = Text)]
    name: String,
    #[diesel(sql_type = Text)]
    kind: String,
}

#[derive(QueryableByName)]
struct Counter {
    #[diesel(sql_type = Nullable<BigInt>)]
    last: Option<i64>,
}

enum Value {
    Whole(Option<i64>),
    Real(Option<f64>),
    Truth(Option<bool>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

/// Its columns are named after their types, and numbered.
struct Row(Vec<Value>);

impl<DB: Backend> QueryableByName<DB> for Row
where
    i64: FromSql<BigInt, DB>,
    f64: FromSql<Double, DB>,
    bool: FromSql<Bool, DB>,
    String: FromSql<Text, DB>,
    Vec<u8>: FromSql<Binary, DB>,
{
    fn build<'a>(row: &impl NamedRow<'a, DB>) -> deserialize::Result<Self> {
        let value = |i: usize| {
            let field = diesel::row::Row::get(row, i).ok_or("a column is missing")?;
            let kind = field.field_name().and_then(|name| name.split(' ').next());
            let raw = field.value();
            Ok(match kind.unwrap_or_default() {
                "INTEGER" | "BIGINT" => Value::Whole(raw.map(i64::from_sql).transpose()?),
                "DOUBLE" => Value::Real(raw.map(f64::from_sql).transpose()?),
                "BOOLEAN" => Value::Truth(raw.map(bool::from_sql).transpose()?),
                "TEXT" => Value::Text(raw.map(String::from_sql).transpose()?),
                "BLOB" => Value::Bytes(raw.map(Vec::from_sql).transpose()?),
                other => return Err(format!("a column has the unknown type {other}").into()),
            })
        };
        (0..row.field_count()).map(value).collect::<deserialize::Result<_>>().map(Self)
    }
}

/// Replaces all that `to` holds. Both have the same format. Gives the number of rows.
pub fn everything(from: &mut Conn, to: &mut Conn, progress: impl Fn(&str)) -> Result<usize> {
    let tables = tables(if let Conn::Sqlite(_) = to { &mut *to } else { &mut *from })?;
    for table in tables.iter().rev() {
        to.batch_execute(&format!("DELETE FROM {}", table[0].owner))?;
    }
    let mut count = 0;
    for table in &tables {
        progress(&table[0].owner);
        count += copy_rows(from, to, table)?;
        if table[0].kind == "INTEGER" {
            let last = last_id(from, &table[0].owner)?;
            set_last_id(to, &table[0].owner, last)?;
        }
    }
    if let Conn::Postgres(to) = to {
        to.batch_execute("ANALYZE")?;
    }
    Ok(count)
}

/// Gives the number of rows in a SQLite file, if its pages are sound.
pub fn verify(sqlite: &mut Conn) -> anyhow::Result<usize> {
    let faults = "SELECT count(*) AS last FROM pragma_quick_check WHERE quick_check <> 'ok'";
    anyhow::ensure!(sql_query(faults).get_result::<Counter>(sqlite)?.last == Some(0), "the file is damaged");
    let mut rows = 0;
    for table in tables(sqlite)? {
        let count = sql_query(format!("SELECT count(*) AS last FROM {}", table[0].owner));
        rows += count.get_result::<Counter>(sqlite)?.last.unwrap_or(0) as usize;
    }
    Ok(rows)
}

/// Each table's columns. A table comes after all that it refers to.
fn tables(sqlite: &mut Conn) -> Result<Vec<Vec<Column>>> {
    let catalogue = "WITH RECURSIVE depths (name, depth) AS ( \
            SELECT name, 0 FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' \
            UNION SELECT t.name, depth + 1 FROM depths, sqlite_schema t, pragma_foreign_key_list(t.name) k \
            WHERE t.type = 'table' AND k.\"table\" = depths.name AND t.name <> depths.name) \
        SELECT t.name AS owner, c.name, c.type AS kind \
        FROM (SELECT name, max(depth) AS depth FROM depths GROUP BY name) t, pragma_table_info(t.name) c \
        ORDER BY t.depth, t.name, c.cid";
    let columns: Vec<Column> = sql_query(catalogue).load(sqlite)?;
    Ok(columns.chunk_by(|a, b| a.owner == b.owner).map(<[_]>::to_vec).collect())
}

fn copy_rows(from: &mut Conn, to: &mut Conn, table: &[Column]) -> Result<usize> {
    let typed: Vec<String> =
        table.iter().enumerate().map(|(i, it)| format!("\"{}\" AS \"{} {i}\"", it.name, it.kind)).collect();
    let select = sql_query(format!("SELECT {} FROM {}", typed.join(", "), table[0].owner));
    let rows: Box<dyn Iterator<Item = QueryResult<Row>>> = match from {
        Conn::Postgres(from) => Box::new(select.load_iter::<Row, PgRowByRowLoadingMode>(from)?),
        Conn::Sqlite(from) => Box::new(select.load_iter::<Row, DefaultLoadingMode>(from)?),
    };
    let mut batch = Vec::new();
    let mut bytes = 0;
    let mut count = 0;
    for row in rows {
        let row = row?;
        bytes += row.0.iter().map(Value::size).sum::<usize>();
        batch.push(row);
        if batch.len() == MAX_ROWS || bytes > MAX_BYTES {
            count += insert(to, table, std::mem::take(&mut batch))?;
            bytes = 0;
        }
    }
    Ok(count + if batch.is_empty() { 0 } else { insert(to, table, batch)? })
}

impl Value {
    fn size(&self) -> usize {
        match self {
            Self::Text(Some(text)) => text.len(),
            Self::Bytes(Some(bytes)) => bytes.len(),
            _ => 8,
        }
    }
}

fn insert(to: &mut Conn, table: &[Column], rows: Vec<Row>) -> Result<usize> {
    let numbered = matches!(to, Conn::Postgres(_));
    let places: Vec<String> =
        (1..=rows.len() * table.len()).map(|i| if numbered { format!("${i}") } else { "?".to_owned() }).collect();
    let tuples: Vec<String> = places.chunks(table.len()).map(|row| row.join(",")).collect();
    let names: Vec<String> = table.iter().map(|column| format!("\"{}\"", column.name)).collect();
    let mut query =
        sql_query(format!("INSERT INTO {} ({}) VALUES ({})", table[0].owner, names.join(","), tuples.join("),(")))
            .into_boxed();
    for value in rows.into_iter().flat_map(|row| row.0) {
        query = match value {
            Value::Whole(value) => query.bind::<Nullable<BigInt>, _>(value),
            Value::Real(value) => query.bind::<Nullable<Double>, _>(value),
            Value::Truth(value) => query.bind::<Nullable<Bool>, _>(value),
            Value::Text(value) => query.bind::<Nullable<Text>, _>(value),
            Value::Bytes(value) => query.bind::<Nullable<Binary>, _>(value),
        };
    }
    Ok(query.execute(to)?)
}

/// The last id that a table has given out. That of a deleted row must not be given out again.
pub(super) fn last_id(conn: &mut Conn, table: &str) -> Result<Option<i64>> {
    let read = match conn {
        Conn::Postgres(_) => format!("SELECT pg_sequence_last_value(pg_get_serial_sequence('{table}', 'id')) AS last"),
        Conn::Sqlite(_) => format!("SELECT max(seq) AS last FROM sqlite_sequence WHERE name = '{table}'"),
    };
    Ok(sql_query(read).get_result::<Counter>(conn)?.last)
}

pub(super) fn set_last_id(conn: &mut Conn, table: &str, last: Option<i64>) -> Result<()> {
    let Some(last) = last.filter(|&last| last > 0) else { return Ok(()) };
    let write = match conn {
        Conn::Postgres(_) => format!("SELECT setval(pg_get_serial_sequence('{table}', 'id'), {last})"),
        Conn::Sqlite(_) => format!(
            "DELETE FROM sqlite_sequence WHERE name = '{table}'; INSERT INTO sqlite_sequence VALUES ('{table}', {last})"
        ),
    };
    Ok(conn.batch_execute(&write)?)
}

/// Makes a SQLite file whole in itself, without its log. It fails while anything else has the file open.
pub fn settle(file: &std::path::Path) -> anyhow::Result<()> {
    let mut conn = SqliteConnection::establish(&file.to_string_lossy())?;
    Ok(conn.batch_execute("PRAGMA journal_mode = DELETE")?)
}

/// Looks at a SQLite file of any format, and leaves it closed.
pub fn has_platforms(file: &std::path::Path) -> anyhow::Result<bool> {
    let mut conn = SqliteConnection::establish(&file.to_string_lossy())?;
    Ok(sql_query("SELECT max(id) AS last FROM platforms").get_result::<Counter>(&mut conn)?.last.is_some())
}

//! The bytes of files. They are written and deleted a chunk at a time and under no lock, so that nobody waits for a file.

use std::io::Read;

use diesel::prelude::*;
use zstd::zstd_safe::{self, CCtx, CParameter};

use super::db::natively;
use super::schema::{blob_chunks, blobs};
use super::types::text_enum;
use super::{BlobId, Conn, Db, FileId, Result};
use crate::clock::{HOUR, Time};

const CHUNK: usize = 1 << 20;
/// How long a new blob waits for its file's row.
const UNCLAIMED_FOR: i64 = HOUR;
/// As a power of two: how far back a difference may point. It is above the size of a file and its copy together.
const WINDOW: u32 = 27;

text_enum! {
    Role {
        /// The copy that reviewers get.
        Anonymous = "anonymous",
        /// The file as it was uploaded, as its `difference` from that copy.
        Original = "original",
    }
}

#[derive(Debug, Clone, Copy, Queryable)]
pub struct Blob {
    pub id: BlobId,
    pub size: i64,
}

impl Blob {
    pub fn chunks(self) -> std::ops::Range<usize> {
        0..(self.size as usize).div_ceil(CHUNK)
    }
}

/// The little that it takes to make `original` from `copy`. It is a Zstandard frame, with the copy as its prefix.
pub fn difference(copy: &[u8], original: &[u8]) -> Result<Vec<u8>> {
    let failed = |code| std::io::Error::other(zstd_safe::get_error_name(code));
    let mut context = CCtx::create();
    for parameter in [
        CParameter::CompressionLevel(1),
        CParameter::EnableLongDistanceMatching(true),
        CParameter::WindowLog(WINDOW),
        CParameter::ChecksumFlag(true),
    ] {
        context.set_parameter(parameter).map_err(failed)?;
    }
    context.ref_prefix(copy).map_err(failed)?;
    let mut frame = Vec::with_capacity(zstd_safe::compress_bound(original.len()));
    context.compress2(&mut frame, original).map_err(failed)?;
    Ok(frame)
}

/// Nothing for a file that stays in a Workshop, or whose author was erased.
pub fn original(conn: &mut Conn, file: FileId) -> Result<Option<Vec<u8>>> {
    let Some(difference) = whole(conn, file, Role::Original)? else { return Ok(None) };
    let copy = whole(conn, file, Role::Anonymous)?.unwrap_or_default();
    let mut bytes = Vec::new();
    zstd::Decoder::with_ref_prefix(difference.as_slice(), &copy)?.read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

/// Stores `bytes`, each chunk in a transaction of its own. They are swept away unless a file claims them.
pub async fn put(db: &Db, role: Role, bytes: &[u8], now: Time) -> Result<BlobId> {
    let size = bytes.len();
    let id = db.write(move |conn| begin(conn, role, size, now + UNCLAIMED_FOR)).await?;
    for (place, chunk) in bytes.chunks(CHUNK).map(<[u8]>::to_vec).enumerate() {
        if let Err(error) = db.write(move |conn| add_chunk(conn, id, place, &chunk)).await {
            // If the disk is full, what was written must not keep it so.
            drop(db.write(move |conn| remove(conn, id)).await);
            return Err(error);
        }
    }
    Ok(id)
}

/// The same within the caller's transaction.
pub(super) fn add(conn: &mut Conn, role: Role, bytes: &[u8]) -> Result<BlobId> {
    let id = begin(conn, role, bytes.len(), 1)?;
    bytes.chunks(CHUNK).enumerate().try_for_each(|(place, chunk)| add_chunk(conn, id, place, chunk))?;
    Ok(id)
}

fn begin(conn: &mut Conn, role: Role, size: usize, keep_until: Time) -> Result<BlobId> {
    let row = (blobs::role.eq(role), blobs::size.eq(size as i64), blobs::keep_until.eq(keep_until));
    Ok(diesel::insert_into(blobs::table).values(row).returning(blobs::id).get_result(conn)?)
}

fn add_chunk(conn: &mut Conn, blob: BlobId, place: usize, bytes: &[u8]) -> Result<()> {
    let row = (blob_chunks::blob_id.eq(blob), blob_chunks::place.eq(place as i64), blob_chunks::bytes.eq(bytes));
    natively!(conn, diesel::insert_into(blob_chunks::table).values(row).execute(conn))?;
    Ok(())
}

/// Fails if the blob has been given up.
pub fn attach(conn: &mut Conn, blob: BlobId, file: FileId) -> Result<()> {
    let waiting = blobs::table.find(blob).filter(blobs::keep_until.gt(0));
    let claim = diesel::update(waiting).set((blobs::file_id.eq(file), blobs::keep_until.eq(0)));
    claim.returning(blobs::id).get_result::<BlobId>(conn)?;
    Ok(())
}

/// Leaves those that no file has claimed to the next sweep. False if there were none.
pub fn give_up(conn: &mut Conn, ids: &[BlobId]) -> Result<bool> {
    let unclaimed = blobs::table.filter(blobs::id.eq_any(ids).and(blobs::file_id.is_null()));
    Ok(diesel::update(unclaimed).set(blobs::keep_until.eq(0)).execute(conn)? > 0)
}

pub fn find(conn: &mut Conn, file: FileId, role: Role) -> Result<Option<Blob>> {
    let own = blobs::table.filter(blobs::file_id.eq(file).and(blobs::role.eq(role)));
    Ok(own.select((blobs::id, blobs::size)).first(conn).optional()?)
}

pub fn chunk(conn: &mut Conn, blob: BlobId, place: usize) -> Result<Vec<u8>> {
    Ok(natively!(conn, blob_chunks::table.find((blob, place as i64)).select(blob_chunks::bytes).first(conn))?)
}

fn whole(conn: &mut Conn, file: FileId, role: Role) -> Result<Option<Vec<u8>>> {
    let Some(blob) = find(conn, file, role)? else { return Ok(None) };
    let mut bytes = Vec::with_capacity(blob.size as usize);
    for place in blob.chunks() {
        bytes.extend(chunk(conn, blob.id, place)?);
    }
    Ok(Some(bytes))
}

pub(super) fn remove(conn: &mut Conn, id: BlobId) -> Result<()> {
    diesel::delete(blob_chunks::table.filter(blob_chunks::blob_id.eq(id))).execute(conn)?;
    diesel::delete(blobs::table.find(id)).execute(conn)?;
    Ok(())
}

/// Deletes a little of what belongs to no file. False once nothing is left.
pub fn sweep(conn: &mut Conn, now: Time) -> Result<bool> {
    let unclaimed = blobs::table.filter(blobs::file_id.is_null().and(blobs::keep_until.lt(now)));
    let Some(id) = unclaimed.select(blobs::id).first::<BlobId>(conn).optional()? else { return Ok(false) };
    if give_up(conn, &[id])? && !conn.delete_some("blob_chunks", &format!("blob_id = {id}"), 2)? {
        remove(conn, id)?;
    }
    Ok(true)
}

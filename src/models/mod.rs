//! Sentence models on disk: finding one, downloading one, and keeping the vectors that it gave.

mod cache;
mod hub;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};

pub use cache::cached_vectors;
pub use hub::{Name, fetch};

use crate::secret::fingerprint;
use crate::text::Encoder;

pub const RECOMMENDED: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
/// Texts between two reports of progress.
pub const STEP: usize = 512;

/// A model whose weights are read when they are first needed.
pub struct Model {
    /// Changes whenever its vectors would.
    pub id: String,
    folder: PathBuf,
    encoder: Mutex<Option<Arc<Encoder>>>,
}

impl Model {
    /// A folder, or a model that has been fetched into `library`. Nothing if it has not been.
    pub fn find(name_or_folder: &str, library: &Path) -> Result<Option<Self>> {
        let folder = Path::new(name_or_folder);
        if folder.is_dir() {
            let digests = Encoder::FILES.iter().map(|file| Ok(fingerprint(&read(folder, file)?)));
            return Ok(Some(Self::new(fingerprint(digests.collect::<Result<String>>()?.as_bytes()), folder.into())));
        }
        Ok(name_or_folder.parse::<Name>()?.fetched(library))
    }

    fn new(id: String, folder: PathBuf) -> Self {
        Self { id, folder, encoder: Mutex::default() }
    }

    pub fn encoder(&self) -> Result<Arc<Encoder>> {
        let mut loaded = self.encoder.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(encoder) = &*loaded {
            return Ok(encoder.clone());
        }
        let encoder = Encoder::new(|file| read(&self.folder, file))
            .with_context(|| format!("the model in {} cannot be used", self.folder.display()))?;
        Ok(loaded.insert(Arc::new(encoder)).clone())
    }
}

fn read(folder: &Path, file: &str) -> Result<Vec<u8>> {
    let path = folder.join(file);
    std::fs::read(&path)
        .with_context(|| format!("cannot read {}, which a sentence-transformers model has", path.display()))
}

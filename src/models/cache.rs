//! The command line's cache of vectors: a file for each model and folder of answers, with no text in it.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use candle_core::{Device, Tensor, safetensors};

use super::{Model, STEP};
use crate::secret::fingerprint;
use crate::text::Vectors;

/// Embeds those of `texts` that an earlier run on `folder` did not.
pub fn cached_vectors(
    model: &Model,
    texts: Vec<String>,
    folder: &Path,
    library: &Path,
    progress: impl Fn(f64),
) -> Result<Vectors> {
    let cache = library.join("vectors");
    let key = format!("{} {:?}", model.id, folder.canonicalize()?);
    let path = cache.join(fingerprint(key.as_bytes()) + ".safetensors");
    // A cache that cannot be read is only made again.
    let earlier = safetensors::load(&path, &Device::Cpu).unwrap_or_default();
    let mut vectors = Vectors::default();
    let mut missing = Vec::new();
    for text in texts {
        match earlier.get(&fingerprint(text.as_bytes())).and_then(|vector| vector.to_vec1().ok()) {
            Some(vector) => drop(vectors.insert(text, vector)),
            None => missing.push(text),
        }
    }
    if missing.is_empty() {
        return Ok(vectors);
    }
    missing.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    missing.dedup();
    for (step, texts) in missing.chunks(STEP).enumerate() {
        progress((step * STEP) as f64 / missing.len() as f64);
        vectors.extend(texts.iter().cloned().zip(model.encoder()?.embed(texts)?));
    }
    let save = || -> Result<()> {
        let entry = |(text, vector): (&String, &Vec<f32>)| {
            Ok((fingerprint(text.as_bytes()), Tensor::new(vector.as_slice(), &Device::Cpu)?))
        };
        std::fs::create_dir_all(&cache)?;
        let partial = tempfile::NamedTempFile::new_in(&cache)?.into_temp_path();
        safetensors::save(&vectors.iter().map(entry).collect::<Result<HashMap<_, _>>>()?, &partial)?;
        Ok(partial.persist(&path)?)
    };
    if let Err(error) = save().with_context(|| format!("the vectors cannot be kept in {}", cache.display())) {
        tracing::warn!("{error:#}");
    }
    Ok(vectors)
}

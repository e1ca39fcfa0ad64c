//! Downloading a model from Hugging Face. A name stays with the commit that it was first fetched at.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use reqwest::blocking::Client;
use url::Url;

use super::{Model, RECOMMENDED};
use crate::text::Encoder;

/// The commits that the documented figures come from.
const PINS: [(&str, &str); 2] = [
    (RECOMMENDED, "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"),
    ("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"),
];
const MAX_FILE: usize = 2 << 30;

/// `OWNER/MODEL`, or `OWNER/MODEL@COMMIT`.
#[derive(Debug, Clone)]
pub struct Name {
    repository: String,
    commit: Option<String>,
}

fn is_commit(text: &str) -> bool {
    text.len() == 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

impl std::str::FromStr for Name {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (repository, commit) = text.split_once('@').map_or((text, None), |(name, commit)| (name, Some(commit)));
        let plain = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric())
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        ensure!(
            repository.split_once('/').is_some_and(|(owner, model)| plain(owner) && plain(model)),
            "\"{text}\" is neither a folder nor a model's name, such as {RECOMMENDED}"
        );
        ensure!(commit.is_none_or(is_commit), "what follows the @ must be a commit of 40 hexadecimal digits");
        Ok(Self { repository: repository.to_owned(), commit: commit.map(str::to_lowercase) })
    }
}

impl Name {
    fn folder(&self, library: &Path) -> PathBuf {
        library.join("models").join(&self.repository)
    }

    fn pinned(&self, library: &Path) -> Option<String> {
        let known = || PINS.iter().find(|pin| pin.0 == self.repository).map(|pin| pin.1.to_owned());
        let first = || std::fs::read_to_string(self.folder(library).join("pinned")).ok().filter(|text| is_commit(text));
        self.commit.clone().or_else(first).or_else(known)
    }

    pub(super) fn fetched(&self, library: &Path) -> Option<Model> {
        let commit = self.pinned(library)?;
        let folder = self.folder(library).join(&commit);
        folder.is_dir().then(|| Model::new(format!("{}@{commit}", self.repository), folder))
    }
}

/// Gives the model, which is downloaded unless it is there. `progress` gets a file's name and the share that has come.
pub fn fetch(name: &Name, library: &Path, hub: &Url, progress: impl Fn(&str, f64)) -> Result<Model> {
    if let Some(model) = name.fetched(library) {
        return Ok(model);
    }
    // This client's time limit is for each read, so a slow line may take as long as it needs.
    let client = Client::builder()
        .user_agent(concat!("peerloom/", env!("CARGO_PKG_VERSION")))
        .timeout(Duration::from_secs(120))
        .build()?;
    let get = |path: String, file: &str| {
        let response = client
            .get(format!("{}/{path}", hub.as_str().trim_end_matches('/')))
            .send()
            .with_context(|| format!("cannot reach {hub}"))?;
        match response.status().as_u16() {
            200 => download(response, |share| progress(file, share))
                .with_context(|| format!("the download of {file} broke off")),
            401 | 403 | 404 => bail!("{hub} has no public {file} for it; check the name"),
            _ => bail!("{hub} answered {}; try again later", response.status()),
        }
    };
    let repository = &name.repository;
    let commit = match name.pinned(library) {
        Some(commit) => commit,
        None => {
            let about = get(format!("api/models/{repository}/revision/main"), "description")
                .with_context(|| format!("cannot fetch {repository}"))?;
            let about: serde_json::Value = serde_json::from_slice(&about).unwrap_or_default();
            about["sha"]
                .as_str()
                .filter(|sha| is_commit(sha))
                .with_context(|| format!("{hub} names no commit"))?
                .to_owned()
        }
    };
    let folder = name.folder(library);
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    // The folder gets its name only when it is whole and the model has loaded.
    let partial = tempfile::tempdir_in(&folder)?;
    let keep = |file: &str| {
        let bytes = get(format!("{repository}/resolve/{commit}/{file}"), file)?;
        let path = partial.path().join(file);
        path.parent().map(std::fs::create_dir_all).transpose()?;
        std::fs::write(&path, &bytes).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(bytes)
    };
    Encoder::new(keep).with_context(|| format!("cannot fetch {repository}"))?;
    // Another process may have been quicker.
    let moved = std::fs::rename(partial.path(), folder.join(&commit));
    if name.commit.is_none() {
        std::fs::write(folder.join("pinned"), &commit)?;
    }
    name.fetched(library).with_context(|| format!("cannot write to {}: {moved:?}", folder.display()))
}

fn download(mut response: reqwest::blocking::Response, progress: impl Fn(f64)) -> Result<Vec<u8>> {
    let size = response.content_length();
    let mut bytes = Vec::new();
    while response.by_ref().take(1 << 20).read_to_end(&mut bytes)? > 0 {
        ensure!(bytes.len() <= MAX_FILE, "it is larger than the limit of 2 GiB");
        progress(size.map_or(0.0, |size| bytes.len() as f64 / size as f64));
    }
    Ok(bytes)
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.repository)
    }
}

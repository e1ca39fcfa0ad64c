//! `peerloom model`, and the `--model` option of the other commands.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use url::Url;

use super::output::show_progress;
use crate::files::NamedQuestion;
use crate::models::{self, Model, Name};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Download a sentence model from Hugging Face
    Fetch {
        /// OWNER/MODEL, or OWNER/MODEL@COMMIT
        #[arg(default_value = models::RECOMMENDED)]
        name: Name,
        #[command(flatten)]
        library: Library,
    },
}

#[derive(clap::Args)]
pub struct Library {
    /// Where models and cached vectors are kept [default: peerloom, in the user's cache folder]
    #[arg(long, env = "PEERLOOM_CACHE_DIR", value_name = "DIR")]
    cache_dir: Option<PathBuf>,
    /// Hugging Face, or a mirror of it
    #[arg(long, env = "HF_ENDPOINT", default_value = "https://huggingface.co", value_name = "URL", value_parser = crate::lti::secure_url)]
    hub: Url,
}

#[derive(clap::Args)]
pub struct Choice {
    /// Compare short answers by meaning too, with this sentence model: a Hugging Face name, or a folder
    #[arg(long, env = "PEERLOOM_MODEL", value_name = "NAME_OR_FOLDER")]
    model: Option<String>,
    #[command(flatten)]
    library: Library,
}

pub fn run(Command::Fetch { name, library }: Command) -> Result<()> {
    println!("{} is ready in {}", library.fetch(&name)?.id, library.folder()?.display());
    Ok(())
}

impl Library {
    fn folder(&self) -> Result<PathBuf> {
        let usual = || choose_native_strategy().ok().map(|folders| folders.cache_dir().join("peerloom"));
        self.cache_dir.clone().or_else(usual).context("this user has no cache folder; give --cache-dir")
    }

    fn fetch(&self, name: &Name) -> Result<Model> {
        eprintln!("Fetching {name} from {}", self.hub);
        models::fetch(name, &self.folder()?, &self.hub, |file, share| {
            show_progress(&format!("Downloading {file}"), share)
        })
    }
}

impl Choice {
    fn name(&self) -> Option<&str> {
        self.model.as_deref().filter(|name| !name.is_empty())
    }

    /// The server never downloads, and finds out at its start whether the model works.
    pub fn for_server(&self) -> Result<Option<Model>> {
        let Some(name) = self.name() else { return Ok(None) };
        let model = Model::find(name, &self.library.folder()?)?.with_context(|| {
            format!("the model has not been fetched; run `peerloom model fetch {name}` as this user")
        })?;
        model.encoder()?;
        Ok(Some(model))
    }

    /// Gives the questions that were read from `dir` their vectors, if a model was chosen.
    pub fn embed(&self, questions: &mut [NamedQuestion], dir: &Path) -> Result<()> {
        let Some(name) = self.name() else { return Ok(()) };
        let library = self.library.folder()?;
        let model = Model::find(name, &library)?.map_or_else(|| self.library.fetch(&name.parse()?), Ok)?;
        let texts = questions.iter().flat_map(|named| named.question.texts()).collect();
        let vectors =
            models::cached_vectors(&model, texts, dir, &library, |share| show_progress("Reading the answers", share))?;
        let vectors = std::sync::Arc::new(vectors);
        questions.iter_mut().for_each(|named| named.question.vectors = Some(vectors.clone()));
        Ok(())
    }
}

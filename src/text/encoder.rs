//! Sentence embeddings from a BERT model in the sentence-transformers layout.

use anyhow::{Context, Result, anyhow, ensure};
use candle_core::{DType, Device, IndexOp, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::{BertModel, Config};
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokenizers::{Tokenizer, TruncationParams};

/// Tokens in one pass. Larger batches fall out of the processor's cache.
const BATCH: usize = 256;

pub struct Encoder {
    model: BertModel,
    tokenizer: Tokenizer,
    /// Whether a text's vector is that of its first token, and not the mean of them all.
    first_token: bool,
}

impl Encoder {
    /// What `new` reads, smallest first.
    pub const FILES: [&str; 6] = [
        "modules.json",
        "1_Pooling/config.json",
        "sentence_bert_config.json",
        "config.json",
        "tokenizer.json",
        "model.safetensors",
    ];

    /// Reads no further than it needs to refuse a model.
    pub fn new(mut read: impl FnMut(&str) -> Result<Vec<u8>>) -> Result<Self> {
        fn json<T: DeserializeOwned>(name: &str, bytes: Vec<u8>) -> Result<T> {
            serde_json::from_slice(&bytes).with_context(|| format!("{name} cannot be read"))
        }
        let [modules, pooling, limits, config, tokenizer, weights] = Self::FILES;
        for module in json::<Vec<Value>>(modules, read(modules)?)? {
            let kind = module["type"].as_str().and_then(|path| path.rsplit('.').next()).unwrap_or_default();
            ensure!(["Transformer", "Pooling", "Normalize"].contains(&kind), "its {kind} module is not supported");
        }
        let pooling: Value = json(pooling, read(pooling)?)?;
        let first_token = pooling["pooling_mode_cls_token"] == true;
        ensure!(first_token != (pooling["pooling_mode_mean_tokens"] == true), "its way of pooling is not supported");
        let limits: Value = json(limits, read(limits)?)?;
        let config: Value = json(config, read(config)?)?;
        ensure!(
            config["model_type"] == "bert",
            "its model_type is {}, and only \"bert\" is supported",
            config["model_type"]
        );
        let config: Config = serde_json::from_value(config).context("config.json cannot be read")?;
        let longest = limits["max_seq_length"].as_u64().map_or(usize::MAX, |tokens| tokens as usize);
        let truncation =
            TruncationParams { max_length: longest.min(config.max_position_embeddings), ..Default::default() };
        let mut tokenizer =
            Tokenizer::from_bytes(read(tokenizer)?).map_err(|error| anyhow!("tokenizer.json: {error}"))?;
        tokenizer.with_padding(None).with_truncation(Some(truncation)).map_err(|error| anyhow!(error))?;
        let model = VarBuilder::from_buffered_safetensors(read(weights)?, DType::F32, &Device::Cpu)
            .and_then(|weights| BertModel::load(weights, &config))
            .context("model.safetensors cannot be read")?;
        Ok(Self { model, tokenizer, first_token })
    }

    /// A vector of length 1 for each text. Words past the model's limit are not read.
    pub fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        let tokens = |text: &String| {
            Ok(self.tokenizer.encode_fast(text.as_str(), true).map_err(|error| anyhow!(error))?.get_ids().to_vec())
        };
        let tokens: Vec<Vec<u32>> = texts.par_iter().map(tokens).collect::<Result<_>>()?;
        // Texts of one length go together, so no work is spent on padding.
        let mut order: Vec<usize> = (0..texts.len()).collect();
        order.sort_by_key(|&text| tokens[text].len());
        let batches: Vec<&[usize]> = order
            .chunk_by(|&a, &b| tokens[a].len() == tokens[b].len())
            .flat_map(|equal| equal.chunks(BATCH.div_ceil(tokens[equal[0]].len().max(1))))
            .collect();
        let run = |batch: &&[usize]| self.run(batch.iter().map(|&text| tokens[text].as_slice()).collect());
        let mut vectors = vec![Vec::new(); texts.len()];
        for (vector, text) in batches.par_iter().map(run).collect::<Result<Vec<_>>>()?.into_iter().flatten().zip(order)
        {
            vectors[text] = vector;
        }
        Ok(vectors)
    }

    fn run(&self, batch: Vec<&[u32]>) -> Result<Vec<Vec<f32>>> {
        let ids = Tensor::from_vec(batch.concat(), (batch.len(), batch[0].len()), &Device::Cpu)?;
        let states = self.model.forward(&ids, &ids.zeros_like()?, None)?;
        let pooled = if self.first_token { states.i((.., 0))? } else { states.mean(1)? };
        Ok(pooled.broadcast_div(&(pooled.sqr()?.sum_keepdim(1)?.sqrt()? + 1e-12)?)?.to_vec2()?)
    }
}

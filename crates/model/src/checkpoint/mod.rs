//! Models in full precision, and Hugging Face's files for them.

mod names;
mod tensor_file;

use std::path::Path;

use half::f16;
use names::{HEADS, joined_row, names};
use rehearse_grader::Calibration;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;
use serde_json::Value;
pub use tensor_file::TensorFile;

use crate::error::read_file;
use crate::package::Manifest;
use crate::{Architecture, Error, Linear, Matrix, Network, Norm, Piece, Positions, Result, Tokenizer};

#[derive(Clone)]
pub struct Checkpoint {
    pub architecture: Architecture,
    /// A `tokenizer.json` without its vocabulary.
    pub tokenizer_rules: String,
    pub pieces: Vec<Piece>,
    pub words: Matrix,
    /// Absolute positions with the token type added, or relative ones after their norm.
    pub positions: Matrix,
    /// What BERT adds to the tokens of a pair's second text. Rehearse's own passes have one token type.
    pub second_text: Option<Vec<f32>>,
    pub network: Network<Linear<Matrix>, Norm>,
    pub calibration: Calibration,
}

/// The fields of `config.json` that matter. The aliases are DistilBERT's.
#[derive(Deserialize)]
struct Config {
    model_type: String,
    #[serde(alias = "n_layers")]
    num_hidden_layers: usize,
    #[serde(alias = "dim")]
    hidden_size: usize,
    #[serde(alias = "n_heads")]
    num_attention_heads: usize,
    #[serde(alias = "activation")]
    hidden_act: String,
    layer_norm_eps: Option<f32>,
    position_buckets: Option<usize>,
}

impl Checkpoint {
    /// A pretrained encoder from its three files. Its heads start at zero.
    pub fn from_pretrained(config: &Path, weights: &Path, tokenizer: &Path) -> Result<Self> {
        let config: Config = serde_json::from_slice(&read_file(config)?)?;
        let positions = match (&*config.model_type, config.position_buckets) {
            ("bert" | "distilbert" | "roberta" | "xlm-roberta", _) => Positions::Absolute,
            ("deberta-v2", Some(buckets)) => Positions::Relative { buckets },
            (other, _) => return Err(Error::Unsupported(format!("the model type {other}"))),
        };
        if config.hidden_act != "gelu" {
            return Err(Error::Unsupported(format!("the activation {}", config.hidden_act)));
        }
        let architecture = Architecture {
            layers: config.num_hidden_layers,
            width: config.hidden_size,
            heads: config.num_attention_heads,
            norm_epsilon: config.layer_norm_eps.unwrap_or(1e-12),
            positions,
        };
        let bytes = read_file(weights)?;
        let tensors = TensorFile::parse(&bytes)?;
        let (tokenizer_rules, pieces) = split_tokenizer(tokenizer)?;
        Ok(Self {
            words: tensors.matrix("embeddings.word_embeddings.weight")?,
            positions: tensors.positions(&architecture)?,
            second_text: tensors.second_text(),
            network: tensors.network(&architecture)?,
            calibration: Calibration::default(),
            architecture,
            tokenizer_rules,
            pieces,
        })
    }

    /// A shipped model, dequantised.
    pub async fn from_package(manifest: Manifest, folder: &Path) -> Result<Self> {
        let contents = manifest.unpack(folder, Linear::to_floats, Clone::clone).await?;
        Ok(Self {
            architecture: manifest.architecture,
            tokenizer_rules: contents.tokenizer_rules,
            pieces: contents.pieces,
            words: contents.words.to_matrix(),
            positions: contents.positions.to_matrix(),
            second_text: None,
            network: contents.network,
            calibration: manifest.calibration,
        })
    }

    pub fn tokenizer(&self) -> Result<Tokenizer> {
        Tokenizer::new(&self.tokenizer_rules, &self.pieces)
    }

    /// Takes the network from a fine-tuned safetensors file, and its positions if it has them.
    pub fn load_weights(&mut self, safetensors: &[u8]) -> Result<()> {
        let tensors = TensorFile::parse(safetensors)?;
        tensors.matrix(&format!("{}.weight", HEADS[0].0))?;
        self.network = tensors.network(&self.architecture)?;
        if let Ok(positions) = tensors.positions(&self.architecture) {
            self.positions = positions;
        }
        Ok(())
    }

    /// The base model that [`Self::save_weights`] recorded.
    pub fn base_of(safetensors: &[u8]) -> Result<Option<String>> {
        let (_, header) = SafeTensors::read_metadata(safetensors)?;
        Ok(header.metadata().as_ref().and_then(|notes| notes.get("base").cloned()))
    }

    /// What training changes, in f16 under Hugging Face's names.
    pub fn save_weights(&self, base: &str) -> Result<Vec<u8>> {
        self.save(&[], base)
    }

    /// The same with the embeddings, for running the model elsewhere.
    pub fn save_all(&self) -> Result<Vec<u8>> {
        self.save(&[("words", &self.words), ("positions", &self.positions)], "")
    }

    fn save(&self, tables: &[(&str, &Matrix)], base: &str) -> Result<Vec<u8>> {
        let Self { architecture, network, .. } = self;
        let (mut linear_names, mut norm_names, mut linears, mut norms) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let names = names(architecture);
        names.map(|parts| linear_names.push(parts), |name| norm_names.push(name));
        network.map(|linear| linears.push(linear), |norm| norms.push(norm));

        let mut tensors: Vec<(String, Vec<usize>, Vec<f16>)> = Vec::new();
        let mut add = |name: String, shape, values: &[f32]| {
            tensors.push((name, shape, values.iter().copied().map(f16::from_f32).collect()))
        };
        for (parts, linear) in linear_names.into_iter().zip(linears) {
            for (part, name) in parts.iter().enumerate() {
                let count = if parts.len() == HEADS.len() { HEADS[part].1 } else { linear.bias.len() / parts.len() };
                let rows = (0..count).map(|row| joined_row(architecture, parts.len(), part, row));
                add(
                    format!("{name}.weight"),
                    vec![count, linear.weight.columns],
                    &linear.weight.select(rows.clone()).values,
                );
                add(format!("{name}.bias"), vec![count], &rows.map(|row| linear.bias[row]).collect::<Vec<_>>());
            }
        }
        for (name, table) in tables {
            add((*name).to_owned(), vec![table.len(), table.columns], &table.values);
        }
        for (name, norm) in norm_names.into_iter().zip(norms) {
            add(format!("{name}.weight"), vec![norm.gain.len()], &norm.gain);
            add(format!("{name}.bias"), vec![norm.bias.len()], &norm.bias);
        }
        let views = tensors.iter().map(|(name, shape, values)| {
            Ok((name, TensorView::new(Dtype::F16, shape.clone(), bytemuck::cast_slice(values))?))
        });
        Ok(safetensors::serialize(
            views.collect::<Result<Vec<_>>>()?,
            Some([("base".to_owned(), base.to_owned())].into()),
        )?)
    }
}

fn split_tokenizer(path: &Path) -> Result<(String, Vec<Piece>)> {
    let canonical = tokenizers::canonicalize_file(path).map_err(|error| Error::Tokenizer(error.into()))?;
    let mut rules: Value = serde_json::from_str(&canonical)?;
    // Special tokens are placed by `Sequence`, never matched in text.
    rules["added_tokens"] = Value::Array(Vec::new());
    rules["post_processor"] = Value::Null;
    let pieces = match rules["model"]["vocab"].take() {
        Value::Object(numbered) => {
            let mut entries: Vec<_> = numbered.into_iter().collect();
            entries.sort_by_key(|(_, id)| id.as_u64());
            entries.into_iter().map(|(piece, _)| Piece(piece, 0.0)).collect()
        }
        scored => serde_json::from_value(scored)?,
    };
    Ok((rules.to_string(), pieces))
}

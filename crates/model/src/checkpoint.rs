//! Models in full precision, and Hugging Face's files for them.

use std::collections::HashMap;
use std::path::Path;

use half::{bf16, f16};
use rehearse_grader::Calibration;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;
use serde_json::Value;

use crate::error::read_file;
use crate::package::Manifest;
use crate::{
    Architecture, Error, HEAD_OUTPUTS, Layer, Linear, Matrix, Network, Norm, Piece, Positions, Result, Sequence,
    Tokenizer,
};

#[derive(Clone)]
pub struct Checkpoint {
    pub architecture: Architecture,
    /// A `tokenizer.json` without its vocabulary.
    pub tokenizer_rules: String,
    pub pieces: Vec<Piece>,
    pub words: Matrix,
    /// Absolute positions with the token type added, or relative ones after their norm.
    pub positions: Matrix,
    pub network: Network<Linear<Matrix>, Norm>,
    pub calibration: Calibration,
}

/// The fields of `config.json` that matter.
#[derive(Deserialize)]
struct Config {
    model_type: String,
    num_hidden_layers: usize,
    hidden_size: usize,
    num_attention_heads: usize,
    hidden_act: String,
    layer_norm_eps: f32,
    position_buckets: Option<usize>,
}

const HEADS: [(&str, usize); 2] = [("answer_head", Sequence::VERDICT.end), ("key_point_head", 4)];

/// Hugging Face's names for a layer's parts. DeBERTa adds `_proj` to the first three.
fn layer_names(architecture: &Architecture, index: usize) -> Layer<Vec<String>, String> {
    let name = |part: &str| format!("encoder.layer.{index}.{part}");
    let suffix = if architecture.positions == Positions::Absolute { "" } else { "_proj" };
    Layer {
        query_key_value: ["query", "key", "value"].map(|part| name(&format!("attention.self.{part}{suffix}"))).into(),
        attention_output: vec![name("attention.output.dense")],
        attention_norm: name("attention.output.LayerNorm"),
        expand: vec![name("intermediate.dense")],
        contract: vec![name("output.dense")],
        output_norm: name("output.LayerNorm"),
    }
}

fn names(architecture: &Architecture) -> Network<Vec<String>, String> {
    Network {
        input_norm: "embeddings.LayerNorm".to_owned(),
        layers: (0..architecture.layers).map(|index| layer_names(architecture, index)).collect(),
        heads: HEADS.map(|(name, _)| name.to_owned()).into(),
    }
}

/// Which row of a joined projection each row of its `parts` becomes: heads stack, attention interleaves by head.
fn joined_row(architecture: &Architecture, parts: usize, part: usize, row: usize) -> usize {
    let depth = architecture.head_width();
    match parts {
        3 => (row / depth * 3 + part) * depth + row % depth,
        _ => part * HEADS[0].1 + row,
    }
}

impl Checkpoint {
    /// A pretrained encoder from its three files. Its heads start at zero.
    pub fn from_pretrained(config: &Path, weights: &Path, tokenizer: &Path) -> Result<Self> {
        let config: Config = serde_json::from_slice(&read_file(config)?)?;
        let positions = match (&*config.model_type, config.position_buckets) {
            ("bert" | "roberta" | "xlm-roberta", _) => Positions::Absolute,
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
            norm_epsilon: config.layer_norm_eps,
            positions,
        };
        let bytes = read_file(weights)?;
        let tensors = Tensors::parse(&bytes)?;
        let (tokenizer_rules, pieces) = split_tokenizer(tokenizer)?;
        Ok(Self {
            words: tensors.matrix("embeddings.word_embeddings.weight")?,
            positions: tensors.positions(&architecture)?,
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
            network: contents.network,
            calibration: manifest.calibration,
        })
    }

    pub fn tokenizer(&self) -> Result<Tokenizer> {
        Tokenizer::new(&self.tokenizer_rules, &self.pieces)
    }

    /// Takes the network from a fine-tuned safetensors file, and its positions if it has them.
    pub fn load_weights(&mut self, safetensors: &[u8]) -> Result<()> {
        let tensors = Tensors::parse(safetensors)?;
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

struct Tensors<'a>(HashMap<String, TensorView<'a>>);

impl<'a> Tensors<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self> {
        let plain = |name: &str| {
            let name =
                ["bert.", "roberta.", "deberta."].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
            name.replace("LayerNorm.gamma", "LayerNorm.weight").replace("LayerNorm.beta", "LayerNorm.bias")
        };
        Ok(Self(
            SafeTensors::deserialize(bytes)?.tensors().into_iter().map(|(name, view)| (plain(&name), view)).collect(),
        ))
    }

    fn matrix(&self, name: &str) -> Result<Matrix> {
        let view = self.0.get(name).ok_or_else(|| Error::MissingTensor(name.to_owned()))?;
        let halves = view.data().as_chunks::<2>().0.iter().copied();
        let values = match view.dtype() {
            Dtype::F32 => bytemuck::pod_collect_to_vec(view.data()),
            Dtype::F16 => halves.map(|bytes| f16::from_le_bytes(bytes).to_f32()).collect(),
            Dtype::BF16 => halves.map(|bytes| bf16::from_le_bytes(bytes).to_f32()).collect(),
            other => return Err(Error::Unsupported(format!("the number format {other} of {name}"))),
        };
        Ok(Matrix { columns: view.shape().last().copied().unwrap_or(1), values })
    }

    fn norm(&self, name: &str) -> Result<Norm> {
        Ok(Norm {
            gain: self.matrix(&format!("{name}.weight"))?.values,
            bias: self.matrix(&format!("{name}.bias"))?.values,
        })
    }

    fn linear(&self, architecture: &Architecture, parts: &[String]) -> Result<Linear<Matrix>> {
        let is_heads = parts.len() == HEADS.len();
        let first = format!("{}.weight", parts[0]);
        let (outputs, inputs) = match self.0.get(&first).map(TensorView::shape) {
            _ if is_heads => (HEAD_OUTPUTS, architecture.width),
            Some(&[outputs, inputs]) => (outputs * parts.len(), inputs),
            _ => return Err(Error::MissingTensor(first)),
        };
        let mut joined = Linear { weight: Matrix::zeros(outputs, inputs), bias: vec![0.0; outputs] };
        for (part, name) in parts.iter().enumerate().filter(|_| self.0.contains_key(&first)) {
            let (weight, bias) = (self.matrix(&format!("{name}.weight"))?, self.matrix(&format!("{name}.bias"))?);
            if weight.columns != inputs {
                return Err(Error::Unsupported(format!(
                    "{name} of width {} on a base model of width {inputs}",
                    weight.columns
                )));
            }
            for (row, (weights, bias)) in weight.rows().zip(bias.values).enumerate() {
                let row = joined_row(architecture, parts.len(), part, row);
                joined.weight.values[row * inputs..][..inputs].copy_from_slice(weights);
                joined.bias[row] = bias;
            }
        }
        Ok(joined)
    }

    fn network(&self, architecture: &Architecture) -> Result<Network<Linear<Matrix>, Norm>> {
        names(architecture).try_map(|parts| self.linear(architecture, parts), |name| self.norm(name))
    }

    fn positions(&self, architecture: &Architecture) -> Result<Matrix> {
        if architecture.positions != Positions::Absolute {
            let pass = crate::cpu::CpuPass { architecture, pools: &[] };
            let table = self.matrix("encoder.rel_embeddings.weight")?;
            return Ok(crate::Operations::normalize(&pass, table, None, &self.norm("encoder.LayerNorm")?));
        }
        let table = self.matrix("embeddings.position_embeddings.weight")?;
        let first_type = self.matrix("embeddings.token_type_embeddings.weight")?;
        // RoBERTa's table has two rows more, and its positions start at 2.
        let mut positions = table.select(table.len().saturating_sub(Architecture::MAX_TOKENS)..table.len());
        for row in positions.rows_mut() {
            row.iter_mut().zip(first_type.row(0)).for_each(|(position, token_type)| *position += token_type);
        }
        Ok(positions)
    }
}

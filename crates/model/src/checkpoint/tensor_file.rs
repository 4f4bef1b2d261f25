//! Reading the network's parts from a safetensors file.

use std::collections::HashMap;

use half::{bf16, f16};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::names::{HEADS, as_in_bert, joined_row, names};
use crate::{Architecture, Error, HEAD_OUTPUTS, Linear, Matrix, Network, Norm, Positions, Result};

const TOKEN_TYPES: &str = "embeddings.token_type_embeddings.weight";

pub struct TensorFile<'a>(HashMap<String, TensorView<'a>>);

impl<'a> TensorFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Ok(Self(
            SafeTensors::deserialize(bytes)?
                .tensors()
                .into_iter()
                .map(|(name, view)| (as_in_bert(&name), view))
                .collect(),
        ))
    }

    pub fn matrix(&self, name: &str) -> Result<Matrix> {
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

    pub fn network(&self, architecture: &Architecture) -> Result<Network<Linear<Matrix>, Norm>> {
        names(architecture).try_map(|parts| self.linear(architecture, parts), |name| self.norm(name))
    }

    pub fn second_text(&self) -> Option<Vec<f32>> {
        let types = self.matrix(TOKEN_TYPES).ok()?;
        Some(types.rows().nth(1)?.iter().zip(types.row(0)).map(|(second, first)| second - first).collect())
    }

    pub fn positions(&self, architecture: &Architecture) -> Result<Matrix> {
        if architecture.positions != Positions::Absolute {
            let pass = crate::cpu::CpuPass { architecture, pools: &[] };
            let table = self.matrix("encoder.rel_embeddings.weight")?;
            return Ok(crate::Operations::normalize(&pass, table, None, &self.norm("encoder.LayerNorm")?));
        }
        let table = self.matrix("embeddings.position_embeddings.weight")?;
        let types = self.matrix(TOKEN_TYPES).unwrap_or_else(|_| Matrix::zeros(1, table.columns));
        // RoBERTa's table has two rows more, and its positions start at 2.
        let mut positions = table.select(table.len().saturating_sub(Architecture::MAX_TOKENS)..table.len());
        for row in positions.rows_mut() {
            row.iter_mut().zip(types.row(0)).for_each(|(position, token_type)| *position += token_type);
        }
        Ok(positions)
    }
}

//! What a run saves, so that it can go on after a kill.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use burn::prelude::*;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};

use crate::compute::Adam;

const FORMAT: u32 = 1;
const TENSORS: [&str; 4] = ["weights", "first_moment", "second_moment", "best_weights"];

pub struct State {
    pub adam: Adam,
    pub best_weights: Tensor<1>,
    /// The agreement on held-out questions that `best_weights` reached.
    pub best_agreement: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    /// A hash of the settings and the data.
    fingerprint: String,
    step: usize,
    best_agreement: Option<f64>,
}

pub fn vector(values: Vec<f32>, device: &Device) -> Tensor<1> {
    let length = values.len();
    Tensor::from_data(TensorData::new(values, [length]), device)
}

impl State {
    pub fn new(weights: Tensor<1>) -> Self {
        let adam = Adam { moments: [weights.zeros_like(), weights.zeros_like()], weights: weights.clone(), step: 0 };
        Self { adam, best_weights: weights, best_agreement: None }
    }

    pub fn save(&self, path: &Path, fingerprint: &str) -> Result<()> {
        let Adam { weights, moments: [first, second], step } = &self.adam;
        let data = [weights, first, second, &self.best_weights].map(Tensor::to_data);
        let views = data.iter().map(|data| TensorView::new(Dtype::F32, vec![data.num_elements()], data.as_bytes()));
        let header = Header {
            format: FORMAT,
            fingerprint: fingerprint.to_owned(),
            step: *step,
            best_agreement: self.best_agreement,
        };
        let notes = [("run".to_owned(), serde_json::to_string(&header)?)].into();
        let bytes =
            safetensors::serialize(TENSORS.into_iter().zip(views.collect::<Result<Vec<_>, _>>()?), Some(notes))?;
        write_atomically(path, |file| Ok(file.write_all(&bytes)?))
    }

    pub fn load(path: &Path, fingerprint: &str, device: &Device) -> Result<Self> {
        let bytes = std::fs::read(path)?;
        let (_, metadata) = SafeTensors::read_metadata(&bytes)?;
        let header: Header =
            serde_json::from_str(metadata.metadata().as_ref().and_then(|notes| notes.get("run")).context("no run")?)?;
        ensure!(
            header.format == FORMAT && header.fingerprint == fingerprint,
            "it belongs to a run with other settings or data; choose another --out"
        );
        let tensors = SafeTensors::deserialize(&bytes)?;
        let [weights, first, second, best] = TENSORS
            .map(|name| tensors.tensor(name).map(|view| vector(bytemuck::pod_collect_to_vec(view.data()), device)));
        let adam = Adam { weights: weights?, moments: [first?, second?], step: header.step };
        Ok(Self { adam, best_weights: best?, best_agreement: header.best_agreement })
    }
}

/// The file at `path` is either its earlier self or complete, whenever the process dies.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
    let partial = path.with_added_extension("partial");
    let written = || -> Result<()> {
        std::fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
        let mut file = BufWriter::new(File::create(&partial)?);
        write(&mut file)?;
        file.into_inner()?.sync_all()?;
        Ok(std::fs::rename(&partial, path)?)
    };
    written().with_context(|| format!("cannot write {}", path.display()))
}

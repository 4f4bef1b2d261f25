//! A model as it ships: a manifest, and small compressed files named by their hashes.

#[cfg(feature = "checkpoints")]
mod export;
mod manifest;
#[cfg(feature = "checkpoints")]
mod pack_choice;

use std::io::Read;
use std::path::Path;

#[cfg(feature = "checkpoints")]
pub use export::{Export, Precision};
pub use manifest::{File, KnownOutput, Manifest};
#[cfg(feature = "checkpoints")]
pub use pack_choice::{Coverage, choose_pieces};
use rehearse_grader::Grader;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::read_file;
use crate::{Engine, Error, Layer, Linear, Model, Network, Norm, Piece, Positions, Quantized, Result, Tokenizer};

/// What every language needs, apart from the layers.
#[derive(Serialize, Deserialize)]
struct Core {
    tokenizer_rules: String,
    positions: Quantized,
    input_norm: Norm,
    heads: Linear<Quantized>,
    common: Pack,
}

/// Some pieces of the base model's vocabulary, with their embeddings.
#[derive(Default, Serialize, Deserialize)]
struct Pack {
    /// Their numbers in the base model, ascending.
    ids: Vec<u32>,
    pieces: Vec<Piece>,
    words: Quantized,
}

impl Pack {
    fn union(packs: &[Self]) -> Self {
        let entries = packs.iter().flat_map(|pack| pack.ids.iter().enumerate().map(move |(row, &id)| (id, pack, row)));
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|(id, ..)| *id);
        entries.dedup_by_key(|(id, ..)| *id);
        let mut union = Self::default();
        for (id, pack, row) in entries {
            union.ids.push(id);
            union.pieces.push(pack.pieces[row].clone());
            union.words.push(pack.words.row(row), pack.words.scales[row]);
        }
        union
    }
}

/// Where a model's files come from. What it returns has passed [`File::verify`].
pub trait Source {
    type Error: From<Error>;

    fn fetch(&self, file: &File) -> impl Future<Output = Result<Vec<u8>, Self::Error>>;
}

impl Source for Path {
    type Error = Error;

    async fn fetch(&self, file: &File) -> Result<Vec<u8>> {
        let bytes = read_file(&self.join(&file.name))?;
        file.verify(&bytes)?;
        Ok(bytes)
    }
}

async fn unpack<T: DeserializeOwned, S: Source + ?Sized>(source: &S, file: &File) -> Result<T, S::Error> {
    let damaged = || Error::Damaged(file.name.clone());
    let compressed = source.fetch(file).await?;
    let mut bytes = Vec::with_capacity(compressed.len() * 5 / 2);
    flate2::bufread::ZlibDecoder::new(&*compressed).read_to_end(&mut bytes).map_err(|_| damaged())?;
    Ok(postcard::from_bytes(&bytes).map_err(|_| damaged())?)
}

/// A package's contents, with the weights in the caller's form.
pub(crate) struct Contents<L, N> {
    pub tokenizer_rules: String,
    pub pieces: Vec<Piece>,
    pub words: Quantized,
    pub positions: Quantized,
    pub network: Network<L, N>,
}

impl Manifest {
    /// Converts one file at a time, so that memory never holds the model twice.
    pub(crate) async fn unpack<S: Source + ?Sized, L, N>(
        &self,
        source: &S,
        linear: impl Fn(&Linear<Quantized>) -> L,
        norm: impl Fn(&Norm) -> N,
    ) -> Result<Contents<L, N>, S::Error> {
        let Core { tokenizer_rules, positions, input_norm, heads, common } = unpack(source, &self.core).await?;
        let mut packs = vec![common];
        for file in self.packs.values() {
            packs.push(unpack(source, file).await?);
        }
        let Pack { pieces, words, .. } = Pack::union(&std::mem::take(&mut packs));
        let mut layers = Vec::new();
        for file in &self.layers {
            let layer: Layer<_, _> = unpack(source, file).await?;
            layers.push(layer.try_map::<_, _, Error>(|weights| Ok(linear(weights)), |weights| Ok(norm(weights)))?);
        }
        let network = Network { input_norm: norm(&input_norm), layers, heads: linear(&heads) };
        Ok(Contents { tokenizer_rules, pieces, words, positions, network })
    }

    pub async fn load<E: Engine, S: Source + ?Sized>(
        &self,
        source: &S,
        engine: E,
    ) -> Result<Grader<Model<E>>, S::Error> {
        if self.architecture.positions != Positions::Absolute {
            return Err(Error::Unsupported("grading with a DeBERTa model".to_owned()).into());
        }
        let Contents { tokenizer_rules, pieces, words, positions, network } =
            self.unpack(source, |linear| engine.load_linear(linear), |norm| engine.load_norm(norm)).await?;
        let tokenizer = Tokenizer::new(&tokenizer_rules, &pieces)?;
        Ok(Grader {
            reader: Model { engine, architecture: self.architecture, network, tokenizer, words, positions },
            calibration: self.calibration.clone(),
            languages: self.packs.keys().cloned().collect(),
        })
    }
}

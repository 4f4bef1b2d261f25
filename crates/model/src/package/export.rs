//! From a checkpoint to the files of a package.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use zlib_rs::{DeflateConfig, Strategy};

use super::{Core, File, KnownOutput, Manifest, Pack, Source, pack_choice, unpack};
use crate::cpu::Cpu;
use crate::{Checkpoint, Error, Linear, Matrix, Positions, Quantized, Result, Sequence};

/// Steps per standard deviation; see [`Quantized::new`].
#[derive(Clone, Copy, Debug)]
pub struct Precision {
    pub weights: f32,
    pub words: f32,
}

impl Precision {
    /// About 5 bits a weight and 3.4 an embedding value.
    pub const SHIPPED: Self = Self { weights: 8.0, words: 2.5 };
}

pub struct Export {
    pub manifest: Manifest,
    /// By file name.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Source for Export {
    type Error = Error;

    async fn fetch(&self, file: &File) -> Result<Vec<u8>> {
        self.files.get(&file.name).cloned().ok_or_else(|| Error::Damaged(file.name.clone()))
    }
}

impl Export {
    /// A package with no language's pack yet.
    pub async fn new(checkpoint: &Checkpoint, precision: Precision) -> Result<Self> {
        let quantize = |linear: &Linear<Matrix>| Linear {
            weight: Quantized::new(&linear.weight, precision.weights),
            bias: linear.bias.clone(),
        };
        let network = checkpoint.network.map(quantize, Clone::clone);
        let mut files = BTreeMap::new();
        let layers = network
            .layers
            .iter()
            .enumerate()
            .map(|(index, layer)| store(&mut files, &format!("layer{index:02}"), layer))
            .collect();
        let core = Core {
            tokenizer_rules: checkpoint.tokenizer_rules.clone(),
            positions: Quantized::new(&checkpoint.positions, precision.weights),
            input_norm: network.input_norm,
            heads: network.heads,
            common: pack(checkpoint, pack_choice::common_pieces(&checkpoint.pieces), precision),
        };
        // These are among the first pieces, which keep their numbers whichever packs are loaded.
        let sequence = Sequence { ids: (0..12).collect(), answer: 3..6, key_points: vec![7..9, 9..11] };
        let manifest = Manifest {
            format: Manifest::FORMAT,
            architecture: checkpoint.architecture,
            calibration: checkpoint.calibration.clone(),
            core: store(&mut files, "core", &core),
            layers,
            packs: BTreeMap::new(),
            known_output: KnownOutput { sequence, logits: Vec::new() },
        };
        let mut export = Self { manifest, files };
        if checkpoint.architecture.positions == Positions::Absolute {
            let model = export.manifest.load(&export, Cpu).await?.reader;
            export.manifest.known_output.logits =
                model.run(&export.manifest.known_output.sequence).await?.logits.values;
        }
        Ok(export)
    }

    pub async fn open(folder: &std::path::Path) -> Result<Self> {
        let (manifest, mut files) = (Manifest::open(folder)?, BTreeMap::new());
        for file in manifest.files() {
            files.insert(file.name.clone(), folder.fetch(file).await?);
        }
        Ok(Self { manifest, files })
    }

    /// Adds a pack of the checkpoint's pieces with these `ids`.
    pub async fn add_pack(
        &mut self,
        language: &str,
        checkpoint: &Checkpoint,
        ids: &BTreeSet<u32>,
        precision: Precision,
    ) -> Result<()> {
        let mut loaded_anyway = pack_choice::common_pieces(&checkpoint.pieces);
        if let Some(file) = self.manifest.packs.get(Manifest::SHARED_PACK).filter(|_| language != Manifest::SHARED_PACK)
        {
            loaded_anyway.extend(unpack::<Pack, _>(self, file).await?.ids);
        }
        let pack = pack(checkpoint, ids - &loaded_anyway, precision);
        self.manifest.packs.insert(language.to_owned(), store(&mut self.files, &format!("words-{language}"), &pack));
        Ok(())
    }

    /// Takes over the vocabulary of another model from the same base. Training leaves word embeddings alone.
    pub async fn reuse_packs(&mut self, other: &Manifest, source: &std::path::Path) -> Result<()> {
        let (mut core, theirs): (Core, Core) =
            (unpack(self, &self.manifest.core).await?, unpack(source, &other.core).await?);
        let first = |core: &Core| rehearse_grader::alignment::unit(core.common.words.floats(0).collect());
        if core.common.pieces != theirs.common.pieces
            || rehearse_grader::alignment::dot(&first(&core), &first(&theirs)) < 0.9
        {
            return Err(Error::Unsupported("reusing the vocabulary packs of another base model".to_owned()));
        }
        // A checkpoint made from a package has renumbered its pieces.
        core.common.ids = theirs.common.ids;
        self.files.remove(&self.manifest.core.name);
        self.manifest.core = store(&mut self.files, "core", &core);
        for (language, file) in &other.packs {
            self.files.insert(file.name.clone(), source.fetch(file).await?);
            self.manifest.packs.insert(language.clone(), file.clone());
        }
        Ok(())
    }

    /// Every file of the package, the manifest last.
    pub fn into_files(mut self) -> Result<Vec<(String, Vec<u8>)>> {
        if let Some(file) = self.manifest.files().find(|file| file.bytes > File::MAX_BYTES) {
            return Err(Error::Unsupported(format!("a file over 20 MiB ({})", file.name)));
        }
        let named = self.manifest.files().filter_map(|file| self.files.remove_entry(&file.name));
        Ok(named.chain([(Manifest::FILE_NAME.to_owned(), self.manifest.to_json())]).collect())
    }
}

fn pack(checkpoint: &Checkpoint, ids: BTreeSet<u32>, precision: Precision) -> Pack {
    let rows = || ids.iter().map(|&id| id as usize);
    Pack {
        pieces: rows().map(|row| checkpoint.pieces[row].clone()).collect(),
        words: Quantized::new(&checkpoint.words.select(rows()), precision.words),
        ids: ids.into_iter().collect(),
    }
}

fn store(files: &mut BTreeMap<String, Vec<u8>>, stem: &str, contents: &impl Serialize) -> File {
    let bytes = postcard::to_allocvec(contents).expect("plain data can be serialised");
    // Weights hold no repeats. Without the search for them, files are smaller and quicker to unpack.
    let config = DeflateConfig { strategy: Strategy::HuffmanOnly, ..DeflateConfig::default() };
    let mut buffer = vec![0; zlib_rs::compress_bound(bytes.len())];
    let compressed = zlib_rs::compress_slice(&mut buffer, &bytes, config).0.to_vec();
    let file = File::describe(stem, &compressed);
    files.insert(file.name.clone(), compressed);
    file
}

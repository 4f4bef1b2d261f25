//! `manifest.json`: which files make up a model.

use std::collections::BTreeMap;
use std::path::Path;

use rehearse_grader::Calibration;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::error::read_file;
use crate::{Architecture, Error, Result, Sequence};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub architecture: Architecture,
    pub calibration: Calibration,
    pub core: File,
    pub layers: Vec<File>,
    /// By language code.
    pub packs: BTreeMap<String, File>,
    pub known_output: KnownOutput,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub bytes: usize,
    pub sha256: String,
}

/// An input and its logits, to test a device against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownOutput {
    pub sequence: Sequence,
    pub logits: Vec<f32>,
}

impl Manifest {
    pub const FORMAT: u32 = 1;
    pub const FILE_NAME: &str = "manifest.json";

    /// English terms turn up in every language, so this pack is always loaded and the others build on it.
    pub const SHARED_PACK: &str = "en";

    pub fn parse(json: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let damaged = |_| Error::Damaged(Self::FILE_NAME.to_owned());
        match serde_json::from_slice(json).map_err(damaged)? {
            Versioned { format: Self::FORMAT } => serde_json::from_slice(json).map_err(damaged),
            Versioned { format } => Err(Error::NewerFormat(format)),
        }
    }

    pub fn open(folder: &Path) -> Result<Self> {
        Self::parse(&read_file(&folder.join(Self::FILE_NAME))?)
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("a manifest has only string keys")
    }

    /// The same model with only these languages' packs and the shared one.
    pub fn with_languages(mut self, languages: &[String]) -> Result<Self> {
        if let Some(wanted) = languages.iter().find(|language| !self.packs.contains_key(*language)) {
            let available = self.packs.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            return Err(Error::NoSuchPack { wanted: wanted.clone(), available });
        }
        self.packs.retain(|language, _| language == Self::SHARED_PACK || languages.contains(language));
        Ok(self)
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        std::iter::once(&self.core).chain(self.packs.values()).chain(&self.layers)
    }
}

impl File {
    /// Static hosts refuse files not much larger.
    pub const MAX_BYTES: usize = 20 << 20;

    /// The hash in the name lets browsers keep a file for ever, and share it between courses.
    pub fn describe(stem: &str, contents: &[u8]) -> Self {
        let sha256 = hex::encode(Sha256::digest(contents));
        Self { name: format!("{stem}-{}.bin", &sha256[..12]), bytes: contents.len(), sha256 }
    }

    pub fn verify(&self, contents: &[u8]) -> Result<()> {
        if hex::encode(Sha256::digest(contents)) == self.sha256 {
            Ok(())
        } else {
            Err(Error::Damaged(self.name.clone()))
        }
    }
}

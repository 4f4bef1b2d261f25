//! Finding what ships beside the command: the model, the app and the recipes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rehearse_model::cpu::Cpu;
use rehearse_model::package::Manifest;
pub use rehearse_quality::CpuGrader;

/// A path in the package or checkout: `REHEARSE_HOME`, else the one that this program lies in or was built from.
pub fn shipped(path: &str) -> PathBuf {
    let program = std::env::current_exe().unwrap_or_default();
    let around = program.ancestors().find(|folder| folder.join("models").join(Manifest::FILE_NAME).exists());
    let built_from = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    let home = std::env::var_os("REHEARSE_HOME").map(PathBuf::from);
    home.as_deref().or(around).or(built_from).unwrap_or(Path::new(".")).join(path)
}

#[derive(clap::Args)]
pub struct ModelChoice {
    /// The folder of an exported model [default: the shipped one]
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
    /// The vocabulary packs to use, such as en,de
    #[arg(long, value_delimiter = ',', value_name = "CODES")]
    pub languages: Vec<String>,
}

impl ModelChoice {
    pub fn folder(&self) -> PathBuf {
        self.model.clone().unwrap_or_else(|| shipped("models"))
    }

    /// With every pack, unless some were chosen.
    pub fn manifest(&self) -> rehearse_model::Result<Manifest> {
        let manifest = Manifest::open(&self.folder())?;
        if self.languages.is_empty() { Ok(manifest) } else { manifest.with_languages(&self.languages) }
    }

    pub fn load(&self) -> Result<CpuGrader> {
        let folder = self.folder();
        let grader = self.manifest().and_then(|manifest| pollster::block_on(manifest.load(&*folder, Cpu)));
        grader.with_context(|| format!("cannot load the model in {}", folder.display()))
    }
}

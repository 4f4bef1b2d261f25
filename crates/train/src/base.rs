//! Finding a base model: in a folder, in the cache, or on the Hugging Face hub.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rehearse_bank::pattern;
use rehearse_model::Checkpoint;
use rehearse_model::package::Manifest;
use ureq::tls::{RootCerts, TlsConfig};

use crate::state::write_atomically;

/// `name` may also be the folder of an exported model.
pub fn open(name: &str, tokenizer: Option<&str>) -> Result<Checkpoint> {
    let opened = match package(name) {
        Some(folder) => {
            Manifest::open(&folder).and_then(|manifest| pollster::block_on(Checkpoint::from_package(manifest, &folder)))
        }
        None => Checkpoint::from_pretrained(
            &file(name, "config.json")?,
            &file(name, "model.safetensors")?,
            &file(tokenizer.unwrap_or(name), "tokenizer.json")?,
        ),
    };
    opened.with_context(|| format!("cannot load the base model {name}"))
}

/// The folder of `name`, if it is an exported model.
pub fn package(name: &str) -> Option<PathBuf> {
    Some(folder(name)).filter(|folder| folder.join(Manifest::FILE_NAME).exists())
}

fn folder(name: &str) -> PathBuf {
    let home = || std::env::home_dir().unwrap_or_default().join(".cache/rehearse");
    let cache = std::env::var_os("REHEARSE_CACHE").map_or_else(home, PathBuf::from);
    if Path::new(name).is_dir() { name.into() } else { cache.join("models").join(name) }
}

/// A file of the model, downloaded if need be.
pub fn file(name: &str, file: &str) -> Result<PathBuf> {
    let path = folder(name).join(file);
    if !path.exists() && !Path::new(name).is_dir() {
        ensure!(pattern!(r"^\w[\w.-]*/\w[\w.-]*$").is_match(name), "{name} is neither a folder nor a name on the hub");
        let hub = std::env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".to_owned());
        let url = format!("{hub}/{name}/resolve/main/{file}");
        download(&url, &path).with_context(|| format!("cannot download {url}"))?;
    }
    Ok(path)
}

fn download(url: &str, path: &Path) -> Result<()> {
    eprintln!("Downloading {url}");
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
    let body = ureq::get(url).config().tls_config(tls).build().call()?.into_body();
    let progress = ProgressBar::new(body.content_length().unwrap_or(0));
    write_atomically(path, |file| Ok(std::io::copy(&mut progress.wrap_read(body.into_reader()), file).map(drop)?))?;
    progress.finish_and_clear();
    Ok(())
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the model file {0} is damaged or incomplete")]
    Damaged(String),
    #[error("the model is in format {0}, which needs a newer version of Rehearse")]
    NewerFormat(u32),
    #[error("the model has no vocabulary pack for \"{wanted}\"; it has {available}")]
    NoSuchPack { wanted: String, available: String },
    #[error("the checkpoint lacks the tensor {0}")]
    MissingTensor(String),
    #[error("{0} is not supported")]
    Unsupported(String),
    #[error("cannot load the tokenizer")]
    Tokenizer(#[source] tokenizers::Error),
    #[error("the graphics processor failed")]
    Device(#[source] Box<dyn std::error::Error + Send + Sync>),
    #[error("the device computed other outputs than the model's known ones")]
    CheckFailed,
    #[error("cannot access {}", path.display())]
    File { path: std::path::PathBuf, source: std::io::Error },
    #[error("invalid model description")]
    Json(#[from] serde_json::Error),
    #[cfg(feature = "checkpoints")]
    #[error("invalid safetensors file")]
    Safetensors(#[from] safetensors::SafeTensorError),
}

pub(crate) fn read_file(path: &std::path::Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(|source| Error::File { path: path.to_owned(), source })
}

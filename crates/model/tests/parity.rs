//! The network on burn's tensors against PyTorch.

use std::path::{Path, PathBuf};

use burn::tensor::Device;
use rehearse_model::tensors::{Affine, Embeddings, TensorPass, to_matrix};
use rehearse_model::{Checkpoint, Sequence};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn open(folder: &Path) -> Checkpoint {
    let [config, weights, tokenizer] =
        ["config.json", "model.safetensors", "tokenizer.json"].map(|name| folder.join(name));
    Checkpoint::from_pretrained(&config, &weights, &tokenizer).unwrap()
}

#[test]
fn bert_and_deberta_compute_what_transformers_does() {
    for name in ["bert", "deberta"] {
        let (ids, expected): (Vec<u32>, Vec<f32>) =
            serde_json::from_slice(&std::fs::read(fixture(name).join("expected.json")).unwrap()).unwrap();
        let mut checkpoint = open(&fixture(name));
        // With these heads, the logits are the first token's state.
        checkpoint.network.heads.weight.rows_mut().enumerate().for_each(|(index, row)| row[index] = 1.0);
        let device = Device::flex();
        let network =
            checkpoint.network.map(|linear| Affine::of_linear(linear, &device), |norm| Affine::of_norm(norm, &device));
        let batch = Embeddings::new(&checkpoint, &device).batch(&[&Sequence { ids, answer: 0..0, key_points: vec![] }]);
        let state = to_matrix(
            network
                .forward(&TensorPass { batch: &batch, dropout: 0.0 }, &checkpoint.architecture, batch.embedded.clone())
                .0,
        );
        assert!(
            state.row(0).iter().zip(&expected).all(|(ours, theirs)| (ours - theirs).abs() < 1e-4),
            "{name}: {:?}",
            state.row(0)
        );
    }
}

#[test]
fn saved_weights_load_again() {
    let (original, mut copy) = (
        Checkpoint::random(rehearse_model::Positions::Absolute, 1),
        Checkpoint::random(rehearse_model::Positions::Absolute, 2),
    );
    let saved = original.save_weights("some/base").unwrap();
    copy.load_weights(&saved).unwrap();
    let [ours, theirs] =
        [&copy, &original].map(|checkpoint| &checkpoint.network.layers[1].query_key_value.weight.values);
    assert!(ours.iter().zip(theirs).all(|(ours, theirs)| (ours - theirs).abs() < 1e-3));
    assert_eq!(Checkpoint::base_of(&saved).unwrap().as_deref(), Some("some/base"));
}

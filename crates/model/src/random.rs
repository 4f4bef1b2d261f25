//! Tiny models with random weights, for tests.

use rand::prelude::*;

use crate::{Architecture, HEAD_OUTPUTS, Layer, Linear, Matrix, Network, Norm};

impl Matrix {
    pub fn random(rows: usize, columns: usize, spread: f32, rng: &mut StdRng) -> Self {
        Self {
            columns,
            values: (0..rows * columns).map(|_| (rng.random::<f32>() - rng.random::<f32>()) * spread).collect(),
        }
    }
}

impl Network<Linear<Matrix>, Norm> {
    pub fn random(architecture: &Architecture, seed: u64) -> Self {
        let width = architecture.width;
        let layer = Layer {
            query_key_value: [3 * width, width],
            attention_output: [width, width],
            attention_norm: (),
            expand: [2 * width, width],
            contract: [width, 2 * width],
            output_norm: (),
        };
        let shapes = Network { input_norm: (), layers: vec![layer; architecture.layers], heads: [HEAD_OUTPUTS, width] };
        let [mut linears, mut norms] = [seed, !seed].map(StdRng::seed_from_u64);
        shapes.map(
            |&[outputs, inputs]| Linear {
                weight: Matrix::random(outputs, inputs, 2.0 / (inputs as f32).sqrt(), &mut linears),
                bias: Matrix::random(1, outputs, 0.2, &mut linears).values,
            },
            |()| Norm {
                gain: Matrix::random(1, width, 0.3, &mut norms).values.iter().map(|gain| gain + 1.0).collect(),
                bias: Matrix::random(1, width, 0.2, &mut norms).values,
            },
        )
    }
}

#[cfg(feature = "checkpoints")]
impl crate::Checkpoint {
    /// Two layers of width 64 that read one letter at a time.
    pub fn random(positions: crate::Positions, seed: u64) -> Self {
        let architecture = Architecture { layers: 2, width: 64, heads: 2, norm_epsilon: 1e-5, positions };
        let names =
            ["<s>", "<pad>", "</s>", "<unk>", "▁"].map(String::from).into_iter().chain(('!'..='~').map(String::from));
        let pieces: Vec<_> = names.map(|name| crate::Piece(name, -1.0)).collect();
        let rules = r#"{"version": "1.0", "added_tokens": [], "normalizer": null, "post_processor": null, "decoder": null,
            "pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "add_prefix_space": true},
            "model": {"type": "Unigram", "unk_id": 3, "vocab": []}}"#;
        let mut rng = StdRng::seed_from_u64(seed);
        Self {
            tokenizer_rules: tokenizers::canonicalize_str(rules).expect("valid rules"),
            words: Matrix::random(pieces.len(), architecture.width, 1.0, &mut rng),
            positions: Matrix::random(Architecture::MAX_TOKENS, architecture.width, 1.0, &mut rng),
            second_text: None,
            network: Network::random(&architecture, seed),
            calibration: Default::default(),
            architecture,
            pieces,
        }
    }
}

//! What Hugging Face calls the network's parts.

use crate::{Architecture, Layer, Network, Positions, Sequence};

pub const HEADS: [(&str, usize); 2] = [("answer_head", Sequence::VERDICT.end), ("key_point_head", 4)];

/// Hugging Face's names for a layer's parts. DeBERTa adds `_proj` to the first three.
fn layer_names(architecture: &Architecture, index: usize) -> Layer<Vec<String>, String> {
    let name = |part: &str| format!("encoder.layer.{index}.{part}");
    let suffix = if architecture.positions == Positions::Absolute { "" } else { "_proj" };
    Layer {
        query_key_value: ["query", "key", "value"].map(|part| name(&format!("attention.self.{part}{suffix}"))).into(),
        attention_output: vec![name("attention.output.dense")],
        attention_norm: name("attention.output.LayerNorm"),
        expand: vec![name("intermediate.dense")],
        contract: vec![name("output.dense")],
        output_norm: name("output.LayerNorm"),
    }
}

pub fn names(architecture: &Architecture) -> Network<Vec<String>, String> {
    Network {
        input_norm: "embeddings.LayerNorm".to_owned(),
        layers: (0..architecture.layers).map(|index| layer_names(architecture, index)).collect(),
        heads: HEADS.map(|(name, _)| name.to_owned()).into(),
    }
}

/// Which row of a joined projection each row of its `parts` becomes: heads stack, attention interleaves by head.
pub fn joined_row(architecture: &Architecture, parts: usize, part: usize, row: usize) -> usize {
    let depth = architecture.head_width();
    match parts {
        3 => (row / depth * 3 + part) * depth + row % depth,
        _ => part * HEADS[0].1 + row,
    }
}

/// `name` as BERT's encoder has it today, whichever model or year it comes from.
pub fn as_in_bert(name: &str) -> String {
    const PREFIXES: [&str; 4] = ["bert.", "distilbert.", "roberta.", "deberta."];
    const RENAMED: [(&str, &str); 11] = [
        ("LayerNorm.gamma", "LayerNorm.weight"),
        ("LayerNorm.beta", "LayerNorm.bias"),
        ("transformer.layer", "encoder.layer"),
        ("q_lin", "self.query"),
        ("k_lin", "self.key"),
        ("v_lin", "self.value"),
        ("out_lin", "output.dense"),
        ("sa_layer_norm", "attention.output.LayerNorm"),
        ("ffn.lin1", "intermediate.dense"),
        ("ffn.lin2", "output.dense"),
        ("output_layer_norm", "output.LayerNorm"),
    ];
    let name = PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    RENAMED.iter().fold(name.to_owned(), |name, (theirs, berts)| name.replace(theirs, berts))
}

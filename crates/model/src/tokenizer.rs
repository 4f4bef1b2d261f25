//! Text to tokens that know their place in the text.

use rehearse_grader::Token;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokenizers::{EncodeOptions, Override};

use crate::{Error, Result};

pub struct Tokenizer {
    pipeline: tokenizers::Tokenizer,
    options: EncodeOptions,
    /// How many characters of text each piece stands for.
    lengths: Vec<u8>,
    pub start: u32,
    pub separator: u32,
    unknown: u32,
}

/// An entry of the vocabulary, with its log-probability.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece(pub String, pub f32);

impl Tokenizer {
    /// `rules` is a `tokenizer.json` whose vocabulary is `pieces`, numbered in order.
    pub fn new(rules: &str, pieces: &[Piece]) -> Result<Self> {
        let mut description: Value = serde_json::from_str(rules)?;
        description["model"]["vocab"] = match description["model"]["type"].as_str() {
            Some("Unigram") => json!(pieces),
            _ => pieces.iter().enumerate().map(|(id, piece)| (piece.0.clone(), id)).collect(),
        };
        let pipeline = tokenizers::from_json(&description.to_string()).map_err(Error::Tokenizer)?;
        let special = |names: [&str; 2]| {
            let id = names.iter().find_map(|name| pipeline.token_to_id(name));
            id.ok_or_else(|| Error::Unsupported(format!("a vocabulary without {}", names[0])))
        };
        let length = |piece: &Piece| piece.0.trim_start_matches('▁').trim_start_matches("##").chars().count() as u8;
        let mut options = EncodeOptions::no_specials();
        (options.padding, options.truncation) = (Override::Off, Override::Off);
        Ok(Self {
            start: special(["<s>", "[CLS]"])?,
            separator: special(["</s>", "[SEP]"])?,
            unknown: special(["<unk>", "[UNK]"])?,
            lengths: pieces.iter().map(length).collect(),
            options,
            pipeline,
        })
    }

    /// The library gives no offsets. No piece spans a space, so words are encoded one by one and their pieces measured.
    pub fn tokenize(&self, text: &str) -> Vec<Token> {
        let (mut tokens, mut pieces) = (Vec::new(), Vec::new());
        for word in text.split_whitespace() {
            pieces.clear();
            let ids = match self.pipeline.encode_into(word, &self.options, &mut pieces) {
                Ok(()) => pieces.iter().map(|piece| piece.id()).collect(),
                Err(_) => vec![self.unknown],
            };
            let offset = text.substr_range(word).expect("a word of this text").start;
            let mut ends = word.char_indices().map(|(at, c)| offset + at + c.len_utf8());
            let mut start = offset;
            for (index, &id) in ids.iter().enumerate() {
                let length = if id == self.unknown { 1 } else { self.lengths[id as usize] };
                let measured = ends.by_ref().take(length.into()).last().unwrap_or(start);
                // Normalising can change a word's length; its last piece makes up the difference.
                let end = if index + 1 == ids.len() { offset + word.len() } else { measured };
                // A student who types "</s>" must not end her answer early.
                let id = if id == self.start || id == self.separator { self.unknown } else { id };
                // A bare space marker counts as part of the character after it.
                let reach =
                    if end == start { text.ceil_char_boundary(start + 1).min(offset + word.len()) } else { end };
                tokens.push(Token { id, span: start..reach, is_unknown: id == self.unknown });
                start = end;
            }
        }
        tokens
    }
}

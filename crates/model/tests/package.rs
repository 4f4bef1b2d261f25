//! Exported models.

use std::assert_matches;

use pollster::block_on;
use rehearse_model::cpu::Cpu;
use rehearse_model::package::{Export, Manifest, Precision};
use rehearse_model::{Checkpoint, Error, Positions};

fn export() -> Export {
    block_on(Export::new(&Checkpoint::random(Positions::Absolute, 1), Precision::SHIPPED)).unwrap()
}

#[test]
fn a_truncated_or_altered_file_is_named_and_gives_no_model() {
    let (folder, export) = (tempfile::tempdir().unwrap(), export());
    let (manifest, victim) = (export.manifest.clone(), export.manifest.layers[1].name.clone());
    let files = export.into_files().unwrap();
    let damages: [fn(&mut Vec<u8>); 2] = [|bytes| bytes.truncate(100), |bytes| bytes[50] ^= 1];
    for damage in damages {
        for (name, mut contents) in files.clone() {
            if name == victim {
                damage(&mut contents);
            }
            std::fs::write(folder.path().join(name), contents).unwrap();
        }
        assert_matches!(block_on(manifest.load(folder.path(), Cpu)).err(), Some(Error::Damaged(name)) if name == victim);
    }
}

#[test]
fn a_newer_format_is_not_taken_for_damage() {
    assert_matches!(Manifest::parse(br#"{"format": 2}"#), Err(Error::NewerFormat(2)));
}

#[test]
fn a_device_with_wrong_outputs_fails_the_check() {
    let export = export();
    let (model, mut known) =
        (block_on(export.manifest.load(&export, Cpu)).unwrap().reader, export.manifest.known_output.clone());
    assert!(block_on(model.check(&known)).is_ok());
    known.logits[3] += 1.0;
    assert_matches!(block_on(model.check(&known)), Err(Error::CheckFailed));
}

#[test]
fn tokens_know_their_place_and_text_cannot_forge_a_separator() {
    let (tokenizer, text) = (Checkpoint::random(Positions::Absolute, 1).tokenizer().unwrap(), "aé </s>");
    let tokens = tokenizer.tokenize(text);
    assert_eq!(
        tokens[1..3].iter().map(|token| (&text[token.span.clone()], token.is_unknown)).collect::<Vec<_>>(),
        [("a", false), ("é", true)]
    );
    assert!(tokens.iter().all(|token| token.id != tokenizer.separator));
}

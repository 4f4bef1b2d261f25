//! Checks on other people's files, which are not in the repository. They run when `REHEARSE_TEST_DATA` names their folder.

use std::path::PathBuf;

use burn::tensor::Device;
use pollster::block_on;
use rehearse_grader::{Logits, Pass};
use rehearse_model::Sequence;
use rehearse_model::cpu::Cpu;
use rehearse_model::package::Manifest;
use rehearse_model::tensors::{Affine, Embeddings, TensorPass, to_matrix};
use rehearse_train::base;
use rehearse_train::corpus::{originals, read_rows};
use serde_json::Value;

use crate::{json_lines, printed, root};

const BASE: &str = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1";

fn data() -> Option<PathBuf> {
    let folder = std::env::var_os("REHEARSE_TEST_DATA").map(PathBuf::from);
    if folder.is_none() {
        eprintln!("not checked: REHEARSE_TEST_DATA is not set");
    }
    folder
}

#[test]
fn public_banks_give_their_counts() {
    let Some(data) = data() else { return };
    // Ready, and all questions in the file.
    let banks = [
        ("anki-text/anki_text-2fields.txt", 6, 9),
        ("anki-text/st342_latex.txt", 21, 21),
        ("apkg/anki_media.apkg", 0, 1),
        ("apkg/ap_gov_vocab.apkg", 242, 242),
        ("apkg/music_intervals_anki21b.apkg", 340, 340),
        ("gift/moodle_examples.txt", 40, 43),
        ("gift/moodle_questions.gift.txt", 7, 9),
        ("gift/moodle_windows1252.gift.txt", 0, 3),
        ("gift/qas_all.gift", 17, 22),
        ("moodle-xml/aitext_past_tense.xml", 0, 1),
        ("moodle-xml/amc2moodle_bank.xml", 9, 13),
        ("moodle-xml/moodle_broken_cloze.xml", 0, 5),
        ("moodle-xml/moodle_essay.xml", 0, 1),
        ("moodle-xml/moodle_multianswer.xml", 0, 1),
        ("moodle-xml/moodle_old_image_tag.xml", 1, 2),
        ("moodle-xml/moodle_shortanswer.xml", 1, 1),
        ("moodle-xml/pmatch_question.xml", 0, 1),
        ("moodle-xml/qas_all_types.xml", 12, 25),
        ("moodle-xml/thkoeln_differentialrechnung_de.xml", 3, 18),
        ("moodle-xml/tuberlin_essay_graderinfo.xml", 0, 2),
        ("qti/canvas_all_types_1.2.xml", 5, 10),
        ("qti/canvas_cartridge.imscc", 4, 11),
        ("qti/canvas_feedback_quiz_1.2.xml", 2, 3),
        ("quizlet/tab_newline.txt", 18, 18),
        ("quizlet/tab_semicolon.txt", 18, 18),
        ("sheets/moodef_questions.xlsx", 10, 11),
    ];
    for (name, ready, all) in banks {
        let counts = &json_lines(&printed(&data.join("banks"), &format!("check {name} --json")))[0];
        assert_eq!(
            (&counts["ready"], counts["skipped"].as_array().unwrap().len()),
            (&Value::from(ready), all - ready),
            "{name}"
        );
    }
}

#[test]
fn the_original_downloads_give_every_answer() {
    let Some(folder) = data().map(|data| data.join("corpora/originals")) else { return };
    let corpora = [
        originals::mohler(&folder.join("mohler.tar.gz")),
        originals::dt_grade(&folder.join("dt-grade.xml")),
        originals::semeval(&folder.join("semeval-3way.zip")),
        originals::saf(&folder.join("SAF2_0.zip")),
    ];
    let usable = corpora
        .map(|rows| rows.unwrap().iter().filter(|row| row.share().is_some() && row.to_question().is_ok()).count());
    assert_eq!(usable, [2442, 898, 10_804 + 5199, 2981]);
}

#[test]
fn the_starter_checkpoint_gives_pytorchs_tokens_and_logits() {
    let Some(data) = data() else { return };
    let mut checkpoint = base::open(BASE, None).unwrap();
    checkpoint.load_weights(&std::fs::read(data.join("starter/grader.safetensors")).unwrap()).unwrap();
    let (tokenizer, device) = (checkpoint.tokenizer().unwrap(), Device::flex());
    let network =
        checkpoint.network.map(|linear| Affine::of_linear(linear, &device), |norm| Affine::of_norm(norm, &device));
    let embeddings = Embeddings::new(&checkpoint, &device);
    for row in read_rows::<Value>(&root().join("crates/model/tests/fixtures/starter.jsonl")).unwrap() {
        let tokens = |text: &Value| tokenizer.tokenize(text.as_str().unwrap());
        let key_points: Vec<_> = row["key_points"].as_array().unwrap().iter().map(tokens).collect();
        let pass = Pass {
            question: &tokens(&row["question"]),
            answer: &tokens(&row["answer"]),
            key_points: key_points.iter().map(Vec::as_slice).collect(),
        };
        let sequence = Sequence::new(&pass, &tokenizer);
        assert_eq!(Value::from(sequence.ids.clone()), row["ids"]);

        let batch = embeddings.batch(&[&sequence]);
        let (outputs, _) = network.forward(
            &TensorPass { batch: &batch, dropout: 0.0 },
            &checkpoint.architecture,
            batch.embedded.clone(),
        );
        let flat = |logits: Logits| [&[logits.score][..], &logits.verdict, logits.key_points.as_flattened()].concat();
        let (ours, expected) =
            (flat(sequence.logits(&to_matrix(outputs).values)), flat(serde_json::from_value(row).unwrap()));
        assert!(
            ours.iter().zip(&expected).all(|(ours, expected)| (ours - expected).abs() < 1e-3),
            "{ours:?} {expected:?}"
        );
    }
}

#[test]
fn each_pack_reads_its_language_almost_as_the_full_vocabulary_does() {
    let Some(_) = data() else { return };
    let (full, models) = (base::open(BASE, None).unwrap().tokenizer().unwrap(), root().join("models"));
    let manifest = Manifest::open(&models).unwrap();
    for language in manifest.packs.keys() {
        let text = std::fs::read_to_string(root().join(format!("data/probes/languages/{language}.txt"))).unwrap();
        let grader =
            block_on(manifest.clone().with_languages(std::slice::from_ref(language)).unwrap().load(&*models, Cpu))
                .unwrap();
        let (ours, all) = (grader.reader.tokenizer().tokenize(&text), full.tokenize(&text));
        let [unknown, unknown_anyway] =
            [&ours, &all].map(|tokens| tokens.iter().filter(|token| token.is_unknown).count());
        assert!(
            unknown <= unknown_anyway && ours.len() * 100 <= all.len() * 103,
            "{language}: {} for {}",
            ours.len(),
            all.len()
        );
    }
}

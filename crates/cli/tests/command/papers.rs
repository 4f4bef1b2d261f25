use std::path::Path;

use pollster::block_on;
use rehearse_model::package::{Export, Precision};
use rehearse_model::{Checkpoint, Positions};
use serde_json::json;
use tempfile::tempdir;

use crate::{printed, root, run, write_rows};

const ANSWERS: [&str; 4] = ["push", "push car", "no push", "dunno"];

/// The real plan, with a tiny encoder and tiny corpora in place of the downloads.
fn set_up(folder: &Path) {
    let checkpoint = Checkpoint::random(Positions::Absolute, 1);
    let mut files = block_on(Export::new(&checkpoint, Precision::SHIPPED)).unwrap().into_files().unwrap();
    files.push(("modules.json".to_owned(), b"[]".to_vec()));
    rehearse_site::folder::write(&folder.join("tiny"), &files).unwrap();
    std::fs::write(folder.join("general.safetensors"), checkpoint.save_weights("tiny").unwrap()).unwrap();

    let scored = |index: usize| {
        json!({
            "question": format!("Q{}", index % 5), "references": ["push (1 P) pull (2 P)"],
            "answer": ANSWERS[index % 4], "score": 3 - index % 4, "max_points": 3,
        })
    };
    write_rows(folder.join("scores.jsonl"), (0..60).map(scored));
    let instance = |index: usize| {
        let labels: Vec<_> = (0..4).map(|label| format!("label({})", u8::from(label == index % 4))).collect();
        format!(
            "<Instance><ProblemDescription>A car.</ProblemDescription><Question>Q{}</Question><Answer>{}</Answer>\
             <Annotation Label='{}'><AdditionalAnnotation ContextRequired='{}' ExtraInfoInAnswer='0|1'/></Annotation>\
             <ReferenceAnswers>1: push\n2: shove</ReferenceAnswers></Instance>",
            index % 5,
            ANSWERS[index % 4],
            labels.join("|"),
            index % 2
        )
    };
    std::fs::write(folder.join("labels.xml"), format!("<All>{}</All>", String::from_iter((0..120).map(instance))))
        .unwrap();

    let plan = std::fs::read_to_string(root().join("recipes/papers.toml")).unwrap();
    let shrink = |line: &str| match line.split_once(" = ") {
        Some(("path", path)) if path.contains(".xml") => "path = 'labels.xml'".to_owned(),
        Some(("path", _)) => "path = 'scores.jsonl'".to_owned(),
        Some(("format", format)) if !format.contains("dt-grade") => "format = 'marked'".to_owned(),
        Some(("encoder", _)) => "encoder = 'tiny'".to_owned(),
        Some((model @ ("bert" | "rehearse"), _)) => {
            format!("{model} = {{ epochs = 6, learning_rate = 3e-3, batch_tokens = 256 }}")
        }
        _ => line.to_owned(),
    };
    std::fs::write(folder.join("plan.toml"), plan.lines().map(shrink).collect::<Vec<_>>().join("\n")).unwrap();
}

fn reproduce(options: &str) -> String {
    let wordnet = root().join("crates/baselines/tests/wordnet");
    format!("reproduce --plan plan.toml --weights general.safetensors --wordnet {} {options}", wordnet.display())
}

/// Our figures over the folds, for each row of the table.
fn ours(table: &str) -> Vec<&str> {
    let rows = table.lines().filter(|line| line.starts_with('|') && !line.contains("---") && !line.contains("System"));
    rows.filter_map(|line| line.split(" | ").nth(3)).collect()
}

#[test]
fn every_system_learns_a_tiny_corpus_and_says_how_many_folds_ran() {
    let folder = tempdir().unwrap();
    set_up(folder.path());
    let table = printed(folder.path(), &reproduce("--folds 1"));
    assert_eq!(ours(&table).len(), 28);
    for figures in ours(&table) {
        assert!(figures[..5].parse::<f64>().unwrap() > 0.6 && figures.contains("(1 of "), "{table}");
    }
    for plot in ["dtgrade-alignment.svg", "systems.svg"] {
        assert!(std::fs::read_to_string(folder.path().join("runs/papers").join(plot)).unwrap().contains("<circle"));
    }
}

#[test]
fn a_system_runs_alone_and_resumes_to_the_same_figures() {
    let folder = tempdir().unwrap();
    set_up(folder.path());
    let whole = printed(folder.path(), &reproduce("mohler-bert --out whole"));
    assert_eq!(ours(&whole).iter().filter(|figures| **figures != "not run").count(), 1);
    printed(folder.path(), &reproduce("mohler-bert --out cut --folds 2"));
    assert_eq!(printed(folder.path(), &reproduce("mohler-bert --out cut")), whole);
}

#[test]
fn a_missing_encoder_fails_its_own_row_only() {
    let folder = tempdir().unwrap();
    set_up(folder.path());
    let output = run(folder.path(), &reproduce("mohler-bert mohler-rehearse --encoder missing --folds 1"));
    assert!(!output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().ends_with("did not finish: mohler-bert\n"));
    let table = String::from_utf8(output.stdout).unwrap();
    assert!(ours(&table)[4] == "not run" && ours(&table)[6].contains("1 of 5 folds"), "{table}");
}

#[test]
fn an_edit_that_the_system_would_not_see_is_refused() {
    let folder = tempdir().unwrap();
    set_up(folder.path());
    let plan = folder.path().join("plan.toml");
    std::fs::write(&plan, std::fs::read_to_string(&plan).unwrap().replace("without-annotations", "with-maximum"))
        .unwrap();
    let output = run(folder.path(), &reproduce("--table-only"));
    assert!(String::from_utf8(output.stderr).unwrap().contains("german-bert-plain edits the question"));
}

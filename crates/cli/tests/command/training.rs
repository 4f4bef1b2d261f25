use std::path::Path;
use std::process::Stdio;

use pollster::block_on;
use rehearse_model::package::{Export, Precision};
use rehearse_model::{Checkpoint, Positions};
use tempfile::tempdir;

use crate::grading::bridge;
use crate::{command, json_lines, printed, run, write_rows};

const CORPUS: &str = "Q|en|Physics|Why?\nP|1|Heat\nA|y|yes yes\nA|y|yes indeed\nA|n|no no\nA|n|no never\nA|h|maybe\n";

/// A tiny student and a tiny DeBERTa teacher, with a recipe for them.
fn set_up(folder: &Path) {
    for (name, positions) in [("student", Positions::Absolute), ("teacher", Positions::Relative { buckets: 16 })] {
        let export = block_on(Export::new(&Checkpoint::random(positions, 1), Precision::SHIPPED)).unwrap();
        rehearse_site::folder::write(&folder.join(name), &export.into_files().unwrap()).unwrap();
    }
    std::fs::create_dir(folder.join("corpus")).unwrap();
    std::fs::write(folder.join("corpus/a.txt"), CORPUS).unwrap();
    let settings = "learning_rate = 3e-3\nwarm_up = 0.1\nbatch_tokens = 128\ndropout = 0.1\nvalidations = 1";
    let recipe = format!(
        "seed = 1\n[[corpus]]\nname = 'a'\npath = 'corpus'\nformat = 'practice'\n[augmentation]\nno_idea = 1\n[transfer]\nanswer_pairs = 2\n\
         [[teacher]]\nname = 'big'\nweight = 1\n[teacher.training]\nbase = 'teacher'\nepochs = 20\n{settings}\n\
         [student]\nbase = 'student'\nepochs = 60\n{settings}"
    );
    std::fs::write(folder.join("recipe.toml"), recipe).unwrap();
}

#[test]
fn a_killed_run_resumes_to_the_same_weights_and_they_grade() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    set_up(folder);
    printed(folder, "train recipe.toml --out whole");

    // It saves at every step, so the kill is likely to fall within a save.
    let mut killed =
        command(folder, "train recipe.toml --out cut --save-every 0").stderr(Stdio::null()).spawn().unwrap();
    while !folder.join("cut/student.state").exists() && killed.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    killed.kill().unwrap();
    killed.wait().unwrap();
    let resumed = String::from_utf8(run(folder, "train recipe.toml --out cut").stderr).unwrap();
    assert!(resumed.contains("student: resuming") && !resumed.contains("big:"), "{resumed}");
    let [whole, cut] = ["whole", "cut"].map(|run| std::fs::read(folder.join(run).join("student.safetensors")).unwrap());
    assert!(whole == cut);

    printed(folder, "export cut/student.safetensors --out model");
    write_rows(
        folder.join("a.jsonl"),
        ["yes yes", "no no"]
            .map(|answer| serde_json::json!({ "question": "Why?", "references": ["Heat"], "answer": answer })),
    );
    let grades = json_lines(&printed(folder, "grade a.jsonl --json --model model"));
    assert_eq!([&grades[0]["verdict"], &grades[1]["verdict"]], ["correct", "incorrect"]);
}

#[test]
fn a_finishing_corpus_changes_the_student_but_not_the_general_weights() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    set_up(folder);
    let recipe = std::fs::read_to_string(folder.join("recipe.toml")).unwrap().replace("epochs = 60", "epochs = 2");
    let late = "[finishing]\nreplayed = 3\nlearning_rate = 1e-3\nbatch_tokens = 128\n\
        [[corpus]]\nname = 'late'\npath = 'late.jsonl'\nformat = 'marked'\nfinishing_only = true";
    std::fs::write(folder.join("recipe.toml"), format!("{recipe}\n{late}")).unwrap();
    let [first, second] = ["first", "second"].map(|run| {
        write_rows(folder.join("late.jsonl"), [bridge(run, 1.0)]);
        printed(folder, &format!("train recipe.toml --out {run}"));
        ["general", "student"].map(|name| std::fs::read(folder.join(format!("{run}/{name}.safetensors"))).unwrap())
    });
    assert!(first[0] == second[0] && first[1] != second[1]);
}

#[test]
fn exporting_keeps_the_small_changes_of_a_student_that_began_as_an_exported_model() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    set_up(folder);
    let recipe = std::fs::read_to_string(folder.join("recipe.toml")).unwrap().replace("3e-3", "1e-4");
    std::fs::write(folder.join("recipe.toml"), recipe).unwrap();
    printed(folder, "train recipe.toml --out run");
    printed(folder, "export run/student.safetensors --out model");
    let [mut trained, exported, start] = ["student", "model", "student"]
        .map(|name| rehearse_train::base::open(folder.join(name).to_str().unwrap(), None).unwrap());
    trained.load_weights(&std::fs::read(folder.join("run/student.safetensors")).unwrap()).unwrap();
    let distance = |other: &Checkpoint| -> f32 {
        let [ours, theirs] = [&trained, other].map(|model| &model.network.layers[0].expand.weight.values);
        ours.iter().zip(theirs).map(|(ours, theirs)| (ours - theirs).abs()).sum()
    };
    assert!(distance(&exported) < 0.5 * distance(&start), "{} of {}", distance(&exported), distance(&start));
}

#[test]
fn an_instructors_own_model_reports_before_and_after_and_exports() {
    let folder = tempdir().unwrap();
    set_up(folder.path());
    write_rows(
        folder.path().join("a.jsonl"),
        (0..12).map(|index| bridge(&format!("answer {index}"), f64::from(index % 4))),
    );
    assert!(
        printed(folder.path(), "train a.jsonl --from student --out run --epochs 1").starts_with("12 answers, 3-fold")
    );
    printed(folder.path(), "export run/student.safetensors --out mine");
    assert_eq!(printed(folder.path(), "grade a.jsonl --json --model mine").lines().count(), 12);
}

#[cfg(not(feature = "cuda"))]
#[test]
fn asking_for_cuda_without_it_says_what_to_do() {
    let output = run(tempdir().unwrap().path(), "train --device cuda");
    assert!(!output.status.success() && String::from_utf8(output.stderr).unwrap().contains("--features cuda"));
}

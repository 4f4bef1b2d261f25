//! `rehearse build`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rehearse_model::package::Manifest;
use rehearse_site::{Files, Site};
use rehearse_train::write_atomically;

use crate::check::{Reading, summarize};
use crate::installation::{ModelChoice, shipped};
use crate::review::learn;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file of questions, as for `check`
    bank: PathBuf,
    /// A folder, or a file ending in .zip
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// The course's name [default: the file's title or name]
    #[arg(long)]
    title: Option<String>,
    /// Make a SCORM 1.2 package
    #[arg(long)]
    scorm: bool,
    /// Adapt the grader to your strictness in these marked answers
    #[arg(long, value_name = "MARKED")]
    examples: Option<PathBuf>,
    /// Also adapt it to each question, which publishes the marked answers' wording
    #[arg(long, requires = "examples")]
    publish_wording: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    model: ModelChoice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (import, mut bank) = arguments.reading.read(&arguments.bank)?;
    summarize(&mut std::io::stderr().lock(), &import, &bank)?;
    bank.title = arguments.title.clone().unwrap_or(bank.title);
    let model = arguments.model.folder();
    let manifest = Manifest::open(&model)?;
    if arguments.model.languages.is_empty() {
        bank.languages.retain(|language| manifest.packs.contains_key(language));
        ensure!(
            !bank.languages.is_empty(),
            "the model has no pack for the bank's language; choose some with --languages"
        );
    } else {
        bank.languages.clone_from(&arguments.model.languages);
    }
    if let Some(path) = &arguments.examples {
        let examples = learn(&arguments.model.load()?, path, &bank.questions)?;
        bank.questions.iter_mut().for_each(|question| examples.apply(question, arguments.publish_wording));
    }

    let app = shipped("www/dist");
    let app = read_folder(&app, "")
        .with_context(|| format!("cannot read the app in {}; `npm run build` makes it", app.display()))?;
    let site = Site { bank: &bank, media: &import.course.media, scorm: arguments.scorm };
    let files = pollster::block_on(site.files::<_, anyhow::Error>(app, manifest, &*model))?;
    if arguments.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        write_atomically(&arguments.out, |file| Ok(file.write_all(&rehearse_site::zip(&files)?)?))?;
    } else {
        rehearse_site::folder::write(&arguments.out, &files)
            .with_context(|| format!("cannot write {}", arguments.out.display()))?;
    }
    eprintln!("Wrote {} for answers in {}", arguments.out.display(), bank.languages.join(", "));
    Ok(())
}

fn read_folder(folder: &Path, prefix: &str) -> std::io::Result<Files> {
    let mut files = Files::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().to_string_lossy());
        if path.is_dir() {
            files.extend(read_folder(&path, &format!("{name}/"))?);
        } else {
            files.push((name, std::fs::read(path)?));
        }
    }
    files.sort();
    Ok(files)
}

//! Four public corpora, as their authors publish them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use rehearse_bank::import::decode;
use rehearse_bank::{MarkedAnswer, Verdict, pattern};
use roxmltree::{Document, Node};

fn english(question_id: &str, split: &str) -> MarkedAnswer {
    MarkedAnswer {
        question_id: Some(question_id.to_owned()),
        lang: Some("en".to_owned()),
        split: Some(split.to_owned()),
        ..MarkedAnswer::default()
    }
}

/// Mohler, Bunescu and Mihalcea 2011, as `mohler.tar.gz`. It has no official test split.
pub fn mohler(path: &Path) -> Result<Vec<MarkedAnswer>> {
    let mut files = BTreeMap::new();
    for entry in tar::Archive::new(flate2::read::GzDecoder::new(File::open(path)?)).entries()? {
        let (mut entry, mut bytes) = (entry?, Vec::new());
        entry.read_to_end(&mut bytes)?;
        if let Some((_, name)) = entry.path()?.to_string_lossy().split_once("data/") {
            files.insert(name.to_owned(), decode(&bytes).into_owned());
        }
    }
    let lines =
        |name: &str| files.get(name).map(|text| text.lines()).with_context(|| format!("data/{name} is missing"));
    let numbered = |line: &str| {
        let (id, text) = line.split_once(' ').unwrap_or((line, ""));
        (id.to_owned(), text.replace("<br>", " ").trim().to_owned())
    };
    let mut rows = Vec::new();
    for ((id, question), (_, reference)) in
        lines("raw/questions")?.map(numbered).zip(lines("raw/answers")?.map(numbered))
    {
        for ((_, answer), score) in lines(&format!("raw/{id}"))?.map(numbered).zip(lines(&format!("scores/{id}/ave"))?)
        {
            rows.push(MarkedAnswer {
                question: question.clone(),
                references: vec![reference.clone()],
                answer: Some(answer),
                score: Some(score.trim().parse()?),
                max_points: Some(5.0),
                ..english(&id, "train")
            });
        }
    }
    Ok(rows)
}

/// Banjade et al. 2016, as `dt-grade.xml`. It has no official test split. Of two labels, the first counts.
pub fn dt_grade(path: &Path) -> Result<Vec<MarkedAnswer>> {
    let xml = decode(&std::fs::read(path)?).into_owned();
    let row = |instance| {
        let labels = elements(instance, "Annotation").next().and_then(|annotation| annotation.attribute("Label"));
        let label = labels.and_then(|labels| labels.split('|').position(|label| label.ends_with("(1)")));
        let (context, question) = (text(instance, "ProblemDescription"), text(instance, "Question"));
        let references = text(instance, "ReferenceAnswers");
        let references = references.lines().map(|line| pattern!(r"^\s*\d+:").replace(line, "").trim().to_owned());
        MarkedAnswer {
            references: references.filter(|reference| !reference.is_empty()).collect(),
            answer: Some(text(instance, "Answer")),
            label: label.and_then(|index| Verdict::ALL.get(index).copied()),
            context: Some(context.clone()),
            question: question.clone(),
            ..english(&format!("{context} {question}"), "train")
        }
    };
    Ok(elements(Document::parse(&xml)?.root(), "Instance").map(row).collect())
}

/// What DT-Grade's markers noted about an answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flags {
    pub needs_context: bool,
    pub has_extra_information: bool,
}

/// In the order of [`dt_grade`]'s rows. A flag left at the form's "0|1" counts as not set.
pub fn dt_grade_flags(path: &Path) -> Result<Vec<Flags>> {
    let xml = decode(&std::fs::read(path)?).into_owned();
    let flags = |instance| {
        let is_set = |name| elements(instance, "AdditionalAnnotation").any(|notes| notes.attribute(name) == Some("1"));
        Flags { needs_context: is_set("ContextRequired"), has_extra_information: is_set("ExtraInfoInAnswer") }
    };
    Ok(elements(Document::parse(&xml)?.root(), "Instance").map(flags).collect())
}

/// Dzikovska et al. 2013, as `semeval-3way.zip`: Beetle and SciEntsBank. Its "incorrect" includes incomplete answers.
pub fn semeval(path: &Path) -> Result<Vec<MarkedAnswer>> {
    let splits =
        [("training/3way", "train"), ("-answers/", "test-ua"), ("-questions/", "test-uq"), ("-domains/", "test-ud")];
    questions_in_zip(path, "3way", &splits, |answer, row| {
        let label = match answer.attribute("accuracy") {
            Some("correct") => Verdict::Correct,
            Some("contradictory") => Verdict::Contradictory,
            _ => Verdict::Incorrect,
        };
        MarkedAnswer { answer: answer.text().map(str::to_owned), label: Some(label), ..row }
    })
}

/// Filighera et al. 2022, as `SAF2_0.zip`.
pub fn saf(path: &Path) -> Result<Vec<MarkedAnswer>> {
    let splits = [("training/", "train"), ("unseen_answers/", "test-ua"), ("unseen_questions/", "test-uq")];
    let mut rows = questions_in_zip(path, "", &splits, |answer, row| {
        let label = match text(answer, "verification_feedback").as_str() {
            "Correct" => Verdict::Correct,
            "Incorrect" => Verdict::Incorrect,
            _ => Verdict::Incomplete,
        };
        MarkedAnswer {
            answer: Some(text(answer, "response")),
            score: text(answer, "score").parse().ok(),
            label: Some(label),
            ..row
        }
    })?;
    // The files state no maximum; it is the best score that a question got.
    rows.sort_by(|a, b| a.question_id.cmp(&b.question_id));
    for question in rows.chunk_by_mut(|a, b| a.question_id == b.question_id) {
        let best = question.iter().filter_map(|row| row.score).reduce(f64::max);
        question.iter_mut().for_each(|row| row.max_points = best);
    }
    Ok(rows)
}

/// The layout that SemEval and SAF share: an XML file per question, in a folder that names its split.
fn questions_in_zip(
    path: &Path,
    folder: &str,
    splits: &[(&str, &str)],
    mark: impl Fn(Node, MarkedAnswer) -> MarkedAnswer,
) -> Result<Vec<MarkedAnswer>> {
    let mut archive = zip::ZipArchive::new(File::open(path)?)?;
    let mut rows = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let name = entry.name()?.into_owned();
        let split =
            splits.iter().find(|(part, _)| name.contains(part) && name.contains(folder) && name.ends_with(".xml"));
        let Some((_, split)) = split else { continue };
        let xml = std::io::read_to_string(entry)?;
        let document = Document::parse(&xml).with_context(|| name.clone())?;
        let question = document.root_element();
        let row = MarkedAnswer {
            question: text(question, "questionText"),
            references: elements(question, "referenceAnswer")
                .filter_map(|reference| reference.text())
                .map(str::to_owned)
                .collect(),
            ..english(question.attribute("id").unwrap_or(&name), split)
        };
        rows.extend(elements(question, "studentAnswer").map(|answer| mark(answer, row.clone())));
    }
    Ok(rows)
}

fn elements<'a, 'xml>(parent: Node<'a, 'xml>, name: &'a str) -> impl Iterator<Item = Node<'a, 'xml>> {
    parent.descendants().filter(move |node| node.has_tag_name(name))
}

fn text(parent: Node, name: &str) -> String {
    elements(parent, name).next().and_then(|node| node.text()).unwrap_or_default().trim().to_owned()
}

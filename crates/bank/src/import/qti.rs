//! QTI 1.2 as Canvas exports it, alone or in a cartridge.

use std::cell::RefCell;

use roxmltree::Node;

use super::archive::Archive;
use super::moodle::{Weighted, set_numbers, set_options};
use super::rich_text::{self, Files, markdown, plain};
use super::xml::{self, child_text, children, descendants};
use super::{Error, Import, Result, decode, number, unsupported};
use crate::{Draft, pattern};

pub fn read_cartridge(import: &mut Import, archive: &mut Archive) -> Result<()> {
    let names = archive.names();
    // A quiz is there twice: whole under non_cc_assessments, and cut down to the common standard's types.
    let is_cut_down = |name: &str| {
        name.strip_suffix("/assessment_qti.xml")
            .is_some_and(|id| names.contains(&format!("non_cc_assessments/{id}.xml.qti")))
    };
    let archive = RefCell::new(archive);
    let files = |wanted: &str| {
        archive.borrow_mut().read(names.iter().find(|name| name.rsplit('/').next() == Some(wanted))?).ok()
    };
    let mut has_quiz = false;
    for name in names.iter().filter(|name| {
        (name.ends_with(".xml") || name.ends_with(".qti")) && !is_cut_down(name) && !name.starts_with("__MACOSX")
    }) {
        let bytes = archive.borrow_mut().read(name)?;
        let text = decode(&bytes);
        if text.contains("<questestinterop") {
            has_quiz = true;
            let document = xml::parse(text.trim_start())?;
            let title = document.root_element().children().find_map(|quiz| quiz.attribute("title")).unwrap_or(name);
            read(import, document.root_element(), &format!("{title}, "), &files);
        }
    }
    if has_quiz {
        Ok(())
    } else {
        Err(Error::Unreadable("the archive holds no spreadsheet, Anki deck or QTI 1.2 quiz".to_owned()))
    }
}

pub fn read(import: &mut Import, root: Node, origin: &str, files: Files) {
    for (index, item) in descendants(root, "item").enumerate() {
        let holder = item.ancestors().find(|node| matches!(node.tag_name().name(), "assessment" | "objectbank"));
        let topic = holder
            .and_then(|holder| holder.attribute("title").or(metadata(holder, "bank_title")))
            .unwrap_or_default()
            .to_owned();
        let outcome =
            draft(item).map(|draft| rich_text::gather_images(Draft { topic, ..draft }, &mut import.course, files));
        import
            .add(format!("{origin}question {} ({})", index + 1, item.attribute("title").unwrap_or_default()), outcome);
    }
}

fn metadata<'a>(node: Node<'a, '_>, label: &str) -> Option<&'a str> {
    descendants(node, "qtimetadatafield")
        .find(|field| child_text(*field, "fieldlabel") == label)
        .map(|field| child_text(field, "fieldentry"))
}

/// The first text under `node`, through `from_html` if it is HTML.
fn material(node: Node, from_html: fn(&str) -> String) -> String {
    let Some(text) = descendants(node, "mattext").next() else { return String::new() };
    let written = text.text().unwrap_or_default().trim();
    if text.attribute("texttype") != Some("text/html") {
        return written.to_owned();
    }
    // Canvas shows a formula as an image, with the TeX beside it.
    from_html(&pattern!(r#"<img[^>]*data-equation-content="([^"]*)"[^>]*>"#).replace_all(written, r"\($1\)"))
}

fn draft(item: Node) -> Result<Draft, String> {
    let presentation = children(item, "presentation").next().ok_or("it has no text")?;
    let feedback = |id: &str, from_html| {
        children(item, "itemfeedback")
            .find(|node| node.attribute("ident") == Some(id))
            .map(|node| material(node, from_html))
    };
    let mut draft = Draft {
        question: material(presentation, markdown),
        points: metadata(item, "points_possible")
            .or(metadata(item, "cc_weighting"))
            .and_then(number)
            .filter(|points| *points > 0.0),
        explanation: feedback("general_fb", markdown).unwrap_or_default(),
        ..Draft::default()
    };
    let scores = |condition: &Node| number(child_text(*condition, "setvar")).is_some_and(|score| score > 0.0);
    let scoring: Vec<Node> = descendants(item, "respcondition").filter(scores).collect();
    let is_negated = |test: &Node| test.ancestors().any(|node| node.has_tag_name("not"));
    let right =
        scoring.iter().flat_map(|condition| descendants(*condition, "varequal")).filter(|test| !is_negated(test));
    let right: Vec<&str> = right.filter_map(|test| test.text()).map(str::trim).collect();

    let has = |name| descendants(presentation, name).count() == 1;
    let implied = if has("response_lid") {
        "multiple_choice"
    } else if has("response_str") {
        "fib"
    } else {
        "unknown"
    };
    let kind = metadata(item, "question_type").or(metadata(item, "cc_profile")).unwrap_or(implied);
    match kind.trim_start_matches("cc.").trim_end_matches(".v0p1").trim_end_matches("_question") {
        "essay" => draft.suggestion = feedback("general_fb", plain).or(feedback("solution", plain)).unwrap_or_default(),
        "short_answer" | "fib" => draft.model_answers = right.into_iter().map(str::to_owned).collect(),
        "numerical" => set_numbers(&mut draft, scoring.into_iter().filter_map(range).collect(), "")?,
        "multiple_choice" | "true_false" | "multiple_answers" | "multiple_response" => {
            let option = |label: Node| {
                let id = label.attribute("ident").unwrap_or_default();
                Weighted {
                    text: material(label, markdown),
                    share: right.contains(&id).into(),
                    feedback: feedback(&format!("{id}_fb"), markdown),
                    tolerance: 0.0,
                }
            };
            let multiple = descendants(presentation, "response_lid")
                .any(|list| list.attribute("rcardinality") == Some("Multiple"));
            set_options(&mut draft, descendants(presentation, "response_label").map(option).collect(), multiple);
        }
        "text_only" => return Err("it is a description, not a question".to_owned()),
        other => return Err(unsupported(&other.replace('_', " "))),
    }
    Ok(draft)
}

fn range(condition: Node) -> Option<Weighted> {
    let bound =
        |names: &[&'static str]| names.iter().find_map(|name| number(descendants(condition, name).next()?.text()?));
    let bounds = bound(&["vargte", "vargt"]).zip(bound(&["varlte", "varlt"]));
    let value = bound(&["varequal"]).or(bounds.map(|(low, high)| crate::round_points((low + high) / 2.0)))?;
    Some(Weighted {
        text: value.to_string(),
        share: 1.0,
        feedback: None,
        tolerance: bounds.map_or(0.0, |(low, high)| (high - low) / 2.0),
    })
}

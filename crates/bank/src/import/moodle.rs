//! Moodle XML, and the weighted answers that all of Moodle's formats share.

use roxmltree::Node;

use super::rich_text::{self, markdown, plain};
use super::xml::{child_text, children, descendants};
use super::{Import, cloze, number, unsupported};
use crate::{Choice, Draft, WrongAnswer, language};

/// An answer as Moodle lists it. `share` is 1 for a fully right one.
#[derive(Clone, Debug, Default)]
pub struct Weighted {
    pub text: String,
    pub share: f64,
    pub feedback: Option<String>,
    pub tolerance: f64,
}

pub fn read(import: &mut Import, quiz: Node) {
    let (mut topic, mut count) = (String::new(), 0);
    for question in children(quiz, "question") {
        let kind = question.attribute("type").unwrap_or_default();
        if kind == "category" {
            topic = category_topic(field(question, "category"));
            continue;
        }
        count += 1;
        let files = |name: &str| {
            let old_style = children(question, "image_base64").find(|_| child_text(question, "image").ends_with(name));
            rich_text::from_base64(
                descendants(question, "file")
                    .find(|file| file.attribute("name") == Some(name))
                    .or(old_style)?
                    .text()?,
            )
        };
        let outcome = draft(question, kind)
            .map(|draft| rich_text::gather_images(Draft { topic: topic.clone(), ..draft }, &mut import.course, &files));
        import.add(format!("question {count} ({})", plain(field(question, "name"))), outcome);
    }
}

/// The last step of a path such as "$course$/top/Cells". A doubled slash is part of a name.
pub fn category_topic(path: &str) -> String {
    let last = path.replace("//", "\0").rsplit('/').next().unwrap_or_default().trim().replace('\0', "/");
    if last == "top" || last.starts_with('$') { String::new() } else { last }
}

fn field<'a>(parent: Node<'a, '_>, name: &'static str) -> &'a str {
    children(parent, name).next().map_or("", |node| child_text(node, "text"))
}

fn is_html(node: Node) -> bool {
    !matches!(node.attribute("format"), Some("plain_text" | "markdown"))
}

fn rich(node: Node) -> String {
    let text = child_text(node, "text");
    if is_html(node) { markdown(text) } else { text.to_owned() }
}

fn rich_field(parent: Node, name: &'static str) -> String {
    children(parent, name).next().map(rich).unwrap_or_default()
}

fn draft(question: Node, kind: &str) -> Result<Draft, String> {
    let mut draft = Draft {
        id: child_text(question, "idnumber").to_owned(),
        question: rich_field(question, "questiontext"),
        points: number(child_text(question, "defaultgrade")).filter(|points| *points > 0.0),
        hint: rich_field(question, "hint"),
        explanation: rich_field(question, "generalfeedback"),
        ..Draft::default()
    };
    let answers = |text: &dyn Fn(Node) -> String| -> Vec<Weighted> {
        let answer = |node: Node| Weighted {
            text: text(node),
            share: node.attribute("fraction").and_then(number).unwrap_or(0.0) / 100.0,
            feedback: Some(rich_field(node, "feedback")).filter(|feedback| !feedback.is_empty()),
            tolerance: number(child_text(node, "tolerance")).unwrap_or(0.0),
        };
        children(question, "answer").map(answer).collect()
    };
    let typed = |node: Node| rich_text::model_answer_text(child_text(node, "text"), "");
    match kind {
        "essay" | "aitext" => {
            let notes = Some(plain(field(question, "graderinfo"))).filter(|notes| !notes.is_empty());
            draft.suggestion = notes.unwrap_or_else(|| plain(field(question, "generalfeedback")));
        }
        "shortanswer" => set_typed(&mut draft, answers(&typed)),
        "numerical" => {
            let unit = descendants(question, "unit").find(|unit| number(child_text(*unit, "multiplier")) == Some(1.0));
            let unit = unit
                .filter(|_| child_text(question, "unitgradingtype") != "0")
                .map(|unit| child_text(unit, "unit_name"));
            set_numbers(&mut draft, answers(&typed), unit.unwrap_or_default())?;
        }
        "multichoice" => {
            set_options(&mut draft, answers(&rich), matches!(child_text(question, "single"), "false" | "0"))
        }
        "truefalse" => {
            let answers = answers(&typed);
            let side = |name: &str| answers.iter().find(|answer| answer.text.eq_ignore_ascii_case(name));
            let (yes, no) = side("true")
                .zip(side("false"))
                .or(answers.first().zip(answers.get(1)))
                .ok_or("it lacks its two answers")?;
            set_truth(&mut draft, yes.share > no.share, [yes.feedback.clone(), no.feedback.clone()]);
        }
        "cloze" | "multianswer" => cloze::moodle(&mut draft, field(question, "questiontext"))?,
        "description" => return Err("it is a description, not a question".to_owned()),
        other => return Err(unsupported(other)),
    }
    if let image @ [_, ..] = child_text(question, "image").as_bytes() {
        draft.question += &format!("\n\n![](<{}>)", String::from_utf8_lossy(image));
    }
    Ok(draft)
}

/// Answers worth part of the points are left to the grader. A star is Moodle's wildcard.
pub fn set_typed(draft: &mut Draft, answers: Vec<Weighted>) {
    for Weighted { text, share, feedback, .. } in answers {
        let is_product = crate::pattern!(r"\d ?\* ?\d").is_match(&text);
        let text = if is_product {
            text
        } else {
            text.replace("\\*", "\0").replace('*', " ").replace('\0', "*").trim().to_owned()
        };
        match share {
            _ if text.is_empty() => {}
            1.0.. => draft.model_answers.push(text),
            ..=0.0 => draft.wrong_answers.push(WrongAnswer { text, feedback }),
            _ => {}
        }
    }
}

pub fn set_numbers(draft: &mut Draft, mut answers: Vec<Weighted>, unit: &str) -> Result<(), String> {
    answers.retain(|answer| answer.text != "*");
    for answer in &mut answers {
        let value = number(&answer.text).ok_or(format!("the answer \"{}\" is not a number", answer.text))?;
        // Four decimals, so that "1.234" cannot be read as a thousand in a German question.
        let has_three_decimals =
            value.to_string().split_once('.').is_some_and(|(whole, decimals)| decimals.len() == 3 && whole != "0");
        let value = if has_three_decimals { format!("{value:.4}") } else { value.to_string() };
        let margin = if answer.tolerance > 0.0 && answer.share >= 1.0 {
            format!(" ± {}", crate::round_points(answer.tolerance))
        } else {
            String::new()
        };
        answer.text = format!("{value}{margin} {unit}");
    }
    set_typed(draft, answers);
    Ok(())
}

pub fn set_options(draft: &mut Draft, answers: Vec<Weighted>, multiple: bool) {
    let is_right = |share: f64| if multiple { share > 0.0 } else { share >= 1.0 };
    draft.options = answers
        .into_iter()
        .map(|Weighted { text, share, feedback, .. }| Choice { text, correct: is_right(share), feedback })
        .collect();
    draft.multiple = multiple;
}

/// `feedback` is for choosing true, then false.
pub fn set_truth(draft: &mut Draft, is_true: bool, feedback: [Option<String>; 2]) {
    let is_german =
        language::detect(&draft.question).is_some_and(|(code, confidence)| code == "de" && confidence > 0.3);
    draft.set_truth(is_true, if is_german { ["Wahr", "Falsch"] } else { ["True", "False"] });
    draft.options.iter_mut().zip(feedback).for_each(|(option, feedback)| option.feedback = feedback);
}

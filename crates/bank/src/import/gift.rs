//! Moodle's GIFT format, read as Moodle reads it.

use super::cloze::{GAP, take_share, with_tolerance};
use super::moodle::{Weighted, category_topic, set_numbers, set_options, set_truth, set_typed};
use super::rich_text::{self, NO_FILES};
use super::{Import, unsupported};
use crate::{Draft, pattern};

/// While a question is cut up, an escaped character is swapped for one in the private use area.
const ESCAPES: [(&str, &str, &str); 8] = [
    ("\\\\", "\u{e100}", "\\"),
    ("\\:", "\u{e101}", ":"),
    ("\\#", "\u{e102}", "#"),
    ("\\=", "\u{e103}", "="),
    ("\\{", "\u{e104}", "{"),
    ("\\}", "\u{e105}", "}"),
    ("\\~", "\u{e106}", "~"),
    ("\\n", "\u{e107}", "\n"),
];

pub fn is_gift(text: &str) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_table = 2 * lines().filter(|line| line.contains('\t')).count() > lines().count();
    !is_table
        && pattern!(r"(?m)^\s*(::.*::|\$CATEGORY:)|\{\s*([=~#]|(T|F|TRUE|FALSE)\s*[}#])|[?.]\s*\{\}\s*$").is_match(text)
}

pub fn read(import: &mut Import, text: &str) {
    let mut topic = String::new();
    let lines: Vec<(usize, &str)> = (1..).zip(text.lines().map(str::trim)).collect();
    for block in lines.split(|(_, line)| line.is_empty()) {
        let mut written = Vec::new();
        for &(number, line) in block.iter().filter(|(_, line)| !line.starts_with("//")) {
            match line.strip_prefix("$CATEGORY:") {
                Some(path) => topic = category_topic(path),
                None => written.push((number, line)),
            }
        }
        let Some(&(first, _)) = written.first() else { continue };
        let source = written.iter().map(|(_, line)| *line).collect::<Vec<_>>().join("\n");
        let source = ESCAPES.iter().fold(source, |text, (escape, stand_in, _)| text.replace(escape, stand_in));
        let outcome = draft(&source).map(|draft| {
            rich_text::gather_images(Draft { topic: topic.clone(), ..draft }, &mut import.course, NO_FILES)
        });
        import.add(format!("line {first}"), outcome);
    }
}

fn unescape(text: &str) -> String {
    ESCAPES.iter().fold(text.trim().to_owned(), |text, (_, stand_in, plain)| text.replace(stand_in, plain))
}

/// Markdown for a text that may start with its format, as in "[html]".
fn rich(text: &str) -> String {
    let text = unescape(text);
    match pattern!(r"(?s)^\[(html|moodle|plain|markdown)\](.*)").captures(&text) {
        Some(found) if matches!(&found[1], "plain" | "markdown") => found[2].to_owned(),
        Some(found) => rich_text::markdown(&found[2]),
        None => rich_text::markdown(&text),
    }
}

fn draft(source: &str) -> Result<Draft, String> {
    let (title, source) = source.strip_prefix("::").and_then(|rest| rest.split_once("::")).unwrap_or(("", source));
    let Some((before, rest)) = source.split_once('{') else {
        return Err("it has no answers in braces, so it is a description".to_owned());
    };
    let (answers, after) = rest.split_once('}').ok_or("its brace is never closed")?;
    let (answers, explanation) = answers.rsplit_once("####").unwrap_or((answers, ""));
    let answers = answers.trim();
    // Moodle shows a gap when anything follows the braces; stray punctuation is not worth one.
    let has_gap = after.contains(char::is_alphanumeric) || after.trim() == ".";
    let question = rich(&if has_gap { format!("{before}{GAP}{after}") } else { before.to_owned() });
    let question = if question.is_empty() { unescape(title) } else { question };
    let mut draft = Draft { question, explanation: rich(explanation), ..Draft::default() };

    let feedback = |text: Option<&str>| text.map(rich).filter(|feedback| !feedback.is_empty());
    let weighted = |written: &str, text: &dyn Fn(&str) -> String| {
        let (written, comment) =
            written.split_once('#').map_or((written, None), |(written, comment)| (written, Some(comment)));
        let (share, written) = take_share(written);
        Weighted { text: text(&written), share, feedback: feedback(comment), tolerance: 0.0 }
    };
    let typed = |list: &str| -> Vec<Weighted> {
        let list = list.split('~').next().unwrap_or_default().split('=').filter(|answer| !answer.trim().is_empty());
        list.map(|answer| weighted(&format!("={answer}"), &|text| rich_text::model_answer_text(&unescape(text), "")))
            .collect()
    };
    let mut parts = answers.split('#');
    let truth = match parts.next().unwrap_or_default().trim() {
        "T" | "TRUE" => Some(true),
        "F" | "FALSE" => Some(false),
        _ => None,
    };

    if answers.is_empty() {
        draft.suggestion = rich_text::plain(&unescape(explanation));
    } else if let Some(numbers) = answers.strip_prefix('#') {
        set_numbers(&mut draft, typed(numbers).into_iter().map(with_tolerance).collect(), "")?;
    } else if answers.contains('~') {
        let marked = answers.replace('=', "~=");
        let options =
            marked.split('~').filter(|option| !option.trim().is_empty()).map(|option| weighted(option, &rich));
        let options: Vec<Weighted> = options.collect();
        let multiple = options.iter().all(|option| option.share < 1.0);
        set_options(&mut draft, options, multiple);
    } else if answers.contains('=') && answers.contains("->") {
        return Err(unsupported("matching"));
    } else if let Some(is_true) = truth {
        let (if_wrong, if_right) = (feedback(parts.next()), feedback(parts.next()));
        set_truth(&mut draft, is_true, if is_true { [if_right, if_wrong] } else { [if_wrong, if_right] });
    } else {
        set_typed(&mut draft, typed(answers));
    }
    Ok(draft)
}

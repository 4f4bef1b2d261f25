//! Texts with gaps, as Moodle and Anki write them.

use super::moodle::{Weighted, set_numbers, set_options, set_typed};
use super::number;
use super::rich_text::{markdown, plain};
use crate::{Draft, pattern};

pub const GAP: &str = "[…]";

/// A text with one gap such as `{1:SHORTANSWER:=Paris#Right~Lyon}` is a plain question of that gap's type.
pub fn moodle(draft: &mut Draft, html: &str) -> Result<(), String> {
    let gap = pattern!(r"(?s)\{(\d*):([A-Z_]+)(?::((?:\\.|[^}\\])*))?\}");
    let gaps: Vec<_> = gap.captures_iter(html).collect();
    let [found] = &gaps[..] else {
        return Err(if gaps.is_empty() {
            "this cloze has no gap".to_owned()
        } else {
            format!("this cloze has {} gaps; only one is supported", gaps.len())
        });
    };
    let answers: Vec<Weighted> =
        found.get(3).into_iter().flat_map(|list| split_unescaped(list.as_str(), '~')).filter_map(weighted).collect();
    let kind = &found[2];
    let is_choice = kind.starts_with("MULTI") || kind.starts_with("MC") || kind.starts_with("MR");
    let multiple = kind.starts_with("MULTIRESPONSE") || kind.starts_with("MR");
    match answers.len() {
        0 => return Err("the gap has no answers to choose from".to_owned()),
        1 if is_choice => return Err("the gap has only one choice".to_owned()),
        _ if !multiple && answers.iter().all(|answer| answer.share < 1.0) => {
            return Err("none of the gap's answers is fully right".to_owned());
        }
        _ if is_choice => set_options(draft, answers, multiple),
        _ if kind.starts_with('N') => set_numbers(draft, answers.into_iter().map(with_tolerance).collect(), "")?,
        _ => set_typed(draft, answers),
    }
    draft.points = number(&found[1]).or(draft.points);
    draft.question = markdown(&gap.replace(html, GAP));
    Ok(())
}

fn split_unescaped(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut previous = ' ';
    text.split(move |c| std::mem::replace(&mut previous, c) != '\\' && c == separator)
}

fn weighted(written: &str) -> Option<Weighted> {
    let mut parts =
        split_unescaped(written.trim(), '#').map(|part| plain(&pattern!(r#"\\([}#~/"\\])"#).replace_all(part, "$1")));
    let (share, text) = take_share(&parts.next()?);
    (!text.is_empty()).then(|| Weighted { text, share, feedback: parts.next(), tolerance: 0.0 })
}

/// Splits off a leading "=" or "%50%".
pub fn take_share(written: &str) -> (f64, String) {
    let found =
        pattern!(r"(?s)^\s*(=)?\s*(?:%(-?[\d.,]+)%)?(.*)$").captures(written).expect("the pattern matches any text");
    let stated = found.get(2).and_then(|percent| number(percent.as_str())).map(|percent| percent / 100.0);
    (stated.unwrap_or(f64::from(found.get(1).is_some())), found[3].trim().to_owned())
}

/// Reads "3:2" as 3 ± 2, and "1..5" as the same.
pub fn with_tolerance(answer: Weighted) -> Weighted {
    let pair = |separator| answer.text.split_once(separator).and_then(|(a, b)| number(a).zip(number(b)));
    let range = pair("..").map(|(low, high)| (crate::round_points((low + high) / 2.0), (high - low) / 2.0));
    match range.or(pair(":")) {
        Some((value, tolerance)) => Weighted { text: value.to_string(), tolerance, ..answer },
        None => answer,
    }
}

/// The text with gaps for Anki's `{{c1::answer::hint}}`, and their answers. Braces inside a gap are paired.
pub fn anki(text: &str) -> (String, Vec<String>) {
    let (mut question, mut answers, mut rest) = (String::new(), Vec::new(), text);
    while let Some(opening) = pattern!(r"\{\{c\d+::").find(rest) {
        let inner = &rest[opening.end()..];
        let mut depth = 0usize;
        let end = inner.char_indices().find(|&(at, c)| {
            let closes = depth == 0 && inner[at..].starts_with("}}");
            depth = if c == '{' { depth + 1 } else { depth.saturating_sub(usize::from(c == '}')) };
            closes
        });
        let Some((end, _)) = end else { break };
        let content = pattern!(r"\{\{c\d+::(.*?)\}\}").replace_all(&inner[..end], "$1");
        let (answer, hint) = content
            .split_once("::")
            .map_or((&*content, GAP.to_owned()), |(answer, hint)| (answer, format!("[{hint}]")));
        question += &rest[..opening.start()];
        question += &hint;
        answers.push(answer.to_owned());
        rest = &inner[end + 2..];
    }
    (question + rest, answers)
}

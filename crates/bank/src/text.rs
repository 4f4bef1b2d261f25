//! Cutting text into sentences, list items and sub-questions.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// A regular expression that is compiled once, on first use.
#[macro_export]
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<$crate::text::Regex> =
            std::sync::LazyLock::new(|| $crate::text::Regex::new($source).expect("a valid pattern"));
        &*PATTERN
    }};
}
pub use regex_lite::Regex;

/// The byte ranges of the sentences in `text`, without the space around them.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let mut unfinished = false;
    for (start, sentence) in text.split_sentence_bound_indices() {
        let trimmed = sentence.trim();
        if trimmed.is_empty() {
            continue;
        }
        let end = start + sentence.trim_end().len();
        match found.last_mut() {
            Some(last) if unfinished || !trimmed.contains(char::is_alphanumeric) => last.end = end,
            _ => found.push(end - trimmed.len()..end),
        }
        unfinished = !sentence.ends_with('\n') && ends_in_abbreviation(trimmed);
    }
    found
}

/// Unicode's rules end a sentence at any full stop before a capital, as in "z. B. Eisen" or "am 3. Oktober".
fn ends_in_abbreviation(sentence: &str) -> bool {
    const ABBREVIATIONS: [&str; 22] = [
        "e.g", "i.e", "vs", "cf", "approx", "dr", "mr", "mrs", "ms", "prof", "st", "fig", "z.b", "d.h", "u.a", "bzw",
        "ca", "vgl", "ggf", "inkl", "sog", "bspw",
    ];
    const BEFORE_ORDINALS: [&str; 9] = ["", "am", "im", "vom", "zum", "der", "des", "dem", "den"];
    let Some(sentence) = sentence.strip_suffix('.') else { return false };
    let mut words = sentence.rsplit([' ', '(']);
    let (last, before) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let is_ordinal = last.len() <= 2 && last.parse::<u8>().is_ok();
    ABBREVIATIONS.contains(&last.to_lowercase().as_str())
        || (is_ordinal && BEFORE_ORDINALS.contains(&before.to_lowercase().as_str()))
        || matches!((before, last), (_, "z") | ("z." | "", "B") | ("d." | "", "h") | ("u.", "a"))
}

/// Markdown with each image replaced by its description.
pub fn without_images(markdown: &str) -> String {
    pattern!(r"!\[([^\]]*)\]\([^)]*\)").replace_all(markdown, "$1").into_owned()
}

/// A stretch of text after a label such as "a)".
#[derive(Clone, Debug, PartialEq)]
pub struct Labelled {
    pub label: String,
    pub range: Range<usize>,
}

/// The stretches after "a)", "b)" and so on, when there are at least two in order.
pub fn lettered_parts(text: &str) -> Vec<Labelled> {
    // Every answer passes through here, and the pattern is slow.
    if !text.contains("b)") && !text.contains("B)") {
        return Vec::new();
    }
    labelled_run(text, pattern!(r"(?:^|[\s;,.:])(\(?([a-zA-Z])\))"), ('a'..='z').map(String::from))
}

/// The stretches after "1." or "1)", "2." and so on, when there are at least two in order.
pub fn numbered_items(text: &str) -> Vec<Labelled> {
    let labels = pattern!(r"(?m)(?:^|[;,.:]\s*)\s*(\(?(\d{1,2})(?:\)|\.\s))");
    labelled_run(text, labels, (1..).map(|number: u32| number.to_string()))
}

fn labelled_run(text: &str, labels: &Regex, expected: impl Iterator<Item = String>) -> Vec<Labelled> {
    let mut expected = expected.peekable();
    let mut run: Vec<Labelled> = Vec::new();
    for found in labels.captures_iter(text) {
        let Some(label) = expected.next_if(|label| label.eq_ignore_ascii_case(&found[2])) else { continue };
        let marker = found.get(1).expect("the group is not optional");
        if let Some(previous) = run.last_mut() {
            previous.range.end = marker.start();
        }
        run.push(Labelled { label, range: marker.end()..text.len() });
    }
    if run.len() < 2 { Vec::new() } else { run }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(text: &str) -> Vec<&str> {
        sentences(text).into_iter().map(|range| &text[range]).collect()
    }

    #[test]
    fn abbreviations_and_ordinals_end_no_sentence() {
        assert_eq!(
            cut("Metalle, z. B. Eisen, leiten. Am 3. Oktober ist frei. Dr. Ohm measured 3.5 V. It fell to 2. Why?"),
            [
                "Metalle, z. B. Eisen, leiten.",
                "Am 3. Oktober ist frei.",
                "Dr. Ohm measured 3.5 V.",
                "It fell to 2.",
                "Why?"
            ]
        );
    }

    #[test]
    fn a_lone_bracketed_letter_is_no_sub_question() {
        assert_eq!(lettered_parts("f(a) equals g(b) when (a) holds"), []);
        assert_eq!(lettered_parts("a) up b) down").len(), 2);
    }
}

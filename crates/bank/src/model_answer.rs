//! From a model answer as an instructor writes it to weighted key points.

use serde::{Deserialize, Serialize};

use crate::pattern;
use crate::text::{Regex, lettered_parts, numbered_items, sentences};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ModelAnswer {
    /// As students see it: without the point annotations.
    pub text: String,
    pub key_points: Vec<KeyPoint>,
    /// Any this many key points earn full points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub needed: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct KeyPoint {
    pub text: String,
    pub points: f64,
    /// The label of the sub-question that it answers, such as "a".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
}

const COUNTS: [[&str; 2]; 6] =
    [["one", "eine"], ["two", "zwei"], ["three", "drei"], ["four", "vier"], ["five", "fünf"], ["six", "sechs"]];
/// A longer stretch between commas is a clause, not an item of a list.
const MAX_ITEM_WORDS: usize = 4;

impl ModelAnswer {
    /// The model answer and the points that it annotates, or `None` if it says nothing.
    pub fn parse(written: &str, question: &str) -> Option<(Self, Option<f64>)> {
        let written = written.trim();
        let (stated, body) = take_stated_count(written);
        let stated = stated.or_else(|| count_in(question, explicit_count()));
        let is_annotated = annotation().is_match(body);
        let asked = stated.or_else(|| count_in(question, implied_count()).filter(|_| !is_annotated));

        let parts = lettered_parts(body);
        let has_sub_questions = lettered_parts(question).len() == parts.len();
        let mut key_points = Vec::new();
        let mut is_list = true;
        if parts.is_empty() {
            (key_points, is_list) = cut(body, asked);
        }
        for part in parts {
            let (found, _) = cut(&body[part.range], None);
            let label = has_sub_questions.then_some(part.label);
            key_points.extend(found.into_iter().map(|point| KeyPoint { part: label.clone(), ..point }));
            is_list = !has_sub_questions;
        }
        key_points.retain(|point| point.points > 0.0);
        if key_points.is_empty() {
            return None;
        }

        let needed = asked.filter(|&count| count < key_points.len() && (is_list || stated.is_some()));
        let answer = Self { text: Self::without_annotations(written), key_points, needed };
        let annotated = is_annotated.then(|| answer.max_points());
        Some((answer, annotated))
    }

    /// The points of a perfect answer.
    pub fn max_points(&self) -> f64 {
        let mut points: Vec<f64> = self.key_points.iter().map(|point| point.points).collect();
        points.sort_by(|a, b| b.total_cmp(a));
        round_points(points.iter().take(self.needed.unwrap_or(usize::MAX)).sum())
    }

    /// The same key points, scaled so that a perfect answer earns `max_points`.
    pub fn worth(mut self, max_points: f64) -> Self {
        let factor = max_points / self.max_points();
        let exact: Vec<f64> = self.key_points.iter().map(|point| point.points * factor).collect();
        let is_free = factor != 1.0 && self.needed.is_none();
        let rounded = [0.5, 0.25, 0.1, 0.05].into_iter().filter(|_| is_free).find_map(|step| in_steps(&exact, step));
        for (point, points) in self.key_points.iter_mut().zip(rounded.unwrap_or(exact)) {
            point.points = points;
        }
        self
    }

    pub fn without_annotations(written: &str) -> String {
        // Every answer passes through here, and few hold a bracket.
        if !written.contains([')', ']']) {
            return written.trim().to_owned();
        }
        annotation().replace_all(written, "").trim().to_owned()
    }
}

/// Sums of decimal fractions without their binary noise, so that 0.1 and 0.2 make 0.3.
pub fn round_points(points: f64) -> f64 {
    (points * 1e9).round() / 1e9 + 0.0
}

/// Shares in whole steps with the same sum (5 over three is 1.5, 2 and 1.5), unless that distorts one of them.
fn in_steps(exact: &[f64], step: f64) -> Option<Vec<f64>> {
    let (mut owed, mut rounded) = (0.0, Vec::new());
    for &share in exact {
        let points = round_points(round_points((share + owed) / step).round() * step);
        owed += share - points;
        rounded.push(points);
    }
    let is_fair = exact.iter().zip(&rounded).all(|(share, points)| (points / share - 1.0).abs() <= 0.3);
    (is_fair && round_points(owed) == 0.0).then_some(rounded)
}

fn annotation() -> &'static Regex {
    pattern!(
        r"(?ix) [\ \t\xA0]* [(\[] \s* \+? (\d+(?:[.,]\d+)? | [.,]\d+ | ½ | 1/2) [\s\xA0]*
          (?: points? | pts? | marks? | punkte? | pkte? | p | be | puntos? | pontos? | punt[oi] | punten ) \.? \s* [)\]]"
    )
}

fn explicit_count() -> &'static Regex {
    pattern!(
        r"(?i)\b(?:any|at least|mindestens|beliebige) (\S+)|(\S+) (?:beliebige|of (?:the|these) (?:\d|three|four|five|six))"
    )
}

fn implied_count() -> &'static Regex {
    pattern!(r"(?i)\b(?:name|give|list|state|mention|identify|nenne|nennen sie|gib|geben sie) (\S+)")
}

/// Only a question's last sentence is searched: "any two bodies attract" in its set-up asks for nothing.
fn count_in(question: &str, phrase: &Regex) -> Option<usize> {
    let task = &question[sentences(question).pop()?];
    implied_count().find(task)?;
    phrase.captures_iter(task).find_map(|found| count(found.get(1).or(found.get(2))?.as_str()))
}

fn count(word: &str) -> Option<usize> {
    let word = word.to_lowercase();
    let named = COUNTS.iter().position(|names| names.contains(&word.as_str())).map(|index| index + 1);
    named.or(word.parse().ok()).filter(|&count| count > 0)
}

/// Splits "Any three of: …" into 3 and the rest.
fn take_stated_count(written: &str) -> (Option<usize>, &str) {
    pattern!(r"(?i)^(?:any |beliebige |mindestens )?(\S+) (?:of|from|von|aus|der folgenden|beliebige)(?: the following| these| punkte)?\s*:")
        .captures(written)
        .and_then(|found| Some((Some(count(&found[1])?), &written[found[0].len()..])))
        .unwrap_or((None, written))
}

/// The key points of `text`, and whether they were items of a list.
fn cut(text: &str, asked: Option<usize>) -> (Vec<KeyPoint>, bool) {
    let key_point = |text: &str, points| {
        let text = tidy(text);
        (!text.is_empty()).then(|| KeyPoint { text: text.to_owned(), points, part: None })
    };
    if annotation().is_match(text) {
        return (annotated(text).iter().filter_map(|(text, points)| key_point(text, *points)).collect(), false);
    }
    let items = list_items(text, asked);
    let is_list = items.is_some();
    let pieces = items.unwrap_or_else(|| sentences(text).into_iter().map(|range| &text[range]).collect());
    (pieces.into_iter().filter_map(|piece| key_point(piece, 1.0)).collect(), is_list)
}

fn annotated(text: &str) -> Vec<(String, f64)> {
    let points = annotation().captures_iter(text).map(|found| found[1].replace(',', ".").parse().unwrap_or(0.5));
    let mut pieces: Vec<String> = annotation().split(text).map(str::to_owned).collect();
    if tidy(&pieces[0]).is_empty() {
        // Each annotation stands before its key point.
        return pieces.into_iter().skip(1).zip(points).collect();
    }
    // In "… the moment (1 P) when it happened. Next …", the rest of the sentence belongs to the first point.
    let last = pieces.len() - 1;
    for index in 1..=last {
        let (closed, following) = (pieces[index - 1].trim_end().ends_with(['.', '!', '?']), &pieces[index]);
        let bounds = sentences(following);
        let Some(rest) = bounds.first().filter(|_| !closed && (index == last || bounds.len() > 1)) else { continue };
        if !following[..rest.start].contains('\n') {
            let rest: String = pieces[index].drain(..rest.end).collect();
            pieces[index - 1].push_str(&rest);
        }
    }
    pieces.into_iter().zip(points).collect()
}

fn list_items(text: &str, asked: Option<usize>) -> Option<Vec<&str>> {
    let numbered = numbered_items(text);
    if !numbered.is_empty() {
        return Some(numbered.into_iter().map(|item| &text[item.range]).collect());
    }
    let bullet = pattern!(r"(?m)^\s*[-*–]\s+|[•▪]");
    let separated = |separator| Some(Regex::split(separator, without_heading(text)).collect::<Vec<_>>());
    let is_sentence = sentences(text).len() == 1;
    if bullet.find_iter(text).count() > 1 {
        separated(bullet)
    } else if is_sentence && text.matches("; ").count() > usize::from(asked.is_none()) {
        separated(pattern!("; "))
    } else if is_sentence && asked.is_some() && !text.contains('(') {
        separated(pattern!(r",? (?:and|or|und|oder) |, ")).filter(|items| {
            items.len() > 1 && items.iter().all(|item| item.split_whitespace().count() <= MAX_ITEM_WORDS)
        })
    } else {
        None
    }
}

/// "The causes are:" on a line of its own introduces a list and is no item of it.
fn without_heading(text: &str) -> &str {
    text.split_once('\n').filter(|(first, _)| first.trim_end().ends_with(':')).map_or(text, |(_, rest)| rest)
}

/// Drops what joined a key point to its neighbours. A sign or a decimal point is kept.
fn tidy(text: &str) -> &str {
    let joiner = pattern!(r"^(?:[\s;•。，；]|[.,:!?*–-](?:\s|$)|\d{1,2}\)\s|(?:and|und|sowie)\s)+");
    let start = joiner.find(text).map_or(0, |found| found.end());
    text[start..].trim_end_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn points(written: &str) -> Vec<(String, f64)> {
        let (answer, _) = ModelAnswer::parse(written, "Why?").unwrap();
        answer.key_points.into_iter().map(|point| (point.text, point.points)).collect()
    }

    fn expect(written: &str, expected: &[(&str, f64)]) {
        let expected: Vec<_> = expected.iter().map(|(text, points)| (text.to_string(), *points)).collect();
        assert_eq!(points(written), expected);
    }

    #[test]
    fn annotations_become_weights() {
        expect(
            "It expands (2 points), and gaps give room (3 Punkte). Sonst reißt es. (0,5 P)",
            &[("It expands", 2.0), ("gaps give room.", 3.0), ("Sonst reißt es.", 0.5)],
        );
        expect("[1 mark] It expands [½ mark] It cracks", &[("It expands", 1.0), ("It cracks", 0.5)]);
    }

    #[test]
    fn an_annotation_inside_a_sentence_keeps_the_sentence_whole() {
        expect(
            "Ein Foto (1 P) muss gemacht werden. Der Zustand (2 P) wird notiert. Mehr nicht.",
            &[("Ein Foto muss gemacht werden.", 1.0), ("Der Zustand wird notiert.", 2.0)],
        );
    }

    #[test]
    fn plain_text_is_cut_into_sentences_or_items() {
        expect("It warms. It rises.", &[("It warms.", 1.0), ("It rises.", 1.0)]);
        expect("Causes:\n- heat\n- frost", &[("heat", 1.0), ("frost", 1.0)]);
        expect("1. heat\n2. frost", &[("heat", 1.0), ("frost", 1.0)]);
        expect("-.5", &[("-.5", 1.0)]);
    }

    #[test]
    fn any_three_of_five_are_worth_three() {
        let written = "wind (1 P); sun (1 P); tides (1 P); rivers (1 P); wood (1 P)";
        let (answer, annotated) = ModelAnswer::parse(written, "Name any three renewables.").unwrap();
        assert_eq!((answer.needed, annotated), (Some(3), Some(3.0)));
        let needed = |written, question| ModelAnswer::parse(written, question).unwrap().0.needed;
        assert_eq!(needed("Any two of: wind, sun, tides", "Which?"), Some(2));
        assert_eq!(needed("Wind, Sonne oder Wasser", "Nennen Sie zwei Quellen."), Some(2));
        assert_eq!(needed("It is cheap. It is fast. So it is used.", "Give two reasons."), None);
        assert_eq!(needed("They attract. Mass matters. Distance too.", "What acts between any two bodies?"), None);
    }

    #[test]
    fn sub_questions_label_their_key_points() {
        let (answer, _) = ModelAnswer::parse("a) It rises (1 P) b) It falls (2 P)", "a) Hot? b) Cold?").unwrap();
        let parts: Vec<_> = answer.key_points.iter().map(|point| (point.part.as_deref(), &*point.text)).collect();
        assert_eq!(parts, [(Some("a"), "It rises"), (Some("b"), "It falls")]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn any_text_gives_key_points_that_add_up(
            written in r"(\PC{0,8}|\(\d P\)|a\) |b\) |1\. |2\. |\. |\n- |; ){0,12}",
        ) {
            if let Some((answer, _)) = ModelAnswer::parse(&written, "Name any two") {
                prop_assert!(answer.key_points.iter().all(|point| !point.text.is_empty()));
                prop_assert!((answer.worth(4.0).max_points() - 4.0).abs() < 1e-6);
            }
        }
    }
}

//! Small changes to a text. Each gives `None` where the text offers no place for it.

use rand::prelude::*;

use super::phrases::{OPPOSITES, is_auxiliary};

pub fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

pub fn bare(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphanumeric())
}

pub fn content_words(text: &str) -> Vec<&str> {
    text.split_whitespace().map(bare).filter(|word| word.chars().count() > 3).collect()
}

/// Replaces one word, drawn from those that `change` has something for.
fn change_word(text: &str, rng: &mut StdRng, change: impl Fn(&str, &mut StdRng) -> Option<String>) -> Option<String> {
    let mut words: Vec<String> = text.split_whitespace().map(str::to_owned).collect();
    let changes: Vec<_> =
        words.iter().enumerate().filter_map(|(index, word)| Some((index, change(bare(word), rng)?))).collect();
    let (index, changed) = changes.choose(rng)?;
    words[*index] = words[*index].replacen(bare(&words[*index]), changed, 1);
    Some(words.join(" ").replace("  ", " "))
}

pub fn negate(text: &str, language: &str, rng: &mut StdRng) -> Option<String> {
    let not = if language == "de" { "nicht" } else { "not" };
    if text.split_whitespace().any(|word| bare(word) == not) {
        return change_word(text, rng, |word, _| (word == not).then(String::new));
    }
    change_word(text, rng, |word, rng| match (language, word) {
        ("de", "ein" | "eine" | "einen") => Some(format!("k{word}")),
        ("de", "kein" | "keine" | "keinen") => Some(word[1..].to_owned()),
        ("en", "has" | "have" | "needs" | "uses" | "makes" | "gives" | "causes" | "contains") => {
            Some(format!("never {word}"))
        }
        ("en" | "de", _) if is_auxiliary(word, language) => Some(format!(
            "{word} {}",
            if rng.random_ratio(1, 6) { if language == "de" { "nie" } else { "never" } } else { not }
        )),
        _ => None,
    })
}

pub fn reverse(text: &str, rng: &mut StdRng) -> Option<String> {
    const ENDINGS: [&str; 14] = ["", "e", "s", "es", "ed", "ing", "t", "en", "er", "ere", "eren", "um", "al", "ung"];
    change_word(text, rng, |word, _| {
        let word = word.to_lowercase();
        let pairs = OPPOSITES.split('|').filter_map(|pair| pair.split_once(' ')).flat_map(|(a, b)| [(a, b), (b, a)]);
        let swap = |(from, to): (&str, &str)| {
            let ending = word
                .strip_prefix(from)
                .filter(|ending| ending.is_empty() || (from.len() > 4 && ENDINGS.contains(ending)))?;
            Some(format!("{to}{ending}"))
        };
        pairs.filter_map(swap).next()
    })
}

/// Changes a number that `question` does not give.
pub fn change_number(text: &str, question: &str, rng: &mut StdRng) -> Option<String> {
    change_word(text, rng, |word, rng| {
        let digits = &word[..word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len())];
        let number: u32 = digits.parse().ok().filter(|_| !question.contains(digits))?;
        let other = *[
            number.saturating_add(rng.random_range(1..30)),
            number.saturating_mul(2),
            number.saturating_mul(10),
            number / 2,
        ]
        .choose(rng)?;
        (other != number).then(|| word.replacen(digits, &other.to_string(), 1))
    })
}

fn misspell(text: &str, rng: &mut StdRng) -> Option<String> {
    change_word(text, rng, |word, rng| {
        let mut letters: Vec<char> = word.chars().collect();
        let at = (letters.len() > 4 && letters.iter().all(|c| c.is_alphabetic()))
            .then(|| rng.random_range(2..letters.len()))?;
        match rng.random_range(0..4) {
            0 => letters.swap(at - 1, at),
            1 => drop(letters.remove(at)),
            2 => letters.insert(at, letters[at]),
            _ => letters[at] = "aeioustnr".chars().choose(rng)?,
        }
        Some(letters.into_iter().collect())
    })
}

/// With a few typos, and often in another case.
pub fn sloppy(answer: &str, rng: &mut StdRng) -> String {
    let typos = rng.random_range(0..=1 + answer.len() / 40);
    let answer = (0..typos).fold(answer.to_owned(), |answer, _| misspell(&answer, rng).unwrap_or(answer));
    match rng.random_range(0..20) {
        0 => answer.to_uppercase(),
        1..6 => answer.to_lowercase().replace([',', '.'], ""),
        6..12 => answer.to_lowercase(),
        _ => answer,
    }
}

/// Puts one of `others` in the place of a content word.
pub fn substitute(text: &str, others: &[&str], rng: &mut StdRng) -> Option<String> {
    change_word(text, rng, |word, rng| others.choose(rng).filter(|_| word.len() > 3).map(|other| other.to_string()))
}

/// Swaps two content words, which often swaps their roles.
pub fn swap(text: &str, rng: &mut StdRng) -> Option<String> {
    let mut words = words(text);
    let content: Vec<usize> = (0..words.len())
        .filter(|&index| words[index].len() > 3 || words[index].starts_with(char::is_uppercase))
        .collect();
    let [a, b] = content.sample_array(rng)?;
    words.swap(a, b);
    Some(words.join(" "))
}

/// The start or the end of the text, cut at a clause where there is one.
pub fn part(text: &str, start: bool, rng: &mut StdRng) -> Option<String> {
    const JOINERS: [&str; 12] =
        ["and", "because", "so", "but", "which", "when", "while", "und", "weil", "da", "aber", "denn"];
    let words = words(text);
    let is_clause = |&index: &usize| words[index - 1].ends_with([',', '.', ';']) || JOINERS.contains(&words[index]);
    let at =
        (1..words.len()).filter(is_clause).choose(rng).or_else(|| (2..words.len().saturating_sub(1)).choose(rng))?;
    Some(if start { words[..at].join(" ") } else { words[at..].join(" ") }.trim_end_matches(',').to_owned())
}

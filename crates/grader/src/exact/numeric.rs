//! Marking answers in which a number is the point.

use rehearse_bank::{Status, pattern};
use unicode_segmentation::UnicodeSegmentation;

use super::quantity::{Notation, Quantity};
use super::units::Unit;

/// How far off "about 300" may be.
const ROUGH_SHARE: f64 = 0.1;
/// A key point with more numbers or words than this is working, code or an explanation: no one number is its point.
const MAX_NUMBERS: usize = 2;
const MAX_WORDS: usize = 25;

/// The status of `answer` if `model_answer` is just a quantity and the answer names one.
pub fn judge(
    prompt: &str,
    model_answer: &str,
    answer: &str,
    tolerance: Option<f64>,
    notation: &Notation,
) -> Option<Status> {
    let (expected, stated_tolerance) = sole_quantity(model_answer, notation)?;
    let tolerance = tolerance.or(stated_tolerance);
    if pattern!(r"(?i)\b(not|never|nicht|keine?|than|als)\b|n['’]t\b").is_match(answer) {
        return None;
    }
    // Working ends in its result.
    let result = answer.rsplit(['=', '≈']).next()?;
    let asked = notation.quantities(prompt);
    let mut given = notation.quantities(result);
    if given.iter().any(|quantity| !quantity.is_word) {
        given.retain(|quantity| !quantity.is_word);
    } else if result.unicode_words().count() > 2 && !given.iter().any(|quantity| quantity.equals(&expected, tolerance))
    {
        return None;
    }
    let is_hedged = pattern!(r"(?i)\b(or|oder)\b").is_match(result);
    let is_only = given.len() == 1;
    given.retain(|quantity| {
        is_only
            || is_hedged
            || quantity.equals(&expected, tolerance)
            || !asked.iter().any(|other| quantity.equals(other, None))
    });
    let (right, wrong): (Vec<&Quantity>, Vec<&Quantity>) =
        given.iter().partition(|quantity| quantity.equals(&expected, tolerance));
    let has_own_unit = |quantity: &&Quantity| {
        !quantity.has_unit() && pattern!(r"^ ?[^\s\d[:punct:]]{3}").is_match(&result[quantity.span.end..])
    };
    let has_rival = wrong.iter().any(|other| other.base() == expected.base() || !other.has_unit());
    match right.first() {
        // "42 working days" may be "6 weeks", in a unit that only the model knows.
        None if wrong.is_empty() || (expected.has_unit() && wrong.iter().all(has_own_unit)) => None,
        None => Some(Status::Missing),
        Some(_) if has_rival => {
            (is_hedged || result.unicode_words().all(|word| word.contains(char::is_numeric))).then_some(Status::Missing)
        }
        Some(right) if expected.has_unit() && !right.has_unit() => {
            let unit_is_asked = prompt
                .split(|c: char| c.is_whitespace() || "()?.,".contains(c))
                .any(|word| Unit::parse(word) == expected.unit);
            // A word after the number may be its unit in another language.
            let is_bare = !result[right.span.end..].contains(char::is_alphabetic);
            if unit_is_asked && is_bare { Some(Status::Covered) } else { is_bare.then_some(Status::Partial) }
        }
        Some(_) => Some(Status::Covered),
    }
}

/// The quantity and tolerance of a model answer such as "25 cm", "x = 3", "about 300", "46 chromosomes" or "9.8 ± 0.1".
fn sole_quantity(model_answer: &str, notation: &Notation) -> Option<(Quantity, Option<f64>)> {
    let text = model_answer.trim().trim_end_matches('.');
    let mut quantities = notation.quantities(text).into_iter();
    let mut expected = quantities.next()?;
    let lead = pattern!(
        r"(?i)^\s*(?:\w{1,3}\s*=|in|(about|around|roughly|approx\.?|approximately|etwa|rund|ungefähr|circa|ca\.|≈|~))?\s*$"
    );
    let mut tolerance = lead.captures(&text[..expected.span.start])?.get(1).map(|_| expected.magnitude() * ROUGH_SHARE);
    let mut rest = &text[expected.span.end..];
    if pattern!(r"^\s*(±|\+/?-)").is_match(rest) {
        let margin = quantities.next()?;
        let is_relative = margin.unit.is_some() && !margin.has_unit() && expected.unit != margin.unit;
        tolerance = Some(margin.magnitude() * if is_relative { expected.magnitude() / 100.0 } else { 1.0 });
        expected.unit = expected.unit.or(margin.unit.filter(|_| !is_relative));
        rest = &text[margin.span.end..];
    }
    // Only a plural noun is a mere label: "4 March" and "2 x" say more than their number.
    let is_label = rest.is_empty()
        || (!expected.has_unit() && pattern!(r"^ [A-Za-z]{3,}(s|en|e)$").is_match(rest) && rest != " June");
    (is_label && quantities.next().is_none()).then_some((expected, tolerance))
}

/// Whether the answer lacks a number that the key point brings in, and has another of its kind instead.
pub fn has_other_number(
    prompt: &str,
    key_point: &str,
    known: &str,
    answer: &str,
    tolerance: Option<f64>,
    notation: &Notation,
) -> bool {
    let in_digits = |text| notation.quantities(text).into_iter().filter(|quantity| !quantity.is_word);
    let is_in = |quantity: &Quantity, others: &[Quantity]| others.iter().any(|other| quantity.equals(other, None));
    let expected: Vec<Quantity> = in_digits(key_point).collect();
    if !(1..=MAX_NUMBERS).contains(&expected.len()) || key_point.unicode_words().count() > MAX_WORDS {
        return false;
    }
    let (asked, known, given) = (notation.quantities(prompt), notation.quantities(known), notation.quantities(answer));
    let is_rough =
        pattern!(r"(?i)\b(about|around|roughly|approx\w*|nearly|almost|etwa|rund|ungefähr|circa|ca|knapp)\b|[≈~]")
            .is_match(key_point);
    let is_example = pattern!(r"(?i)\b(e\.g|for example|such as|z\. ?B|beispiel\w*)\b").is_match(key_point);
    let lacks = |expected: &&Quantity| {
        let tolerance = tolerance.or(is_rough.then(|| expected.magnitude() * ROUGH_SHARE));
        !is_in(expected, &asked) && !given.iter().any(|given| given.equals(expected, tolerance))
    };
    let is_rival = |given: &Quantity, expected: &Quantity| {
        given.base() == expected.base()
            || (given.has_unit() && expected.has_unit() && given.magnitude() == expected.magnitude())
    };
    let is_new = |given: &&Quantity| !given.is_word && !is_in(given, &known) && !is_list_label(answer, given);
    let new: Vec<&Quantity> = given.iter().filter(is_new).collect();
    // Among many numbers of the student's own, none clearly stands in for the expected one.
    (!is_example && new.len() <= MAX_NUMBERS)
        && expected.iter().filter(lacks).any(|expected| new.iter().any(|given| is_rival(given, expected)))
}

fn is_list_label(text: &str, number: &Quantity) -> bool {
    number.magnitude() < 10.0 && pattern!(r"^(\)|[.:]\s*[^\s\d])").is_match(&text[number.span.end..])
}

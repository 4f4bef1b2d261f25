//! Finding numbers and their units in text.

use std::cell::LazyCell;
use std::ops::Range;

use rehearse_bank::{Question, language, pattern};

use super::units::Unit;

const NUMBER_WORDS: [[&str; 2]; 13] = [
    ["zero", "null"],
    ["one", "eins"],
    ["two", "zwei"],
    ["three", "drei"],
    ["four", "vier"],
    ["five", "fünf"],
    ["six", "sechs"],
    ["seven", "sieben"],
    ["eight", "acht"],
    ["nine", "neun"],
    ["ten", "zehn"],
    ["eleven", "elf"],
    ["twelve", "zwölf"],
];

#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    pub span: Range<usize>,
    value: f64,
    /// "1.500" can be read in two ways; `value` is the usual one in the question's language.
    other_reading: Option<f64>,
    /// The value of the last digit written, for a decimal fraction.
    precision: Option<f64>,
    is_fraction: bool,
    pub is_word: bool,
    pub unit: Option<Unit>,
}

/// How a question writes its numbers. Its language is only worked out when a number is ambiguous.
pub struct Notation<'a> {
    decimal_comma: LazyCell<bool, Box<dyn FnOnce() -> bool + 'a>>,
}

impl<'a> Notation<'a> {
    pub fn of(question: &'a Question) -> Self {
        Self { decimal_comma: LazyCell::new(Box::new(|| language::uses_decimal_comma(&question.prompt()))) }
    }

    pub fn quantities(&self, text: &str) -> Vec<Quantity> {
        let digits = pattern!(
            r"(?x) ([$€£]\ ?)? ([-−–+])?
              (?: (?:(\d+)\ )? (\d+)\ ?/\ ?(\d+)\b | (\d*)\ ?([½¼¾⅓⅔])
                | ( \d{1,3}(?:[\ \xA0\x{202F}\x{2009}'’]\d{3})+\b(?:[.,]\d+)? | \d+(?:[.,]\d+)* | [.,]\d+ )
                  (?: [eE]([-+]?\d+) | \ ?[x×*·]\ ?10(?:\^\(?([-−+]?\d+)\)?|([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)) )? )"
        );
        let mut found = Vec::new();
        let mut from = 0;
        // The pattern is slow, so it starts just before the next digit: at most "€ -." stands in front of one.
        let next = |from: usize| {
            let digit = from + text[from..].find(char::is_numeric)?;
            digits.captures_at(text, text.floor_char_boundary(digit.saturating_sub(8)).max(from))
        };
        while let Some(parts) = next(from) {
            let span = parts.get(0).expect("the whole match").range();
            let group = |index| parts.get(index).map(|part| part.as_str());
            let is_attached =
                text[..span.start].ends_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '^'));
            if is_attached {
                // The 2 of CO2 is no number; the dash of "10-20" is no sign.
                let first = text[span.start..].chars().next().expect("a match is not empty");
                from = if first.is_ascii_digit() { span.end } else { span.start + first.len_utf8() };
                continue;
            }
            let number = |index| group(index).and_then(|digits| digits.parse::<f64>().ok());
            let mut quantity = Quantity::plain(span, 0.0);
            if let Some(written) = group(8) {
                (quantity.value, quantity.other_reading, quantity.precision) = self.read_digits(written);
            } else {
                let vulgar = group(7).and_then(|sign| "½¼¾⅓⅔".chars().position(|c| sign.starts_with(c)));
                let part = vulgar
                    .map(|index| [0.5, 0.25, 0.75, 1.0 / 3.0, 2.0 / 3.0][index])
                    .or_else(|| Some(number(4)? / number(5)?));
                quantity.value = number(3).or(number(6)).unwrap_or(0.0) + part.unwrap_or(f64::NAN);
                quantity.is_fraction = true;
            }
            let exponent = group(9).or(group(10)).or(group(11)).map_or(0, read_exponent);
            quantity.scale(10f64.powi(exponent) * if matches!(group(2), None | Some("+")) { 1.0 } else { -1.0 });
            quantity.unit = group(1).and_then(|currency| Unit::parse(currency.trim()));
            quantity.take_unit(text);
            from = quantity.span.end;
            found.push(quantity);
        }
        found.extend(number_words(text));
        found.retain(|quantity| quantity.value.is_finite());
        found.sort_by_key(|quantity| quantity.span.start);
        found
    }

    /// The value, its other reading, and its precision.
    fn read_digits(&self, written: &str) -> (f64, Option<f64>, Option<f64>) {
        let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
        let whole = digits(written).parse().unwrap_or(f64::NAN);
        let Some(at) = written.rfind(['.', ',']) else { return (whole, None, None) };
        let (before, mark, after) = (&written[..at], &written[at..=at], &written[at + 1..]);
        let decimal = format!("0{}.{after}", digits(before)).parse().unwrap_or(f64::NAN);
        let precision = Some(10f64.powi(-(after.len() as i32)));
        if before.contains(mark) {
            // Thousands marks, or else a date or a list.
            return (if after.len() == 3 { whole } else { f64::NAN }, None, None);
        }
        if after.len() != 3 || !(1..=3).contains(&before.len()) || before.starts_with('0') {
            (decimal, None, precision)
        } else if (mark == ",") == *self.decimal_comma {
            (decimal, Some(whole), precision)
        } else {
            (whole, (after != "000").then_some(decimal), None)
        }
    }
}

fn read_exponent(written: &str) -> i32 {
    let plain = written.chars().map(|c| match "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == c) {
        Some(digit) => char::from(b'0' + digit as u8),
        None if matches!(c, '⁻' | '−') => '-',
        None => c,
    });
    plain.collect::<String>().parse().unwrap_or(i32::MAX)
}

fn number_words(text: &str) -> impl Iterator<Item = Quantity> {
    unicode_segmentation::UnicodeSegmentation::unicode_word_indices(text).filter_map(|(start, word)| {
        let value = NUMBER_WORDS.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(word)))?;
        let mut quantity = Quantity { is_word: true, ..Quantity::plain(start..start + word.len(), value as f64) };
        // Part of a longer number, as in "forty-six".
        let is_part = text[..start].ends_with('-') || text[quantity.span.end..].starts_with('-');
        quantity.take_unit(text);
        (!is_part).then_some(quantity)
    })
}

impl Quantity {
    fn plain(span: Range<usize>, value: f64) -> Self {
        Self { span, value, other_reading: None, precision: None, is_fraction: false, is_word: false, unit: None }
    }

    fn scale(&mut self, factor: f64) {
        self.value *= factor;
        self.other_reading = self.other_reading.map(|value| value * factor);
        self.precision = self.precision.map(|precision| precision * factor.abs());
    }

    /// Extends the quantity over a following "million" and a unit.
    fn take_unit(&mut self, text: &str) {
        let rest = text[self.span.end..].trim_start_matches([' ', '\u{a0}', '\u{202f}']);
        let is_unit_sign = |c: char| c.is_alphanumeric() || "%°€$£/^℃".contains(c);
        let word = &rest[..rest.find(|c| !is_unit_sign(c)).unwrap_or(rest.len())];
        let end = text.len() - rest.len() + word.len();
        let multiple = match word.to_lowercase().as_str() {
            "hundred" | "hundert" => Some(1e2),
            "thousand" | "tausend" => Some(1e3),
            "million" | "millionen" | "mio" => Some(1e6),
            "billion" | "milliarde" | "milliarden" | "mrd" => Some(1e9),
            _ => None,
        };
        if let Some(multiple) = multiple {
            self.scale(multiple);
            self.span.end = end;
            self.take_unit(text);
        } else if let Some(unit) = Unit::parse(word) {
            (self.unit, self.span.end) = (Some(unit), end);
        }
    }

    /// Percent is no unit here: 25% is the number 0.25.
    pub fn has_unit(&self) -> bool {
        self.base().is_some()
    }

    pub fn base(&self) -> Option<&'static str> {
        self.unit.map(|unit| unit.base).filter(|base| !base.is_empty())
    }

    /// Whether this is the `expected` amount. A number without a unit is taken to be in the other's.
    pub fn equals(&self, expected: &Self, tolerance: Option<f64>) -> bool {
        let factor = |quantity: &Self| quantity.unit.map_or(1.0, |unit| unit.factor);
        let converted = factor(self) / factor(expected);
        let conversions = match (self.base(), expected.base()) {
            (Some(ours), Some(theirs)) if ours != theirs => return false,
            (Some(_), Some(_)) => [converted; 2],
            (None, None) => [converted, if self.unit.is_none() { 1.0 } else { converted }],
            _ => [1.0; 2],
        };
        conversions.iter().any(|conversion| {
            // 0.33 is a third, rounded; 0.3 is too coarse to tell.
            let rounding = self.precision.map(|precision| precision * conversion / 2.0);
            let rounding = rounding.filter(|error| expected.is_fraction && *error < 0.02 * expected.value.abs());
            let allowed = tolerance.or(rounding).unwrap_or(0.0) + 1e-9 * expected.value.abs();
            [Some(self.value), self.other_reading]
                .iter()
                .flatten()
                .any(|value| (value * conversion - expected.value).abs() <= allowed)
        })
    }

    /// The size of the number as written.
    pub fn magnitude(&self) -> f64 {
        self.value.abs()
    }
}

//! Telling another spelling of a word from another word.

use std::cell::OnceCell;

use unicode_normalization::UnicodeNormalization;

const ARTICLES: [&str; 10] = ["the", "a", "an", "der", "die", "das", "den", "dem", "ein", "eine"];
/// Endings that tell chemicals and enzymes apart: alkane and alkene, nitrate and nitrite, lactose and lactase.
const TELLING_ENDINGS: [&[&str]; 4] = [
    &["ane", "ene", "ine", "ide", "ate", "ite", "one", "ose", "ase"],
    &["an", "en", "in", "on"],
    &["at", "it", "id"],
    &["ol", "al"],
];

/// Text without the differences of case, spacing, quote style and final full stop. Accents count.
pub fn plain_form(text: &str) -> String {
    let text = text.trim().trim_end_matches(['.', '。']);
    // "1 1/2" is not "11/2".
    let text = text.split_whitespace().fold(String::new(), |joined, word| {
        let is_digit = |c: char| c.is_ascii_digit();
        let gap = if joined.ends_with(is_digit) && word.starts_with(is_digit) { "_" } else { "" };
        joined + gap + word
    });
    let plain = text.nfc().flat_map(char::to_lowercase).filter_map(|c| match c {
        '‘' | '’' | '‚' | '′' | '`' | '´' | 'ʼ' | '"' | '“' | '”' | '„' | '«' | '»' | '‹' | '›' => {
            Some('\'')
        }
        '‐' | '‑' | '–' | '—' | '−' => Some('-'),
        'ς' => Some('σ'),
        '\u{200b}' | '\u{feff}' | '\u{ad}' | '\u{307}' => None,
        _ => Some(c),
    });
    plain.collect::<String>().replace('ß', "ss")
}

/// The only word of `text`, articles aside.
pub fn term(text: &str) -> Option<String> {
    let words = text.trim().trim_end_matches(['.', '!']).split_whitespace();
    let mut words = words.filter(|word| !ARTICLES.contains(&word.to_lowercase().as_str()));
    let word: String = words.next()?.nfc().collect();
    (words.next().is_none() && word.chars().all(|c| c.is_alphabetic() || matches!(c, '-' | '\'' | '’'))).then_some(word)
}

/// A word, ready to be compared with many others.
pub struct Spelling<'a> {
    pub word: &'a str,
    lower: String,
    letters: Vec<char>,
    sound: OnceCell<String>,
}

impl<'a> Spelling<'a> {
    pub fn new(word: &'a str) -> Self {
        let lower = word.to_lowercase();
        Self { word, letters: lower.chars().collect(), lower, sound: OnceCell::new() }
    }

    /// Whether this is `expected` in another case, as it sounds, or with one slip of the finger.
    pub fn is_typo_of(&self, expected: &Self) -> bool {
        if self.word.len().abs_diff(expected.word.len()) > 4 || self.word.contains(char::is_numeric) {
            return self.word == expected.word;
        }
        let meant = &expected.letters;
        if meant.len() < 5 || self.lower == expected.lower {
            return self.lower == expected.lower;
        }
        (is_slip(&self.letters, meant) || (meant.len() > 5 && self.sound() == expected.sound()))
            && !swaps_ending(&self.lower, &expected.lower)
    }

    fn sound(&self) -> &str {
        self.sound.get_or_init(|| sound(&self.lower))
    }
}

pub fn is_typo(given: &str, expected: &str) -> bool {
    Spelling::new(given).is_typo_of(&Spelling::new(expected))
}

/// Whether `given` resembles `expected` in the way that rival terms do: mitosis and meiosis, hypo- and hypertonic.
pub fn is_other_term(given: &str, expected: &str) -> bool {
    if is_typo(given, expected) {
        return false;
    }
    let (given, expected) = (given.to_lowercase(), expected.to_lowercase());
    let (heard, meant) = (sound(&given), sound(&expected));
    // Translations and inflections differ at the end instead, and are left to the model.
    let shared_end = heard.chars().rev().zip(meant.chars().rev()).take_while(|(a, b)| a == b).count();
    let shared_start = heard.chars().zip(meant.chars()).take_while(|(a, b)| a == b).count();
    let differs_early = shared_end >= 4 && shared_start <= 4 && strsim::damerau_levenshtein(&heard, &meant) <= 2;
    let differs_in_marks =
        given != expected && given.nfd().filter(|c| !is_mark(*c)).eq(expected.nfd().filter(|c| !is_mark(*c)));
    swaps_ending(&given, &expected)
        || differs_early
        || (differs_in_marks && (has_tone_marks(&given) || has_tone_marks(&expected) || meant.len() < 6))
}

fn is_mark(c: char) -> bool {
    unicode_normalization::char::is_combining_mark(c)
}

/// Vietnamese and Thai marks make different words.
fn has_tone_marks(word: &str) -> bool {
    word.contains(|c| matches!(c, '\u{1ea0}'..='\u{1ef9}' | 'ơ' | 'ư' | '\u{e00}'..='\u{e7f}'))
}

fn swaps_ending(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|word| word.trim_suffix('s'));
    TELLING_ENDINGS.iter().any(|endings| {
        let stem = |word| endings.iter().find_map(|ending| str::strip_suffix(word, ending));
        a != b && stem(a).is_some_and(|stem| stem.len() >= 3) && stem(a) == stem(b)
    })
}

fn is_slip(typed: &[char], meant: &[char]) -> bool {
    let start = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    let (typed_rest, meant_rest) = (&typed[start..], &meant[start..]);
    let end = typed_rest.iter().rev().zip(meant_rest.iter().rev()).take_while(|(a, b)| a == b).count();
    let is_letter =
        |c: &char| c.is_alphabetic() && !is_mark(*c) && (*c < '\u{180}' || matches!(c, '\u{370}'..='\u{6ff}'));
    // Rival terms tend to differ in their first letters (afferent, efferent), and short words are close to many others.
    match (&typed_rest[..typed_rest.len() - end], &meant_rest[..meant_rest.len() - end]) {
        ([a, b], [c, d]) => a == d && b == c && start > 0 && is_letter(a) && is_letter(b),
        ([], [c]) | ([c], []) => {
            let is_doubled = start > 0 && meant[start - 1] == *c;
            is_letter(c) && (is_doubled || (start > 1 && meant.len() >= if "aeious".contains(*c) { 6 } else { 8 }))
        }
        ([a], [b]) => is_letter(a) && is_letter(b) && start > 1 && meant.len() >= 7,
        _ => false,
    }
}

/// Folds spellings that sound alike, in English and German.
fn sound(word: &str) -> String {
    const ALIKE: [(&str, &str); 13] = [
        ("ph", "f"),
        ("ck", "k"),
        ("ce", "ze"),
        ("ci", "zi"),
        ("cy", "zi"),
        ("c", "k"),
        ("y", "i"),
        ("ä", "e"),
        ("ae", "e"),
        ("ö", "oe"),
        ("ü", "ue"),
        ("ß", "s"),
        ("iz", "is"),
    ];
    let fold =
        |word: String, (from, to): &(&str, &str)| if word.contains(from) { word.replace(from, to) } else { word };
    let mut letters: Vec<char> = ALIKE.iter().fold(word.to_owned(), fold).chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}

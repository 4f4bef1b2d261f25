//! Which language a text is in.

use whatlang::{Detector, Lang};

/// The languages with a shipped vocabulary pack.
const SHIPPED: [(&str, Lang); 13] = [
    ("en", Lang::Eng),
    ("de", Lang::Deu),
    ("es", Lang::Spa),
    ("fr", Lang::Fra),
    ("pt", Lang::Por),
    ("it", Lang::Ita),
    ("nl", Lang::Nld),
    ("pl", Lang::Pol),
    ("tr", Lang::Tur),
    ("ru", Lang::Rus),
    ("ar", Lang::Ara),
    ("zh", Lang::Cmn),
    ("id", Lang::Ind),
];

/// The code of the likeliest shipped language, and a confidence from 0 to 1.
pub fn detect(text: &str) -> Option<(&'static str, f64)> {
    let found = Detector::with_allowlist(SHIPPED.map(|(_, language)| language).into()).detect(text)?;
    SHIPPED.iter().find(|(_, language)| *language == found.lang()).map(|(code, _)| (*code, found.confidence()))
}

/// Whether "1,500" in this text more likely means one and a half than fifteen hundred.
pub fn uses_decimal_comma(text: &str) -> bool {
    detect(text).is_some_and(|(code, confidence)| confidence > 0.2 && !matches!(code, "en" | "zh" | "ar"))
}

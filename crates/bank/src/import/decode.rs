//! From bytes to text.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::de::DeserializeOwned;

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Detection is slow, and this much past the first non-ASCII byte settles it.
    let sample = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + 100_000);
    detector.feed(&bytes[..sample], sample == bytes.len());
    // A byte order mark overrides the guess.
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// The rows of a JSON Lines stream, with their line numbers. Blank lines are passed over.
pub fn json_lines<T: DeserializeOwned>(reader: impl Read) -> impl Iterator<Item = (usize, serde_json::Result<T>)> {
    let lines = BufReader::new(encoding_rs_io::DecodeReaderBytes::new(reader)).lines();
    let written = (1..).zip(lines).filter(|(_, line)| !line.as_ref().is_ok_and(|line| line.trim().is_empty()));
    written.map(|(number, line)| {
        (number, line.map_err(serde_json::Error::io).and_then(|line| serde_json::from_str(line.trim())))
    })
}

//! Static word vectors in word2vec's two formats. GloVe's and fastText's text files read the same way.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rehearse_grader::alignment::unit;

use crate::sentence_encoder::Vectors;

/// Keeps only the `wanted` words, as such a file can hold millions. A name that ends in `.bin` is binary.
pub fn read(path: &Path, wanted: &BTreeSet<&str>) -> Result<Vectors> {
    let read = || {
        let file = BufReader::new(File::open(path)?);
        let is_binary = path.extension().is_some_and(|extension| extension == "bin");
        let vectors = if is_binary { binary(file, wanted) } else { text(file, wanted) }?;
        let widths: BTreeSet<usize> = vectors.values().map(Vec::len).collect();
        ensure!(!widths.is_empty(), "it has none of the corpus's words");
        ensure!(widths.len() == 1, "its vectors differ in length");
        Ok(vectors)
    };
    read().with_context(|| format!("cannot read the word vectors in {}", path.display()))
}

fn text(file: impl BufRead, wanted: &BTreeSet<&str>) -> Result<Vectors> {
    let mut vectors = Vectors::new();
    for line in file.lines() {
        let line = line?;
        let Some((word, values)) = line.split_once(' ').filter(|(word, _)| wanted.contains(word)) else { continue };
        // The header has two numbers, and some of GloVe's words hold spaces.
        if let Ok(vector @ [_, _, ..]) =
            values.split_whitespace().map(str::parse).collect::<Result<Vec<f32>, _>>().as_deref()
        {
            vectors.insert(word.to_owned(), unit(vector.to_vec()));
        }
    }
    Ok(vectors)
}

fn binary(mut file: impl BufRead, wanted: &BTreeSet<&str>) -> Result<Vectors> {
    let mut header = String::new();
    file.by_ref().take(100).read_line(&mut header)?;
    let (count, width) = header.trim().split_once(' ').context("it has no header")?;
    let (mut vectors, mut values) = (Vectors::new(), vec![0; 4 * usize::from(width.parse::<u16>()?)]);
    for _ in 0..count.parse::<u64>()? {
        let mut word = Vec::new();
        file.read_until(b' ', &mut word)?;
        file.read_exact(&mut values)?;
        if let Some(&word) = wanted.get(String::from_utf8_lossy(&word).trim()) {
            vectors
                .insert(word.to_owned(), unit(values.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()));
        }
    }
    Ok(vectors)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_formats_give_the_same_vectors_and_a_cut_file_is_refused() {
        let floats = |values: [f32; 2]| values.map(f32::to_le_bytes).concat();
        let bytes = [&b"2 2\nmass "[..], &floats([1.0, 0.0]), b"\nforce ", &floats([3.0, -4.0]), b"\n"].concat();
        let wanted = ["force", "2", "speed"].into();
        let expected: Vectors = [("force".to_owned(), vec![0.6, -0.8])].into();
        assert_eq!(binary(&bytes[..], &wanted).unwrap(), expected);
        assert_eq!(text(&b"2 2\nmass 1 0\nforce 3 -4 \n"[..], &wanted).unwrap(), expected);
        assert!((0..bytes.len() - 1).all(|length| binary(&bytes[..length], &wanted).is_err()));
    }
}

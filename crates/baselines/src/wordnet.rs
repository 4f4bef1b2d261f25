//! Base forms and synonyms, from WordNet's index and exception files.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result};

/// Each part of speech with the endings that WordNet's `morphy` detaches, and what it puts in their place.
const PARTS: [(&str, &str); 4] = [
    ("noun", "s= ses=s xes=x zes=z ches=ch shes=sh men=man ies=y"),
    ("verb", "s= ies=y es=e es= ed=e ed= ing=e ing="),
    ("adj", "er= est= er=e est=e"),
    ("adv", ""),
];

pub struct WordNet(Vec<Part>);

struct Part {
    endings: &'static str,
    /// By base form, the numbers of its sets of synonyms.
    synsets: HashMap<String, Vec<u32>>,
    /// By irregular form, its base forms.
    exceptions: HashMap<String, Vec<String>>,
}

/// What WordNet knows of one word.
#[derive(Debug, Default)]
pub struct Entry {
    /// The word itself is among them.
    forms: HashSet<String>,
    synsets: HashSet<(usize, u32)>,
}

impl WordNet {
    pub fn open(folder: &Path) -> Result<Self> {
        let lines = |name: String| -> Result<Vec<(String, Vec<String>)>> {
            let text = std::fs::read_to_string(folder.join(&name)).with_context(|| {
                format!("cannot read {name} in {}; install wordnet-base, or pass --wordnet", folder.display())
            })?;
            // The licence at the top is indented.
            let entries = text.lines().filter_map(|line| line.split_once(' ').filter(|(word, _)| !word.is_empty()));
            Ok(entries
                .map(|(word, rest)| (word.to_owned(), rest.split_whitespace().map(str::to_owned).collect()))
                .collect())
        };
        let part = |&(name, endings): &(&str, &'static str)| {
            let offsets = |fields: Vec<String>| {
                fields.iter().filter(|field| field.len() == 8).filter_map(|field| field.parse().ok()).collect()
            };
            let synsets = lines(format!("index.{name}"))?.into_iter().map(|(word, fields)| (word, offsets(fields)));
            Ok(Part {
                endings,
                synsets: synsets.collect(),
                exceptions: lines(format!("{name}.exc"))?.into_iter().collect(),
            })
        };
        Ok(Self(PARTS.iter().map(part).collect::<Result<_>>()?))
    }

    /// `word` is in lower case. With no tagger, it counts in every part of speech that it can be.
    pub fn look_up(&self, word: &str) -> Entry {
        let mut entry = Entry { forms: [word.to_owned()].into(), ..Entry::default() };
        for (index, part) in self.0.iter().enumerate() {
            let rules = part.endings.split(' ').filter_map(|rule| rule.split_once('='));
            let regular = rules.filter_map(|(ending, base)| Some(word.strip_suffix(ending)?.to_owned() + base));
            let irregular = part.exceptions.get(word).into_iter().flatten().cloned();
            for form in regular.chain(irregular).chain([word.to_owned()]) {
                if let Some(synsets) = part.synsets.get(&form) {
                    entry.synsets.extend(synsets.iter().map(|&synset| (index, synset)));
                    entry.forms.insert(form);
                }
            }
        }
        entry
    }
}

impl Entry {
    pub fn shares_base_form(&self, other: &Self) -> bool {
        !self.forms.is_disjoint(&other.forms)
    }

    pub fn is_synonym(&self, other: &Self) -> bool {
        !self.synsets.is_disjoint(&other.synsets)
    }
}

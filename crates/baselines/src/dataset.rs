//! A corpus as one system sees it.

use anyhow::{Context, Result, ensure};
use rehearse_bank::{MarkedAnswer, ModelAnswer};
use rehearse_train::Format;
use rehearse_train::corpus::originals::{Flags, dt_grade_flags};
use rehearse_train::corpus::read_answers;
use serde::Deserialize;

use crate::plan::Corpus;

/// An ablation.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edit {
    /// The model answers lose their "(0.5 P)".
    WithoutAnnotations,
    /// The question ends in "maximum 8 points".
    WithMaximum,
    WithoutContext,
}

pub struct Dataset {
    pub rows: Vec<MarkedAnswer>,
    /// What a system should predict for each row: the score, or the number of the label.
    pub truths: Vec<f64>,
    /// Absent where labels are predicted.
    pub step: Option<f64>,
    /// Empty unless the corpus is DT-Grade.
    pub flags: Vec<Flags>,
}

impl Dataset {
    pub fn read(corpus: &Corpus, edit: Option<Edit>) -> Result<Self> {
        let Corpus { path, format, step, .. } = corpus;
        let answers = read_answers(*format, path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut rows: Vec<MarkedAnswer> = answers.into_iter().map(|answer| answer.row).collect();
        ensure!(rows.len() >= 10, "{} has fewer than 10 answers", path.display());
        let truth = |(index, row): (usize, &MarkedAnswer)| {
            let truth = if step.is_some() { row.score } else { row.label.map(|label| f64::from(label as u8)) };
            truth.filter(|_| !row.references.is_empty()).with_context(|| {
                format!("answer {} of {} lacks its mark or its model answer", index + 1, path.display())
            })
        };
        let truths = rows.iter().enumerate().map(truth).collect::<Result<_>>()?;
        if let Some(edit) = edit {
            rows.iter_mut().for_each(|row| edit.apply(row));
        }
        let flags = if *format == Format::DtGrade { dt_grade_flags(path)? } else { Vec::new() };
        Ok(Self { rows, truths, step: *step, flags })
    }

    pub fn answer(&self, row: usize) -> &str {
        self.rows[row].answer.as_deref().unwrap_or_default()
    }

    pub fn max_points(&self, row: usize) -> f64 {
        self.rows[row].max_points.unwrap_or(1.0)
    }

    /// A classifier's class for a score or a label.
    pub fn class(&self, value: f64) -> usize {
        (value / self.step.unwrap_or(1.0)).round() as usize
    }

    pub fn value(&self, class: usize) -> f64 {
        class as f64 * self.step.unwrap_or(1.0)
    }
}

impl Edit {
    fn apply(self, row: &mut MarkedAnswer) {
        match self {
            Self::WithoutAnnotations => {
                row.references.iter_mut().for_each(|text| *text = ModelAnswer::without_annotations(text))
            }
            Self::WithMaximum => row.question += &format!(" (maximum {} points)", row.max_points.unwrap_or(1.0)),
            Self::WithoutContext => row.context = None,
        }
    }
}

//! Marked answers beside the grader's view of them.

use std::path::Path;

use anyhow::{Result, ensure};
use rehearse_bank::{MarkedAnswer, Verdict};
use rehearse_grader::agreement::Confusion;
use rehearse_grader::{Assessment, Grader};
use rehearse_model::Model;
use rehearse_model::cpu::Cpu;
use rehearse_train::calibrate::assess_all;
use rehearse_train::corpus::read_rows;

pub type CpuGrader = Grader<Model<Cpu>>;

/// How the four verdicts fall into fewer classes. The 3-way task is SemEval's.
pub const GROUPINGS: [(&str, [usize; 4]); 3] =
    [("2-way", [0, 1, 1, 1]), ("3-way", [0, 2, 1, 2]), ("4-way", [0, 1, 2, 3])];

pub struct Graded {
    pub rows: Vec<MarkedAnswer>,
    pub assessments: Vec<Assessment>,
}

impl Graded {
    /// The rows of a file that have a mark, of one split or all.
    pub fn read_rows(file: &Path, split: Option<&str>) -> Result<Vec<MarkedAnswer>> {
        let mut rows: Vec<MarkedAnswer> = read_rows(file)?;
        let splits: std::collections::BTreeSet<String> = rows.iter().filter_map(|row| row.split.clone()).collect();
        rows.retain(|row| split.is_none_or(|split| row.split.as_deref() == Some(split)));
        ensure!(!rows.is_empty() || split.is_none(), "{} has no such split; it has {splits:?}", file.display());
        rows.retain(|row| row.share().is_some());
        ensure!(!rows.is_empty(), "{} has no rows with a score or a label", file.display());
        Ok(rows)
    }

    pub fn new(grader: &CpuGrader, rows: Vec<MarkedAnswer>) -> Result<Self> {
        Ok(Self { assessments: assess_all(grader, &rows)?, rows })
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&MarkedAnswer, &Assessment)> {
        self.rows.iter().zip(&self.assessments)
    }

    /// The marker's share of the maximum beside one of ours.
    pub fn shares(&self, ours: impl Fn(&Assessment) -> f64) -> Vec<(f64, f64)> {
        self.pairs().filter_map(|(row, assessment)| Some((row.share()?, ours(assessment)))).collect()
    }

    pub fn confusion(&self, classes: [usize; 4], ours: impl Fn(&Assessment) -> Verdict) -> Confusion {
        Confusion::new(
            4,
            self.pairs().filter_map(|(row, assessment)| {
                Some((classes[row.label? as usize], classes[ours(assessment) as usize]))
            }),
        )
    }
}

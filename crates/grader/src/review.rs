//! A second marker's report on a class's answers.

use std::collections::BTreeMap;

use rehearse_bank::{Responses, Status};
use serde::{Deserialize, Serialize};

use crate::adaptation::Wording;
use crate::agreement::{self, Pairs};
use crate::{Assessment, Examples, Grade};

const MIN_MARKS: usize = 5;
const NEAR_IDENTICAL: f64 = 0.9;
/// Marks of near-identical answers may differ by less than this share of the maximum.
const MIN_DIFFERENCE: f64 = 0.2;
/// In a large class, an answer is compared only with this many neighbours in alphabetical order.
const NEIGHBOURS: usize = 300;

/// Its lists hold positions of responses.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Report {
    /// One for each response. For a marked one, it is made without that mark.
    pub suggestions: Vec<Suggestion>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agreement: Option<Comparison>,
    /// Marks that differ from the model's by more than the threshold, worst first.
    pub slips: Vec<usize>,
    /// Near-identical answers with different marks.
    pub inconsistent: Vec<(usize, usize)>,
    /// The doubtful ones first.
    pub unmarked: Vec<usize>,
    /// By question, the most missed first.
    pub missed: Vec<Missed>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Suggestion {
    pub grade: Grade,
    /// From 0 to 1.
    pub doubt: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Comparison {
    pub marked: usize,
    pub plain: Agreement,
    pub adapted: Agreement,
    pub always_the_mean: Agreement,
}

/// On shares of the maximum.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Agreement {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pearson: Option<f64>,
    pub mae: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Missed {
    pub question: usize,
    pub key_point: String,
    pub missed: usize,
    pub answers: usize,
}

impl Report {
    /// `assessments` go with the responses, in order. `threshold` is a share of the maximum.
    pub fn new(sheet: &Responses, assessments: &[Assessment], threshold: f64) -> Self {
        let (examples, shifts) = Examples::learn(sheet, assessments);
        let estimate = |index: usize| {
            (assessments[index].estimate + if assessments[index].is_adaptable() { shifts[index] } else { 0.0 })
                .clamp(0.0, 1.0)
        };
        let suggestion = |(index, assessment): (usize, &Assessment)| Suggestion {
            grade: if examples.questions.is_empty() {
                assessment.grade.clone()
            } else {
                assessment.moved_by(shifts[index])
            },
            doubt: (1.0 - (2.0 * assessment.chance_correct - 1.0).abs())
                .max((estimate(index) - assessment.estimate).abs()),
        };
        let suggestions: Vec<Suggestion> = assessments.iter().enumerate().map(suggestion).collect();

        let (marked, mut unmarked): (Vec<usize>, Vec<usize>) =
            (0..assessments.len()).partition(|&index| sheet.share(index).is_some());
        unmarked.sort_by(|&a, &b| suggestions[b].doubt.total_cmp(&suggestions[a].doubt));
        let share = |index: usize| sheet.share(index).unwrap_or_default();
        let gap = |index: usize| (share(index) - estimate(index)).abs();
        let differs =
            |&index: &usize| gap(index).min((share(index) - suggestions[index].grade.share()).abs()) > threshold;
        let mut slips: Vec<usize> = marked.iter().copied().filter(differs).collect();
        slips.sort_by(|&a, &b| gap(b).total_cmp(&gap(a)));

        let against = |ours: &dyn Fn(usize) -> f64| {
            Agreement::of(&marked.iter().map(|&index| (share(index), ours(index))).collect::<Vec<_>>())
        };
        let mean = agreement::mean(marked.iter().map(|&index| share(index)));
        let agreement = (marked.len() >= MIN_MARKS).then(|| Comparison {
            marked: marked.len(),
            plain: against(&|index| assessments[index].grade.share()),
            adapted: against(&|index| suggestions[index].grade.share()),
            always_the_mean: against(&|_| mean),
        });
        let groups = sheet.by_question();
        Self {
            inconsistent: groups.iter().flat_map(|group| inconsistent(sheet, group)).collect(),
            missed: groups
                .iter()
                .enumerate()
                .flat_map(|(question, group)| missed(question, group, &suggestions))
                .collect(),
            suggestions,
            agreement,
            slips,
            unmarked,
        }
    }

    /// For each response, the cells that go beside it in the instructor's sheet.
    pub fn cells(&self) -> Vec<[String; 3]> {
        let cells = |Suggestion { grade, .. }: &Suggestion| {
            [grade.points.to_string(), grade.verdict.to_string(), if grade.unsure { "unsure" } else { "" }.to_owned()]
        };
        let mut rows: Vec<_> = self.suggestions.iter().map(cells).collect();
        self.slips.iter().for_each(|&index| rows[index][2] = "differs from your mark".to_owned());
        rows
    }
}

impl Agreement {
    fn of(pairs: &Pairs) -> Self {
        Self {
            pearson: Some(agreement::pearson(pairs)).filter(|pearson| pearson.is_finite()),
            mae: agreement::mae(pairs),
        }
    }
}

/// Each answer is paired at most once, so that one slip among many like answers makes one entry.
fn inconsistent(sheet: &Responses, group: &[usize]) -> Vec<(usize, usize)> {
    let mut marked: Vec<(usize, f64)> = group.iter().filter_map(|&index| Some((index, sheet.share(index)?))).collect();
    marked.sort_by_cached_key(|(index, _)| sheet.responses[*index].answer.to_lowercase());
    let wordings: Vec<Wording> = marked.iter().map(|(index, _)| Wording::of(&sheet.responses[*index].answer)).collect();
    let (mut pairs, mut is_paired) = (Vec::new(), vec![false; marked.len()]);
    for first in 0..marked.len() {
        let clashes = |&second: &usize| {
            !is_paired[first]
                && !is_paired[second]
                && (marked[first].1 - marked[second].1).abs() >= MIN_DIFFERENCE - 1e-9
                && wordings[first].likeness(&wordings[second]) >= NEAR_IDENTICAL
        };
        if let Some(second) = (first + 1..marked.len()).take(NEIGHBOURS).find(clashes) {
            is_paired[second] = true;
            pairs.push((marked[first].0, marked[second].0));
        }
    }
    pairs
}

fn missed(question: usize, group: &[usize], suggestions: &[Suggestion]) -> Vec<Missed> {
    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    let lacking = group.iter().map(|&index| &suggestions[index].grade).filter(|grade| grade.share() < 1.0);
    for point in lacking.flat_map(|grade| &grade.key_points).filter(|point| point.status != Status::Covered) {
        *counts.entry(&point.text).or_default() += 1;
    }
    let mut missed: Vec<_> = counts
        .into_iter()
        .map(|(text, missed)| Missed { question, key_point: text.clone(), missed, answers: group.len() })
        .collect();
    missed.sort_by_key(|entry| std::cmp::Reverse(entry.missed));
    missed
}

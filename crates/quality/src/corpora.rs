//! Agreement with the people who marked the public corpora.

use rehearse_bank::Verdict;
use rehearse_grader::agreement::{calibration_error, pearson, rate};

use crate::{Figure, GROUPINGS, Graded};

/// Files under `marked/`, with their test splits. `None` is a corpus that is all test.
pub const TEST_SETS: [(&str, Option<&str>); 9] = [
    ("scientsbank", Some("test-ud")),
    ("scientsbank", Some("test-uq")),
    ("beetle", Some("test-uq")),
    ("mohler", Some("test-uq")),
    ("mohler", Some("test-ua")),
    ("dtgrade", Some("test-ua")),
    ("saf_de", Some("test-uq")),
    ("ar_asag", None),
    ("alice_trial", None),
];

pub fn figures(graded: &Graded) -> Vec<Figure> {
    let [_, three, four] = GROUPINGS.map(|(_, classes)| graded.confusion(classes, |ours| ours.grade.verdict));
    let labelled: Vec<_> =
        graded.pairs().filter_map(|(row, ours)| Some((row.label? == Verdict::Correct, ours))).collect();
    let sure = labelled.iter().filter(|(_, ours)| !ours.grade.unsure);
    let figures = [
        ("Pearson, points", pearson(&graded.shares(|ours| ours.grade.share()))),
        ("Pearson, points before rounding", pearson(&graded.shares(|ours| ours.estimate))),
        ("Pearson, score head alone", pearson(&graded.shares(|ours| ours.grade.score.unwrap_or(ours.estimate)))),
        ("3-way accuracy", three.accuracy()),
        ("3-way macro-F1", three.macro_f1()),
        ("4-way accuracy", four.accuracy()),
        ("unsure", rate(graded.assessments.iter().map(|ours| ours.grade.unsure))),
        (
            "2-way accuracy of the rest",
            rate(sure.map(|(is_correct, ours)| *is_correct == (ours.grade.verdict == Verdict::Correct))),
        ),
        (
            "calibration error",
            calibration_error(
                &labelled.iter().map(|(is_correct, ours)| (ours.chance_correct, *is_correct)).collect::<Vec<_>>(),
            ),
        ),
    ];
    figures.into_iter().filter(|(_, value)| value.is_finite()).map(|(name, value)| (name.to_owned(), value)).collect()
}

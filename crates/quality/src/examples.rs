//! What a few marked answers gain, and whether the review finds slips.

use std::collections::HashMap;

use anyhow::Result;
use rand::prelude::*;
use rehearse_bank::{Response, Responses};
use rehearse_grader::agreement::{mean, pearson};
use rehearse_grader::review::Report;

use crate::{Figure, Graded};

const DRAWS: u64 = 5;
const SLIP_SHARE: f64 = 0.05;

fn sheet(graded: &Graded) -> Result<Responses> {
    let (mut sheet, mut positions) = (Responses::default(), HashMap::new());
    for row in &graded.rows {
        let question = *positions.entry(row.question_key()).or_insert(sheet.questions.len());
        if question == sheet.questions.len() {
            sheet.questions.push(row.to_question()?);
        }
        let mark = row.share().map(|share| share * sheet.questions[question].max_points);
        sheet.responses.push(Response {
            place: String::new(),
            question,
            answer: row.answer.clone().unwrap_or_default(),
            mark,
        });
    }
    Ok(sheet)
}

/// Means over several random draws of the marked answers.
pub fn figures(graded: &Graded) -> Result<Vec<Figure>> {
    let sheet = sheet(graded)?;
    let mut figures = Vec::new();
    for count in [1, 3, 10] {
        let draws: Vec<[f64; 3]> =
            (0..DRAWS).map(|seed| with_examples(&sheet, graded, count, &mut StdRng::seed_from_u64(seed))).collect();
        for (index, name) in ["not adapted", "only the mean shifted", "adapted"].iter().enumerate() {
            figures.push((
                format!("{count} marked a question: Pearson, {name}"),
                mean(draws.iter().map(|draw| draw[index])),
            ));
        }
    }
    let found = (0..DRAWS).map(|seed| slips_found(sheet.clone(), graded, &mut StdRng::seed_from_u64(seed)));
    figures.push(("planted slips in the top tenth of the review".to_owned(), mean(found)));
    Ok(figures)
}

fn with_examples(all: &Responses, graded: &Graded, count: usize, rng: &mut StdRng) -> [f64; 3] {
    let (mut sheet, mut tested) = (all.clone(), Vec::new());
    let (theirs, plain) =
        (|index: usize| all.share(index).unwrap_or_default(), |index: usize| graded.assessments[index].grade.share());
    for mut group in all.by_question() {
        group.shuffle(rng);
        let (marked, rest) = group.split_at(count.min(group.len()));
        let shift = mean(marked.iter().map(|&index| theirs(index) - plain(index)));
        for &index in rest {
            sheet.responses[index].mark = None;
            tested.push((index, shift));
        }
    }
    let report = Report::new(&sheet, &graded.assessments, 0.0);
    let agreement = |ours: &dyn Fn(usize, f64) -> f64| {
        pearson(&tested.iter().map(|&(index, shift)| (theirs(index), ours(index, shift))).collect::<Vec<_>>())
    };
    [
        agreement(&|index, _| plain(index)),
        agreement(&|index, shift| (plain(index) + shift).clamp(0.0, 1.0)),
        agreement(&|index, _| report.suggestions[index].grade.share()),
    ]
}

/// Moves some marks by half of the scale or more, to any step that the markers used.
fn slips_found(mut sheet: Responses, graded: &Graded, rng: &mut StdRng) -> f64 {
    let total = sheet.responses.len();
    let mut steps: Vec<f64> = (0..total).filter_map(|index| sheet.share(index)).collect();
    steps.sort_by(f64::total_cmp);
    steps.dedup();
    let planted = rand::seq::index::sample(rng, total, (total as f64 * SLIP_SHARE) as usize).into_vec();
    for &index in &planted {
        let share = sheet.share(index).unwrap_or_default();
        let moved = steps.iter().filter(|step| (*step - share).abs() >= 0.5).choose(rng);
        sheet.responses[index].mark =
            moved.map(|share| share * sheet.questions[sheet.responses[index].question].max_points);
    }
    let slips = Report::new(&sheet, &graded.assessments, 0.0).slips;
    slips.iter().take(total / 10).filter(|index| planted.contains(index)).count() as f64 / planted.len() as f64
}

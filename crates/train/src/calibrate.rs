//! Fitting a model's calibration on questions that it never saw.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use rehearse_bank::{MarkedAnswer, Question};
use rehearse_grader::agreement::{mean, pearson};
use rehearse_grader::{Assessment, Calibration, Findings, Grader};
use rehearse_model::Model;
use rehearse_model::cpu::Cpu;

use crate::corpus::{Answer, HeldOut};
use crate::example::parse_marks;

/// The share of people's answers that may be called unsure.
const UNSURE_SHARE: f64 = 0.29;
/// How common each verdict is depends on the course, so the biases are kept small.
const BIAS_PENALTY: f64 = 0.05;

/// Grades rows on all cores.
pub fn assess_all<'a>(
    grader: &Grader<Model<Cpu>>,
    rows: impl IntoParallelIterator<Item = &'a MarkedAnswer>,
) -> Result<Vec<Assessment>> {
    let assess = |row: &MarkedAnswer| {
        Ok(pollster::block_on(grader.assess(&row.to_question()?, row.answer.as_deref().unwrap_or_default()))?)
    };
    rows.into_par_iter().map(assess).collect()
}

struct Read<'a> {
    answer: &'a Answer,
    question: Question,
    model_answer: usize,
    findings: Findings,
}

pub fn fit(grader: &Grader<Model<Cpu>>, held_out: &[HeldOut]) -> Result<Calibration> {
    let mut corpora: Vec<Vec<Read>> = Vec::new();
    for corpus in held_out {
        let assessed = assess_all(grader, corpus.answers.par_iter().map(|answer| &answer.row))?;
        let read = corpus.answers.iter().zip(assessed).filter_map(|(answer, Assessment { grade, findings, .. })| {
            Some(Read {
                answer,
                question: answer.row.to_question().ok()?,
                model_answer: grade.model_answer,
                findings: findings?,
            })
        });
        corpora.push(read.collect());
    }
    let rows = || corpora.iter().flatten();
    // Model-labelled answers are more clear-cut than real ones, and would make the grader too sure.
    let by_people = rows().filter(|read| read.answer.marks.is_none());
    let judged = |read: &Read| {
        Some((read.findings.whole?.1, read.question.model_answers().len(), read.answer.row.label? as usize))
    };
    let verdicts: Vec<_> = by_people.filter_map(judged).collect();
    ensure!(!verdicts.is_empty(), "calibrating needs held-out answers with verdicts from people");
    let marked =
        rows().filter_map(|read| Some(read.findings.key_points.iter().zip(parse_marks(read.answer.marks.as_ref()?)?)));
    let statuses: Vec<_> = marked.flatten().collect();

    let mut calibration = Calibration::default();
    let verdict_loss = |calibration: &Calibration| {
        let penalty: f32 = calibration.verdict_bias.iter().map(|bias| bias * bias).sum();
        mean(verdicts.iter().map(|&(logits, count, label)| -calibration.verdict(logits, count)[label].ln()))
            + BIAS_PENALTY * f64::from(penalty)
    };
    for _ in 0..4 {
        search(
            &mut calibration,
            [0.5, 3.0],
            |calibration, value| calibration.verdict_temperature = value,
            verdict_loss,
        );
        search(
            &mut calibration,
            [0.0, 1.5],
            |calibration, value| calibration.alternatives_penalty = value,
            verdict_loss,
        );
        for class in 0..4 {
            search(
                &mut calibration,
                [-1.0, 1.0],
                |calibration, value| calibration.verdict_bias[class] = value,
                verdict_loss,
            );
        }
    }
    if !statuses.is_empty() {
        let loss = |calibration: &Calibration| {
            mean(statuses.iter().map(|&(&logits, status)| -calibration.status(logits)[status as usize].ln()))
        };
        search(&mut calibration, [0.5, 3.0], |calibration, value| calibration.status_temperature = value, loss);
    }
    let disagreement = |calibration: &Calibration| {
        let pair = |read: &Read| {
            Some((
                read.answer.row.share()?,
                read.findings.score(&read.question, read.model_answer, calibration).estimate,
            ))
        };
        -mean(
            corpora
                .iter()
                .map(|corpus| pearson(&corpus.iter().filter_map(pair).collect::<Vec<_>>()))
                .filter(|figure| figure.is_finite()),
        )
    };
    search(&mut calibration, [0.0, 1.0], |calibration, value| calibration.score_weight = value.into(), disagreement);

    let mut margins: Vec<f64> =
        verdicts.iter().map(|&(logits, count, _)| (calibration.verdict(logits, count)[0] - 0.5).abs()).collect();
    margins.sort_by(f64::total_cmp);
    calibration.unsure_margin = margins[(UNSURE_SHARE * margins.len() as f64) as usize];
    Ok(calibration)
}

/// Sets one value to the best of 51 from `low` to `high`.
fn search(
    calibration: &mut Calibration,
    [low, high]: [f32; 2],
    set: impl Fn(&mut Calibration, f32),
    loss: impl Fn(&Calibration) -> f64,
) {
    let tried = (0..=50u8).map(|step| {
        let value = low + (high - low) * f32::from(step) / 50.0;
        set(calibration, value);
        (value, loss(calibration))
    });
    let (best, _) = tried.min_by(|a, b| a.1.total_cmp(&b.1)).expect("some values were tried");
    set(calibration, best);
}

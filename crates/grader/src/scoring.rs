//! From probabilities to points in a teacher's steps.

use rehearse_bank::{Question, Status, Verdict, round_points};

use crate::{Calibration, Doubt, Findings, Grade, KeyPointGrade, sigmoid};

/// The grade that the findings support, before evidence and exact rules.
pub struct Scored {
    pub grade: Grade,
    /// The expected share of the maximum, before rounding.
    pub estimate: f64,
    pub chance_correct: f64,
}

impl Findings {
    pub fn score(&self, question: &Question, model_answer: usize, calibration: &Calibration) -> Scored {
        let mut grade = Grade::uniform(question, model_answer, Status::Missing);
        let statuses: Vec<[f64; 4]> = self.key_points.iter().map(|&logits| calibration.status(logits)).collect();
        let credits: Vec<f64> = statuses.iter().map(Status::expected_credit).collect();
        let summed = summed_share(&grade, &credits);

        let (estimate, chance_correct) = if let Some((score, verdict)) = self.whole {
            let (score, verdict) = (sigmoid(score), calibration.verdict(verdict, question.model_answers().len()));
            let estimate = calibration.score_weight * score + (1.0 - calibration.score_weight) * summed;
            grade.score = Some(score);
            follow_verdict(&mut grade, likeliest_verdict(verdict), &statuses, &stretched(&credits, summed, estimate));
            (estimate, verdict[Verdict::Correct as usize])
        } else {
            grade.score = Some(summed);
            let step = step(grade.max_points);
            for ((point, status), &credit) in grade.key_points.iter_mut().zip(&statuses).zip(&credits) {
                match likeliest_status(status) {
                    // An item of a list is named or not; half credit for its neighbours would add up to points for nothing.
                    Status::Partial if grade.needed.is_some() => {
                        point.set_status(if credit > 0.6 { Status::Covered } else { Status::Missing })
                    }
                    Status::Partial => point.award_part(credit, step),
                    status => point.set_status(status),
                }
            }
            (summed, chance_all_covered(&statuses, grade.needed))
        };
        if (chance_correct - 0.5).abs() < calibration.unsure_margin {
            grade.doubt = Some(Doubt::Uncertain);
        }
        Scored { grade: grade.settled(), estimate, chance_correct }
    }
}

impl Grade {
    /// The same grade with its key points moved toward `share` of the maximum, in proportion to what each earned.
    pub fn rescaled(mut self, share: f64) -> Self {
        let step = step(self.max_points);
        let target = (share * self.max_points / step).round() * step;
        let counted = self.needed.unwrap_or(usize::MAX);
        let mut ranked: Vec<&mut KeyPointGrade> = self.key_points.iter_mut().collect();
        ranked.sort_by_key(|point| [0, 1, 3, 2][point.status as usize]);
        let mut owed = if share >= 1.0 { self.max_points } else { target };
        for point in ranked.into_iter().take(counted) {
            let was = point.status;
            point.award(owed.clamp(0.0, point.max_points));
            if point.status == Status::Missing && was == Status::Contradicted {
                point.status = was;
            }
            owed = round_points(owed - point.points);
        }
        self.settled()
    }
}

/// The verdict head decides between all and not all; the key points share out the rest.
fn follow_verdict(grade: &mut Grade, verdict: Verdict, statuses: &[[f64; 4]], credits: &[f64]) {
    let step = step(grade.max_points);
    let most = |status: Status| position_of_max(statuses.iter().map(|chances| chances[status as usize]));
    let (weakest, strongest) =
        (position_of_max(credits.iter().map(|credit| -credit)), position_of_max(credits.iter().copied()));
    for (index, point) in grade.key_points.iter_mut().enumerate() {
        let status = match (verdict, likeliest_status(&statuses[index])) {
            (Verdict::Correct, _) => Status::Covered,
            (Verdict::Contradictory, _) if index == most(Status::Contradicted) => Status::Contradicted,
            (Verdict::Incomplete, Status::Missing | Status::Contradicted) if index == strongest => Status::Partial,
            (Verdict::Incomplete | Verdict::Incorrect, Status::Covered) if index == weakest => Status::Partial,
            (Verdict::Incomplete | Verdict::Incorrect, Status::Contradicted) => Status::Missing,
            (_, status) => status,
        };
        match status {
            Status::Partial => point.award_part(credits[index], step),
            status => point.set_status(status),
        }
    }
}

impl KeyPointGrade {
    /// More than nothing and less than all, in whole steps where the key point is worth two or more of them.
    pub(crate) fn award_part(&mut self, credit: f64, step: f64) {
        let most = (round_points(self.max_points / step).ceil() - 1.0) * step;
        let stepped = (credit * self.max_points / step).round() * step;
        self.award(if most < step { self.max_points / 2.0 } else { stepped.clamp(step, most) });
    }

    fn award(&mut self, points: f64) {
        self.points = points;
        self.status = match points {
            0.0 => Status::Missing,
            _ if points >= self.max_points => Status::Covered,
            _ => Status::Partial,
        };
    }
}

pub fn step(max_points: f64) -> f64 {
    match max_points {
        ..=2.5 => 0.25,
        ..=10.0 => 0.5,
        _ => 1.0,
    }
}

fn summed_share(grade: &Grade, credits: &[f64]) -> f64 {
    let earned = grade.key_points.iter().zip(credits).map(|(point, credit)| point.max_points * credit);
    best(earned, grade.needed).iter().sum::<f64>() / grade.max_points
}

/// Key points of one answer succeed or fail largely together, so the weakest needed one decides.
fn chance_all_covered(statuses: &[[f64; 4]], needed: Option<usize>) -> f64 {
    best(statuses.iter().map(|chances| chances[Status::Covered as usize]), needed).pop().unwrap_or(0.0)
}

fn best(values: impl Iterator<Item = f64>, count: Option<usize>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(|a, b| b.total_cmp(a));
    values.truncate(count.unwrap_or(usize::MAX));
    values
}

/// Credits moved toward 0 or 1 until their weighted sum, now `summed`, is `target`.
fn stretched(credits: &[f64], summed: f64, target: f64) -> Vec<f64> {
    let stretch = |&credit: &f64| {
        if target < summed {
            credit * target / summed
        } else {
            1.0 - (1.0 - credit) * (1.0 - target) / (1.0 - summed).max(1e-9)
        }
    };
    credits.iter().map(stretch).collect()
}

/// Incomplete and incorrect are shades of one judgement, so they stand together against the other two.
fn likeliest_verdict([correct, incomplete, contradictory, incorrect]: [f64; 4]) -> Verdict {
    let lacking = if incomplete > incorrect { Verdict::Incomplete } else { Verdict::Incorrect };
    [Verdict::Correct, Verdict::Contradictory, lacking]
        [position_of_max([correct, contradictory, incomplete + incorrect])]
}

fn likeliest_status(&[covered, partial, contradicted, missing]: &[f64; 4]) -> Status {
    if covered > 0.5 {
        Status::Covered
    } else if covered + partial > 0.4 {
        Status::Partial
    } else if contradicted > missing {
        Status::Contradicted
    } else {
        Status::Missing
    }
}

fn position_of_max(values: impl IntoIterator<Item = f64>) -> usize {
    values.into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}

//! Choice and true/false questions.

use rehearse_bank::{Choice, Question, Status, pattern};

use super::spelling::plain_form;
use crate::Grade;
use crate::scoring::step;

/// Each wrong tick cancels a right one, so ticking everything earns nothing.
pub fn grade(question: &Question, options: &[Choice], multiple: bool, answer: &str) -> Grade {
    let chosen = chosen(options, answer);
    let (right, wrong): (Vec<&Choice>, Vec<&Choice>) = chosen.iter().partition(|option| option.correct);
    let all_right = options.iter().filter(|option| option.correct).count();
    let share_of = |ticked: usize, all: usize| ticked as f64 / all.max(1) as f64;
    let credit = if multiple {
        share_of(right.len(), all_right) - share_of(wrong.len(), options.len() - all_right)
    } else {
        f64::from(chosen.len() == 1 && wrong.is_empty())
    };

    let mut grade = Grade::uniform(question, 0, if credit >= 1.0 { Status::Covered } else { Status::Missing });
    if credit > 0.0 && credit < 1.0 {
        grade.key_points[0].award_part(credit, step(question.max_points));
    }
    let feedback: Vec<&str> = chosen.iter().filter_map(|option| option.feedback.as_deref()).collect();
    grade.feedback = (!feedback.is_empty()).then(|| feedback.join("\n\n"));
    grade.settled()
}

/// The options named by letter ("A, C") or else by their text.
fn chosen<'a>(options: &'a [Choice], answer: &str) -> Vec<&'a Choice> {
    let is_letters = pattern!(r"^\s*[A-Za-z](\s*,\s*[A-Za-z])*\s*$").is_match(answer);
    let letters = answer.to_ascii_uppercase();
    let is_chosen = |(option, letter): &(&Choice, char)| {
        if is_letters { letters.contains(*letter) } else { plain_form(&option.text) == plain_form(answer) }
    };
    options.iter().zip('A'..='Z').filter(is_chosen).map(|(option, _)| option).collect()
}

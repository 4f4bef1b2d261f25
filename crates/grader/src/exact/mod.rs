//! What needs no model: choices, the model answer itself, numbers and single terms.

mod choice;
mod numeric;
mod quantity;
mod spelling;
mod units;

pub use quantity::Notation;
use rehearse_bank::{ModelAnswer, Question, Solution, Status};
pub use spelling::Spelling;
use spelling::{is_other_term, is_typo, plain_form, term};
use unicode_segmentation::UnicodeSegmentation;

use crate::Grade;
use crate::scoring::Scored;

/// In a longer key point, a look-alike word may belong to a rightly reversed phrasing.
const MAX_TERM_WORDS: usize = 3;

/// The grade, where rules alone can give it.
pub fn grade_exactly(question: &Question, answer: &str) -> Option<Grade> {
    grade(question, answer, &Notation::of(question))
}

pub fn grade(question: &Question, answer: &str, notation: &Notation) -> Option<Grade> {
    let (model_answers, wrong_answers, tolerance) = match &question.solution {
        Solution::Choice { options, multiple } => return Some(choice::grade(question, options, *multiple, answer)),
        Solution::Text { model_answers, wrong_answers, tolerance } => (model_answers, wrong_answers, *tolerance),
    };
    let uniform = |model_answer, status| Grade::uniform(question, model_answer, status);
    let given = plain_form(&ModelAnswer::without_annotations(answer));
    let is_given = |text: &str| !given.is_empty() && plain_form(text) == given;

    if let Some(index) = model_answers.iter().position(|model| is_given(&model.text)) {
        return Some(uniform(index, Status::Covered));
    }
    if let Some(wrong) = wrong_answers.iter().find(|wrong| is_given(&wrong.text)) {
        return Some(Grade { feedback: wrong.feedback.clone(), ..uniform(0, Status::Missing) });
    }
    let says_nothing = !answer
        .contains(|c: char| c.is_alphanumeric() || (!c.is_ascii() && !c.is_whitespace() && is_short(model_answers)));
    if says_nothing || is_given(&question.text) || is_given(&question.prompt()) {
        return Some(uniform(0, Status::Missing));
    }

    let judge = |model: &ModelAnswer| {
        numeric::judge(&question.prompt(), &model.text, answer, tolerance, notation)
            .or_else(|| judge_term(&model.text, answer))
    };
    let judged: Vec<Option<Status>> = model_answers.iter().map(judge).collect();
    let (index, best) = judged
        .iter()
        .enumerate()
        .filter_map(|(index, status)| Some((index, (*status)?)))
        .min_by_key(|(_, status)| *status as usize)?;
    // A model answer that rules cannot judge may still fit better.
    (best == Status::Covered || judged.iter().all(Option::is_some)).then(|| uniform(index, best))
}

/// Whether a symbol such as "∞" could be a whole answer.
fn is_short(model_answers: &[ModelAnswer]) -> bool {
    model_answers.iter().any(|model| model.text.unicode_words().count() <= MAX_TERM_WORDS)
}

fn judge_term(model_answer: &str, answer: &str) -> Option<Status> {
    let (expected, given) = (term(model_answer)?, term(answer)?);
    if is_typo(&given, &expected) {
        Some(Status::Covered)
    } else {
        is_other_term(&given, &expected).then_some(Status::Missing)
    }
}

/// Takes back the model's credit for a key point whose number or term the answer has wrong.
pub fn veto(scored: &mut Scored, question: &Question, answer: &str, notation: &Notation) {
    let Solution::Text { model_answers, tolerance, .. } = &question.solution else { return };
    let known = format!("{} {}", question.prompt(), model_answers[scored.grade.model_answer].text);
    let mut grade = scored.grade.clone();
    for point in grade.key_points.iter_mut().filter(|point| point.points > 0.0) {
        if numeric::has_other_number(&question.prompt(), &point.text, &known, answer, *tolerance, notation)
            || has_other_term(&point.text, &known, answer)
        {
            point.set_status(Status::Contradicted);
            grade.doubt = None;
        }
    }
    if grade != scored.grade {
        scored.grade = grade.settled();
        scored.estimate = scored.estimate.min(scored.grade.share());
        scored.chance_correct = scored.chance_correct.min(scored.grade.share().floor());
    }
}

fn has_other_term(key_point: &str, known: &str, answer: &str) -> bool {
    let mentions = |text: &str, word: &str| text.unicode_words().any(|other| is_typo(other, word));
    key_point.unicode_words().count() <= MAX_TERM_WORDS
        && key_point.unicode_words().filter(|expected| !mentions(answer, expected)).any(|expected| {
            answer.unicode_words().any(|given| is_other_term(given, expected) && !mentions(known, given))
        })
}

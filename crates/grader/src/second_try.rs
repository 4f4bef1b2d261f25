//! A second try after an answer that was on its way.

use rehearse_bank::{Question, Status, Verdict};
use serde::Serialize;
use unicode_segmentation::UnicodeSegmentation;

use crate::function_words::is_function_word;
use crate::{Grade, GradeError, Grader, Mark, Reader, Segment};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct SecondTry {
    /// How many key points are still to be made.
    pub open: usize,
    /// Markdown.
    pub hint: String,
}

impl SecondTry {
    /// None where the solution should be shown at once.
    pub fn offer(question: &Question, grade: &Grade) -> Option<Self> {
        let is_on_its_way = matches!(grade.verdict, Verdict::Incomplete | Verdict::Contradictory);
        if grade.unsure || !is_on_its_way || question.model_answers().is_empty() {
            return None;
        }
        let open: Vec<_> = grade.key_points.iter().filter(|point| point.status != Status::Covered).collect();
        let spare = grade.needed.map_or(0, |needed| grade.key_points.len().saturating_sub(needed));
        let hint = question.hint.clone().or_else(|| Some(cue(&open.first()?.text)))?;
        Some(Self { open: open.len().saturating_sub(spare).max(1), hint })
    }
}

/// The start of a key point, stopping before it gives the point away: "The deck …", or "m…" for a single term.
fn cue(key_point: &str) -> String {
    let telling: Vec<_> = key_point.unicode_word_indices().filter(|(_, word)| !is_function_word(word)).collect();
    let start = match telling.get((telling.len() / 3).wrapping_sub(1)) {
        Some((at, word)) => format!("{} …", &key_point[..at + word.len()]),
        None => {
            let (at, word) = telling.first().copied().unwrap_or_default();
            let is_term = word.graphemes(true).count() > 3 && word.starts_with(char::is_alphabetic);
            format!("{}{}…", &key_point[..at], word.graphemes(true).next().filter(|_| is_term).unwrap_or_default())
        }
    };
    start.chars().flat_map(|c| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c])).collect()
}

impl<R: Reader> Grader<R> {
    /// Both tries read as one answer, in which the follow-up may also take back a mistake.
    pub async fn grade_second_try(
        &self,
        question: &Question,
        first: &str,
        follow_up: &str,
    ) -> Result<Grade, GradeError<R::Error>> {
        let mut together = self.grade(question, &format!("{first}\n{follow_up}")).await?;
        let mut alone = self.grade(question, follow_up).await?;
        if together.model_answer != alone.model_answer && alone.points > together.points {
            if !alone.evidence.is_empty() {
                alone.evidence.insert(0, Segment { text: format!("{first}\n"), mark: None, key_point: None });
            }
            return Ok(alone);
        }
        if together.model_answer == alone.model_answer {
            for (index, later) in alone.key_points.into_iter().enumerate() {
                if later.points > together.key_points[index].points {
                    together.key_points[index] = later;
                    let taken_back = |segment: &&mut Segment| {
                        (segment.mark, segment.key_point) == (Some(Mark::Contradicts), Some(index))
                    };
                    for segment in together.evidence.iter_mut().filter(taken_back) {
                        (segment.mark, segment.key_point) = (None, None);
                    }
                }
            }
        }
        Ok(together.settled())
    }
}

#[cfg(test)]
mod tests {
    use super::cue;

    #[test]
    fn a_cue_stops_before_the_point() {
        assert_eq!(cue("The deck expands when it warms."), "The deck …");
        assert_eq!(cue("In the mitochondria"), "In the m…");
        assert_eq!(cue("42"), "…");
    }
}

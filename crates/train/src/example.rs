//! One row of training data: what the model reads in one pass, and what is known about it.

use std::sync::Arc;

use rehearse_bank::{Status, Verdict};
use rehearse_grader::{Logits, Pass, Token, plan};
use rehearse_model::{Sequence, Tokenizer};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Example {
    /// The corpus or the kind of generated row.
    pub source: Arc<str>,
    /// The question's language, then the answer's if it is another: "en" or "en-de".
    pub lang: Arc<str>,
    /// With its context.
    pub question: Arc<str>,
    pub answer: String,
    pub key_points: Vec<Arc<str>>,
    /// On the strict scale, where a wrong answer gets 0.
    pub share: Option<f32>,
    pub label: Option<Verdict>,
    /// A letter per key point, as in the practice corpus.
    pub marks: Option<String>,
    #[serde(flatten)]
    pub teacher: Option<Logits>,
}

const MARKS: [char; 4] = ['y', 'h', 'x', 'n'];

pub fn parse_marks(marks: &str) -> Option<Vec<Status>> {
    marks.chars().map(|mark| Some(Status::ALL[MARKS.iter().position(|&known| known == mark)?])).collect()
}

impl Example {
    /// None unless there is a mark for each key point, which another teacher's file may not give.
    pub fn statuses(&self) -> Option<Vec<Status>> {
        parse_marks(self.marks.as_deref()?).filter(|statuses| statuses.len() == self.key_points.len())
    }

    /// The same row with these statuses, and the share and verdict that follow from them.
    pub fn marked(self, statuses: &[Status]) -> Self {
        Self {
            share: Some((statuses.iter().map(|status| status.credit()).sum::<f64>() / statuses.len() as f64) as f32),
            label: Some(Verdict::of(statuses)),
            marks: Some(statuses.iter().map(|&status| MARKS[status as usize]).collect()),
            teacher: None,
            ..self
        }
    }

    pub fn unmarked(self) -> Self {
        Self { share: None, label: None, marks: None, teacher: None, ..self }
    }

    pub fn with_answer(&self, answer: String) -> Self {
        Self { answer, ..self.clone() }
    }

    /// The value of `lang` for these two.
    pub fn languages(question: &str, answer: &str) -> Arc<str> {
        if question == answer { question.into() } else { format!("{question}-{answer}").into() }
    }

    pub fn answer_language(&self) -> &str {
        self.lang.rsplit('-').next().unwrap_or_default()
    }

    /// The passes that the grader would make of this row. Marks for the whole say nothing about a part, and go.
    pub fn passes(self, tokenizer: &Tokenizer) -> Vec<Self> {
        let answer = tokenizer.tokenize(&self.answer);
        let key_points: Vec<_> = self.key_points.iter().map(|text| tokenizer.tokenize(text)).collect();
        let (windows, groups) =
            (plan::windows(&self.answer, &answer), plan::groups(key_points.iter().map(Vec::as_slice).enumerate()));
        if windows.len() == 1 && groups.len() == 1 && groups[0].len() == key_points.len() {
            return vec![self];
        }
        let stretch = |text: &str, tokens: &[Token]| match tokens {
            [first, ..] => text[first.span.start..tokens[tokens.len() - 1].span.end].to_owned(),
            [] => String::new(),
        };
        let pass = |window, group: &Vec<plan::Piece>| Self {
            key_points: group
                .iter()
                .map(|piece| stretch(&self.key_points[piece.key_point], piece.tokens).into())
                .collect(),
            ..self.with_answer(stretch(&self.answer, window)).unmarked()
        };
        windows.iter().flat_map(|window| groups.iter().map(|group| pass(window, group))).collect()
    }

    /// Rows are cut for the student's tokenizer; another may make more tokens, of which the last are left out.
    pub fn sequence(&self, tokenizer: &Tokenizer) -> Sequence {
        let (question, answer) = (tokenizer.tokenize(&self.question), tokenizer.tokenize(&self.answer));
        let mut key_points: Vec<_> = self.key_points.iter().map(|text| tokenizer.tokenize(text)).collect();
        while key_points.iter().map(Vec::len).sum::<usize>() > plan::KEY_POINT_TOKENS {
            key_points.iter_mut().max_by_key(|tokens| tokens.len()).and_then(Vec::pop);
        }
        let pass = Pass {
            question: plan::question_tail(&question),
            answer: &answer[..answer.len().min(plan::ANSWER_TOKENS)],
            key_points: key_points.iter().map(Vec::as_slice).collect(),
        };
        Sequence::new(&pass, tokenizer)
    }
}

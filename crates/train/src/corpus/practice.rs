//! The practice corpus's format, which `data/README.md` describes.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rehearse_bank::{MarkedAnswer, Verdict};

use super::Answer;
use crate::{Example, parse_marks};

/// Separates the renderings of one text in a question's languages.
const TWIN: char = '¦';

/// Every `.txt` file in `folder`.
pub fn read(folder: &Path) -> Result<Vec<Answer>> {
    let mut paths: Vec<_> = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let mut answers = Vec::new();
    for path in paths {
        answers.extend(parse(&std::fs::read_to_string(&path)?).with_context(|| path.display().to_string())?);
    }
    Ok(answers)
}

#[derive(Default)]
struct Question<'a> {
    languages: Vec<&'a str>,
    text: &'a str,
    context: Option<&'a str>,
    key_points: Vec<(f64, &'a str)>,
}

pub fn parse(text: &str) -> Result<Vec<Answer>> {
    let (mut question, mut answers) = (Question::default(), Vec::new());
    for (index, line) in text.lines().enumerate() {
        read_line(line, &mut question, &mut answers).with_context(|| format!("line {}", index + 1))?;
    }
    Ok(answers)
}

fn read_line<'a>(line: &'a str, question: &mut Question<'a>, answers: &mut Vec<Answer>) -> Result<()> {
    match line.trim().split('|').collect::<Vec<_>>()[..] {
        [""] => {}
        ["Q", languages, _subject, text] => {
            *question = Question { languages: languages.split(TWIN).collect(), text, ..Question::default() }
        }
        ["C", context] => question.context = Some(context),
        ["P", points, text] => question.key_points.push((points.parse().context("the points are no number")?, text)),
        ["A", marks, language, text] => answers.push(question.answer(marks, 0, language, text)?),
        ["A", marks, text] => {
            ensure!(
                text.split(TWIN).count() == question.languages.len(),
                "the answer needs one rendering per language"
            );
            for (language, text) in question.languages.iter().zip(text.split(TWIN)) {
                for asked_in in 0..question.languages.len() {
                    answers.push(question.answer(marks, asked_in, language, text)?);
                }
            }
        }
        _ => bail!("not a Q, C, P or A line"),
    }
    Ok(())
}

impl Question<'_> {
    fn answer(&self, marks: &str, asked_in: usize, language: &str, text: &str) -> Result<Answer> {
        let statuses =
            parse_marks(marks).filter(|statuses| !statuses.is_empty() && statuses.len() == self.key_points.len());
        let statuses = statuses.context("the marks need one of y, h, n and x for each key point")?;
        let rendering = |text: &str| text.split(TWIN).nth(asked_in).unwrap_or(text).trim().to_owned();
        let key_points: Vec<_> =
            self.key_points.iter().map(|(points, text)| format!("{} ({points} P)", rendering(text))).collect();
        let asked = self.languages[asked_in];
        let row = MarkedAnswer {
            question_id: Some(format!("{} {}", self.text, self.key_points[0].1)),
            lang: Some(Example::languages(asked, language).to_string()),
            context: self.context.map(rendering),
            question: rendering(self.text),
            references: vec![key_points.join("\n")],
            answer: Some(text.trim().to_owned()),
            score: Some(
                self.key_points.iter().zip(&statuses).map(|((points, _), status)| points * status.credit()).sum(),
            ),
            max_points: Some(self.key_points.iter().map(|(points, _)| points).sum()),
            label: Some(Verdict::of(&statuses)),
            split: None,
        };
        Ok(Answer { row, marks: Some(marks.to_owned()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twins_pair_each_question_language_with_each_answer_language() {
        let answers =
            parse("Q|en¦de|Physics|Why? ¦ Warum?\nP|2|Heat ¦ Wärme\nP|1|Gaps ¦ Fugen\nA|yh|hot ¦ heiß").unwrap();
        let seen: Vec<_> =
            answers.iter().map(|answer| (answer.row.lang.as_deref().unwrap(), &*answer.row.question)).collect();
        assert_eq!(seen, [("en", "Why?"), ("de-en", "Warum?"), ("en-de", "Why?"), ("de", "Warum?")]);
        assert_eq!((answers[0].row.score, answers[0].row.max_points), (Some(2.5), Some(3.0)));
    }

    #[test]
    fn a_wrong_number_of_marks_names_its_line() {
        let error = parse("Q|en|Physics|Why?\nP|1|Heat\nA|yy|hot").unwrap_err();
        assert!(format!("{error:#}").starts_with("line 3: the marks need"));
    }

    #[test]
    fn the_whole_corpus_reads() {
        assert!(read(Path::new("../../data/practice")).unwrap().len() > 15_000);
    }
}

//! The steps around the model, driven by readers whose behaviour is known.

use std::assert_matches;
use std::hash::{DefaultHasher, Hash, Hasher};

use pollster::block_on;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rehearse_bank::{Question, Response, Responses, Status, Verdict};
use rehearse_grader::review::Report;
use rehearse_grader::{
    Calibration, Examples, Grade, GradeError, Grader, Logits, Mark, Pass, Reader, Reading, SecondTry, Token,
};

/// Reads whole words. A key point is covered when its last word is in the answer, unless after "not".
/// With `noise`, its logits are arbitrary instead.
struct Fake {
    noise: bool,
}

fn hash(value: impl Hash) -> u32 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish() as u32
}

impl Reader for Fake {
    type Error = !;

    fn tokenize(&self, text: &str) -> Vec<Token> {
        let token = |word: &str| Token {
            id: hash(word.trim_end_matches(['.', ',']).to_lowercase()),
            span: text.substr_range(word).unwrap().into(),
            is_unknown: word.contains('ж'),
        };
        text.split_whitespace().map(token).collect()
    }

    async fn read(&self, pass: &Pass<'_>) -> Result<Reading, !> {
        assert!(pass.question.len() + pass.answer.len() + pass.key_points.concat().len() + 4 <= 512);
        let ids: Vec<u32> = pass.answer.iter().map(|token| token.id).collect();
        let status = |point: &&[Token]| match ids.iter().position(|id| Some(*id) == point.last().map(|token| token.id))
        {
            Some(at) if at > 0 && ids[at - 1] == hash("not".to_owned()) => Status::Contradicted,
            Some(_) => Status::Covered,
            None => Status::Missing,
        };
        let statuses: Vec<Status> = pass.key_points.iter().map(status).collect();
        let logits = |salt: usize, class: usize| {
            std::array::from_fn(|at| {
                if self.noise {
                    (hash((&ids, salt, at)) % 80) as f32 / 10.0 - 4.0
                } else {
                    f32::from(at == class) * 6.0
                }
            })
        };
        let covered = statuses.iter().map(|status| status.credit()).sum::<f64>() / statuses.len() as f64;
        let vectors = |tokens: &[Token]| {
            tokens.iter().map(|token| (0..256).map(|at| (hash((token.id, at)) % 3) as f32 - 1.0).collect()).collect()
        };
        Ok(Reading {
            logits: Logits {
                score: if self.noise { logits(99, 0)[0] } else { 8.0 * covered as f32 - 4.0 },
                verdict: logits(98, Verdict::of(&statuses) as usize),
                key_points: statuses
                    .iter()
                    .enumerate()
                    .map(|(index, status)| logits(index, *status as usize))
                    .collect(),
            },
            answer: vectors(pass.answer),
            key_points: pass.key_points.iter().map(|tokens| vectors(tokens)).collect(),
        })
    }
}

fn grader(noise: bool) -> Grader<Fake> {
    Grader { reader: Fake { noise }, calibration: Calibration::default(), languages: vec!["en".into()] }
}

fn question(text: &str, model_answers: &[&str]) -> Question {
    Question::free_text(text, None, model_answers, None).unwrap()
}

fn bridge() -> Question {
    question("Why are there gaps?", &["The deck expands (2 points) Nothing cracks (1 point)"])
}

fn grade(question: &Question, answer: &str) -> Grade {
    block_on(grader(false).grade(question, answer)).unwrap()
}

fn marked(grade: &Grade, mark: Mark) -> Vec<&str> {
    grade.evidence.iter().filter(|segment| segment.mark == Some(mark)).map(|segment| &*segment.text).collect()
}

#[test]
fn evidence_shows_what_supports_what_is_extra_and_what_is_missing() {
    let grade = grade(&bridge(), "Steel expands. Bridges look lovely.");
    assert_eq!((grade.points, grade.verdict), (2.0, Verdict::Incomplete));
    assert_eq!(
        (marked(&grade, Mark::Supports), marked(&grade, Mark::Beyond)),
        (vec!["expands"], vec!["Bridges look lovely."])
    );
    assert_eq!(grade.key_points[1].evidence[0].mark, Some(Mark::Missing));
}

#[test]
fn a_key_point_in_the_last_sentence_of_600_words_is_found() {
    let answer = format!("It expands. {}And then it never cracks.", "This is more filler text. ".repeat(120));
    assert_eq!(grade(&bridge(), &answer).points, 3.0);
}

#[test]
fn the_best_alternative_counts() {
    let grade = grade(&question("Why?", &["It gets very hot", "It gets much longer"]), "it is longer now");
    assert_eq!((grade.points, grade.model_answer), (1.0, 1));
}

#[test]
fn any_three_of_five_earn_full_points_and_a_fourth_no_more() {
    let question =
        question("Name any three sources.", &["wind (1 P); sun (1 P); tides (1 P); rivers (1 P); wood (1 P)"]);
    assert_eq!(
        ["wind, wood", "wood, sun, tides", "wind, sun, tides, wood"].map(|answer| grade(&question, answer).points),
        [2.0, 3.0, 3.0]
    );
}

#[test]
fn labelled_sub_answers_count_only_for_their_own_part() {
    let question = question("a) Hot air? b) Cold air?", &["a) It rises (1 P) b) It sinks (1 P)"]);
    assert_eq!(["a) rises b) sinks", "a) sinks b) rises"].map(|answer| grade(&question, answer).points), [2.0, 0.0]);
}

#[test]
fn a_different_number_in_a_sentence_contradicts() {
    let question = question("When does it change?", &["At 100 °C water boils"]);
    let verdicts =
        ["at 90 °C it boils", "at 100°C it boils", "when hot it boils"].map(|answer| grade(&question, answer).verdict);
    assert_eq!(verdicts, [Verdict::Contradictory, Verdict::Correct, Verdict::Correct]);
}

#[test]
fn numbers_in_the_students_own_working_contradict_nothing() {
    let question = question("When does it change?", &["At 100 °C water boils"]);
    assert_eq!(
        grade(&question, "we saw 20 °C, then 60 °C, then 85 °C, and at last it boils").verdict,
        Verdict::Correct
    );
}

#[test]
fn an_unreadable_answer_is_unsure_and_not_zero() {
    let grade = grade(&bridge(), "жара жжёт железо");
    assert!(grade.unsure && grade.points > 0.0 && grade.share() < 0.5, "{grade:?}");
}

#[test]
fn a_second_try_adds_to_the_first_and_can_take_back_a_mistake() {
    let first = "It does not expands but nothing cracks";
    assert_eq!(SecondTry::offer(&bridge(), &grade(&bridge(), first)).map(|offer| offer.open), Some(1));
    assert_eq!(block_on(grader(false).grade_second_try(&bridge(), first, "Sorry, it expands")).unwrap().points, 3.0);
}

#[test]
fn overruling_a_key_point_settles_points_and_verdict() {
    let grade = grade(&bridge(), "It expands").overruled(1, Status::Covered);
    assert_eq!((grade.points, grade.verdict), (3.0, Verdict::Correct));
}

#[test]
fn an_overlong_answer_is_refused() {
    assert_matches!(
        block_on(grader(false).grade(&bridge(), &"a".repeat(20_001))),
        Err(GradeError::AnswerTooLong(20_001))
    );
}

#[test]
fn marked_answers_teach_a_wording_and_expose_a_slip() {
    let rows = [
        ("steel gets longer", 3.0),
        ("steel gets longer, I think", 3.0),
        ("the steel gets longer", 3.0),
        ("Steel gets longer!", 0.0),
        ("rain drains away", 0.0),
        ("for rain to drain", 0.0),
    ];
    let responses = rows.map(|(answer, mark)| Response {
        place: String::new(),
        question: 0,
        answer: answer.into(),
        mark: Some(mark),
    });
    let sheet = Responses { questions: vec![bridge()], responses: responses.into(), problems: vec![] };
    let assessed: Vec<_> =
        rows.iter().map(|(answer, _)| block_on(grader(false).assess(&bridge(), answer)).unwrap()).collect();

    let (examples, mut adapted, mut private) = (Examples::learn(&sheet, &assessed).0, bridge(), bridge());
    examples.apply(&mut adapted, true);
    assert!(grade(&adapted, "so steel gets longer").points > grade(&adapted, "so rain drains").points);
    examples.apply(&mut private, false);
    assert_eq!(private.adaptation.unwrap().exemplars, []);
    let report = Report::new(&sheet, &assessed, 0.3);
    assert!(
        report.slips.contains(&3) && report.inconsistent.contains(&(0, 3)),
        "{:?} {:?}",
        report.slips,
        report.inconsistent
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 600, ..Default::default() })]
    #[test]
    fn any_text_gets_one_consistent_grade(
        answer in r"(\PC{0,6}|[ \n.,=/-]|\d{1,4}|a\) |b\) |cm|%){0,25}",
        model_answer in r"(Any two of: )?(\w{1,6}[ .;] ?|\d{1,3}|\(\d P\) |Word\. ){1,20}",
        max_points in prop::option::of(prop::sample::select(vec![0.5, 1.0, 1.25, 3.0, 5.0, 100.0])),
        rescaled in prop::option::of(0.0..=1.0),
    ) {
        let Ok(question) = Question::free_text("Why?", None, &[model_answer], max_points) else { return Ok(()) };
        let grade = block_on(grader(true).grade(&question, &answer)).unwrap();
        prop_assert_eq!(&grade, &block_on(grader(true).grade(&question, &answer)).unwrap());
        prop_assert!(grade.evidence.is_empty() || grade.evidence.iter().map(|segment| &*segment.text).collect::<String>() == answer);

        let grade = rescaled.map_or(grade.clone(), |share| grade.rescaled(share));
        prop_assert!((0.0..=grade.max_points).contains(&grade.points));
        prop_assert!((grade.key_points.iter().map(|point| point.points).sum::<f64>() - grade.points).abs() < 1e-6, "{grade:?}");
        prop_assert_eq!(grade.verdict == Verdict::Correct, grade.points == grade.max_points, "{:?}", grade);
        prop_assert!(grade.verdict != Verdict::Incorrect || grade.points == 0.0);
        prop_assert!(grade.verdict != Verdict::Incomplete || grade.points > 0.0, "{grade:?}");
    }
}

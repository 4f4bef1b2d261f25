//! What is marked without the model.

use rehearse_bank::{Choice, Question, Solution, WrongAnswer};
use rehearse_grader::grade_exactly;

/// The share of the points, or `None` where the model has to decide.
fn share(question: &str, model_answer: &str, answer: &str) -> Option<f64> {
    grade_exactly(&Question::free_text(question, None, &[model_answer], None).unwrap(), answer)
        .map(|grade| grade.share())
}

#[track_caller]
fn expect(model_answer: &str, answers: &[&str], expected: Option<f64>) {
    for answer in answers {
        assert_eq!(
            share("What is the result here?", model_answer, answer),
            expected,
            "{answer:?} for {model_answer:?}"
        );
    }
}

#[test]
fn the_model_answer_in_any_case_spacing_or_quote_style_is_right() {
    expect("Ohm's law", &["Ohm’s law", "OHM'S  LAW.", " ohm´s law\n"], Some(1.0));
    expect("Größe (1 P) und Café (2 P)", &["GRÖSSE UND CAFE\u{301}", "Größe (1 P) und Café (2 P)"], Some(1.0));
    expect("+", &["+"], Some(1.0));
}

#[test]
fn nothing_and_the_question_itself_get_nothing() {
    expect("It expands in the heat.", &["", "  \n", "???", "what is the result here?"], Some(0.0));
}

#[test]
fn numbers_are_compared_as_numbers() {
    expect("0.823", &[".823", "0,823", "82.3%", "8.23e-1", "x = 0.823", "It is 0.8230."], Some(1.0));
    expect("0.823", &["0.283", "823", "-0.823", "0.823 or 0.5"], Some(0.0));
    expect("1/3", &["0.33", "⅓", "2/6", "33.3 %"], Some(1.0));
    expect("1/3", &["0.3", "3"], Some(0.0));
    expect("1,500", &["1500", "1 500", "1.500", "1.5 × 10^3"], Some(1.0));
    expect("1,500", &["1.5"], Some(0.0));
    expect("46 chromosomes", &["46", "There are 46 of them"], Some(1.0));
    expect("12", &["twelve", "3 * 4 = 12"], Some(1.0));
    expect("12", &["10 11 12 13", "twenty or 13"], Some(0.0));
    expect("12", &["not 12", "a dozen"], None);
    assert_eq!(share("Wie hoch ist die jährliche Abschreibung der Maschine?", "7.500 €", "7500 Euro"), Some(1.0));
}

#[test]
fn units_are_converted_and_a_missing_one_costs_half() {
    expect("25 cm", &["25cm", "0.25 m", "250 millimetres", "25 CM"], Some(1.0));
    expect("25 cm", &["25 m", "25 kg", "52 cm"], Some(0.0));
    expect("25 cm", &["25"], Some(0.5));
    expect("90 min", &["1,5 h"], Some(1.0));
    expect("6 weeks", &["42 calendar days"], None);
    expect("25 cm", &["52, I think", "52 I think"], Some(0.0));
    assert_eq!(share("How long is it, in cm?", "25 cm", "25"), Some(1.0));
}

#[test]
fn a_tolerance_widens_what_is_right() {
    expect("9.8 ± 0.1 m/s²", &["9.81 m/s^2", "9,7 m/s²"], Some(1.0));
    expect("9.8 ± 0.1 m/s²", &["10 m/s²"], Some(0.0));
    expect("about 300", &["310"], Some(1.0));
}

#[test]
fn a_typo_passes_and_another_term_does_not() {
    expect("photosynthesis", &["photosynthesys", "fotosynthesis", "photosnythesis", "The photosyntesis"], Some(1.0));
    expect("mitochondria", &["mitocondria", "mitochondrea"], Some(1.0));
    for (term, rival) in [
        ("meiosis", "mitosis"),
        ("hypertonic", "hypotonic"),
        ("alkene", "alkane"),
        ("nitrite", "nitrate"),
        ("efferent", "afferent"),
        ("má", "ma"),
        ("ข้าว", "ขาว"),
    ] {
        assert_ne!(share("Which one?", term, rival), Some(1.0), "{rival}");
    }
    expect("meiosis", &["mitosis"], Some(0.0));
    expect("hypertonic", &["hypotonic"], Some(0.0));
    expect("mitosis", &["Mitose", "cell division"], None);
}

#[test]
fn a_listed_wrong_answer_brings_its_feedback() {
    let mut question = Question::free_text("Capital of Australia?", None, &["Canberra"], None).unwrap();
    let Solution::Text { wrong_answers, .. } = &mut question.solution else { unreachable!() };
    wrong_answers.push(WrongAnswer { text: "Sydney".into(), feedback: Some("Only the largest.".into()) });
    let grade = grade_exactly(&question, "sydney").unwrap();
    assert_eq!((grade.points, grade.feedback.as_deref()), (0.0, Some("Only the largest.")));
}

#[test]
fn ticking_everything_earns_nothing() {
    let options = [("2", true), ("3", true), ("4", false)].map(|(text, correct)| Choice {
        text: text.into(),
        correct,
        feedback: None,
    });
    let question =
        Question::new("Primes?", None, 2.0, Solution::Choice { options: options.into(), multiple: true }).unwrap();
    assert_eq!(
        ["A, B", "b", "A, B, C", ""].map(|answer| grade_exactly(&question, answer).unwrap().points),
        [2.0, 1.0, 0.0, 0.0]
    );
}

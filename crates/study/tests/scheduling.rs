use rehearse_study::{Calendar, History, Outline, Review, Selection, Study};

const DAY: f64 = 86_400_000.0;

fn questions(texts: &[&str]) -> Vec<Outline> {
    let outline = |text: &&str| Outline {
        id: text.to_string(),
        topic: text[..1].to_owned(),
        text: text.to_string(),
        max_points: 1.0,
    };
    texts.iter().map(outline).collect()
}

fn history(text: &str, reviews: &[(f64, f64)]) -> History {
    let review = |&(day, share): &(f64, f64)| Review {
        at: day * DAY,
        share,
        missed: if share < 1.0 { vec!["heat".into()] } else { vec![] },
    };
    History { question_id: text.to_owned(), wording: text.to_owned(), reviews: reviews.iter().map(review).collect() }
}

fn on(day: f64, exam_day: Option<f64>) -> Calendar {
    Calendar { now: day * DAY, exam_at: exam_day.map(|day| day * DAY), utc_offset_minutes: 0.0 }
}

#[test]
fn due_questions_come_before_new_ones_and_new_ones_before_safe_ones() {
    let (study, _) = Study::open(
        questions(&["safe", "new", "failed"]),
        vec![history("safe", &[(0.0, 1.0)]), history("failed", &[(0.0, 0.0)])],
    );
    let next = |skip: &[&str]| {
        study.next(&Selection::Due, &on(0.5, None), &skip.iter().map(|id| id.to_string()).collect::<Vec<_>>())
    };
    assert_eq!(
        [next(&[]), next(&["failed"]), next(&["failed", "new"]), next(&["new", "safe", "failed"])],
        ["failed", "new", "safe", "new"].map(Some)
    );
}

#[test]
fn an_exam_brings_a_question_forward() {
    let (study, _) = Study::open(questions(&["a"]), vec![history("a", &[(0.0, 1.0), (2.0, 1.0)])]);
    assert_eq!([study.progress(&on(9.0, None)).overall.due, study.progress(&on(9.0, Some(10.0))).overall.due], [0, 1]);
}

#[test]
fn a_mended_typo_keeps_the_history_and_another_question_does_not_get_it() {
    let histories =
        vec![history("Why do brigdes have joints?", &[(0.0, 1.0)]), history("Why do leaves fall?", &[(0.0, 1.0)])];
    let (study, edits) = Study::open(questions(&["Why do stars twinkle?", "Why do bridges have joints?"]), histories);
    assert_eq!(edits, [("Why do brigdes have joints?".to_owned(), "Why do bridges have joints?".to_owned())]);
    assert_eq!(study.progress(&on(1.0, None)).overall.practised, 1);
}

#[test]
fn overruling_replaces_the_review() {
    let (mut study, _) = Study::open(questions(&["a"]), vec![history("a", &[(0.0, 0.0), (1.0, 0.0)])]);
    study.record("a", history("a", &[(1.0, 1.0)]).reviews);
    let progress = study.progress(&on(1.0, None));
    assert_eq!(progress.days.iter().map(|day| (day.attempts, day.mastery)).collect::<Vec<_>>(), [(1, 0.0), (1, 1.0)]);
    assert_eq!((progress.most_missed[0].missed, progress.most_missed[0].attempts), (1, 2));
}

#[test]
fn an_exam_takes_the_topics_in_turn() {
    let (study, _) = Study::open(questions(&["a1", "a2", "a3", "a4", "b1", "b2", "c1"]), vec![]);
    let drawn = study.draw_exam(&["a".into(), "b".into()], 4, 7);
    assert_eq!(["a", "b", "c"].map(|topic| drawn.iter().filter(|id| id.starts_with(topic)).count()), [2, 2, 0]);
}

//! Sheets as people really save them, and our own exports.

use std::assert_matches;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rehearse_bank::import::{self, Column, Error, Import};
use rehearse_bank::{Choice, Course, Draft, WrongAnswer, export};

const CLEAN: &str = "question,model answer,points\nWann?,Um 9:00; nicht später,1.5\nWas wächst?,Die Größe,2\n";

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Import {
    import::read(name, bytes.as_ref(), None).unwrap()
}

#[test]
fn other_ways_of_saving_give_the_same_bank() {
    let utf16: Vec<u8> =
        format!("\u{feff}{}", CLEAN.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let german = "Frage;Musterlösung;Punkte\r\nWann?;\"Um 9:00; nicht später\";1,5\r\nWas wächst?;Die Größe;2\r\n";
    let variants: [Vec<u8>; 9] = [
        CLEAN.replace(',', "|").into(),
        utf16,
        encoding_rs::WINDOWS_1252.encode(german).0.into(),
        format!("sep=;\n{german}").into(),
        format!("Biology 101,,\n\n{}", CLEAN.replace('\n', "\n,,\n")).into(),
        "POINTS,Model_Answer,Question \r1.5 points,Um 9:00; nicht später,Wann?\r2,Die Größe,Was wächst?".into(),
        "1,Wann?,Um 9:00; nicht später,1.5\n2,Was wächst?,Die Größe,2".into(),
        CLEAN.replace("Die Größe", "<strong>Die Größe</strong>&nbsp;").into(),
        r#"{"question": "Wann?", "references": ["Um 9:00; nicht später"], "max_points": 1.5}
           {"question": "Was wächst?", "answer": "Die Größe", "points": 2}"#
            .into(),
    ];
    let expected = read("a.csv", CLEAN).course.bank().0.questions;
    assert_eq!(expected.iter().map(|question| question.max_points).collect::<Vec<_>>(), [1.5, 2.0]);
    for variant in variants {
        assert_eq!(
            read("a.csv", &variant).course.bank().0.questions,
            expected,
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn a_bad_row_is_reported_with_its_number_while_the_others_load() {
    let import =
        read("a.csv", "question,answer,points\n\nA?,\"two\nlines\",1\nB?,b,lots\nC?,,1\nD?,d, and more,1\nE?,e,\n");
    let (bank, unready) = import.course.bank();
    let places: Vec<_> =
        import.skipped.iter().chain(&unready).map(|skipped| (&*skipped.place, &skipped.reason[..10])).collect();
    assert_eq!(
        (bank.questions.len(), places),
        (2, vec![("row 4", "the points"), ("row 6", "it has mor"), ("row 5", "needs a mo")])
    );
}

#[test]
fn unclear_columns_are_asked_about() {
    let sheet = b"Why?,Heat,Think of summer\nHow?,Slowly,Think of snails\n";
    assert_matches!(import::read("a.csv", sheet, None), Err(Error::AmbiguousColumns { .. }));
    let import = import::read("a.csv", sheet, Some(&[Column::Question, Column::Answer, Column::Hint])).unwrap();
    assert_eq!(import.course.drafts[1].hint, "Think of snails");
}

#[test]
fn an_unclosed_quote_does_not_swallow_the_rest_silently() {
    assert_matches!(import::read("a.csv", b"question,answer\nA?,\"open\nB?,b\n", None), Err(Error::UnclosedQuote(2)));
}

#[test]
fn options_are_marked_by_letter_or_text() {
    let drafts = read("a.csv", "question,option A,option B,option C,answer\nOne?,x,,z,C\nTwo?,x,y,z,z\nSo?,,,,FALSE\n")
        .course
        .drafts;
    let right: Vec<_> = drafts.iter().map(|draft| draft.options.iter().position(|option| option.correct)).collect();
    assert_eq!(right, [Some(1), Some(2), Some(1)]);
}

#[test]
fn ids_survive_reordering_and_a_mended_model_answer() {
    let ids = |sheet| {
        read("a.csv", sheet).course.bank().0.questions.into_iter().map(|question| question.id).collect::<Vec<_>>()
    };
    let (before, after) = (ids("question,answer\nA?,a\nB?,b\nB?,c"), ids("question,answer\nB?,c\nB?,b\nA?,mended"));
    assert_eq!(before, after.into_iter().rev().collect::<Vec<_>>());
    assert_ne!(before[1], before[2]);
}

fn text() -> impl Strategy<Value = String> {
    r"[a-zä=+#*>\[]([a-zß ,;:|<>/\\(){}]|\n|\n\n|\n# |\nHint: |\n- \[x\] |</b>|```){0,12}[a-z?]"
}

fn draft() -> impl Strategy<Value = Draft> {
    let wrong = (text(), prop::option::of(text())).prop_map(|(text, feedback)| WrongAnswer { text, feedback });
    let option = (text(), any::<bool>(), prop::option::of(text())).prop_map(|(text, correct, feedback)| Choice {
        text,
        correct,
        feedback,
    });
    let solution = (
        prop::collection::vec(text(), 0..3),
        prop::collection::vec(wrong, 0..3),
        prop::collection::vec(option, 2..4),
        any::<[bool; 2]>(),
    );
    ("[A-C]?", [text(), text(), text(), text()], prop::option::of(1..9u8), solution).prop_map(
        |(topic, [question, context, hint, suggestion], points, solution)| {
            let draft = Draft {
                topic,
                question,
                context,
                hint,
                suggestion,
                points: points.map(|points| f64::from(points) / 4.0),
                ..Draft::default()
            };
            match solution {
                (_, _, options, [true, multiple]) => Draft { options, multiple, ..draft },
                (model_answers, wrong_answers, ..) => Draft { model_answers, wrong_answers, ..draft },
            }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, ..Default::default() })]
    #[test]
    fn an_exported_course_comes_back_unchanged(drafts in prop::collection::vec(draft(), 1..5)) {
        let with_image = read("Cells.md", "## See ![a cell](data:image/png;base64,AAEC)\n=1+1").course;
        let mut course = Course { drafts: [drafts, with_image.drafts].concat(), ..with_image };
        course.drafts.iter_mut().for_each(|draft| draft.place.clear());
        for (name, bytes) in [("a.xlsx", export::xlsx(&course).unwrap()), ("a.md", export::markdown(&course).into_bytes())] {
            let mut again = read(name, bytes).course;
            again.drafts.iter_mut().for_each(|draft| draft.place.clear());
            prop_assert_eq!(&again, &course, "{}", name);
        }
    }

    #[test]
    fn no_text_makes_an_importer_panic(text in r#"(\PC{0,5}|[\n\t,;"{}=~#%]|::|### |question|answer|\{\{c1::|\}\}|<b>|</b>|!\[\]\(|\\\(){0,40}"#) {
        for name in ["a.csv", "a.txt", "a.gift", "a.md", "a.jsonl"] {
            if let Ok(Import { course, .. }) = import::read(name, text.as_bytes(), None) {
                let (bank, unready) = course.bank();
                prop_assert_eq!(bank.questions.len() + unready.len(), course.drafts.len());
            }
        }
    }
}

//! What Moodle, Canvas, Anki and Quizlet export.

use std::assert_matches;
use std::io::{Cursor, Write};

use rehearse_bank::import::{self, Error, Import, answer_sheet};
use rehearse_bank::{Flaw, Question, review_export};

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Import {
    import::read(name, bytes.as_ref(), None).unwrap()
}

fn pairs(import: &Import) -> Vec<(&str, String)> {
    import.course.drafts.iter().map(|draft| (&*draft.question, draft.model_answers.join("|"))).collect()
}

#[test]
fn gift_is_read_as_moodle_reads_it() {
    let import = read(
        "a.txt",
        "$CATEGORY: $course$/top/Maths\n\n::T::Time: is x = \\[ y \\]? {=yes =%50%maybe =ja}\n\nPi? {#3.14:0.01}\n\nOdd? {~2 =3#Right}\n\nPair {=a -> b =c -> d}",
    );
    assert_eq!(
        pairs(&import),
        [("Time: is x = \\[ y \\]?", "yes|ja".into()), ("Pi?", "3.14 ± 0.01".into()), ("Odd?", String::new())]
    );
    assert_eq!(
        (&*import.course.drafts[2].topic, import.course.drafts[2].options[1].correct, &*import.skipped[0].place),
        ("Maths", true, "line 9")
    );
}

#[test]
fn moodle_xml_brings_images_and_keeps_notes_for_markers_private() {
    let mut import = read(
        "a.xml",
        r#"<quiz><question type="essay"><questiontext format="html"><text><![CDATA[<p>Is \(a<b\)? <img src="@@PLUGINFILE@@/a%20b.png" alt="plot"><img src="https://example.org/c.png"></p>]]></text>
        <file name="a b.png" encoding="base64">AAEC</file></questiontext><graderinfo><text>Be kind</text></graderinfo></question><question type="stack"/></quiz>"#,
    );
    let (path, draft) = (import.course.media.keys().next().unwrap(), &mut import.course.drafts[0]);
    assert_eq!(draft.question, format!("Is \\(a<b\\)? ![plot]({path})[image missing: c.png]"));
    assert_eq!((draft.to_question(), import.skipped.len()), (Err(Flaw::OnlySuggestion), 1));
    draft.accept_suggestion();
    assert_eq!(draft.model_answers, ["Be kind"]);
}

#[test]
fn anki_text_survives_a_spreadsheet_and_keeps_a_whole_formula() {
    let import = read(
        "a.csv",
        "#separator:Comma,,\n#html:true,,\nArea {{c1::\\(\\frac{a}{b^{2}}\\)}} here,,\nCell?,<b>mitosis</b>&nbsp;,\n",
    );
    assert_eq!(pairs(&import), [("Area \\[…\\] here", "\\(\\frac{a}{b^{2}}\\)".into()), ("Cell?", "mitosis".into())]);
}

#[test]
fn quizlet_definitions_span_lines_and_may_hold_semicolons() {
    for text in ["cat\ta pet\nit purrs; often\ndog\tit barks\n", "cat\ta pet\nit purrs; often;dog\tit barks;"] {
        assert_eq!(pairs(&read("a.txt", text)), [("cat", "a pet\nit purrs; often".into()), ("dog", "it barks".into())]);
    }
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(contents).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_quiz_that_is_twice_in_a_cartridge_comes_in_once() {
    let quiz = br#"<questestinterop><assessment title="Week 1"><item><presentation><material><mattext>Capital?</mattext></material><response_str/></presentation>
        <resprocessing><respcondition><conditionvar><varequal>Bern</varequal></conditionvar><setvar>100</setvar></respcondition></resprocessing></item></assessment></questestinterop>"#;
    assert_eq!(
        pairs(&read("a.imscc", zip(&[("q1/assessment_qti.xml", quiz), ("non_cc_assessments/q1.xml.qti", quiz)]))),
        [("Capital?", "Bern".into())]
    );
}

#[test]
fn absurd_input_is_refused() {
    assert_matches!(
        import::read("a.xml", format!("<quiz>{}", "<a>".repeat(100_000)).as_bytes(), None),
        Err(Error::TooDeep)
    );
    let mut bomb = zip(&[("xl/workbook.xml", b"x")]);
    let directory = bomb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[directory + 24..][..4].copy_from_slice(&600_000_000u32.to_le_bytes());
    assert_matches!(import::read("a.xlsx", &bomb, None), Err(Error::UnpacksTooLarge));
    assert_matches!(
        import::read("a.apkg", &zip(&[("collection.anki2", b"SQLite format 3\0")]), None),
        Err(Error::Unreadable(_))
    );
}

fn bank() -> Vec<Question> {
    ["Why?", "How?"].map(|text| Question::free_text(text, None, &["Heat"], Some(4.0)).unwrap()).into()
}

#[test]
fn moodles_responses_take_their_marks_from_its_grades() {
    let responses = "Nachname;Vorname;Bewertung/4,00;Antwort 1;Antwort 2\nA;Ada;3,00;heiß;=1+1\nB;Bo;1,00;kalt;-\n";
    let grades = "Nachname;Vorname;Bewertung/4,00;F 1 /2,00;F 2 /2,00\nB;Bo;1,00;gut;-\nA;Ada;3,00;1,50;2,50\nGesamtdurchschnitt;;2,00;1,00;1,00\n";
    let sheet = answer_sheet::read(&[responses.as_bytes(), grades.as_bytes()], &bank()).unwrap();
    let read: Vec<_> = sheet
        .responses
        .responses
        .iter()
        .map(|response| (response.question, &*response.answer, response.mark))
        .collect();
    assert_eq!(read, [(0, "heiß", Some(3.0)), (1, "=1+1", None), (0, "kalt", None), (1, "", None)]);
    assert_eq!(sheet.responses.problems.iter().map(|problem| &*problem.place).collect::<Vec<_>>(), ["E3", "D2"]);

    let suggestions = vec![["1", "incomplete", ""].map(String::from); 4];
    let csv = String::from_utf8(review_export::csv(&sheet.with_suggestions(suggestions, &[])).unwrap()).unwrap();
    assert_eq!(csv.lines().nth(1), Some("A;Ada;3,00;heiß;'=1+1;1;incomplete;;1;incomplete;"));
}

#[test]
fn numbered_answers_are_not_guessed_onto_a_bank_of_another_size() {
    let sheet = answer_sheet::read(&[b"Name,Response 1\nAda,hot\n"], &bank()).unwrap().responses;
    assert_eq!((sheet.responses.len(), sheet.problems.len()), (0, 1));
}

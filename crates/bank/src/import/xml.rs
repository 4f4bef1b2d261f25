//! What the XML formats share.

use quick_xml::events::Event;
use roxmltree::{Document, Node, ParsingOptions};

use super::{Error, Import, Result, moodle, qti, rich_text};

pub const MAX_DEPTH: usize = 200;

pub fn read(import: &mut Import, text: &str) -> Result<()> {
    let document = parse(text)?;
    let root = document.root_element();
    match root.tag_name().name() {
        "quiz" => moodle::read(import, root),
        "questestinterop" => qti::read(import, root, "", rich_text::NO_FILES),
        other => {
            return Err(Error::Unreadable(format!(
                "this XML is neither Moodle's nor QTI 1.2: it starts with <{other}>"
            )));
        }
    }
    Ok(())
}

pub fn parse(text: &str) -> Result<Document<'_>> {
    // The tree parser recurses, so the depth is measured first with one that does not.
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(text), 0usize);
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) if depth == MAX_DEPTH => return Err(Error::TooDeep),
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            // Entities that expand to entities can blow a small file up.
            Ok(Event::DocType(_)) if text.contains("<!ENTITY") => {
                return Err(Error::Unreadable("the XML defines its own entities".to_owned()));
            }
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    Ok(Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() })?)
}

pub fn children<'a, 'xml>(parent: Node<'a, 'xml>, name: &'static str) -> impl Iterator<Item = Node<'a, 'xml>> {
    parent.children().filter(move |node| node.has_tag_name(name))
}

pub fn descendants<'a, 'xml>(parent: Node<'a, 'xml>, name: &'static str) -> impl Iterator<Item = Node<'a, 'xml>> {
    parent.descendants().filter(move |node| node.has_tag_name(name))
}

/// The text of the first child called `name`.
pub fn child_text<'a>(parent: Node<'a, '_>, name: &'static str) -> &'a str {
    children(parent, name).next().and_then(|node| node.text()).unwrap_or_default().trim()
}

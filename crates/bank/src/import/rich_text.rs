//! HTML to Markdown or plain text, with maths kept as it is and images moved into the course.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use regex_lite::Captures;
use sha2::{Digest, Sha256};

use crate::draft::MISSING_IMAGE;
use crate::{Course, Draft, pattern};

/// Finds a file that came with the questions, by its name.
pub type Files<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;
pub const NO_FILES: Files = &|_| None;

const IMAGE_TYPES: [&str; 7] = ["png", "jpg", "jpeg", "gif", "webp", "svg", "avif"];
const MAX_IMAGE_BYTES: usize = 20 << 20;
/// The converter recurses, so a text with more tags than this is read as plain text.
const MAX_OPEN_TAGS: usize = 1500;
/// From Unicode's private use area.
const PLACEHOLDER: char = '\u{e000}';

pub fn markdown(html: &str) -> String {
    let (html, formulas) = set_maths_aside(html);
    let converter = htmd::HtmlToMarkdown::builder().skip_tags(vec!["script", "style", "head"]).build();
    let converted = (html.matches('<').count() < MAX_OPEN_TAGS).then(|| converter.convert(&html).ok()).flatten();
    put_maths_back(&converted.unwrap_or_else(|| plain(&html)), formulas).replace('\u{a0}', " ").trim().to_owned()
}

pub fn plain(html: &str) -> String {
    let (html, formulas) = set_maths_aside(html);
    let html = pattern!(r"(?is)<script.*?</script>|<style.*?</style>|<!--.*?-->").replace_all(&html, "");
    let stripped = pattern!(r#"<(/?[a-zA-Z][a-zA-Z0-9:]*)(?:"[^"]*"|[^>"])*>"#).replace_all(&html, |tag: &Captures| {
        match &*tag[1].to_lowercase() {
            "li" => "\n- ",
            "br" | "p" | "/p" | "div" | "/div" | "tr" | "/ul" | "/ol" | "/h1" | "/h2" | "/h3" => "\n",
            "td" | "th" => " ",
            "sup" => "^",
            _ => "",
        }
    });
    let text = put_maths_back(&html_escape::decode_html_entities(&stripped), formulas);
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Converting would escape a formula's backslashes and take its "<" for a tag.
fn set_maths_aside(html: &str) -> (String, Vec<String>) {
    let mut formulas = Vec::new();
    let html = pattern!(r"(?s)\\\(.+?\\\)|\\\[.+?\\\]|\$\$.+?\$\$").replace_all(html, |formula: &Captures| {
        let formula = pattern!(r"</?(?:br|div|p|span)\b[^>]*>").replace_all(&formula[0], " ");
        formulas.push(html_escape::decode_html_entities(&formula).into_owned());
        format!("{PLACEHOLDER}{}{PLACEHOLDER}", formulas.len() - 1)
    });
    (html.into_owned(), formulas)
}

fn put_maths_back(text: &str, formulas: Vec<String>) -> String {
    let formula = |found: &Captures| {
        found[1].parse().ok().and_then(|index: usize| formulas.get(index).cloned()).unwrap_or_default()
    };
    pattern!(r"\x{e000}(\d+)\x{e000}").replace_all(text, formula).into_owned()
}

/// Whether a cell holds markup left by an editor. In a question about markup, tags are the subject and stay.
fn is_html(text: &str, question: &str) -> bool {
    text.contains(['<', '&'])
        && pattern!(r"(?i)</(p|b|i|u|em|strong|span|div|li|su[bp]|font|td)>|<br ?/?>|<img |&nbsp;").is_match(text)
        && !pattern!(r"(?i)\b(html|xml|css|dom|markup|tags?)\b").is_match(&plain(question))
}

/// A model answer from a cell that may hold HTML.
pub fn model_answer_text(text: &str, question: &str) -> String {
    if is_html(text, question) { plain(text) } else { text.to_owned() }
}

/// Converts the cells of a draft that hold HTML, and gathers its images.
pub fn tidy(mut draft: Draft, course: &mut Course, files: Files) -> Draft {
    let question = draft.question.clone();
    for text in rich_fields(&mut draft).filter(|text| is_html(text, &question)) {
        *text = markdown(text);
    }
    for text in draft.model_answers.iter_mut().chain(draft.wrong_answers.iter_mut().map(|wrong| &mut wrong.text)) {
        *text = model_answer_text(text, &question);
    }
    gather_images(draft, course, files)
}

fn rich_fields(draft: &mut Draft) -> impl Iterator<Item = &mut String> {
    let options = draft.options.iter_mut().flat_map(|option| [Some(&mut option.text), option.feedback.as_mut()]);
    let feedback = draft.wrong_answers.iter_mut().map(|wrong| wrong.feedback.as_mut());
    [&mut draft.context, &mut draft.question, &mut draft.hint, &mut draft.explanation]
        .into_iter()
        .chain(options.chain(feedback).flatten())
}

/// Points each image at its copy in the course, or says that it is missing. A site loads nothing from elsewhere.
pub fn gather_images(mut draft: Draft, course: &mut Course, files: Files) -> Draft {
    for text in rich_fields(&mut draft).filter(|text| text.contains("![")) {
        let image = pattern!(r#"!\[((?:\\.|[^\]\\])*)\]\((?:<([^>]*)>|((?:\\.|[^)\s\\])*))(?:\s+"[^"]*")?\)"#);
        *text = image
            .replace_all(text, |image: &Captures| {
                let source = image.get(2).or(image.get(3)).map_or("", |source| source.as_str()).replace('\\', "");
                let (name, bytes) = match pattern!(r"^data:image/(\w+)[^,]*;base64,").captures(&source) {
                    Some(data) => {
                        (format!("embedded.{}", &data[1]), BASE64_STANDARD.decode(&source[data[0].len()..]).ok())
                    }
                    None if source.starts_with("data:") => ("embedded".to_owned(), None),
                    None => {
                        let name =
                            source.split('?').next().and_then(|path| path.rsplit('/').next()).unwrap_or_default();
                        let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy().into_owned();
                        let bytes = course.media.get(&source).map(|bytes| bytes.to_vec()).or_else(|| files(&name));
                        (name, bytes)
                    }
                };
                match bytes.and_then(|bytes| store_image(course, &name, bytes)) {
                    Some(path) => format!("![{}]({path})", &image[1]),
                    None => format!("{MISSING_IMAGE}: {name}]"),
                }
            })
            .into_owned();
    }
    draft
}

/// Adds an image under a name made of its hash, and returns that path.
pub fn store_image(course: &mut Course, name: &str, bytes: Vec<u8>) -> Option<String> {
    let extension = name.rsplit('.').next()?.to_lowercase();
    (IMAGE_TYPES.contains(&&*extension) && bytes.len() <= MAX_IMAGE_BYTES).then(|| {
        let path = format!("media/{}.{extension}", hex::encode(&Sha256::digest(&bytes)[..8]));
        course.media.insert(path.clone(), bytes.into());
        path
    })
}

pub fn from_base64(text: &str) -> Option<Vec<u8>> {
    BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).ok()
}

//! The files of a site.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use rehearse_bank::Bank;
use rehearse_model::package::{File, Manifest, Source};
use serde::Serialize;
use serde_bytes::ByteBuf;
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::scorm;

/// Paths and contents, in the order in which to publish them.
pub type Files = Vec<(String, Vec<u8>)>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no question is ready, so there is nothing to publish")]
    NoQuestions,
    #[error("{0} would be larger than 20 MiB, which static hosts refuse; split the course")]
    TooLarge(String),
    #[error(transparent)]
    Model(#[from] rehearse_model::Error),
    #[error("the app's files are damaged")]
    App(#[from] serde_json::Error),
    #[error("cannot write the zip")]
    Zip(#[from] zip::result::ZipError),
}

pub struct Site<'a> {
    pub bank: &'a Bank,
    pub media: &'a BTreeMap<String, ByteBuf>,
    pub scorm: bool,
}

impl Site<'_> {
    /// The `app`'s files with the course's, and the model's for the bank's languages.
    pub async fn files<S: Source + ?Sized, E>(&self, app: Files, manifest: Manifest, model: &S) -> Result<Files, E>
    where
        E: From<S::Error> + From<Error>,
    {
        let manifest = manifest.with_languages(&self.bank.languages).map_err(Error::Model)?;
        let mut files = Files::new();
        for file in manifest.files() {
            files.push((format!("model/{}", file.name), model.fetch(file).await?));
        }
        Ok(self.complete(files, app, &manifest)?)
    }

    fn complete(&self, mut files: Files, app: Files, manifest: &Manifest) -> Result<Files, Error> {
        #[derive(Serialize)]
        struct Published<'a> {
            #[serde(flatten)]
            bank: &'a Bank,
            scorm: bool,
        }
        if self.bank.questions.is_empty() {
            return Err(Error::NoQuestions);
        }
        let bank = serde_json::to_string(&Published { bank: self.bank, scorm: self.scorm })?;
        // An image of a question that was removed or is not ready stays private.
        let used: std::collections::HashSet<&str> =
            rehearse_bank::pattern!(r"media/\w+\.\w+").find_iter(&bank).map(|path| path.as_str()).collect();
        let images = self.media.iter().filter(|(path, _)| used.contains(path.as_str()));
        let mut course: Files = images
            .map(|(path, bytes)| (path.clone(), if path.ends_with(".svg") { inert_svg(bytes) } else { bytes.to_vec() }))
            .collect();
        course.extend([
            (format!("model/{}", Manifest::FILE_NAME), manifest.to_json()),
            ("bank.json".to_owned(), bank.into_bytes()),
        ]);

        // The service worker keeps these for offline use, and updates when this list changes.
        let revisions: Vec<Value> = course
            .iter()
            .map(|(url, contents)| json!({ "url": url, "revision": File::describe("", contents).sha256 }))
            .collect();
        course.push((
            "course-files.js".to_owned(),
            format!("self.COURSE_FILES = {};\n", Value::from(revisions)).into_bytes(),
        ));
        files.extend(course);
        for (path, contents) in app {
            let titled = self.titled(&path, contents)?;
            files.push((path, titled));
        }
        if self.scorm {
            files.push(("imsmanifest.xml".to_owned(), scorm::manifest(&self.bank.title, &files).into_bytes()));
        }
        match files.iter().find(|(_, contents)| contents.len() > File::MAX_BYTES) {
            Some((path, _)) => Err(Error::TooLarge(path.clone())),
            None => Ok(files),
        }
    }

    fn titled(&self, path: &str, contents: Vec<u8>) -> Result<Vec<u8>, Error> {
        let title = Some(self.bank.title.trim()).filter(|title| !title.is_empty()).unwrap_or("Rehearse");
        Ok(match path {
            "index.html" => String::from_utf8_lossy(&contents)
                .replace("<title>Rehearse</title>", &format!("<title>{}</title>", html_escape::encode_text(title)))
                .into_bytes(),
            "manifest.webmanifest" => {
                let mut manifest: Value = serde_json::from_slice(&contents)?;
                manifest["name"] = title.into();
                serde_json::to_vec(&manifest)?
            }
            _ => contents,
        })
    }
}

/// An SVG opened in its own tab could run script on the site's origin. As an image inside another, it never can.
fn inert_svg(svg: &[u8]) -> Vec<u8> {
    use base64::Engine;
    let text = String::from_utf8_lossy(svg);
    let root = rehearse_bank::pattern!(r"<svg[^>]*>").find(&text).map_or("", |root| root.as_str());
    let sizes = rehearse_bank::pattern!(r#"\s(width|height|viewBox)=["']([\w\s.,%-]*)["']"#).captures_iter(root);
    let sizes: BTreeMap<String, String> = sizes.map(|size| (size[1].to_owned(), size[2].to_owned())).collect();
    let corner: Vec<&str> = sizes
        .get("viewBox")
        .map_or(Vec::new(), |area| area.split([' ', ',']).filter(|part| !part.is_empty()).collect());
    let [x, y] = [0, 1].map(|index| corner.get(index).copied().unwrap_or("0"));
    let sizes: String = sizes.iter().map(|(name, value)| format!(r#" {name}="{value}""#)).collect();
    let data = base64::prelude::BASE64_STANDARD.encode(svg);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg"{sizes}><image x="{x}" y="{y}" width="100%" height="100%" href="data:image/svg+xml;base64,{data}"/></svg>"#).into_bytes()
}

pub fn zip(files: &Files) -> Result<Vec<u8>, Error> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        let method = if path.ends_with(".bin") { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        writer.start_file(path, SimpleFileOptions::default().compression_method(method))?;
        writer.write_all(contents).map_err(zip::result::ZipError::Io)?;
    }
    Ok(writer.finish()?.into_inner())
}

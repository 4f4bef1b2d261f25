//! The manifest of a SCORM 1.2 package, with the site as its one lesson.

use html_escape::{encode_double_quoted_attribute, encode_text};

use crate::Files;

pub fn manifest(title: &str, files: &Files) -> String {
    let title = encode_text(&title.replace(char::is_control, " ")).into_owned();
    let listed: String = files
        .iter()
        .map(|(path, _)| format!("      <file href=\"{}\"/>\n", encode_double_quoted_attribute(path)))
        .collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="rehearse" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="practice" identifierref="site">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="site" type="webcontent" adlcp:scormtype="sco" href="index.html">
{listed}    </resource>
  </resources>
</manifest>
"#
    )
}

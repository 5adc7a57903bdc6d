//! YAML and JSON files, read as kubectl reads them: [`decode()`] the bytes, [`split()`] the text, [`parse`] each part.
//!
//! ```
//! use crdc_document::yaml;
//!
//! let text = yaml::decode(b"a: 1\n---\nenabled: no\n".to_vec())?;
//! let parts = yaml::split(&text);
//! let mut doc = crdc_document::Document::new();
//! let root = yaml::parse(&mut doc, &text, &parts[1])?.root.unwrap();
//! assert_eq!(doc.node(root).to_json(), r#"{"enabled":false}"#);
//!
//! let offset = parts[1].range.start + doc.node(root).offset();
//! assert_eq!(yaml::Lines::new(&text).locate(&text, offset).line, 3);
//! # Ok::<(), crdc_document::SyntaxError>(())
//! ```

mod decode;
mod false_space;
mod hints;
mod lines;
mod parser;
pub mod print;
mod secrets;
mod split;
#[cfg(test)]
mod tests;

pub use decode::decode;
pub use false_space::FalseSpace;
pub use lines::{Lines, Location, WITHHELD};
pub use secrets::mentions_secret;
use split::Format;
pub use split::{Part, split};

use crate::{Document, Id, Limit, MAX_BYTES, SyntaxError, Tag};

/// What one [`Part`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parsed {
    /// `None` if the part is empty, null or only comments.
    pub root: Option<Id>,
    /// The file offset of content that kubectl silently never reads: after `...`, after a top-level `{...}`,
    /// or indented less than the document's first line.
    pub dropped: Option<usize>,
}

/// Replaces the contents of `doc` with one part of `text`.
///
/// The offsets of nodes count from `part.range.start`; those in the result count from the start of `text`.
pub fn parse(doc: &mut Document, text: &str, part: &Part) -> Result<Parsed, SyntaxError> {
    doc.clear();
    let start = part.range.start;
    let source = text.get(part.range.clone()).ok_or_else(|| SyntaxError::new(0, "the part is not from this text"))?;
    if source.len() > MAX_BYTES {
        return Err(SyntaxError::new(start, "the document is larger than the limit of 256 MiB"));
    }
    let in_text = |failure: SyntaxError| SyntaxError::new(start + failure.offset, failure.message);
    let Parsed { root, dropped } =
        parse_source(doc, source, part.format).map_err(|failure| in_text(hints::with_hint(source, failure)))?;
    if root.is_some_and(|root| doc.node(root).tag() == Tag::String)
        && let Some(failure) = hints::manifest_as_text(source)
    {
        return Err(in_text(failure));
    }
    Ok(Parsed { root: root.filter(|&root| !doc.node(root).is_null()), dropped: dropped.map(|offset| start + offset) })
}

fn parse_source(doc: &mut Document, source: &str, format: Format) -> Result<Parsed, SyntaxError> {
    match format {
        Format::Yaml => parser::parse(doc, source),
        Format::Json => parse_json(doc, source),
        Format::JsonOrYaml => parse_json(doc, source).or_else(|as_json| {
            // kubectl finds a number too large only after it has settled on JSON.
            if as_json.limit == Some(Limit::Number) {
                return Err(as_json);
            }
            doc.clear();
            // The reader that got further is the one the author had in mind.
            parser::parse(doc, source)
                .map_err(|as_yaml| if as_yaml.offset > as_json.offset { as_yaml } else { as_json })
        }),
        Format::BadSeparator => {
            doc.store(source);
            let content = source.strip_prefix("---").unwrap_or(source).trim_start();
            Err(SyntaxError::new(source.len() - content.len(), "only a comment may follow `---` on its line"))
        }
    }
}

fn parse_json(doc: &mut Document, source: &str) -> Result<Parsed, SyntaxError> {
    let root = doc.parse_json_str(source)?;
    doc.convert_floats(sent_as_integer);
    Ok(Parsed { root: Some(root), dropped: None })
}

/// kubectl writes a whole float without a fraction, so the server reads an integer.
fn sent_as_integer(float: f64) -> Option<i64> {
    match float.abs() {
        _ if float.fract() != 0.0 => None,
        ..9e15 => Some(float as i64),
        // Only the digits that identify the float are written; the rest are zeros.
        ..1e19 => float.to_string().parse().ok(),
        _ => None,
    }
}

mod files;
mod kubectl;
mod limits;
mod positions;

use crdc_testkit::for_mutations;

use super::{Lines, parse, split};
use crate::{Document, SyntaxError};

/// The documents of `text` as JSON.
fn read(text: &str) -> Result<Vec<String>, SyntaxError> {
    let (mut doc, mut documents) = (Document::new(), Vec::new());
    for part in split(text) {
        let root = parse(&mut doc, text, &part)?.root;
        documents.extend(root.map(|root| doc.node(root).to_json()));
    }
    Ok(documents)
}

#[test]
fn mutations_never_panic_and_keep_offsets_in_range() {
    let cases = kubectl::cases();
    let accepted = cases.iter().filter(|case| case["message"].is_null());
    let mut seeds: Vec<_> = accepted.filter_map(|case| case["text"].as_str()).collect();
    seeds.extend(["{\"a\": [1.0, \"\\\"\"]} {}\n{\"b\": 2}", "---\na: 1\n...\n%YAML 1.1\n--- # note\nb: 2\n"]);
    let pieces =
        " ;\n;\n  ;\t;\r;: ;- ;? ;#;,;[;];{;};\";';\\;|;>+;&p ;*p;!;!!int ;<<: ;%;\n---;\n...\n;é;\u{2028};\u{FEFF};\0";
    let mut doc = Document::new();
    for_mutations(&seeds, &pieces.split(';').collect::<Vec<_>>(), |text| {
        let (lines, mut end) = (Lines::new(text), 0);
        for part in split(text) {
            assert!(end <= part.range.start, "{text:?}");
            end = part.range.end;
            let offsets = match parse(&mut doc, text, &part) {
                Err(error) => vec![error.offset],
                Ok(parsed) => {
                    let trees = parsed.root.iter().flat_map(|&root| doc.node(root).descendants());
                    let offsets = trees.chain(doc.duplicates()).flat_map(|node| [node.offset(), node.key_offset()]);
                    offsets.map(|offset| part.range.start + offset).chain(parsed.dropped).collect()
                }
            };
            for offset in offsets {
                assert!((part.range.start..=end).contains(&offset) && text.is_char_boundary(offset), "{text:?}");
                let location = lines.locate(text, offset);
                assert!(location.caret <= location.excerpt.chars().count(), "{text:?}");
            }
        }
    });
}

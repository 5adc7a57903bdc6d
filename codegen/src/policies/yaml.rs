//! Trees as a stream of YAML documents.

use crdc_document::Document;
use crdc_document::yaml::print;

use crate::tree::Tree;

pub fn stream<'a>(documents: impl Iterator<Item = &'a Tree>) -> String {
    let mut out = String::new();
    for document in documents {
        let mut doc = Document::new();
        let root = doc.parse_json_str(&document.to_json()).expect("a tree is within the limits of a document");
        out.push_str("---\n");
        print::write_value(&mut out, doc.node(root), 0);
    }
    out
}

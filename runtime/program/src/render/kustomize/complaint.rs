//! What kustomize says of a build that failed, less the secrets that it quotes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crdc_document::secret::is_secret_object;
use crdc_document::yaml::mentions_secret;
use crdc_document::{Document, Node, yaml};
use crdc_manifests::lists::expand;
use crdc_manifests::redaction::Redaction;

use crate::input::kustomization::{PATCH_FIELDS, items};
use crate::input::{kustomization, read_plain_file};

/// On one line. `files` are those that the build reads, as far as they are known.
pub(super) fn retell(said: &str, files: &HashSet<PathBuf>, has_charts: bool) -> String {
    // Notices of deprecated fields start with `#`.
    let lines: Vec<_> = said.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let mut secrets = Secrets::default();
    files.iter().for_each(|file| secrets.add_file(file));
    let has_remote_base = files.iter().any(|file| !file.exists() && !file.to_string_lossy().contains('\n'));
    if secrets.0.is_empty() && !has_charts && !has_remote_base {
        return lines.join(" ");
    }
    // What follows the error's own line is a dump of YAML, where a value may stand in a form that no file has.
    let is_error = |line: &&&str| line.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("error:"));
    let mut error = lines.iter().find(is_error).or(lines.first()).map(|line| (*line).to_owned()).unwrap_or_default();
    Redaction::of(&secrets.0).apply(&mut error);
    if lines.len() > 1 {
        error.push_str(" (the rest is not shown, since it may quote a Secret)");
    }
    error
}

#[derive(Default)]
struct Secrets(HashSet<String>);

impl Secrets {
    fn add_file(&mut self, file: &Path) {
        let Some(source) = read_plain_file(file) else { return };
        if !kustomization::has_its_name(file) {
            return self.add_documents(&source.text);
        }
        let mut doc = Document::new();
        for part in yaml::split(&source.text) {
            match yaml::parse(&mut doc, &source.text, &part).map(|parsed| parsed.root) {
                Ok(Some(root)) => self.add_kustomization(doc.node(root), file),
                Ok(None) => {}
                Err(_) => self.add_documents(&source.text[part.range]),
            }
        }
    }

    fn add_kustomization(&mut self, root: Node<'_>, file: &Path) {
        for generator in items(root, "secretGenerator") {
            self.add_generator(generator, file);
        }
        let plugins = ["generators", "transformers"];
        for entry in PATCH_FIELDS.iter().chain(&plugins).flat_map(|field| items(root, field)) {
            let written = entry.get("patch").or(entry.get("path")).unwrap_or(entry).as_str().unwrap_or_default();
            let in_file = read_plain_file(&file.with_file_name("").join(written));
            let text = in_file.as_ref().map_or(written, |source| &source.text);
            if entry.get("target").is_some_and(is_secret_object) {
                self.add_words(text);
            } else {
                self.add_documents(text);
            }
        }
    }

    fn add_generator(&mut self, generator: Node<'_>, file: &Path) {
        for literal in generator.get("literals").into_iter().flat_map(Node::descendants).filter_map(Node::as_str) {
            self.add_assignment(literal);
        }
        for name in items(generator, "envs").chain(generator.get("env")).filter_map(Node::as_str) {
            let path = file.with_file_name("").join(name);
            let bytes = if path.is_file() { std::fs::read(path).unwrap_or_default() } else { Vec::new() };
            for line in
                bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.starts_with(b"#"))
            {
                self.add_assignment(&String::from_utf8_lossy(line));
                // Go prints a line that is not UTF-8 as numbers.
                self.0.insert(line.iter().map(u8::to_string).collect::<Vec<_>>().join(" "));
            }
        }
        // Even one without a value that is known here makes a Secret.
        self.0.insert(String::new());
    }

    fn add_assignment(&mut self, text: &str) {
        self.add_value(text.split_once('=').map_or(text, |(_, value)| value));
        // A value whose name was forgotten may itself end in `=`.
        self.0.insert(text.to_owned());
    }

    fn add_documents(&mut self, text: &str) {
        if !mentions_secret(text) {
            return;
        }
        let mut doc = Document::new();
        let mut objects = Vec::new();
        for part in yaml::split(text) {
            let Ok(parsed) = yaml::parse(&mut doc, text, &part) else {
                self.add_words(&text[part.range]);
                continue;
            };
            expand(&mut doc, parsed.root, &mut objects);
            for object in objects.iter().map(|&id| doc.node(id)) {
                self.add_object(object);
            }
        }
    }

    fn add_object(&mut self, object: Node<'_>) {
        if !is_secret_object(object) && !mentions_secret(&object.to_json()) {
            return;
        }
        let annotations = object.get("metadata").and_then(|metadata| metadata.get("annotations"));
        let fields = ["data", "stringData", "literals", "patch", "value"].iter().filter_map(|name| object.get(name));
        let operations = object.children().filter_map(|operation| operation.get("value"));
        for value in fields.chain(annotations).chain(operations).flat_map(Node::descendants) {
            match value.as_str() {
                Some(text) => self.add_value(text),
                None if value.as_f64().is_some() => self.add_value(&value.to_json()),
                None => {}
            }
        }
    }

    fn add_value(&mut self, text: &str) {
        self.0.extend(text.lines().chain([text]).map(|line| line.trim().trim_matches(['"', '\'']).to_owned()));
    }

    /// For text in which it is not known what is secret.
    fn add_words(&mut self, text: &str) {
        let is_syntax = |letter: char| "\"'{}[],*&!".contains(letter);
        let words = text.split_whitespace().map(|word| word.trim_matches(is_syntax));
        let values = words.filter(|word| !word.ends_with(':') && word.contains(char::is_alphanumeric));
        for value in values {
            // An alias, as which a password may be read, ends at the first sign.
            let alias = value.split(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter)).take(1);
            self.0.extend(alias.chain([value]).map(str::to_owned));
        }
    }
}

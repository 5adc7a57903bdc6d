//! A `Conversion` document as it is written.

use crdc_core::support::convert::IDENTITY;
use crdc_document::path::steps;

use crate::diagnostics::{Place, Report};
use crate::fields::Fields;
use crate::model::conversion::Path;
use crate::rust_syntax;
use crate::tree::Tree;

/// In front of a path, it stands for any object that both versions have.
const ANYWHERE: &str = "**";

pub struct Document<'t> {
    pub at: Place,
    pub crds: Vec<(&'t str, Place)>,
    /// `from` and `to`. A document that only says `elsewhere` has none.
    pub versions: Option<[(&'t str, Place); 2]>,
    pub entries: Vec<Entry<'t>>,
}

/// An item of `fields`.
pub struct Entry<'t> {
    pub at: Place,
    pub json: String,
    /// `from` and `to`, of which it has at least one.
    pub ends: [Option<End>; 2],
    pub is_anywhere: bool,
    pub how: How<'t>,
}

pub struct End {
    pub path: Path,
    pub at: Place,
}

pub enum How<'t> {
    Plain,
    List,
    Seconds,
    Entries {
        key: &'t str,
        value: Option<&'t str>,
    },
    Values(&'t Tree),
    /// `up` and `down`.
    Cel([Option<&'t Tree>; 2]),
    /// The path of a Rust module.
    Hook(&'t str),
}

#[derive(Clone, Copy)]
enum As {
    List,
    Seconds,
    Entries,
}

const CODECS: [(&str, As); 3] = [("list", As::List), ("seconds", As::Seconds), ("entries", As::Entries)];

impl<'t> Document<'t> {
    pub fn read(tree: &'t Tree, report: &mut Report) -> Option<Self> {
        if tree.text("apiVersion") != "crdc/v1" {
            report.error(tree.at, "this crdc reads a Conversion only with `apiVersion: crdc/v1`");
            return None;
        }
        let mut fields = Fields::new(tree, "a conversion", report);
        fields.only(&["apiVersion", "kind", "metadata", "crd", "from", "to", "fields", "elsewhere"]);
        fields.require("crd");
        fields.string_or_strings("crd");
        let written = tree.get("crd")?;
        let names = std::iter::once(written).chain(written.items());
        let crds = names.filter_map(|name| Some((name.as_str()?, name.at))).collect();
        if fields.flag("elsewhere") {
            for key in ["from", "to", "fields"].into_iter().filter(|key| tree.get(key).is_some()) {
                fields.reject(key, format!("`{key}` cannot stand beside `elsewhere: true`"));
            }
            return Some(Self { at: tree.at, crds, versions: None, entries: Vec::new() });
        }
        let [from, to] = ["from", "to"].map(|key| fields.required_text(key).map(|name| (name, fields.place(key))));
        let entries = fields.list("fields").iter().filter_map(|entry| Entry::read(entry, report)).collect();
        Some(Self { at: tree.at, crds, versions: Some([from?, to?]), entries })
    }

    pub fn is_about(&self, crd: &str) -> bool {
        self.crds.iter().any(|(name, _)| *name == crd)
    }
}

impl<'t> Entry<'t> {
    fn read(tree: &'t Tree, report: &mut Report) -> Option<Self> {
        let mistakes = report.count();
        let mut fields = Fields::new(tree, "an entry of `fields`", report);
        fields.only(&["from", "to", "as", "key", "value", "values", "up", "down", "hook"]);
        let mut ends = ["from", "to"].map(|key| read_end(&mut fields, key));
        let how = read_how(&mut fields);
        let anywhere: Vec<_> = ends.iter().flatten().map(|end| end.path[0] == ANYWHERE).collect();
        let mistake = match (anywhere.as_slice(), &how) {
            _ if report.count() > mistakes => return None,
            ([], _) => "an entry of `fields` needs `from` or `to`",
            ([a, b], _) if a != b => "`**` must start both `from` and `to`, or neither",
            ([_], How::Cel([up, down])) if up.is_some() == ends[0].is_some() || down.is_some() == ends[1].is_some() => {
                "with `to` alone an entry takes only `up`, and with `from` alone only `down`"
            }
            ([_], How::List | How::Seconds | How::Entries { .. } | How::Values(_)) => {
                "an entry with `as` or `values` needs both `from` and `to`"
            }
            _ => {
                if anywhere[0] {
                    ends.iter_mut().flatten().for_each(|end| _ = end.path.remove(0));
                }
                return Some(Self { at: tree.at, json: tree.to_go_json(), ends, is_anywhere: anywhere[0], how });
            }
        };
        report.error(tree.at, mistake);
        None
    }
}

fn read_end(fields: &mut Fields<'_, '_>, key: &str) -> Option<End> {
    let path: Path = steps(fields.str(key)?).map(str::to_owned).collect();
    let mistake = match path.first() {
        Some(first) if IDENTITY.contains(&first.as_str()) => format!("`{first}` is the same in every version"),
        Some(first) if first != ANYWHERE || path.len() > 1 => return Some(End { path, at: fields.place(key) }),
        _ => format!("`{key}` must be the path of a field, such as `spec.size`"),
    };
    fields.reject(key, mistake);
    None
}

fn read_how<'t>(fields: &mut Fields<'t, '_>) -> How<'t> {
    let tree = fields.tree;
    let expressions = ["up", "down"].map(|key| fields.str(key).and(tree.get(key)));
    let codec = fields.choice("as", &CODECS).map(|codec| match codec {
        As::List => How::List,
        As::Seconds => How::Seconds,
        As::Entries => {
            How::Entries { key: fields.required_text("key").unwrap_or_default(), value: fields.str("value") }
        }
    });
    for key in ["key", "value"] {
        if fields.has(key) && !matches!(codec, Some(How::Entries { .. })) {
            fields.reject(key, format!("`{key}` belongs to `as: entries`"));
        }
    }
    let hook = fields.str("hook");
    if hook.is_some_and(|path| !is_module_path(path)) {
        fields.reject("hook", "`hook` must be the full path of a Rust module, such as `crate::hooks::routes`");
    }
    let cel = expressions.iter().any(Option::is_some).then_some(How::Cel(expressions));
    let mut ways = [codec, fields.map("values").map(How::Values), cel, hook.map(How::Hook)].into_iter().flatten();
    let how = ways.next().unwrap_or(How::Plain);
    if ways.next().is_some() {
        fields.report.error(tree.at, "an entry takes only one of `as`, `values`, `hook`, and `up` with `down`");
    }
    how
}

fn is_module_path(text: &str) -> bool {
    let is_plain = text.chars().all(|letter| letter.is_ascii_alphanumeric() || matches!(letter, '_' | ':'));
    is_plain && rust_syntax::is_path(text)
}

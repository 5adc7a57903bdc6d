//! An *extractor* is the Go function that takes a reference's value from its target.

use std::collections::HashMap;
use std::path::PathBuf;

use crdc_codegen::diagnostics::Error;
use heck::ToLowerCamelCase;

use super::read;

pub(super) const UNKNOWN: &str = "unknown";
const ID: &str = "status.atProvider.id";

/// The provider's own, by name, each with the path that it reads.
pub(super) struct Extractors(HashMap<String, String>);

impl Extractors {
    pub fn among(files: &[PathBuf]) -> Result<Self, Error> {
        let mut paths = HashMap::new();
        for file in
            files.iter().filter(|file| !file.file_name().unwrap_or_default().to_string_lossy().starts_with("zz_"))
        {
            for function in read(file)?.split("\nfunc ").skip(1) {
                let function = function.split("\n}").next().unwrap_or_default();
                let Some((signature, body)) = function.split_once('\n') else { continue };
                if let Some((name, _)) = signature.split_once("()").filter(|_| signature.contains("ExtractValueFn")) {
                    let path = path_read_by(body).unwrap_or(UNKNOWN);
                    // Namesakes in two packages count only if they agree.
                    let known = paths.entry(name.to_owned()).or_insert_with(|| path.to_owned());
                    if known != path {
                        *known = UNKNOWN.to_owned();
                    }
                }
            }
        }
        Ok(Self(paths))
    }

    /// `call` is such as `common.ARNExtractor()`. The first three are Crossplane's and Upjet's own.
    pub fn value(&self, call: &str) -> String {
        let (function, arguments) = call.trim_end_matches(')').split_once('(').unwrap_or((call, ""));
        let name = function.rsplit('.').next().unwrap_or_default();
        match (name, arguments.split_once(',')) {
            _ if let Some(path) = self.0.get(name) => path.clone(),
            ("ExternalName", _) => "external-name".to_owned(),
            ("ExtractResourceID", _) => ID.to_owned(),
            ("ExtractParamPath", Some((attribute, is_observed))) => {
                let part = if is_observed.trim() == "true" { "status.atProvider" } else { "spec.forProvider" };
                let steps: Vec<_> = attribute.trim_matches('"').split('.').map(str::to_lower_camel_case).collect();
                if attribute.contains('[') { UNKNOWN.to_owned() } else { format!("{part}.{}", steps.join(".")) }
            }
            _ => UNKNOWN.to_owned(),
        }
    }
}

/// `None` unless all that the body does is to return one field, or else nothing.
fn path_read_by(body: &str) -> Option<&str> {
    let returned = body.lines().filter_map(|line| line.trim().strip_prefix("return "));
    let returned: Vec<_> = returned.filter(|value| *value != "\"\"" && !value.starts_with("func(")).collect();
    match returned[..] {
        [value] if value.split_once('.').is_some_and(|(_, method)| method == "GetID()") => Some(ID),
        [variable] => {
            let start = format!("{variable}, err := ");
            let read = body.lines().find_map(|line| line.trim().strip_prefix(&start))?;
            read.split_once(".GetString(\"")?.1.strip_suffix("\")")
        }
        _ => None,
    }
}

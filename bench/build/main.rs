//! Compiles the CRDs of each suite in `CRDC_BENCH_SUITES`, for crdc and for jsonschema's macro.

mod structs;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use serde_json::{Value, json};

/// The macro's code for a whole large suite takes too long to compile, so it gets only the smaller ones.
const MOST_SCHEMA_BYTES_FOR_MACRO: usize = 400 << 10;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=CRDC_BENCH_SUITES");
    println!("cargo::rerun-if-env-changed=PATH");
    let out = env::var("OUT_DIR")?;
    let mut items = String::new();
    let mut suites = String::new();
    let mut structs = structs::Table::default();
    for (number, folder) in env::split_paths(&env::var_os("CRDC_BENCH_SUITES").unwrap_or("..".into())).enumerate() {
        let module = format!("suite_{number}");
        let flags = fs::read_to_string(folder.join("flags")).unwrap_or_default();
        let dialect = if flags.contains("--dialect none") { crdc::Dialect::None } else { crdc::Dialect::Auto };
        let config = crdc::Config::new(folder.join("crds")).dialect(dialect);
        config.clone().validators_only().out_name(&module).build()?;
        writeln!(items, "mod {module} {{ include!(\"{out}/{module}/mod.rs\"); }}")?;

        let crds = plain_crds(&config)?;
        structs.add(number, &config, &crds, Path::new(&out))?;
        let schemas = schemas(&crds);
        let path = Path::new(&out).join(format!("{module}.json"));
        fs::write(&path, serde_json::to_string(&schemas)?)?;
        let mut macros = String::new();
        let mut distinct = Vec::new();
        for schema in schemas.iter().map(|kind| kind["schema"].to_string()) {
            let position = distinct.iter().position(|known| *known == schema).unwrap_or(distinct.len());
            if position == distinct.len() {
                distinct.push(schema);
            }
            write!(macros, "Macro{number}x{position}::is_valid,")?;
        }
        if distinct.iter().map(String::len).sum::<usize>() > MOST_SCHEMA_BYTES_FOR_MACRO {
            macros.clear();
            distinct.clear();
        }
        for (position, schema) in distinct.iter().enumerate() {
            let options = "draft = Draft4, methods = { validate = false, iter_errors = false, evaluate = false }";
            writeln!(
                items,
                "#[jsonschema_macro::validator(schema = {schema:?}, {options})] struct Macro{number}x{position};"
            )?;
        }
        write!(
            suites,
            "Compiled {{ folder: {folder:?}, dialect: crdc::Dialect::{dialect:?}, validator: &{module}::VALIDATOR, schemas: {path:?}, macros: &[{macros}] }},"
        )?;
    }
    fs::write(Path::new(&out).join("structs.rs"), structs.source())?;
    Ok(fs::write(
        Path::new(&out).join("suites.rs"),
        format!("{items}\npub static COMPILED: &[Compiled] = &[{suites}];"),
    )?)
}

/// As a generated crate holds them.
fn plain_crds(config: &crdc::Config) -> Result<Vec<Value>, Box<dyn Error>> {
    let files = config.generate_module()?.files;
    let texts = files.iter().filter(|(path, _)| path.ends_with(".json"));
    Ok(texts.map(|(_, text)| serde_json::from_str(text)).collect::<Result<_, _>>()?)
}

/// That of each served version.
fn schemas(crds: &[Value]) -> Vec<Value> {
    let mut schemas = Vec::new();
    for spec in crds.iter().map(|crd| &crd["spec"]) {
        for version in spec["versions"].as_array().into_iter().flatten().filter(|version| version["served"] == true) {
            let api_version = format!(
                "{}/{}",
                spec["group"].as_str().unwrap_or_default(),
                version["name"].as_str().unwrap_or_default()
            );
            let schema = without_descriptions(&version["schema"]["openAPIV3Schema"]);
            schemas.push(json!({"apiVersion": api_version, "kind": spec["names"]["kind"], "schema": schema}));
        }
    }
    schemas
}

fn without_descriptions(value: &Value) -> Value {
    let kept = |(key, value): &(&String, &Value)| *key != "description" || !value.is_string();
    match value {
        Value::Object(object) => {
            object.iter().filter(kept).map(|(key, value)| (key.clone(), without_descriptions(value))).collect()
        }
        other => other.clone(),
    }
}

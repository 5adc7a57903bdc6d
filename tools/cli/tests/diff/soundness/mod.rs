//! Seeded changes to CRDs. Whenever `diff` finds that one breaks nothing, seeded objects go to both validators.

mod crds;
mod keywords;
mod objects;

use std::collections::BTreeSet;

use crdc::Config;
use crdc::crdc_runtime::{Release, Request, Validator};
use crdc::diff::{Diff, Level};
use crdc_sample::Sampler;
use crdc_testkit::Random;
use serde_json::Value;
use tempfile::TempDir;

const OBJECTS: usize = 100;
const SAMPLES: usize = 20;
/// Each update starts from the last that was allowed, so it can reach what no create does.
const UPDATES: usize = 4;

struct Inputs {
    nothing: TempDir,
    release: Release,
}

impl Inputs {
    fn config(&self, crd: &Value) -> Config {
        Config::new(self.nothing.path()).input_text("crd.json", crd.to_string()).kubernetes(self.release)
    }

    /// `None` if the CRD has a mistake.
    fn link(&self, crd: &Value) -> Option<&'static Validator> {
        Some(self.config(crd).link().ok()?.validator)
    }

    /// Makes the change, unless that leaves a mistake, and gives its name.
    fn try_to(&self, crd: &mut Value, change: impl FnOnce(&mut Value) -> String) -> Option<String> {
        let mut changed = crd.clone();
        let name = change(&mut changed);
        if changed == *crd || self.link(&changed).is_none() {
            return None;
        }
        *crd = changed;
        Some(name)
    }
}

#[test]
fn what_diff_lets_pass_breaks_no_object() {
    let seed = std::env::var("CRDC_SEED").map_or(1, |seed| seed.parse::<u64>().unwrap());
    let releases: Vec<_> = Release::all().collect();
    let mut changed = BTreeSet::new();
    let mut stored = 0;
    let mut faults = Vec::new();
    for round in 0..Random::rounds(500) {
        let random = &mut Random(seed << 32 | round as u64);
        let inputs = Inputs { nothing: TempDir::new().unwrap(), release: releases[round % releases.len()] };
        let mut old = crds::crd(random);
        if inputs.link(&old).is_none() {
            continue;
        }
        let places = crds::neighbourhood(&old, random);
        for _ in 0..random.below(8) {
            inputs.try_to(&mut old, |crd| crds::constrain(crd, &places, random));
        }
        let mut new = old.clone();
        for _ in 0..=random.below(3) {
            changed.extend(inputs.try_to(&mut new, |crd| crds::change(crd, &places, random)));
        }
        if new == old || Diff::new(inputs.config(&old), inputs.config(&new)).run().unwrap().reaches(Level::Possible) {
            continue;
        }
        let pair = Pair { old: inputs.link(&old).unwrap(), new: inputs.link(&new).unwrap() };
        match pair.try_objects(&old, random) {
            Ok(count) => stored += count,
            Err(fault) => {
                let [old, new] = [&old, &new].map(|crd| &crd["spec"]["versions"]);
                faults.push(format!("round {round}, on {}: {fault}\nold: {old}\nnew: {new}\n", inputs.release));
            }
        }
    }
    assert!(faults.is_empty(), "diff is silent on {} breaks:\n{}", faults.len(), faults.join("\n"));
    assert!(stored > 5_000, "only {stored} objects were stored");
    for sort in keywords::SORTS {
        for name in keywords::keywords(sort).as_object().unwrap().keys() {
            assert!(changed.contains(name), "`{name}` was never changed");
        }
    }
}

struct Pair {
    old: &'static Validator,
    new: &'static Validator,
}

impl Pair {
    /// How many objects the old side stored, or else the request that came to harm.
    fn try_objects(&self, old_crd: &Value, random: &mut Random) -> Result<usize, String> {
        let root = crds::root_schema(old_crd);
        let mut count = 0;
        // Samples meet the rules that objects drawn by type seldom do.
        let sampler = Sampler::new(self.old.kinds().next().unwrap(), &old_crd.to_string()).unwrap();
        let mut objects: Vec<_> =
            (0..SAMPLES).map_while(|_| sampler.sample(random.below(1 << 30) as u64).ok()).collect();
        objects.extend((0..OBJECTS).map(|_| objects::object(root, random).to_string()));
        for json in objects {
            let created = self.compare(Request::create(json.as_bytes()), &json, root);
            let Some(mut stored) = created.map_err(|harm| format!("{json} {harm}"))? else { continue };
            count += 1;
            for _ in 0..UPDATES {
                let before = stored.to_string();
                let json = objects::edited(&stored, root, random).to_string();
                let request = match random.below(6) {
                    0 => Request::update_status(json.as_bytes(), before.as_bytes()),
                    1 | 2 => Request::update(json.as_bytes(), before.as_bytes()).by(crds::EXEMPT_USER),
                    _ => Request::update(json.as_bytes(), before.as_bytes()),
                };
                let updated =
                    self.compare(request, &json, root).map_err(|harm| format!("{before} to {json} {harm}"))?;
                stored = updated.unwrap_or(stored);
            }
        }
        Ok(count)
    }

    /// What the old side stores, if it keeps the object whole. The error says what the new side does instead.
    fn compare(&self, request: Request<'_>, json: &str, root: &Value) -> Result<Option<Value>, String> {
        let verdict = self.old.review(request);
        let is_whole = !verdict.warnings.iter().any(|warning| warning.starts_with("unknown field"));
        let Ok(stored) = verdict.object else { return Ok(None) };
        if !is_whole || stored.matches("null").count() != json.matches("null").count() {
            return Ok(None);
        }
        let now = self.new.review(request).object.map_err(|refusal| format!("is refused: {refusal}"))?;
        let [stored, now] = [stored, now].map(|json| serde_json::from_str::<Value>(&json).unwrap());
        if keeps(&stored, &now, root) { Ok(Some(stored)) } else { Err(format!("is stored as {now}, not {stored}")) }
    }
}

/// Whether `now` is `stored`, but for members that the old `schema` does not know.
fn keeps(stored: &Value, now: &Value, schema: &Value) -> bool {
    match (stored, now) {
        (Value::Object(members), Value::Object(others)) => {
            for (name, other) in others {
                let known = schema["properties"].get(name).or(schema.get("additionalProperties"));
                let is_kept = match members.get(name) {
                    Some(member) => keeps(member, other, known.unwrap_or(&Value::Null)),
                    None => known.is_none(),
                };
                if !is_kept {
                    return false;
                }
            }
            members.keys().all(|name| others.contains_key(name))
        }
        (Value::Array(items), Value::Array(others)) => {
            items.len() == others.len()
                && items.iter().zip(others).all(|(item, other)| keeps(item, other, &schema["items"]))
        }
        _ => stored == now,
    }
}

//! Whole objects of one kind.

use std::sync::OnceLock;

use crdc_core::Validator;
use crdc_core::tooling::Kind;
use crdc_document::{Document, Node, path};

use crate::error::{Obstacle, SampleError};
use crate::judge::{Objection, Write};
use crate::maker::{Maker, Searches, Steer};
use crate::recipe::Recipe;
use crate::shrink;
use crate::value::{Key, Value};

/// Each has half the optional fields of the one before.
const ATTEMPTS: usize = 6;
/// Of what only the whole object shows, such as a rule's cost or a scale path.
const REPAIRS: usize = 8;
/// Rules can be met in several ways, so the example is the smallest of so many.
const EXAMPLES: usize = 6;

/// Makes objects of one version of a kind, as JSON. A seed gives the same object on every machine.
pub struct Sampler {
    pub(crate) kind: &'static Kind,
    pub(crate) root: Recipe,
    searches: Searches,
    example: OnceLock<Result<Value, SampleError>>,
}

impl Sampler {
    /// For a kind of a validator that has been built with the feature `sample`.
    ///
    /// # Errors
    ///
    /// If the validator has no such kind.
    pub fn find(validator: &Validator, api_version: &str, kind: &str) -> Result<Self, SampleError> {
        let unknown = || SampleError::Input(format!("no CRD has the kind {kind:?} in {api_version:?}"));
        let kind = validator.find(api_version, kind).ok_or_else(unknown)?;
        let name = format!("\"{}.{}\"", kind.plural, kind.group());
        let mut candidates = validator.manifests().into_iter().filter(|json| json.contains(&name));
        candidates.find_map(|crd| Self::new(kind, crd).ok()).ok_or_else(unknown)
    }

    /// `crd` is the JSON of the CRD that `kind` was compiled from.
    #[doc(hidden)]
    pub fn new(kind: &'static Kind, crd: &str) -> Result<Self, SampleError> {
        let mut doc = Document::new();
        let crd = doc.parse_json_str(crd).map_err(|error| SampleError::Input(error.to_string()))?;
        let schema = schema_of(kind, doc.node(crd));
        let schema = schema.ok_or_else(|| SampleError::Input(format!("that is not the CRD of {}", kind.kind)))?;
        Ok(Self { kind, root: Recipe::of_kind(kind, schema), searches: Searches::default(), example: OnceLock::new() })
    }

    /// An object that the server admits without a warning. It has no namespace, and may have a status.
    ///
    /// # Errors
    ///
    /// With the rules that are in the way, if none is found.
    pub fn sample(&self, seed: u64) -> Result<String, SampleError> {
        Ok(self.sample_value(seed)?.to_json())
    }

    /// The smallest such object, with readable values. It has a spec, and an item in each list that it needs.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn example(&self) -> Result<String, SampleError> {
        Ok(self.example_value()?.to_json())
    }

    pub(crate) fn maker(&self, seed: u64) -> Maker<'_> {
        Maker::new(self.kind, &self.searches, seed)
    }

    pub(crate) fn sample_value(&self, seed: u64) -> Result<Value, SampleError> {
        let mut maker = self.maker(seed);
        let object = self.object(&mut maker).or_else(|_| self.example_value())?;
        // Samples of one kind can then stand side by side in a namespace.
        let name = [Key::Member("metadata".into()), Key::Member("name".into())];
        let named = object.with_at(&name, Some(Value::text(&format!("sample-{seed}"))));
        let object = named.filter(|named| maker.admits(named)).unwrap_or(object);
        Ok(self.with_status(&mut maker, &object).unwrap_or(object))
    }

    fn example_value(&self) -> Result<Value, SampleError> {
        let make = || {
            let mut maker = self.maker(0).readable();
            let mut objects = vec![self.object(&mut maker)?];
            objects.extend((1..EXAMPLES).filter_map(|_| self.object(&mut maker).ok()));
            objects.dedup();
            let examples = objects.into_iter().map(|object| shrink::to_example(&self.root, &mut maker, object));
            Ok(examples.min_by_key(Value::size).expect("there is one"))
        };
        self.example.get_or_init(make).clone()
    }

    /// Without a status, if only its subresource writes that.
    fn object<'r>(&'r self, maker: &mut Maker<'r>) -> Result<Value, SampleError> {
        let mut obstacles = Vec::new();
        for _ in 0..ATTEMPTS {
            maker.refuel();
            let made = maker.make(&self.root, Steer::default()).map_err(|stuck| stuck.obstacles());
            match made.and_then(|object| self.repair(maker, object)) {
                Ok(object) => return Ok(object),
                Err(found) => obstacles.extend(found),
            }
            maker.density /= 2;
        }
        obstacles.sort();
        obstacles.dedup();
        Err(SampleError::Obstructed(obstacles))
    }

    /// Drops or remakes what the verdict on the whole object points at.
    fn repair<'r>(&'r self, maker: &mut Maker<'r>, mut object: Value) -> Result<Value, Vec<Obstacle>> {
        let mut repairs = 0;
        loop {
            let objections = maker.objections(&object, Write::Create);
            let Some(first) = objections.first() else { return Ok(object) };
            repairs += 1;
            match self.without(maker, &object, &first.path).filter(|_| repairs <= REPAIRS) {
                Some(repaired) => object = repaired,
                None => return Err(objections.iter().map(obstacle).collect()),
            }
        }
    }

    fn without<'r>(&'r self, maker: &mut Maker<'r>, object: &Value, path: &[Key]) -> Option<Value> {
        let (key, above) = path.split_last()?;
        let parent = self.root.at(above)?;
        // What only a default has put there can be overruled, but not removed.
        if parent.requires(key) || object.at(path).is_none() {
            let remade = maker.sparsely(2, |maker| maker.make(parent.below(key)?, Steer::default()).ok())?;
            return object.with_at(path, Some(remade));
        }
        object.with_at(path, None)
    }

    fn with_status<'r>(&'r self, maker: &mut Maker<'r>, object: &Value) -> Option<Value> {
        let field = self.root.field("status").filter(|_| self.kind.status && maker.random.percent(maker.density))?;
        let status = maker.make(&field.recipe, Steer::default()).ok()?;
        Some(object.with(&Key::Member(field.name.clone()), Some(status))).filter(|object| maker.admits_status(object))
    }
}

fn schema_of<'a>(kind: &Kind, crd: Node<'a>) -> Option<Node<'a>> {
    let spec = crd.get("spec")?;
    if spec.get_str("group")? != kind.group() || path::follow(spec, "names.kind")?.as_str()? != kind.kind {
        return None;
    }
    let version = spec.get("versions")?.children().find(|version| version.get_str("name") == Some(kind.version()))?;
    path::follow(version, "schema.openAPIV3Schema")
}

fn obstacle(objection: &Objection) -> Obstacle {
    let mut field = String::new();
    for key in &objection.path {
        field = match key {
            Key::Member(name) => path::join(&field, name),
            Key::Item(_) => field + "[*]",
        };
    }
    Obstacle { field, expression: None, description: format!("the refusal `{}`", objection.cause) }
}

//! The headings of a page, in their order. Objects that read the same share one section.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use crdc_codegen::model::{Crd, Schema, Version};
use crdc_document::path;

use super::facts::{self, fields, has_fields, layers, quoted};

pub(super) const TITLE: &str = "API reference";

pub(super) struct Outline<'a> {
    pub kinds: Vec<KindPart<'a>>,
    pub sections: Vec<Section<'a>>,
    /// For each object that has fields.
    forms: HashMap<*const Schema, Form>,
    by_reading: HashMap<Reading, Form>,
    claims: HashMap<Form, Claim<'a>>,
    /// How often each has been given out.
    anchors: HashMap<String, usize>,
}

pub(super) struct Heading {
    pub text: String,
    pub anchor: String,
}

pub(super) struct KindPart<'a> {
    pub crd: &'a Crd,
    pub heading: Heading,
    /// The storage version comes first.
    pub versions: Vec<VersionPart<'a>>,
}

pub(super) struct VersionPart<'a> {
    pub version: &'a Version,
    pub heading: Heading,
    /// Positions among the sections: those that are first met here.
    pub sections: Range<usize>,
}

pub(super) struct Section<'a> {
    pub object: &'a Schema,
    pub heading: Heading,
}

/// Where a form is described.
struct Claim<'a> {
    object: &'a Schema,
    places: usize,
    /// A position among the sections.
    section: Option<usize>,
}

/// A number that objects share if their sections would read the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Form(usize);

/// All that a section says.
type Reading = (Vec<String>, Vec<Form>);

impl<'a> Outline<'a> {
    pub fn of(crds: &[&'a Crd]) -> Self {
        let mut outline = Self {
            kinds: Vec::new(),
            sections: Vec::new(),
            forms: HashMap::new(),
            by_reading: HashMap::new(),
            claims: HashMap::new(),
            anchors: HashMap::new(),
        };
        outline.heading(TITLE.to_owned());
        for &crd in crds {
            let heading = outline.heading(crd.kind.clone());
            let mut versions: Vec<_> = crd.versions.iter().collect();
            versions.sort_by_key(|version| !version.storage);
            let versions = versions.into_iter().map(|version| outline.add_version(crd, version)).collect();
            outline.kinds.push(KindPart { crd, heading, versions });
        }
        outline
    }

    /// Where the fields of an object are described.
    pub fn section_of(&self, object: &Schema) -> Option<&Section<'a>> {
        Some(&self.sections[self.claim_of(object)?.section?])
    }

    /// How many fields link to that section.
    pub fn places_of(&self, object: &Schema) -> usize {
        self.claim_of(object).map_or(0, |claim| claim.places)
    }

    fn claim_of(&self, object: &Schema) -> Option<&Claim<'a>> {
        self.claims.get(self.forms.get(&std::ptr::from_ref(object))?)
    }

    fn add_version(&mut self, crd: &Crd, version: &'a Version) -> VersionPart<'a> {
        let owner = format!("{} {}", crd.kind, version.name);
        let heading = self.heading(owner.clone());
        let first = self.sections.len();
        self.claim_forms(&version.schema);
        self.add_below(&version.schema, &owner, "");
        VersionPart { version, heading, sections: first..self.sections.len() }
    }

    /// A form is described at the least deep of its places.
    fn claim_forms(&mut self, root: &'a Schema) {
        let mut waiting = VecDeque::from([root]);
        while let Some(object) = waiting.pop_front() {
            for (_, below) in objects_below(object) {
                let form = self.form(below);
                let claim = self.claims.entry(form).or_insert(Claim { object: below, places: 0, section: None });
                claim.places += 1;
                if claim.places == 1 {
                    waiting.push_back(below);
                }
            }
        }
    }

    fn add_below(&mut self, object: &'a Schema, owner: &str, path: &str) {
        for (step, below) in objects_below(object) {
            let form = self.form(below);
            if std::ptr::eq(self.claims[&form].object, below) {
                let path = path::join(path, &step);
                let heading = self.heading(format!("{owner}: {}", quoted(&path)));
                self.claims.entry(form).and_modify(|claim| claim.section = Some(self.sections.len()));
                self.sections.push(Section { object: below, heading });
                self.add_below(below, owner, &path);
            }
        }
    }

    fn form(&mut self, object: &Schema) -> Form {
        if let Some(&form) = self.forms.get(&std::ptr::from_ref(object)) {
            return form;
        }
        let mut words = facts::object_rules(object);
        let mut below = Vec::new();
        for (name, field) in fields(object) {
            words.extend([
                name.to_owned(),
                facts::is_required(object, name).to_string(),
                facts::type_name(field, "object"),
            ]);
            words.extend([facts::brief(field).concat(), facts::field_rules(field).concat()]);
            for (_, layer) in layers(field) {
                words.push(layer.description.clone());
                let targets = layer.reference.iter().flat_map(|reference| &reference.to);
                words.extend(targets.map(|to| format!("{}.{}", to.kind, to.group)));
                words.extend(layer.reference.iter().map(|reference| facts::reference_terms(reference).concat()));
                below.extend(has_fields(layer).then(|| self.form(layer)));
            }
        }
        let next = Form(self.by_reading.len());
        let form = *self.by_reading.entry((words, below)).or_insert(next);
        self.forms.insert(object, form);
        form
    }

    /// With the anchor that GitHub gives it.
    fn heading(&mut self, text: String) -> Heading {
        let mut anchor = text.to_lowercase().replace(' ', "-");
        anchor.retain(|character| character.is_alphanumeric() || matches!(character, '-' | '_'));
        let earlier = self.anchors.entry(anchor.clone()).or_default();
        if *earlier > 0 {
            anchor = format!("{anchor}-{earlier}");
        }
        *earlier += 1;
        Heading { text, anchor }
    }
}

/// The objects with fields that its fields hold, each with the way to it, such as `ports[*]`.
fn objects_below(object: &Schema) -> Vec<(String, &Schema)> {
    let mut objects = Vec::new();
    for (name, field) in fields(object) {
        for (depth, (_, layer)) in layers(field).into_iter().enumerate() {
            objects.extend(has_fields(layer).then(|| (name.to_owned() + &"[*]".repeat(depth), layer)));
        }
    }
    objects
}

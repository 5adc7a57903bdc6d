//! One place of a schema: the keywords to draft a value from, and the compiled tests that judge it.

use crdc_core::support::{ANY, Kind, ListType, Marks, Rule, Shape, Type};
use crdc_document::{Document, Node, Tag, path};

use crate::clues::Clues;
use crate::error::Obstacle;
use crate::keywords::Keywords;
use crate::strings::suggested_by;
use crate::value::{Key, Name, Value};

/// What a sample has of a resource's own fields. Each is within what the server asks beyond the schema.
const IDENTITY: &str = r#"{
  "apiVersion": {"type": "string", "pattern": "^([a-z0-9.-]+/)?[a-z0-9-]+$", "example": "example.com/v1"},
  "kind": {"type": "string", "pattern": "^[A-Za-z]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?$", "example": "Example"},
  "metadata": {"type": "object", "required": ["name"], "properties": {
    "name": {"type": "string", "pattern": "^[a-z0-9]([a-z0-9-]*[a-z0-9])?(\\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*$", "maxLength": 253},
    "labels": {"type": "object", "minProperties": 1, "additionalProperties": {"type": "string", "enum": ["a", "b", "c"]}},
    "annotations": {"type": "object", "minProperties": 1, "additionalProperties": {"type": "string"}}
  }}
}"#;

pub(crate) struct Recipe {
    /// Such as `spec.ports[*].name`.
    pub path: String,
    pub ty: Type,
    pub shape: &'static Shape,
    pub marks: &'static Marks,
    pub keywords: Keywords,
    /// Its `example`, its `default`, and what its name suggests.
    pub suggested: Vec<Value>,
    pub fields: Vec<Field>,
    /// Of a list's items, or of the members that are no fields.
    pub element: Option<Box<Recipe>>,
    /// Those that are about this value, and not about one below it.
    pub constraints: Vec<Constraint>,
}

pub(crate) struct Field {
    pub name: Name,
    pub is_required: bool,
    pub recipe: Recipe,
}

pub(crate) struct Constraint {
    pub test: Test,
    pub clues: Clues,
}

pub(crate) enum Test {
    Keywords,
    /// No two items of a set or a map list are alike.
    Uniqueness,
    Rule(&'static Rule),
    /// The extensions whose causes stand at this field. Empty for the value itself.
    Extensions(&'static str),
}

/// Where a recipe stands.
struct Site<'a> {
    path: String,
    shape: &'static Shape,
    marks: &'static Marks,
    identity: Node<'a>,
}

impl<'a> Site<'a> {
    fn field(&self, name: &str) -> Self {
        let marks = self.marks.fields.iter().find(|field| field.0 == name).map(|field| field.1);
        self.below(path::join(&self.path, name), self.shape.field(name), marks)
    }

    fn element(&self) -> Self {
        let shape = self.shape.items.or(self.shape.values);
        self.below(format!("{}[*]", self.path), shape, self.marks.items.or(self.marks.values))
    }

    fn below(&self, path: String, shape: Option<&'static Shape>, marks: Option<&'static Marks>) -> Self {
        Self { path, shape: shape.unwrap_or(&ANY), marks: marks.unwrap_or(&Marks::NONE), identity: self.identity }
    }
}

impl Recipe {
    pub fn of_kind(kind: &'static Kind, schema: Node<'_>) -> Self {
        let mut doc = Document::new();
        let identity = doc.parse_json_str(IDENTITY).expect("it is JSON");
        let marks = kind.marks.unwrap_or(&Marks::NONE);
        let mut root =
            Self::new(schema, &Site { path: String::new(), shape: kind.shape, marks, identity: doc.node(identity) });
        for (field, text) in root.fields.iter_mut().zip([kind.api_version, kind.kind]) {
            field.recipe.keywords.members = vec![Value::text(text)];
        }
        root
    }

    fn new(schema: Node<'_>, site: &Site<'_>) -> Self {
        let keywords = Keywords::of(schema);
        let element = ["items", "additionalProperties"].into_iter().find_map(|name| schema.get(name));
        let element = element.filter(|element| element.tag() == Tag::Object || element.as_bool() == Some(true));
        let ty = type_of(schema, site.shape);
        let mut suggested: Vec<_> =
            ["example", "default"].into_iter().filter_map(|it| schema.get(it)).map(Value::of).collect();
        if ty == Type::String {
            suggested.extend(suggested_by(&site.path));
        }
        Self {
            path: site.path.clone(),
            ty,
            shape: site.shape,
            marks: site.marks,
            suggested,
            fields: fields(schema, &keywords, site),
            element: element.map(|element| Box::new(Self::new(element, &site.element()))),
            constraints: constraints(&keywords, site.shape, site.marks),
            keywords,
        }
    }

    /// One of a resource's own fields, which also meets what the CRD has `declared` of it.
    fn of_identity(schema: Node<'_>, declared: Option<Node<'_>>, site: &Site<'_>) -> Self {
        let mut recipe = Self::new(schema, site);
        let Some(declared) = declared else { return recipe };
        recipe.keywords.all_of.push(Keywords::of(declared));
        recipe.keywords.names = Keywords::of(declared).names;
        for field in &mut recipe.fields {
            if let Some((own, declared)) = property(schema, &field.name).zip(property(declared, &field.name)) {
                field.recipe = Self::of_identity(own, Some(declared), &site.field(&field.name));
            }
        }
        recipe
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| *field.name == *name)
    }

    pub fn below(&self, key: &Key) -> Option<&Recipe> {
        match key {
            Key::Member(name) if let Some(field) = self.field(name) => Some(&field.recipe),
            _ => self.element.as_deref(),
        }
    }

    pub fn at(&self, path: &[Key]) -> Option<&Recipe> {
        path.iter().try_fold(self, |recipe, key| recipe.below(key))
    }

    pub fn requires(&self, key: &Key) -> bool {
        matches!(key, Key::Member(name) if self.field(name).is_some_and(|field| field.is_required))
    }

    /// The paths in `value` that have a recipe, parents first.
    pub fn places(&self, value: &Value) -> Vec<(Vec<Key>, &Recipe)> {
        let mut places = Vec::new();
        let mut waiting = vec![(Vec::new(), self, value)];
        while let Some((path, recipe, value)) = waiting.pop() {
            for (key, child) in value.children() {
                waiting.extend(recipe.below(&key).map(|below| ([&path[..], &[key]].concat(), below, child)));
            }
            places.push((path, recipe));
        }
        places
    }

    pub fn obstacle(&self, test: &Test) -> Obstacle {
        let description = match test {
            Test::Keywords if self.keywords.names.is_empty() => "the schema".to_owned(),
            Test::Keywords => format!("`{}`", self.keywords.names.join("` with `")),
            Test::Uniqueness => "the need for items that differ".to_owned(),
            Test::Rule(rule) => format!("the rule `{}`", rule.source.split_whitespace().collect::<Vec<_>>().join(" ")),
            Test::Extensions("") => "the extensions".to_owned(),
            Test::Extensions(field) => format!("the reference `{field}`"),
        };
        let expression = if let Test::Rule(rule) = test { Some(rule.source) } else { None };
        Obstacle { field: self.path.clone(), expression, description }
    }
}

fn property<'a>(schema: Node<'a>, name: &str) -> Option<Node<'a>> {
    schema.get("properties")?.get(name)
}

/// No shape stands behind [`IDENTITY`].
fn type_of(schema: Node<'_>, shape: &Shape) -> Type {
    match schema.get_str("type") {
        Some("string") if shape.ty == Type::Any => Type::String,
        Some("object") if shape.ty == Type::Any => Type::Object,
        _ => shape.ty,
    }
}

fn fields(schema: Node<'_>, keywords: &Keywords, site: &Site<'_>) -> Vec<Field> {
    let mut fields = Vec::new();
    let is_identity = |name: &str| site.shape.resource && site.identity.get(name).is_some();
    for own in site.identity.children().filter(|own| is_identity(own.key())) {
        let recipe = Recipe::of_identity(own, property(schema, own.key()), &site.field(own.key()));
        fields.push(Field { name: own.key().into(), is_required: true, recipe });
    }
    for declared in schema.get("properties").into_iter().flat_map(Node::children).filter(|it| !is_identity(it.key())) {
        let name = Name::from(declared.key());
        let recipe = Recipe::new(declared, &site.field(&name));
        let is_required = keywords.required.contains(&name) && recipe.shape.default.is_none();
        fields.push(Field { name, is_required, recipe });
    }
    fields
}

fn constraints(keywords: &Keywords, shape: &'static Shape, marks: &'static Marks) -> Vec<Constraint> {
    let mut all = Vec::new();
    if shape.check.is_some() || shape.linked_check.is_some() {
        all.push(Constraint { test: Test::Keywords, clues: Clues::of_keywords(keywords) });
    }
    if !matches!(shape.list, ListType::Atomic) {
        all.push(Constraint { test: Test::Uniqueness, clues: Clues::naming(shape.map_keys().iter().copied()) });
    }
    all.extend(
        shape.rules.iter().map(|rule| Constraint { test: Test::Rule(rule), clues: Clues::of_rule(rule.source) }),
    );
    let mut own = Clues::naming(marks.exclusive.iter().flat_map(|group| group.fields).copied());
    if let Some(reference) = marks.reference {
        let parts = [reference.name, reference.namespace, reference.external, reference.kind];
        own.names.extend(parts.into_iter().flat_map(path::steps).map(Name::from));
        own.texts.extend(reference.to.iter().map(|to| Name::from(to.kind)));
    }
    if !own.names.is_empty() {
        all.push(Constraint { test: Test::Extensions(""), clues: own });
    }
    for &(name, below) in marks.fields {
        if let Some(reference) = below.field_reference() {
            let names = [Some(name), reference.literal, reference.selector].into_iter().flatten();
            all.push(Constraint { test: Test::Extensions(name), clues: Clues::naming(names) });
        }
    }
    all
}

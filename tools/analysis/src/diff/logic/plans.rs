//! The old and the new CRD in one plan, where whatever is equal has one id. So a part that has not changed is known
//! at a glance, by all that the validators go by.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;

use crdc_codegen::diagnostics::Place;
use crdc_codegen::link::Tables;
use crdc_codegen::model::{Additional, Crd, Schema};
use crdc_codegen::plan::validators::{Field, Rule, ServedKind, Shape, Validators};
use crdc_codegen::plan::{Id, Planner, ShapeRef};
use crdc_codegen::tree::Tree;
use crdc_codegen::{link, model};
use crdc_core::support as rt;
use crdc_core::support::Type;
use crdc_document::Document;

pub(crate) struct Plans<'a> {
    pub validators: Validators,
    /// Of a value that is preserved.
    pub(super) open: ShapeRef,
    /// Of a resource's `metadata`, as far as claims look into it.
    pub(super) metadata: ShapeRef,
    /// Claims are read from a rule as it was checked, before it was lowered.
    rules: HashMap<Id<Rule>, &'a model::Rule>,
    /// For each shape, the positions of its fields in the order of their names.
    field_orders: Vec<OnceCell<Vec<usize>>>,
    defaults: RefCell<HashMap<ShapeRef, Option<Rc<Tree>>>>,
    /// Linked on first need, which an unchanged CRD never has.
    tables: OnceCell<Tables>,
}

impl<'a> Plans<'a> {
    /// The kinds are those of the served versions of `old`, and then those of `new`.
    pub fn new(old: &'a Crd, new: &'a Crd) -> Self {
        let mut planner = Planner::default();
        planner.kinds(old);
        planner.kinds(new);
        let open = planner.root_shape(&Schema { preserve: true, nullable: true, ..Schema::default() }, "open");
        let metadata = planner.root_shape(&metadata_schema(), "metadata");
        let validators = planner.finish();
        let mut plans = Self {
            open,
            metadata,
            rules: HashMap::new(),
            field_orders: validators.shapes.iter().map(|_| OnceCell::new()).collect(),
            defaults: RefCell::default(),
            tables: OnceCell::new(),
            validators,
        };
        let mut rules = HashMap::new();
        for (version, kind) in old.versions.iter().chain(&new.versions).zip(plans.validators.kinds.iter()) {
            plans.gather_rules(&version.schema, kind.shape, &mut rules);
        }
        plans.rules = rules;
        plans
    }

    fn gather_rules(&self, schema: &'a Schema, id: ShapeRef, rules: &mut HashMap<Id<Rule>, &'a model::Rule>) {
        let shape = self.shape(id);
        rules.extend(shape.rules.iter().copied().zip(&schema.rules));
        let planned = schema.properties.iter().filter(|(_, property)| !property.marks_only);
        for ((_, property), field) in planned.zip(&shape.fields) {
            self.gather_rules(property, field.shape, rules);
        }
        for (child, id) in
            [schema.items.as_deref().zip(shape.items), schema.values().zip(shape.values)].into_iter().flatten()
        {
            self.gather_rules(child, id, rules);
        }
    }

    pub fn kind(&self, position: usize) -> &ServedKind {
        &self.validators.kinds.iter().as_slice()[position]
    }

    pub(super) fn checked_rule(&self, id: Id<Rule>) -> &'a model::Rule {
        self.rules[&id]
    }

    pub(super) fn shape(&self, id: ShapeRef) -> &Shape {
        match id {
            ShapeRef::Planned(position) => &self.validators.shapes.iter().as_slice()[position],
            ShapeRef::Metadata => self.shape(self.metadata),
            _ => &READY_MADE[&id],
        }
    }

    pub(super) fn field(&self, id: ShapeRef, name: &str) -> Option<&Field> {
        let ShapeRef::Planned(position) = id else { return None };
        let fields = &self.shape(id).fields;
        let order = self.field_orders[position].get_or_init(|| {
            let mut order: Vec<_> = (0..fields.len()).collect();
            order.sort_by_key(|&position| &fields[position].name);
            order
        });
        let found = order.binary_search_by_key(&name, |&position| &fields[position].name).ok()?;
        Some(&fields[order[found]])
    }

    pub fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| link::tables(&self.validators))
    }

    /// A shape's default, with the defaults below it. `None` also if those are too large to fill in.
    pub(super) fn default_value(&self, id: ShapeRef) -> Option<Rc<Tree>> {
        let json = self.shape(id).default.as_ref()?;
        self.defaults.borrow_mut().entry(id).or_insert_with(|| self.read(id, json).map(Rc::new)).clone()
    }

    /// What the server makes of a stored value of this shape.
    pub(super) fn read(&self, id: ShapeRef, json: &str) -> Option<Tree> {
        let mut doc = Document::new();
        let value = doc.parse_json_str(json).ok()?;
        if !rt::schema::normalize(&mut doc, value, self.tables().shape(id)) {
            return None;
        }
        Tree::from_node(doc.node(value), Place::default(), usize::MAX)
    }
}

/// The runtime's own shapes, which say no more than this.
static READY_MADE: LazyLock<HashMap<ShapeRef, Shape>> = LazyLock::new(|| {
    use ShapeRef::{Any, Boolean, IntOrString, Integer, Number, OpaqueObject, String, Undeclared};
    let mut shapes = HashMap::new();
    for id in [Boolean, Integer, Number, String, IntOrString, Any, OpaqueObject, Undeclared] {
        let linked = Tables::default().shape(id);
        let shape = Shape { ty: linked.ty, nullable: linked.nullable, preserve: linked.preserve, ..Shape::default() };
        shapes.insert(id, shape);
    }
    shapes
});

fn metadata_schema() -> Schema {
    let properties = [
        ("name", text()),
        ("generateName", text()),
        ("namespace", text()),
        ("labels", map_of_texts()),
        ("annotations", map_of_texts()),
        ("finalizers", Schema { ty: Type::Array, items: Some(Box::new(text())), ..Schema::default() }),
    ];
    let properties = properties.map(|(name, schema)| (name.to_owned(), schema)).into();
    Schema { ty: Type::Object, preserve: true, properties, ..Schema::default() }
}

fn text() -> Schema {
    Schema { ty: Type::String, ..Schema::default() }
}

fn map_of_texts() -> Schema {
    Schema { ty: Type::Object, additional: Additional::Values(Box::new(text())), ..Schema::default() }
}

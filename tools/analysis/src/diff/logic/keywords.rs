//! What the planned keywords and junctors ask of a value.

use crdc_codegen::model::{Float, Range};
use crdc_codegen::plan::Id;
use crdc_codegen::plan::validators::{Bound, Check, Keyword, Limit, Member, NamedFormat, Validators};
use crdc_codegen::tree::{Tree, Value};
use crdc_core::support::{Format, Junctor, Type, Width};

use super::claim::{Claim, Operand};
use super::constraint::{Constraint, Ground};
use super::path::{Key, Path};
use super::site::Site;
use super::test::{Demand, Kinds, Members, Test};
use super::values::{parse_json, text, tree};

/// A `oneOf` names each of its branches twice, so claims double with each that is nested. Deeper ones are opaque.
const DEEPEST_ONE_OF: usize = 4;
/// Halfway between the largest `f32` and the next power of two, from where a number is rounded to infinity.
const PAST_FLOAT: f64 = f32::MAX as f64 + (1u128 << 103) as f64;

/// What the site asks of the value alone.
pub(crate) fn demands(site: Site<'_>) -> Vec<Demand> {
    let mut all = Vec::from_iter(own_type(site));
    for keyword in site.keywords() {
        all.extend(value_demands(keyword, site.plan()).into_iter().map(|(_, demand)| demand));
    }
    all
}

/// The members of the site's `enum`, as they are written. Empty if it has none.
pub(crate) fn enumeration(site: Site<'_>) -> Vec<Tree> {
    for keyword in site.keywords() {
        match keyword {
            Keyword::StringEnum(members) => return members.iter().map(text).collect(),
            Keyword::Enum(members) => return members.iter().filter_map(value_of).collect(),
            _ => {}
        }
    }
    Vec::new()
}

/// One constraint for the type, and one for each keyword as it is written.
pub(super) fn constraints(site: Site<'_>, path: &Path) -> Vec<Constraint> {
    let mut all = Vec::from_iter(own_type(site).map(|demand| Constraint::new(Ground::Type, met(&demand, path))));
    let reader = Reader { plan: site.plan(), quantifiers: 0, one_ofs: 0 };
    for keyword in site.keywords() {
        all.extend(reader.keyword(keyword, path));
    }
    all
}

pub(super) fn required(object: &Path, name: &str) -> Claim {
    Claim::is(object, Kinds::OBJECT).implies(Claim::exists(&object.field(name)))
}

fn own_type(site: Site<'_>) -> Option<Demand> {
    if site.shape.ty == Type::Any {
        return None;
    }
    let kinds = Kinds::of(site.shape.ty);
    Some(Demand::new(Test::Is(if site.shape.nullable { kinds.or(Kinds::NULL) } else { kinds }), true))
}

fn met(demand: &Demand, path: &Path) -> Claim {
    let passes = Claim::test(path, demand.test.clone());
    Claim::is(path, demand.of).implies(if demand.truth { passes } else { !passes })
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    plan: &'a Validators,
    /// How many of each stand around the keyword.
    quantifiers: usize,
    one_ofs: usize,
}

impl Reader<'_> {
    fn keyword(self, keyword: &Keyword, path: &Path) -> Vec<Constraint> {
        let (source, claim) = match keyword {
            Keyword::Required(name) => (Ground::Required(name.clone()), required(path, name)),
            Keyword::Junctor(junctor, branches) => {
                (Ground::Junctor(*junctor), Claim::is(path, Kinds::NULL).or(self.junctor(*junctor, branches, path)))
            }
            Keyword::Field(name, branch) => {
                let field = path.field(name);
                (Ground::Keyword("properties"), Claim::exists(&field).implies(self.branch(*branch, &field)))
            }
            Keyword::Items(branch) => {
                let inside = Self { quantifiers: self.quantifiers + 1, ..self };
                let body = inside.branch(*branch, &path.join(Key::Variable(self.quantifiers)));
                let every = Claim::every(path, self.quantifiers, body);
                (Ground::Keyword("items"), Claim::is(path, Kinds::LIST).implies(every))
            }
            _ => {
                let mut all = Vec::new();
                for written in value_demands(keyword, self.plan).chunk_by(|a, b| a.0 == b.0) {
                    let claim = Claim::all(written.iter().map(|(_, demand)| met(demand, path)));
                    all.push(Constraint::new(written[0].0.clone(), claim));
                }
                return all;
            }
        };
        vec![Constraint::new(source, claim)]
    }

    fn junctor(self, junctor: Junctor, branches: &[Id<Check>], path: &Path) -> Claim {
        let inside = Self { one_ofs: self.one_ofs + usize::from(junctor == Junctor::OneOf), ..self };
        let claims: Vec<_> = branches.iter().map(|&branch| inside.branch(branch, path)).collect();
        match junctor {
            Junctor::AllOf => Claim::all(claims),
            Junctor::AnyOf => Claim::any(claims),
            Junctor::OneOf => Claim::exactly_one(claims),
            Junctor::Not => !Claim::any(claims),
        }
    }

    fn branch(self, id: Id<Check>, path: &Path) -> Claim {
        if self.one_ofs > DEEPEST_ONE_OF {
            return Claim::about(
                Operand::Computed { text: "a branch".into(), reads: vec![path.clone()] },
                Test::Fits(id),
            );
        }
        let Check(keywords) = &self.plan.checks[id];
        let constraints = keywords.iter().flat_map(|keyword| self.keyword(keyword, path));
        Claim::all(constraints.map(|constraint| constraint.claim))
    }
}

/// Demands, each with the written keyword that makes it.
#[derive(Default)]
struct Demands(Vec<(Ground, Demand)>);

/// Empty for a keyword that looks below the value.
fn value_demands(keyword: &Keyword, plan: &Validators) -> Vec<(Ground, Demand)> {
    let mut all = Demands::default();
    match keyword {
        Keyword::OfType(ty, format) => all.add("type", Kinds::ALL, Test::Is(branch_type(*ty, format.as_ref())), true),
        Keyword::NoFields => all.add("additionalProperties", Kinds::OBJECT, Test::Larger(0), false),
        Keyword::String { length, pattern } => {
            all.sizes(Kinds::STRING, *length, ["minLength", "maxLength"]);
            if let Some(id) = *pattern {
                all.add("pattern", Kinds::STRING, Test::Matches(plan.patterns[id].source.as_str().into()), true);
            }
        }
        Keyword::Format(NamedFormat { format: Format::Password, spelling: _ }) => {}
        Keyword::Format(NamedFormat { format, spelling: _ }) => {
            all.add("format", Kinds::STRING, Test::Format(*format), true);
        }
        Keyword::Within(width) => all.within(*width),
        Keyword::Limit(limit) => all.limit(*limit),
        Keyword::UnfitLimit(limit, _) => {
            let no_number = Demand::new(Test::Is(Kinds::NUMBER), false);
            all.0.push((Ground::UnfitLimit(name_of(*limit)), no_number));
        }
        Keyword::ItemCount(count) => all.sizes(Kinds::LIST, *count, ["minItems", "maxItems"]),
        Keyword::PropertyCount(count) => all.sizes(Kinds::OBJECT, *count, ["minProperties", "maxProperties"]),
        Keyword::StringEnum(members) => all.among(members.iter().map(text).collect(), Vec::new()),
        Keyword::Enum(members) => {
            let integers = members.iter().filter(|member| matches!(member, Member::Int(_)));
            all.among(members.iter().filter_map(value_of).collect(), integers.filter_map(value_of).collect());
        }
        Keyword::Required(_) | Keyword::Junctor(_, _) | Keyword::Field(_, _) | Keyword::Items(_) => {}
    }
    all.0
}

impl Demands {
    fn add(&mut self, keyword: &'static str, of: Kinds, test: Test, truth: bool) {
        self.0.push((Ground::Keyword(keyword), Demand { of, test, truth }));
    }

    fn sizes(&mut self, kind: Kinds, Range { min, max }: Range, [least, most]: [&'static str; 2]) {
        if let Some(below) = min.and_then(|min| min.checked_sub(1)) {
            self.add(least, kind, Test::Larger(below), true);
        }
        if let Some(max) = max {
            self.add(most, kind, Test::Larger(max), false);
        }
    }

    fn within(&mut self, width: Width) {
        match width {
            Width::Integer | Width::Int64 => {}
            Width::Int32 => {
                self.add("format", Kinds::INT, Test::Below(Float(i32::MIN.into())), false);
                self.add("format", Kinds::INT, Test::Above(Float(i32::MAX.into())), false);
            }
            Width::Float => {
                self.add("format", Kinds::FLOAT, Test::Above(Float(-PAST_FLOAT)), true);
                self.add("format", Kinds::FLOAT, Test::Below(Float(PAST_FLOAT)), true);
            }
        }
    }

    fn limit(&mut self, limit: Limit) {
        let (Float(number), test, truth): (_, fn(Float) -> Test, _) = match limit {
            Limit::Minimum(Bound::Inclusive(number)) => (number, Test::Below, false),
            Limit::Minimum(Bound::Exclusive(number)) => (number, Test::Above, true),
            Limit::Maximum(Bound::Inclusive(number)) => (number, Test::Above, false),
            Limit::Maximum(Bound::Exclusive(number)) => (number, Test::Below, true),
            Limit::MultipleOf(number) => (number, Test::MultipleOf, true),
        };
        // For an integer the server truncates a limit, and one past the greatest integer becomes the least.
        let whole = if number >= i64::MAX as f64 { i64::MIN as f64 } else { number.trunc() };
        if whole == number {
            self.add(name_of(limit), Kinds::NUMBER, test(Float(number)), truth);
        } else {
            self.add(name_of(limit), Kinds::INT, test(Float(whole)), truth);
            self.add(name_of(limit), Kinds::FLOAT, test(Float(number)), truth);
        }
    }

    /// The server converts a value to each member's type: 1.5 matches 1, and 65 matches "A". Null matches nothing.
    fn among(&mut self, mut members: Vec<Tree>, mut integers: Vec<Tree>) {
        members.retain(|member| !member.is_null());
        let codes: Vec<_> = members.iter().filter_map(code_point).collect();
        members.extend(codes);
        if integers.is_empty() {
            return self.add("enum", Kinds::ALL, Test::among(members), true);
        }
        let fractions = members.iter().filter(|it| matches!(it.value, Value::Float(float) if float.fract() != 0.0));
        integers.extend(fractions.cloned());
        self.add("enum", Kinds::ALL.without(Kinds::FLOAT), Test::among(members), true);
        self.add("enum", Kinds::FLOAT, Test::AmongOnceTruncated(Members::new(integers)), true);
    }
}

/// In a branch, a known format lets strings and lists pass whatever the type, and stands for those two if there is none.
fn branch_type(ty: Type, format: Option<&NamedFormat>) -> Kinds {
    let bent = Kinds::STRING.or(Kinds::LIST);
    match (ty, format) {
        (_, None) | (Type::Integer | Type::Number | Type::IntOrString, _) => Kinds::of(ty),
        (Type::Any, Some(_)) => bent.or(Kinds::NULL),
        (Type::Boolean | Type::String | Type::Array | Type::Object, Some(_)) => bent.or(Kinds::of(ty)),
    }
}

fn name_of(limit: Limit) -> &'static str {
    match limit {
        Limit::Minimum(_) => "minimum",
        Limit::Maximum(_) => "maximum",
        Limit::MultipleOf(_) => "multipleOf",
    }
}

fn value_of(member: &Member) -> Option<Tree> {
    match member {
        Member::Null => Some(tree(Value::Null)),
        Member::Bool(truth) => Some(tree(Value::Bool(*truth))),
        Member::Int(int) => Some(tree(Value::Int(*int))),
        Member::Float(Float(float)) => Some(tree(Value::Float(*float))),
        Member::String(member) => Some(text(member)),
        Member::Json(json) => parse_json(json),
    }
}

/// Of a string of one character.
fn code_point(member: &Tree) -> Option<Tree> {
    let mut characters = member.as_str()?.chars();
    let only = characters.next().filter(|_| characters.next().is_none())?;
    Some(tree(Value::Int(u32::from(only).into())))
}

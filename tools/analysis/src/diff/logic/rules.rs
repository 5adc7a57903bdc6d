//! A CEL rule as the claim that it passes. CEL has errors besides true and false, so each expression is read as the
//! conditions under which it gives each of its values.

use crdc_codegen::functions::Function;
use crdc_codegen::model::{Call, Comparison, Comprehension, Connective, Constant, Macro, Native, Rule, Typed};
use crdc_core::support::Type;
use crdc_sample::text::literal_pattern;

use super::claim::{Claim, Items, Operand};
use super::computed::{self, Meaning};
use super::intervals::Interval;
use super::path::{Key, Path};
use super::site::Site;
use super::terms::{Cases, Term, Truth, conversion};
use super::test::{Kinds, Test};

/// Past any of these, an expression is left as something computed.
const MAX_EXPRESSIONS: usize = 5_000;
const MAX_CASES: usize = 32;
const MAX_WEIGHT: usize = 20_000;

/// To a rule, null is absent.
pub(super) fn has(path: &Path, site: Site<'_>) -> Claim {
    if site.shape.nullable { Claim::exists(path).and(!Claim::is(path, Kinds::NULL)) } else { Claim::exists(path) }
}

/// It also holds where the rule does not run. `stored` is the root of the version that stored the object.
pub(super) fn passes<'a>(rule: &'a Rule, site: Site<'a>, path: &'a Path, stored: Site<'a>) -> Claim {
    let mut reader = Reader { site, path, stored, variables: Vec::new(), depth: 0, expressions: 0 };
    let holds = reader.truth(&rule.test.typed).map(|truth| truth.holds).unwrap_or_else(|| {
        let whole = Operand::Computed { text: rule.test.source.as_str().into(), reads: vec![path.clone()] };
        Claim::about(whole, Test::Exists)
    });
    let mut runs = Claim::constant(true);
    if site.shape.nullable {
        runs = has(path, site);
    }
    if rule.test.old_self_at.is_some() && !rule.optional_old_self {
        runs = runs.and(has(&path.before(), site));
    }
    runs.implies(holds)
}

/// Its methods give `None` for what they cannot read.
struct Reader<'a> {
    site: Site<'a>,
    path: &'a Path,
    /// The root whose keywords bound the values that are read.
    stored: Site<'a>,
    /// Innermost last. The position of an item has no cases.
    variables: Vec<(&'a str, Option<Cases<'a>>)>,
    /// The number of quantifiers around the expression.
    depth: usize,
    expressions: usize,
}

fn always(term: Term<'_>) -> Cases<'_> {
    vec![(Claim::constant(true), term)]
}

fn given<'a>(condition: &Claim, cases: Cases<'a>) -> impl Iterator<Item = (Claim, Term<'a>)> {
    cases.into_iter().map(|(own, term)| (condition.clone().and(own), term))
}

/// Follows each case with those that `next` makes of its term.
fn then<'a>(cases: Cases<'a>, mut next: impl FnMut(Term<'a>) -> Option<Cases<'a>>) -> Option<Cases<'a>> {
    let mut all = Vec::new();
    for (condition, term) in cases {
        all.extend(given(&condition, next(term)?));
    }
    Some(all)
}

/// Whether it is an optional, so that a field that it lacks is no error. `None` if only its type would tell.
fn is_optional(expression: &Typed) -> Option<bool> {
    match expression {
        Typed::This | Typed::Variable(_) => Some(false),
        Typed::OldSelf { optional } => Some(*optional),
        Typed::Index { optional: true, .. } => Some(true),
        Typed::Index { operand, .. } => is_optional(operand),
        Typed::Select(selection) => is_optional(&selection.operand),
        Typed::Conditional { then, .. } => is_optional(then),
        Typed::Call(Call { function: Function::Value | Function::OrValue, .. }) => Some(false),
        _ => None,
    }
}

/// The cases of reading a child, which give an empty optional in place of an error if `optional`.
fn child<'a>(parent: Term<'a>, key: &Key, optional: bool) -> Option<Cases<'a>> {
    let Term::Stored(path, site) = parent else {
        return if matches!(parent, Term::EmptyOptional) { Some(always(parent)) } else { None };
    };
    let path = path.join(key.clone());
    let is_property = site.shape.ty == Type::Object && !site.is_map();
    // A key that is spelt with escapes is no member's name.
    let site = site.child(key).filter(|site| site.shape.ty != Type::Any)?;
    if site.shape.nullable && !is_property {
        return None;
    }
    let is_there = has(&path, site);
    let mut cases = vec![(is_there.clone(), Term::Stored(path, site))];
    if optional {
        cases.push((!is_there, Term::EmptyOptional));
    }
    Some(cases)
}

fn has_value(cases: &Cases<'_>) -> Option<Truth> {
    Truth::by_case(cases, |term| match term {
        Term::Computed(_) => None,
        _ => Some(Truth::total(Claim::constant(!matches!(term, Term::EmptyOptional)))),
    })
}

/// Of a child that is looked for in the one case of its parent.
fn has_child(parent: &Term<'_>, key: &Key) -> Option<Truth> {
    let cases = child(parent.clone(), key, false)?;
    let is_there = cases.into_iter().filter(|(_, term)| matches!(term, Term::Stored(..))).map(|(is_there, _)| is_there);
    Some(Truth::total(Claim::any(is_there)))
}

/// What a count counts, or the one condition under which a number that is 0 or 1 is 1.
fn counted(cases: &Cases<'_>) -> Option<Vec<Claim>> {
    if let [(_, Term::Count(claims))] = &cases[..] {
        return Some(claims.clone());
    }
    let is_one = Truth::by_case(cases, |term| match term {
        Term::Constant(Constant::Int(int @ (0 | 1))) => Some(Truth::total(Claim::constant(*int == 1))),
        _ => None,
    })?;
    Some(vec![is_one.holds])
}

fn is_defined(cases: &Cases<'_>) -> Claim {
    match &cases[..] {
        [(holds, _), (fails, _)] => Truth { holds: holds.clone(), fails: fails.clone() }.defined(),
        _ => Claim::any(cases.iter().map(|(condition, _)| condition.clone())),
    }
}

impl<'a> Reader<'a> {
    fn truth(&mut self, expression: &'a Typed) -> Option<Truth> {
        Truth::by_case(&self.cases(expression)?, Term::truth)
    }

    fn cases(&mut self, expression: &'a Typed) -> Option<Cases<'a>> {
        self.expressions += 1;
        if self.expressions > MAX_EXPRESSIONS {
            return None;
        }
        let is_light = |cases: &Cases<'_>| {
            cases.len() <= MAX_CASES && cases.iter().all(|(condition, _)| condition.weight() <= MAX_WEIGHT)
        };
        self.understood(expression).filter(is_light).or_else(|| self.computed(expression))
    }

    fn computed(&self, expression: &Typed) -> Option<Cases<'a>> {
        let subject = computed::subject(expression, |part| self.meaning(part))?;
        let is_integer = matches!(expression, Typed::Call(Call { result: Some(Native::Int), .. }));
        let defined = Claim::about(subject.clone(), if is_integer { Test::Is(Kinds::INT) } else { Test::Exists });
        Some(vec![(defined, Term::Computed(subject))])
    }

    fn variable(&self, name: &str) -> Option<&Cases<'a>> {
        self.variables.iter().rfind(|(known, _)| *known == name)?.1.as_ref()
    }

    fn meaning(&self, expression: &Typed) -> Meaning {
        let path = match expression {
            Typed::This => self.path.clone(),
            Typed::OldSelf { .. } => self.path.before(),
            Typed::Variable(name) => match self.variable(name).map(Vec::as_slice) {
                Some([(_, Term::Stored(path, _))]) => path.clone(),
                _ => return Meaning::Entangled,
            },
            Typed::Select(selection) => match self.meaning(&selection.operand) {
                Meaning::Stored(path, _) => path.field(&selection.name),
                other => return other,
            },
            _ => return Meaning::Plain,
        };
        let format = self.site_of(&path).and_then(conversion).map(str::to_owned);
        Meaning::Stored(path, format)
    }

    /// For a path at or below `self` or `oldSelf`.
    fn site_of(&self, path: &Path) -> Option<Site<'a>> {
        self.site.along(path.keys.get(self.path.keys.len()..)?)
    }

    fn understood(&mut self, expression: &'a Typed) -> Option<Cases<'a>> {
        match expression {
            Typed::Constant(constant) => Some(always(Term::Constant(constant.clone()))),
            Typed::Map(entries) if entries.is_empty() => Some(always(Term::Constant(Constant::List(Vec::new())))),
            Typed::This => Some(always(Term::Stored(self.path.clone(), self.site))),
            Typed::OldSelf { optional: false } => Some(always(Term::Stored(self.path.before(), self.site))),
            Typed::OldSelf { optional: true } => {
                let before = self.path.before();
                let was = has(&before, self.site);
                Some(vec![(was.clone(), Term::Stored(before, self.site)), (!was, Term::EmptyOptional)])
            }
            Typed::Variable(name) => self.variable(name).cloned(),
            Typed::Select(selection) => {
                let optional = is_optional(&selection.operand)?;
                then(self.cases(&selection.operand)?, |parent| child(parent, &Key::name(&selection.name), optional))
            }
            Typed::Index { operand, key, optional } => self.index(operand, key, *optional || is_optional(operand)?),
            Typed::Conditional { condition, then, otherwise } => {
                let Truth { holds, fails } = self.truth(condition)?;
                Some(given(&holds, self.cases(then)?).chain(given(&fails, self.cases(otherwise)?)).collect())
            }
            Typed::Call(Call {
                function: function @ (Function::Add | Function::Subtract | Function::Multiply),
                args,
                ..
            }) => self.arithmetic(expression, *function, args),
            Typed::Call(call) => self.call(call),
            _ => self.condition(expression).map(Truth::cases),
        }
    }

    fn index(&mut self, operand: &'a Typed, key: &'a Typed, optional: bool) -> Option<Cases<'a>> {
        let keys = self.cases(key)?;
        let [(defined, key)] = &keys[..] else { return None };
        let cases = then(self.cases(operand)?, |parent| match (key, &parent) {
            (Term::Constant(Constant::String(name)), _) => child(parent, &Key::name(name), optional),
            (Term::Constant(Constant::Int(index)), _) => child(parent, &Key::At((*index).try_into().ok()?), optional),
            // `map[key]`, in a loop over that map.
            (Term::Stored(text, _), Term::Stored(map, _)) => match text.keys.strip_prefix(&map.keys[..])? {
                [entry, Key::Text] if text.root == map.root => child(parent, entry, optional),
                _ => None,
            },
            _ => None,
        })?;
        Some(given(defined, cases).collect())
    }

    fn condition(&mut self, expression: &'a Typed) -> Option<Truth> {
        match expression {
            Typed::Has(selection) => Truth::by_case(&self.cases(&selection.operand)?, |parent| {
                has_child(parent, &Key::name(&selection.name))
            }),
            Typed::Not(operand) => self.truth(operand).map(Truth::negated),
            Typed::Logic(connective, left, right) => {
                let left = self.truth(left)?;
                let right = self.truth(right)?;
                Some(match connective {
                    Connective::And => Truth { holds: left.holds.and(right.holds), fails: left.fails.or(right.fails) },
                    Connective::Or => Truth { holds: left.holds.or(right.holds), fails: left.fails.and(right.fails) },
                })
            }
            Typed::Compare(comparison, _, left, right) => {
                self.by_pair(left, right, |left, right| left.compare(*comparison, right))
            }
            Typed::In { wanted, container, .. } => {
                let depth = self.depth;
                self.by_pair(wanted, container, |wanted, container| is_in(wanted, container, depth))
            }
            Typed::Comprehension(comprehension) => self.quantified(comprehension),
            _ => None,
        }
    }

    fn by_pair(
        &mut self,
        left: &'a Typed,
        right: &'a Typed,
        decide: impl Fn(&Term<'a>, &Term<'a>) -> Option<Truth>,
    ) -> Option<Truth> {
        let left = self.cases(left)?;
        let right = self.cases(right)?;
        Truth::by_case(&left, |left| Truth::by_case(&right, |right| decide(left, right)))
    }

    fn arithmetic(&mut self, whole: &'a Typed, function: Function, operands: &'a [Typed]) -> Option<Cases<'a>> {
        let [left, right] = operands else { return None };
        let left = self.cases(left)?;
        let right = self.cases(right)?;
        let is_defined = is_defined(&left).and(is_defined(&right));
        if function == Function::Add
            && let (Some(left), Some(right)) = (counted(&left), counted(&right))
        {
            return Some(vec![(is_defined, Term::Count([left, right].concat()))]);
        }
        let interval = self.hull(&left)?.combined(function, self.hull(&right)?)?;
        let subject = computed::subject(whole, |part| self.meaning(part))?;
        Some(vec![(is_defined, Term::Bounded(subject, interval))])
    }

    /// The bounds of an integer, in all its cases.
    fn hull(&self, cases: &Cases<'a>) -> Option<Interval> {
        let mut intervals = Vec::new();
        for (_, term) in cases {
            intervals.push(match term {
                Term::Size(path) => self.bounding(path).map_or(Interval::ANY_SIZE, Interval::of_size),
                Term::Tally(items) => {
                    Interval { least: 0, ..self.bounding(&items.range).map_or(Interval::ANY_SIZE, Interval::of_size) }
                }
                Term::Stored(path, site) if site.shape.ty == Type::Integer => {
                    Interval::of_integer(self.bounding(path)?)
                }
                _ => term.interval()?,
            });
        }
        intervals.into_iter().reduce(Interval::hull)
    }

    /// The site whose keywords a value passed when it was stored. A new field can only hold its own default.
    fn bounding(&self, path: &Path) -> Option<Site<'a>> {
        let own = self.site_of(path)?;
        Some(self.stored.at(path).unwrap_or(own)).filter(|site| site.shape.ty == own.shape.ty)
    }

    fn call(&mut self, call: &'a Call) -> Option<Cases<'a>> {
        match (call.function, &call.args[..]) {
            (Function::Size, [Typed::Comprehension(filter)]) if filter.form == Macro::Filter => {
                let mut cases = Vec::new();
                for (condition, elements) in self.elements(filter)? {
                    cases.push((condition.and(elements.are_defined()), elements.count(|truth| truth.holds.clone())));
                }
                Some(cases)
            }
            (Function::Size, [operand]) => then(self.cases(operand)?, size),
            (Function::HasValue, [optional]) => has_value(&self.cases(optional)?).map(Truth::cases),
            (Function::Value, [optional]) => self.or_else(optional, Vec::new()),
            (Function::OrValue | Function::OrOptional, [optional, fallback]) => {
                let fallback = self.cases(fallback)?;
                self.or_else(optional, fallback)
            }
            (Function::OptionalOf, [value]) => self.cases(value).filter(|_| is_optional(value) != Some(true)),
            (Function::OptionalNone, []) => Some(always(Term::EmptyOptional)),
            (function, [text, Typed::Constant(Constant::String(part))]) => {
                let pattern = match function {
                    Function::Matches | Function::MatchesGlobally => part.clone(),
                    Function::Contains => literal_pattern(part),
                    Function::StartsWith => format!("^{}", literal_pattern(part)),
                    Function::EndsWith => format!("{}$", literal_pattern(part)),
                    _ => return None,
                };
                Truth::by_case(&self.cases(text)?, |text| matches(text, &pattern)).map(Truth::cases)
            }
            _ => None,
        }
    }

    fn or_else(&mut self, optional: &'a Typed, fallback: Cases<'a>) -> Option<Cases<'a>> {
        then(self.cases(optional)?, |term| match term {
            Term::Computed(_) => None,
            Term::EmptyOptional => Some(fallback.clone()),
            value => Some(always(value)),
        })
    }

    fn quantified(&mut self, comprehension: &'a Comprehension) -> Option<Truth> {
        if !matches!(comprehension.form, Macro::All | Macro::Exists | Macro::ExistsOne) {
            return None;
        }
        let mut holds = Vec::new();
        let mut fails = Vec::new();
        for (condition, elements) in self.elements(comprehension)? {
            let truth = match comprehension.form {
                Macro::All => Truth {
                    holds: !elements.any(|truth| !truth.holds.clone()),
                    fails: elements.any(|truth| truth.fails.clone()),
                },
                Macro::Exists => Truth {
                    holds: elements.any(|truth| truth.holds.clone()),
                    fails: !elements.any(|truth| !truth.fails.clone()),
                },
                _ => {
                    let count = elements.count(|truth| truth.holds.clone());
                    count.compare(Comparison::Equal, &Term::Constant(Constant::Int(1)))?.given(&elements.are_defined())
                }
            };
            holds.push(condition.clone().and(truth.holds));
            fails.push(condition.and(truth.fails));
        }
        Some(Truth { holds: Claim::any(holds), fails: Claim::any(fails) })
    }

    /// What the body says of the elements, for each case of the range.
    fn elements(&mut self, comprehension: &'a Comprehension) -> Option<Vec<(Claim, Elements)>> {
        if let Typed::List(items) = &comprehension.range {
            let mut defined = Vec::new();
            let mut truths = Vec::new();
            for item in items {
                let cases =
                    self.cases(&item.value).filter(|_| !item.optional && is_optional(&item.value) != Some(true))?;
                defined.push(Claim::any(cases.iter().map(|(condition, _)| condition.clone())));
                truths.push(self.body(comprehension, None, cases)?);
            }
            return Some(vec![(Claim::all(defined), Elements::Listed(truths))]);
        }
        let mut all = Vec::new();
        for (condition, range) in self.cases(&comprehension.range)? {
            let elements = match range {
                Term::Constant(Constant::List(items)) => {
                    let of_item = |item| self.body(comprehension, None, always(Term::Constant(item)));
                    Elements::Listed(items.into_iter().map(of_item).collect::<Option<_>>()?)
                }
                Term::Stored(range, site) => {
                    let (key, value) = element(&range, site, self.depth)?;
                    self.depth += 1;
                    let body = self.body(comprehension, key.map(always), always(value));
                    self.depth -= 1;
                    Elements::Stored { range, depth: self.depth, body: body? }
                }
                _ => return None,
            };
            all.push((condition, elements));
        }
        Some(all)
    }

    /// Only an entry of a map has a `key`.
    fn body(&mut self, comprehension: &'a Comprehension, key: Option<Cases<'a>>, value: Cases<'a>) -> Option<Truth> {
        let outer = self.variables.len();
        match &comprehension.variables[..] {
            [only] => self.variables.push((only, key.or(Some(value)))),
            [first, second] => self.variables.extend([(first.as_str(), key), (second.as_str(), Some(value))]),
            _ => return None,
        }
        let truth = self.truth(&comprehension.body);
        self.variables.truncate(outer);
        truth
    }
}

/// What the body of a loop gives for each element.
enum Elements {
    Listed(Vec<Truth>),
    Stored { range: Path, depth: usize, body: Truth },
}

impl Elements {
    fn count<'a>(&self, counts: impl Fn(&Truth) -> Claim) -> Term<'a> {
        match self {
            Self::Listed(truths) => Term::Count(truths.iter().map(counts).collect()),
            Self::Stored { range, depth, body } => {
                Term::Tally(Items { count: 1, range: range.clone(), depth: *depth, body: counts(body) })
            }
        }
    }

    fn any(&self, counts: impl Fn(&Truth) -> Claim) -> Claim {
        match self {
            Self::Listed(truths) => Claim::any(truths.iter().map(counts)),
            Self::Stored { range, depth, body } => !Claim::every(range, *depth, !counts(body)),
        }
    }

    fn are_defined(&self) -> Claim {
        !self.any(|truth| !truth.clone().defined())
    }
}

/// The key, if it is a map, and the value of each element in turn.
fn element<'a>(range: &Path, site: Site<'a>, depth: usize) -> Option<(Option<Term<'a>>, Term<'a>)> {
    let path = range.join(Key::Variable(depth));
    let own = site.child(&Key::Variable(depth)).filter(|own| !own.shape.nullable)?;
    let key = match site.shape.ty {
        Type::Array => None,
        Type::Object => Some(Term::Stored(path.join(Key::Text), own.child(&Key::Text)?)),
        _ => return None,
    };
    Some((key, Term::Stored(path, own)))
}

fn is_in(wanted: &Term<'_>, container: &Term<'_>, depth: usize) -> Option<Truth> {
    match (wanted, container) {
        (_, Term::Constant(Constant::List(members))) => wanted.is_among(members),
        (Term::Constant(Constant::String(name)), Term::Stored(_, site)) if site.has_values() => {
            has_child(container, &Key::name(name))
        }
        (_, Term::Stored(range, site)) => {
            let (key, value) = element(range, *site, depth)?;
            let body = key.unwrap_or(value).compare(Comparison::Equal, wanted)?.holds;
            Some(Truth::total(Claim::items(Items { count: 1, range: range.clone(), depth, body })))
        }
        _ => None,
    }
}

fn size(operand: Term<'_>) -> Option<Cases<'_>> {
    let size = match (&operand, operand.subject()) {
        (Term::Constant(Constant::String(text)), _) => text.chars().count(),
        (Term::Constant(Constant::List(items)), _) => items.len(),
        (Term::Stored(_, site), Some(Operand::At(path))) => {
            let kind = if site.shape.ty == Type::IntOrString { Kinds::STRING } else { Kinds::of(site.shape.ty) };
            return Some(vec![(Claim::is(&path, kind), Term::Size(path))]);
        }
        _ => return None,
    };
    Some(always(Term::Constant(Constant::Int(size.try_into().ok()?))))
}

fn matches(text: &Term<'_>, pattern: &str) -> Option<Truth> {
    if let Term::Constant(constant) = text {
        let regex = crdc_core::go::regex::Regex::new(pattern).ok()?;
        return Some(Truth::total(Claim::constant(regex.is_match(constant.as_str()?))));
    }
    let subject = text.subject()?;
    let is_text = Claim::about(subject.clone(), Test::Is(Kinds::STRING));
    Some(Truth::total(Claim::about(subject, Test::Matches(pattern.into()))).given(&is_text))
}

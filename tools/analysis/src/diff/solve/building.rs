//! Making, resizing and varying the values of a draft, within what the old schema's keywords allow.

use crdc_codegen::plan::validators::Keyword;
use crdc_codegen::tree::{Tree, Value};
use crdc_core::support::{Presence, Type};
use crdc_sample::text::literal_pattern;

use super::editor::Editor;
use super::samples;
use crate::diff::logic::values::{self, text, tree};
use crate::diff::logic::{
    Demand, Formula, Found, Interval, Key, Kinds, Operand, Path, Site, Test, demands, enumeration,
};

/// Items or members. A larger example would help nobody.
const MAX_SIZE: usize = 10_001;

/// Items or characters, where the schema allows more and a rule may not.
const LARGE_ENOUGH: i64 = 256;

impl<'a> Editor<'_, 'a> {
    fn site(&self, path: &Path) -> Option<Site<'a>> {
        self.old.root().at(path)
    }

    /// What the schema and the wishes ask of the value at `path`.
    fn demands(&self, site: Site<'_>, path: &Path) -> Vec<Demand> {
        let mut all = demands(site);
        self.spend(self.wishes.len() + 10);
        for (wish, truth) in &self.wishes {
            let Formula::Test(Operand::At(own), test) = wish.form() else { continue };
            match test {
                Test::Same(other) if !truth && (own == path || other == path) => {
                    let twin = self.draft.get(if own == path { other } else { own });
                    all.extend(twin.map(|twin| Demand::new(Test::among([twin.into_owned()]), false)));
                }
                Test::Same(_) | Test::Less(_) => {}
                _ if own == path => all.push(Demand::new(test.clone(), *truth)),
                _ => {}
            }
        }
        all
    }

    /// Makes the value if there is none, with those above it.
    pub fn ensure(&mut self, path: &Path) -> Option<()> {
        if self.draft.get(path).is_some() { Some(()) } else { self.replace(path, &[]) }
    }

    /// Puts a new value at `path`, which meets `extra` too.
    pub fn replace(&mut self, path: &Path, extra: &[Demand]) -> Option<()> {
        let site = self.site(path)?;
        self.make_room(path)?;
        let mut demands = self.demands(site, path);
        demands.extend_from_slice(extra);
        if let Some(default) = site.default_value().filter(|default| self.scalars.admits(default, &demands)) {
            self.spend(values::extent(&default))?;
            return self.draft.set(path, Tree::clone(&default));
        }
        match self.scalars.find(&demands) {
            Found::Value(value) => {
                let like_no_other = samples::for_position(&value, path).find(|it| self.scalars.admits(it, &demands));
                self.spend(value.as_str().map_or(0, |text| text.len() / 16))?;
                self.draft.set(path, site.defaulted(&like_no_other.unwrap_or(value))?)
            }
            Found::Container(Kinds::LIST, size) => {
                self.draft.set(path, tree(Value::List(Vec::new())))?;
                self.resize(path, size)
            }
            Found::Container(_, size) => {
                self.draft.set(path, tree(Value::Map(Vec::new())))?;
                for name in site.expected_names() {
                    self.ensure(&path.field(name))?;
                }
                self.resize(path, size.max(self.draft.count(path)))
            }
            Found::Nothing | Found::Unknown => None,
        }
    }

    /// Sees to it that the parent is there, and can hold a value at `path`.
    fn make_room(&mut self, path: &Path) -> Option<()> {
        let Some((parent, key)) = path.split_last() else { return Some(()) };
        let holder = match key {
            Key::Text => return self.ensure(&parent),
            Key::Name(_) => Kinds::OBJECT,
            _ if self.site(&parent)?.is_map() => Kinds::OBJECT,
            _ => Kinds::LIST,
        };
        if self.draft.get(&parent).is_none_or(|value| Kinds::of_value(&value) != holder) {
            self.replace(&parent, &[Demand::new(Test::Is(holder), true)])?;
        }
        if let Key::At(position) = key {
            // An item is added by putting it at the end, but an entry needs a key first.
            let size = position + usize::from(holder == Kinds::OBJECT);
            self.resize(&parent, size.max(self.draft.count(&parent)))?;
        }
        Some(())
    }

    pub fn resize(&mut self, path: &Path, size: usize) -> Option<()> {
        let site = self.site(path).filter(|_| size <= MAX_SIZE)?;
        let is_list = Kinds::of_value(self.draft.get(path).as_deref()?) == Kinds::LIST;
        if self.draft.count(path) == size {
            return Some(());
        }
        if is_list {
            for position in (size..self.draft.count(path)).rev() {
                self.draft.remove(&path.join(Key::At(position)))?;
            }
            return (self.draft.count(path)..size).try_for_each(|position| self.ensure(&path.join(Key::At(position))));
        }
        let present: Vec<_> = self.draft.get(path)?.entries().iter().map(|entry| path.field(&entry.key)).collect();
        for member in present.iter().rev() {
            if self.draft.count(path) > size {
                self.try_to(|editor| editor.remove(member).and_then(|()| editor.keeps_wishes()));
            }
        }
        let declared = self.shuffled(site.field_names().map(str::to_owned));
        let invented = (0..size).filter(|_| site.unlisted().is_some()).map(samples::key);
        for name in declared.into_iter().chain(invented) {
            if self.draft.count(path) < size {
                self.spend(size / 8)?;
                self.ensure(&path.field(&name));
            }
        }
        if self.draft.count(path) == size { Some(()) } else { None }
    }

    /// Fails for what every stored object has.
    pub fn remove(&mut self, path: &Path) -> Option<()> {
        let (parent, key) = path.split_last()?;
        if let Key::Name(name) = key
            && self.site(&parent)?.presence(name) != Presence::Optional
        {
            return None;
        }
        match key {
            Key::At(position) if !self.site(&parent)?.is_map() => self.resize(&parent, *position),
            _ => self.draft.remove(path),
        }
    }

    /// Makes the value another, and none of `taken` if it is a scalar.
    pub fn vary(&mut self, path: &Path, mut taken: Vec<Tree>) -> Option<()> {
        if !self.is_container(path) {
            self.spend(taken.len() * 20)?;
            taken.extend(self.draft.get(path).map(|value| value.into_owned()));
            return self.replace(path, &[Demand::new(Test::among(taken), false)]);
        }
        let children = self.children(path)?;
        children
            .iter()
            .find_map(|child| self.try_to(|editor| editor.vary(child, Vec::new()).and_then(|()| editor.keeps_wishes())))
    }

    /// The places right below a list or an object, filled or not, in any order.
    fn children(&mut self, path: &Path) -> Option<Vec<Path>> {
        let site = self.site(path)?;
        let count = self.draft.count(path);
        let mut children: Vec<_> = site.field_names().map(|name| path.field(name)).collect();
        if Kinds::of_value(self.draft.get(path).as_deref()?) == Kinds::LIST || site.has_values() {
            children.extend((0..=count).map(|position| path.join(Key::At(position))));
        } else if site.unlisted().is_some() {
            children.push(path.field(&samples::key(0)));
        }
        if site.has_values() {
            children.extend((0..=count).map(|position| path.join(Key::At(position)).join(Key::Text)));
        }
        Some(self.shuffled(children))
    }

    /// For what is computed from these values: nothing tells how to change them, so it is done by chance.
    pub fn shake_any(&mut self, reads: &[Path]) {
        for path in reads {
            self.try_to(|editor| editor.ensure(path).and_then(|()| editor.keeps_wishes()));
        }
        if self.is_restless && self.below(8) == 0 {
            for path in reads {
                self.try_to(|editor| editor.inflate(path).and_then(|()| editor.keeps_wishes()));
            }
            return;
        }
        for (position, path) in self.shuffled(reads).into_iter().enumerate() {
            if position == 0 || self.below(3) == 0 {
                self.try_to(|editor| editor.shake(path).and_then(|()| editor.keeps_wishes()));
            }
        }
    }

    /// Makes all that the rule in hand names as large as it may be, which is where a sum passes its limit.
    fn inflate(&mut self, path: &Path) -> Option<()> {
        self.spend(1)?;
        self.ensure(path)?;
        let site = self.site(path)?;
        let size = Interval::of_size(site).most.min(LARGE_ENOUGH) as usize;
        let largest = match site.shape.ty {
            Type::Integer => Test::among([tree(Value::Int(Interval::of_integer(site).most.min(i32::MAX.into())))]),
            Type::String if size > 0 => Test::Larger(size - 1),
            Type::Array => {
                self.resize(path, size)?;
                return (0..size).try_for_each(|position| self.inflate(&path.join(Key::At(position))));
            }
            Type::Object if site.has_values() => return self.resize(path, size),
            _ => {
                let named: Vec<_> = site.field_names().filter(|name| self.is_hinted(name)).collect();
                return named.into_iter().try_for_each(|name| self.inflate(&path.field(name)));
            }
        };
        // A pattern or an enum may rule it out, and then the value stays.
        self.replace(path, &[Demand::new(largest, true)]);
        Some(())
    }

    fn is_hinted(&self, name: &str) -> bool {
        self.hints.iter().any(|hint| hint.as_str() == Some(name))
    }

    fn shake(&mut self, path: &Path) -> Option<()> {
        self.ensure(path)?;
        if !self.is_container(path) {
            return self.resample(path);
        }
        let mut children = self.children(path)?;
        children
            .sort_by_key(|child| child.keys.last().and_then(Key::as_name).is_some_and(|name| !self.is_hinted(name)));
        let child = children.first()?;
        if self.below(5) == 0 && self.remove(child).is_some() { Some(()) } else { self.shake(child) }
    }

    fn resample(&mut self, path: &Path) -> Option<()> {
        let site = self.site(path)?;
        let demands = self.demands(site, path);
        let mut candidates = [&self.hints[..], &enumeration(site)].concat();
        if candidates.is_empty() || self.below(2) == 0 {
            candidates.extend(samples::common());
        }
        self.spend(candidates.len() * 4)?;
        let candidates = self.shuffled(candidates);
        let has_pattern = site.keywords().iter().any(|it| matches!(it, Keyword::String { pattern: Some(_), .. }));
        // A hint that the field's pattern refuses may still stand inside a string that it takes.
        if let Some(part) = candidates.first().and_then(Tree::as_str).filter(|_| has_pattern)
            && !self.scalars.admits(&text(part), &demands)
            && self.spend(2_000).is_some()
            && self.replace(path, &[Demand::new(Test::Matches(literal_pattern(part).into()), true)]).is_some()
        {
            return Some(());
        }
        match candidates.into_iter().find(|value| self.scalars.admits(value, &demands)) {
            Some(value) if !values::both_same(Some(&value), self.draft.get(path).as_deref()) => {
                self.draft.set(path, value)
            }
            _ => self.vary(path, Vec::new()),
        }
    }
}

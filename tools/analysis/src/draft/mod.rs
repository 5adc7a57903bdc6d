//! A first `Conversion` document, proposed from the two schemas. It passes the checks, but its moves are guesses.

mod guess;

use crdc_codegen::model::conversion::{ELEMENT, Path, spell};
use crdc_codegen::model::{Crd, Schema, Version};
use crdc_document::yaml::print::escaped;
use guess::Guess;

/// Beyond so many pairs of fields in one object, nothing is guessed.
const MOST_PAIRS: usize = 250_000;

/// One for each pair of neighbouring versions that no conversion joins yet.
pub fn documents(crd: &Crd) -> Vec<String> {
    let mut versions: Vec<_> = crd.all_versions().collect();
    versions.sort_by_key(|version| age(&version.name));
    let is_joined = |version: &Version| crd.legs.iter().any(|leg| leg.from == version.name);
    let pairs = versions.windows(2).filter(|pair| !pair.iter().all(|version| is_joined(version)));
    pairs.map(|pair| document(crd, pair[0], pair[1])).collect()
}

/// `v1alpha2` comes before `v1beta1`, and that before `v1`.
pub(crate) fn age(name: &str) -> (Option<u64>, bool, &str, Option<u64>) {
    let rest = name.trim_start_matches('v');
    let (major, stage) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(rest.len()));
    let word = stage.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (major.parse().ok(), stage.is_empty(), word, stage[word.len()..].parse().ok())
}

fn document(crd: &Crd, old: &Version, new: &Version) -> String {
    let mut draft = Draft::default();
    draft.scope(&Field::root(old), &Field::root(new));
    let head =
        format!("apiVersion: crdc/v1\nkind: Conversion\ncrd: {}\nfrom: {}\nto: {}\n", crd.name, old.name, new.name);
    if draft.lines.is_empty() { head + "fields: []\n" } else { format!("{head}fields:\n{}", draft.lines.concat()) }
}

#[derive(Clone)]
struct Field<'a> {
    path: Path,
    schema: &'a Schema,
}

impl<'a> Field<'a> {
    fn root(version: &'a Version) -> Self {
        Self { path: Vec::new(), schema: &version.schema }
    }

    fn below(&self, name: &str) -> Option<Self> {
        Some(Self { schema: self.schema.below(name)?, path: [&self.path[..], &[name.to_owned()]].concat() })
    }

    fn fields(&self) -> impl Iterator<Item = Self> {
        self.schema.content().filter_map(|(name, _)| self.below(name))
    }

    fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    /// As a value in a YAML map.
    fn quoted(&self) -> String {
        let path = spell(&self.path);
        let is_plain =
            path.contains('.') && path.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '.' | '_'));
        if is_plain && path.starts_with(char::is_alphabetic) { path } else { escaped(&path, '"') }
    }
}

/// The fields of one version that have no counterpart yet, within one item or at the root.
#[derive(Default)]
struct Unmatched<'a> {
    fields: Vec<Field<'a>>,
    /// Those that an entry has moved, at or below these.
    moved: Vec<Path>,
}

impl<'a> Unmatched<'a> {
    /// With those below them. An object is no candidate once a part of it has moved.
    fn candidates(&self) -> Vec<Field<'a>> {
        let mut found = Vec::new();
        for field in &self.fields {
            self.add_whole(field, &mut found);
        }
        let mut next = 0;
        while let Some(field) = found.get(next).cloned() {
            field.fields().for_each(|below| self.add_whole(&below, &mut found));
            next += 1;
        }
        found
    }

    /// Adds `field`, or those of its parts of which nothing has moved.
    fn add_whole(&self, field: &Field<'a>, found: &mut Vec<Field<'a>>) {
        if !self.moved.iter().any(|moved| moved.starts_with(&field.path)) {
            found.push(field.clone());
        } else if !self.moved.contains(&field.path) {
            field.fields().for_each(|below| self.add_whole(&below, found));
        }
    }
}

#[derive(Default)]
struct Draft {
    lines: Vec<String>,
}

impl Draft {
    /// For two values that stand for each other, and out of which no field can move.
    fn scope<'a>(&mut self, old: &Field<'a>, new: &Field<'a>) {
        self.scope_without(old, new, None);
    }

    /// `key` is the field in which an item has a map's key.
    fn scope_without<'a>(&mut self, old: &Field<'a>, new: &Field<'a>, key: Option<&str>) {
        let mut sides = [Unmatched::default(), Unmatched::default()];
        self.pair(old, new, &mut sides);
        for side in &mut sides {
            side.fields.retain(|field| Some(field.name()) != key);
        }
        while let Some((guess, old, new)) = best_guess(&sides) {
            self.lines.push(format!(
                "- {{from: {}, to: {}{}}}  # guess: {}\n",
                old.quoted(),
                new.quoted(),
                guess.keys,
                guess.why
            ));
            sides[0].moved.push(old.path.clone());
            sides[1].moved.push(new.path.clone());
            self.follow(&guess, &old, &new, &mut sides);
        }
        for (side, key) in sides.iter().zip(["from", "to"]) {
            let mut lone = Vec::new();
            side.fields.iter().for_each(|field| side.add_whole(field, &mut lone));
            let remark = "guess: only this version has it";
            self.lines.extend(lone.iter().map(|field| format!("- {{{key}: {}}}  # {remark}\n", field.quoted())));
        }
    }

    /// Goes on below a move.
    fn follow<'a>(&mut self, guess: &Guess, old: &Field<'a>, new: &Field<'a>, sides: &mut [Unmatched<'a>; 2]) {
        let element = |field: &Field<'a>| field.below(ELEMENT).unwrap_or_else(|| field.clone());
        match &guess.below {
            guess::Below::Alike => self.pair(old, new, sides),
            guess::Below::Elements { key } => self.scope_without(&element(old), &element(new), key.as_deref()),
            guess::Below::Nothing => {}
        }
    }

    /// For two values of one form.
    fn pair<'a>(&mut self, old: &Field<'a>, new: &Field<'a>, sides: &mut [Unmatched<'a>; 2]) {
        if let Some((old, new)) = old.below(ELEMENT).zip(new.below(ELEMENT)) {
            return self.scope(&old, &new);
        }
        let twin = |field: &Field<'a>, other: &Field<'a>| {
            other.below(field.name()).filter(|twin| is_alike(twin.schema, field.schema))
        };
        for (side, own, other) in [(0, old, new), (1, new, old)] {
            let is_held = |field: &Field<'a>| other.schema.preserve && other.below(field.name()).is_none();
            sides[side].fields.extend(own.fields().filter(|field| twin(field, other).is_none() && !is_held(field)));
        }
        for field in old.fields() {
            twin(&field, new).into_iter().for_each(|twin| self.pair(&field, &twin, sides));
        }
    }
}

/// Whether the one is copied to the other, if they have the same path.
fn is_alike(a: &Schema, b: &Schema) -> bool {
    a.form() == b.form() && a.below(ELEMENT).zip(b.below(ELEMENT)).is_none_or(|(a, b)| is_alike(a, b))
}

fn best_guess<'a>(sides: &[Unmatched<'a>; 2]) -> Option<(Guess, Field<'a>, Field<'a>)> {
    let [gone, added] = sides.each_ref().map(Unmatched::candidates);
    if gone.len() * added.len() > MOST_PAIRS {
        return None;
    }
    let pairs = gone.iter().flat_map(|old| added.iter().map(move |new| (old, new)));
    let guesses = pairs.filter_map(|(old, new)| Some((guess::of(old, new)?, old, new)));
    let (guess, old, new) = guesses.min_by_key(|(guess, ..)| std::cmp::Reverse(guess.score))?;
    Some((guess, old.clone(), new.clone()))
}

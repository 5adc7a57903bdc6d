//! For a rule that costs too much: which field is to blame, and the largest bound on it that would fit.

use crdc_core::Release;

use crate::cel::{Bounds, Estimator};
use crate::model::{Schema, spell};

/// No request can hold more characters, items or entries.
const LARGEST_USEFUL_BOUND: u64 = 3 << 20;
/// The most fields that one message offers.
const MOST_REMEDIES: usize = 3;

/// An expression, and where it stands.
pub(super) struct PlacedRule<'s> {
    pub estimator: Estimator<'s>,
    pub this: &'s Schema,
    /// The schemas whose items or values it is repeated for.
    pub above: Vec<&'s Schema>,
}

impl<'s> PlacedRule<'s> {
    pub fn cost(&self, bounds: Bounds<'_>) -> u64 {
        self.estimator.estimate(self.this, bounds).cost.saturating_mul(bounds.repetitions(&self.above, self.this))
    }

    /// The schemas whose bounds matter to the cost, each once.
    fn depends_on(&self, release: Release) -> Vec<&'s Schema> {
        let written = Bounds::as_written(release);
        let mut distinct: Vec<&Schema> = Vec::new();
        for schema in self.above.iter().copied().chain(self.estimator.estimate(self.this, written).sized_by) {
            if written.keyword(schema).is_some() && !distinct.iter().any(|&known| std::ptr::eq(known, schema)) {
                distinct.push(schema);
            }
        }
        distinct
    }

    /// The largest bound that, on all of `changed`, brings the cost within `limit`. `None` if not even 1 does.
    fn largest_bound(&self, changed: &[&Schema], release: Release, limit: u64) -> Option<u64> {
        let fits = |changed_to| self.cost(Bounds { release, changed, changed_to }) <= limit;
        if !fits(1) {
            return None;
        }
        let mut fitting = 1;
        let mut too_large = LARGEST_USEFUL_BOUND + 1;
        while too_large - fitting > 1 {
            let middle = fitting.midpoint(too_large);
            if fits(middle) {
                fitting = middle;
            } else {
                too_large = middle;
            }
        }
        Some(fitting)
    }
}

pub(super) fn to_fit(site: &PlacedRule<'_>, root: &Schema, release: Release, limit: u64) -> String {
    let written = Bounds::as_written(release);
    let name = |schema: &Schema| format!("`{}`", path_of(schema, root));
    let keyword = |schema: &Schema| written.keyword(schema).unwrap_or_default();
    let (bounded, unbounded): (Vec<_>, Vec<_>) = site
        .depends_on(release)
        .into_iter()
        .partition(|schema| written.bound(schema).is_some() || !schema.enumeration.is_empty());
    let remedies = |schemas: &[&Schema]| {
        let mut found = Vec::new();
        for &schema in schemas {
            if let Some(bound) = site.largest_bound(&[schema], release, limit) {
                found.push((bound, format!("`{}: {bound}` on {}", keyword(schema), name(schema))));
            }
        }
        found.sort_by(|a, b| b.cmp(a));
        found.into_iter().take(MOST_REMEDIES).map(|(_, remedy)| remedy).collect::<Vec<_>>()
    };

    let mut offered = remedies(&unbounded);
    if unbounded.len() > 1
        && let Some(bound) = site.largest_bound(&unbounded, release, limit)
    {
        offered.push(format!("{bound} on each of them"));
    }
    if !offered.is_empty() {
        let lacking: Vec<_> =
            unbounded.iter().map(|schema| format!("{} has no `{}`", name(schema), keyword(schema))).collect();
        return format!("{}, and the most that fits is {}", lacking.join(", "), offered.join(", or "));
    }
    offered = remedies(&bounded);
    if !offered.is_empty() {
        return format!("the most that fits is {}", offered.join(", or "));
    }
    let all = [bounded, unbounded].concat();
    if let Some(bound) = site.largest_bound(&all, release, limit) {
        let each: Vec<_> = all.iter().map(|schema| format!("`{}` on {}", keyword(schema), name(schema))).collect();
        return format!("the most that fits is {bound} for each of {}", each.join(", "));
    }
    "no bound would help, since the server does not know the size of a value that it reads: one that is computed, such \
     as `string(x)`, a map's value by name, or a reserved word without `__`"
        .to_owned()
}

/// A schema that is not in the CRD is a name that every resource has.
fn path_of(wanted: &Schema, root: &Schema) -> String {
    let mut found = "metadata.name".to_owned();
    root.walk(&mut |path, schema| {
        if std::ptr::eq(schema, wanted) {
            found = spell(path);
        }
    });
    found
}

/// `1,250,000`.
pub(super) fn thousands(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        above => format!("{},{:03}", thousands(above), number % 1000),
    }
}

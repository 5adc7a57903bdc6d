//! The versions of a CRD, and the steps between them.

use crdc_core::support::convert as rt;
use crdc_core::{Release, leak};

use super::tables::Tables;
use crate::model::conversion::Entries;
use crate::plan::conversions::{Codec, Leg, Step, Version, Versions};
use crate::plan::lowered::Value;
use crate::plan::{Id, ShapeRef};

pub(super) fn versions(versions: &Versions, tables: &Tables) -> &'static rt::Versions {
    let linker = Linker { tables, release: versions.release };
    let all = leak::slice(versions.all.iter().map(|version| linker.version(version)));
    leak::value(rt::Versions { all, storage: versions.storage })
}

struct Linker<'t> {
    tables: &'t Tables,
    release: Release,
}

impl Linker<'_> {
    fn version(&self, version: &Version) -> rt::Version {
        rt::Version {
            api_version: leak::text(&version.api_version),
            shape: self.tables.shape(version.shape),
            has_defaults: version.has_defaults,
            has_rules: version.has_rules,
            legs: leak::slice(version.legs.iter().map(|leg| self.leg(leg))),
        }
    }

    fn leg(&self, Leg { to, steps, keyed_there }: &Leg) -> rt::Leg {
        let keyed = keyed_there.iter().map(|(list, keys)| (self.tables.shape(*list), leak::texts(keys)));
        rt::Leg { to: *to, steps: self.steps(steps), keyed_there: leak::slice(keyed) }
    }

    fn steps(&self, steps: &[Step]) -> &'static [rt::Step] {
        leak::slice(steps.iter().map(|step| match step {
            Step::Enter(name, below) => rt::Step::Enter(leak::text(name), self.steps(below)),
            Step::Open(target) => rt::Step::Open(leak::texts(target)),
            Step::OpenIfEmpty(target) => rt::Step::OpenIfEmpty(leak::texts(target)),
            Step::Keep(target, names) => rt::Step::Keep(leak::texts(target), leak::texts(names)),
            Step::KeepOthers(target, names) => rt::Step::KeepOthers(leak::texts(target), leak::texts(names)),
            Step::Put(target, codec) => rt::Step::Put(leak::texts(target), self.codec(codec)),
        }))
    }

    fn codec(&self, codec: &Codec) -> rt::Codec {
        let inner = |codec: &Codec| leak::value(self.codec(codec));
        match codec {
            Codec::Copy => rt::Codec::Copy,
            Codec::Object(steps) => rt::Codec::Object(self.steps(steps)),
            Codec::Each(each) => rt::Codec::Each(inner(each)),
            Codec::Table(pairs, otherwise) => {
                let pairs = leak::slice(pairs.iter().map(|(from, to)| (leak::text(from), leak::text(to))));
                rt::Codec::Table(pairs, otherwise.as_deref().map(inner))
            }
            Codec::Seconds(most) => rt::Codec::Seconds(*most),
            Codec::Duration => rt::Codec::Duration,
            Codec::Wrap(item) => rt::Codec::Wrap(inner(item)),
            Codec::First(item) => rt::Codec::First(inner(item)),
            Codec::ToEntries(entries) => rt::Codec::ToEntries(self.entries(entries)),
            Codec::FromEntries(entries) => rt::Codec::FromEntries(self.entries(entries)),
            Codec::Cel(expression, this) => {
                rt::Codec::Cel(self.tables.expressions[expression.position()], self.tables.shape(*this), self.release)
            }
            Codec::Hook(_) => unreachable!("a plan for linking has no hooks"),
            Codec::Fitting(codec, field) => rt::Codec::Fitting(inner(codec), self.tables.shape(*field)),
        }
    }

    fn entries(&self, Entries { key, value, each }: &Entries<ShapeRef, Id<Value>>) -> rt::Entries {
        rt::Entries { key: leak::text(key), value: leak::optional_text(value), each: leak::value(self.codec(each)) }
    }
}

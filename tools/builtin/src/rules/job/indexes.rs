//! Sets of a Job's indexes, such as `1,3-5`.

use std::ops::RangeInclusive;

use crate::faults::Faults;
use crate::spot::Spot;

/// In order.
pub(super) struct Indexes(Vec<RangeInclusive<i64>>);

impl Indexes {
    /// Refuses a set that does not parse, or that goes past the Job's `completions`.
    pub fn checked(set: Spot<'_>, completions: i64, faults: &mut Faults<'_, '_>) -> Option<Self> {
        let parsed = Self::parse(set.text(), completions);
        if parsed.is_none() {
            faults.invalid(set, &format!("must be indexes below {completions} in rising order, such as 0,2-4"));
        }
        parsed
    }

    pub fn parse(text: &str, completions: i64) -> Option<Self> {
        let mut spans = Vec::<RangeInclusive<i64>>::new();
        for span in text.split(',').filter(|_| !text.is_empty()) {
            let (first, last) = match span.split_once('-') {
                Some((first, last)) => (first.parse().ok()?, last.parse().ok()?),
                None => (span.parse().ok()?, span.parse().ok()?),
            };
            let rises = spans.last().is_none_or(|earlier| *earlier.end() < first);
            if !rises || last >= completions || span.contains('-') && first >= last {
                return None;
            }
            spans.push(first..=last);
        }
        Some(Self(spans))
    }

    pub fn count(&self) -> i64 {
        self.0.iter().map(|span| span.end() - span.start() + 1).sum()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().any(|span| {
            let next = other.0.partition_point(|theirs| theirs.end() < span.start());
            other.0.get(next).is_some_and(|theirs| theirs.start() <= span.end())
        })
    }
}

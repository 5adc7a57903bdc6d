//! The schedules that a CronJob may have.

use std::ops::RangeInclusive;

use crdc_core::go::duration;

const DESCRIPTORS: [&str; 7] = ["@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"];

struct Column {
    name: &'static str,
    range: RangeInclusive<u64>,
    /// For the numbers from the start of the range.
    words: &'static [&'static str],
}

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const COLUMNS: [Column; 5] = [
    Column { name: "minute", range: 0..=59, words: &[] },
    Column { name: "hour", range: 0..=23, words: &[] },
    Column { name: "day of the month", range: 1..=31, words: &[] },
    Column { name: "month", range: 1..=12, words: &MONTHS },
    Column { name: "day of the week", range: 0..=6, words: &["sun", "mon", "tue", "wed", "thu", "fri", "sat"] },
];

pub(super) fn check(schedule: &str) -> Result<(), String> {
    // Whether a zone may stand in front is the CronJob's own rule.
    let has_zone = schedule.starts_with("TZ=") || schedule.starts_with("CRON_TZ=");
    let schedule = schedule.split_once(' ').filter(|_| has_zone).map_or(schedule, |(_, rest)| rest.trim());
    if schedule.starts_with('@') {
        let is_interval = schedule.strip_prefix("@every ").and_then(duration::parse).is_some();
        if is_interval || DESCRIPTORS.contains(&schedule) {
            return Ok(());
        }
        return Err(format!("must be one of {}, or @every and a duration", DESCRIPTORS.join(", ")));
    }
    let fields: Vec<_> = schedule.split_whitespace().collect();
    if fields.len() != COLUMNS.len() {
        return Err(format!("must have 5 fields, and has {}", fields.len()));
    }
    for (field, column) in fields.iter().zip(&COLUMNS) {
        if let Some(term) = field.split(',').find(|term| !term.is_empty() && !column.accepts(term)) {
            let range = &column.range;
            return Err(format!(
                "{term:?} is no {}, which runs from {} to {}",
                column.name,
                range.start(),
                range.end()
            ));
        }
    }
    Ok(())
}

impl Column {
    /// `*`, `5` or `1-5`, each with an optional `/step`.
    fn accepts(&self, term: &str) -> bool {
        let (span, step) = term.split_once('/').unwrap_or((term, "1"));
        if !step.parse::<u64>().is_ok_and(|step| step > 0) {
            return false;
        }
        let (first, last) = span.split_once('-').unwrap_or((span, span));
        matches!(first, "*" | "?") || self.value(first).zip(self.value(last)).is_some_and(|(first, last)| first <= last)
    }

    fn value(&self, text: &str) -> Option<u64> {
        match self.words.iter().position(|word| word.eq_ignore_ascii_case(text)) {
            Some(position) => Some(self.range.start() + position as u64),
            None => text.parse().ok().filter(|number| self.range.contains(number)),
        }
    }
}

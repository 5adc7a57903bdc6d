//! Timing several contenders in turn, and reporting on them.

use std::fmt;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::suite::Suite;

/// One pass over all the objects. It returns how many verdicts agree with the suite's, if it gives any.
pub type Pass<'a> = Box<dyn FnMut() -> Option<usize> + 'a>;

pub struct Row {
    pub name: &'static str,
    /// For one object, in the fastest round.
    pub micros: f64,
    /// In place of a time.
    pub allocations: Option<f64>,
    pub agreed: Option<usize>,
    /// Of a whole process.
    pub peak_bytes: Option<u64>,
}

impl Row {
    /// Before any round.
    pub fn new(name: &'static str, agreed: Option<usize>) -> Self {
        Self { name, micros: f64::MAX, allocations: None, agreed, peak_bytes: None }
    }

    pub fn counting(name: &'static str, allocations: f64) -> Self {
        Self { allocations: Some(allocations), ..Self::new(name, None) }
    }

    fn cost(&self) -> f64 {
        self.allocations.unwrap_or(self.micros)
    }

    pub fn is_crdc(&self) -> bool {
        self.name.starts_with("crdc")
    }
}

/// The first row is crdc.
pub struct Comparison {
    pub suite: String,
    pub measure: &'static str,
    pub objects: usize,
    pub rows: Vec<Row>,
}

/// How long a contender goes on before the next takes its turn.
#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    /// As in an operator, whose caches hold other work in between.
    OnePass,
    /// Long enough that none runs on the cold caches that another left behind.
    Long,
}

/// Contenders take turns, so that a drift in the machine's speed reaches them all.
pub fn interleave(
    suite: &Suite,
    measure: &'static str,
    objects: usize,
    rounds: usize,
    mut contenders: Vec<(&'static str, Pass<'_>)>,
) -> Comparison {
    const LONG_TURN: Duration = Duration::from_millis(20);
    let mut rows: Vec<_> = contenders.iter_mut().map(|(name, pass)| Row::new(name, pass())).collect();
    let least_time = LONG_TURN * (rounds * rows.len()) as u32;
    let first = Instant::now();
    let mut order: Vec<_> = (0..rows.len()).collect();
    let mut round = 0;
    while round < rounds || first.elapsed() < least_time {
        for &at in &order {
            let (row, pass) = (&mut rows[at], &mut contenders[at].1);
            let turn = Instant::now();
            loop {
                let start = Instant::now();
                row.agreed = row.agreed.min(pass());
                row.micros = row.micros.min(start.elapsed().as_secs_f64() * 1e6 / objects as f64);
                if suite.turn == Turn::OnePass || turn.elapsed() >= LONG_TURN {
                    break;
                }
            }
        }
        // So that none always follows the one that leaves the caches coldest, and none follows itself.
        if order.len() > 2 {
            let place = round % (order.len() - 1);
            order.swap(place, place + 1);
        }
        round += 1;
    }
    Comparison { suite: suite.name.clone(), measure, objects, rows }
}

impl Comparison {
    fn ratio(&self, row: &Row) -> f64 {
        row.cost() / self.rows[0].cost()
    }

    /// Whether each of crdc's rows that gives verdicts gave all of the suite's.
    pub fn crdc_agrees(&self) -> bool {
        self.rows.iter().filter(|row| row.is_crdc()).all(|row| row.agreed.is_none_or(|agreed| agreed == self.objects))
    }

    pub fn to_json(&self) -> Value {
        let row = |row: &Row| json!({"name": row.name, "microseconds": row.allocations.is_none().then_some(row.micros), "allocations": row.allocations, "timesCrdc": self.ratio(row), "verdictsAgreed": row.agreed, "peakBytes": row.peak_bytes});
        json!({"suite": self.suite, "measure": self.measure, "objects": self.objects, "rows": self.rows.iter().map(row).collect::<Value>()})
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {} ({})", self.suite, self.measure, self.objects)?;
        self.rows.iter().try_for_each(|row| {
            let agreed = row.agreed.map(|agreed| format!("  {agreed} verdicts agree")).unwrap_or_default();
            let peak = row.peak_bytes.map(|bytes| format!("  {} MiB", bytes >> 20)).unwrap_or_default();
            let unit = if row.allocations.is_some() { "  " } else { "µs" };
            writeln!(f, "  {:32}{:12.2} {unit}{:9.2}×{peak}{agreed}", row.name, row.cost(), self.ratio(row))
        })
    }
}

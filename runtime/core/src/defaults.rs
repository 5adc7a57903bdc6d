//! Defaults on their own: judged as the server does when it installs a CRD, prepared for all objects, or filled in.

use crdc_document::{Document, Id, SyntaxError, allowance};

use crate::fault::Stage;
use crate::metadata::embedded;
use crate::release::Release;
use crate::schema::{MOST_DEFAULTED_BYTES, Mode, Pairs, PreparedDefault, Walk};
use crate::shape::{Field, Shape};
use crate::tally::Tally;
use crate::verdict::Cause;
use crate::{cel, deadline};

/// A thread keeps each prepared default for good, so one that the defaults inside it grow by more is not prepared.
const MOST_PREPARED_BYTES: usize = 4 << 10;
const MOST_COST_PER_BYTE: u64 = cel::OBJECT_BUDGET / MOST_DEFAULTED_BYTES as u64;

/// What is wrong with a default. Paths start at the default itself.
#[derive(Debug, Default)]
pub struct DefaultFaults {
    /// The names of the fields that pruning would remove.
    pub unknown_fields: Vec<String>,
    /// From the schema's keywords.
    pub schema: Vec<Cause>,
    /// From the metadata of embedded resources.
    pub metadata: Vec<Cause>,
    /// From CEL rules, which run only if nothing else is wrong.
    pub rules: Vec<Cause>,
}

/// Judges `json` as it is written: the server fills in no default below it, and drops no null.
pub fn judge_default(shape: &'static Shape, json: &str, release: Release) -> Result<DefaultFaults, SyntaxError> {
    let mut doc = Document::new();
    let mut tally = Tally::default();
    tally.faults.release = release;
    let root = doc.parse_json_str(json)?;
    if shape.resource {
        if embedded::decode(&mut doc, &mut tally, root, shape) {
            embedded::judge(doc.node(root), &mut tally, shape);
        }
        tally.unknown.clear();
    }
    Walk { doc: &mut doc, tally: &mut tally, mode: Mode::AsWritten, root: (root, shape), base: None, prepared: None }
        .run();

    let mut faults = DefaultFaults::default();
    for unknown in &tally.unknown {
        faults.unknown_fields.push(doc.node(unknown.node).key().to_owned());
    }
    for fault in tally.faults.take_listed() {
        match fault.stage {
            Stage::Schema => faults.schema.push(fault.cause),
            Stage::Decode | Stage::Embedded | Stage::Other | Stage::Labels => faults.metadata.push(fault.cause),
            // The server installs a default that repeats an item.
            Stage::Uniqueness => {}
        }
    }
    if faults.schema.is_empty() && faults.metadata.is_empty() {
        faults.rules = broken_rules(&mut doc, &mut tally, root, shape);
    }
    Ok(faults)
}

/// Fills in the defaults at and below `root`, and prunes nothing.
pub fn fill_defaults(doc: &mut Document, root: Id, shape: &'static Shape) {
    let tally = &mut Tally::default();
    Walk { doc, tally, mode: Mode::Default, root: (root, shape), base: None, prepared: None }.run();
}

/// The default of a field as a create leaves it, unless that finds anything to say, or costs much.
pub(crate) fn prepare(&(name, shape, _): &'static Field, release: Release) -> Option<PreparedDefault> {
    let mut doc = Document::new();
    let mut tally = Tally::default();
    tally.faults.release = release;
    tally.defaulted_bytes = MOST_DEFAULTED_BYTES - MOST_PREPARED_BYTES;
    let root = doc.parse_json_str(shape.default.filter(|_| !shape.resource)?).ok()?;
    Walk { doc: &mut doc, tally: &mut tally, mode: Mode::Judge, root: (root, shape), base: None, prepared: None }.run();
    cel::run_rules(&mut doc, &mut Pairs::default(), &mut tally, shape);
    // Past a deadline or an allowance, rules are left out or give any answer.
    let is_within_limits = !deadline::has_passed() && allowance::admits(0);
    let is_settled = tally.faults.is_empty() && tally.unknown.is_empty() && is_within_limits;
    let prepared = PreparedDefault { member: doc.into_fragment(name), cost: tally.work_spent };
    // An object takes only so many bytes of defaults, so these alone can never use up its budget.
    let is_cheap = prepared.cost <= MOST_COST_PER_BYTE * prepared.member.text_len() as u64;
    (is_settled && is_cheap).then_some(prepared)
}

/// The rules run as in a create, and as in an update that changes nothing.
fn broken_rules(doc: &mut Document, tally: &mut Tally, root: Id, shape: &'static Shape) -> Vec<Cause> {
    let mut pairs = Pairs::default();
    for old in [None, Some(doc.copy(root))] {
        pairs.reset(old.map(|old| (root, old, shape)));
        cel::run_rules(doc, &mut pairs, tally, shape);
    }
    let mut causes: Vec<_> = tally.faults.take_listed().into_iter().map(|fault| fault.cause).collect();
    causes.sort();
    causes.dedup();
    causes
}

//! The old and the new form of one version, side by side.

use super::finding::Finding;
use super::logic::Scalars;
use super::side::Side;
use super::solve::Scaffolds;

pub(super) struct Comparison<'c, 'a> {
    pub old: &'c Side<'a>,
    pub new: &'c Side<'a>,
    pub scalars: &'c Scalars,
    pub scaffolds: Scaffolds,
    pub findings: Vec<Finding>,
}

impl<'c, 'a> Comparison<'c, 'a> {
    pub fn new(old: &'c Side<'a>, new: &'c Side<'a>, scalars: &'c Scalars) -> Self {
        Self { old, new, scalars, scaffolds: Scaffolds::default(), findings: Vec::new() }
    }
}

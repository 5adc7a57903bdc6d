//! The same CRDs, compiled and linked. Each question goes to both, and a difference is a panic.

use std::fmt::Debug;

use crdc_runtime::references::{Lookup, Reference, Resolved, Unresolved};
use crdc_runtime::support::work_spent;
use crdc_runtime::{Invalid, Request, Validator, Verdict};

/// Two validators that must be indistinguishable.
pub struct BackEnds {
    pub compiled: &'static Validator,
    pub linked: &'static Validator,
}

impl BackEnds {
    /// `config` names the inputs that `compiled` was built from.
    pub fn new(compiled: &'static Validator, config: &crdc::Config) -> Self {
        let linked = config.link().unwrap_or_else(|error| panic!("{error}"));
        Self { compiled, linked: linked.validator }
    }

    /// The verdict, for which both must also have spent the same budget, and which `is_valid` must give too.
    pub fn review(&self, request: Request<'_>) -> Verdict {
        let verdict = self.agreed(request, |validator| validator.review(request));
        self.work_spent(request);
        let is_valid = self.agreed(request, |validator| validator.is_valid(request));
        assert_eq!(is_valid, verdict.object.is_ok(), "`is_valid` differs on {request:?}");
        verdict
    }

    /// What the rules cost. A request that cannot be read costs nothing.
    pub fn work_spent(&self, request: Request<'_>) -> u64 {
        self.agreed(request, |validator| work_spent(validator, request)).unwrap_or(0)
    }

    pub fn references(&self, object: &[u8]) -> Result<Vec<Reference>, Invalid> {
        self.agreed(String::from_utf8_lossy(object), |validator| validator.references(object))
    }

    pub fn clear_resolved(&self, object: &[u8]) -> Result<String, Invalid> {
        self.agreed(String::from_utf8_lossy(object), |validator| validator.clear_resolved(object))
    }

    pub fn resolve(&self, object: &[u8], lookup: &impl Lookup) -> Vec<Result<Resolved, Unresolved>> {
        self.agreed(String::from_utf8_lossy(object), |validator| {
            pollster::block_on(validator.resolve(object, lookup)).expect("look-ups succeed")
        })
    }

    fn agreed<T: PartialEq + Debug>(&self, question: impl Debug, ask: impl Fn(&Validator) -> T) -> T {
        let compiled = ask(self.compiled);
        let linked = ask(self.linked);
        assert!(
            compiled == linked,
            "the back ends differ\n  compiled: {compiled:?}\n  linked:   {linked:?}\n  on {question:?}"
        );
        compiled
    }
}

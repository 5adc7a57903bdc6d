//! A mistake in an expression.

#[derive(Debug)]
pub(super) struct Mistake {
    /// A byte of the expression.
    pub at: usize,
    pub message: String,
}

impl Mistake {
    pub fn new(at: usize, message: impl Into<String>) -> Self {
        Self { at, message: message.into() }
    }
}

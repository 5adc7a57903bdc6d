//! Where in a policy an expression stands.

/// The text around an expression: the conditions, loops and local names that it stands in.
#[derive(Default)]
pub(super) struct Scope {
    /// How many local names are in force, with those of the scopes around this one.
    pub locals: usize,
    open: String,
    close: String,
}

impl Scope {
    /// A scope with the same names, and no text yet.
    pub fn inner(&self) -> Self {
        Self { locals: self.locals, ..Self::default() }
    }

    /// A new local name, which hides no other.
    pub fn local(&mut self, stem: &str) -> String {
        self.locals += 1;
        format!("{stem}{}", self.locals)
    }

    /// Adds a layer of text inside those that are there.
    pub fn enclose(&mut self, open: &str, close: &str) {
        self.open.push_str(open);
        self.close.insert_str(0, close);
    }

    pub fn wrap(&self, body: &str) -> String {
        format!("{}{body}{}", self.open, self.close)
    }

    /// Outside every loop, where an expression can move to a variable.
    pub fn is_global(&self) -> bool {
        self.locals == 0
    }
}

//! Users' text, made safe for XML and for GitHub's workflow commands.

use std::fmt::{self, Display, Formatter};

use crdc_document::escape::write_escaped;

/// XML text, or an attribute's value.
pub(super) struct Xml<'a>(pub &'a str);

impl Display for Xml<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let special = |character| matches!(character, '<' | '>' | '&' | '"');
        write_escaped(f, self.0, special, |f, character| write!(f, "&#{};", u32::from(character)))
    }
}

/// Text with the given ASCII characters as `%XX`.
pub(super) struct Percent<'a>(pub &'a str, pub &'a [char]);

impl Display for Percent<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let special = |character| self.1.contains(&character);
        write_escaped(f, self.0, special, |f, character| write!(f, "%{:02X}", u32::from(character)))
    }
}

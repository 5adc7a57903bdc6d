//! The general categories of Unicode 15.0, which Go 1.25 uses. Rust's own tables are newer, and have no symbols.

mod runs;

use runs::RUNS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// Controls, unassigned code points, and separators other than the ASCII space.
    Unprintable,
    /// Marks, numbers, punctuation and the ASCII space.
    OtherPrintable,
    Letter,
    Symbol,
}

pub fn category(c: char) -> Category {
    if c.is_ascii_alphabetic() {
        return Category::Letter;
    }
    let run = RUNS[RUNS.partition_point(|run| run >> 4 <= u32::from(c)) - 1];
    [Category::Unprintable, Category::OtherPrintable, Category::Letter, Category::Symbol][run as usize & 3]
}

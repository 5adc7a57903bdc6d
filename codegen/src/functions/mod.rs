//! CEL's functions. Each is declared once, in `table`; the checker and both back ends read that declaration.

mod declaration;
mod table;
#[cfg(test)]
mod tests;

pub use declaration::{
    Charge, Formula, Helper, Implementation, OnFallback, OnInts, OnPattern, OnTexts, OnValues, Pricing, RegexUse,
};
pub use table::Function;

//! CEL's functions. Each takes its receiver and arguments as one slice and picks the overload by their types,
//! so a `dyn` argument needs nothing special. Those whose cost depends on size charge it themselves.

mod conversions;
mod formatting;
mod lists;
mod measures;
mod named_formats;
mod network;
mod optionals;
mod patterns;
mod strings;
mod time;

pub use conversions::*;
pub use formatting::format;
pub use lists::*;
pub use measures::*;
pub use named_formats::*;
pub use network::*;
pub use optionals::*;
pub use patterns::*;
pub use strings::*;
pub use time::*;

/// Defines library functions from the patterns that their arguments can have. `$cx` names the context.
macro_rules! functions {
    ($($(#[$attribute:meta])* $name:ident as $spelling:literal ($cx:ident) { $($arguments:pat => $result:expr,)+ })+) => {$(
        $(#[$attribute])*
        pub fn $name<'a>($cx: &$crate::cel::Cx<'a>, args: &[$crate::cel::Val<'a>]) -> $crate::cel::Res<'a> {
            match *args {
                $($arguments => Ok($result),)+
                _ => $cx.no_overload($spelling, args),
            }
        }
    )+};
}
use functions;

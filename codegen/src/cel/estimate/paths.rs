//! The paths by which the server finds an expression's schema.
//!
//! It keeps them in Go slices and extends them with `append`, which writes in place while there is room. So two fields
//! of one variable can share their last step, and the size of one is then taken for the other's. The estimate must be
//! the server's to the unit, so these paths share their storage in the same way.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Segment<'s> {
    /// A variable or a field, as the rule spells it.
    Name(&'s str),
    Items,
    Values,
    Keys,
    Indices,
}

/// The start of one of the arrays in [`Paths`]. The default is the path of a computed value, which is empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Path {
    array: usize,
    len: usize,
}

#[derive(Default)]
pub(super) struct Paths<'s>(Vec<Vec<Segment<'s>>>);

impl<'s> Paths<'s> {
    pub fn segments(&self, path: Path) -> &[Segment<'s>] {
        if path.len == 0 { &[] } else { &self.0[path.array][..path.len] }
    }

    pub fn append(&mut self, path: Path, segment: Segment<'s>) -> Path {
        // Capacities double, so a slice is full exactly when its length is a power of two.
        let is_full = path.len == 0 || path.len.is_power_of_two();
        let mut array = path.array;
        if is_full {
            array = self.0.len();
            self.0.push(self.segments(path).to_vec());
        }
        match self.0[array].get_mut(path.len) {
            Some(shared) => *shared = segment,
            None => self.0[array].push(segment),
        }
        Path { array, len: path.len + 1 }
    }
}

//! Short names for values, which are the same on every machine and in every release.

use crdc_document::Node;

/// FNV-1a, which shows in hexadecimal. It tells an edit, and is no defence against a forgery.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Digest(u64);

impl Digest {
    pub fn of(text: &str) -> Self {
        let add = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(text.bytes().fold(0xcbf2_9ce4_8422_2325, add))
    }

    /// Of the JSON of these values, with commas between them. `scratch` is left as it is.
    pub fn of_values<'a>(values: impl IntoIterator<Item = Option<Node<'a>>>, scratch: &mut String) -> Self {
        let start = scratch.len();
        for (position, value) in values.into_iter().enumerate() {
            scratch.push_str(if position == 0 { "" } else { "," });
            value.into_iter().for_each(|value| value.write_go_json(scratch));
        }
        let digest = Self::of(&scratch[start..]);
        scratch.truncate(start);
        digest
    }

    /// Of its name, a colon and its JSON.
    pub fn of_member(member: Node<'_>, scratch: &mut String) -> Self {
        let start = scratch.len();
        scratch.extend([member.key(), ":"]);
        member.write_go_json(scratch);
        let digest = Self::of(&scratch[start..]);
        scratch.truncate(start);
        digest
    }

    pub fn parse(text: &str) -> Option<Self> {
        u64::from_str_radix(text, 16).ok().map(Self)
    }

    pub fn write(self, out: &mut String) {
        let digit = |place: usize| char::from(b"0123456789abcdef"[(self.0 >> (4 * place)) as usize % 16]);
        out.extend((0..16).rev().map(digit));
    }

    pub fn write_quoted(self, out: &mut String) {
        out.push('"');
        self.write(out);
        out.push('"');
    }
}

/// What an item is known by: the digest of its keys or, without any, of all of it; and how many before it have the same.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Label(Digest, usize);

impl Label {
    pub fn all(list: Node<'_>, keys: &[&str], scratch: &mut String) -> Vec<Self> {
        let label = |item: Node<'_>| match keys {
            [] => Self(Digest::of_values([Some(item)], scratch), 0),
            keys => Self(Digest::of_values(keys.iter().map(|key| item.get(key)), scratch), 0),
        };
        let mut labels: Vec<_> = list.children().map(label).collect();
        let mut positions: Vec<_> = (0..labels.len()).collect();
        positions.sort_by_key(|&position| labels[position].0);
        for pair in positions.windows(2) {
            if labels[pair[0]].0 == labels[pair[1]].0 {
                labels[pair[1]].1 = labels[pair[0]].1 + 1;
            }
        }
        labels
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (digest, earlier) = text.split_once('#').unwrap_or((text, "0"));
        Some(Self(Digest::parse(digest)?, earlier.parse().ok()?))
    }

    /// As a JSON string.
    pub fn write(self, out: &mut String) {
        out.push('"');
        self.0.write(out);
        if self.1 > 0 {
            out.extend(["#", &self.1.to_string()]);
        }
        out.push('"');
    }
}

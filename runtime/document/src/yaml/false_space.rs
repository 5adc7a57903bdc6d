//! Characters that look like a space, or like nothing, and that YAML takes for text. Pasting from a page brings them.

use std::fmt;

/// One such character. It displays as advice to replace it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FalseSpace {
    /// In the text that was searched.
    pub offset: usize,
    character: char,
}

impl FalseSpace {
    /// The first that stands where YAML gives a space a meaning: at either end of a line, or after an indicator.
    pub fn find(text: &str) -> Option<Self> {
        let mut suspects = text.char_indices().filter(|&(_, character)| is_false_space(character));
        let (offset, character) = suspects.find(|&(offset, character)| {
            let before = text[..offset].trim_end_matches(' ').chars().next_back();
            let after = text[offset + character.len_utf8()..].trim_start_matches(' ').chars().next();
            matches!(before, None | Some('\n' | ':' | '-' | ',' | '[' | '{'))
                || matches!(after, None | Some('\r' | '\n' | '#'))
        })?;
        Some(Self { offset, character })
    }
}

fn is_false_space(character: char) -> bool {
    match character {
        // Line breaks, to YAML.
        '\u{85}' | '\u{2028}' | '\u{2029}' => false,
        '\u{200B}' | '\u{2060}' | '\u{FEFF}' => true,
        _ => character.is_whitespace() && !character.is_ascii(),
    }
}

impl fmt::Display for FalseSpace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.character {
            '\u{A0}' | '\u{2007}' | '\u{202F}' => "a no-break space",
            character if character.is_whitespace() => "a space of another width",
            _ => "an invisible character",
        };
        let code = u32::from(self.character);
        write!(f, "{name} (U+{code:04X}) is text to YAML; delete it, or type a plain space")
    }
}

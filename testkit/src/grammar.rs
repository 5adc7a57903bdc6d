//! Random well-typed CEL expressions.
//!
//! Each line of a grammar has the letter of a type, perhaps the first release that has the form, and a form that gives
//! that type. In a form `$x` is an operand of type x, and `#x` one in which the variable `v`, an int, may be used.

use crate::random::Random;

pub struct Grammar<'t> {
    forms: Vec<Form<'t>>,
}

struct Form<'t> {
    ty: char,
    text: &'t str,
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Plain,
    WithVariable,
}

impl Form<'_> {
    fn has_operands(&self) -> bool {
        self.text.as_bytes().windows(2).any(|pair| matches!(pair, [b'$' | b'#', b'a'..=b'z']))
    }
}

impl<'t> Grammar<'t> {
    /// The forms that Kubernetes 1.`minor` has.
    pub fn read(text: &'t str, minor: u8) -> Self {
        let mut forms = Vec::new();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let (ty, rest) = line.split_once(' ').expect("a type and a form");
            let dated = rest.strip_prefix("1.").and_then(|rest| rest.split_once(' '));
            let (since, text) = dated.map_or((0, rest), |(since, text)| (since.parse().expect("a release"), text));
            if since <= minor {
                forms.push(Form { ty: ty.parse().expect("a letter"), text });
            }
        }
        Self { forms }
    }

    /// An expression of this type, whose operands nest at most `depth` levels.
    pub fn expression(&self, random: &mut Random, ty: char, depth: usize) -> String {
        let form = self.pick(random, |form| form.ty == ty && form.has_operands());
        self.fill(random, form, depth, Scope::Plain)
    }

    /// One expression of each form.
    pub fn each_form(&self, random: &mut Random, depth: usize) -> Vec<String> {
        self.forms.iter().map(|form| self.fill(random, form, depth, Scope::Plain)).collect()
    }

    fn pick(&self, random: &mut Random, fits: impl Fn(&Form<'_>) -> bool) -> &Form<'t> {
        let fitting: Vec<_> = self.forms.iter().filter(|form| fits(form)).collect();
        fitting[random.below(fitting.len())]
    }

    fn fill(&self, random: &mut Random, form: &Form<'_>, depth: usize, scope: Scope) -> String {
        let mut text = String::new();
        let mut characters = form.text.chars().peekable();
        while let Some(character) = characters.next() {
            match characters.next_if(|next| matches!(character, '$' | '#') && next.is_ascii_lowercase()) {
                Some(ty) => {
                    let scope = if character == '#' { Scope::WithVariable } else { scope };
                    text += &format!("({})", self.operand(random, ty, depth - 1, scope));
                }
                None => text.push(character),
            }
        }
        text
    }

    fn operand(&self, random: &mut Random, ty: char, depth: usize, scope: Scope) -> String {
        let is_leaf = depth == 0 || random.below(4) == 0;
        if is_leaf && ty == 'i' && scope == Scope::WithVariable && random.below(2) == 0 {
            return "v".to_owned();
        }
        let form = self.pick(random, |form| form.ty == ty && form.has_operands() != is_leaf);
        self.fill(random, form, depth, scope)
    }
}

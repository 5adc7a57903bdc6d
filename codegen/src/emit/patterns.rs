//! Regular expressions as minimal automata, so that matching needs no regex engine, start-up or memory.

use std::collections::HashMap;

use crdc_runtime::support::go::regex;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::start;

/// A larger table would cost more to compile and to load than it saves.
const MAX_MOVES: usize = 6_000;
const MAX_WORKING_BYTES: usize = 256 << 10;
const NO_MATCH: usize = 0;
const MATCH: usize = 1;

/// An expression of type `Pattern`. Only `is_match` works on a table.
pub(super) fn pattern(source: &str, as_table: bool) -> TokenStream {
    let Some(table) = as_table.then(|| Table::new(source)).flatten() else { return quote!(Pattern::lazy(#source)) };
    let (classes, end) = (Literal::byte_string(&table.classes), Literal::usize_unsuffixed(table.end_class));
    let (start, moves) =
        (Literal::u16_unsuffixed(table.start), table.moves.iter().map(|&next| Literal::u16_unsuffixed(next)));
    quote!(Pattern::automaton(#source, #classes, #end, #start, &[#(#moves),*]))
}

struct Table {
    classes: [u8; 256],
    end_class: usize,
    start: u16,
    moves: Vec<u16>,
}

impl Table {
    fn new(source: &str) -> Option<Self> {
        let (rows, start, byte_classes) = explore(source)?;
        let (rows, start) = minimize(&rows, start);
        let column = |class: usize| rows.iter().map(|row| row[class]).collect::<Vec<_>>();
        let end = rows[0].len() - 1;
        let (mut columns, merged) = number((0..=end).map(column));
        if (rows.len() - 2) * columns.len() > MAX_MOVES {
            return None;
        }
        let width = columns.len();
        let offset = |state: usize| if state <= MATCH { state } else { 2 + (state - 2) * width } as u16;
        columns.iter_mut().for_each(|column| drop(column.drain(..2)));
        let cells = (0..rows.len() - 2).flat_map(|row| columns.iter().map(move |column| offset(column[row])));
        let classes = byte_classes.map(|class| merged[usize::from(class)] as u8);
        Some(Self {
            classes,
            end_class: merged[end],
            start: offset(start),
            moves: [0, 1].into_iter().chain(cells).collect(),
        })
    }
}

/// For each reachable state, the next one by byte class and, last, at the end; the start; and the bytes' classes.
fn explore(source: &str) -> Option<(Vec<Vec<usize>>, usize, [u8; 256])> {
    let limit = Some(MAX_WORKING_BYTES);
    let config = thompson::Config::new().which_captures(thompson::WhichCaptures::None).nfa_size_limit(limit);
    let nfa = thompson::Compiler::new().configure(config).build_from_hir(&regex::parse(source).ok()?).ok()?;
    let config = dense::Config::new()
        .start_kind(StartKind::Unanchored)
        .accelerate(false)
        .dfa_size_limit(limit)
        .determinize_size_limit(limit);
    let dfa = dense::Builder::new().configure(config).build_from_nfa(&nfa).ok()?;
    let classes: [u8; 256] = std::array::from_fn(|byte| dfa.byte_classes().get(byte as u8));
    let samples: Vec<u8> =
        (0..=255).filter(|&byte| byte == 0 || classes[usize::from(byte)] != classes[usize::from(byte) - 1]).collect();

    let (mut states, mut numbers) = (Vec::new(), HashMap::new());
    let mut number = |state, states: &mut Vec<_>| match dfa.is_match_state(state) {
        true => MATCH,
        false => *numbers.entry(state).or_insert_with(|| {
            states.push(state);
            states.len() + 1
        }),
    };
    let start = number(dfa.start_state(&start::Config::new()).ok()?, &mut states);
    let mut rows = vec![vec![NO_MATCH; samples.len() + 1], vec![MATCH; samples.len() + 1]];
    while let Some(&state) = states.get(rows.len() - 2) {
        let mut row: Vec<_> = samples.iter().map(|&byte| number(dfa.next_state(state, byte), &mut states)).collect();
        row.push(if dfa.is_match_state(dfa.next_eoi_state(state)) { MATCH } else { NO_MATCH });
        rows.push(row);
    }
    Some((rows, start, classes))
}

/// Merges the states that no text tells apart.
fn minimize(rows: &[Vec<usize>], start: usize) -> (Vec<Vec<usize>>, usize) {
    let mut groups: Vec<_> = (0..rows.len()).map(|state| usize::from(state == MATCH)).collect();
    loop {
        let signature = |(state, row): (usize, &Vec<usize>)| {
            (groups[state], row.iter().map(|&next| groups[next]).collect::<Vec<_>>())
        };
        let (distinct, refined) = number(rows.iter().enumerate().map(signature));
        if refined == groups {
            return (distinct.into_iter().map(|(_, row)| row).collect(), groups[start]);
        }
        groups = refined;
    }
}

/// The distinct values in order of appearance, and each value's position among them.
fn number<T: Clone + Eq + std::hash::Hash>(values: impl Iterator<Item = T>) -> (Vec<T>, Vec<usize>) {
    let (mut distinct, mut positions) = (Vec::new(), HashMap::new());
    let position = |value: T| {
        *positions.entry(value).or_insert_with_key(|value| {
            distinct.push(value.clone());
            distinct.len() - 1
        })
    };
    let numbered = values.map(position).collect();
    (distinct, numbered)
}

#[cfg(test)]
mod tests {
    use crdc_runtime::support::Pattern;
    use crdc_testkit::Random;

    use super::{Table, regex};

    #[test]
    fn a_table_matches_what_the_regex_engine_does() {
        let pieces = [
            "a", "b", "é", ".", "[^a]", "\\d", "\\b", "^", "$", "(?m:^)", "(a|b)", "(?i:A)", "*", "+", "?", "{2,3}",
            "|",
        ];
        let (mut random, mut tried) = (Random(11), 0);
        for _ in 0..Random::rounds(400) {
            let source: String = (0..=random.below(6)).map(|_| *random.pick(&pieces)).collect();
            let Ok(engine) = regex::Regex::new(&source) else { continue };
            let Table { classes, end_class, start, moves } = Table::new(&source).unwrap();
            let table = Pattern::automaton("", Box::leak(Box::new(classes)), end_class as u16, start, moves.leak());
            for _ in 0..40 {
                let text: String =
                    (0..random.below(6)).map(|_| *random.pick(&['a', 'b', 'é', '1', '\n', ' '])).collect();
                assert_eq!(table.is_match(&text), engine.is_match(&text), "{source:?} on {text:?}");
                tried += 1;
            }
        }
        assert!(tried > 1_000);
    }
}

//! Unknown fields in the items of a list, while a program edits that list.

use crdc_option_tests::voyages::ships_example_com::v1::voyage::spec::{Cabins, Chores};
use crdc_testkit::Random;
use serde_json::{Value, json, to_value};

use crate::voyage;

const NAMES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

/// An item, and the unknown field that was stored with it. A new item has none.
struct Tracked<T> {
    item: T,
    owner: Option<usize>,
}

/// Removes, adds, moves and changes items.
fn edit<T>(random: &mut Random, list: &mut Vec<Tracked<T>>, make: fn(usize) -> T, change: fn(&mut T, usize)) {
    for step in 0..random.below(5) {
        let position = random.below(list.len() + 1);
        match random.below(4) {
            0 => list.insert(position, Tracked { item: make(step), owner: None }),
            _ if position == list.len() => {}
            1 => drop(list.remove(position)),
            2 => list.swap(0, position),
            _ => change(&mut list[position].item, step),
        }
    }
}

fn tracked<T>(items: Vec<T>) -> Vec<Tracked<T>> {
    items.into_iter().zip(0..).map(|(item, owner)| Tracked { item, owner: Some(owner) }).collect()
}

fn owners(written: &Value) -> Vec<Option<usize>> {
    let owner = |item: &Value| Some(item["owner"].as_u64()? as usize);
    written.as_array().unwrap().iter().map(owner).collect()
}

#[test]
fn an_unknown_field_stays_with_the_item_that_has_its_keys() {
    for seed in 1..=Random::rounds(500) as u64 {
        let mut random = Random(seed);
        let stored: Vec<_> = (0..=random.below(6)).map(|at| json!({"name": NAMES[at], "owner": at})).collect();
        let mut typed = voyage(json!({"cabins": stored}));
        let cabins = typed.spec.as_mut().unwrap().cabins.as_mut().unwrap();
        let mut list = tracked(std::mem::take(cabins));
        // A new cabin has a stored one's name on another deck. A changed one spells out its default deck.
        let make = |step| Cabins { deck: Some(step as i64 + 2), ..Cabins::new(NAMES[0]) };
        let change = |cabin: &mut Cabins, step| {
            cabin.deck.get_or_insert(1);
            cabin.beds = Some(step as i64);
        };
        edit(&mut random, &mut list, make, change);
        let expected: Vec<_> = list.iter().map(|tracked| tracked.owner).collect();
        cabins.extend(list.into_iter().map(|tracked| tracked.item));
        assert_eq!(owners(&to_value(&typed).unwrap()["spec"]["cabins"]), expected, "seed {seed}");
    }
}

#[test]
fn without_keys_it_stays_only_with_an_unchanged_item() {
    for seed in 1..=Random::rounds(500) as u64 {
        let mut random = Random(seed);
        let stored: Vec<_> = (0..=random.below(6)).map(|at| json!({"name": NAMES[at], "owner": at})).collect();
        let mut typed = voyage(json!({"chores": stored}));
        let chores = typed.spec.as_mut().unwrap().chores.as_mut().unwrap();
        let mut list = tracked(std::mem::take(chores));
        edit(&mut random, &mut list, |_| Chores::default(), |chore, step| chore.hours = Some(step as i64));
        let expected: Vec<_> =
            list.iter().map(|tracked| tracked.owner.filter(|_| tracked.item.hours.is_none())).collect();
        chores.extend(list.into_iter().map(|tracked| tracked.item));
        assert_eq!(owners(&to_value(&typed).unwrap()["spec"]["chores"]), expected, "seed {seed}");
    }
}

#[test]
fn items_that_look_alike_keep_theirs_only_while_none_of_them_goes() {
    let mut typed = voyage(json!({"chores": [{"name": "a", "owner": 0}, {"name": "a", "owner": 1}]}));
    assert_eq!(owners(&to_value(&typed).unwrap()["spec"]["chores"]), [Some(0), Some(1)]);
    typed.spec.as_mut().unwrap().chores.as_mut().unwrap().remove(0);
    assert_eq!(owners(&to_value(&typed).unwrap()["spec"]["chores"]), [None]);
}

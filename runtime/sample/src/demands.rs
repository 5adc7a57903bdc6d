//! The keywords that one draft is to meet, once a branch of each junctor is chosen.

use std::ops::RangeInclusive;

use crate::keywords::Keywords;
use crate::random::Random;
use crate::value::Name;

#[derive(Default)]
pub(crate) struct Demands<'r> {
    /// The schema's own come first.
    pub wanted: Vec<&'r Keywords>,
    unwanted: Vec<&'r Keywords>,
}

impl<'r> Demands<'r> {
    /// `inherited` are what the branches above say of this value. `pick` gives a position among so many branches.
    pub fn choose(own: &'r Keywords, inherited: &[&'r Keywords], mut pick: impl FnMut(usize) -> usize) -> Self {
        let mut demands = Self::default();
        for keywords in [own].iter().chain(inherited) {
            demands.want(keywords, &mut pick);
        }
        demands
    }

    fn want(&mut self, keywords: &'r Keywords, pick: &mut impl FnMut(usize) -> usize) {
        self.wanted.push(keywords);
        self.unwanted.extend(keywords.not.as_deref());
        for branch in &keywords.all_of {
            self.want(branch, pick);
        }
        if !keywords.any_of.is_empty() {
            self.want(&keywords.any_of[pick(keywords.any_of.len())], pick);
        }
        if !keywords.one_of.is_empty() {
            let chosen = &keywords.one_of[pick(keywords.one_of.len())];
            self.want(chosen, pick);
            self.unwanted.extend(keywords.one_of.iter().filter(|&other| !std::ptr::eq(other, chosen)));
        }
    }

    pub fn first<T>(&self, find: impl Fn(&'r Keywords) -> Option<T>) -> Option<T> {
        self.wanted.iter().copied().find_map(find)
    }

    pub fn length(&self) -> RangeInclusive<usize> {
        self.common(|keywords| &keywords.length)
    }

    pub fn count(&self) -> RangeInclusive<usize> {
        self.common(|keywords| &keywords.count)
    }

    fn common(&self, range: fn(&Keywords) -> &RangeInclusive<usize>) -> RangeInclusive<usize> {
        let ranges = self.wanted.iter().map(|keywords| range(keywords));
        ranges.fold(0..=usize::MAX, |a, b| *a.start().max(b.start())..=*a.end().min(b.end()))
    }

    pub fn required(&self) -> impl Iterator<Item = &'r Name> {
        self.wanted.iter().flat_map(|keywords| &keywords.required)
    }

    /// Fields whose absence fails the unwanted branches.
    pub fn forbidden(&self, random: &mut Random) -> Vec<Name> {
        let mut forbidden = Vec::new();
        let mut unwanted = self.unwanted.clone();
        while let Some(branch) = unwanted.pop() {
            let spared: Vec<_> = branch.required.iter().filter(|&name| self.required().all(|it| it != name)).collect();
            match random.pick(&spared) {
                Some(&name) => forbidden.push(name.clone()),
                None => unwanted.extend(branch.any_of.iter().chain(&branch.one_of)),
            }
        }
        forbidden
    }

    pub fn of_field(&self, name: &str) -> Vec<&'r Keywords> {
        let fields = self.wanted.iter().flat_map(|keywords| &keywords.fields);
        fields.filter(|(own, _)| **own == *name).map(|(_, keywords)| keywords).collect()
    }

    pub fn of_items(&self) -> Vec<&'r Keywords> {
        self.wanted.iter().filter_map(|keywords| keywords.items.as_deref()).collect()
    }
}

//! Objects that wait for each other to be ready, so that none ever is.

use crdc_core::references::State;

use super::link::Link;
use super::objects::Object;

/// Breaks each reference that is part of such a cycle.
pub(super) fn mark(objects: &mut [Object]) {
    let edges: Vec<Vec<_>> = objects.iter().map(|it| it.references.iter().filter_map(awaited).collect()).collect();
    let components = components(&edges);
    for (from, object) in objects.iter_mut().enumerate() {
        for link in object.references.iter_mut().filter(|link| !link.is_broken) {
            if let Some(target) = &link.target
                && awaited(link).is_some_and(|to| components[to] == components[from])
            {
                link.detail = format!("{target} and this object wait for each other to be ready");
                link.failure = Some(State::Cycle);
                link.is_broken = true;
            }
        }
    }
}

fn awaited(link: &Link) -> Option<usize> {
    link.to.filter(|_| link.awaits_readiness && !link.is_weak)
}

/// For each node, a number that it shares with those that it leads to and that lead back. This is Kosaraju's method.
fn components(edges: &[Vec<usize>]) -> Vec<Option<usize>> {
    let mut backwards = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        targets.iter().for_each(|&to| backwards[to].push(from));
    }
    let mut components = vec![None; edges.len()];
    for start in in_order_of_finishing(edges).into_iter().rev() {
        let mut waiting = vec![start];
        while let Some(node) = waiting.pop() {
            if components[node].is_none() {
                components[node] = Some(start);
                waiting.extend(&backwards[node]);
            }
        }
    }
    components
}

fn in_order_of_finishing(edges: &[Vec<usize>]) -> Vec<usize> {
    let mut finished = Vec::new();
    let mut seen = vec![false; edges.len()];
    for start in 0..edges.len() {
        let mut trail = Vec::new();
        if !std::mem::replace(&mut seen[start], true) {
            trail.push((start, edges[start].iter()));
        }
        while let Some((node, targets)) = trail.last_mut() {
            if let Some(&next) = targets.find(|&&to| !seen[to]) {
                seen[next] = true;
                trail.push((next, edges[next].iter()));
            } else {
                finished.push(*node);
                trail.pop();
            }
        }
    }
    finished
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_between_two_cycles_is_in_neither() {
        let found = components(&[vec![1], vec![0, 2], vec![3], vec![4], vec![3]]);
        assert_eq!(found[0], found[1]);
        assert_eq!(found[3], found[4]);
        assert!(found[2] != found[0] && found[2] != found[3] && found[0] != found[3]);
    }
}

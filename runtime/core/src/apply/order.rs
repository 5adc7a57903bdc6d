//! The order in which server-side apply leaves the items of a set or a map list.

/// An item of the merged list, by its position in the list that it comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ItemOrigin {
    Manifest(usize),
    Live(usize),
}

/// The manifest's items keep their order. Each item that only the live list has comes as early as it can without
/// passing the shared item that the manifest wants next.
///
/// `partners` has, for each item of the manifest, the position of the same item in the live list.
pub(super) fn interleave(partners: &[Option<usize>], live_count: usize) -> Vec<ItemOrigin> {
    let mut is_shared = vec![false; live_count];
    for &partner in partners.iter().flatten() {
        is_shared[partner] = true;
    }
    let mut shared = partners.iter().flatten().copied().peekable();
    let mut order = Vec::new();
    let mut live = 0;
    for (position, partner) in partners.iter().enumerate() {
        while live < live_count && shared.peek() != Some(&live) {
            if !is_shared[live] {
                order.push(ItemOrigin::Live(live));
            }
            live += 1;
        }
        order.push(ItemOrigin::Manifest(position));
        if partner.is_some() {
            shared.next();
        }
    }
    order.extend((live..live_count).filter(|&rest| !is_shared[rest]).map(ItemOrigin::Live));
    order
}

//! Combining lists that people changed apart, so that one adding an option and another removing one both count.

/// Absent where the sides disagree: they reorder differently, or put different entries in the place of one.
pub fn combine<T: PartialEq + Clone>(base: &[T], sides: &[&[T]]) -> Option<Vec<T>> {
    let only = |list: &[T], wanted: &dyn Fn(&T) -> bool| -> Vec<T> {
        list.iter().filter(|entry| wanted(entry)).cloned().collect()
    };
    let added = |side: &[T]| only(side, &|entry| !base.contains(entry));
    let is_kept = |entry: &T| base.contains(entry) && sides.iter().all(|side| side.contains(entry));
    for (at, one) in sides.iter().enumerate() {
        for other in &sides[..at] {
            let both_removed = base.iter().any(|entry| !one.contains(entry) && !other.contains(entry));
            if both_removed && added(one) != added(other) {
                return None;
            }
        }
    }
    let unmoved = only(base, &is_kept);
    let moved: Vec<&[T]> = sides.iter().copied().filter(|side| only(side, &is_kept) != unmoved).collect();
    if moved.iter().any(|side| only(side, &is_kept) != only(moved[0], &is_kept)) {
        return None;
    }

    // Removed entries stay until the end, to hold the places of those that replace them.
    let mut list = moved.first().map_or(base, |side| side).to_vec();
    for side in sides {
        for (at, entry) in side.iter().enumerate() {
            if !base.contains(entry) && !list.contains(entry) {
                let place = |earlier: &T| list.iter().position(|placed| placed == earlier);
                let after = side[..at].iter().rev().find_map(place);
                list.insert(after.map_or(0, |after| after + 1), entry.clone());
            }
        }
    }
    Some(only(&list, &|entry| is_kept(entry) || !base.contains(entry)))
}

#[cfg(test)]
mod tests {
    fn combined(one: &str, other: &str) -> Option<String> {
        String::from_utf8(super::combine(b"abcd", &[one.as_bytes(), other.as_bytes()])?).ok()
    }

    #[test]
    fn changes_to_different_entries_both_count() {
        assert_eq!(combined("aXcd", "abYd").as_deref(), Some("aXYd"));
        assert_eq!(combined("abc", "abcdX").as_deref(), Some("abcX"));
        assert_eq!(combined("dcba", "abd").as_deref(), Some("dba"));
    }

    #[test]
    fn different_changes_to_the_same_entries_do_not() {
        assert_eq!(combined("aXcd", "aYcd"), None);
        assert_eq!(combined("acd", "aYcd"), None);
        assert_eq!(combined("dcba", "bacd"), None);
    }
}

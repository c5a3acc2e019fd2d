//! Sets of bits, against plain lists.

use brink_kernel::{Member, Set, Stream};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Number(usize);

impl Member for Number {
    fn index(self) -> usize {
        self.0
    }

    fn from_index(index: usize) -> Number {
        Number(index)
    }
}

#[test]
fn the_nth_member_is_that_of_the_sorted_list() {
    let mut stream = Stream::new(1);
    // From full sets to those of a member or two.
    for one_in in (1..=64).cycle().take(1_000) {
        let list: Vec<_> = (0..128).filter(|_| stream.below(one_in) == 0).map(Number).collect();
        let set: Set<Number> = list.iter().copied().collect();
        assert_eq!((0..set.len()).map(|rank| set.nth(rank)).collect::<Vec<_>>(), list);
    }
}

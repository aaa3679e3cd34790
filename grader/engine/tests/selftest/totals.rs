//! Empty boards, against the published totals (OEIS A000170).

use crate::count;

#[test]
fn sizes_up_to_18_have_the_published_totals() {
    let published = [
        1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512,
        95815104, 666090624,
    ];
    for (size, total) in (1..).zip(published) {
        assert_eq!(count(size, &[]), total, "size {size}");
    }
}

#[test]
#[ignore = "takes about a minute"]
fn the_largest_sizes_have_the_published_totals() {
    assert_eq!(count(19, &[]), 4_968_057_848);
    assert_eq!(count(20, &[]), 39_029_188_884);
}

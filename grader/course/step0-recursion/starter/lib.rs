//! Step 0, a warm-up: five small functions that call themselves.
//!
//! Lesson: docs/lessons/step0-recursion.md
//! Check:  cargo test -p step0-recursion
//!
//! Replace each `todo!()` with your code, from the top down. Keep the names and signatures, and use
//! only `std`.

/// The numbers from `n` down to 1, and then the word `liftoff`, with one space between them.
///
/// `countdown(3)` is `"3 2 1 liftoff"`, and `countdown(0)` is `"liftoff"`.
pub fn countdown(n: u32) -> String {
    // `format!("{} and {}", one, other)` joins two values into a `String`.
    todo!("count down from {n}")
}

/// All the numbers added up. No numbers add up to 0.
pub fn sum(numbers: &[u32]) -> u32 {
    // `&numbers[1..]` is the list without its first number.
    todo!("add up {numbers:?}")
}

/// In how many ways you can climb this many stairs, taking one or two at a time.
///
/// Three stairs have three ways: 1+1+1, 1+2 and 2+1. No stairs have one way, which is to stand still.
pub fn ways(stairs: u32) -> u32 {
    // Your first move takes one stair or two. What is left to climb after each?
    todo!("climb {stairs} stairs")
}

/// Whether some of the coins add up to exactly `amount`. Each coin can be used once.
///
/// With the coins 5, 2 and 4 you can pay 6, but not 3. You can always pay 0.
pub fn can_pay(amount: u32, coins: &[u32]) -> bool {
    // Either you spend the first coin, or you keep it.
    todo!("pay {amount} from {coins:?}")
}

/// Every way to choose some of the items, from none to all. The items are all different.
///
/// `subsets(&[1, 2])` holds `[]`, `[1]`, `[2]` and `[1, 2]`, in any order.
pub fn subsets(items: &[u32]) -> Vec<Vec<u32>> {
    // A recursive helper makes this easier. One that works well is
    //
    //     fn collect(items: &[u32], chosen: &mut Vec<u32>, found: &mut Vec<Vec<u32>>)
    //
    // which adds to `found` every way to go on from `chosen` with some of `items`.
    todo!("list the subsets of {items:?}")
}

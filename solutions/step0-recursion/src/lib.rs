//! Step 0: five small functions that call themselves.

/// The numbers from `n` down to 1, and then the word `liftoff`, with one space between them.
///
/// `countdown(3)` is `"3 2 1 liftoff"`, and `countdown(0)` is `"liftoff"`.
pub fn countdown(n: u32) -> String {
    if n == 0 {
        return "liftoff".to_string(); // The base case.
    }
    format!("{n} {}", countdown(n - 1))
}

/// All the numbers added up. No numbers add up to 0.
pub fn sum(numbers: &[u32]) -> u32 {
    if numbers.is_empty() {
        return 0;
    }
    numbers[0] + sum(&numbers[1..])
}

/// In how many ways you can climb this many stairs, taking one or two at a time.
///
/// Three stairs have three ways: 1+1+1, 1+2 and 2+1. No stairs have one way, which is to stand still.
pub fn ways(stairs: u32) -> u32 {
    if stairs <= 1 {
        return 1;
    }
    ways(stairs - 1) + ways(stairs - 2)
}

/// Whether some of the coins add up to exactly `amount`. Each coin can be used once.
///
/// With the coins 5, 2 and 4 you can pay 6, but not 3. You can always pay 0.
pub fn can_pay(amount: u32, coins: &[u32]) -> bool {
    if coins.is_empty() {
        return amount == 0;
    }
    let (coin, others) = (coins[0], &coins[1..]);
    if coin <= amount && can_pay(amount - coin, others) {
        return true; // A yes from below is passed up at once.
    }
    can_pay(amount, others)
}

/// Every way to choose some of the items, from none to all. The items are all different.
///
/// `subsets(&[1, 2])` holds `[]`, `[1]`, `[2]` and `[1, 2]`, in any order.
pub fn subsets(items: &[u32]) -> Vec<Vec<u32>> {
    let mut found = Vec::new();
    collect(items, &mut Vec::new(), &mut found);
    found
}

/// Adds to `found` every way to go on from `chosen`, and leaves `chosen` as it was.
fn collect(items: &[u32], chosen: &mut Vec<u32>, found: &mut Vec<Vec<u32>>) {
    if items.is_empty() {
        found.push(chosen.clone());
        return;
    }
    chosen.push(items[0]); // Choose,
    collect(&items[1..], chosen, found); // recurse,
    chosen.pop(); // and undo.
    collect(&items[1..], chosen, found);
}

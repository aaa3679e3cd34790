use queens_probe::Exchange;
use step8_bitmask::count;

pub fn answer(_: &str, exchange: &mut Exchange) {
    let size = exchange.take();
    let blocked = exchange.take_pairs();
    let total: u64 = count(size, blocked.as_slice());
    exchange.give(total);
}

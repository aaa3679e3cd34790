use queens_probe::Exchange;
use step0_recursion::{can_pay, countdown, subsets, sum, ways};

pub fn answer(call: &str, exchange: &mut Exchange) {
    let number = exchange.take() as u32;
    let list: Vec<u32> = (0..exchange.take()).map(|_| exchange.take() as u32).collect();
    let text = match call {
        "countdown" => format!("{:?}", String::as_str(&countdown(number))),
        "sum" => u32::to_string(&sum(list.as_slice())),
        "ways" => u32::to_string(&ways(number)),
        "can_pay" => bool::to_string(&can_pay(number, list.as_slice())),
        _ => {
            let mut found: Vec<Vec<u32>> = subsets(list.as_slice());
            found.iter_mut().for_each(|subset| subset.sort());
            found.sort();
            format!("{found:?}")
        }
    };
    exchange.give_text(&text);
}

//! A choice with weights is a fair draw among tickets.

use elmsley_core::limits;
use elmsley_core::text::{counted, grouped};
use num_integer::Integer;

use super::{Halt, Value};

/// The position of each of the `items`, as many times as its weight says once all are in lowest terms.
pub(super) fn tickets(items: i64, weights: &[Value]) -> Result<Value, Halt> {
    if weights.len() as i64 != items {
        let (items, weights) = (counted(items.unsigned_abs(), "item"), counted(weights.len(), "weight"));
        let message = format!("this choice has {items} and {weights}");
        return Err(Halt::error_with_hint(message, "give one weight for each item"));
    }
    let weight = |weight: &Value| {
        let negative = |_| Halt::error_with_hint(format!("a weight cannot be {weight}"), "one of 0 is never chosen");
        u64::try_from(weight.as_int()?).map_err(negative)
    };
    let weights = weights.iter().map(weight).collect::<Result<Vec<u64>, Halt>>()?;
    let common = weights.iter().fold(0, |common, weight| weight.gcd(&common)).max(1);
    if weights.iter().map(|weight| weight / common).fold(0, u64::saturating_add) > limits::LIST_ITEMS as u64 {
        let message = format!("these weights add up to more than the limit of {}", grouped(limits::LIST_ITEMS));
        return Err(Halt::error_with_hint(message, "round them, or choose in two steps"));
    }
    let tickets =
        |(position, weight): (i64, u64)| std::iter::repeat_n(Value::Int(position), (weight / common) as usize);
    Value::list((1..).zip(weights).flat_map(tickets))
}

//! Currencies, which are units that no lexicon needs to declare.

/// The ISO 4217 codes of the most used currencies, sorted. Any other is declared as a unit.
const CODES: [&str; 48] = [
    "AED", "ARS", "AUD", "BDT", "BGN", "BRL", "CAD", "CHF", "CLP", "CNY", "COP", "CZK", "DKK",
    "EGP", "EUR", "GBP", "HKD", "HUF", "IDR", "ILS", "INR", "ISK", "JPY", "KES", "KRW", "MAD",
    "MXN", "MYR", "NGN", "NOK", "NZD", "PEN", "PHP", "PKR", "PLN", "QAR", "RON", "RUB", "SAR",
    "SEK", "SGD", "THB", "TRY", "TWD", "UAH", "USD", "VND", "ZAR",
];

pub(crate) fn is_currency(word: &str) -> bool {
    word.len() == 3 && CODES.binary_search(&word).is_ok()
}

/// The code that an amount's sign stands for.
pub(super) fn code_of_amount(amount: &str) -> &'static str {
    match amount.chars().next() {
        Some('€') => "EUR",
        Some('£') => "GBP",
        _ => "USD",
    }
}

//! The unit that a sheet shows beside a number.

use crate::data::number::is_currency_code;

/// Each of these means one currency, or does so wherever no country is given.
#[rustfmt::skip]
const SYMBOLS: [(&str, &str); 26] = [
    ("$", "USD"), ("US$", "USD"), ("€", "EUR"), ("£", "GBP"), ("₹", "INR"), ("₩", "KRW"),
    ("₪", "ILS"), ("₺", "TRY"), ("₽", "RUB"), ("₴", "UAH"), ("₫", "VND"), ("₦", "NGN"),
    ("₱", "PHP"), ("฿", "THB"), ("zł", "PLN"), ("Kč", "CZK"), ("Ft", "HUF"), ("R$", "BRL"),
    ("A$", "AUD"), ("C$", "CAD"), ("CA$", "CAD"), ("HK$", "HKD"), ("NZ$", "NZD"), ("NT$", "TWD"),
    ("SFr.", "CHF"), ("円", "JPY"),
];

/// A symbol that countries share, with a country's code, its Windows locale ids, and its currency.
#[rustfmt::skip]
const LOCAL_SYMBOLS: [(&str, &str, &[u32], &str); 19] = [
    ("$", "US", &[0x409, 0x540A], "USD"), ("$", "CA", &[0x1009, 0xC0C], "CAD"),
    ("$", "AU", &[0xC09], "AUD"), ("$", "NZ", &[0x1409, 0x481], "NZD"),
    ("$", "MX", &[0x80A], "MXN"), ("$", "SG", &[0x4809, 0x1004], "SGD"),
    ("$", "HK", &[0x3C09, 0xC04], "HKD"), ("$", "AR", &[0x2C0A], "ARS"),
    ("$", "CL", &[0x340A], "CLP"), ("$", "CO", &[0x240A], "COP"),
    ("¥", "JP", &[0x411], "JPY"), ("¥", "CN", &[0x804], "CNY"),
    ("kr", "SE", &[0x41D], "SEK"), ("kr", "NO", &[0x414, 0x814], "NOK"),
    ("kr", "DK", &[0x406], "DKK"), ("kr", "IS", &[0x40F], "ISK"),
    ("Fr", "CH", &[0x807, 0x100C, 0x810], "CHF"), ("R", "ZA", &[0x1C09, 0x436], "ZAR"),
    ("Rp", "ID", &[0x421], "IDR"),
];

/// The code of the currency that a symbol or code means. `locale` is such as `409` or `en-US`.
pub(super) fn currency<'a>(symbol: &'a str, locale: &str) -> Option<&'a str> {
    if is_currency_code(symbol) {
        return Some(symbol);
    }
    let plain = symbol.trim_end_matches('.').replace('￥', "¥");
    let mut local = LOCAL_SYMBOLS.iter().filter(|it| it.0 == plain).peekable();
    if locale.is_empty() || local.peek().is_none() {
        return SYMBOLS.iter().find(|it| it.0 == symbol).map(|it| it.1);
    }
    let id = u32::from_str_radix(locale, 16).map_or(0, |it| it & 0xFFFF);
    let found = local.find(|it| it.2.contains(&id) || locale.ends_with(it.1));
    found.map(|it| it.3)
}

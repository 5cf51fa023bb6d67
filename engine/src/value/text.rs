//! Tests of how a value is spelt.

use std::borrow::Cow;
use std::net::IpAddr;
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use ipnet::IpNet;
use regex_automata::meta::Regex;
use regex_syntax::hir::{Hir, Look};
use rustc_hash::FxHashMap;

use super::{TextTest, Value};

/// About how much the compiled patterns may take before they are all forgotten.
const MAX_CACHED_BYTES: usize = 256 << 20;

/// A compiled pattern, or what is wrong with it.
type Compiled = Arc<Result<Regex, String>>;

#[derive(Default)]
struct Cache {
    patterns: FxHashMap<Box<str>, Compiled>,
    bytes: usize,
}

/// A pattern may come from a row, and proofs test it as evaluation does, so no plan can hold it.
static CACHE: LazyLock<RwLock<Cache>> = LazyLock::new(RwLock::default);

impl Value {
    /// The characters of a name or string, or the digits of a whole number.
    pub fn spelling(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Symbol(text) | Self::Text(text) => Some(Cow::Borrowed(text)),
            Self::Number(it) => it.is_int().then(|| it.numerator().to_string().into()),
            Self::Quantity { .. }
            | Self::Date(_)
            | Self::List(_)
            | Self::Set(_)
            | Self::Group(_)
            | Self::Unnamed { .. } => None,
        }
    }
}

impl TextTest {
    /// `None` if a side has no spelling, or is not the pattern, address or network that it must be.
    pub fn holds(self, text: &Value, pattern: &Value) -> Option<bool> {
        let (text, pattern) = (&*text.spelling()?, &*pattern.spelling()?);
        Some(match self {
            Self::StartsWith => text.starts_with(pattern),
            Self::EndsWith => text.ends_with(pattern),
            Self::Contains => text.contains(pattern),
            Self::Matches => (*compiled(pattern)).as_ref().ok()?.is_match(text),
            Self::InNetwork => {
                let (inner, outer) = (network(text)?, network(pattern)?);
                outer.contains(&inner) || as_v4(inner).is_some_and(|it| outer.contains(&it))
            }
        })
    }

    /// Why nothing can be tested against this pattern, if that is so.
    pub fn fault_of(self, pattern: &Value) -> Option<String> {
        let Some(pattern) = pattern.spelling() else {
            return Some("a test of text needs a text, a name or a whole number".into());
        };
        match self {
            Self::StartsWith | Self::EndsWith | Self::Contains => None,
            Self::Matches => (*compiled(&pattern))
                .as_ref()
                .err()
                .map(|cause| format!("\"{pattern}\" is no regular expression: {cause}")),
            Self::InNetwork => network(&pattern).is_none().then(|| {
                format!("\"{pattern}\" is no network such as 10.0.0.0/8 or 2001:db8::/32")
            }),
        }
    }
}

/// A lone address is the network of itself. The standard library reads the address, since it
/// rejects `010.0.0.1`, which some programs take for octal.
fn network(text: &str) -> Option<IpNet> {
    let Some((address, length)) = text.split_once('/') else {
        return text.parse::<IpAddr>().ok().map(IpNet::from);
    };
    let length = Some(length).filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()))?;
    IpNet::new(address.parse().ok()?, length.parse().ok()?).ok()
}

/// `10.0.0.1` for `::ffff:10.0.0.1`, which is how a server on both protocols reports it.
fn as_v4(network: IpNet) -> Option<IpNet> {
    let IpNet::V6(network) = network else {
        return None;
    };
    let address = network.addr().to_ipv4_mapped()?;
    IpNet::new(address.into(), network.prefix_len().checked_sub(96)?).ok()
}

fn compiled(pattern: &str) -> Compiled {
    let cache = CACHE.read().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = cache.patterns.get(pattern) {
        return known.clone();
    }
    drop(cache);
    let mut cache = CACHE.write().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = cache.patterns.get(pattern) {
        return known.clone();
    }
    if cache.bytes > MAX_CACHED_BYTES {
        *cache = Cache::default();
    }
    let new = Arc::new(compile(pattern));
    // The working memory of searches is not reported, so each pattern is charged for some.
    cache.bytes += 4096 + pattern.len() + (*new).as_ref().map_or(0, Regex::memory_usage);
    cache.patterns.insert(pattern.into(), new.clone());
    new
}

/// The anchors go around the parsed pattern, so that nothing in its text can undo them.
fn compile(pattern: &str) -> Result<Regex, String> {
    let parsed = regex_syntax::parse(pattern).map_err(|error| match error {
        regex_syntax::Error::Parse(it) => it.kind().to_string(),
        regex_syntax::Error::Translate(it) => it.kind().to_string(),
        other => other.to_string(),
    })?;
    let whole = Hir::concat(vec![Hir::look(Look::Start), parsed, Hir::look(Look::End)]);
    (Regex::builder().build_from_hir(&whole)).map_err(|_| "it is too large".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_compiled_once_whether_or_not_it_is_sound() {
        for pattern in ["[a-z]+", "[a-z"] {
            assert!(Arc::ptr_eq(&compiled(pattern), &compiled(pattern)));
        }
    }
}

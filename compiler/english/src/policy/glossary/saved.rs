//! The maps of a glossary that JSON cannot hold as they are.

/// A map whose keys are no strings, as a list of pairs.
pub(super) mod pairs {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        map: &BTreeMap<impl Serialize, impl Serialize>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map)
    }

    pub fn deserialize<
        'de,
        D: Deserializer<'de>,
        K: Deserialize<'de> + Ord,
        V: Deserialize<'de>,
    >(
        deserializer: D,
    ) -> Result<BTreeMap<K, V>, D::Error> {
        Vec::<(K, V)>::deserialize(deserializer).map(BTreeMap::from_iter)
    }
}

/// The layers of names, each in an order that does not hang on hashing.
pub(super) mod names {
    use std::collections::BTreeMap;
    use std::sync::Arc;

    use acec_drs::Symbol;
    use rustc_hash::FxHashMap;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::super::Named;

    type Layer = Arc<FxHashMap<Symbol, Named>>;

    pub(in super::super) fn serialize<S: Serializer>(
        layers: &[Layer],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(layers.iter().map(|it| BTreeMap::from_iter(it.iter())))
    }

    pub(in super::super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<Layer>, D::Error> {
        Vec::deserialize(deserializer)
    }
}

//! Finds a value's line. serde_yaml tells positions only in errors, so this walks to the value
//! and fails there.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// The line of the value at `route`, or of its key if it has one. The whole document has none.
pub(super) fn line(text: &str, route: &[usize]) -> Option<usize> {
    let (&index, rest) = route.split_first()?;
    let walk = Walk(Some((index, rest)));
    let error = walk.deserialize(serde_yaml::Deserializer::from_str(text));
    Some(error.err()?.location()?.line())
}

/// The child to enter and the route from there, or nothing on arrival.
#[derive(Clone, Copy)]
struct Walk<'a>(Option<(usize, &'a [usize])>);

impl<'a> Walk<'a> {
    /// Passes the children before ours by calling `skip`, and returns the rest of the walk.
    fn advance<E: serde::de::Error>(
        self,
        mut skip: impl FnMut() -> Result<(), E>,
    ) -> Result<Self, E> {
        let (index, rest) = self.0.ok_or_else(|| E::custom("arrived"))?;
        (0..index).try_for_each(|_| skip())?;
        Ok(Self(rest.split_first().map(|(&index, rest)| (index, rest))))
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, yaml: D) -> Result<(), D::Error> {
        yaml.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let rest = self.advance(|| list.next_element::<IgnoredAny>().map(drop))?;
        list.next_element_seed(rest).map(drop)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let rest = self.advance(|| map.next_entry::<IgnoredAny, IgnoredAny>().map(drop))?;
        if rest.0.is_none() {
            return map.next_key_seed(rest).map(drop);
        }
        map.next_key::<IgnoredAny>()?;
        map.next_value_seed(rest)
    }
}

//! The names that a record gives to its places.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// The most bytes that a name holds without allocating. With the length and the variant's tag they
/// make 24, which the other variant takes anyway on a 64-bit machine.
const INLINE_BYTES: usize = 22;

/// A name that a record gives to a place. Cloning one never allocates, and nor does making a short
/// one, which matters to a record of millions of moves.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Name(NameText);

/// The text of a name. Its length alone decides the variant, so equal names are stored alike, and
/// the derived `PartialEq` is right.
#[derive(Clone, PartialEq, Eq)]
enum NameText {
    /// The bytes after `length` are zero.
    Inline {
        length: u8,
        bytes: [u8; INLINE_BYTES],
    },
    Shared(Arc<str>),
}

impl Name {
    #[inline]
    pub(crate) fn new(text: &str) -> Self {
        if text.len() > INLINE_BYTES {
            return Self(NameText::Shared(text.into()));
        }
        let mut bytes = [0; INLINE_BYTES];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self(NameText::Inline { length: text.len() as u8, bytes })
    }

    #[inline]
    fn as_bytes(&self) -> &[u8] {
        match &self.0 {
            NameText::Inline { length, bytes } => &bytes[..usize::from(*length)],
            NameText::Shared(text) => text.as_bytes(),
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).expect("a name is made from text")
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.as_bytes());
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_bytes().cmp(other.as_bytes())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_is_freed_with_its_last_copy() {
        let name = Name::new("the_carry_out_of_the_last_bit");
        let NameText::Shared(text) = &name.0 else { panic!("{name} is held inline") };
        let text = Arc::downgrade(text);
        let copy = name.clone();
        drop(name);
        assert_eq!(copy, Name::new("the_carry_out_of_the_last_bit"));
        drop(copy);
        assert!(text.upgrade().is_none());
    }
}

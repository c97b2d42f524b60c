use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

/// The most bytes that a name holds in itself.
const SHORT: usize = 22;

/// A name that a record gives to a place. It can be copied, as every part of a move must.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Name(Letters);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Letters {
    Short(u8, [u8; SHORT]),
    /// Kept once, for the life of the program.
    Long(&'static str),
}

impl Name {
    #[inline]
    pub(crate) fn new(text: &str) -> Self {
        static LONG: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        if text.len() <= SHORT {
            let mut bytes = [0; SHORT];
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            return Self(Letters::Short(text.len() as u8, bytes));
        }
        let mut long = LONG.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = long.get(text).copied().unwrap_or_else(|| text.to_owned().leak());
        long.insert(kept);
        Self(Letters::Long(kept))
    }

    #[inline]
    fn as_bytes(&self) -> &[u8] {
        match &self.0 {
            Letters::Short(length, bytes) => &bytes[..usize::from(*length)],
            Letters::Long(text) => text.as_bytes(),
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

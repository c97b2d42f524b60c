//! The transposition table.
//!
//! It remembers what a search has found about each position, so that one which is reached again by
//! other moves is not searched twice.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Key;

/// Results by key, shared between threads without locks (Hyatt and Mann, "A lock-less transposition
/// table implementation for parallel search chess engines").
///
/// An entry is `WORDS` words of data, and a check that is the key xor the data, so an entry torn by
/// two writers matches no key. The low byte of the first word is the entry's worth, and must not be
/// zero: of two entries that share a bucket, the one worth less is replaced. The top three bytes of
/// that word are the table's own. They hold more of the key, by which an entry finds its bucket as
/// the table grows.
pub(crate) struct Transpositions<const WORDS: usize> {
    /// Their number is a power of two.
    buckets: Vec<Bucket<WORDS>>,
}

/// How many low bits of an entry's first word are the solver's. It must leave the others zero.
const DATA_BITS: u32 = 40;

/// The two slots in which the entry of a key may be.
type Bucket<const WORDS: usize> = [TableSlot<WORDS>; 2];

/// Room for one entry.
struct TableSlot<const WORDS: usize> {
    /// The key's check, xor each word of the data.
    check: AtomicU64,
    data: [AtomicU64; WORDS],
}

/// What a slot held when it was read.
#[derive(Clone, Copy)]
struct SlotContents<const WORDS: usize> {
    /// The half of the key that is compared.
    check: u64,
    data: [u64; WORDS],
}

impl<const WORDS: usize> SlotContents<WORDS> {
    const EMPTY: Self = Self { check: 0, data: [0; WORDS] };

    /// Whether the slot has no entry. The worth of an entry is never zero, so nor is its first
    /// word.
    #[inline]
    fn is_empty(&self) -> bool {
        self.data[0] == 0
    }

    /// How much the solver wants the entry kept, such as the moves that were left to search.
    #[inline]
    fn worth(&self) -> u8 {
        self.data[0] as u8
    }
}

impl<const WORDS: usize> TableSlot<WORDS> {
    fn empty() -> Self {
        Self { check: AtomicU64::new(0), data: std::array::from_fn(|_| AtomicU64::new(0)) }
    }

    /// Reads the slot, and undoes the xor of `write`. If two writes were mixed, the check that
    /// comes out is that of neither key.
    #[inline]
    fn read(&self) -> SlotContents<WORDS> {
        let data: [u64; WORDS] = std::array::from_fn(|word| self.data[word].load(Relaxed));
        let check = data.iter().fold(self.check.load(Relaxed), |check, word| check ^ word);
        SlotContents { check, data }
    }

    #[inline]
    fn write(&self, SlotContents { check, data }: SlotContents<WORDS>) {
        self.check.store(data.iter().fold(check, |check, word| check ^ word), Relaxed);
        for (slot, word) in self.data.iter().zip(data) {
            slot.store(word, Relaxed);
        }
    }
}

impl<const WORDS: usize> Transpositions<WORDS> {
    /// The buckets of a new table. The bits of a key's index above these are kept in its entry.
    const FIRST_BUCKETS: usize = 1 << 11;

    /// A small table, so that an easy question costs next to nothing.
    pub(crate) fn new() -> Self {
        Self { buckets: (0..Self::FIRST_BUCKETS).map(|_| Self::empty_bucket()).collect() }
    }

    fn empty_bucket() -> Bucket<WORDS> {
        [TableSlot::empty(), TableSlot::empty()]
    }

    /// Grows toward room for `entries`, as far as `memory` bytes and the system allow. No entry is
    /// lost.
    pub(crate) fn grow(&mut self, entries: u64, memory: usize) {
        let most = (memory / size_of::<Bucket<WORDS>>()).min(entries as usize / 2);
        while 2 * self.buckets.len() <= most {
            if self.buckets.try_reserve_exact(self.buckets.len()).is_err() {
                return;
            }
            self.double();
        }
    }

    /// The memory that the table holds.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    /// Splits each bucket in two. One more bit of an entry's key says which half it belongs in.
    fn double(&mut self) {
        let next_bit = (self.buckets.len() / Self::FIRST_BUCKETS) as u64;
        for index in 0..self.buckets.len() {
            let upper = Self::empty_bucket();
            for (old, new) in self.buckets[index].iter().zip(&upper) {
                let contents = old.read();
                if (contents.data[0] >> DATA_BITS) & next_bit != 0 {
                    new.write(contents);
                    old.write(SlotContents::EMPTY);
                }
            }
            self.buckets.push(upper);
        }
    }

    #[inline]
    fn bucket(&self, key: Key) -> &Bucket<WORDS> {
        &self.buckets[key.index as usize & (self.buckets.len() - 1)]
    }

    /// The data that was last set for `key`, unless it has been replaced. The top three bytes of
    /// its first word are the table's own, and the caller must ignore them.
    #[inline]
    pub(crate) fn get(&self, key: Key) -> Option<[u64; WORDS]> {
        for slot in self.bucket(key) {
            let contents = slot.read();
            if contents.check == key.check && !contents.is_empty() {
                return Some(contents.data);
            }
        }
        None
    }

    /// Stores `data` in place of the key's own entry, or else of the one that is worth less.
    #[inline]
    pub(crate) fn set(&self, key: Key, mut data: [u64; WORDS]) {
        // The entry keeps the bits of its key that `double` will need, as the key's index is not
        // stored.
        data[0] |= (key.index / Self::FIRST_BUCKETS as u64) << DATA_BITS;
        let bucket = self.bucket(key);
        let first = bucket[0].read();
        let second = bucket[1].read();
        let use_second = second.check == key.check
            || (first.check != key.check && second.worth() < first.worth());
        bucket[usize::from(use_second)].write(SlotContents { check: key.check, data });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_keeps_every_entry() {
        let mut table = Transpositions::<2>::new();
        let key = |n| Key::default().then(n);
        for n in 1..100 {
            table.set(key(n), [n << 8 | 1, n * n]);
        }
        table.grow(1 << 16, 1 << 30);
        assert!(table.buckets.len() > Transpositions::<2>::FIRST_BUCKETS);
        for n in 1..100 {
            let [first, second] = table.get(key(n)).unwrap();
            assert_eq!([u64::from(first as u32), second], [n << 8 | 1, n * n]);
        }
        let slots = table.buckets.iter().flatten();
        assert_eq!(slots.filter(|slot| !slot.read().is_empty()).count(), 99);
        assert_eq!(table.get(key(100)), None);
    }
}

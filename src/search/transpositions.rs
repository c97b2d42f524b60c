//! The transposition table.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Key;

/// Results by key, shared between threads without locks.
///
/// An entry is `WORDS` words of data, and a check that is the key xor the data, so an entry torn by
/// two writers matches no key. The low byte of the first word is the entry's worth, and must not be
/// zero: of two entries that share a place, the one worth less is replaced. The top three bytes of
/// that word are the table's own. They hold more of the key, by which an entry finds its place as
/// the table grows.
pub(crate) struct Transpositions<const WORDS: usize> {
    places: Vec<[Entry<WORDS>; 2]>,
}

/// The bits of the first word that are data.
const DATA_BITS: u32 = 40;

struct Entry<const WORDS: usize> {
    check: AtomicU64,
    data: [AtomicU64; WORDS],
}

impl<const WORDS: usize> Entry<WORDS> {
    fn empty() -> Self {
        Self { check: AtomicU64::new(0), data: std::array::from_fn(|_| AtomicU64::new(0)) }
    }

    /// The compared half of the key, and the data.
    #[inline]
    fn read(&self) -> (u64, [u64; WORDS]) {
        let data = std::array::from_fn(|word| self.data[word].load(Relaxed));
        (data.iter().fold(self.check.load(Relaxed), |check, word| check ^ word), data)
    }

    #[inline]
    fn write(&self, check: u64, data: [u64; WORDS]) {
        self.check.store(data.iter().fold(check, |check, word| check ^ word), Relaxed);
        self.data.iter().zip(data).for_each(|(slot, word)| slot.store(word, Relaxed));
    }
}

impl<const WORDS: usize> Transpositions<WORDS> {
    const FIRST_PLACES: usize = 1 << 11;

    /// A small table, so that an easy question costs next to nothing.
    pub(crate) fn new() -> Self {
        Self { places: (0..Self::FIRST_PLACES).map(|_| [Entry::empty(), Entry::empty()]).collect() }
    }

    /// Grows toward room for `entries`, as far as `memory` bytes and the system allow.
    pub(crate) fn grow(&mut self, entries: u64, memory: usize) {
        let most = (memory / size_of::<[Entry<WORDS>; 2]>()).min(entries as usize / 2);
        while 2 * self.places.len() <= most
            && self.places.try_reserve_exact(self.places.len()).is_ok()
        {
            let bit = (self.places.len() / Self::FIRST_PLACES) as u64;
            for place in 0..self.places.len() {
                let upper = [Entry::empty(), Entry::empty()];
                for (old, new) in self.places[place].iter().zip(&upper) {
                    let (check, data) = old.read();
                    if data[0] >> DATA_BITS & bit != 0 {
                        new.write(check, data);
                        old.write(0, [0; WORDS]);
                    }
                }
                self.places.push(upper);
            }
        }
    }

    #[inline]
    fn place(&self, key: Key) -> &[Entry<WORDS>; 2] {
        &self.places[key.0 as usize & (self.places.len() - 1)]
    }

    #[inline]
    pub(crate) fn get(&self, key: Key) -> Option<[u64; WORDS]> {
        let mut entries = self.place(key).iter().map(Entry::read);
        entries.find(|(check, data)| *check == key.1 && data[0] != 0).map(|(_, data)| data)
    }

    #[inline]
    pub(crate) fn set(&self, key: Key, mut data: [u64; WORDS]) {
        data[0] |= (key.0 / Self::FIRST_PLACES as u64) << DATA_BITS;
        let place = self.place(key);
        let [first, second] = [place[0].read(), place[1].read()];
        let use_second =
            second.0 == key.1 || (first.0 != key.1 && (second.1[0] as u8) < first.1[0] as u8);
        place[usize::from(use_second)].write(key.1, data);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_keeps_every_entry() {
        let mut table = Transpositions::<2>::new();
        let key = |n| Key::default().then(n);
        (1..100).for_each(|n| table.set(key(n), [n << 8 | 1, n * n]));
        table.grow(1 << 16, 1 << 30);
        assert!(table.places.len() > Transpositions::<2>::FIRST_PLACES);
        let read = |n| table.get(key(n)).map(|[first, second]| [first as u32 as u64, second]);
        assert!((1..100).all(|n| read(n) == Some([n << 8 | 1, n * n])));
        assert_eq!(
            table.places.iter().flatten().filter(|entry| entry.read().1[0] != 0).count(),
            99
        );
        assert_eq!(table.get(key(100)), None);
    }
}

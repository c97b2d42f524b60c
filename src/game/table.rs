//! What the two-player solvers share: a transposition table, and a way to search on every core.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::Search;

/// A 128-bit hash of a position. One half picks its place in a table and the other is compared, so
/// a lookup takes one position for another with a chance of about 2⁻⁶³.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(u64, u64);

impl Key {
    /// The key of a sequence: this one's, and then `word`.
    #[inline]
    pub(crate) fn then(self, word: u64) -> Self {
        let fold = |value: u64, factor: u64| {
            let product = u128::from(value) * u128::from(factor);
            product as u64 ^ (product >> 64) as u64
        };
        let left = fold(self.0 ^ word ^ 0x243F_6A88_85A3_08D3, 0x9E37_79B9_7F4A_7C15);
        let right = fold(self.1 ^ word ^ 0x1319_8A2E_0370_7344, 0xD6E8_FEB8_6659_FD93);
        Self(fold(left, 0xA409_3822_299F_31D1) ^ right, fold(right, 0xBF58_476D_1CE4_E5B9) ^ left)
    }

    /// The key of a collection in which order does not matter.
    #[inline]
    pub(crate) fn with(self, member: Self) -> Self {
        Self(self.0.wrapping_add(member.0), self.1.wrapping_add(member.1))
    }
}

/// Results by key, shared between threads without locks.
///
/// An entry is `WORDS` words of data, and a check that is the key xor the data, so an entry torn by
/// two writers matches no key. The low byte of the first word is the entry's worth, and must not be
/// zero: of two entries that share a place, the one worth less is replaced.
pub(crate) struct Table<const WORDS: usize> {
    places: Vec<[Entry<WORDS>; 2]>,
}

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

impl<const WORDS: usize> Table<WORDS> {
    const FIRST_PLACES: usize = 1 << 11;

    /// A small table, so that an easy question costs next to nothing.
    pub(crate) fn new() -> Self {
        Self { places: (0..Self::FIRST_PLACES).map(|_| [Entry::empty(), Entry::empty()]).collect() }
    }

    /// Grows toward room for `entries`, as far as `memory` bytes and the system allow. Doubling adds
    /// a bit to each index, and since that bit is not stored, each entry is kept in both halves,
    /// with the least worth so that the stale copy soon goes.
    pub(crate) fn grow(&mut self, entries: u64, memory: usize) {
        let most = (memory / size_of::<[Entry<WORDS>; 2]>()).min(entries as usize / 2);
        while 2 * self.places.len() <= most
            && self.places.try_reserve_exact(self.places.len()).is_ok()
        {
            for place in 0..self.places.len() {
                let copy = [Entry::empty(), Entry::empty()];
                for (old, new) in self.places[place].iter().zip(&copy) {
                    let (check, mut data) = old.read();
                    data[0] = data[0] & !0xFF | u64::from(data[0] != 0);
                    old.write(check, data);
                    new.write(check, data);
                }
                self.places.push(copy);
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
    pub(crate) fn set(&self, key: Key, data: [u64; WORDS]) {
        let place = self.place(key);
        let [first, second] = [place[0].read(), place[1].read()];
        let use_second =
            second.0 == key.1 || (first.0 != key.1 && (second.1[0] as u8) < first.1[0] as u8);
        place[usize::from(use_second)].write(key.1, data);
    }
}

/// The positions that some thread is searching now. The others leave those for last, which is all
/// the sharing of work that there is. A wrong answer from here costs only time.
pub(crate) struct Busy(Vec<AtomicU64>);

impl Busy {
    pub(crate) fn new() -> Self {
        Self((0..1024).map(|_| AtomicU64::new(0)).collect())
    }

    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.0 as usize % self.0.len()]
    }

    pub(crate) fn has(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.1
    }

    /// Runs `work` with `key` marked.
    pub(crate) fn during<T>(&self, key: Key, work: impl FnOnce() -> T) -> T {
        self.slot(key).store(key.1, Relaxed);
        let result = work();
        self.slot(key).store(0, Relaxed);
        result
    }
}

/// A search was told to stop before it had an answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop;

/// Counts one thread's nodes, and stops it when its share is spent or the search is over.
pub(crate) struct Meter<'a> {
    pub(crate) nodes: u64,
    /// Whether other threads are on the same search.
    pub(crate) shared: bool,
    share: u64,
    search: &'a Search,
    finished: &'a AtomicBool,
}

impl Meter<'_> {
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Stop> {
        self.nodes += 1;
        let stop = self.nodes.is_multiple_of(256)
            && (self.nodes > self.share
                || self.finished.load(Relaxed)
                || self.search.check().is_err());
        if stop { Err(Stop) } else { Ok(()) }
    }
}

/// Runs the same `work` on each thread, for about `share` nodes each. Gives the first answer, if
/// any, and the nodes spent. A small share is not worth starting threads for.
pub(crate) fn race<T: Send>(
    search: &Search,
    share: u64,
    work: impl Fn(&mut Meter<'_>) -> Result<T, Stop> + Sync,
) -> (Option<T>, u64) {
    let threads = if share < 1 << 13 { 1 } else { search.threads() };
    let finished = AtomicBool::new(false);
    let run = || {
        let mut meter = Meter { nodes: 0, shared: threads > 1, share, search, finished: &finished };
        let answer = work(&mut meter).ok().inspect(|_| finished.store(true, Relaxed));
        (answer, meter.nodes)
    };
    std::thread::scope(|scope| {
        let spawn =
            |_| std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, run).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let own = run();
        let others = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        others.fold(own, |(first, nodes), (answer, more)| (first.or(answer), nodes + more))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_keeps_every_entry() {
        let mut table = Table::<2>::new();
        let key = |n| Key::default().then(n);
        (1..100).for_each(|n| table.set(key(n), [n << 8 | 1, n * n]));
        table.grow(1 << 16, 1 << 30);
        assert!(table.places.len() > Table::<2>::FIRST_PLACES);
        assert!((1..100).all(|n| table.get(key(n)) == Some([n << 8 | 1, n * n])));
        assert_eq!(table.get(key(100)), None);
    }
}

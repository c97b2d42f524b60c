//! The hash by which a table knows a position.
//!
//! A key is built a word at a time, as in `Key::default().then(black).then(white)`.

/// A 128-bit hash of a position. One half picks its place in a table and the other is compared, so
/// a lookup takes one position for another with a chance of about 2⁻⁶³.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    /// The half that picks a place in a table.
    pub(super) index: u64,
    /// The half that an entry keeps, to be told from others in that place.
    pub(super) check: u64,
}

impl Key {
    /// The key of a sequence, which is the one that this key stands for followed by `word`.
    #[inline]
    pub(crate) fn then(self, word: u64) -> Self {
        // The constants are only well-mixed bits. Each half has its own, so that the two differ.
        let left = mix(self.index ^ word ^ 0x243F_6A88_85A3_08D3, 0x9E37_79B9_7F4A_7C15);
        let right = mix(self.check ^ word ^ 0x1319_8A2E_0370_7344, 0xD6E8_FEB8_6659_FD93);
        Self {
            index: mix(left, 0xA409_3822_299F_31D1) ^ right,
            check: mix(right, 0xBF58_476D_1CE4_E5B9) ^ left,
        }
    }

    /// The key of a collection in which order does not matter, once `member` is added to it. The
    /// halves are summed, so members can be added in any order.
    #[inline]
    pub(crate) fn with(self, member: Self) -> Self {
        Self {
            index: self.index.wrapping_add(member.index),
            check: self.check.wrapping_add(member.check),
        }
    }
}

/// The folded multiply of wyhash: the two halves of a 128-bit product, joined by xor.
#[inline]
fn mix(value: u64, factor: u64) -> u64 {
    let product = u128::from(value) * u128::from(factor);
    product as u64 ^ (product >> 64) as u64
}

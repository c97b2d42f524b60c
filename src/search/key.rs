/// A 128-bit hash of a position. One half picks its place in a table and the other is compared, so
/// a lookup takes one position for another with a chance of about 2⁻⁶³.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(pub(super) u64, pub(super) u64);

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

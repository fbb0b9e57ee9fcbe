//! OEIS A302757, which is g(k) for the tiles of A126684, by three formulas that know nothing of gaps.

/// The closed form, the recurrence on one term, and the recurrence on three. A recurrence has no
/// answer for the terms that start it.
pub fn a302757(k: u8) -> [Option<i128>; 3] {
    let closed =
        |k: u8| Some((2i128.checked_pow(2 * u32::from(k) + 1)? - 6 * i128::from(k) + 7) / 9);
    let Some(exact) = closed(k) else { return [None; 3] };
    let by_one = (2..=i128::from(k)).fold(1, |last, k| 4 * last + 2 * k - 5);
    let [.., by_three] = (4..=k).fold([1, 3, 13], |[a, b, c], _| [b, c, 6 * c - 9 * b + 4 * a]);
    [Some(exact), (k >= 2).then_some(by_one), (k >= 4).then_some(by_three)]
}

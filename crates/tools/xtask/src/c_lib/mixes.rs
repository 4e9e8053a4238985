//! Writes the reference's mixes of RGB565 as the rows of the table in the C tests' `paint.c`.

use bytelane_reference::paint::mix_rgb565;

/// At every alpha, each field takes its longest steps up and down, and others by turns.
pub fn text() -> String {
    let cases = (0..=255u8).flat_map(|alpha| {
        let scattered = |turn: u16| (u16::from(alpha) * 8 + turn).wrapping_mul(40_503);
        let others = [0, 2, 4, 6].map(|turn| [scattered(turn), scattered(turn + 1)]);
        let pairs = [[0xF81F, 0x07E0], [0x07E0, 0xF81F]]
            .into_iter()
            .chain(others);
        pairs.map(move |[old, colour]| (old, colour, alpha))
    });
    let row = |(old, colour, alpha)| {
        format!(
            "{{{old}, {colour}, {}, {alpha}}},\n",
            mix_rgb565(old, colour, alpha)
        )
    };
    cases.map(row).collect()
}

//! The table of lane operations. `crates/catalog` reads this file too.

/// Hands every row to `$callback`, after any tokens that follow its name.
///
/// A row gives a method of `Register`, and a function and its `_assign` form in `lanes`, on
/// `Backend` and on `Warp`. Through the catalog it also gives the C and JavaScript functions, and
/// the calls of the tests and the conformance suite.
///
/// - The result has the `Same` type as the operands, or the `Unsigned` type of their width.
/// - `example` has the operands and the result of an example in the documentation.
/// - `kernel` says whose loop runs over slices, and on which type. Sharing one keeps programs small:
///   an operation that ignores the sign runs on `Unsigned`, and a bitwise one on `Bytes`.
/// - `formula` computes one register of lanes of `T`.
macro_rules! operation_table {
    ($callback:ident $($first:tt)*) => {
        $callback! {
            $($first)*
            wrapping_add, wrapping_add_assign(a, b) -> Same: "a + b, wrapping: CUDA's vadd.",
                example: [200u8, 1], 100 => [44, 101], kernel: wrapping_add on Unsigned,
                formula: |isa| isa.add::<T>(a, b);
            wrapping_sub, wrapping_sub_assign(a, b) -> Same: "a - b, wrapping: CUDA's vsub.",
                example: [200u8, 1], 100 => [100, 157], kernel: wrapping_sub on Unsigned,
                formula: |isa| isa.sub::<T>(a, b);
            saturating_add, saturating_add_assign(a, b) -> Same: "a + b, clamped: CUDA's vaddus and vaddss.",
                example: [200u8, 1], 100 => [255, 101], kernel: saturating_add on Same,
                formula: |isa| isa.saturating_add::<T>(a, b);
            saturating_sub, saturating_sub_assign(a, b) -> Same: "a - b, clamped: CUDA's vsubus and vsubss.",
                example: [-100i8, 1], 100 => [-128, -99], kernel: saturating_sub on Same,
                formula: |isa| isa.saturating_sub::<T>(a, b);
            average_floor, average_floor_assign(a, b) -> Same: "The mean, rounded down: CUDA's vhaddu and OpenCV's vavg.",
                example: [255u8, 1], 2 => [128, 1], kernel: average_floor on Same,
                formula: |isa| isa.average_floor::<T>(a, b);
            average_round, average_round_assign(a, b) -> Same: "The mean, with ties away from zero: CUDA's vavgu and vavgs.",
                example: [-1i8, 3], 0 => [-1, 2], kernel: average_round on Same,
                formula: |isa| isa.average_round::<T>(a, b);
            min, min_assign(a, b) -> Same: "The smaller of a and b: CUDA's vminu and vmins.",
                example: [-300i16, 400], 100 => [-300, 100], kernel: min on Same,
                formula: |isa| isa.min::<T>(a, b);
            max, max_assign(a, b) -> Same: "The larger of a and b: CUDA's vmaxu and vmaxs.",
                example: [-300i16, 400], 100 => [100, 400], kernel: max on Same,
                formula: |isa| isa.max::<T>(a, b);
            and, and_assign(a, b) -> Same: "The bitwise and of a and b.",
                example: [12u8, 255], 10 => [8, 10], kernel: and on Bytes,
                formula: |isa| isa.and(a, b);
            or, or_assign(a, b) -> Same: "The bitwise or of a and b.",
                example: [12u8, 0], 10 => [14, 10], kernel: or on Bytes,
                formula: |isa| isa.or(a, b);
            xor, xor_assign(a, b) -> Same: "The bitwise exclusive or of a and b.",
                example: [12u8, 10], 10 => [6, 0], kernel: xor on Bytes,
                formula: |isa| isa.xor(a, b);
            and_not, and_not_assign(a, b) -> Same: "The bits of a that b lacks, such as one mask without another.",
                example: [12u8, 255], 10 => [4, 245], kernel: and_not on Bytes,
                formula: |isa| isa.and(a, isa.not(b));
            abs_diff, abs_diff_assign(a, b) -> Unsigned: "The distance between a and b: CUDA's vabsdiffu and vabsdiffs.",
                example: [127i8, -126], -128 => [255, 2], kernel: abs_diff on Same,
                formula: |isa| isa.abs_diff::<T>(a, b);
            cmp_eq, cmp_eq_assign(a, b) -> Unsigned: "All ones where a == b, else 0: CUDA's vcmpeq.",
                example: [4u8, 5, 6], 5 => [0, 255, 0], kernel: cmp_eq on Unsigned,
                formula: |isa| isa.eq::<T>(a, b);
            cmp_ne, cmp_ne_assign(a, b) -> Unsigned: "All ones where a != b, else 0: CUDA's vcmpne.",
                example: [4u8, 5, 6], 5 => [255, 0, 255], kernel: cmp_ne on Unsigned,
                formula: |isa| isa.ne::<T>(a, b);
            cmp_gt, cmp_gt_assign(a, b) -> Unsigned: "All ones where a > b, else 0: CUDA's vcmpgtu and vcmpgts.",
                example: [4u8, 5, 6], 5 => [0, 0, 255], kernel: cmp_gt on Same,
                formula: |isa| isa.gt::<T>(a, b);
            cmp_ge, cmp_ge_assign(a, b) -> Unsigned: "All ones where a >= b, else 0: CUDA's vcmpgeu and vcmpges.",
                example: [4u8, 5, 6], 5 => [0, 255, 255], kernel: cmp_ge on Same,
                formula: |isa| isa.ge::<T>(a, b);
            cmp_lt, cmp_lt_assign(a, b) -> Unsigned: "All ones where a < b, else 0: CUDA's vcmpltu and vcmplts.",
                example: [4u8, 5, 6], 5 => [255, 0, 0], kernel: cmp_gt on Same swapped,
                formula: |isa| isa.gt::<T>(b, a);
            cmp_le, cmp_le_assign(a, b) -> Unsigned: "All ones where a <= b, else 0: CUDA's vcmpleu and vcmples.",
                example: [4u8, 5, 6], 5 => [255, 255, 0], kernel: cmp_ge on Same swapped,
                formula: |isa| isa.ge::<T>(b, a);
            set_eq, set_eq_assign(a, b) -> Unsigned: "1 where a == b, else 0: CUDA's vseteq.",
                example: [4u8, 5, 6], 5 => [0, 1, 0], kernel: set_eq on Unsigned,
                formula: |isa| isa.low_bits::<T>(isa.eq::<T>(a, b));
            set_ne, set_ne_assign(a, b) -> Unsigned: "1 where a != b, else 0: CUDA's vsetne.",
                example: [4u8, 5, 6], 5 => [1, 0, 1], kernel: set_ne on Unsigned,
                formula: |isa| isa.low_bits::<T>(isa.ne::<T>(a, b));
            set_gt, set_gt_assign(a, b) -> Unsigned: "1 where a > b, else 0: CUDA's vsetgtu and vsetgts.",
                example: [4u8, 5, 6], 5 => [0, 0, 1], kernel: set_gt on Same,
                formula: |isa| isa.low_bits::<T>(isa.gt::<T>(a, b));
            set_ge, set_ge_assign(a, b) -> Unsigned: "1 where a >= b, else 0: CUDA's vsetgeu and vsetges.",
                example: [4u8, 5, 6], 5 => [0, 1, 1], kernel: set_ge on Same,
                formula: |isa| isa.low_bits::<T>(isa.ge::<T>(a, b));
            set_lt, set_lt_assign(a, b) -> Unsigned: "1 where a < b, else 0: CUDA's vsetltu and vsetlts.",
                example: [4u8, 5, 6], 5 => [1, 0, 0], kernel: set_gt on Same swapped,
                formula: |isa| isa.low_bits::<T>(isa.gt::<T>(b, a));
            set_le, set_le_assign(a, b) -> Unsigned: "1 where a <= b, else 0: CUDA's vsetleu and vsetles.",
                example: [4u8, 5, 6], 5 => [1, 1, 0], kernel: set_ge on Same swapped,
                formula: |isa| isa.low_bits::<T>(isa.ge::<T>(b, a));
            wrapping_abs, wrapping_abs_assign(a) -> Same: "The magnitude of a, where MIN stays MIN: CUDA's vabs.",
                example: [-128i8, -5] => [-128, 5], kernel: wrapping_abs on Same,
                formula: |isa| if T::SIGNED { isa.wrapping_abs::<T>(a) } else { a };
            wrapping_neg, wrapping_neg_assign(a) -> Same: "-a, wrapping: CUDA's vneg.",
                example: [-128i8, 5] => [-128, -5], kernel: wrapping_neg on Unsigned,
                formula: |isa| isa.sub::<T>(isa.zero(), a);
            saturating_abs, saturating_abs_assign(a) -> Same: "The magnitude of a, where MIN gives MAX: CUDA's vabsss.",
                example: [-128i8, -5] => [127, 5], kernel: saturating_abs on Same,
                formula: |isa| if T::SIGNED { isa.saturating_abs::<T>(a) } else { a };
            saturating_neg, saturating_neg_assign(a) -> Same: "-a, clamped: CUDA's vnegss.",
                example: [-128i8, 5] => [127, -5], kernel: saturating_neg on Same,
                formula: |isa| isa.saturating_sub::<T>(isa.zero(), a);
            not, not_assign(a) -> Same: "The bitwise complement of a.",
                example: [0u8, 15] => [255, 240], kernel: not on Bytes,
                formula: |isa| isa.not(a);
            wrapping_mul, wrapping_mul_assign(a, b) -> Same: "The lower half of a * b.",
                example: [100u8, 5], 3 => [44, 15], kernel: wrapping_mul on Unsigned,
                formula: |isa| isa.mul::<T>(a, b);
            mul_high, mul_high_assign(a, b) -> Same: "The upper half of a * b, as CUDA's __mulhi gives it.",
                example: [1000i16, -1000], 0x4000 => [250, -250], kernel: mul_high on Same,
                formula: |isa| isa.mul_high::<T>(a, b);
        }
    };
}

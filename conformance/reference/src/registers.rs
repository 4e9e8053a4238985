//! What the operations on whole registers and slices give, as a list of numbers.
//!
//! A list is a register's lanes in memory order, or two registers' one after the other, or a lone
//! result. Where an operation changes the width, `lane` is the narrower type.

use crate::{Lane, lanes};

/// The operands of one operation. Each takes what it needs.
pub struct Operands<'a> {
    /// Three registers or slices of `lane`.
    pub lanes: [&'a [i64]; 3],
    /// Two registers of twice that width, one after the other, with any bits.
    pub wide: &'a [i64],
    /// A register of `i32`.
    pub sums: &'a [i64],
    /// A count, a fill or a divisor.
    pub scalar: u32,
    pub table: &'a [u8; 16],
    /// What loads read from, and the stride of its blocks.
    pub memory: (&'a [u8], usize),
}

fn float(bits: i64) -> f64 {
    f32::from_bits(bits as u32).into()
}

/// The bits of the nearest `f32`, or -1 for any NaN. An `f64` has over twice as many, so a sum
/// that was first rounded to one still comes out right.
fn rounded(value: f64) -> i64 {
    if value.is_nan() {
        -1
    } else {
        (value as f32).to_bits().into()
    }
}

/// The `f16` in the lowest 16 bits.
fn half(bits: i64) -> f64 {
    let (exponent, fraction) = (bits >> 10 & 31, bits & 1023);
    let magnitude = match (exponent, fraction) {
        (31, 0) => f64::INFINITY,
        (31, _) => f64::NAN,
        (0, _) => fraction as f64 / (1 << 24) as f64,
        _ => ((1024 + fraction) << exponent) as f64 / (1 << 25) as f64,
    };
    if bits >> 15 & 1 == 1 {
        -magnitude
    } else {
        magnitude
    }
}

/// The sum of the floats from `first` that lie `step` apart. The furthest apart are added first.
fn sum_by_halves(floats: &[i64], first: usize, step: usize) -> i64 {
    if step == floats.len() {
        return rounded(float(floats[first]));
    }
    let [one, other] = [first, first + step].map(|first| sum_by_halves(floats, first, 2 * step));
    rounded(float(one) + float(other))
}

/// Hands each number of the result to `put`.
pub fn eval(name: &str, lane: Lane, operands: &Operands, put: &mut dyn FnMut(i64)) {
    let Operands {
        lanes: [a, b, c],
        wide,
        sums,
        scalar,
        table,
        memory: (memory, stride),
    } = *operands;
    let (count, fill) = (a.len(), lane.wrap(scalar.into()));
    let both = |i: usize| if i < count { a[i] } else { b[i - count] };
    let (name, form) = name.split_once("__").unwrap_or((name, ""));
    let of_form = |bits: u32| Lane::new(bits, form == "signed");
    let product = |i: usize| a[i] * of_form(lane.bits).wrap(b[i]);
    let mut each =
        |count: usize, value: &dyn Fn(usize) -> i64| (0..count).for_each(|i| put(value(i)));
    let (least, greatest) = (a.iter().copied().min(), a.iter().copied().max());

    let (size, number) = (lane.bits as usize / 8, scalar as usize);
    // The second operand as counts or indices, which the scalar keeps small.
    let small = |i: usize| Lane::new(lane.bits, false).wrap(b[i] & fill);
    let element = |i: usize| {
        let bytes = memory.chunks_exact(size).nth(i).unwrap_or_default().iter();
        let append = |value: i64, &byte: &u8| 256 * value + i64::from(byte);
        lane.wrap(if cfg!(target_endian = "big") {
            bytes.fold(0, append)
        } else {
            bytes.rfold(0, append)
        })
    };

    match name {
        "shift_left" if form == "each" => each(count, &|i| lanes::shift_left(lane, a[i], small(i))),
        "shift_right" if form == "each" => {
            each(count, &|i| lanes::shift_right(lane, a[i], small(i)))
        }
        "count_ones" => each(count, &|i| (0..lane.bits).map(|bit| a[i] >> bit & 1).sum()),
        "leading_zeros" => each(count, &|i| {
            (0..lane.bits)
                .rev()
                .take_while(|bit| a[i] >> bit & 1 == 0)
                .count() as i64
        }),
        "lane_index" => each(count, &|i| i as i64),
        "lane" => put(a[number % count]),
        "shuffle" => each(count, &|i| a[b[i].rem_euclid(count as i64) as usize]),
        "shuffle_xor" => each(count, &|i| a[(i ^ number) % count]),
        "shuffle_up" => each(count, &|i| a[if i < number { i } else { i - number }]),
        "shuffle_down" => each(count, &|i| {
            a[if count - i <= number { i } else { i + number }]
        }),
        "load_or" => each(count, &|i| if i < number { a[i] } else { b[0] }),
        "load_blocks" if number == 0 => each(count, &|_| 0),
        "load_blocks" => each(count, &|i| element(i / number * stride + i % number)),
        "gather" => each(count, &|i| element(small(i) as usize)),
        "gather_words" => each(count, &|i| {
            let bytes = memory.iter().skip(small(i) as usize).take(4);
            (0..)
                .zip(bytes)
                .map(|(place, &byte)| i64::from(byte) << (8 * place))
                .sum()
        }),
        "from_f16" => each(count, &|i| rounded(half(a[i]))),
        "sub_floats" => each(count, &|i| rounded(float(a[i]) - float(b[i]))),
        "sum_floats" => put(sum_by_halves(a, 0, 1)),
        "shift_left" => each(count, &|i| lanes::shift_left(lane, a[i], scalar.into())),
        "shift_right" => each(count, &|i| lanes::shift_right(lane, a[i], scalar.into())),
        "select" => each(count, &|i| if a[i] == 0 { c[i] } else { b[i] }),
        "select_bits" => each(count, &|i| a[i] & b[i] | !a[i] & c[i]),
        "divide" => each(count, &|i| lane.wrap(a[i] / fill)),
        "remainder" => each(count, &|i| a[i] % fill),
        "look_up" => each(count, &|i| table[a[i] as usize % 16].into()),
        "pad_triples" => each(count, &|i| {
            if i % 4 == 3 { 0 } else { a[i / 4 * 3 + i % 4] }
        }),
        "reinterpret" => {
            let place = |byte: usize| {
                if cfg!(target_endian = "big") {
                    size - 1 - byte
                } else {
                    byte
                }
            };
            each(count * size, &|i| {
                (a[i / size] >> (8 * place(i % size))).rem_euclid(256)
            });
        }

        "interleave" => each(2 * count, &|i| [a, b][i % 2][i / 2]),
        "deinterleave" => each(2 * count, &|i| both(2 * (i % count) + i / count)),
        "move_up" => each(count, &|i| if i == 0 { fill } else { a[i - 1] }),
        "move_up_from" => each(count, &|i| if i == 0 { b[count - 1] } else { a[i - 1] }),
        "move_down" => each(count, &|i| if i + 1 == count { fill } else { a[i + 1] }),
        "move_down_from" => each(count, &|i| both(i + 1)),

        "load_as_words" => each(count * size / 4, &|i| {
            Lane::U32.wrap(if i < number { a[i] } else { 0 })
        }),
        "widen" => each(count, &|i| a[i]),
        "even" => each(count / 2, &|i| a[2 * i]),
        "odd" => each(count / 2, &|i| a[2 * i + 1]),
        "add_pairs" => each(count / 2, &|i| a[2 * i] + a[2 * i + 1]),
        "add_alternate_to" => each(count / 2, &|i| {
            let sum = wide[count / 2 + i] + a[2 * i + usize::from(form == "odd")];
            Lane::new(2 * lane.bits, lane.signed).wrap(sum)
        }),
        "from_even_odd" => each(count, &|i| lane.wrap(wide[i % 2 * count / 2 + i / 2])),
        "wrapping_narrow" => each(count, &|i| lane.wrap(wide[i])),
        "saturating_narrow" => each(count, &|i| lane.clamp(of_form(2 * lane.bits).wrap(wide[i]))),

        "dot_pairs" => each(count / 2, &|i| {
            let term = |i: usize| a[i] * Lane::I8.wrap(b[i]);
            Lane::I16.clamp(term(2 * i) + term(2 * i + 1))
        }),
        "blend" => each(count, &|i| {
            crate::filter::blend(a[i] as u8, b[i] as u8, c[i] as u8).into()
        }),
        "add_dot2" => each(count / 2, &|i| {
            Lane::I32.wrap(sums[i] + a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1])
        }),
        "add_dot4" => each(count / 4, &|i| {
            Lane::I32.wrap(sums[i] + (4 * i..4 * i + 4).map(product).sum::<i64>())
        }),
        "add_abs_diffs" => {
            let distances = (0..count).map(|i| (a[i] - b[i]).abs());
            put(Lane::U32.wrap(distances.chain(sums.iter().copied()).sum()));
        }

        "to_floats" => each(count, &|i| rounded(a[i] as f64)),
        "add_floats" => each(count, &|i| rounded(float(a[i]) + float(b[i]))),
        "mul_floats" => each(count, &|i| rounded(float(a[i]) * float(b[i]))),

        "any" => put(a.iter().any(|&a| a != 0).into()),
        "all" => put(a.iter().all(|&a| a != 0).into()),
        "bitmask" => put((0..count).fold(0, |bits, i| bits | i64::from(a[i] != 0) << i)),
        "first" => put(a[0]),
        "sum" => put(a.iter().sum()),
        "wrapping_sum" => put(lane.wrap(a.iter().sum())),
        "least" => least.into_iter().for_each(put),
        "greatest" => greatest.into_iter().for_each(put),
        "min_max" => least.into_iter().chain(greatest).for_each(put),
        "sum_squared_diff" => put((0..count).map(|i| (a[i] - b[i]).pow(2)).sum()),
        "dot" => put((0..count).map(product).sum()),

        _ => {
            let function = lanes::by_name(name).expect("an operation on lanes");
            each(count, &|i| function(lane, a[i], b[i]));
        }
    }
}

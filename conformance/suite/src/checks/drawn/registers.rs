//! Each method of a register, by name.

use bytelane::div::{Divisor, Integer};
use bytelane::warp::{Element, Floats, Register, Warp, Widen};
use bytelane::{Backend, launch};
use bytelane_catalog::{LANE_OPERATIONS, Output};
use bytelane_reference::Lane;

use super::{Drawing, Numbers, REGISTER, put};

/// An element type whose values, and whose unsigned type's, can be compared as `i64`.
trait Number: Element<AsUnsigned: Into<i64>, ExactSum: Into<i128>> + Into<i64> {}
impl<T: Element<AsUnsigned: Into<i64>, ExactSum: Into<i128>> + Into<i64>> Number for T {}

/// `launch!`, on the warp that the drawing asks for.
macro_rules! on_either {
    ($drawing:ident, $backend:ident, |$w:ident| $kernel:expr) => {
        if $drawing.has_32_threads {
            launch!($backend, |w| {
                let $w = w.warp32();
                $kernel
            })
        } else {
            launch!($backend, |$w| $kernel)
        }
    };
}

/// A `match` on the drawing's name. On a board each arm is a function, since the 128-byte registers of
/// all arms in one frame would not fit a Cortex-M0's stack.
macro_rules! by_name {
    ($drawing:ident, { $($name:pat => $arm:expr),* $(,)? }) => {
        match $drawing.name {
            $(#[cfg(target_os = "none")]
            $name => apart(&mut || $arm),
            #[cfg(not(target_os = "none"))]
            $name => $arm,)*
            _ => {}
        }
    };
}

#[cfg(target_os = "none")]
#[inline(never)]
fn apart(arm: &mut dyn FnMut()) {
    core::hint::black_box(arm)();
}

/// `warp32` hands each row of the table to its tiles whatever the type, so one type shows enough.
/// Its 128 bytes have no bitmask.
pub fn runs_on_32_threads(name: &str, lane: Lane) -> bool {
    let is_row = LANE_OPERATIONS.iter().any(|row| row.name == name);
    (!is_row || lane == Lane::I16) && (name != "bitmask" || lane.bits > 8)
}

/// Gives the bytes in a register of `backend`.
pub fn run(drawing: &Drawing, lane: Lane, backend: Backend, results: &mut Numbers) -> usize {
    // Only one of the functions for a type knows the name.
    let functions: &[fn(&Drawing, Backend, &mut Numbers)] = match (lane.bits, lane.signed) {
        (8, false) => &[any_type::<u8>, widths::<u8, u16, i16>, dots::<u8>, one_type],
        (8, true) => &[any_type::<i8>, widths::<i8, u16, i16>, dots::<i8>],
        (16, false) => &[any_type::<u16>, ballot::<u16>, widths::<u16, u32, i32>],
        (16, true) => &[
            any_type::<i16>,
            ballot::<i16>,
            widths::<i16, u32, i32>,
            one_type,
        ],
        (_, false) => &[
            any_type::<u32>,
            ballot::<u32>,
            one_type,
            |drawing, backend, results| {
                divisions(
                    drawing,
                    Divisor::<u32>::new(drawing.scalar),
                    backend,
                    results,
                );
            },
        ],
        (_, true) => &[
            any_type::<i32>,
            ballot::<i32>,
            floats,
            |drawing, backend, results| {
                divisions(
                    drawing,
                    Divisor::<i32>::new(drawing.scalar.cast_signed()),
                    backend,
                    results,
                );
            },
        ],
    };
    for function in functions {
        function(drawing, backend, results);
    }
    on_either!(drawing, backend, |w| w.lanes::<u8>())
}

/// Out of line, since it is in each of a great many arms.
#[inline(never)]
fn put_lanes<T: Copy + Into<i64>>(results: &mut Numbers, lanes: &[T]) {
    put(results, lanes);
}

#[inline(always)]
fn keep<W: Warp, T: Element + Into<i64>>(results: &mut Numbers, register: Register<W, T>) {
    let mut lanes = [T::zeroed(); REGISTER];
    register.store(&mut lanes);
    put_lanes(results, &lanes[..register.warp().lanes::<T>()]);
}

#[inline(always)]
fn keep_both<W: Warp, T: Element + Into<i64>>(
    results: &mut Numbers,
    [first, second]: [Register<W, T>; 2],
) {
    keep(results, first);
    keep(results, second);
}

macro_rules! rows {
    ($($name:ident($a:ident $(, $b:ident)?) -> $output:ident: $description:literal,)*) => {
        /// The methods that the table of lane operations gives.
        #[inline(always)]
        fn rows<W: Warp, T: Number>(w: W, drawing: &Drawing, results: &mut Numbers) {
            let operands = [w.load::<T>(drawing.lanes(0)), w.load(drawing.lanes(1))];
            by_name!(drawing, {
                $(stringify!($name) => {
                    let [$a, $($b,)? ..] = operands;
                    let result = $a.$name($($b)?);
                    if const { matches!(Output::$output, Output::Unsigned) } {
                        keep(results, result.reinterpret::<T::AsUnsigned>());
                    } else {
                        keep(results, result.reinterpret::<T>());
                    }
                }),*
            });
        }
    };
}
bytelane_catalog::lane_operations!(rows);

fn any_type<T: Number>(drawing: &Drawing, backend: Backend, results: &mut Numbers) {
    bitmask::<T>(drawing, backend, results);
    if !drawing.has_32_threads {
        launch!(backend, |w| rows::<_, T>(w, drawing, results));
    } else if const { size_of::<T>() == 2 } {
        launch!(backend, |w| rows::<_, i16>(w.warp32(), drawing, results));
    }
    let (count, fill) = (drawing.scalar, drawing.fill::<T>());
    on_either!(drawing, backend, |w| {
        let (a, b, c) = (
            w.load::<T>(drawing.lanes(0)),
            w.load::<T>(drawing.lanes(1)),
            w.load::<T>(drawing.lanes(2)),
        );
        by_name!(drawing, {
            "move_up_from" => keep(results, a.move_up_from(b)),
            "move_down_from" => keep(results, a.move_down_from(b)),
            "shift_left" => keep(results, a << count),
            "shift_right" => keep(results, a >> count),
            "shift_left__each" => keep(results, a << (b & fill)),
            "shift_right__each" => keep(results, a >> (b & fill)),
            "count_ones" => keep(results, a.count_ones()),
            "leading_zeros" => keep(results, a.leading_zeros()),
            "lane_index" => keep(results, w.lane_index::<T>()),
            "shuffle" => keep(results, a.shuffle(b.reinterpret())),
            "shuffle_xor" => keep(results, a.shuffle_xor(count)),
            "shuffle_up" => keep(results, a.shuffle_up(count)),
            "shuffle_down" => keep(results, a.shuffle_down(count)),
            "load_or" => {
                let len = (count as usize).min(w.lanes::<T>());
                keep(results, w.load_or(&drawing.lanes(0)[..len], b.first()));
            },
            "load_blocks" => {
                let (len, stride) = (count as usize, drawing.stride());
                keep(results, w.load_blocks::<T>(drawing.memory(), len, stride));
            },
            "gather" => keep(results, w.gather::<T>(drawing.memory(), (b & fill).reinterpret())),
            "lane" => put(results, &[a.lane(count)]),
            "select" => keep(results, a.select(b, c)),
            "select_bits" => keep(results, a.select_bits(b, c)),
            "move_up" => keep(results, a.move_up(fill)),
            "move_down" => keep(results, a.move_down(fill)),
            "reinterpret" => keep(results, a.reinterpret::<u8>()),
            "interleave" => keep_both(results, a.interleave(b)),
            "deinterleave" => keep_both(results, a.deinterleave(b)),
            "any" => put(results, &[a.any()]),
            "all" => put(results, &[a.all()]),
            "first" => put(results, &[a.first()]),
            "sum" => put(results, &[a.sum().into() as i64]),
            "wrapping_sum" => put(results, &[a.wrapping_sum()]),
            "least" => put(results, &[a.least()]),
            "greatest" => put(results, &[a.greatest()]),
        });
    });
}

fn bitmask<T: Number>(drawing: &Drawing, backend: Backend, results: &mut Numbers) {
    if drawing.name == "bitmask" && !drawing.has_32_threads {
        let bits = launch!(backend, |w| w.load::<T>(drawing.lanes(0)).bitmask());
        put(results, &[bits.cast_signed()]);
    }
}

/// The bitmask of 32 threads, which does not compile for bytes.
fn ballot<T: Number>(drawing: &Drawing, backend: Backend, results: &mut Numbers) {
    if drawing.name == "bitmask" && drawing.has_32_threads {
        let bits = launch!(backend, |w| w
            .warp32()
            .load::<T>(drawing.lanes(0))
            .bitmask());
        put(results, &[bits.cast_signed()]);
    }
}

/// `U` and `S` are the unsigned and signed types of twice the width of `T`.
fn widths<T, U, S>(drawing: &Drawing, backend: Backend, results: &mut Numbers)
where
    T: Number + Widen<Doubled: Element<AsUnsigned = U> + Into<i64>>,
    U: Element<AsUnsigned = U>,
    S: Element<AsUnsigned = U>,
{
    on_either!(drawing, backend, |w| {
        let a = w.load::<T>(drawing.lanes(0));
        let (first, second) = (a.reinterpret::<U>(), w.load::<U>(drawing.lanes(1)));
        by_name!(drawing, {
            "load_as_words" => {
                let len = (drawing.scalar as usize).min(w.lanes::<T>());
                keep(results, w.load_as_words(&drawing.lanes::<T>(0)[..len]));
            },
            "widen" => keep_both(results, a.widen()),
            "even" => keep(results, a.even()),
            "odd" => keep(results, a.odd()),
            "add_pairs" => keep(results, a.add_pairs()),
            "add_alternate_to__even" => keep(results, a.add_alternate_to::<false>(second.reinterpret())),
            "add_alternate_to__odd" => keep(results, a.add_alternate_to::<true>(second.reinterpret())),
            "from_even_odd" => {
                let (even, odd) = (first.reinterpret(), second.reinterpret());
                keep(results, Register::<_, T>::from_even_odd(even, odd));
            },
            "wrapping_narrow" => keep(results, first.wrapping_narrow::<T>(second)),
            "saturating_narrow__unsigned" => keep(results, first.saturating_narrow::<T>(second)),
            "saturating_narrow__signed" => {
                let first = first.reinterpret::<S>();
                keep(results, first.saturating_narrow::<T>(second.reinterpret()));
            },
        });
    });
}

fn dots<T: Widen<AsUnsigned = u8>>(drawing: &Drawing, backend: Backend, results: &mut Numbers) {
    on_either!(drawing, backend, |w| {
        let (a, sums) = (
            w.load::<T>(drawing.lanes(0)),
            w.load::<i32>(drawing.lanes(2)),
        );
        match drawing.name {
            "add_dot4__unsigned" => keep(results, sums.add_dot4(a, w.load::<u8>(drawing.lanes(1)))),
            "add_dot4__signed" => keep(results, sums.add_dot4(a, w.load::<i8>(drawing.lanes(1)))),
            _ => {}
        }
    });
}

fn one_type(drawing: &Drawing, backend: Backend, results: &mut Numbers) {
    on_either!(drawing, backend, |w| {
        let (a, b) = (
            w.load::<u8>(drawing.lanes(0)),
            w.load::<u8>(drawing.lanes(1)),
        );
        let sums = w.load::<u32>(drawing.lanes(2));
        by_name!(drawing, {
            "gather_words" => {
                let offsets = b.reinterpret::<u32>() & drawing.scalar;
                keep(results, w.gather_words(drawing.memory(), offsets));
            },
            "look_up" => keep(results, a.look_up(&drawing.table())),
            "dot_pairs" => keep(results, a.dot_pairs(b.reinterpret())),
            "blend" => keep(results, a.blend(b, sums.reinterpret::<u8>())),
            "pad_triples" => keep(results, a.pad_triples()),
            "add_abs_diffs" => put(results, &[sums.add_abs_diffs(a, b).wrapping_sum()]),
            "add_dot2" => {
                let sums = sums.reinterpret::<i32>();
                keep(results, sums.add_dot2(a.reinterpret(), b.reinterpret()));
            },
        });
    });
}

/// Which NaN comes out is the processor's choice, so each counts as -1.
fn floats(drawing: &Drawing, backend: Backend, results: &mut Numbers) {
    let mut lanes = [0.0; REGISTER / 4];
    let count = on_either!(drawing, backend, |w| {
        let a = Floats::from_bits(w.load(drawing.lanes(0)));
        let b = Floats::load(w, bytemuck::cast_slice(&drawing.words[1]));
        match drawing.name {
            "to_floats" => a.to_bits().reinterpret().to_floats().store(&mut lanes),
            "add_floats" => (a + b).store(&mut lanes),
            "from_f16" => Floats::from_f16(a.to_bits()).store(&mut lanes),
            "sub_floats" => (a - b).store(&mut lanes),
            "sum_floats" => {
                lanes[0] = a.sum();
                return 1;
            }
            "mul_floats" => (a * b).store(&mut lanes),
            _ => return 0,
        }
        w.lanes::<u32>()
    });
    let number = |lane: &f32| {
        if lane.is_nan() {
            -1
        } else {
            i64::from(lane.to_bits())
        }
    };
    results.extend(lanes[..count].iter().map(number));
}

fn divisions<T: Integer + Number>(
    drawing: &Drawing,
    divisor: Option<Divisor<T>>,
    backend: Backend,
    results: &mut Numbers,
) {
    on_either!(drawing, backend, |w| match (drawing.name, divisor) {
        ("divide", Some(by)) => keep(results, w.load(drawing.lanes(0)).divide(by)),
        ("remainder", Some(by)) => keep(results, w.load(drawing.lanes(0)).remainder(by)),
        _ => {}
    });
}

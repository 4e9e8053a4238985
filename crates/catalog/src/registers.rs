//! The operations whose results depend on a register's width or a slice's length.

/// The element types that an operation has.
struct Types(&'static [&'static str]);

const ALL: Types = Types(&["u8", "i8", "u16", "i16", "u32", "i32"]);
const NARROW: Types = Types(&["u8", "i8", "u16", "i16"]);
const BYTES: Types = Types(&["u8", "i8"]);

/// The methods of `bytelane::warp::Register` that are no row of the table, the loads of `Warp` and the
/// arithmetic of `Floats`, in groups that have the same types. For those that change the width, the type is the narrower one. What follows `__` tells
/// two forms apart.
const REGISTER_OPERATIONS: &[(Types, &[&str])] = &[
    (
        ALL,
        &[
            "shift_left",
            "shift_right",
            "select",
            "select_bits",
            "shift_left__each",
            "shift_right__each",
            "count_ones",
            "leading_zeros",
            "lane_index",
            "lane",
            "shuffle",
            "shuffle_xor",
            "shuffle_up",
            "shuffle_down",
            "load_or",
            "load_blocks",
            "gather",
            "reinterpret",
            "interleave",
            "deinterleave",
            "move_up",
            "move_up_from",
            "move_down",
            "move_down_from",
            "any",
            "all",
            "bitmask",
            "first",
            "sum",
            "wrapping_sum",
            "least",
            "greatest",
        ],
    ),
    (
        NARROW,
        &[
            "load_as_words",
            "widen",
            "even",
            "odd",
            "add_pairs",
            "add_alternate_to__even",
            "add_alternate_to__odd",
            "from_even_odd",
            "wrapping_narrow",
            "saturating_narrow__unsigned",
            "saturating_narrow__signed",
        ],
    ),
    (BYTES, &["add_dot4__unsigned", "add_dot4__signed"]),
    (
        Types(&["u8"]),
        &[
            "look_up",
            "pad_triples",
            "dot_pairs",
            "blend",
            "add_abs_diffs",
        ],
    ),
    (Types(&["i16"]), &["add_dot2"]),
    (Types(&["u32", "i32"]), &["divide", "remainder"]),
    (
        Types(&["i32"]),
        &[
            "to_floats",
            "from_f16",
            "add_floats",
            "sub_floats",
            "mul_floats",
            "sum_floats",
        ],
    ),
    (Types(&["u32"]), &["gather_words"]),
];

/// The functions of `bytelane::lanes` that no vector of words can state.
const SLICE_OPERATIONS: &[(Types, &[&str])] = &[
    (
        NARROW,
        &[
            "shift_left",
            "shift_right",
            "select",
            "sum",
            "min_max",
            "sum_squared_diff",
        ],
    ),
    (BYTES, &["dot__unsigned"]),
    (Types(&["u8", "i8", "i16"]), &["dot__signed"]),
];

/// One of those operations, on one type.
#[derive(Clone, Copy, Debug)]
pub struct Drawn {
    pub on_registers: bool,
    pub name: &'static str,
    pub element: &'static str,
}

/// Every one of them. The suite checks these on operands that it draws from a seed.
pub fn drawn() -> impl Iterator<Item = Drawn> + Clone {
    let lists = [(true, REGISTER_OPERATIONS), (false, SLICE_OPERATIONS)];
    let rows = crate::LANE_OPERATIONS.iter().flat_map(|operation| {
        ALL.0.iter().map(|&element| Drawn {
            on_registers: true,
            name: operation.name,
            element,
        })
    });
    rows.chain(lists.into_iter().flat_map(|(on_registers, groups)| {
        groups.iter().flat_map(move |&(Types(types), names)| {
            let on = move |&name| {
                types.iter().map(move |&element| Drawn {
                    on_registers,
                    name,
                    element,
                })
            };
            names.iter().flat_map(on)
        })
    }))
}

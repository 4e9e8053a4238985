//! An exact model of PTX's SIMD video instructions, from `vadd2` to `vset4`.
//!
//! A [`Video`] is always a legal instruction. Parse one from its PTX spelling, or build it:
//!
//! ```
//! use bytelane::ptx::{Illegal, Lanes, Op, Type::U32, Video};
//!
//! let parsed = Video::parse("vadd4.u32.u32.u32.sat d.b10, a.b0123, b, c")?;
//! let built = Video::new(Op::Add, Lanes::Four, U32, U32, U32)
//!     .saturate()?
//!     .with_mask(0b0011)?
//!     .with_selectors(0x0123, 0x7654)?;
//! assert_eq!(parsed, built);
//! assert_eq!(built.eval(0xF001_0000, 0x0000_0120, 0xAAAA_AAAA), 0xAAAA_02FF);
//! assert_eq!(built.accumulate(), Err(Illegal::SaturateAndAdd));
//! # Ok::<(), Illegal>(())
//! ```

mod spelling;

use core::fmt;

/// How an operand's lanes are extended, or the range to which `.sat` clamps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// `.u32`: unsigned.
    U32,
    /// `.s32`: signed.
    S32,
}

impl Type {
    /// The value of the low `bits` bits of `word`.
    #[inline(always)]
    pub(crate) const fn extend(self, word: u32, bits: u32) -> i32 {
        let top = word << (32 - bits);
        match self {
            Self::U32 => (top >> (32 - bits)) as i32,
            Self::S32 => top as i32 >> (32 - bits),
        }
    }

    const fn clamp(self, value: i32, bits: u32) -> i32 {
        let lowest = match self {
            Self::U32 => 0,
            Self::S32 => -(1 << (bits - 1)),
        };
        let highest = lowest + (1 << bits) - 1;
        if value < lowest {
            lowest
        } else if value > highest {
            highest
        } else {
            value
        }
    }
}

/// The number that ends the instruction's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lanes {
    /// Two 16-bit lanes.
    Two = 2,
    /// Four 8-bit lanes.
    Four = 4,
}

impl Lanes {
    const fn count(self) -> u32 {
        self as u32
    }

    const fn bits(self) -> u32 {
        match self {
            Self::Two => 16,
            Self::Four => 8,
        }
    }

    const fn full_mask(self) -> u8 {
        (1 << self.count()) - 1
    }

    /// The selectors that give each operand its own lanes.
    const fn default_selectors(self) -> [u16; 2] {
        match self {
            Self::Two => [0x10, 0x32],
            Self::Four => [0x3210, 0x7654],
        }
    }
}

/// The arithmetic instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Op {
    /// `vadd`.
    Add,
    /// `vsub`.
    Sub,
    /// `vavrg`: the mean, ties away from zero.
    Avrg,
    /// `vabsdiff`.
    AbsDiff,
    /// `vmin`.
    Min,
    /// `vmax`.
    Max,
}

/// The comparisons of `vset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compare {
    /// `.eq`.
    Eq,
    /// `.ne`.
    Ne,
    /// `.lt`.
    Lt,
    /// `.le`.
    Le,
    /// `.gt`.
    Gt,
    /// `.ge`.
    Ge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    /// With the destination's type.
    Arithmetic(Op, Type),
    Set(Compare),
}

impl Kind {
    const fn apply(self, a: i32, b: i32) -> i32 {
        match self {
            Self::Arithmetic(op, _) => match op {
                Op::Add => a + b,
                Op::Sub => a - b,
                Op::Avrg => (a + b + (a + b >= 0) as i32) >> 1,
                Op::AbsDiff => a.abs_diff(b) as i32,
                Op::Min if a < b => a,
                Op::Max if a > b => a,
                Op::Min | Op::Max => b,
            },
            Self::Set(compare) => {
                (match compare {
                    Compare::Eq => a == b,
                    Compare::Ne => a != b,
                    Compare::Lt => a < b,
                    Compare::Le => a <= b,
                    Compare::Gt => a > b,
                    Compare::Ge => a >= b,
                }) as i32
            }
        }
    }
}

/// What becomes of the lanes' exact results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Finish {
    Truncate,
    Saturate,
    Accumulate,
}

/// Why an instruction was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// The name is not that of a SIMD video instruction.
    Name,
    /// A type is missing, or is neither `.u32` nor `.s32`.
    Type,
    /// `vset` lacks its comparison.
    Compare,
    /// Something other than `.sat` or `.add` follows the types.
    Modifier,
    /// `.sat` and `.add` exclude each other.
    SaturateAndAdd,
    /// `vset` has no `.sat`.
    SaturatedSet,
    /// The mask is empty, malformed or names a lane that does not exist.
    Mask,
    /// A selector is malformed or names a lane that does not exist.
    Selector,
    /// The operands are not `d, a, b, c`.
    Operands,
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Name => "the name must be vadd, vsub, vavrg, vabsdiff, vmin, vmax or vset, then 2 or 4",
            Self::Type => "vset takes two types and the others three, each .u32 or .s32",
            Self::Compare => "vset needs .eq, .ne, .lt, .le, .gt or .ge after its two types",
            Self::Modifier => "only one .sat or .add may end the instruction",
            Self::SaturateAndAdd => ".sat and .add exclude each other",
            Self::SaturatedSet => "vset has no .sat",
            Self::Mask => "a mask names lanes in falling order, from h10 for two lanes or b3210 for four",
            Self::Selector => "a selector is h and two digits below 4 for two lanes, or b and four digits below 8 for four",
            Self::Operands => "the operands must be d{.mask}, a{.asel}, b{.bsel}, c",
        })
    }
}

impl core::error::Error for Illegal {}

/// One SIMD video instruction, with its types, modifier, mask and selectors.
///
/// It displays as PTX on registers named `d`, `a`, `b` and `c`, which [`Video::parse`] reads back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Video {
    kind: Kind,
    lanes: Lanes,
    types: [Type; 2],
    finish: Finish,
    mask: u8,
    selectors: [u16; 2],
}

impl Video {
    /// `vOPn.dtype.atype.btype`. `dtype` matters only to [`saturate`](Self::saturate).
    #[must_use]
    pub const fn new(op: Op, lanes: Lanes, dtype: Type, atype: Type, btype: Type) -> Self {
        Self::plain(Kind::Arithmetic(op, dtype), lanes, [atype, btype])
    }

    /// `vsetn.atype.btype.CMP`, which gives 1 or 0 in each lane.
    #[must_use]
    pub const fn set(compare: Compare, lanes: Lanes, atype: Type, btype: Type) -> Self {
        Self::plain(Kind::Set(compare), lanes, [atype, btype])
    }

    const fn plain(kind: Kind, lanes: Lanes, types: [Type; 2]) -> Self {
        Self {
            kind,
            lanes,
            types,
            finish: Finish::Truncate,
            mask: lanes.full_mask(),
            selectors: lanes.default_selectors(),
        }
    }

    /// Adds `.sat`: each lane is clamped to the range of `dtype`. Refused for `vset`, and after
    /// [`accumulate`](Self::accumulate).
    pub const fn saturate(mut self) -> Result<Self, Illegal> {
        match (self.kind, self.finish) {
            (Kind::Set(_), _) => return Err(Illegal::SaturatedSet),
            (_, Finish::Accumulate) => return Err(Illegal::SaturateAndAdd),
            _ => self.finish = Finish::Saturate,
        }
        Ok(self)
    }

    /// Adds `.add`: the result is `c` plus the masked lanes' untruncated results. Refused after
    /// [`saturate`](Self::saturate).
    pub const fn accumulate(mut self) -> Result<Self, Illegal> {
        if matches!(self.finish, Finish::Saturate) {
            return Err(Illegal::SaturateAndAdd);
        }
        self.finish = Finish::Accumulate;
        Ok(self)
    }

    /// Computes only the lanes whose bits are set, so `.b31` is `0b1010`. The others come from `c`.
    pub const fn with_mask(mut self, mask: u8) -> Result<Self, Illegal> {
        if mask == 0 || mask > self.lanes.full_mask() {
            return Err(Illegal::Mask);
        }
        self.mask = mask;
        Ok(self)
    }

    /// Picks each operand's lanes from those of `a` and then `b`, with one hexadecimal digit for
    /// each lane: `.b7654` is `0x7654` and `.h10` is `0x10`.
    pub const fn with_selectors(mut self, asel: u16, bsel: u16) -> Result<Self, Illegal> {
        let allowed = match self.lanes {
            Lanes::Two => 0x33,
            Lanes::Four => 0x7777,
        };
        if (asel | bsel) & !allowed != 0 {
            return Err(Illegal::Selector);
        }
        self.selectors = [asel, bsel];
        Ok(self)
    }

    /// Whether the instruction has two lanes or four.
    #[must_use]
    pub const fn lanes(self) -> Lanes {
        self.lanes
    }

    /// What the instruction writes to `d`.
    #[inline]
    #[must_use]
    pub const fn eval(self, a: u32, b: u32, c: u32) -> u32 {
        let bits = self.lanes.bits();
        let mut d = c;
        let mut lane = 0;
        while lane < self.lanes.count() {
            if self.mask >> lane & 1 != 0 {
                let exact = self
                    .kind
                    .apply(self.pick(0, lane, a, b), self.pick(1, lane, a, b));
                d = match (self.finish, self.kind) {
                    (Finish::Accumulate, _) => d.wrapping_add_signed(exact),
                    (Finish::Saturate, Kind::Arithmetic(_, dtype)) => {
                        insert(d, lane, bits, dtype.clamp(exact, bits))
                    }
                    _ => insert(d, lane, bits, exact),
                };
            }
            lane += 1;
        }
        d
    }

    /// The value that operand 0 or 1 brings to `lane`.
    #[inline]
    const fn pick(self, operand: usize, lane: u32, a: u32, b: u32) -> i32 {
        let bits = self.lanes.bits();
        let position = (self.selectors[operand] as u32 >> (4 * lane) & 7) * bits;
        let source = if position < 32 { a } else { b };
        self.types[operand].extend(source >> (position % 32), bits)
    }
}

/// `word` with one lane replaced by the low bits of `value`.
#[inline]
const fn insert(word: u32, lane: u32, bits: u32, value: i32) -> u32 {
    let field = ((1 << bits) - 1) << (lane * bits);
    word & !field | (value as u32) << (lane * bits) & field
}

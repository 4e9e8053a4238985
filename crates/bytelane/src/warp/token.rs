//! What a kernel is given: registers from memory, and the loops over whole operands.

use core::convert::identity;

use super::bulk::{lane_functions, prelude::*};
use super::operands::{Fold, LaneSum};
use super::{Inputs, On, Outputs, Register, sealed};
use crate::Backend;
use crate::engine::plan::{self, Scalars};
use crate::engine::walk::{self, Reducer};
use crate::engine::{Repeats, each};
use crate::isa::{Isa, Primitives, fetch};
use crate::lane::{DotWith, Element, Widen};

/// Declares functions of `lanes` as methods that are compiled into the kernel.
macro_rules! in_line {
    (lanes: $(
        $(#[$doc:meta])*
        fn $name:ident[$($generics:tt)*]($run:ident $(, $argument:ident: $type:ty)* $(,)?) -> $output:ty
            where [inline $(, $attribute:meta)*] $body:block
    )*) => {$(
        #[doc = concat!("[`lanes::", stringify!($name), "`](crate::lanes::", stringify!($name), ") on this back end.")]
        #[inline(always)]
        $(#[$attribute])*
        fn $name<$($generics)*>(self, $($argument: $type),*) -> $output {
            let $run = On(self.isa().tile());
            $body
        }
    )*};
}

/// The loops go by the processor's own registers, each of which is the first tile of the closure's.
type Tile<W> = <<<W as sealed::Warp>::Isa as Isa>::Tile as Primitives>::V;

#[inline(always)]
fn from_tiles<I: Isa, const N: usize>(isa: I, tiles: [<I::Tile as Primitives>::V; N]) -> [I::V; N] {
    each(
        #[inline(always)]
        |i| isa.starting_with(tiles[i]),
    )
}

/// A back end, inside [`launch!`](crate::launch). It takes no space. Sealed.
///
/// Every function of [`lanes`](crate::lanes) is a method here too, and is compiled into the kernel.
/// That suits many small calls, such as blocks of a fixed size. Each one adds its own loop to the
/// code.
pub trait Warp: sealed::Warp {
    /// The bytes in a register.
    const BYTES: usize = Self::Isa::BYTES;

    /// Which back end this is. Its methods give the rest of the bulk operations, such as
    /// [`diff`](Backend::diff), with no dispatch.
    #[must_use]
    fn backend(self) -> Backend;

    /// How many `T` a register holds: a constant power of two, from 1 to 128.
    #[inline(always)]
    #[must_use]
    fn lanes<T: Element>(self) -> usize {
        Self::Isa::BYTES / size_of::<T>()
    }

    /// The same back end with exactly 32 threads: its registers hold 32 `u32`s, 64 `u16`s or 128 bytes,
    /// in as many of the processor's as that takes. A kernel whose threads talk to each other then
    /// keeps CUDA's shape, and gives one answer everywhere.
    ///
    /// ```
    /// let total = bytelane::launch!(|w| {
    ///     let mut sum = w.warp32().lane_index::<u32>();
    ///     for mask in [16, 8, 4, 2, 1] {
    ///         sum += sum.shuffle_xor(mask);
    ///     }
    ///     sum.lane(0)
    /// });
    /// assert_eq!(total, 31 * 32 / 2);
    /// ```
    #[must_use]
    #[inline(always)]
    fn warp32(self) -> impl Warp {
        On(self.unchecked_isa().warp32())
    }

    /// Runs `body` with this back end's instructions, in a function that is not inlined into `launch!`.
    /// A large helper that is called from many places can then be compiled once.
    ///
    /// ```
    /// use bytelane::{launch, warp::Warp};
    ///
    /// #[inline(never)]
    /// fn brightest<W: Warp>(w: W, row: &[u8]) -> u8 {
    ///     w.enter(|| w.load(row).greatest())
    /// }
    /// assert_eq!(launch!(|w| brightest(w, &[3, 200, 7])), 200);
    /// ```
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        self.unchecked_isa().inside(body)
    }

    /// 0, 1, 2 and so on: `threadIdx.x` within a warp.
    #[inline(always)]
    fn lane_index<T: Element>(self) -> Register<Self, T> {
        Register::new(self, self.isa().indices::<T>())
    }

    /// The register with the bits of `raw`, if that has a register's size. See [`Register::to_raw`].
    #[allow(
        clippy::wrong_self_convention,
        reason = "the warp is the proof that the register can exist"
    )]
    #[inline(always)]
    fn from_raw<T: Element, V: bytemuck::Pod>(self, raw: V) -> Option<Register<Self, T>> {
        Some(Register::new(self, bytemuck::try_cast(raw).ok()?))
    }

    /// `value` in every lane.
    #[inline(always)]
    fn splat<T: Element>(self, value: T) -> Register<Self, T> {
        Register::new(self, self.isa().splat_lane(value))
    }

    /// Up to a register from the front of `from`. The lanes past its end are zero.
    #[inline(always)]
    fn load<T: Element>(self, from: &[T]) -> Register<Self, T> {
        Register::new(self, self.isa().load_front(from))
    }

    /// [`load`](Self::load), with `fill` in the lanes past the end. It suits a minimum over a tail.
    #[inline(always)]
    fn load_or<T: Element>(self, from: &[T], fill: T) -> Register<Self, T> {
        if from.len() >= self.lanes::<T>() {
            return self.load(from);
        }
        self.load(from).first_lanes(from.len(), self.splat(fill))
    }

    /// One byte or half for each thread, as in `int x = data[threadIdx.x]`, or 0 past the end. A signed
    /// element keeps its sign.
    ///
    /// ```
    /// let word = bytelane::launch!(|w| w.warp32().load_as_words(&[5i8, -2]).lane(1));
    /// assert_eq!(word as i32, -2);
    /// ```
    #[inline(always)]
    fn load_as_words<T: Widen>(self, from: &[T]) -> Register<Self, u32> {
        Register::new(self, self.isa().load_as_words(from))
    }

    /// Blocks of `len` elements that start `stride` apart, side by side: lane `i` is
    /// `from[i / len * stride + i % len]`, or 0 past the end. It fills a register from an array of
    /// structures, or with a stride of 0 repeats one block. It is fast where `len` is a constant power
    /// of two and every block is there.
    ///
    /// ```
    /// let blocks = [9u8, 1, 2, 9, 3, 4]; // each has a scale, and then two values
    /// let mut values = [0; 4];
    /// bytelane::launch!(|w| w.load_blocks(&blocks[1..], 2, 3).store(&mut values));
    /// assert_eq!(values, [1, 2, 3, 4]);
    /// ```
    #[inline(always)]
    fn load_blocks<T: Element>(self, from: &[T], len: usize, stride: usize) -> Register<Self, T> {
        Register::new(self, fetch::blocks(self.isa(), from, len, stride))
    }

    /// `table[index]` in each lane, or 0 for an index past the end.
    #[inline(always)]
    fn gather<T: Element>(
        self,
        table: &[T],
        indices: Register<Self, T::AsUnsigned>,
    ) -> Register<Self, T> {
        Register::new(self, fetch::elements(self.isa(), table, indices.bits))
    }

    /// The little-endian word that starts at each lane's offset in `bytes`, with zeros for any of it
    /// that lies past the end. That is how a thread reads a field of a structure, or with a mask one
    /// byte of a table. From AVX2 on it is fastest where neighbouring lanes read neighbouring bytes.
    #[inline(always)]
    fn gather_words(self, bytes: &[u8], offsets: Register<Self, u32>) -> Register<Self, u32> {
        Register::new(self, fetch::words(self.isa(), bytes, offsets.bits))
    }

    /// The register at index `at` of `from`, which must hold all of it. With no code for a tail, it
    /// suits a filter's inner loop. See [`overlapping`](super::overlapping).
    ///
    /// Like an overflow, a register that does not fit panics where debug assertions are on.
    /// Elsewhere it is all zeros.
    #[inline(always)]
    #[track_caller]
    fn load_whole<T: Element>(self, from: &[T], at: usize) -> Register<Self, T> {
        let whole = fetch::whole(from, at, self.lanes::<T>());
        debug_assert!(
            whole.is_some(),
            "a register at {at} is not within {} elements",
            from.len()
        );
        match whole {
            Some(whole) => self.load(whole),
            None => {
                crate::isa::rarely();
                self.splat(T::zeroed())
            }
        }
    }

    /// Writes `formula` of one to four operands to one to four destinations, in one pass.
    ///
    /// An input is anything that [`lanes`](crate::lanes) takes, and several are a tuple. So are
    /// several destinations, and [`InPlace`] is the first of them. The inputs have one type of
    /// element, and the destinations one of the same width.
    ///
    /// An element may come in any lane, and more than once, and a register may be padded with zeros.
    /// So each lane's result must follow from that lane alone.
    ///
    /// ```
    /// use bytelane::launch;
    ///
    /// let (frame, mut background) = ([10u8, 200, 90], [12u8, 100, 90]);
    /// let mut changed = [0u8; 3];
    /// launch!(|w| w.map(
    ///     (&frame, bytelane::InPlace),
    ///     (&mut background, &mut changed),
    ///     |(f, b)| (f.average_round(b), f.abs_diff(b).cmp_gt(w.splat(24))),
    /// ))?;
    /// assert_eq!((background, changed), ([11, 150, 90], [0, 255, 0]));
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the operands differ in length, size or channels. Nothing is then written.
    #[inline(always)]
    fn map<T, U, A, D, const N: usize, const M: usize>(
        self,
        inputs: A,
        mut outputs: D,
        formula: impl Fn(A::Registers<Self>) -> D::Registers<Self>,
    ) -> Result<(), Error>
    where
        T: Element,
        U: Element<AsUnsigned = T::AsUnsigned>,
        A: Inputs<T, N>,
        D: Outputs<U, M>,
    {
        let (mut values, mut repeats) = (inputs.all_values(), [Repeats::EMPTY; N]);
        let scalars = Scalars::take::<T, A>(&mut values);
        let operands =
            plan::mapping::<T, A, N, M>(values, plan::INPUTS, outputs.buffers(), &mut repeats)?;
        let (isa, formula) = (self.unchecked_isa(), &formula);
        let step = identity(
            #[inline(always)]
            |loaded: [Tile<Self>; N]| {
                let registers =
                    A::registers(self, from_tiles(isa, scalars.among(isa.tile(), loaded)));
                let results = D::bits(isa.inside(
                    #[inline(always)]
                    move || formula(registers),
                ));
                each(
                    #[inline(always)]
                    |i| isa.first_tile(results[i]),
                )
            },
        );
        // SAFETY: the plan checked the operands, which are still borrowed, `outputs` exclusively.
        isa.inside(
            #[inline(always)]
            move || unsafe { walk::map::<false, _, N, M>(isa.tile(), &operands, step) },
        );
        Ok(())
    }

    /// The exact sum of `formula` over all elements of one to four operands, taken as by
    /// [`map`](Self::map).
    ///
    /// ```
    /// let (a, b) = ([10u8, 200, 90, 7], [12u8, 100, 90, 70]);
    /// let far_apart = bytelane::launch!(|w| {
    ///     w.map_sum((&a, &b), |(a, b)| a.abs_diff(b).set_gt(w.splat(24)))
    /// });
    /// assert_eq!(far_apart, Ok(2));
    /// ```
    ///
    /// # Errors
    ///
    /// If the operands differ in length, size or channels, or have over 2^32 elements of 32 bits.
    #[inline(always)]
    fn map_sum<T, U, A, const N: usize>(
        self,
        inputs: A,
        formula: impl Fn(A::Registers<Self>) -> Register<Self, U>,
    ) -> Result<U::ExactSum, Error>
    where
        T: Element,
        U: Element<AsUnsigned = T::AsUnsigned>,
        A: Inputs<T, N>,
    {
        let (mut values, mut repeats) = (inputs.all_values(), [Repeats::EMPTY; N]);
        let scalars = Scalars::take::<T, A>(&mut values);
        let operands = plan::reducing::<T, A, N>(values, &mut repeats)?;
        plan::check_count::<T>(operands.extent, 1 << (64 - U::LANE_BITS))?;
        let (isa, formula) = (self.unchecked_isa(), &formula);
        let term = identity(
            #[inline(always)]
            |loaded: [Tile<Self>; N]| {
                let registers =
                    A::registers(self, from_tiles(isa, scalars.among(isa.tile(), loaded)));
                isa.first_tile(
                    isa.inside(
                        #[inline(always)]
                        move || formula(registers),
                    )
                    .bits,
                )
            },
        );
        Ok(Total::from_bits(isa.inside(
            #[inline(always)]
            move || {
                let mut sum = LaneSum::<_, U, _>::new(isa.tile(), term);
                // SAFETY: the plan checked the operands, which are still borrowed.
                unsafe { walk::reduce::<false, _, _, N>(isa.tile(), &operands, &mut sum) };
                sum.finish(isa.tile())
            },
        )))
    }

    /// Carries `state` through one to four operands, taken as by [`map`](Self::map), and gives it
    /// back. Each element comes exactly once, in any lane.
    ///
    /// `step` also gets a mask of the lanes that hold elements. The others are zero in every input,
    /// so a sum of products or distances can ignore it.
    ///
    /// ```
    /// let (a, b) = ([10u8, 200, 90], [12u8, 100, 95]);
    /// let closest = bytelane::launch!(|w| {
    ///     let least = w.reduce((&a, &b), w.splat(255u8), |least, (a, b), live| {
    ///         live.select(least.min(a.abs_diff(b)), least)
    ///     })?;
    ///     Ok::<_, bytelane::Error>(least.least())
    /// });
    /// assert_eq!(closest, Ok(2));
    /// ```
    ///
    /// # Errors
    ///
    /// If the operands differ in length, size or channels.
    #[inline(always)]
    fn reduce<T: Element, A: Inputs<T, N>, S: Copy, const N: usize>(
        self,
        inputs: A,
        state: S,
        step: impl Fn(S, A::Registers<Self>, Register<Self, T::AsUnsigned>) -> S,
    ) -> Result<S, Error> {
        let (mut values, mut repeats) = (inputs.all_values(), [Repeats::EMPTY; N]);
        let scalars = Scalars::take::<T, A>(&mut values);
        let operands = plan::reducing::<T, A, N>(values, &mut repeats)?;
        let (isa, step) = (self.unchecked_isa(), &step);
        Ok(isa.inside(
            #[inline(always)]
            move || {
                let mut fold = Fold::new(
                    state,
                    #[inline(always)]
                    |state, loaded, live| {
                        let inputs = scalars.among(isa.tile(), loaded);
                        let inputs = each(
                            #[inline(always)]
                            |i| isa.tile().and(inputs[i], live),
                        );
                        let registers = A::registers(self, from_tiles(isa, inputs));
                        let live = Register::new(self, isa.starting_with(live));
                        isa.inside(
                            #[inline(always)]
                            move || step(state, registers, live),
                        )
                    },
                );
                // SAFETY: the plan checked the operands, which are still borrowed.
                unsafe { walk::reduce::<false, _, _, N>(isa.tile(), &operands, &mut fold) };
                Reducer::<<Self::Isa as Isa>::Tile, N>::finish(fold, isa.tile())
            },
        ))
    }

    /// A 3 by 3 filter on each channel of an image, with the pixels at the edges repeated.
    ///
    /// `across` gets a register's bytes between those a pixel to the left and to the right, and gives
    /// anything. `down` gets what it gave for the rows above, here and below, and gives the result.
    /// Each row is thus loaded and combined about once, and not three times. As in
    /// [`map`](Self::map), a byte may come in any lane, and more than once.
    ///
    /// ```
    /// use bytelane::{Layout, View, launch};
    ///
    /// // The greatest step from left to right in three rows.
    /// let image = View::new(&[0u8, 0, 90, 0, 0, 50], Layout::new(3, 2))?;
    /// let mut edges = [0; 6];
    /// launch!(|w| w.map_3x3(
    ///     &image,
    ///     &mut edges,
    ///     |[left, _, right]| left.abs_diff(right),
    ///     |[above, here, below]| above.max(here).max(below),
    /// ))?;
    /// assert_eq!(edges, [0, 90, 90, 0, 90, 90]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` differs from `src` in size or channels. Nothing is then written.
    #[inline(always)]
    fn map_3x3<S: Copy>(
        self,
        src: &crate::View<u8>,
        out: &mut (impl crate::Dst<u8> + ?Sized),
        across: impl Fn([Register<Self, u8>; 3]) -> S,
        down: impl Fn([S; 3]) -> Register<Self, u8>,
    ) -> Result<(), Error> {
        let out = crate::ViewMut::sized(out, src.layout(), crate::Argument::Destination)?;
        let (isa, across, down) = (self.unchecked_isa(), &across, &down);
        isa.inside(
            #[inline(always)]
            move || {
                super::window::walk(
                    self,
                    *src,
                    out,
                    #[inline(always)]
                    |row| {
                        isa.inside(
                            #[inline(always)]
                            move || across(row),
                        )
                    },
                    #[inline(always)]
                    |rows| {
                        isa.inside(
                            #[inline(always)]
                            move || down(rows),
                        )
                    },
                );
            },
        );
        Ok(())
    }

    lane_functions!(in_line);
}

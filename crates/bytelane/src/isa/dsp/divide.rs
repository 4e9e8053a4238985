//! A `u64` by a prepared divisor, on the DSP extension's `umaal`.

use crate::arithmetic::reciprocal::Reciprocal;

/// [`Reciprocal::quotient_u64`], for which the compiler finds no `umaal` and needs twice the
/// instructions.
#[inline(always)]
pub fn quotient_u64(reciprocal: &Reciprocal<u64>, a: u64) -> u64 {
    let (low, high): (u32, u32);
    // SAFETY: only registers are touched, and this module is built only for cores with DSP.
    unsafe {
        core::arch::asm!(
            // The four words of a * m + c end in the order: dropped, c1, low, high.
            "movs {low}, #0",
            "umaal {high}, {low}, {a0}, {m0}",
            "umaal {c1}, {low}, {a0}, {m1}",
            "movs {high}, #0",
            "umaal {c1}, {high}, {a1}, {m0}",
            "umaal {low}, {high}, {a1}, {m1}",
            a0 = in(reg) a as u32,
            a1 = in(reg) (a >> 32) as u32,
            m0 = in(reg) reciprocal.multiplier as u32,
            m1 = in(reg) (reciprocal.multiplier >> 32) as u32,
            c1 = inout(reg) (reciprocal.addend >> 32) as u32 => _,
            high = inout(reg) reciprocal.addend as u32 => high,
            low = out(reg) low,
            options(pure, nomem, nostack),
        );
    }
    shift_right(low, high, reciprocal.shift)
}

/// Arm shifts by a register's whole low byte, so a shift of 32 or more needs no mask.
#[inline(always)]
fn shift_right(low: u32, high: u32, shift: u32) -> u64 {
    let (new_low, new_high): (u32, u32);
    // SAFETY: only registers are touched.
    unsafe {
        core::arch::asm!(
            "rsbs {new_low}, {shift}, #32",
            "lsl {new_low}, {high}, {new_low}",
            "bpl 2f",
            "sub {new_low}, {shift}, #32",
            "lsr {new_low}, {high}, {new_low}",
            "2: lsrs {low}, {shift}",
            "orrs {new_low}, {low}",
            "lsr {new_high}, {high}, {shift}",
            low = inout(reg) low => _,
            high = in(reg) high,
            shift = in(reg) shift,
            new_low = out(reg) new_low,
            new_high = lateout(reg) new_high,
            options(pure, nomem, nostack),
        );
    }
    u64::from(new_high) << 32 | u64::from(new_low)
}

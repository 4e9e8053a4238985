//! The functions of `bytelane::filter`.

use bytelane::OrInPlace;
use bytelane::filter::{self, Format, Rate};

use crate::call::bulk_export;

bulk_export! {
    /// The parameters are the format's index in `Format::ALL`, and the shrink. The call has the
    /// size of `out`, so `a` is larger by the shrink.
    unsafe fn to_luma(call) {
        let [format, shrink] = call.parameters.map(|number| number as usize);
        let format = *Format::ALL.get(format)?;
        let src = call.scaled_view(&call.a, format.channels(), shrink).ok()?;
        filter::to_luma(&src, format, shrink, &mut call.destination(1).ok()?).ok()
    }
}

bulk_export! {
    /// `a` must not be `out`.
    unsafe fn blur(call) {
        let src = call.view(&call.a, call.channels).ok()?;
        filter::blur(&src, &mut call.destination(call.channels).ok()?).ok()
    }
}

bulk_export! {
    /// Erodes `out` in place. The first parameter is the radius.
    unsafe fn erode(call) {
        let image = &mut call.destination(call.channels).ok()?;
        filter::erode_assign(image, call.parameters[0] as usize);
        Some(())
    }
}

bulk_export! {
    /// Like `erode`.
    unsafe fn dilate(call) {
        let image = &mut call.destination(call.channels).ok()?;
        filter::dilate_assign(image, call.parameters[0] as usize);
        Some(())
    }
}

bulk_export! {
    /// Mixes `a` and `b` by `mask`, or else by the first parameter.
    unsafe fn blend(call) {
        let layer = |input| match call.is_out(input) {
            true => Some(None),
            false => call.view::<u8>(input, call.channels).ok().map(Some),
        };
        let (a, b) = (layer(&call.a)?, layer(&call.b)?);
        let (a, b) = (OrInPlace(a.as_ref()), OrInPlace(b.as_ref()));
        let out = &mut call.destination(call.channels).ok()?;
        if call.mask.is_given() {
            filter::blend(a, b, &call.view(&call.mask, 1).ok()?, out).ok()
        } else {
            filter::blend(a, b, call.parameters[0] as u8, out).ok()
        }
    }
}

bulk_export! {
    /// Moves the background `out` toward `a`. The parameters are the rate, and that under `mask`.
    unsafe fn learn(call) {
        let [rate, masked_rate] = call.parameters.map(|bits| Rate::from_bits(bits as u16));
        let frame = call.view(&call.a, call.channels).ok()?;
        let background = &mut call.destination(call.channels).ok()?;
        if call.mask.is_given() {
            let mask = call.view(&call.mask, 1).ok()?;
            filter::learn_masked(background, &frame, rate, &mask, masked_rate).ok()
        } else {
            filter::learn(background, &frame, rate).ok()
        }
    }
}

bulk_export! {
    /// Where `b` differs from the background `a` by more than the first parameter.
    unsafe fn foreground(call) {
        let (background, frame) = (call.view(&call.a, 1).ok()?, call.view(&call.b, 1).ok()?);
        let out = &mut call.destination(1).ok()?;
        filter::foreground(&background, &frame, call.parameters[0] as u8, out).ok()
    }
}

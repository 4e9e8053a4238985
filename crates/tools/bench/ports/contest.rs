//! Each kernel's inputs and contenders, and the table of results.

use std::hint::black_box;
use std::time::Instant;

use bytelane::{Aligned, Backend, launch};

use crate::{hamming, intrinsics, matrix, quantized, sgm};

const ROUNDS: usize = 101;

/// The median nanoseconds of each of `calls`, which take turns.
pub fn median_times(count: usize, mut call: impl FnMut(usize)) -> Vec<f64> {
    let mut times = vec![[0; ROUNDS]; count];
    for round in 0..ROUNDS {
        for (index, times) in times.iter_mut().enumerate() {
            // The first call warms the caches and the branch predictor for this contender.
            call(index);
            let start = Instant::now();
            call(index);
            times[round] = start.elapsed().as_nanos();
        }
    }
    Vec::from_iter(
        times
            .iter_mut()
            .map(|times| *times.select_nth_unstable(ROUNDS / 2).1 as f64),
    )
}

#[target_feature(enable = "avx2,bmi1,bmi2,f16c,fma,popcnt")]
fn for_avx2<R>(plain: impl FnOnce() -> R) -> R {
    plain()
}

#[target_feature(
    enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vnni,avx512vbmi,avx512bitalg,avx512vpopcntdq,bmi1,bmi2,popcnt"
)]
fn for_ice_lake<R>(plain: impl FnOnce() -> R) -> R {
    plain()
}

/// A contender writes its answer as numbers.
type Contender<'a, O> = &'a dyn Fn(Backend, &mut O);

/// Our speeds for one back end, over the intrinsics' and over the plain loop's.
struct Row {
    backend: Backend,
    port: Option<[f64; 2]>,
    tuned: [f64; 2],
}

/// `contenders` are the plain loop, the intrinsics, the tuned kernel and any port.
fn race<O: Clone>(
    name: &str,
    blank: &O,
    agree: fn(&O, &O) -> bool,
    contenders: &[Contender<O>],
) -> Vec<Row> {
    let backends = Backend::available().filter(|&backend| backend != Backend::PORTABLE);
    let row = |backend| {
        let answers = Vec::from_iter(contenders.iter().map(|call| {
            let mut out = blank.clone();
            call(backend, &mut out);
            out
        }));
        let wrong = answers
            .iter()
            .position(|answer| !agree(answer, &answers[0]));
        assert_eq!(
            wrong, None,
            "a contender for {name} on {backend} gives another answer"
        );
        let mut out = blank.clone();
        let times = median_times(contenders.len(), |index| {
            contenders[index](backend, black_box(&mut out))
        });
        let speeds = |time: &f64| [times[1] / time, times[0] / time];
        let (tuned, port) = (speeds(&times[2]), times.get(3).map(speeds));
        let cell = |speeds: Option<[f64; 2]>, peer: usize| match speeds {
            Some(speeds) if peer == 1 || backend.name() != "sse2" => {
                format!("{:>12.2}", speeds[peer])
            }
            _ => format!("{:>12}", "-"),
        };
        let cells = [
            cell(port, 0),
            cell(Some(tuned), 0),
            cell(port, 1),
            cell(Some(tuned), 1),
        ];
        println!("{name:<16}{backend:<8}{}", cells.concat());
        Row {
            backend,
            port,
            tuned,
        }
    };
    backends.map(row).collect()
}

pub fn run(filter: &str) {
    println!("Our speed over hand-written AVX2, and over a plain loop built for that back end.");
    println!(
        "{:<24}{:>12}{:>12}{:>12}{:>12}",
        "", "port/AVX2", "tuned/AVX2", "port/plain", "tuned/plain"
    );
    let mut rows = Vec::new();
    // A function that returns its answer has `= ` before its arguments.
    macro_rules! call {
        ($out:ident, $function:path, [$($first:tt)*] = ($($argument:expr),+)) => { *$out = $function($($first)* $($argument),+) };
        ($out:ident, $function:path, [$($first:tt)*] ($($argument:expr),+)) => { $function($($first)* $($argument,)+ &mut $out[..]) };
    }
    macro_rules! contest {
        ($name:literal, $blank:expr, $agree:expr, $example:ident::{$plain:ident, $($ours:ident),+}, $arguments:tt) => {
            contest!($name, $blank, $agree, $example, $plain, [$($ours),+], $arguments)
        };
        ($name:literal, $blank:expr, $agree:expr, $example:ident, $plain:ident, [$($ours:ident),+], $arguments:tt) => {
            if $name.contains(filter) {
                rows.extend(race($name, &$blank, $agree, &[
                    // SAFETY: each branch has the features that it asks for.
                    &|backend, out| unsafe {
                        match backend.name() {
                            "sse2" => contest!(out, $example::plain::$plain, [] $arguments),
                            "avx512" if is_x86_feature_detected!("avx512bitalg") => for_ice_lake(#[inline(always)] || contest!(out, $example::plain::$plain, [] $arguments)),
                            _ => for_avx2(#[inline(always)] || contest!(out, $example::plain::$plain, [] $arguments)),
                        }
                    },
                    // SAFETY: the benchmark runs only where there is AVX2.
                    &|_, out| unsafe { contest!(out, intrinsics::$plain, [] $arguments) },
                    $(&|backend, out| launch!(backend, |w| contest!(out, $example::kernel::$ours, [w,] $arguments)),)+
                ]));
            }
        };
        ($out:ident, $function:path, $first:tt [$($arguments:tt)+]) => { call!($out, $function, $first $($arguments)+) };
    }

    let rng = &mut fastrand::Rng::with_seed(1);
    let bytes: Box<Aligned<[u8; 1 << 17]>> =
        Box::new(Aligned(std::array::from_fn(|_| rng.i8(-127..) as u8)));
    let (bytes, words): (&[u8], &[u32]) = (&bytes.0, bytemuck::cast_slice(&bytes.0));
    let size = black_box::<usize>;

    let query = black_box(&[0x0123_4567, 1, 2, 3, 4, 5, 6, 7]);
    contest!("hamming", 0, u32::eq, hamming::{nearest, tuned, port}, [= (&words[..size(8 * 4096)], query)]);
    contest!("int8 matrices", vec![0; 32 * 128], Vec::eq, matrix::{multiply, tuned, port},
        [(&words[..size(32 * 64)], &words[4096..][..size(64 * 128)], size(128))]);

    let (nibbles, sixes) = (
        quantized::plain::random(rng, 1024, 0),
        quantized::plain::random(rng, 128, 208),
    );
    let y = quantized::plain::random(rng, 1024, 0);
    let near = |a: &f32, b: &f32| (a / b - 1.0).abs() < 1e-4;
    contest!("q6_K", 0.0, near, quantized::{q6_k, q6_k_tuned, q6_k_port}, [= (&sixes, y.as_chunks().0)]);
    contest!("iq4_nl", 0.0, near, quantized::{iq4_nl, iq4_nl_tuned, iq4_nl_port}, [= (&nibbles, &y)]);
    contest!("q4_0", 0.0, near, quantized::{q4_0, q4_0_tuned}, [= (&nibbles, &y)]);

    let volume = vec![[0; sgm::plain::PLACES]; 640];
    let costs = Vec::from_iter(
        bytes.as_chunks().0[..640]
            .iter()
            .map(|costs| costs.map(|cost| cost % 32)),
    );
    contest!("SGM census", vec![0; 1920], Vec::eq, sgm::{census, census_tuned, census_port}, [(bytes, size(1984))]);
    contest!("SGM costs", volume, Vec::eq, sgm::{costs, costs_tuned, costs_port}, [(&words[..size(640)], &words[1024..])]);
    contest!("SGM path", volume, Vec::eq, sgm::{path, path_tuned, path_port}, [(&costs, 0..size(640))]);
    contest!("SGM winners", vec![0; 640], Vec::eq, sgm::{winners, winners_tuned, winners_port}, [(&costs)]);

    for rows in Backend::available()
        .map(|backend| Vec::from_iter(rows.iter().filter(|row| row.backend == backend)))
    {
        let mut ports = Vec::from_iter(rows.iter().filter_map(|row| Some(row.port?[0])));
        ports.sort_by(f64::total_cmp);
        if !ports.is_empty() && rows[0].backend.name() != "sse2" {
            let median = (ports[(ports.len() - 1) / 2] + ports[ports.len() / 2]) / 2.0;
            let reached = rows.iter().filter(|row| row.tuned[0] >= 0.9).count();
            println!(
                "{}: the median port has {median:.2}, and {reached} of {} tuned reach 0.9",
                rows[0].backend,
                rows.len()
            );
        }
    }
}

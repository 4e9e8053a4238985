//! The kernels and the host side, on a test double.

mod double;
mod toolkit;

use bytelane_vectors::Reader;

use super::*;
use double::Double;

const SMALL: Extent = Extent {
    first: 0x7FFF_7FF0,
    launches: 2,
    blocks: 3,
    length: 4,
};

fn cuda(device: Double) -> Cuda {
    Cuda {
        device: Box::new(device),
        by_name: Ok(Err("there is no NVRTC".to_owned())),
        exhaustive: None,
    }
}

/// A card that has every form.
fn newest() -> Double {
    Double {
        cuda_version: 13_020,
        ..Double::new(120)
    }
}

fn run(mut cuda: Cuda, readers: impl IntoIterator<Item = Reader>) -> Result<TargetReport> {
    let mut report = TargetReport::new("cuda");
    cuda.describe(&mut report);
    for batch in readers.into_iter().flatten() {
        cuda.check(&batch?, &mut report)?;
    }
    cuda.finish(&mut report)?;
    Ok(report)
}

fn file(text: &'static str) -> [Reader; 1] {
    [Reader::new("mine.csv", text.as_bytes()).unwrap()]
}

fn reasons(report: &TargetReport) -> Vec<&str> {
    report
        .skips
        .iter()
        .map(|skip| skip.reason.as_str())
        .collect()
}

fn sweep(cuda: &Cuda, label: &str, extent: Extent) -> String {
    let sweeps: Vec<_> = exhaustive::all()
        .into_iter()
        .filter(|sweep| sweep.label == label)
        .collect();
    let mut report = TargetReport::new("cuda");
    cuda.sweep_all(&sweeps, extent, &mut report).unwrap();
    assert_eq!(report.counts.to_string(), "0 passed, 1 failed, 0 skipped");
    report.failures[0].to_string()
}

#[test]
fn the_kernels_compute_every_built_in_vector() {
    let report = run(cuda(newest()), bytelane_vectors::built_in()).unwrap();
    assert_eq!(report.counts.failed, 0, "{report}");
    // Several families may share a reason.
    let mut reasons = reasons(&report);
    reasons.dedup();
    assert_eq!(
        reasons,
        [
            "the operation has no PTX form",
            "PTX does not specify division by zero",
            "64-bit division is not run on GPUs",
            "of the operations on images, only fill is a GPU's"
        ]
    );
    let total: usize = bytelane_vectors::built_in()
        .flatten()
        .map(|batch| batch.unwrap().lines().len())
        .sum();
    assert_eq!(report.counts.passed + report.counts.skipped, total as u64);
}

#[test]
fn the_double_never_appears_as_a_card() {
    let report = run(cuda(Double::new(35)), file("op,a,b,expected\nvadd4,1,2,3")).unwrap();
    assert_eq!(report.counts.passed, 1);
    assert!(serde_json::to_value(&report).unwrap()["card"].is_null());
}

#[test]
fn forms_that_are_too_new_are_skipped_with_the_reason() {
    let three = "op,a,b,c,expected\nvimax3_s16x2,1,2,3,3\ndp4a.u32.u32,2,3,1,7\nvimax3_s32,1,2,3,3";
    let kepler = run(cuda(Double::new(35)), file(three)).unwrap();
    assert_eq!(kepler.counts.to_string(), "1 passed, 0 failed, 2 skipped");
    assert_eq!(
        reasons(&kepler),
        [
            "the instruction needs sm_90, and the card is sm_35",
            "the instruction needs sm_61, and the card is sm_35"
        ]
    );
    let old_driver = run(
        cuda(Double {
            cuda_version: 11_080,
            ..Double::new(90)
        }),
        file(three),
    )
    .unwrap();
    assert_eq!(
        reasons(&old_driver),
        ["the instruction needs CUDA 12.0, and the driver is for 11.8"]
    );
}

#[test]
fn a_wrong_vector_keeps_its_line_though_vectors_run_in_groups() {
    let device = Double::new(35);
    device.launches_left.set(3);
    let text = "op,a,b,expected,mask,width\nvadd4,1,2,3\nvsub2,5,2,3\nvadd4,0x0100,0x0200,0x0400\n\
                fill,0x0909,0x07,0x0707,0x0100,2";
    let report = run(cuda(device), file(text)).unwrap();
    assert_eq!(report.counts.to_string(), "2 passed, 2 failed, 0 skipped");
    assert_eq!(
        report.failures[0].to_string(),
        "mine.csv: line 4: vadd4 a=0x00000100 b=0x00000200\n  \
         vadd4.u32.u32.u32 (ptx): result: expected 0x00000400, actual 0x00000300, lane 1"
    );
    assert!(
        report.failures[1]
            .to_string()
            .ends_with("fill (ptx): byte 1: expected 0x07, actual 0x09")
    );
}

#[test]
fn a_division_runs_both_the_instruction_and_the_routine() {
    let flaws: [(double::Flaw, &str); 2] = [
        (
            |_, opcode, _| u64::from(opcode == "rem.u32"),
            "div.u32, rem.u32 (ptx): remainder",
        ),
        (
            |_, opcode, _| u64::from(opcode == "mul.hi.u32") << 8,
            "the GK110 routine (ptx): result",
        ),
    ];
    for (flaw, blamed) in flaws {
        let vector = file("op,a,b,expected,remainder\ndiv_rem_u32,100,7,14,2");
        let report = run(
            cuda(Double {
                flaw,
                ..Double::new(35)
            }),
            vector,
        )
        .unwrap();
        assert!(report.failures[0].to_string().contains(blamed), "{report}");
    }
}

#[test]
fn an_intrinsic_that_means_something_else_fails_by_name_alone() {
    let device = Double::new(35);
    let Ok(bytelane_vectors::Operation::Word(other)) = bytelane_vectors::resolve("vhaddu4") else {
        unreachable!()
    };
    let code = kernels::sweep_module(&forms::forms(other).unwrap()[0]).replace("_0(", "_vavgu4(");
    let by_name = || ByName {
        module: device.load(code.as_bytes()).unwrap(),
        names: vec!["vavgu4"],
        compiler: String::new(),
    };
    let mistaken = || Cuda {
        by_name: Ok(Ok(by_name())),
        ..cuda(device.clone())
    };

    let report = run(mistaken(), file("op,a,b,expected\nvavgu4,1,2,2")).unwrap();
    assert!(report.failures[0].to_string().ends_with(
        "b=0x00000002\n  vavgu4 (by name): result: expected 0x00000002, actual 0x00000001, lane 0"
    ));
    assert!(sweep(&mistaken(), "vavgu4", SMALL).contains("vavgu4 (by name)"));
}

#[test]
fn every_sweep_agrees_with_the_core_to_both_ends_of_the_range() {
    // 108 classic and OpenCV names, 6 DPX ones, 6 other integer ones, and 4 divisions with 2 kinds of dividend.
    for first in [0, SMALL.first, 0u32.wrapping_sub(24)] {
        let exhaustive = Some(Extent { first, ..SMALL });
        let report = run(
            Cuda {
                exhaustive,
                ..cuda(newest())
            },
            [],
        )
        .unwrap();
        assert_eq!(
            report.counts.to_string(),
            "128 passed, 0 failed, 0 skipped",
            "{report}"
        );
    }
    let kepler = run(
        Cuda {
            exhaustive: Some(SMALL),
            ..cuda(Double::new(35))
        },
        [],
    )
    .unwrap();
    assert_eq!(kepler.counts.to_string(), "122 passed, 0 failed, 6 skipped");
}

#[test]
fn a_sweep_is_narrowed_to_the_first_wrong_input() {
    // Two flips of the top bit in one block of the second launch, which a plain sum would miss.
    let flaw: double::Flaw = |_, opcode, sources| {
        u64::from(opcode.starts_with("vadd2") && matches!(sources[0], 0x7FFF_8001 | 0x7FFF_8002))
            << 31
    };
    assert_eq!(
        sweep(
            &cuda(Double {
                flaw,
                ..Double::new(35)
            }),
            "vadd2",
            SMALL
        ),
        "vadd2 a=0x7fff8001 b=0xda3d7fff\n  \
         vadd2.u32.u32.u32 (ptx): result: expected 0x5a3c0000, actual 0xda3c0000, lane 1"
    );
}

#[test]
fn a_wrong_checksum_fails_even_if_no_input_can_be_blamed() {
    let flaw: double::Flaw =
        |kernel, opcode, _| u64::from(kernel == "sweep_0" && opcode.starts_with("vadd2"));
    let failure = sweep(
        &cuda(Double {
            flaw,
            ..Double::new(35)
        }),
        "vadd2",
        SMALL,
    );
    assert!(failure.contains("gave a wrong checksum"), "{failure}");
}

#[test]
fn a_refused_form_fails_with_the_log_and_the_others_still_run() {
    let device = Double {
        refuses: Some("vsub2"),
        ..Double::new(35)
    };
    let text = "op,a,b,expected\nvadd4,1,2,3\nvsub2,5,2,3\nvsub4,5,2,3";
    let report = run(cuda(device.clone()), file(text)).unwrap();
    assert_eq!(report.counts.to_string(), "2 passed, 1 failed, 0 skipped");
    let cause = "the driver refused `vsub2.u32.u32.u32 d, a, b, zero;`: ptxas: error near 'vsub2'";
    assert_eq!(report.failures[0].line, Some(3));
    assert_eq!(report.failures[0].fault.as_deref(), Some(cause));
    assert!(sweep(&cuda(device), "vsub2", SMALL).ends_with(cause));
}

#[test]
fn the_selector_that_nvidia_cannot_read_is_skipped() {
    let text = "op,asel,bsel,a,b,expected\nvadd4.u32.u32.u32,b1024,,0,0,0\n\
                vadd4.u32.u32.u32,,b1024,0,0,0\nvadd4.u32.u32.u32,b1025,,0,0,0";
    let report = run(cuda(Double::new(35)), file(text)).unwrap();
    assert_eq!(report.counts.to_string(), "1 passed, 0 failed, 2 skipped");
    assert!(reasons(&report)[0].contains(".b1024"));
}

#[test]
fn a_packed_form_runs_as_itself_or_the_report_says_what_ran() {
    let text = "op,a,b,expected\nmax.s16x2,1,2,2\nadd.sat.u8x4,255,2,255";
    let flaw: double::Flaw =
        |_, opcode, _| u64::from(opcode.contains("16x2") || opcode.contains("8x4"));
    let on = |sm: u32| {
        run(
            cuda(Double {
                sm,
                flaw,
                ..newest()
            }),
            file(text),
        )
        .unwrap()
    };

    let blackwell = on(121);
    assert!(
        blackwell.failures[0]
            .to_string()
            .contains("max.s16x2 (packed)")
    );
    assert!(
        blackwell.failures[1]
            .to_string()
            .contains("add.sat.u8x4 (packed)")
    );
    // Only the family of sm_120 has the packed bytes.
    for sm in [90, 130] {
        assert_eq!(on(sm).counts.to_string(), "1 passed, 1 failed, 0 skipped");
    }
    let kepler = on(35);
    assert_eq!(kepler.counts.passed, 2);
    assert_eq!(
        kepler.notes[1..],
        [
            "vmax2.s32.s32.s32 ran in place of max.s16x2: the instruction needs sm_90, and the card is sm_35",
            "vadd4.u32.u32.u32.sat ran in place of add.sat.u8x4: the instruction needs sm_120f, and the card is sm_35"
        ]
    );
}

#[test]
fn an_operation_with_no_form_is_a_skip() {
    // `lop3` is in the catalog, but as a word it has no table, and so no instruction.
    let index = bytelane_catalog::words()
        .position(|word| word.name == "lop3")
        .unwrap();
    let reason =
        cuda(newest()).runnable_forms(Op::Word(index as u8, None), &mut TargetReport::new("cuda"));
    assert_eq!(reason.unwrap_err(), "the operation has no PTX form");
}

#[test]
fn an_nvrtc_that_fails_is_an_error_but_the_ptx_still_runs() {
    let broken = Cuda {
        by_name: Err("no builtins".to_owned()),
        ..cuda(Double::new(35))
    };
    let report = run(broken, file("op,a,b,expected\nvadd4,1,2,3")).unwrap();
    assert_eq!(report.counts.passed, 1);
    assert!(report.errors[0].ends_with("by name: no builtins"));
}

#[test]
fn a_late_error_keeps_the_results_so_far() {
    let device = Double::new(35);
    device.launches_left.set(1);
    let [mut reader] = file("op,a,b,expected\nvadd4,1,2,3\nvsub2,5,2,3");
    let (batch, mut report) = (reader.next().unwrap().unwrap(), TargetReport::new("cuda"));
    assert!(!crate::attempt(&mut report, |report| cuda(device).check(&batch, report)));
    assert_eq!(report.counts.passed, 1);
    assert_eq!(
        report.errors,
        ["the run stopped early: vsub2.u32.u32.u32: the device was lost"]
    );
}

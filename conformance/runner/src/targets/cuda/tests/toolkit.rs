//! Checks with NVIDIA's own tools, which need no GPU. `cargo xtask test cuda` installs them, and
//! runs these tests once for each version with the variables set.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use bytelane::ptx::Video;
use bytelane_suite::{Op, Vector};

use super::super::forms::{self, Form, Generation};
use super::super::nvrtc::Nvrtc;
use super::super::{by_name, exhaustive, kernels};

fn sm() -> u32 {
    env::var("BYTELANE_SM").unwrap().parse().unwrap()
}

/// The forms of `ops` that the card has, each once.
fn forms_of(ops: impl IntoIterator<Item = Op>) -> Vec<Form> {
    let mut all: Vec<Form> = ops
        .into_iter()
        .flat_map(|op| forms::forms(op).unwrap())
        .collect();
    all.retain(|form| form.generation.runs_on(sm()));
    all.sort_by(|one, other| (one.generation, &one.code).cmp(&(other.generation, &other.code)));
    all.dedup_by(|one, other| one.code == other.code);
    all
}

fn built_in_ops() -> Vec<Op> {
    let mut ops = Vec::new();
    for batch in bytelane_vectors::built_in().flatten() {
        for vector in batch.unwrap().vectors() {
            if let Vector::Word(word) = vector {
                ops.push(word.op);
            }
        }
    }
    // A lane operation has PTX only if CUDA has an intrinsic for it, and one on a register never has.
    let is_ours = |op: &Op| matches!(op, Op::Lanes(_) | Op::Drawn(_));
    ops.retain(|op| !is_ours(op) || forms::forms(*op).is_ok());
    ops.dedup();
    ops
}

/// What the tool in `variable` prints, or its errors.
fn tool(variable: &str, arguments: &[&str], folder: &Path) -> Result<String, String> {
    let mut command = Command::new(env::var_os(variable).unwrap());
    let output = command
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap();
    let [printed, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    if output.status.success() {
        Ok(printed)
    } else {
        Err(errors)
    }
}

/// Leaves `module.cubin` in the folder that it gives.
fn assemble(module: &str) -> Result<tempfile::TempDir, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("module.ptx"), module).unwrap();
    let card = format!("--gpu-name=sm_{}", sm());
    tool(
        "BYTELANE_PTXAS",
        &["module.ptx", &card, "-o", "module.cubin"],
        folder.path(),
    )?;
    Ok(folder)
}

/// All the PTX that the built-in vectors and `--exhaustive` send to a card.
#[test]
#[ignore = "needs ptxas: run `cargo xtask test cuda`"]
fn all_ptx_assembles() {
    assemble(&kernels::fill_module()).unwrap();
    for alike in forms_of(built_in_ops()).chunk_by(|one, other| one.generation == other.generation)
    {
        assemble(&kernels::each_module(
            alike[0].generation,
            &Vec::from_iter(alike),
        ))
        .unwrap();
    }
    for form in forms_of(exhaustive::all().iter().map(|sweep| sweep.op)) {
        assemble(&kernels::sweep_module(&form)).unwrap();
    }
}

#[test]
#[ignore = "needs ptxas: run `cargo xtask test cuda`"]
fn the_assembler_reads_every_selector_that_is_not_skipped() {
    let (mut sent, mut skipped) = (String::new(), Vec::new());
    let bytes = (0..8 * 8 * 8 * 8).map(|it| format!("vadd4.u32.u32.u32 t, a.b{it:04o}, b, c;"));
    let halves = (0..16).map(|it| format!("vadd2.u32.u32.u32 t, a.h{}{}, b, c;", it / 4, it % 4));
    for code in bytes.chain(halves) {
        match forms::forms(Op::Video(Video::parse(&code).unwrap())) {
            Ok(_) => sent += &code,
            Err(_) => skipped.push(code),
        }
    }
    let module = |code: &str| {
        let mut form = forms_of([built_in_ops()[0]]).remove(0);
        form.code += code;
        kernels::each_module(Generation::KEPLER, &[&form])
    };
    assemble(&module(&sent)).unwrap();
    assert_eq!(skipped.len(), 1);
    // Newer assemblers have a type of that name.
    assert_eq!(assemble(&module(&skipped[0])).is_err(), sm() >= 90);
}

/// On Kepler a selector costs a `PRMT`, unless it is of halves or of bytes that are side by side.
#[test]
#[ignore = "needs nvdisasm: run `cargo xtask test kepler`"]
fn kepler_has_one_instruction_for_each_video_form() {
    let videos = built_in_ops()
        .into_iter()
        .filter(|op| matches!(op, Op::Video(_)));
    let forms = forms_of(videos);
    let folder = assemble(&kernels::each_module(
        Generation::KEPLER,
        &Vec::from_iter(&forms),
    ))
    .unwrap();
    let listing = tool(
        "BYTELANE_NVDISASM",
        &["--print-code", "module.cubin"],
        folder.path(),
    )
    .unwrap();
    assert!(forms.len() > 384);

    for (index, form) in forms.iter().enumerate() {
        let (_, code) = listing
            .split_once(&format!("\n.text.each_{index}:"))
            .unwrap();
        let code = code.split("\n//--").next().unwrap();
        let instructions = code
            .lines()
            .filter_map(|line| line.split_once("*/")?.1.split_whitespace().next());
        // What the kernel does around the form: its index, its addresses, and loads and stores.
        let frame = [
            "MOV", "S2R", "IMAD", "IMUL", "ISETP", "LD", "ST", "@P0", "EXIT", "BRA", "NOP",
        ];
        let (permutes, own): (Vec<&str>, _) = instructions
            .filter(|it| !frame.iter().any(|prefix| it.starts_with(prefix)))
            .partition(|&it| it == "PRMT");

        let opcode = form.call.split('.').next().unwrap();
        let (stem, lanes) = opcode.split_at(opcode.len() - 1);
        let machine = match stem {
            "vadd" | "vsub" | "vavrg" => "VADD".to_owned(),
            "vmin" | "vmax" => "VMNMX".to_owned(),
            _ => stem.to_uppercase(),
        };
        assert!(
            own.len() == 1 && own[0].starts_with(&(machine + lanes)),
            "{}{code}",
            form.code
        );
        let selectors = form.code.matches(" a.b").count() + form.code.matches(" b.b").count();
        assert!(permutes.len() <= selectors, "{}{code}", form.code);
    }
}

#[test]
#[ignore = "needs NVRTC: run `cargo xtask test cuda`"]
fn the_intrinsics_compile_by_name() {
    let nvrtc = Nvrtc::find(13_000, sm()).unwrap().unwrap();
    let (names, source) = by_name::program(nvrtc.version, sm());
    // The classic intrinsics, byte_perm and the integer ones, and on a new card six dot products and DPX.
    assert_eq!(
        names.len(),
        if sm() < 50 {
            82 + 1 + 18
        } else {
            82 + 1 + 18 + 6 + 36
        }
    );
    let cubin = nvrtc.cubin(&source, sm()).unwrap();
    let text = String::from_utf8_lossy(&cubin);
    for kernel in names
        .iter()
        .flat_map(|name| [format!("\0each_{name}\0"), format!("\0sweep_{name}\0")])
    {
        assert!(text.contains(&kernel), "{kernel}");
    }
    let error = nvrtc
        .cubin("__device__ int f() { return __vnothing4(1); }", sm())
        .unwrap_err();
    assert!(error.to_string().contains("__vnothing4"), "{error}");
}

/// Both 11.8 and 13.2 are on the library path.
#[test]
#[ignore = "needs NVRTC: run `cargo xtask test cuda`"]
fn nvrtc_is_chosen_by_the_card_and_the_driver() {
    let version = |driver, sm| Nvrtc::find(driver, sm).unwrap().map(|it| it.version);
    assert_eq!(version(13_000, 90), Ok(13_020));
    assert_eq!(version(12_040, 90), Ok(11_080));
    assert_eq!(version(13_000, 61), Ok(11_080));
    assert_eq!(version(11_040, 35), Ok(11_080));
    let reason = "NVRTC 11.8 cannot compile for sm_30 with this driver";
    assert_eq!(version(11_040, 30), Err(reason.to_owned()));
    assert!(version(10_020, 30).unwrap_err().starts_with("no NVRTC"));
}

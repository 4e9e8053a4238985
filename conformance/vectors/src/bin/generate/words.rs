//! Vectors whose operands are words.

use bytelane_reference::{self as reference, Lane, div};
use bytelane_suite::{Kernel, Op};
use bytelane_vectors::{Family, Operation, all_named, name};

use crate::Random;
use crate::operands::{edgy, operands, telling_few};

fn hex(word: u32) -> String {
    format!("{word:#010x}")
}

/// The cells `a`, `b` and `c`.
fn cells(operands: [u32; 3], arity: usize) -> String {
    [0, 1, 2]
        .map(|i| {
            if i < arity {
                hex(operands[i])
            } else {
                String::new()
            }
        })
        .join(",")
}

/// The functions of `bytelane::word` in one family.
pub fn functions(family: Family) -> String {
    let has_predicates = family == Family::Dpx;
    let mut text = format!(
        "op,a,b,c,expected{}\n",
        if has_predicates { ",predicates" } else { "" }
    );
    for named in all_named().filter(|it| it.operation.family() == family) {
        let (name, arity) = (&named.name, named.operation.arity());
        for [a, b, c] in operands(name, named.operation.lane_bits(), arity) {
            let expected = reference::word::eval(name, a, b, c).expect("the reference has it");
            text += &format!("{name},{},{}", cells([a, b, c], arity), hex(expected));
            if has_predicates {
                let predicates = reference::word::predicates(name, a, b);
                text += &format!(
                    ",{}",
                    predicates.map_or(String::new(), |bits| bits.to_string())
                );
            }
            text += "\n";
        }
    }
    text
}

/// The integer family, and then `lop3` with every table.
pub fn integers() -> String {
    let mut text = functions(Family::Integer)
        .replace('\n', ",\n")
        .replacen('\n', "lut\n", 1);
    let mut random = Random::for_name("lop3");
    for lut in 0..=u8::MAX {
        // The low byte has each of the eight combinations of bits.
        let [a, b, c] = [0xF0, 0xCC, 0xAA].map(|low| random.word() << 8 | low);
        let expected = hex(reference::integer::lop3(a, b, c, lut));
        text += &format!("lop3,{},{expected},{lut:#04x}\n", cells([a, b, c], 3));
    }
    text
}

/// The kernels of `bytelane::lanes` that no word function leads to.
pub fn kernels() -> String {
    let reached: Vec<Kernel> = all_named()
        .filter_map(|it| match it.operation {
            Operation::Word(Op::Word(_, kernel)) => kernel,
            _ => None,
        })
        .collect();
    let mut text = String::from("op,a,b,c,expected\n");
    for kernel in bytelane_vectors::kernels().filter(|kernel| !reached.contains(kernel)) {
        let operation = Operation::Word(Op::Lanes(kernel));
        let (name, arity) = (name(operation), operation.arity());
        let lane = Lane::new(operation.lane_bits(), kernel.lane().is_signed());
        let function = reference::lanes::by_name(kernel.name()).expect("the reference has it");
        for [a, b, c] in operands(&name, lane.bits, arity) {
            let expected = hex(lane.map(function, a, b));
            text += &format!("{name},{},{expected}\n", cells([a, b, c], arity));
        }
    }
    text
}

/// Seeds of each kind that the suite knows, with counts on both sides of every lane's width.
pub fn drawn() -> String {
    let mut text = String::from("op,a,b,expected\n");
    for named in all_named().filter(|it| matches!(it.operation, Operation::Word(Op::Drawn(_)))) {
        let (name, mut random) = (&named.name, Random::for_name(&named.name));
        let scalars: &[u32] = if name.contains("load_blocks") {
            &[0, 1, 1, 2, 2, 3, 4, 4, 8, 8, 16, 16, 32, 64, u32::MAX]
        } else if [
            "shift",
            "divide",
            "remainder",
            "shuffle_",
            "_lane_",
            "load_",
            "gather",
        ]
        .iter()
        .any(|it| name.contains(it))
        {
            &[0, 1, 3, 7, 8, 15, 16, 31, 32, 256, 0x8000_0000, u32::MAX]
        } else {
            &[0x8765_4321, 1, 0, 0x7F7F_7F7F, u32::MAX]
        };
        for (kind, &scalar) in (0..).zip(scalars) {
            text += &format!(
                "{name},{:#x},{scalar:#x},0\n",
                random.word() >> 20 << 4 | kind
            );
        }
    }
    text
}

fn opcodes(lanes: u32) -> Vec<String> {
    let types = ["u32.u32", "u32.s32", "s32.u32", "s32.s32"];
    let mut all = Vec::new();
    for op in ["vadd", "vsub", "vavrg", "vabsdiff", "vmin", "vmax"] {
        for (dtype, sources) in ["u32", "s32"].iter().flat_map(|d| types.map(|s| (d, s))) {
            all.extend(
                ["", ".sat", ".add"].map(|end| format!("{op}{lanes}.{dtype}.{sources}{end}")),
            );
        }
    }
    for relation in ["eq", "ne", "lt", "le", "gt", "ge"] {
        for sources in types {
            all.extend(["", ".add"].map(|end| format!("vset{lanes}.{sources}.{relation}{end}")));
        }
    }
    all
}

/// Every opcode, and every mask with random selectors.
pub fn video() -> String {
    let mut text = String::from("op,mask,asel,bsel,a,b,c,expected\n");
    let mut row = |opcode: &str, suffixes: [&str; 3], [a, b, c]: [u32; 3]| {
        let expected =
            hex(reference::ptx::eval(opcode, suffixes, a, b, c).expect("a legal opcode"));
        text += &format!(
            "{opcode},{},{},{expected}\n",
            suffixes.join(","),
            cells([a, b, c], 3)
        );
    };
    for (lanes, prefix) in [(2, "h"), (4, "b")] {
        let lane = Lane::new(32 / lanes, false);
        let draw = |random: &mut Random| [edgy(lane, random), edgy(lane, random), random.word()];
        let opcodes = opcodes(lanes);
        for opcode in &opcodes {
            // OpenCV emits the unsigned forms, some with `.sat` where it documents wrapping.
            let inputs = if opcode.contains("s32") || opcode.ends_with(".add") {
                let mut random = Random::for_name(opcode);
                let mut inputs: Vec<_> = (0..4).map(|_| draw(&mut random)).collect();
                let summing = opcode.replace(".sat", "").replace(".add", "") + ".add";
                let sum = |a, b| reference::ptx::eval(&summing, [""; 3], a, b, 0).expect("legal");
                inputs.extend(telling_few(lane, |a, b| sum(a, b) as i32));
                inputs
            } else {
                operands(opcode, lane.bits, 3)
            };
            inputs
                .into_iter()
                .for_each(|operands| row(opcode, [""; 3], operands));
        }

        let mut random = Random::for_name(prefix);
        let spell = |digits: Vec<usize>| {
            digits
                .iter()
                .fold(prefix.to_owned(), |text, digit| format!("{text}{digit}"))
        };
        let lanes = lanes as usize;
        for mask in (1..1 << lanes).cycle().take(90) {
            let opcode = &opcodes[random.below(opcodes.len())];
            let mask = spell((0..lanes).rev().filter(|i| mask >> i & 1 == 1).collect());
            let [asel, bsel] =
                [(); 2].map(|()| spell((0..lanes).map(|_| random.below(2 * lanes)).collect()));
            for _ in 0..2 {
                row(opcode, [&mask, &asel, &bsel], draw(&mut random));
            }
        }
    }
    text
}

/// Small divisors, powers of two and their neighbours, leading ones and random bit lengths, each
/// with the dividends on both sides of its largest multiple.
pub fn division() -> String {
    let mut random = Random::for_name("division");
    let mut divisors: Vec<i64> = vec![0, 1, 2, 3, 5, 6, 7, 10, 641, 1000, 2_097_152, 6_700_417];
    for power in [4, 8, 15, 16, 17, 24, 30, 31].map(|bits| 1i64 << bits) {
        divisors.extend([power - 1, power, power + 1, -power]);
    }
    divisors.extend([-1, -2, -3, -7, -10]);
    divisors.extend(
        (0..32)
            .step_by(2)
            .map(|shift| i64::from((random.word() | 1 << 31) >> shift)),
    );

    let mut text = String::from("op,a,b,expected,remainder\n");
    for (suffix, lane) in [("u32", Lane::U32), ("i32", Lane::I32)] {
        let mut pairs = vec![[0, 7], [lane.wrap(-6), lane.wrap(1 << 31)]];
        for b in divisors.iter().map(|&b| lane.wrap(b)) {
            let multiple = lane.max() - lane.max().checked_rem(b).unwrap_or(0);
            let anywhere = i64::from(random.word() >> random.below(32));
            let dividends = [
                lane.max(),
                1 << 31,
                multiple,
                multiple - 1,
                anywhere,
                -anywhere,
            ];
            pairs.extend(dividends.map(|a| [lane.wrap(a), b]));
        }
        pairs.sort_by_key(|&[a, b]| (b as u32, a as u32));
        pairs.dedup();
        let both =
            |(first, second): (i64, i64)| format!("{},{}", hex(first as u32), hex(second as u32));
        for &[a, b] in &pairs {
            let expected = div::div_rem(lane, a, b).map_or("refused,".to_owned(), both);
            text += &format!("div_rem_{suffix},{},{expected}\n", both((a, b)));
        }
        // The rows above run the GK110 routine too. These are where it is special: it takes 0, and
        // 65,537 is the first divisor that needs both of its corrections.
        for &[a, b] in pairs
            .iter()
            .filter(|[_, b]| matches!(b, -1 | 0 | 1 | 65_537))
        {
            text += &format!(
                "gk110_{suffix},{},{}\n",
                both((a, b)),
                both(div::gk110(lane, a, b))
            );
        }
    }
    text
}

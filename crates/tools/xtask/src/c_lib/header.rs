//! Keeps the lists in `bytelane.h` in step with the catalog. The rest of it is written by hand.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use bytelane_catalog::{LANE_OPERATIONS, LaneOperation, Output, Word};

/// A lane type: the suffix of its functions, its C type, and the unsigned C type of its width.
pub type LaneType = (&'static str, &'static str, &'static str);

pub const LANE_TYPES: [LaneType; 4] = [
    ("u8", "uint8_t", "uint8_t"),
    ("i8", "int8_t", "uint8_t"),
    ("u16", "uint16_t", "uint16_t"),
    ("i16", "int16_t", "uint16_t"),
];

/// The operands of the dot products, by their index in [`LANE_TYPES`].
const DOT_TYPES: [[usize; 2]; 5] = [[0, 0], [0, 1], [1, 0], [1, 1], [3, 3]];

/// The pixels that are painted: the name of their functions, their C type, and the colour.
const PAINTED: [(&str, &str, &str); 7] = [
    ("rgb565", "uint16_t", "uint16_t colour"),
    ("rgb565be", "uint16_t", "uint16_t colour"),
    ("argb8888", "uint32_t", "uint32_t colour"),
    ("u8", "uint8_t", "uint8_t colour"),
    ("u8x2", "uint8_t", "const uint8_t colour[2]"),
    ("u8x3", "uint8_t", "const uint8_t colour[3]"),
    ("u8x4", "uint8_t", "const uint8_t colour[4]"),
];

pub fn path() -> PathBuf {
    super::sources().join("include/bytelane.h")
}

/// The header without its section on constant sizes, and that section, which is private.
pub fn public_and_private(header: &str) -> (String, &str) {
    let parts = header.split_once("/* ==== Constant sizes");
    let (before, rest) = parts.unwrap_or((header, ""));
    let (private, after) = rest.split_once("#endif").unwrap_or_default();
    (format!("{before}{after}"), private)
}

pub fn rewrite() -> Result<()> {
    Ok(fs::write(path(), refreshed(&fs::read_to_string(path())?)?)?)
}

/// `header` with each generated region written afresh.
fn refreshed(mut header: &str) -> Result<String> {
    const BEGIN: &str = "/* BEGIN GENERATED ";
    let mut result = String::new();
    while let Some((before, rest)) = header.split_once(BEGIN) {
        let (name, _) = rest.split_once(' ').context("a region has no name")?;
        let lines = match name {
            "diff" => LANE_TYPES.map(diff).concat(),
            "paints" => PAINTED.map(paints).join("\n"),
            "ramps" => ["rgb565", "rgb565be"].map(ramps).concat(),
            "sums" => LANE_TYPES.map(sum).concat(),
            "totals" => LANE_TYPES.map(totals).concat(),
            "dots" => DOT_TYPES.map(dot).concat(),
            "shifts" => LANE_TYPES.map(shifts).concat(),
            "selects" => LANE_TYPES.map(select).concat(),
            "lanes" => LANE_OPERATIONS
                .iter()
                .map(lane_operation)
                .collect::<Vec<_>>()
                .join("\n"),
            "words" => bytelane_catalog::words().map(word).collect(),
            _ => bail!("there is no region `{name}`"),
        };
        result += &format!("{before}{BEGIN}{name} */\n{lines}");
        header = &rest[rest
            .find("/* END GENERATED */")
            .context("a region has no end")?..];
    }
    Ok(result + header)
}

/// A function that returns a status. Each of `lines` holds some of its parameters.
fn declare(name: &str, lines: &[&str]) -> String {
    format!(
        "bytelane_status bytelane_{name}({});\n",
        lines.join(",\n    ")
    )
}

fn diff((suffix, lane, unsigned): LaneType) -> String {
    let thresholds = format!("const {unsigned} *thresholds");
    let flat = [
        &format!("const {lane} *a, const {lane} *b"),
        &*format!("{thresholds}, uint8_t *mask, size_t pixels, size_t channels, size_t *count"),
    ];
    let image = [
        &format!("const {lane} *a, size_t a_stride"),
        &format!("const {lane} *b, size_t b_stride, {thresholds}"),
        "uint8_t *mask, size_t mask_stride, bytelane_shape shape, size_t *count",
    ];
    declare(&format!("mask_diff_{suffix}"), &flat)
        + &declare(&format!("mask_diff_image_{suffix}"), &image)
}

/// A painting function, whose alpha comes from the parameters `first` and `others`.
fn paint(name: &str, pixel: &str, [first, others]: [&str; 2], colour: &str) -> String {
    let lines = [
        &*format!("{pixel} *dst, size_t dst_stride, {first}"),
        &format!("{others}size_t width, size_t height, {colour}"),
    ];
    declare(&format!("paint_{name}"), &lines)
}

const MASK: [&str; 2] = ["const uint8_t *mask", "size_t mask_stride, "];

fn paints((name, pixel, colour): (&str, &str, &str)) -> String {
    let form = |end: &str, alpha| paint(&format!("{name}_{end}"), pixel, alpha, colour);
    let part = [MASK[0], "size_t mask_start, size_t mask_pitch, "];
    form("alpha", ["uint8_t alpha", ""])
        + &["a1", "a2", "a4", "a8"].map(|end| form(end, MASK)).concat()
        + &["a1_part", "a2_part", "a4_part"]
            .map(|end| form(end, part))
            .concat()
}

fn ramps(name: &str) -> String {
    let ramp = format!("bytelane_ramp_{name} *ramp");
    let form = |bits| {
        paint(
            &format!("{name}_a{bits}_ramp"),
            "uint16_t",
            MASK,
            &format!("const {ramp}"),
        )
    };
    let init = declare(
        &format!("ramp_init_{name}"),
        &[&ramp, "uint16_t colour, uint16_t background"],
    );
    format!("BYTELANE_MUST_CHECK\n{init}{}", [4, 8].map(form).concat())
}

/// The array form and the image form of a function that reads `inputs`, each a C type and a name,
/// and stores `results`.
fn reduction(name: &str, suffix: &str, inputs: &[(&str, &str)], results: &str) -> String {
    let arrays = inputs
        .iter()
        .map(|(lane, input)| format!("const {lane} *{input}, "));
    let flat = format!("{}size_t len, {results}", String::from_iter(arrays));
    let images = inputs.iter().map(|&(lane, input)| strided(lane, input));
    let image = format!(
        "{}, bytelane_shape shape, {results}",
        Vec::from_iter(images).join(",\n    ")
    );
    declare(&format!("{name}_{suffix}"), &[&flat])
        + &declare(&format!("{name}_image_{suffix}"), &[&image])
}

fn strided(lane: &str, input: &str) -> String {
    format!("const {lane} *{input}, size_t {input}_stride")
}

fn sum((suffix, lane, _): LaneType) -> String {
    ["sum_abs_diff", "sum_squared_diff"]
        .map(|name| reduction(name, suffix, &[(lane, "a"), (lane, "b")], "uint64_t *sum"))
        .concat()
}

fn totals((suffix, lane, unsigned): LaneType) -> String {
    let sum = if lane == unsigned {
        "uint64_t *sum"
    } else {
        "int64_t *sum"
    };
    let extremes = format!("{lane} *min, {lane} *max");
    reduction("sum", suffix, &[(lane, "a")], sum)
        + &reduction("min_max", suffix, &[(lane, "a")], &extremes)
}

fn dot(types: [usize; 2]) -> String {
    let [(first, a, _), (second, b, _)] = types.map(|index| LANE_TYPES[index]);
    reduction(
        "dot",
        &format!("{first}_{second}"),
        &[(a, "a"), (b, "b")],
        "int64_t *sum",
    )
}

fn shifts((suffix, lane, _): LaneType) -> String {
    let flat = format!("const {lane} *a, uint32_t count, {lane} *out, size_t len");
    let input = format!("{}, uint32_t count", strided(lane, "a"));
    let out = format!("{lane} *out, size_t out_stride, bytelane_shape shape");
    ["shift_left", "shift_right"]
        .map(|name| {
            declare(&format!("{name}_{suffix}"), &[&flat])
                + &declare(&format!("{name}_image_{suffix}"), &[&input, &out])
        })
        .concat()
}

fn select((suffix, lane, unsigned): LaneType) -> String {
    let flat = [
        &format!("const {unsigned} *mask, const {lane} *a, const {lane} *b"),
        &*format!("{lane} *out, size_t len"),
    ];
    let image = [
        &strided(unsigned, "mask"),
        &format!("{}, {}", strided(lane, "a"), strided(lane, "b")),
        &*format!("{lane} *out, size_t out_stride, bytelane_shape shape"),
    ];
    declare(&format!("select_{suffix}"), &flat)
        + &declare(&format!("select_image_{suffix}"), &image)
}

pub fn output_type(operation: &LaneOperation, (_, lane, unsigned): LaneType) -> &'static str {
    if operation.output == Output::Same {
        lane
    } else {
        unsigned
    }
}

fn lane_operation(operation: &LaneOperation) -> String {
    let name = operation.name;
    let [mut flat, mut scalar, mut image] = [const { String::new() }; 3];
    for lane_type @ (suffix, lane, _) in LANE_TYPES {
        let out = format!("{} *out", output_type(operation, lane_type));
        let mut strided = format!("{out}, size_t out_stride, bytelane_shape shape");
        let mut arrays = format!("{out}, size_t len");
        if operation.operands.len() == 2 {
            scalar += &declare(
                &format!("{name}_scalar_{suffix}"),
                &[&format!("const {lane} *a, {lane} b, {arrays}")],
            );
            arrays = format!("const {lane} *b, {arrays}");
            strided = format!("const {lane} *b, size_t b_stride, {strided}");
        }
        flat += &declare(
            &format!("{name}_{suffix}"),
            &[&format!("const {lane} *a, {arrays}")],
        );
        image += &declare(
            &format!("{name}_image_{suffix}"),
            &[&format!("const {lane} *a, size_t a_stride"), &strided],
        );
    }
    format!("/* {} */\n{flat}{scalar}{image}", operation.description)
}

fn word(word: &Word) -> String {
    let operands: Vec<_> = word
        .operands
        .iter()
        .map(|name| format!("uint32_t {name}"))
        .collect();
    let predicates = [
        "",
        ", bool *chose_a",
        ", bool *high_chose_a, bool *low_chose_a",
    ][word.predicates];
    format!(
        "/* {} */\nuint32_t bytelane_{}({}{predicates});\n",
        word.description,
        word.name,
        operands.join(", ")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checked_in_header_is_fresh() {
        let header = fs::read_to_string(path()).unwrap();
        assert!(
            refreshed(&header).unwrap() == header,
            "bytelane.h is stale: run `cargo xtask generate`"
        );
    }

    #[test]
    fn a_missing_declaration_is_restored() {
        let header = fs::read_to_string(path()).unwrap();
        let stale = header.replace("uint32_t bytelane_vaddus4(uint32_t a, uint32_t b);\n", "");
        assert!(stale != header && refreshed(&stale).unwrap() == header);
    }
}

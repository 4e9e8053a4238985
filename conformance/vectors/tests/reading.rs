//! Files as people and spreadsheets save them read like clean ones, or are refused with the cause.

use std::io::{self, Cursor, Read};

use bytelane_vectors::{Batch, Reader, all_named, resolve};

const CLEAN: &str =
    "op,a,b,c,expected\nvadd4,0x000000ff,0x00000001,,0x00000000\nvabs2,0xffffffff,,,0x00010001\n";

fn read(input: impl Read + 'static) -> Result<Vec<Batch>, String> {
    let batches = Reader::new("mine.csv", input).and_then(Iterator::collect);
    batches.map_err(|error| format!("{error:#}"))
}

fn batch(bytes: impl Into<Vec<u8>>) -> Batch {
    read(Cursor::new(bytes.into())).unwrap().remove(0)
}

fn refusal(text: impl Into<Vec<u8>>) -> String {
    read(Cursor::new(text.into())).unwrap_err()
}

#[test]
fn untidy_files_read_like_the_clean_one() {
    let (header, rows) = CLEAN.split_once('\n').unwrap();
    let texts = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " ,\u{a0}"),
        CLEAN.replace('\n', "\n\n,,,,\n   \n"),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.replace("\nv", "\n__v"),
        CLEAN.replace(",,", ",0,"),
        CLEAN.to_uppercase(),
        CLEAN.trim_end().to_owned(),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("Run 7, on a K40; by hand\n\n{CLEAN}"),
        format!("# it's \"odd\n{header}\n# vadd4,1,1,,9\n# see, \"this\n{rows}"),
        format!("# {CLEAN}"),
        CLEAN.replace("vabs2", &format!("\u{feff}{header}\nvabs2")),
        "expected,B,note,a,Op\n0,1,\"one, \"\"two\"\"\nthree\",255,vadd4\n65537,,,-1,vabs2"
            .to_owned(),
        "id,op,a,b,expected\n#1,vadd4,255,1,0\n#2,vabs2,-1,,65537".to_owned(),
        "\"op\", \"a\", \"b\", \"expected\"\n\"vadd4\", '255, =\"1\", \"0\"\nvabs2,-1,,0x1_0001"
            .to_owned(),
    ];
    let utf16 = |encode: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}")
            .encode_utf16()
            .flat_map(encode)
            .collect()
    };
    let latin1 = [b"M\xe4rz\n", CLEAN.as_bytes()].concat();
    let encoded = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let shown = String::from_utf8_lossy(&bytes).into_owned();
        let untidy = read(Cursor::new(bytes)).unwrap_or_else(|error| panic!("{shown}: {error}"));
        assert_eq!(untidy[0].stream(), batch(CLEAN).stream(), "{shown}");
    }
}

#[test]
fn lines_are_counted_as_an_editor_counts_them() {
    let text =
        "title\n\nop,a,b,expected,note\n\nvadd4,1,1,2,\"two\nlines\"\n# remark\n\nvadd4,1,1,2\n";
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(
            batch(text.replace('\n', ending)).lines(),
            [5, 9],
            "{ending:?}"
        );
    }
}

#[test]
fn a_bad_row_is_refused_with_its_line_and_cause() {
    let header = "op,a,b,c,expected,mask,asel,width,height,stride";
    for (row, cause) in [
        ("vadd8,1,2,,3", "unknown operation \"vadd8\""),
        ("\u{1b}[2J,1,2,,3", "unknown operation \"\\u{1b}[2J\""),
        ("Total,,,,3", "unknown operation"),
        (",1,2,,3", "column op has no value"),
        ("vadd4,1,,,3", "column b has no value"),
        ("vadd4,1,2", "column expected has no value"),
        (
            "vadd4,0x100000000,2,,3",
            "column a: \"0x100000000\" does not fit in 32 bits",
        ),
        ("vadd4,1,2,,refused", "not a number"),
        (
            "vsadu4,1,2,7,8",
            "column c holds \"7\", but \"vsadu4\" does not use it",
        ),
        ("vadd4,1,2,,3,b0", "column mask holds"),
        (
            "vadd4,1,2,,3,,,,,,4",
            "past the last of the header's 10 columns",
        ),
        ("__dp4a,1,2,3,5", "ambiguous: give the types"),
        (
            "vadd4.u32.u32.u32.sat.add,1,2,0,3",
            ".sat and .add exclude each other",
        ),
        ("vadd4.u32.u32.u32.add,1,2,,3", "column c has no value"),
        ("vadd4.u32.u32.u32,1,2,0,3,h1", "a mask names lanes"),
        ("vadd4.u32.u32.u32,1,2,0,3,,b8000", "a selector is"),
        (
            "\"vadd4.u32.u32.u32 d.b0, a, b, c\",1,2,0,3,b1",
            "given both",
        ),
        (
            "fill,0x0909,0x07,,0x0707,0x01,,2",
            "column mask: the image needs 2 bytes, but there are 1",
        ),
        (
            "fill,0x0909,0x07,,0x07,0x0101,,2",
            "column expected has 1 bytes, but column a has 2",
        ),
        (
            "fill,0x0909,0x07,,0x0707,0x0101,,2,1,1",
            "longer than its stride of 1",
        ),
        ("fill,0x0909,0x,,0x0707,0x0101,,2", "a pixel has no bytes"),
        (
            "fill,0x090,0x07,,0x0707,0x0101,,2",
            "two hexadecimal digits for each byte",
        ),
        (
            "fill,0x09,0x07,,0x07,0x01,,100000,100000",
            "column width: \"100000\" is not from 0 to 1024",
        ),
        (
            "diff_u16,0x0909,0x0707,0x010203,0xff,0x00,,1",
            "whole 16-bit values",
        ),
        ("diff_u8,0x09,0x07,0x,0xff,0x00,,1", "1 to 4 thresholds"),
        (
            &format!("count,,,,1,0x{},,1", "00".repeat(1025)),
            "1025 bytes are more than the limit of 1024",
        ),
    ] {
        let message = refusal(format!("{header}\nvadd4,1,1,,2\n{row}\nvadd4,1,1,,2\n"));
        assert!(
            message.starts_with("mine.csv: line 3: ") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn no_vector_is_lost_in_silence() {
    for (text, cause) in [
        ("", "the file is empty"),
        (
            "op,a,b,expected\n# Careful!\n#REF!,1,1,2\n",
            "line 3: unknown operation",
        ),
        ("op,a,b,expected\n#N/A,1,1,2\n", "line 2: unknown operation"),
        (
            "expected,op,a,b\n#####,vadd4,1,1\n",
            "line 2: column expected",
        ),
        (
            "op,a,b,c,expected\n,,,,\n# vadd4,1,1,,2\n",
            "there are no vectors",
        ),
        ("vadd4,1,1,,2\n", "there is no header"),
        ("PK\u{3}\u{4}\u{14}\0\0\0", "not text"),
        ("\u{1f}\u{8b}\u{8}\0\0\0", "not text"),
        (
            "op,a,b,c,expected,remainder,predicates\ndiv_rem_u32,7,2,,3,,999",
            "line 2: column predicates holds \"999\", but \"div_rem_u32\" does not use it",
        ),
        (
            "op,a,b,expected\ndiv_rem_u64,0x10000000000000000,2,3",
            "does not fit in 64 bits",
        ),
        (
            "op,a,b,expected,remainder\nvibmax_s32,7,2,7,1",
            "column remainder holds",
        ),
        (
            "op,a,b,expected,pred\nvadd4,1,1,2,0x100000000",
            "column predicates holds",
        ),
        (
            "op,width,mask,expected,rem\ncount,1,0x01,1,5",
            "column remainder holds",
        ),
        (
            "op,a,b,expected,remainder\ndiv_rem_u32,7,0,refused,7",
            "no other answer",
        ),
        (
            "op,a,b,expected,rem,REM\ndiv_rem_u32,7,2,3,1,9",
            "two columns named rem",
        ),
        ("op,a,b,expected\nvadd4,1,NA,1", "column b has no value"),
        (
            "op,a,b,expected,mask,width,note\nvadd4,1,1,2,,,\"oops\n\
             fill,0x0909090909,0x0707070707,0x0000000000,0x0100000000,1,\"fine\"\n",
            "line 2: a quote that is not closed",
        ),
        (
            "op,a,b,expected,note\nvadd4,1,1,2,\"oops\nvad4,1,1,3",
            "line 2: a quote that is not closed",
        ),
        (
            "note,op,a,b,expected\n\"oops,vadd4,1,1,3\n\"fine\",vadd4,1,1,2\n",
            "line 2: a quote that is not closed",
        ),
        (
            "vadd4,1,1,3\nop,a,b,expected\nvadd4,1,1,2\n",
            "line 1: this vector comes before the header",
        ),
        (
            "op,a,b,expected,Expected\nvadd4,1,1,2,3\n",
            "line 1: there are two columns named expected",
        ),
        (
            "op,a,b,expected,note\nvadd4,1,1,2,\"oops\nvadd4,1,1,3\n",
            "line 2: a quote that is not closed",
        ),
        (
            "note,op,a,b,expected\n,vadd4,1,1,2\nx;vadd4;1;1;3\n",
            "line 3: ",
        ),
    ] {
        let message = refusal(text);
        assert!(
            message.starts_with("mine.csv: ") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn an_endless_row_is_refused_at_once() {
    for (start, byte, cause) in [
        ("vadd4,", b'1', "longer than 65536 bytes"),
        ("vadd4,\"", b'\n', "never closed"),
        ("vadd4", b',', "more than 1024 cells"),
    ] {
        let endless = Cursor::new(format!("{CLEAN}{start}")).chain(io::repeat(byte));
        let message = read(endless).unwrap_err();
        assert!(
            message.starts_with("mine.csv: line 4: ") && message.contains(cause),
            "{message}"
        );
    }
    assert!(read(io::repeat(b'x')).unwrap_err().contains("no header"));
}

#[test]
fn a_long_file_comes_in_bounded_batches_with_nothing_missing() {
    let text = format!(
        "op,a,b,expected\n{}",
        "vadd4,-1,-1,0xfefefefe\n".repeat(50_000)
    );
    let batches = read(Cursor::new(text)).unwrap();
    assert!(batches.len() > 1 && batches.iter().all(|batch| batch.stream().len() < 530_000));
    assert!(batches.iter().flat_map(Batch::lines).copied().eq(2..50_002));
    assert_eq!(batches.iter().flat_map(Batch::vectors).count(), 50_000);
}

#[test]
fn every_spelling_finds_its_operation() {
    for named in all_named() {
        assert_eq!(
            resolve(&format!("__{}", named.name.to_uppercase())).unwrap(),
            named.operation
        );
    }
    for (ptx, ours) in [
        ("dp2a.lo.s32.u32", "dp2a_lo_s32_u32"),
        ("dp2a_hi.u32.u32", "dp2a_hi_u32_u32"),
        ("max.s16x2.relu", "vimax_s16x2_relu"),
        ("min.u16x2", "vminu2"),
        ("div.s32", "div_rem_i32"),
        (
            "vadd2.u32.u32.u32 %r1, %r2.h10, %r3.h32, %r4;",
            "vadd2.u32.u32.u32",
        ),
    ] {
        assert_eq!(resolve(ptx).unwrap(), resolve(ours).unwrap());
    }
}

#[test]
fn comments_headers_quotes_and_missing_values_are_told_apart() {
    let clean = batch("op,a,b,expected\nvsub4,7,2,5\nvsub4,9,1,8\n");
    for text in [
        "# op,a,b,expected / vsub4,7,2,5 / # op,b,a,expected / vsub4,1,9,8",
        "# op,a,b,expected / vsub4,7,2,5 / #id,op,b,a,expected / # by hand / #2,vsub4,1,9,8",
        "# op,a,b,expected / vsub4,7,2,5 / # op, then a, b, expected / vsub4,9,1,8",
        "op,a,b,expected / vsub4,7,2,5 / # op,b,a,expected / # vsub4,1,9,8 / vsub4,9,1,8",
        "id,op,a,b,expected / 1,vsub4,7,2,5 / # 2,vadd4,1,2,99 / #,vadd4,1,2,99 / 3,vsub4,9,1,8",
        "# Columns: the name, op, then a, b, expected / op;a;b;expected / vsub4;7;2;5 / vsub4;9;1;8",
        "# Columns: the name, op, then a, b, expected / # op;a;b;expected / vsub4;7;2;5 / vsub4;9;1;8",
        "# Columns: the name, op, then a, b, expected / # op,a,b,expected / vsub4,7,2,5 / vsub4,9,1,8",
        "note, op, a, b, expected /  \"one, two\", vsub4, 7, 2, 5 /  \"1, \"\"2\"\", 3\" , vsub4, 9, 1, 8",
        "op, a, b, expected, note / vsub4, 7, 2, 5, \"stray / vsub4,9,1,8,\"stray / ",
        "op,a,b,c,expected,rem,mask,width / vsub4,7,2,NA,5,NA,NA,NA / vsub4,9,1,NaN,8,none,-,",
        "op,a,b,expected,remainder,rem / vsub4,7,2,5,0,1 / vsub4,9,1,8,no,2",
    ] {
        let untidy = read(Cursor::new(text.replace(" / ", "\n")))
            .unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(untidy[0].stream(), clean.stream(), "{text}");
    }
}

#[test]
fn a_missing_value_leaves_an_optional_column_at_its_default() {
    let text = "op,a,b,c,expected,remainder,mask,width,height\n\
                div_rem_u32,7,2,NA,3,NA,NA,NA,NA\n\
                vadd4.u32.u32.u32,1,1,NA,2,NA,NA,NA,NA\n\
                count,NA,NA,NA,1,NA,0x01,1,NA\n";
    assert_eq!(batch(text).stream(), batch(text.replace("NA", "")).stream());
}

#[test]
fn ptx_instructions_mean_our_functions() {
    for (ptx, ours) in [
        ("add.sat.u8x4", "vaddus4"),
        ("ADD.S8X4.SAT", "vaddss4"),
        ("neg.s8x4", "vneg4"),
        ("min.s8x4.relu", "vimin_s8x4_relu"),
        ("max.s16x2.relu", "vimax_s16x2_relu"),
        ("shf.r.clamp.b32", "__funnelshift_rc"),
        ("prmt.b32.b4e", "prmt_b4e"),
        ("cvt.pack.sat.s4.s32.b32", "cvt_pack_sat_s4"),
    ] {
        assert_eq!(resolve(ptx).unwrap(), resolve(ours).unwrap(), "{ptx}");
    }
}

#[test]
fn lop3_takes_its_table_from_a_column_or_from_its_name() {
    let file = |op: &str, lut: &str| format!("op,a,b,c,lut,expected\n{op},1,2,3,{lut},3");
    assert_eq!(
        batch(file("lop3.b32", "232")).stream(),
        batch(file("lop3_0xE8", "")).stream()
    );
    assert!(refusal(file("lop3", "")).ends_with("column lut has no value"));
    assert!(refusal(file("lop3", "256")).ends_with("\"256\" is not from 0 to 255"));
}

#[test]
fn a_film_whose_columns_disagree_is_refused() {
    let shot = "80".to_owned() + &"00".repeat(12);
    let file = |width: usize, shots: &str, settings: &str, expected: &str| {
        let ground = "40".repeat(width);
        format!(
            "op,width,a,b,c,expected\ndetect,{width},0x{ground},0x{shots},0x{settings},0x{expected}"
        )
    };
    batch(file(8, &shot.repeat(2), "010001", "ff0100000201"));
    for (text, cause) in [
        (file(8, "8000", "010001", "ff"), "detect needs 13 here"),
        (file(8, &shot, "030001", "ff"), "a shrink of 3"),
        (file(25, &shot, "100001", "ff"), "400 pixels wide"),
        (file(65, &shot, "010001", "ff"), "64 a side"),
        (
            file(8, &shot.repeat(2), "010001", "ff"),
            "detect needs 2 here",
        ),
        (file(8, &shot, "010001", "01"), "detect needs 5 here"),
        (file(8, &shot, "010001", "05"), "5 boxes in frame 0"),
    ] {
        let message = refusal(text);
        assert!(message.contains(cause), "{message}");
    }
}

//! The command line, as a user runs it.

use std::fs;
use std::io::{self, Write};
use std::process::{Command, Stdio};

use quick_xml::events::Event;
use serde_json::{Value, json};

const RIGHT: &str = "op,a,b,expected\nvaddus4,0xf0f00102,0x20200101,0xffff0203\n";
const WRONG: &str = "op,a,b,expected\nvadd4,1,1,2\nvaddus4,0xf0f00102,0x20200101,0xff100203\n";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Runs in a folder that holds `files`, with any GPU hidden.
fn run_with(files: &[(&str, &str)], args: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_bytelane-conformance"));
    let output = command
        .args(args)
        .current_dir(&folder)
        .env("CUDA_VISIBLE_DEVICES", "-1")
        .output()
        .unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn native(vectors: &str, format: &str) -> Run {
    run_with(
        &[("mine.csv", vectors)],
        &["--target=native", "--vectors=mine.csv", "--format", format],
    )
}

fn json(run: &Run) -> Value {
    serde_json::from_str(&run.stdout).unwrap()
}

fn backends() -> Vec<&'static str> {
    bytelane::Backend::available()
        .map(bytelane::Backend::name)
        .collect()
}

#[test]
fn the_built_in_vectors_pass_and_cuda_is_skipped_with_the_reason() {
    let rows: usize = bytelane_vectors::BUILT_IN
        .iter()
        .map(|(_, text)| text.lines().count() - 1)
        .sum();
    let run = run_with(&[], &[]);
    assert_eq!(run.status, 0, "{}", run.stdout);
    assert!(
        run.stdout
            .ends_with(&format!("\n{rows} passed, 0 failed, {rows} skipped\n"))
    );
    let reason = run
        .stdout
        .split_once(&format!("\ncuda\n  skipped {rows}: "))
        .unwrap()
        .1;
    assert!(reason.lines().next().unwrap().contains("driver"));
    for backend in backends() {
        assert!(run.stdout.contains(&format!("\n  {backend} ")), "{backend}");
    }
}

#[test]
fn a_mismatch_shows_the_inputs_both_values_and_the_lane() {
    let run = native(WRONG, "text");
    assert_eq!(run.status, 1);
    let values = "result: expected 0xff100203, actual 0xffff0203, lane 2";
    let shown = format!(
        "FAILED mine.csv: line 3: vaddus4 a=0xf0f00102 b=0x20200101\n  vaddus4 (scalar): {values}\n  \
         warp::vaddus4 ({}): {values}\n\n1 passed, 1 failed, 0 skipped\n",
        backends().join(", ")
    );
    assert!(run.stdout.ends_with(&shown), "{}", run.stdout);
}

/// No check may be unable to fail: with one digit of each answer changed, nothing passes anywhere.
#[test]
fn every_built_in_vector_fails_on_every_path_once_it_is_spoilt() {
    for column in ["expected", "remainder", "predicates"] {
        let (mut text, mut spoilt) = (String::new(), 0);
        for (_, file) in bytelane_vectors::BUILT_IN {
            let (header, rows) = file.split_once('\n').unwrap();
            let Some(place) = header.trim().split(',').position(|name| name == column) else {
                continue;
            };
            text += &format!("{header}\n");
            for row in rows.lines() {
                let mut cells: Vec<String> = row.split(',').map(str::to_owned).collect();
                match cells[place].as_str() {
                    "" | "0x" => continue,
                    // A list of no boxes gains one. An image of no pixels has no digit to change.
                    "empty" => match cells[0].as_str() {
                        "regions" => cells[place] = format!("0x{}", "0100".repeat(5)),
                        "bounds" => cells[place] = format!("0x{}", "0100".repeat(4)),
                        _ => continue,
                    },
                    "refused" => cells[place] = "0".to_owned(),
                    // A film may end with a count of boxes, which the reader checks. Its start is a restart.
                    film if cells[0] == "detect" => cells[place] = film.replacen("0xff", "0x00", 1),
                    _ => {
                        let digit = cells[place].pop().unwrap();
                        cells[place].push(if digit == '1' { '2' } else { '1' });
                    }
                }
                text += &(cells.join(",") + "\n");
                spoilt += 1;
            }
        }
        let report = json(&native(&text, "json"));
        assert!(spoilt > 100);
        assert_eq!(
            (&report["passed"], &report["failed"]),
            (&json!(0), &json!(spoilt))
        );
        let target = &report["targets"][0];
        assert_eq!(target["failures"].as_array().unwrap().len(), 100);
        for family in target["families"].as_array().unwrap() {
            assert!(
                family["paths"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .all(|path| path["passed"] == 0),
                "{family}"
            );
        }
    }
}

#[test]
fn what_cannot_be_done_exits_2_with_one_line_and_no_report() {
    let files = [
        ("right.csv", RIGHT),
        ("unknown.csv", "op,a,b,expected\nvadd4,1,1,2\nvadd8,1,1,2\n"),
    ];
    for (args, cause) in [
        ("--target cuda", "cannot run cuda: "),
        ("--target native --target cuda", "cannot run cuda: "),
        ("--exhaustive", "cannot run cuda: "),
        ("--device 1", "cannot run cuda: "),
        ("--target native --exhaustive", "need --target cuda"),
        ("--vectors right.csv --vectors absent.csv", "absent.csv: "),
        ("--vectors .", ".: "),
        (
            "--vectors right.csv unknown.csv --format json",
            "unknown.csv: line 3: unknown operation \"vadd8\"",
        ),
    ] {
        let run = run_with(&files, &args.split(' ').collect::<Vec<_>>());
        assert_eq!(
            (run.status, run.stdout.as_str(), run.stderr.lines().count()),
            (2, "", 1),
            "{args}"
        );
        assert!(run.stderr.contains(cause), "{args}: {}", run.stderr);
    }
    assert_eq!(run_with(&[], &["--target", "z80"]).status, 2);
}

/// Stored reports must keep opening, so fields may be added to this but never changed.
#[test]
fn the_json_report_keeps_its_shape() {
    let run = native(
        "op,a,b,c,expected\nvimax3_s16x2,1,2,3,0x10003\nvimax3_s32,1,2,3,3\n",
        "json",
    );
    assert_eq!(
        (run.status, run.stderr.as_str()),
        (1, "1 passed, 1 failed, 0 skipped\n")
    );
    let mismatch = |paths: &[&str], call: &str| {
        json!({
            "paths": paths, "call": call, "part": "result",
            "expected": "0x00010003", "actual": "0x00000003", "lanes": [1],
        })
    };
    let mismatches = [
        mismatch(&["scalar"], "vimax3_s16x2"),
        mismatch(&backends(), "warp::vimax3_s16x2"),
    ];
    let paths = ["scalar"].into_iter().chain(backends());
    let paths = Vec::from_iter(paths.map(|name| json!({"name": name, "passed": 1, "failed": 1})));
    let failure = json!({
        "family": "dpx", "file": "mine.csv", "line": 2, "op": "vimax3_s16x2",
        "inputs": {"a": "0x00000001", "b": "0x00000002", "c": "0x00000003"},
        "mismatches": mismatches, "fault": null,
    });
    let family = json!({
        "name": "dpx", "passed": 1, "failed": 1, "skipped": 0,
        "paths": paths,
    });
    let target = json!({
        "name": "native", "passed": 1, "failed": 1, "skipped": 0, "backends": backends(),
        "card": null, "notes": [], "families": [family], "skips": [], "failures": [failure],
        "failed_operations": [{"op": "vimax3_s16x2", "failed": 1, "first": failure}], "errors": [],
    });
    let report = json!({
        "format_version": 1, "bytelane_version": env!("CARGO_PKG_VERSION"),
        "passed": 1, "failed": 1, "skipped": 0, "targets": [target], "ignored_columns": {},
    });
    assert_eq!(json(&run), report);
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text_in_json_and_junit() {
    let name = "<b x=\"1\">&]]>\u{1}\n.csv";
    let report = |format| run_with(&[(name, WRONG)], &["--vectors", name, "--format", format]);
    let file = &json(&report("json"))["targets"][0]["failures"][0]["file"];
    assert_eq!(file, "<b x=\"1\">&]]>\\u{1}\\n.csv");

    let junit = report("junit");
    assert_eq!(junit.status, 1);
    assert!(
        junit
            .stdout
            .contains("&lt;b x=&quot;1&quot;&gt;&amp;]]&gt;\\u{1}\\n.csv: line 3")
    );
    let mut reader = quick_xml::Reader::from_str(&junit.stdout);
    let mut elements = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                elements.push(String::from_utf8(tag.name().0.to_vec()).unwrap())
            }
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(
        elements.join(" "),
        "testsuites testsuite testcase failure system-out testsuite testcase skipped system-out"
    );
}

#[test]
fn the_examples_in_the_manual_pass() {
    let blocks = include_str!("../../../docs/conformance.md")
        .split("```csv")
        .skip(1);
    let examples: Vec<_> = blocks
        .map(|block| block.split_once("```").unwrap().0)
        .collect();
    assert!(!examples.is_empty());
    for example in examples {
        let run = native(example, "text");
        assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
    }
}

#[test]
fn all_64_bits_of_a_division_are_checked() {
    for (row, status) in [
        ("div_rem_u64,0x700000001,2,0x380000000,1", 0),
        ("div_rem_u64,0x700000001,2,0x280000000,1", 1),
        ("div_rem_u64,0x700000001,0x200000000,3,1", 1),
        ("div_rem_u64,7,2,refused,", 1),
        ("div_rem_u64,7,0,0,7", 1),
        ("div.u64,7,0,refused,", 0),
    ] {
        let text = format!("op,a,b,expected,remainder\n{row}\n");
        assert_eq!(native(&text, "text").status, status, "{row}");
    }
}

#[test]
fn an_answer_under_a_short_title_is_checked() {
    for (text, status) in [
        ("op,a,b,expected,rem\ndiv_rem_u32,7,2,3,999\n", 1),
        ("op,a,b,expected,rem\ndiv_rem_u32,7,2,3,1\n", 0),
        ("op,a,b,expected,Predicate\nvibmax_s32,7,2,7,0\n", 1),
        ("op,a,b,expected,Predicate\nvibmax_s32,7,2,7,1\n", 0),
    ] {
        assert_eq!(native(text, "text").status, status, "{text}");
    }
}

#[test]
fn every_report_names_the_columns_that_were_passed_over() {
    let text = "op,a,b,expected,<Rest>\u{1b},,width,height,\ndiv_rem_u32,7,2,3,999,x,8,,\n";
    let titles = json!({"mine.csv": ["<Rest>\\u{1b}", "column 6", "width"]});
    assert_eq!(json(&native(text, "json"))["ignored_columns"], titles);
    let line = r#"mine.csv: columns passed over: "<Rest>\u{1b}", "column 6", "width""#;
    assert!(native(text, "text").stdout.contains(line));
    assert!(
        native(text, "junit")
            .stdout
            .contains("over: &quot;&lt;Rest&gt;")
    );
}

#[cfg(unix)]
#[test]
fn there_may_be_more_files_than_can_be_open() {
    let folder = tempfile::tempdir().unwrap();
    for index in 0..1500 {
        fs::write(folder.path().join(format!("{index}.csv")), RIGHT).unwrap();
    }
    let output = Command::new("sh")
        .args([
            "-c",
            "ulimit -n 1024 && exec \"$0\" --target native --vectors *.csv",
        ])
        .arg(env!("CARGO_BIN_EXE_bytelane-conformance"))
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(
        output
            .stdout
            .ends_with(b"\n1500 passed, 0 failed, 0 skipped\n"),
        "{output:?}"
    );
}

/// Runs with `text` piped in.
fn piped(file: &str, text: &str, format: &str, stderr: impl Into<Stdio>) -> (Option<i32>, String) {
    let (input, mut writer) = io::pipe().unwrap();
    writer.write_all(text.as_bytes()).unwrap();
    drop(writer);
    let output = Command::new(env!("CARGO_BIN_EXE_bytelane-conformance"))
        .args(["--target=native", "--vectors", file, "--format", format])
        .stdin(input)
        .stderr(stderr)
        .output()
        .unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
    )
}

#[test]
fn vectors_may_be_piped_in() {
    let (status, report) = piped("-", WRONG, "text", Stdio::null());
    assert!(
        status == Some(1) && report.contains("FAILED standard input: line 3"),
        "{report}"
    );
    #[cfg(unix)]
    assert_eq!(piped("/dev/stdin", RIGHT, "text", Stdio::null()).0, Some(0));
}

#[test]
fn a_closed_standard_error_exits_2_when_there_is_something_to_say() {
    let closed = || io::pipe().unwrap().1;
    assert_eq!(piped("-", "no header", "text", closed()).0, Some(2));
    assert_eq!(piped("-", RIGHT, "text", closed()).0, Some(0));
    #[cfg(target_os = "linux")]
    {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        assert_eq!(piped("-", RIGHT, "json", full).0, Some(2));
    }
}

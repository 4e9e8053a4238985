//! Writes the package's word and lane functions from the catalog, one readable function each.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use bytelane_catalog::{self as catalog, LaneOperation, Output, Word};
use bytelane_reference::{Lane, lanes};

const HEADING: &str = "// Written from crates/catalog by `cargo xtask generate`. Do not edit.\n\n";
const ENGINE: &str = "import { engine } from \"../engine.js\";\n";
const WORD: &str = "import { word } from \"../check.js\";\n";
const PREDICATES: &str = "import { onePredicate, twoPredicates } from \"../predicates.js\";\n";
const LANES: &str = "import { lanes, NO_OPERAND } from \"../elementwise.js\";
import type * as T from \"../types.js\";
";

pub fn rewrite() -> Result<()> {
    for (path, text) in sources() {
        fs::write(path, text)?;
    }
    Ok(())
}

fn sources() -> impl Iterator<Item = (PathBuf, String)> {
    let for_tests = (super::web().join("test/support/catalog.csv"), answers());
    functions().into_iter().chain([for_tests])
}

/// Every function's name, and for a lane operation the reference's answers to some edge values.
fn answers() -> String {
    let mut text =
        String::from("# Written by `cargo xtask generate`.\nname,type,output,a,b,expected\n");
    text.extend(catalog::words().map(|word| format!("{},word\n", word.name)));
    for operation in catalog::LANE_OPERATIONS {
        let function = lanes::by_name(operation.name).expect("the reference has every operation");
        for (name, lane) in [
            ("u8", Lane::U8),
            ("i8", Lane::I8),
            ("u16", Lane::U16),
            ("i16", Lane::I16),
        ] {
            let edges = [lane.min(), lane.wrap(-3), 2, lane.max() / 2 + 2, lane.max()];
            let seconds = if operation.operands.len() == 2 {
                &edges[..]
            } else {
                &[]
            };
            let answers = edges.iter().flat_map(|&a| {
                edges[..seconds.len().max(1)]
                    .iter()
                    .map(move |&b| function(lane, a, b))
            });
            let [a, b, expected] = [edges.to_vec(), seconds.to_vec(), answers.collect()]
                .map(|list| Vec::from_iter(list.iter().map(i64::to_string)).join(" "));
            let (function, output) = (camel_case(operation.name), operation.output);
            text += &format!("{function},{name},{output:?},{a},{b},{expected}\n");
        }
    }
    text
}

fn functions() -> [(PathBuf, String); 6] {
    let words = |list: &[Word]| list.iter().map(word_function).collect::<String>();
    let dpx = words(catalog::DPX_WORDS) + &words(catalog::PREDICATE_WORDS);
    let integer = words(catalog::INTEGER_WORDS) + &words(catalog::LOP3_WORD);
    let lanes = catalog::LANE_OPERATIONS.iter().map(lane_function).collect();
    [
        ("classic", [ENGINE, WORD, ""], words(catalog::CLASSIC_WORDS)),
        ("opencv", [ENGINE, WORD, ""], words(catalog::OPENCV_WORDS)),
        ("dot", [ENGINE, WORD, ""], words(catalog::DOT_WORDS)),
        ("dpx", [ENGINE, WORD, PREDICATES], dpx),
        ("integer", [ENGINE, WORD, ""], integer),
        ("lanes", [LANES, "", ""], lanes),
    ]
    .map(|(name, imports, functions)| {
        let path = super::web().join(format!("src/generated/{name}.ts"));
        (path, [HEADING, &imports.concat(), &functions].concat())
    })
}

fn word_function(word: &Word) -> String {
    let Word {
        name, description, ..
    } = word;
    let each = |spell: fn(&&str) -> String| {
        let operands: Vec<String> = word.operands.iter().map(spell).collect();
        operands.join(", ")
    };
    let parameters = each(|operand| format!("{operand}: number"));
    let checked = each(|operand| format!("word({operand}, \"{operand}\")"));
    let export = format!("engine().wasm.{name}");
    let (result, body) = match word.predicates {
        0 => ("number", format!("{export}({checked}) >>> 0")),
        1 => (
            "[word: number, choseA: boolean]",
            format!("onePredicate({export}, a, b)"),
        ),
        _ => (
            "[word: number, lowChoseA: boolean, highChoseA: boolean]",
            format!("twoPredicates({export}, a, b)"),
        ),
    };
    format!(
        "
/** {description} */
export function {name}({parameters}): {result} {{
  return {body};
}}
"
    )
}

fn lane_function(operation: &LaneOperation) -> String {
    let LaneOperation {
        name, description, ..
    } = operation;
    let function = camel_case(name);
    let (output, out, result) = match operation.output {
        Output::Same => ("same", "T.Out", "T.Result"),
        Output::Unsigned => ("unsigned", "T.UnsignedOut", "T.UnsignedResult"),
    };
    let (generics, parameters, types, b) = match operation.operands.len() {
        1 => ("A extends T.Pixels", "a: A", "A", "NO_OPERAND"),
        _ => (
            "A extends T.Operand, B extends T.Operand",
            "a: A, b: B",
            "A, B",
            "b",
        ),
    };
    let note = match operation.output {
        Output::Same => "",
        Output::Unsigned => " The result is unsigned.",
    };
    format!(
        "
/** {description} Works lane by lane.{note} */
export function {function}<{generics}, Out extends {out} = undefined>(
  {parameters}, options?: T.Options<Out>,
): T.OutOr<Out, {result}<{types}>> {{
  return lanes(\"{name}\", \"{output}\", a, {b}, options);
}}
"
    )
}

fn camel_case(name: &str) -> String {
    let mut parts = name.split('_');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |name, part| {
        name + &part[..1].to_uppercase() + &part[1..]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checked_in_sources_are_current() {
        for (path, text) in sources() {
            let is_current = fs::read_to_string(&path).is_ok_and(|found| found == text);
            assert!(
                is_current,
                "{} is stale: run `cargo xtask generate`",
                path.display()
            );
        }
    }
}

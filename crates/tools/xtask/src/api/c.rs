//! The declarations of a C header.

use anyhow::Result;
use regex::Regex;

use super::Api;

/// Each prototype, type and macro whole. Each value of an enum has a line of its own.
pub fn api(header: &str) -> Result<Api> {
    let unseen = Regex::new(r"(?s)/\*.*?\*/|//[^\n]*|\\\r?\n|#ifdef __cplusplus.*?#endif")?;
    let (header, _) = crate::c_lib::header::public_and_private(header);
    let code = unseen.replace_all(&header, " ");
    let (directives, code): (Vec<_>, Vec<_>) = code
        .lines()
        .map(str::trim)
        .partition(|line| line.starts_with('#'));
    let macros = directives
        .into_iter()
        .filter(|line| line.starts_with("#define"));
    let mut api: Api = macros.map(on_one_line).collect();

    let declaration = Regex::new(r"[^;{]*(\{[^}]*\}[^;]*)?;")?;
    for found in declaration.find_iter(&code.join(" ")) {
        let text = on_one_line(found.as_str());
        let Some(values) = text
            .strip_prefix("enum {")
            .and_then(|rest| rest.strip_suffix("};"))
        else {
            api.insert(text);
            continue;
        };
        for value in values
            .split(',')
            .map(str::trim)
            .filter(|value| !value.is_empty())
        {
            api.insert(format!("enum {{ {value} }};"));
        }
    }
    Ok(api)
}

fn on_one_line(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    words.join(" ").replace("( ", "(")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn declarations_are_listed_without_their_comments_or_line_breaks() {
        let header =
            "#define N 1 /* a; b */\nenum {\n A = 0, // c\n B = 1\n};\nint f(\n    int a);";
        let lines = [
            "#define N 1",
            "enum { A = 0 };",
            "enum { B = 1 };",
            "int f(int a);",
        ];
        assert_eq!(Vec::from_iter(api(header).unwrap()), lines);
    }
}

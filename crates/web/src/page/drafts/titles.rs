//! Names drafts so that they can be told apart.

use std::collections::{BTreeSet, HashMap};

use ascope_case::{Draft, field};

use crate::editor::file_names;

#[derive(Debug, PartialEq)]
pub struct Title {
    /// The main file, its kernel, and the folder or lesson that it came from.
    pub name: String,
    /// Among drafts of one name, the line of code or the field that the fewest others have.
    pub difference: Option<String>,
}

pub fn of<'a>(drafts: impl Iterator<Item = (&'a Option<String>, &'a Draft)>) -> Vec<Title> {
    let named = |(origin, draft): (&Option<String>, _)| (name(origin, draft), lines(draft));
    let drafts: Vec<_> = drafts.map(named).collect();
    let (mut namesakes, mut owners) = (HashMap::new(), HashMap::new());
    for (name, lines) in &drafts {
        *namesakes.entry(name).or_insert(0) += 1;
        for line in BTreeSet::from_iter(lines) {
            *owners.entry((name, line)).or_insert(0) += 1;
        }
    }
    let title = |(name, lines): &(String, Vec<String>)| {
        let rarest = lines.iter().min_by_key(|line| owners[&(name, *line)]);
        let difference = rarest.filter(|line| owners[&(name, *line)] < namesakes[name]);
        Title {
            name: name.clone(),
            difference: difference.cloned(),
        }
    };
    drafts.iter().map(title).collect()
}

fn name(origin: &Option<String>, draft: &Draft) -> String {
    let files = draft.source_files();
    let main = file_names::main_file(&files).unwrap_or_default();
    let kernel = files.iter().find_map(|file| kernel_name(&file.text));
    let parts = [Some(file_names::last_part(main)), kernel, origin.as_deref()];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// The word after the `void` that follows `__global__`.
fn kernel_name(text: &str) -> Option<&str> {
    let (_, declaration) = text.split_once("__global__")?;
    let words = declaration.split(|it: char| !it.is_alphanumeric() && it != '_');
    let mut words = words.filter(|it| !it.is_empty());
    words.find(|it| *it == "void").and_then(|_| words.next())
}

/// Those of the code, and then the fields.
fn lines(draft: &Draft) -> Vec<String> {
    let code = draft.with_prefix(field::FILE_PREFIX);
    let code = code.flat_map(|(_, text)| text.lines().map(str::trim));
    let form = draft.form();
    let fields = form
        .with_prefix("")
        .map(|(name, text)| format!("{name}={text}"));
    let code = code.filter(|line| !line.is_empty()).map(str::to_owned);
    code.chain(fields).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn namesakes_show_what_is_their_own() {
        let draft = |kernel: &str, body: &str, shape: &str| {
            let text = format!("extern \"C\" __global__ __aicore__ void {kernel}(int n)\n  {body}");
            let fields = [("file.k.cpp", text), ("shape", shape.into())];
            Draft::from_iter(fields.map(|(name, text)| (name.to_owned(), text)))
        };
        let drafts = [
            ("add", "a;", "8"),
            ("add", "b;", "8"),
            ("add", "a;", "9"),
            ("mul", "a;", "8"),
        ];
        let drafts = drafts.map(|(kernel, body, shape)| draft(kernel, body, shape));
        let titles = of(drafts.iter().map(|draft| (&None, draft)));
        let differences: Vec<_> = titles.iter().map(|it| it.difference.as_deref()).collect();
        assert_eq!(differences, [Some("a;"), Some("b;"), Some("shape=9"), None]);
        assert_eq!(titles[3].name, "k.cpp · mul");
    }
}

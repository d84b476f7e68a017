//! A pitfall's source holds both the mistake and its mend, and a macro chooses between them.

use ascope_case::source::{Define, text};
use ascope_case::{Draft, Location, SourceFile, field};

const MACRO: &str = "MENDED";
const DIAGNOSED: &str = "// <- ";

fn is_switch(line: &str) -> bool {
    line.starts_with("#if") && line.contains(MACRO)
}

pub fn has_twin(files: &[SourceFile]) -> bool {
    files.iter().any(|file| file.text.lines().any(is_switch))
}

/// None while the field does not hold a list of definitions.
fn defines(draft: &Draft) -> Option<Vec<Define>> {
    text::defines(draft.get(field::DEFINES).unwrap_or_default()).ok()
}

pub fn is_mended(draft: &Draft) -> bool {
    let mut defines = defines(draft).into_iter().flatten();
    defines.any(|define| define.name == MACRO && define.value != "0")
}

/// The definitions of the mended twin, or of the mistake. The draft's others stay.
pub fn switched_defines(draft: &Draft, mended: bool) -> Option<String> {
    let mut defines = defines(draft)?;
    defines.retain(|define| define.name != MACRO);
    defines.extend(text::define(MACRO).ok().filter(|_| mended));
    Some(text::write_defines(&defines))
}

/// The line that is diagnosed, or the start of the mend that is nearest to it.
pub fn line_to_show(files: &[SourceFile], mended: bool) -> Option<Location> {
    let lines = files.iter().flat_map(|file| {
        let numbered = (1..).zip(file.text.lines());
        numbered.map(move |(line, text): (u32, _)| (&file.name, line, text))
    });
    let diagnosed = lines.clone().find(|(.., text)| text.contains(DIAGNOSED))?;
    let switches = lines.filter(|(.., text)| is_switch(text));
    let nearest =
        switches.min_by_key(|(file, line, _)| (*file != diagnosed.0, line.abs_diff(diagnosed.1)));
    let (file, line, _) = if mended { nearest? } else { diagnosed };
    let file = file.clone();
    Some(Location { file, line })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn switching_keeps_the_other_definitions() {
        let mut draft = Draft::default();
        draft.set(field::DEFINES, "N=2 MENDED=0");
        assert!(!is_mended(&draft));
        draft.set(field::DEFINES, switched_defines(&draft, true).unwrap());
        assert!(is_mended(&draft));
        assert_eq!(switched_defines(&draft, false).unwrap(), "N=2");
        draft.set(field::DEFINES, "N='2");
        assert_eq!(switched_defines(&draft, true), None);
    }
}

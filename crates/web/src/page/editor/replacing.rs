//! Tells an edit of a text from its replacement by another.

use std::collections::HashSet;

/// In bytes. Less than this is typed again sooner than it is found among the drafts.
const LEAST_WORTH_KEEPING: usize = 24;

/// Whether under half of `old` is left in `new`, in its place or as whole lines elsewhere.
pub fn replaces_most(old: &str, new: &str) -> bool {
    let is_same = |(own, other): &(u8, u8)| own == other;
    let start = old.bytes().zip(new.bytes()).take_while(is_same).count();
    let ends = old.bytes().rev().zip(new.bytes().rev());
    let in_place = (start + ends.take_while(is_same).count()).min(new.len());
    if in_place * 2 >= old.len() {
        return false;
    }
    let kept: HashSet<_> = new.lines().map(str::trim).collect();
    let lines = old.lines().map(str::trim);
    let all: usize = lines.clone().map(str::len).sum();
    let lost: usize = lines.filter(|it| !kept.contains(it)).map(str::len).sum();
    lost >= LEAST_WORTH_KEEPING && lost * 2 > all
}

#[cfg(test)]
mod tests {
    use super::replaces_most;

    const OLD: &str = "// twice\nvoid twice(float* x)\n{\n    x[0] = x[0] + x[0];\n}\n// end\n";

    #[test]
    fn another_text_or_none_replaces_it() {
        assert!(replaces_most(OLD, ""));
        assert!(replaces_most(OLD, "void one(int* y)\n{\n    *y = 1;\n}\n"));
    }

    #[test]
    fn an_edit_does_not_wherever_it_is() {
        assert!(!replaces_most(OLD, &OLD.replace("+", "*")));
        assert!(!replaces_most(OLD, &OLD.replace("//", "///")));
        assert!(!replaces_most(OLD, &OLD.replace('\n', "\r\n")));
        assert!(!replaces_most(
            "void on_one_line(float* x) { *x = 1; }",
            "void on_one_line(float* x) { *x = 2; }"
        ));
        assert!(!replaces_most("int n;", ""));
    }
}

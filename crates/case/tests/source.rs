//! Source files on their way into a case: from a folder, through a draft, and through a link.

use ascope_case::source::folder::{self, Listing};
use ascope_case::source::text;
use ascope_case::{
    Case, Catalog, DeviceInfo, Draft, FieldError, Lang, SourceFile, field, limits, link,
};

fn resolve(draft: &Draft) -> Result<Case, Vec<FieldError>> {
    let device = DeviceInfo {
        name: "a2".to_owned(),
        title: String::new(),
        vector_cores: 48,
        mhz: 1,
        ub_bytes: 1,
        gm_bytes_per_second: 1.0,
    };
    let catalog = Catalog {
        operators: Vec::new(),
        devices: vec![device],
    };
    catalog.resolve(draft)
}

fn draft(source: &str, fields: &[(&str, &str)]) -> Draft {
    let mut draft = Draft::default();
    draft.add_source_files([SourceFile {
        name: "op_kernel/加法.cpp".to_owned(),
        text: source.to_owned(),
    }]);
    for (name, text) in fields {
        draft.set(name, text);
    }
    draft
}

fn listing(paths: &[&str]) -> Listing {
    paths.iter().map(|&path| (path.to_owned(), 100)).collect()
}

#[test]
fn a_link_carries_the_source_and_all_that_was_chosen() {
    let source = "// 注释 & #\r\nint x;\n".repeat(500);
    let fields = [
        ("defines", "-DA B=2 T='unsigned int'"),
        ("entry", "AddCustom"),
        ("dtype.input_x", "float16"),
        ("shape.input_x", "8x2048"),
        ("in.input_x", "0..1"),
        ("in.bias", "none"),
        ("set.tiling.length", "[1, 2]"),
        ("expect.y", "where(input_x > 0, 1, 2) + 3"),
        ("steps", "5e9"),
        ("rtol", "0.5"),
    ];
    let case = resolve(&draft(&source, &fields)).unwrap();
    let fragment = link::fragment(&case);
    assert!(fragment.len() < 500 && fragment.contains("&shape.input_x=8,2048&"));
    let opened = link::open(&fragment).unwrap();
    assert_eq!(opened.notice, None);
    assert_eq!(resolve(&opened.draft).unwrap(), case);
    assert!(case.leaves_open(field::ATOL) && !case.leaves_open(field::RTOL));
    assert_eq!(case.source().unwrap().defines[2].value, "unsigned int");
}

#[test]
fn a_link_that_is_cut_anywhere_says_so() {
    let fragment = link::fragment(&resolve(&draft("int main() {}", &[])).unwrap());
    for end in 0..fragment.len() {
        let is_silent = link::open(&fragment[..end])
            .is_ok_and(|opened| opened.notice.is_none() && resolve(&opened.draft).is_ok());
        assert!(!is_silent, "{}", &fragment[..end]);
    }
}

#[test]
fn source_over_the_limit_is_refused_in_a_draft_and_in_a_link() {
    let large = " ".repeat(limits::SOURCE_BYTES as usize);
    let errors = resolve(&draft(&large, &[])).unwrap_err();
    assert_eq!(errors[0].message.key(), "source.too-large");

    let mut case = resolve(&draft("", &[])).unwrap();
    case.source_mut().unwrap().files[0].text = large;
    let refusal = link::open(&link::fragment(&case)).unwrap_err();
    assert_eq!(refusal.key(), "source.too-large");
}

#[test]
fn bad_fields_are_named() {
    for (name, text) in [
        ("defines", "2X=1"),
        ("defines", "A='open"),
        ("steps", "0"),
        ("dtype.x", "f64"),
        ("variant", "tuned"),
    ] {
        let errors = resolve(&draft("", &[(name, text)])).unwrap_err();
        assert_eq!(errors[0].field, name);
    }
}

#[test]
fn a_file_that_is_not_utf8_names_the_cause() {
    let cause = |bytes: &[u8]| text::decode("a.cpp", bytes).unwrap_err().text(Lang::En);
    let gbk = cause(b"int x;\n// \xd6\xd0\xce\xc4\n");
    assert!(gbk.contains("line 2") && gbk.contains("GBK"), "{gbk}");
    assert!(cause(b"\xff\xfei\0n\0").contains("UTF-16"));
}

#[test]
fn only_a_projects_own_code_is_read() {
    let listing = listing(&[
        "Add/op_kernel/add.cpp",
        "Add/op_host/add.cpp",
        "Add/op_host/add_tiling.h",
        "Add/op_host/.ipynb_checkpoints/add-checkpoint.cpp",
        "Add/build_out/op_kernel/dynamic/add.cpp",
        "common/round.h",
        "test/main.cpp",
    ]);
    let selection = folder::select(&listing, None).unwrap();
    assert_eq!(selection.needed.len(), 3);
    assert_eq!(selection.spare, ["common/round.h"]);
    let notice = folder::skipped_notice(&selection.skipped, &selection.needed).unwrap();
    assert_eq!(
        notice.fact("names"),
        Some("Add/build_out/, Add/op_host/.ipynb_checkpoints/, test/")
    );
}

#[test]
fn several_projects_need_a_choice() {
    let listing = listing(&["a/AddCustom/op_kernel/k.cpp", "b/op_kernel/k.cpp"]);
    let question = folder::select(&listing, None).unwrap_err();
    assert_eq!(question.fact("choices"), Some("a/AddCustom, b"));
    let projects = folder::projects(&listing);
    let chosen = folder::project_named(&projects, "add_custom").unwrap();
    let selection = folder::select(&listing, Some(chosen)).unwrap();
    assert_eq!(selection.needed, ["a/AddCustom/op_kernel/k.cpp"]);
}

#[test]
fn a_projects_unit_tests_are_no_second_project() {
    let paths = [
        "op_kernel/a.cpp",
        "tests/ut/op_kernel/test_a.cpp",
        "other/tests/op_kernel/b.cpp",
    ];
    let listing = paths.map(|path| (path.to_owned(), 1)).into();
    assert_eq!(folder::projects(&listing), ["", "other/tests"]);
}

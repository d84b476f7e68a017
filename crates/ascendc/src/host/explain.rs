//! Compile errors whose cause lies in the build around the source, which the compiler does not know.

use ascope_case::{Code, Diagnostic, Message, Severity};

use super::headers;

pub fn explain(mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    errors.iter_mut().for_each(reword);
    let build_macro = errors.iter().find_map(|error| {
        let is_capital = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
        undeclared(error).filter(|name| name.len() > 1 && name.chars().all(is_capital))
    });
    let hint = build_macro.map(|name| Message::new("host.build-macro").with("name", name));
    let lacks_header = errors
        .iter()
        .any(|error| undeclared(error) == Some("AscendC"));
    let hints = match lacks_header {
        true => vec![Message::new("host.no-include")],
        false => hint
            .into_iter()
            .chain(errors.iter().find_map(call_hint))
            .collect(),
    };
    let note = |hint| Diagnostic::new(Code::CompileError, Severity::Note, hint);
    errors.extend(hints.into_iter().map(note));
    errors
}

/// The rule behind a call whose arguments do not fit.
fn call_hint(error: &Diagnostic) -> Option<Message> {
    const WITH_SCALAR_FORM: [&str; 4] = ["Add", "Mul", "Max", "Min"];
    let fact = |name| error.message.legacy_fact(name).unwrap_or_default();
    let (call, given) = (fact("name"), fact("from"));
    let wants_local = fact("to").contains("LocalTensor");
    let key = match (error.message.legacy_key().split_once(".call-")?.1, call) {
        (_, "DataCopy" | "DataCopyPad") => "hint.copy",
        (_, "InitBuffer") => "hint.init-buffer",
        ("argument", _) if wants_local && given.contains("GlobalTensor") => "hint.global-operand",
        ("argument", _) if given.contains("LocalTensor") => return None,
        ("argument", _) if wants_local && WITH_SCALAR_FORM.contains(&call) => "hint.scalar-operand",
        ("count", "Add" | "Sub" | "Mul" | "Div" | "Max" | "Min" | "Adds" | "Muls") => {
            "hint.operands"
        }
        _ => return None,
    };
    Some(Message::new(key).with("name", call))
}

fn undeclared(error: &Diagnostic) -> Option<&str> {
    let is_undeclared = error.message.legacy_key().starts_with("compile.unknown");
    error.message.legacy_fact("name").filter(|_| is_undeclared)
}

fn reword(error: &mut Diagnostic) {
    let is_include = error.message.legacy_key() == "compile.include-missing";
    let header = error.message.legacy_fact("name").filter(|_| is_include);
    let (code, key) = match (undeclared(error), header) {
        (Some("__asc_tiling_data"), _) => (Code::CompileError, "host.no-tiling-type"),
        (Some(name), _) if name.starts_with("DTYPE_") => (Code::CompileError, "host.no-dtype"),
        (_, Some(path)) if headers::is_vendor_header(path) => (Code::Unsupported, "host.no-header"),
        _ => return,
    };
    error.code = code;
    error.message.legacy_rekey(key);
}

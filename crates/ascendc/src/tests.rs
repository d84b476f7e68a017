//! The built-in headers, as the compiler sees them, against the bindings and the simulator's tables.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs;

use ascope_api::{Binary, Unary, WithScalar};
use ascope_base::Diagnostic;
use ascope_lang::{Library, NativeInfo, TypeInfo, Unit};
use ascope_sim::{CHIPS, Chip};
use strum::VariantArray;

use crate::device::headers::{declares, unlisted_macro};
use crate::native::check::mismatches;
use crate::{device, host};

thread_local! {
    /// A text to replace in the headers, to show that a check notices.
    static EDIT: Cell<Option<(&'static str, &'static str)>> = const { Cell::new(None) };
}

static LIBRARY: Library = Library {
    header: |path| {
        let text = (host::headers::LIBRARY.header)(path)?;
        Some(match EDIT.get() {
            Some((old, new)) if text.contains(old) => text.replace(old, new).leak(),
            _ => text,
        })
    },
    overrides: |_| false,
    has_name: |_, _| ascope_lang::Known::No,
    names_used: |_| &[],
    device_macros: &[],
};

/// Every built-in header, with some text before and after.
fn unit(chip: &Chip, before: &str, after: &str) -> Unit<'static> {
    let of_device = device::headers::HEADERS.iter().map(|(path, _)| *path);
    let of_host = host::headers::HEADERS.iter().map(|(paths, _)| paths[0]);
    let includes = (of_device.chain(of_host)).map(|path| format!("#include \"{path}\"\n"));
    Unit {
        prelude: device::prelude(chip) + before + &includes.collect::<String>(),
        epilogue: after.to_owned(),
        ..Unit::new(&[], Vec::new(), &LIBRARY)
    }
}

fn prototypes(chip: &Chip, before: &str, after: &str) -> Result<Vec<NativeInfo>, Vec<Diagnostic>> {
    ascope_lang::declared_natives(&unit(chip, before, after))
}

/// Between all the bindings and all the prototypes, in a unit with these macros.
fn differences(chip: &Chip, macros: &str) -> Vec<String> {
    let layouts = RefCell::new(BTreeMap::new());
    let ask = |class: &str| {
        let probe = format!("extern \"native\" void probe({class}* object);\n");
        let mut declared = prototypes(chip, macros, &probe).unwrap().into_iter();
        match declared
            .find(|it| it.name == "probe")
            .unwrap()
            .params
            .remove(0)
        {
            (_, TypeInfo::Pointer(layout)) => *layout,
            other => unreachable!("{other:?}"),
        }
    };
    let layout_of = |class: &str| {
        let mut known = layouts.borrow_mut();
        known
            .entry(class.to_owned())
            .or_insert_with(|| ask(class))
            .clone()
    };
    let bindings = [device::natives::signatures(), host::signatures()].concat();
    mismatches(
        &bindings,
        &prototypes(chip, macros, "").unwrap(),
        &layout_of,
    )
}

#[test]
fn every_native_is_bound_as_it_is_declared() {
    for chip in CHIPS {
        for macros in ["", "#define __ASC_HOST_CODE\n"] {
            let found = differences(chip, macros);
            assert!(found.is_empty(), "on {}:\n{}", chip.name, found.join("\n"));
        }
    }
}

#[test]
fn a_header_that_drifts_from_its_bindings_is_noticed() {
    #[rustfmt::skip]
    let edits = [
        // Prototypes.
        ("void __asc_trap();", "void __asc_trap(); void __asc_new();", "__asc_new has no binding"),
        ("void __host_op_soc(const char* name);", "", "__host_op_soc has no prototype"),
        ("__ASC_UNARY(Rsqrt)", "", "__asc_Rsqrt has no prototype"),
        ("__ASC_UNARY(Rsqrt)", "__ASC_BINARY(Rsqrt)", "__asc_Rsqrt has 7 parameters, and its binding 6"),
        ("__asc_scalar_work(uint32_t cycles)", "__asc_scalar_work()", "has 0 parameters, and its binding 1"),
        ("work(uint32_t cycles)", "work(uint64_t cycles)", "__asc_scalar_work: cycles is Scalar(U64)"),
        ("uint64_t high, uint64_t low", "uint64_t low, uint64_t high", "low is bound as high"),
        ("bool __asc_has_idle", "int __asc_has_idle", "the result is Scalar(I32)"),
        ("transpose(__ASC_LOCAL", "transpose(__ASC_GLOBAL", "__asc_transpose: dst is Class"),
        // Structs.
        ("uint16_t blockLen;", "uint32_t blockLen;", "DataCopyParams::block_len is at 4, and is read at 2"),
        ("uint16_t nValue = 0;", "int16_t nValue = 0;", "Nd2NzParams::n_value is Scalar(I16)"),
        ("bool kDirectionAlign = false;", "bool kDirectionAlign, more;", "MmadParams::more is not bound"),
        ("(int32_t, stepKa)", "(int32_t, stepK)", "TCubeTiling::step_ka is not declared"),
        ("    bool bypassesL2_", "    bool first, bypassesL2_", "GlobalTensor::bypasses_l2 is at 10"),
        ("kMaxDimNum = 25", "kMaxDimNum = 26", "Shape::dims is Array"),
        // Enums.
        ("CAST_FLOOR, CAST_CEIL", "CAST_CEIL, CAST_FLOOR", "RoundMode::CAST_CEIL is 2, and is bound as 3"),
        ("GE, NE }", "GE, NE, UNORDERED }", "CMPMODE::UNORDERED is not bound"),
        ("kF16, kBf16", "kBf16, kF16", "__asc_dtype::kF16 is 10"),
        ("V_MTE3 = 046", "V_MTE3 = 045", "HardEvent::V_MTE3 is 37"),
        ("QuantMode_t : uint8_t", "QuantMode_t : uint16_t", "FixpipeParamsV220::quant_pre is at"),
        ("HBM, FB, BT", "HBM, BT, FB", "CoreMemType::BT is 7"),
        ("DT_BOOL = 12", "DT_BOOL = 14", "DataType::DT_BOOL is 14"),
    ];
    for (old, new, expected) in edits {
        EDIT.set(Some((old, new)));
        let found = differences(&CHIPS[0], "").join("\n");
        assert!(
            found.contains(expected),
            "`{old}` as `{new}` gave:\n{found}"
        );
    }
}

/// These reach no native with their types, so the check above cannot see them.
#[test]
fn the_numbers_that_generated_code_uses_are_those_of_the_headers() {
    let types = host::types::TYPES.map(|(_, _, code, name)| format!("C_{name} == {code}"));
    let memories = ["L0_A", "L0_B", "L0_C", "L1", "L2", "UB", "HBM"].map(|name| {
        format!("(int)fe::LocalMemType::{name} == (int)platform_ascendc::CoreMemType::{name}")
    });
    for chip in CHIPS {
        let own = [
            format!("ge::FORMAT_ND == {}", host::types::FORMAT_ND),
            format!("(int)NpuArch::DAV_{} == __NPU_ARCH__", chip.arch.number),
            "(int)platform_ascendc::SocVersion::__ASC_SOC_FAMILY >= 0".to_owned(),
        ];
        let claims = types.iter().chain(&memories).chain(&own);
        let asserts = claims.map(|claim| format!("static_assert({claim}, \"{claim}\");\n"));
        let asserts: String = asserts.collect();
        let holds = |asserts: &str| {
            let entry = format!("__attribute__((export)) void claims() {{ {asserts} }}");
            ascope_lang::compile(&unit(chip, "", &entry)).map(drop)
        };
        assert_eq!(holds(&asserts), Ok(()), "on {}", chip.name);
        assert!(holds("static_assert(C_DT_BF16 == 0);").is_err());
    }
}

#[test]
fn every_unlisted_call_is_declared_and_asks_whether_it_is_listed() {
    // Where a header asks, this expands to a call of a macro with too few arguments.
    let asks = |call: &str| {
        let name = unlisted_macro(call);
        let macros = format!("#define PAIR(a, b)\n#undef {name}\n#define {name} , PAIR(a)\n");
        prototypes(&CHIPS[0], &macros, "").is_err()
    };
    assert!(!asks("Add"), "a basic call does not ask");
    let lists = CHIPS
        .iter()
        .map(|chip| [chip.arch.unlisted_calls, chip.arch.empty_calls]);
    for call in lists.flatten().flatten() {
        let name = call.split(|c: char| !c.is_alphanumeric()).next().unwrap();
        assert!(is_declared(name), "no header declares {name}");
        assert!(
            asks(call),
            "no header has __ASC_WARN_IF_UNLISTED for {call}"
        );
    }
}

#[test]
fn no_header_tells_architectures_apart_by_number() {
    let of_device = device::headers::HEADERS.iter().map(|(_, text)| text);
    for text in of_device.chain(host::headers::HEADERS.iter().map(|(_, text)| text)) {
        let tests = ["__NPU_ARCH__", "__CCE_AICORE__"].map(|name| declares(text, name));
        assert_eq!(tests, [false; 2], "in {}", text.lines().next().unwrap());
    }
}

#[test]
fn every_element_wise_instruction_has_its_call_and_its_help() {
    fn names<Op: VariantArray + ToString>() -> Vec<String> {
        Op::VARIANTS.iter().map(Op::to_string).collect()
    }
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../www/editor/help");
    let files = fs::read_dir(folder).unwrap();
    let help: String = files
        .map(|file| fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    let keys = help.lines().filter_map(|line| line.strip_suffix(':'));
    let helped: Vec<_> = keys.flat_map(|key| key.split(' ')).collect();
    for name in [names::<Unary>(), names::<Binary>(), names::<WithScalar>()].concat() {
        // It is ShiftRight with `roundEn`, and no call of its own.
        if name != WithScalar::ShiftRightRounded.to_string() {
            assert!(is_declared(&name), "{name} has no line in a header");
            assert!(helped.contains(&name.as_str()), "{name} has no help");
        }
    }
}

fn is_declared(name: &str) -> bool {
    (device::headers::HEADERS.iter()).any(|(_, text)| declares(text, name))
}

//! DumpTensor, and the ways in which a header reports.

use ascope_api::Cores;
use ascope_case::{Code, DType, Message, Severity};
use ascope_sim::numeric::{decode, encode, read_bits};

use super::{Binding, Done, effect, vector};
use crate::device::kernel::{Kernel, run_error};
use crate::device::{Console, unsupported};

/// Each takes at least two bytes of the console.
const MOST_DUMPED: u32 = Console::MOST_BYTES as u32 / 2;

pub const BINDINGS: &[Binding] = &[
    vector("dump_local", dump_local),
    effect("dump_global", dump_global),
    effect("trap", |_| Err(run_error(Message::new("device.trap")))),
    effect("not_simulated", |k| Err(unsupported(&k.text()?))),
    effect("unlisted", unlisted),
    effect("vector_only", vector_only),
];

/// For a call that the vendor documents for other devices only.
fn unlisted(k: &mut Kernel) -> Done {
    let message = Message::new("device.unlisted").with("call", k.text()?);
    let message = message.with("device", k.core.chip().title);
    k.core.report(ascope_base::Finding::new(
        Code::NotOnDevice,
        Severity::Warning,
        message,
    ));
    Ok(())
}

/// For a call that a cube core skips. That is a surprise only if the launch has no vector cores.
fn vector_only(k: &mut Kernel) -> Done {
    if k.core.cores() == Cores::Cube {
        let message = Message::new("device.vector-only").with("call", k.text()?);
        k.core.report(ascope_base::Finding::new(
            Code::NotOnDevice,
            Severity::Warning,
            message,
        ));
    }
    Ok(())
}

fn dump_local(k: &mut Kernel) -> Done {
    let tensor = k.local()?;
    let bytes = k.core.dump_local(tensor, k.number().min(MOST_DUMPED));
    let place = format!("{} + {}", tensor.memory(), tensor.pointer().offset());
    print(k, &place, tensor.dtype, bytes)
}

fn dump_global(k: &mut Kernel) -> Done {
    let tensor = k.global()?;
    let bytes = k.core.dump_global(tensor, k.number().min(MOST_DUMPED));
    print(k, "GM", tensor.dtype, bytes)
}

/// The arguments that are left are the user's label, and the length of a row or 0.
fn print(k: &mut Kernel, place: &str, dtype: DType, bytes: Option<Vec<u8>>) -> Done {
    let (label, row, block) = (k.number(), k.number() as usize, k.core.block_idx());
    let mut console = k.shared.console.borrow_mut();
    console.print(&format!(
        "DumpTensor: desc={label}, block={block}, {dtype}, {place}\n"
    ));
    let bytes = bytes.unwrap_or_default();
    let elements = bytes.chunks_exact(dtype.size() as usize);
    let elements: Vec<_> = elements
        .map(|bits| element(dtype, read_bits(bits)))
        .collect();
    for row in elements.chunks(if row == 0 { usize::MAX } else { row }) {
        console.print(&format!("[{}]\n", row.join(", ")));
    }
    Ok(())
}

/// A float gets the fewest digits that tell it from its neighbours.
fn element(dtype: DType, bits: u64) -> String {
    let value = decode(dtype, bits);
    match dtype {
        DType::I64 => (bits as i64).to_string(),
        DType::U64 => bits.to_string(),
        _ if !dtype.is_float() || !value.is_finite() => value.to_string(),
        _ => {
            let rounded = (0..9).filter_map(|digits| format!("{value:.digits$e}").parse().ok());
            let mut same = rounded.filter(|&rounded| encode(dtype, rounded) == bits);
            format!("{:?}", same.next().unwrap_or(value))
        }
    }
}

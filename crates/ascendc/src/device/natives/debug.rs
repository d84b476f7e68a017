//! DumpTensor, and the ways in which a header reports.

use ascope_api::{Cores, GlobalTensor, LocalTensor};
use ascope_base::{DType, findings};
use ascope_lang::Trap;
use ascope_sim::numeric::{decode, encode, read_bits};

use crate::device::binding::natives;
use crate::device::console::Console;
use crate::device::context::CoreContext;
use crate::device::unsupported;

/// Each takes at least two bytes of the console.
const MOST_DUMPED: u32 = Console::MOST_BYTES as u32 / 2;

findings! {
    enum HeaderFinding {
        Trapped = "device.trap", Error(RunError);
        Unlisted { call: String, device: &'static str } = "device.unlisted", Warning(NotOnDevice);
        VectorOnly { call: String } = "device.vector-only", Warning(NotOnDevice);
    }
}

natives!(
    #[on(Vector)]
    fn dump_local(cx: &mut CoreContext, tensor: LocalTensor, count: u32, label: u32, row: u32) {
        let bytes = cx.core.dump_local(tensor, count.min(MOST_DUMPED));
        let place = format!("{} + {}", tensor.memory(), tensor.pointer().offset());
        print(cx, label, &place, tensor.dtype, bytes, row);
    }

    fn dump_global(cx: &mut CoreContext, tensor: GlobalTensor, count: u32, label: u32, row: u32) {
        let bytes = cx.core.dump_global(tensor, count.min(MOST_DUMPED));
        print(cx, label, "GM", tensor.dtype, bytes, row);
    }

    fn trap(_: &mut CoreContext) -> Result<(), HeaderFinding> {
        Err(HeaderFinding::Trapped)
    }

    fn not_simulated(_: &mut CoreContext, what: String) -> Result<(), Trap> {
        Err(unsupported(&what))
    }

    /// For a call that the vendor documents for other architectures only.
    fn unlisted(cx: &mut CoreContext, call: String) {
        let device = cx.core.chip().title;
        cx.core.report(HeaderFinding::Unlisted { call, device });
    }

    /// For a call that a cube core skips. That is a surprise only if the launch has no vector cores.
    fn vector_only(cx: &mut CoreContext, call: String) {
        if cx.core.cores() == Cores::Cube {
            cx.core.report(HeaderFinding::VectorOnly { call });
        }
    }
);

/// `row` is the length of a row, or 0 for one row of everything.
fn print(
    cx: &CoreContext,
    label: u32,
    place: &str,
    dtype: DType,
    bytes: Option<Vec<u8>>,
    row: u32,
) {
    let (row, block) = (row as usize, cx.core.block_idx());
    let mut console = cx.launch.console.borrow_mut();
    if console.is_full() {
        return;
    }
    console.print(&format!(
        "DumpTensor: desc={label}, block={block}, {dtype}, {place}\n"
    ));
    let bytes = bytes.unwrap_or_default();
    let elements = bytes.chunks_exact(dtype.size() as usize);
    let (count, row) = (elements.len(), if row == 0 { usize::MAX } else { row });
    for (place, bits) in elements.enumerate() {
        if console.is_full() {
            break;
        }
        console.print(if place % row == 0 { "[" } else { ", " });
        console.print(&element(dtype, read_bits(bits)));
        if place % row == row - 1 || place + 1 == count {
            console.print("]\n");
        }
    }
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

//! On 256 MiB, `tuned` takes little longer than reading its input once.

mod common;

use self::common::run;

const BYTES: u64 = 256 << 20;

/// `[slabs, rows, columns]` is reduced over its rows, with enough slabs to fill the bytes.
fn assert_near_the_roof(rows: u64, columns: u64) {
    let devices = [("a2", 1.46e12), ("200i", 1e10)];
    for ((device, bandwidth), (dtype, size)) in
        (devices.into_iter()).flat_map(|device| [(device, ("f32", 4)), (device, ("f16", 2))])
    {
        let slab_bytes = rows * columns * size;
        let slabs = BYTES.div_ceil(slab_bytes);
        let fields = format!("shape={slabs},{rows},{columns}&axes=1&dtype={dtype}&device={device}");
        let report = run(&format!("{fields}&mode=timing")).report;
        assert_eq!(report.diagnostics, []);

        let read_us = (slabs * slab_bytes) as f64 / bandwidth * 1e6;
        let ratio = report.timing.unwrap().time_us() / read_us;
        let is_aligned = if columns > 1 { columns } else { rows }.is_multiple_of(8);
        let allowed = if dtype == "f32" && is_aligned {
            1.5
        } else {
            2.0
        };
        println!("{ratio:.2} {fields}");
        assert!((1.0..=allowed).contains(&ratio), "{ratio:.2} {fields}");
    }
}

#[test]
fn on_the_last_axis() {
    for rows in [100, 104, 333, 1024, 70_001] {
        assert_near_the_roof(rows, 1);
    }
}

#[test]
fn on_an_inner_axis() {
    for (rows, columns) in [(1024, 1024), (200, 333), (100, 513), (128, 1 << 20)] {
        assert_near_the_roof(rows, columns);
    }
}

#[test]
fn on_narrow_rows() {
    for columns in [3, 8, 21, 33, 65] {
        assert_near_the_roof(100, columns);
    }
}

#[test]
fn on_few_outputs_with_a_long_reduction() {
    for (rows, columns) in [(1 << 27, 1), (1_400_001, 1), (44_739_243, 3), (1 << 21, 64)] {
        assert_near_the_roof(rows, columns);
    }
}

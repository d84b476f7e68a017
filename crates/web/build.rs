use std::env;

/// The compiler recurses as deeply as its limits allow, which the default of 1 MiB does not hold.
const COMPILER_STACK_BYTES: u32 = 8 << 20;

fn main() {
    // The catalogues and the examples are compiled in by macros, which cargo cannot see through.
    println!("cargo::rerun-if-changed=locales");
    if env::var_os("CARGO_FEATURE_SOURCE").is_some() {
        println!("cargo::rerun-if-changed=../../www/examples");
    }
    if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-bin=source-worker=-zstack-size={COMPILER_STACK_BYTES}");
    }
}

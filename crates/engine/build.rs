fn main() {
    // The catalogues are compiled in by a macro, which cargo cannot see through.
    println!("cargo::rerun-if-changed=locales");
}

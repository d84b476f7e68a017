//! This crate's standard headers, as files that clang can read.

use ascope_base::SourceFile;

use super::file;

pub const OPTIONS: [&str; 7] = [
    "-nostdinc",
    "-fno-builtin",
    "-fno-operator-names",
    "-Wno-invalid-constexpr",
    "-Istd",
    "-include",
    "std/built_in.h",
];

/// What the checker and the machine have without a header.
const BUILT_IN: &str = r#"
extern "C" int printf(const char*, ...);
extern "C" void exit(int);
extern "C" inline void __fail(const char* reason) { printf("fails: %s", reason), exit(1); }
extern "C" inline bool __is_muted() { return false; }
extern "C" inline unsigned __mersenne_twister(unsigned* state, unsigned long index) {
    unsigned joined = (state[index] & 0x80000000u) | (state[(index + 1) % 624] & 0x7fffffffu);
    unsigned x = state[index] = state[(index + 397) % 624] ^ joined >> 1 ^ (joined & 1) * 0x9908b0dfu;
    x ^= x >> 11;
    x ^= x << 7 & 0x9d2c5680u;
    x ^= x << 15 & 0xefc60000u;
    return x ^ x >> 18;
}
#define __unsupported __fail
inline void* operator new(unsigned long, void* place) noexcept { return place; }
inline void* operator new[](unsigned long, void* place) noexcept { return place; }
namespace std { struct nothrow_t; }
void* operator new[](unsigned long, const std::nothrow_t&) noexcept;
#include <own/prelude.h>
"#;

/// The natives come from the system's libraries. clang 15 has no `__bf16` on x86.
const REPLACEMENTS: [(&str, &str); 8] = [
    (
        "constexpr double __##name(double);",
        "double __##name(double) asm(#name);",
    ),
    (
        "constexpr double __##name(double, double);",
        "double __##name(double, double) asm(#name);",
    ),
    ("extern \"native\"", "extern \"C\""),
    ("__STD_FLOAT_LIMITS(__bf16", "//"),
    ("__builtin_pop", "__own_pop"),
    ("__builtin_c", "__own_c"),
    ("#define _Pragma", "//"),
    ("template <class T> using __decltype", "//"),
];

/// A header's first line has the names under which it is included.
pub fn files() -> Vec<SourceFile> {
    let mut files = vec![file("std/built_in.h", BUILT_IN)];
    for path in glob::glob("include/*.h").unwrap().map(Result::unwrap) {
        let own = path.file_name().unwrap().to_str().unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        let bracketed = text.lines().next().unwrap().split('<').skip(1);
        for (name, _) in bracketed.filter_map(|rest| rest.split_once('>')) {
            files.push(file(
                format!("std/{name}"),
                format!("#include <own/{own}>\n"),
            ));
        }
        let replace = |text: String, &(old, new): &(&str, &str)| text.replace(old, new);
        let text = REPLACEMENTS.iter().fold(text, replace);
        files.push(file(
            format!("std/own/{own}"),
            format!("#pragma once\n{text}"),
        ));
    }
    files.push(file("std/initializer_list", ""));
    files
}

//! The C and C++ standard headers, as far as kernels and their host programs use them.

/// It comes before every unit.
pub const PRELUDE: &str = include_str!("../include/prelude.h");

pub fn header(path: &str) -> Option<&'static str> {
    Some(match path {
        "cstdint" | "stdint.h" | "cstddef" | "stddef.h" | "climits" | "limits.h" | "cfloat"
        | "float.h" | "stdbool.h" | "initializer_list" | "inttypes.h" | "cinttypes" => "",
        "cstdio" | "stdio.h" | "cstdlib" | "stdlib.h" | "cstring" | "string.h" | "unistd.h" => {
            include_str!("../include/libc.h")
        }
        "cassert" | "assert.h" => include_str!("../include/assert.h"),
        "cmath" | "math.h" => include_str!("../include/math.h"),
        "type_traits" => include_str!("../include/type_traits.h"),
        "limits" => include_str!("../include/limits.h"),
        "utility" => include_str!("../include/utility.h"),
        "algorithm" | "numeric" | "functional" => include_str!("../include/algorithm.h"),
        "tuple" => include_str!("../include/tuple.h"),
        "vector" => include_str!("../include/vector.h"),
        "array" => include_str!("../include/array.h"),
        "string" => include_str!("../include/string.h"),
        "set" | "map" | "unordered_set" | "unordered_map" => include_str!("../include/sorted.h"),
        "iostream" | "ostream" | "iomanip" | "iterator" | "sstream" => {
            include_str!("../include/iostream.h")
        }
        "exception" | "stdexcept" => include_str!("../include/stdexcept.h"),
        "memory" => include_str!("../include/memory.h"),
        "random" => include_str!("../include/random.h"),
        "chrono" | "ctime" | "time.h" => include_str!("../include/chrono.h"),
        _ => return None,
    })
}

/// Whether the standard library has this name, which programs write without `std::`, and ours lacks
/// it.
pub fn is_unimplemented(name: &str) -> bool {
    const NAMES: &str = "FILE fopen fclose fread fwrite fseek ftell fscanf fgets scanf sscanf getline cin \
        ios ios_base fstream ifstream ofstream istream istringstream getenv system getopt gettimeofday \
        timeval thread mutex function optional shared_ptr make_shared bitset deque \
        queue priority_queue complex";
    NAMES.split_whitespace().any(|listed| listed == name)
}

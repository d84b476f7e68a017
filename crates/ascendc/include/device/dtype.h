// The element types, as natives take them. Host code has it too, so it declares no namespace.
#pragma once

enum class __asc_dtype : unsigned char { kBool, kI8, kU8, kI16, kU16, kI32, kU32, kI64, kU64, kF16, kBf16, kF32 };

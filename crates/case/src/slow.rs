//! Why a kernel is slow.

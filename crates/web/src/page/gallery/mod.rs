//! The gallery of common mistakes.

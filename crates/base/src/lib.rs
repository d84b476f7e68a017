//! The types that every part of ascope shares: tensors, locations, findings and timings.
//!
//! Whatever ascope has to say is a variant of an enum, declared with [`findings!`] or
//! [`messages!`] beside the code that detects it. Its words are in that crate's `locales/`.

mod core;
mod diagnostic;
mod dtype;
mod facts;
mod finding;
mod lang;
pub mod limits;
mod macros;
mod message;
mod printable;
mod progress;
mod reduce_order;
mod scalar_feature;
pub mod slow;
mod source;
mod stop;
mod template;
mod tensor;
mod timeline;
mod timing;

pub use self::core::{CoreId, CoreKind, Pipe};
pub use self::diagnostic::Diagnostic;
pub use self::dtype::{DType, NumberClass};
pub use self::facts::{Bytes, Count, Fact, List, Quoted, byte_size, grouped, quoted};
pub use self::finding::{Code, Finding, Remedy, Review, Severity};
pub use self::lang::{Lang, Text};
pub use self::message::{Message, Phrase};
#[doc(hidden)]
pub use self::message::{Wording, assert_worded};
pub use self::printable::{is_unprintable, printable};
pub use self::progress::{Progress, Stage};
pub use self::reduce_order::ReduceOrder;
pub use self::scalar_feature::ScalarFeature;
pub use self::source::{Location, SourceFile};
pub use self::stop::Stop;
pub use self::template::fill;
pub use self::tensor::{Shape, Tensor, TensorSpec};
pub use self::timeline::{Activity, Span, TimelineQuery, Wait};
pub use self::timing::{Bound, CoreLoad, LaunchReport, LineCost, Roof, TilingStep, Timing};

catalogue!("locales");

//! Plain data shared by the page, the command line and the engine.
//!
//! A [`Draft`] is a case as text, from a form, a command line or a [`link`]. A [`Catalog`]
//! resolves it into a [`Case`], which fixes everything about a run. The run gives a [`Report`].

mod accuracy;
pub mod advice;
mod case;
mod catalog;
mod curve;
mod diagnostic;
mod draft;
mod expected;
pub mod field;
pub mod judge;
pub mod limits;
pub mod link;
pub mod memory;
mod message;
pub mod mismatch;
pub mod parse;
mod report;
mod resolve;
pub mod slow;
pub mod source;
pub mod sweep;
mod tensor;
mod timeline;
mod timing;

pub use accuracy::{Accuracy, ElementError, ErrorMap, MapCell, Tolerance, UlpBin};
pub use case::{Case, Data, Pattern, Value};
pub use catalog::{Catalog, DeviceInfo, OperatorInfo, ParamInfo, ParamKind, VariantInfo};
pub use curve::{Curve, CurveAxis, CurveBin};
pub use diagnostic::{Code, Diagnostic, Location, Severity};
pub use draft::Draft;
pub use expected::Expected;
pub use message::{Lang, Message, Text, byte_size, grouped};
pub use report::{Output, Progress, Report, SourceFile, Stage, Status, Writer};
pub use resolve::FieldError;
pub use source::{Source, SourceInfo};
pub use tensor::{DType, Shape, Tensor, TensorSpec};
pub use timeline::{Activity, Span, TimelineQuery, Wait};
pub use timing::{CoreKind, CoreLoad, LaunchReport, LineCost, Pipe, Roof, TilingStep, Timing};

rust_i18n::i18n!("locales");

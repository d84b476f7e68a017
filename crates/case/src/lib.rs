//! Requests and reports, as plain data that the page, the command line and the engine share.
//!
//! A [`Draft`] is a case as text, from a form, a command line or a [`link`]. A [`Catalog`]
//! resolves it into a [`Case`], which fixes everything about a run. The run gives a [`Report`].

mod accuracy;
pub mod advice;
mod case;
mod catalog;
mod contest;
mod curve;
pub mod description;
mod draft;
mod expected;
pub mod field;
mod headline;
pub mod judge;
pub mod link;
pub mod memory;
pub mod mismatch;
pub mod parse;
mod report;
mod resolve;
pub mod saved;
pub mod source;
mod subject;
pub mod sweep;
mod value;

// Requests and reports are made of these.
pub use ascope_base::*;

pub use accuracy::{
    Accuracy, ElementError, ErrorMap, MapCell, Tolerance, ToleranceSetting, UlpBin,
};
pub use case::Case;
pub use catalog::{Catalog, DeviceInfo, OperatorInfo, ParamInfo, ParamKind, VariantInfo};
pub use curve::{Curve, CurveAxis, CurveBin};
pub use description::Description;
pub use draft::Draft;
pub use expected::{Expected, ExpectedPart};
pub use field::FieldError;
pub use report::{Output, Report, SelfCheck, Status, Writer};
pub use resolve::UnknownField;
pub use source::Source;
pub use subject::{BuiltIn, Subject};
pub use value::{Data, Pattern, TensorFileError, Value};

ascope_base::catalogue!("locales");

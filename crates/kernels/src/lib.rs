//! The built-in operators. Each is a folder, and a line in [`OPERATORS`].

mod abs;
mod add;
mod batch_matmul;
mod describe;
mod elementwise;
mod logsumexp;
mod matrix;
mod operator;
mod reduce;
mod reduction;
mod rows;
mod spence;

use ascope_case::{Lang, Text};

pub use self::operator::{Comparison, Operator, Program, Signature, Source, Workload};
pub use self::reduce::advisor;

/// The default is the first.
pub static OPERATORS: &[&dyn Operator] = &[
    &logsumexp::LogSumExp,
    &add::Add,
    &abs::Abs,
    &spence::Spence,
    &reduce::Reduce,
    &batch_matmul::BatchMatmul,
];

ascope_base::catalogue!("locales");

fn words(key: &str) -> Text {
    let text = |lang: Lang| rust_i18n::t!(key, locale = lang.code()).into_owned();
    Text {
        en: text(Lang::En),
        zh: text(Lang::Zh),
    }
}

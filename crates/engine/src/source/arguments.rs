//! The rows for an operator's attributes and a kernel's scalar arguments.

use ascope_ascendc::host::Value;
use ascope_case::description::{ArgumentInfo, ArgumentKind};
use ascope_case::{Message, field};

use super::binder::{Binder, BindingError};
use crate::expect::Argument;

impl Binder<'_> {
    /// `check` refuses a value that the source's type cannot hold. None leaves an error in the description.
    pub fn add_argument(
        &mut self,
        name: &str,
        kind: ArgumentKind,
        default: Option<String>,
        check: impl FnOnce(&Value) -> Result<(), Message>,
    ) -> Option<Value> {
        let text = self.source.arguments.get(name).cloned().or(default);
        self.description.arguments.push(ArgumentInfo {
            name: name.to_owned(),
            kind,
            value: text.clone(),
        });
        let missing = || {
            BindingError::NoValue {
                name: name.to_owned(),
            }
            .into()
        };
        let value = text
            .ok_or_else(missing)
            .and_then(|text| Value::parse(kind, &text));
        let value = value.and_then(|value| check(&value).map(|()| value));
        let value = value
            .map_err(|message| self.fail(field::argument(name), message))
            .ok()?;
        let argument = match (&value, value.numbers().unwrap_or_default()) {
            (Value::Text(text), _) => Argument::Text(text.clone()),
            (_, numbers) if kind.is_list() => Argument::List(numbers),
            (_, numbers) => Argument::Number(numbers[0]),
        };
        self.values.arguments.insert(name.to_owned(), argument);
        Some(value)
    }
}

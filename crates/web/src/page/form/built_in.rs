//! The form of a built-in operator. Its rows are those that the catalogue lists.

use ascope_case::{
    DType, FieldError, Lang, OperatorInfo, ParamInfo, UnknownField, VariantInfo, field, parse,
};
use yew::prelude::*;

use super::brief::{BriefField, Control};
use super::controls::Controls;
use super::data::{self, DataChoices};
use super::files::{self, FilePicker};
use super::{Layout, Props, expected, params, settings};
use crate::choices::Choice;
use crate::editor::Editor;
use crate::example::ExampleButton;
use crate::format;
use crate::widgets::{Icon, icon};
use crate::words::say;

pub struct BuiltInForm<'a> {
    pub editor: &'a Editor,
    pub operator: &'a OperatorInfo,
    pub variant: &'a VariantInfo,
}

impl<'a> Layout<'a> for BuiltInForm<'a> {
    fn groups(&self, form: Controls, props: &Props) -> Html {
        let Self {
            editor,
            operator,
            variant,
        } = *self;
        let picker = FilePicker {
            on_file: &props.on_file,
            takes_raw: false,
        };
        // A link may check an output against something other than the operator's reference.
        let outputs = operator.outputs.iter();
        let checked = outputs.filter(|name| editor.draft.get(&field::expect(name)).is_some());
        html! {
            <>
                <div class="form-group">
                    { self.kernel(form) }{ params::knobs(form, operator, &variant.name) }{ example(form) }
                </div>
                <div class="form-group">{ params::of_operator(form, operator) }</div>
                <div class="form-group">{ self.inputs(form, picker) }{ data::seed(form) }</div>
                <div class="form-group">{ settings::device(form, variant.parallel) }</div>
                <div class="form-group">
                    { for checked.map(|name| expected::control(form, name, picker)) }
                    { settings::checking(form, &self.default_tolerance()) }
                </div>
            </>
        }
    }

    fn outline(&self) -> Vec<String> {
        let shape = parse::shape(self.editor.param_text(field::SHAPE));
        let shape = shape.map(|shape| shape.to_string()).unwrap_or_default();
        let tensor = self.editor.param_text(field::DTYPE).to_owned() + &shape;
        vec![
            self.operator.title.clone(),
            self.variant.name.clone(),
            tensor,
        ]
    }

    /// The page resolves the draft itself, so these messages are still typed.
    fn is_stray(&self, error: &FieldError) -> bool {
        error.message.phrase::<UnknownField>().is_some()
    }

    fn brief_fields(&self, lang: Lang) -> Vec<BriefField<'a>> {
        let (operator, variant) = (self.operator, &self.variant.name);
        let variants = Control::Menu(
            operator.variants.iter().map(|it| &it.name).collect(),
            variant,
        );
        let mut fields = vec![BriefField::new(
            field::VARIANT,
            say!(lang, "form.variant"),
            variants,
        )];
        for info in operator.params.iter().filter(|it| it.applies_to(variant)) {
            let label = info.label.get(lang).to_owned();
            fields.push(BriefField::new(&info.field(), label, Control::Param(info)));
        }
        for name in &operator.inputs {
            let label = say!(lang, "embed.data-of", name = name);
            fields.push(BriefField::text(&field::input(name), label, &operator.data));
        }
        fields
    }

    fn hidden_fields(&self) -> Option<Vec<String>> {
        let params = self.operator.params.iter();
        let of_other_variants = params.filter(|it| !it.applies_to(&self.variant.name));
        Some(of_other_variants.map(ParamInfo::field).collect())
    }
}

impl BuiltInForm<'_> {
    fn kernel(&self, form: Controls) -> Html {
        let Self {
            editor,
            operator,
            variant,
        } = *self;
        let lang = form.lang;
        let operators = editor.catalog.operators.iter();
        let operators = operators.map(|info| Choice::new(&info.name, info.title.clone()));
        let variants = operator.variants.iter();
        let variants = variants.map(|info| Choice::named(&info.name).about(info.summary.get(lang)));
        let field = form.field(field::OPERATOR, say!(lang, "form.operator"));
        let chosen = form.unless_bad(field::OPERATOR, &operator.name);
        let menu = field.menu(operators.collect(), chosen);
        let of_variant = form.field(field::VARIANT, say!(lang, "form.variant"));
        let of_variant = of_variant.hint(variant.summary.get(lang));
        html! {
            <>
                { field.hint(operator.summary.get(lang)).group(menu) }
                { params::choices_or_menu(of_variant, variants.collect(), &variant.name, false) }
            </>
        }
    }

    fn inputs(&self, form: Controls, picker: FilePicker) -> Html {
        let inputs = &self.operator.inputs;
        let shown = inputs.iter().filter(|it| !is_left_out(self.editor, it));
        let controls = shown.map(|input| {
            let choices = DataChoices {
                input,
                default: self.operator.data.clone(),
                unset: None,
                others: Vec::new(),
                is_crowded: inputs.len() > 1,
                is_in_card: false,
            };
            files::target(form, input, data::control(form, choices, picker))
        });
        controls.collect()
    }

    fn default_tolerance(&self) -> String {
        let chosen = parse::dtype(self.editor.param_text(field::DTYPE));
        let dtype = self.operator.output_dtype.or(chosen).unwrap_or(DType::F32);
        format::significant(dtype.default_tolerance(), 3)
    }
}

fn example(Controls { editor, lang }: Controls) -> Html {
    let like = editor.job.is_ok().then(|| editor.draft.clone());
    html! {
        <ExampleButton editor={editor.dispatcher()} {like}>
            { icon(Icon::Code) }{ say!(lang, "example.edit") }
        </ExampleButton>
    }
}

/// An optional input has a parameter of its own name, which can be `none`.
fn is_left_out(editor: &Editor, input: &str) -> bool {
    let needs_attention =
        editor.error(&field::input(input)).is_some() || editor.pending_files.contains_key(input);
    editor.choice(&field::param(input)) == "none" && !needs_attention
}

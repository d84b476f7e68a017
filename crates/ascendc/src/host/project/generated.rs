//! The text that the toolkit generates for a kernel from its host code.

use std::collections::BTreeMap;
use std::fmt::Write;

use ascope_base::DType;
use ascope_lang::TypeInfo;

use super::Project;
use super::context::ContextOutputs;
use super::template_key::{self, TemplateParam};
use crate::host::types;

impl Project {
    /// The tiling structs, the tiling key and each tensor's type.
    pub(super) fn generated_header(
        &self,
        tiling: &ContextOutputs,
        dtypes: &BTreeMap<String, DType>,
    ) -> String {
        let mut text =
            "#include <cstdint>\n#include \"kernel_tiling/kernel_tiling.h\"\n".to_owned();
        let (registry, name) = (&self.codes[0].registry, &self.operator.name);
        let program = self.codes[0].machine.program();
        let mut structs = Structs {
            own: &registry.tiling_classes,
            written: Vec::new(),
            text: &mut text,
        };
        let registered = registry.registered_classes.values();
        let registered = registered.filter_map(|class| program.class(class));
        registered
            .chain(&tiling.layout)
            .for_each(|class| structs.declare(class));

        let saved = match &tiling.layout {
            Some(TypeInfo::Class { name, .. }) if registry.tiling_classes.contains(name) => {
                Some(name)
            }
            _ => None,
        };
        let operators = [format!("{name}_{}", tiling.key), name.clone()];
        let mut classes = operators
            .iter()
            .filter_map(|key| registry.registered_classes.get(key));
        if let Some(class) = classes.next().or(saved) {
            text += &format!("using __asc_tiling_data = {class};\n");
        }
        text += &format!("#define TILING_KEY_VAR {}UL\n", tiling.key);
        let declared = self.operator.params.iter().rev();
        let declared: BTreeMap<_, _> = declared
            .filter_map(|it| Some((it.declared_name(), dtypes.get(&it.name)?)))
            .collect();
        for (name, dtype) in declared {
            text += &types::tensor_macros(name, *dtype);
        }
        // Kernels compare ORIG_DTYPE_X with these in #if.
        for (_, _, code, name) in types::TYPES {
            text += &format!("#define {name} {code}\n");
        }
        text
    }

    /// A launch of the instance that the tiling key stands for.
    pub(super) fn instance_launcher(&self, key: u64) -> Option<String> {
        let params = &self.codes[0].registry.template_params;
        let argument = |(value, param): (u64, &TemplateParam)| match types::from_code(value) {
            Some(dtype) if param.is_type => types::dtype_spelling(dtype).to_owned(),
            _ => value.to_string(),
        };
        let values = template_key::decode(params, key)?.into_iter();
        let chosen: Vec<_> = values.zip(params).map(argument).collect();
        let kernel = heck::AsSnakeCase(&self.operator.name);
        let tensors = (self.operator.declared(false)).chain(self.operator.declared(true));
        let nulls = vec!["nullptr"; tensors.count() + 2].join(", ");
        (!chosen.is_empty()).then(|| {
            let launch = format!(
                "{kernel}<{}><<<1, nullptr, nullptr>>>({nulls});",
                chosen.join(", ")
            );
            format!("__attribute__((export)) void {INSTANCE_LAUNCHER}() {{ {launch} }}\n")
        })
    }
}

pub(super) const INSTANCE_LAUNCHER: &str = "__host_launch_instance";

/// Writes plain structs with the layout of the host's classes.
struct Structs<'a> {
    /// Any other class is the library's, which the kernel has as well.
    own: &'a [String],
    written: Vec<String>,
    text: &'a mut String,
}

impl Structs<'_> {
    fn declare(&mut self, ty: &TypeInfo) {
        match ty {
            TypeInfo::Array(element, _) => self.declare(element),
            TypeInfo::Class { name, fields, .. }
                if self.own.contains(name) && !self.written.contains(name) =>
            {
                self.written.push(name.clone());
                let mut body = String::new();
                for field in fields {
                    self.declare(&field.ty);
                    let _ = writeln!(body, "    {};", declaration(&field.ty, field.name.clone()));
                }
                *self.text += &format!("struct {name} {{\n{body}}};\n");
            }
            _ => {}
        }
    }
}

fn declaration(ty: &TypeInfo, declarator: String) -> String {
    match ty {
        TypeInfo::Array(element, count) => declaration(element, format!("{declarator}[{count}]")),
        TypeInfo::Scalar(scalar) => format!("{} {declarator}", types::spelling(*scalar)),
        TypeInfo::Class { name, .. } => format!("{name} {declarator}"),
        _ => format!("void* {declarator}"),
    }
}

//! Where the parts of a class lie. It is worked out when an object is first needed.

use super::class::{Class, Needs};
use super::lazy::Progress;
use super::types::{Kind, Type};
use super::{Checker, ClassId};
use crate::error::{Result, Span, attempt};
use crate::syntax::{Attribute, CONSTRUCTOR, DESTRUCTOR, Decl, Initializer};

impl Checker<'_> {
    /// The class with its layout.
    pub(super) fn complete(&mut self, id: ClassId, span: Span) -> Result<&Class> {
        match (
            &self.classes[id.index()].layout,
            &self.classes[id.index()].members,
        ) {
            (Progress::Done, _) => return Ok(&self.classes[id.index()]),
            (Progress::Failed(error), _) => return Err(error.clone()),
            (Progress::Running, _) | (_, Progress::Running) => {
                return Err(self.incomplete_type(self.classes[id.index()].ty, span));
            }
            _ => {}
        }
        self.nested(span, |checker| checker.declare_members(id))?;
        self.classes[id.index()].layout = Progress::Running;
        let scope = self.classes[id.index()].scope;
        let laid_out = self.nested(span, |checker| {
            checker.within(scope, |checker| checker.lay_out(id, span))
        });
        self.classes[id.index()].layout = Progress::after(&laid_out);
        laid_out?;

        let syntax = self.classes[id.index()].syntax.clone();
        for member in syntax
            .iter()
            .flat_map(|syntax| syntax.members.iter().flatten())
        {
            if let Decl::StaticAssert(test, text) = member {
                let held = self.within(scope, |checker| checker.static_assert(test, text));
                self.recover(held)?;
            }
        }
        Ok(&self.classes[id.index()])
    }

    pub(super) fn lay_out(&mut self, id: ClassId, span: Span) -> Result<()> {
        let class = &self.classes[id.index()];
        let mut needs = Needs {
            construction: !class.is_aggregate(),
            copying: class.has_own_copy(CONSTRUCTOR),
            assignment: class.has_own_copy("operator="),
            destruction: class.written(DESTRUCTOR).next().is_some(),
        };
        let attributes = class
            .syntax
            .as_ref()
            .map(|syntax| syntax.attributes.clone())
            .unwrap_or_default();
        let is_packed = attributes
            .iter()
            .any(|attribute| &*attribute.name == "packed");
        let packing = class
            .syntax
            .as_ref()
            .map(|syntax| u64::from(syntax.packing))
            .filter(|bytes| bytes.is_power_of_two());
        let (is_union, mut bases, mut fields) =
            (class.is_union(), class.bases.clone(), class.fields.clone());
        let (mut size, mut alignment) = (0u64, self.asked_alignment(&attributes)?);
        let mut place = |checker: &mut Self, ty: Type, least: u64, is_base: bool| {
            let (mut own_size, own_alignment) = checker.layout(ty, span)?;
            let part = checker.needs(ty);
            needs.construction |= part.construction;
            needs.copying |= part.copying;
            needs.assignment |= part.assignment;
            needs.destruction |= part.destruction;
            if is_base && checker.is_empty_class(ty) {
                own_size = 0;
            }
            let own_alignment = if is_packed {
                least
            } else {
                own_alignment.max(least).min(packing.unwrap_or(u64::MAX))
            };
            let offset = if is_union {
                0
            } else {
                size.next_multiple_of(own_alignment)
            };
            (size, alignment) = (size.max(offset + own_size), alignment.max(own_alignment));
            Ok(offset)
        };
        for (base, offset) in &mut bases {
            *offset = place(self, self.classes[base.index()].ty, 1, true)?;
        }
        let mut has_defaults = false;
        for field in &mut fields {
            let mut least = 1;
            if let Some(syntax) = &field.syntax {
                field.ty = self.resolve(&syntax.ty, syntax.name.span)?;
                least = self.asked_alignment(&syntax.specifiers.attributes)?;
                has_defaults |= !matches!(syntax.initializer, Initializer::None);
            }
            field.offset = place(self, field.ty, least, false)?;
        }
        needs.construction |= has_defaults;
        let class = &mut self.classes[id.index()];
        (class.bases, class.fields, class.needs) = (bases, fields, needs);
        (class.size, class.alignment) = (size.max(1).next_multiple_of(alignment), alignment);
        Ok(())
    }

    fn asked_alignment(&mut self, attributes: &[Attribute]) -> Result<u64> {
        let asked = attributes
            .iter()
            .filter(|attribute| matches!(&*attribute.name, "alignas" | "aligned"));
        let mut alignment = 1;
        for value in asked.flat_map(|attribute| &attribute.arguments) {
            alignment = self.integer_constant(value)?.clamp(alignment, 4096);
        }
        Ok(alignment)
    }

    pub(super) fn is_empty_class(&self, ty: Type) -> bool {
        self.class_of(ty)
            .map(|class| &self.classes[class.index()])
            .is_some_and(|class| {
                class.fields.is_empty()
                    && class.size == 1
                    && class
                        .bases
                        .iter()
                        .all(|(base, _)| self.classes[base.index()].fields.is_empty())
            })
    }

    /// Of a complete type.
    pub(super) fn needs(&self, ty: Type) -> Needs {
        match *self.kind(ty) {
            Kind::Class(class) => self.classes[class.index()].needs,
            Kind::Array(element, _) => self.needs(element),
            _ => Needs::default(),
        }
    }

    /// Where `part` lies in `whole`, if it is that class, a base of it or an anonymous member.
    pub(super) fn offset_within(&mut self, whole: ClassId, part: ClassId) -> Result<Option<u64>> {
        if whole == part {
            return Ok(Some(0));
        }
        let span = self.origin;
        let Some(class) = attempt(self.complete(whole, span))? else {
            return Ok(None);
        };
        let mut inner = class.bases.clone();
        let anonymous: Vec<_> = class
            .fields
            .iter()
            .filter(|field| field.name.is_empty())
            .cloned()
            .collect();
        inner.extend(
            anonymous
                .iter()
                .filter_map(|field| Some((self.class_of(field.ty)?, field.offset))),
        );
        for (class, offset) in inner {
            if let Some(more) = self.nested(span, |checker| checker.offset_within(class, part))? {
                return Ok(Some(offset + more));
            }
        }
        Ok(None)
    }
}

//! Compares what bindings expect with what the compiler makes of the headers. Only tests use it.

use std::collections::BTreeSet;

use ascope_lang::{Field, NativeInfo, Scalar, TypeInfo};

/// A C++ type, as a binding decodes it.
#[derive(Clone, Debug)]
pub enum Expected {
    Void,
    Scalar(Scalar),
    Pointer(Box<Self>),
    Array(Box<Self>, u64),
    Class {
        name: &'static str,
        stride: u64,
        fields: Vec<ExpectedField>,
        unread: Vec<&'static str>,
    },
    /// The name of an empty base, how a class that derives from it is spelled, and that class.
    Derived(&'static str, &'static str, Box<Self>),
    Enum {
        name: &'static str,
        bytes: usize,
        enumerators: Vec<(String, i64)>,
        coverage: Coverage,
    },
    /// Several parameters in a row.
    Group(Vec<(&'static str, Self)>),
}

#[derive(Clone, Debug)]
pub struct ExpectedField {
    pub name: &'static str,
    pub offset: u64,
    pub ty: Expected,
}

/// How the enumerators that a binding knows compare with those of the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Exact,
    /// It has one meaning for all the others.
    Subset,
    /// It decodes by a rule, which allows more than the header has.
    Superset,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub params: Vec<(&'static str, Expected)>,
    pub result: Expected,
}

/// Every way in which the bindings and the prototypes differ.
///
/// `layout_of` asks the compiler about a class, by its spelling.
pub fn mismatches(
    bindings: &[(String, Signature)],
    prototypes: &[NativeInfo],
    layout_of: &dyn Fn(&str) -> TypeInfo,
) -> Vec<String> {
    let mut comparison = Comparison {
        layout_of,
        found: BTreeSet::new(),
    };
    for prototype in prototypes {
        if !bindings.iter().any(|(name, _)| *name == prototype.name) {
            comparison.note(&prototype.name, "has no binding");
        }
    }
    for (name, signature) in bindings {
        let mut declared = prototypes.iter().filter(|it| it.name == *name).peekable();
        if declared.peek().is_none() {
            comparison.note(name, "has no prototype");
        }
        declared.for_each(|prototype| comparison.function(signature, prototype));
    }
    comparison.found.into_iter().collect()
}

struct Comparison<'a> {
    layout_of: &'a dyn Fn(&str) -> TypeInfo,
    found: BTreeSet<String>,
}

impl Comparison<'_> {
    fn note(&mut self, place: &str, mismatch: impl AsRef<str>) {
        self.found.insert(format!("{place} {}", mismatch.as_ref()));
    }

    fn function(&mut self, signature: &Signature, prototype: &NativeInfo) {
        let (function, params) = (&prototype.name, flattened(&signature.params));
        let place = format!("{function}: the result");
        self.compare(&place, &signature.result, &prototype.result);
        if params.len() != prototype.params.len() {
            let (declared, decoded) = (prototype.params.len(), params.len());
            let counts = format!("has {declared} parameters, and its binding {decoded}");
            return self.note(function, counts);
        }
        for ((path, expected), (name, ty)) in params.iter().zip(&prototype.params) {
            let place = format!("{function}: {name}");
            if !(0..path.len()).any(|start| is_same_name(&path[start..].concat(), name)) {
                self.note(&place, format!("is bound as {}", path.join(".")));
            }
            self.compare(&place, expected, ty);
        }
    }

    fn compare(&mut self, place: &str, expected: &Expected, ty: &TypeInfo) {
        match (expected, ty) {
            (Expected::Void, TypeInfo::Void) => {}
            (Expected::Scalar(own), TypeInfo::Scalar(scalar)) if own == scalar => {}
            (Expected::Pointer(own), TypeInfo::Pointer(target)) => self.compare(place, own, target),
            (Expected::Array(own, length), TypeInfo::Array(element, count)) if length == count => {
                self.compare(place, own, element);
            }
            (Expected::Derived(base, spelling, own), TypeInfo::Class { name, .. })
                if base == name =>
            {
                self.compare(place, own, &(self.layout_of)(spelling));
            }
            (
                Expected::Class {
                    name: own,
                    stride,
                    fields: read,
                    unread,
                },
                TypeInfo::Class { name, size, fields },
            ) if is_same_name(own, name) => {
                self.fields(name, read, unread, fields);
                if unread.is_empty() && stride != size {
                    self.note(
                        name,
                        format!("has {size} bytes, and is bound with {stride}"),
                    );
                }
            }
            (
                Expected::Enum {
                    name: own,
                    bytes,
                    enumerators: known,
                    coverage,
                },
                TypeInfo::Enum {
                    name,
                    scalar,
                    enumerators,
                },
            ) if own == name && *bytes == scalar.size() as usize => {
                self.enumerators(name, known, *coverage, enumerators);
            }
            _ => self.note(place, format!("is {ty:?}, and is bound as {expected:?}")),
        }
    }

    fn fields(&mut self, class: &str, read: &[ExpectedField], unread: &[&str], all: &[Field]) {
        let find = |name| all.iter().find(|field| is_same_name(name, &field.name));
        for own in read {
            let place = format!("{class}::{}", own.name);
            match find(own.name) {
                None => self.note(&place, "is not declared"),
                Some(Field { offset, .. }) if *offset != own.offset => {
                    self.note(
                        &place,
                        format!("is at {offset}, and is read at {}", own.offset),
                    );
                }
                Some(field) => self.compare(&place, &own.ty, &field.ty),
            }
        }
        for name in unread.iter().filter(|name| find(name).is_none()) {
            self.note(&format!("{class}::{name}"), "is not declared");
        }
        // The members of a union share an offset, so one stands for all.
        let names = read
            .iter()
            .map(|own| own.name)
            .chain(unread.iter().copied());
        let covered: Vec<_> = names.filter_map(find).map(|field| field.offset).collect();
        for field in all.iter().filter(|field| !covered.contains(&field.offset)) {
            self.note(&format!("{class}::{}", field.name), "is not bound");
        }
    }

    fn enumerators(
        &mut self,
        owner: &str,
        known: &[(String, i64)],
        coverage: Coverage,
        all: &[(String, i64)],
    ) {
        let value_in =
            |list: &[(String, i64)], name: &str| list.iter().find(|it| it.0 == name).map(|it| it.1);
        for (name, own) in known {
            let place = format!("{owner}::{name}");
            match value_in(all, name) {
                None if coverage != Coverage::Superset => self.note(&place, "is not declared"),
                Some(value) if value != *own => {
                    self.note(&place, format!("is {value}, and is bound as {own}"));
                }
                _ => {}
            }
        }
        let is_known = |name: &str| value_in(known, name).is_some();
        for (name, value) in all {
            // An alias is covered by the enumerator that it repeats.
            let is_covered = all.iter().any(|it| it.1 == *value && is_known(&it.0));
            if !is_covered && coverage != Coverage::Subset {
                self.note(&format!("{owner}::{name}"), "is not bound");
            }
        }
    }
}

/// Each of the prototype's parameters, with the names of the groups that it is in and its own.
fn flattened<'a>(params: &'a [(&'static str, Expected)]) -> Vec<(Vec<&'static str>, &'a Expected)> {
    let mut flat = Vec::new();
    for (name, expected) in params {
        let members = match expected {
            Expected::Group(members) => flattened(members),
            _ => vec![(Vec::new(), expected)],
        };
        for (mut path, expected) in members {
            path.insert(0, name);
            flat.push((path, expected));
        }
    }
    flat
}

/// As `dst_rep_stride` and `dstRepStride` are.
fn is_same_name(rust: &str, cpp: &str) -> bool {
    let letters = |name: &str| name.replace('_', "").to_ascii_lowercase();
    letters(rust) == letters(cpp)
}

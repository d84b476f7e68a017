//! The built-in binary operators on numbers and pointers ([expr.mul] to [expr.or]).

use super::Checker;
use super::rank::integral_promotion;
use super::types::Type;
use super::value::Value;
use crate::Scalar;
use crate::error::{Result, Span, attempt};
use crate::ir::Node;
use crate::scalar::Binary;
use crate::syntax::{Operator, spelling};

/// The usual arithmetic conversions [expr.arith.conv], by the order of [`Scalar`]'s variants. Two
/// different 16-bit floats meet in `float`.
pub fn common_type(a: Scalar, b: Scalar) -> Scalar {
    match (integral_promotion(a), integral_promotion(b)) {
        (Scalar::F16, Scalar::Bf16) | (Scalar::Bf16, Scalar::F16) => Scalar::F32,
        (a, b) if a as u8 > b as u8 => a,
        (_, b) => b,
    }
}

impl Checker<'_> {
    pub(super) fn builtin_binary(
        &mut self,
        op: Binary,
        left: Value,
        right: Value,
        span: Span,
    ) -> Result<Value> {
        let error = |checker: &Self, types: [Type; 2]| {
            checker.invalid_operands(spelling(Operator::Arithmetic(op)), &types, span)
        };
        let (written, has_zero) = ([left.ty, right.ty], left.is_zero() || right.is_zero());
        let operands = self
            .builtin_operand(left)
            .and_then(|left| Ok((left, self.builtin_operand(right)?)));
        let ((a_type, a), (b_type, b)) = attempt(operands)?.ok_or_else(|| error(self, written))?;
        let (Some(a_scalar), Some(b_scalar)) = (self.arithmetic(a_type), self.arithmetic(b_type))
        else {
            let result = self.pointer_binary(op, (a_type, a), (b_type, b), has_zero, span)?;
            return result.ok_or_else(|| error(self, written));
        };
        let is_shift = matches!(op, Binary::Shl | Binary::Shr);
        let scalar = if is_shift {
            integral_promotion(a_scalar)
        } else {
            common_type(a_scalar, b_scalar)
        };
        if (scalar.is_float() || b_scalar.is_float())
            && !op.is_comparison()
            && op as u8 > Binary::Div as u8
        {
            return Err(error(self, written));
        }
        let node = Node::binary(
            op,
            scalar,
            a.convert(a_scalar, scalar),
            if is_shift {
                b
            } else {
                b.convert(b_scalar, scalar)
            },
        );
        Ok(Value::prvalue(
            if op.is_comparison() {
                Type::BOOL
            } else {
                Type::of(scalar)
            },
            node,
            span,
        ))
    }

    /// Pointer arithmetic [expr.add] and comparison [expr.rel]. Any two pointers compare, and
    /// `void` has a size of 1, as in GCC.
    fn pointer_binary(
        &mut self,
        op: Binary,
        a: (Type, Node),
        b: (Type, Node),
        has_zero: bool,
        span: Span,
    ) -> Result<Option<Value>> {
        let is_integer = |ty| self.arithmetic(ty).is_some_and(|scalar| !scalar.is_float());
        let ((pointer, address), (other, operand)) = if op == Binary::Add && is_integer(a.0) {
            (b, a)
        } else {
            (a, b)
        };
        if op.is_comparison() {
            let is_fit = has_zero
                || self
                    .arithmetic(pointer)
                    .or(self.arithmetic(other))
                    .is_none();
            return Ok(is_fit.then(|| {
                Value::prvalue(
                    Type::BOOL,
                    Node::binary(op, Scalar::U64, address, operand),
                    span,
                )
            }));
        }
        let moves = is_integer(other) && matches!(op, Binary::Add | Binary::Sub);
        let Some(pointee) = self.pointee(pointer) else {
            return Ok(None);
        };
        let size = if pointee.is_void() {
            1
        } else {
            self.size_of(pointee, span)?
        };
        let scale = |op, node| {
            if size == 1 {
                node
            } else {
                Node::binary(op, Scalar::I64, node, Node::Constant(size))
            }
        };
        Ok(if moves {
            let moved = match operand {
                _ if op == Binary::Sub => {
                    Node::binary(op, Scalar::U64, address, scale(Binary::Mul, operand))
                }
                Node::Constant(count) => address.offset(count.wrapping_mul(size)),
                _ => Node::Index(Box::new([address, operand]), size as u32),
            };
            Some(Value::prvalue(pointer, moved, span))
        } else {
            let is_difference = op == Binary::Sub
                && self.pointee(other).map(Type::unqualified) == Some(pointee.unqualified());
            is_difference.then(|| {
                Value::prvalue(
                    Type::DIFFERENCE,
                    scale(Binary::Div, Node::binary(op, Scalar::I64, address, operand)),
                    span,
                )
            })
        })
    }
}

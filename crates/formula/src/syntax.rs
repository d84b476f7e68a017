//! The tree of a formula. Operators and methods are calls, under NumPy's names for them.

use ascope_base::messages;

use crate::error::{Span, located_messages};

located_messages! {
    /// Text that is not an expression.
    pub enum SyntaxError {
        TooDeep { max: usize } = "formula.too-deep";
        UnexpectedEnd = "formula.unfinished";
        UnexpectedToken = "formula.unexpected";
        UnclosedBracket = "formula.unclosed";
        Assignment = "formula.assignment";
        Caret = "formula.caret";
        ChainedComparison = "formula.chained";
        MalformedNumber = "formula.number";
    }
}

messages! {
    pub enum LengthError {
        Blank = "formula.blank";
        TooLong { max: usize } = "formula.too-long";
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Number(f64),
    Name(String),
    /// A quoted string, or a name in a module such as `np.float32`.
    String(String),
    None,
    Ellipsis,
    /// A list or a tuple.
    List(Vec<Expr>),
    /// Start, stop and step, with [`ExprKind::None`] for those left out.
    Slice(Box<[Expr; 3]>),
    Index(Box<Expr>, Vec<Expr>),
    Call(Call),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub function: String,
    /// Whether it is spelled as PyTorch's, whose defaults differ from NumPy's in a few places.
    pub torch: bool,
    pub positional: Vec<Expr>,
    pub keywords: Vec<(String, Expr)>,
}

impl Call {
    pub fn new(function: &str, positional: Vec<Expr>) -> Self {
        Self {
            function: function.to_owned(),
            torch: false,
            positional,
            keywords: Vec::new(),
        }
    }
}

impl Expr {
    pub fn depth(&self) -> usize {
        let below = self.children().into_iter().map(Self::depth).max();
        1 + below.unwrap_or(0)
    }

    pub fn collect_names<'a>(&'a self, names: &mut Vec<&'a str>) {
        if let ExprKind::Name(name) = &self.kind
            && !names.contains(&name.as_str())
        {
            names.push(name);
        }
        for child in self.children() {
            child.collect_names(names);
        }
    }

    /// Within a `where`, the author has seen to the zeros.
    pub fn divides_by(&self, name: &str) -> bool {
        const DIVISIONS: [&str; 7] = [
            "divide",
            "div",
            "true_divide",
            "floor_divide",
            "remainder",
            "mod",
            "fmod",
        ];
        let is_own_divisor = match &self.kind {
            ExprKind::Call(call) if call.function == "where" => return false,
            ExprKind::Call(call) if DIVISIONS.contains(&call.function.as_str()) => {
                (call.positional.get(1)).is_some_and(|divisor| divisor.keeps_zeros_of(name))
            }
            _ => false,
        };
        is_own_divisor || self.children().into_iter().any(|it| it.divides_by(name))
    }

    /// Whether it is that name, perhaps indexed, cast or reshaped, or a multiple of it.
    fn keeps_zeros_of(&self, name: &str) -> bool {
        const KEEPING: &str = "astype to cast float double half int long float32 float64 int32 int64 \
            reshape view broadcast_to expand unsqueeze transpose abs negative multiply";
        match &self.kind {
            ExprKind::Name(own) => own == name,
            ExprKind::Index(base, _) => base.keeps_zeros_of(name),
            ExprKind::Call(call) if KEEPING.split(' ').any(|it| it == call.function) => {
                call.positional.iter().any(|it| it.keeps_zeros_of(name))
            }
            _ => false,
        }
    }

    fn children(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::List(items) => items.iter().collect(),
            ExprKind::Slice(parts) => parts.iter().collect(),
            ExprKind::Index(base, indices) => [&**base].into_iter().chain(indices).collect(),
            ExprKind::Call(call) => {
                let keywords = call.keywords.iter().map(|(_, value)| value);
                call.positional.iter().chain(keywords).collect()
            }
            _ => Vec::new(),
        }
    }
}

//! The tree of a formula. Operators and methods are calls, under NumPy's names for them.

use ascope_base::Message;

/// Positions in characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// Adds this place to a message that does not yet have a narrower one.
    pub fn locate(self, message: Message, text: &[char]) -> Message {
        const LONGEST_QUOTE: usize = 60;
        if message.legacy_fact("column").is_some() {
            return message;
        }
        let spanned = &text[self.start..self.end];
        let mut quote: String = spanned.iter().take(LONGEST_QUOTE).collect();
        if spanned.len() > LONGEST_QUOTE {
            quote.push('…');
        }
        message.with("column", self.start + 1).with("text", quote)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(f64),
    Name(String),
    /// A quoted string, or a name in a module such as `np.float32`.
    Word(String),
    None,
    Ellipsis,
    /// A list or a tuple.
    List(Vec<Expr>),
    /// Start, stop and step, with [`Kind::None`] for those left out.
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
        if let Kind::Name(name) = &self.kind
            && !names.contains(&name.as_str())
        {
            names.push(name);
        }
        for child in self.children() {
            child.collect_names(names);
        }
    }

    fn children(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::List(items) => items.iter().collect(),
            Kind::Slice(parts) => parts.iter().collect(),
            Kind::Index(base, indices) => [&**base].into_iter().chain(indices).collect(),
            Kind::Call(call) => {
                let keywords = call.keywords.iter().map(|(_, value)| value);
                call.positional.iter().chain(keywords).collect()
            }
            _ => Vec::new(),
        }
    }
}

//! Just enough of a lexer to colour a kernel.

use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
enum Token {
    #[regex(r"//[^\n]*", allow_greedy = true)]
    Comment,
    #[regex(r#""([^"\\]|\\.)*""#)]
    Text,
    #[regex(r"[0-9][0-9a-zA-Z_]*(\.[0-9][0-9a-zA-Z_]*)?")]
    Number,
    #[regex(r"[a-zA-Z_][a-zA-Z0-9_]*")]
    Word,
}

const KEYWORDS: &str = "as async await break const continue crate else enum false fn for if impl in \
    let loop match mod move mut pub ref return self Self static struct super trait true type use \
    where while";

/// A line in pieces, each with its CSS class unless it is plain.
pub fn pieces(line: &str) -> Vec<(Option<&'static str>, &str)> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for (token, span) in Token::lexer(line).spanned() {
        let (text, rest) = (&line[span.clone()], &line[span.end..]);
        if let Some(class) = token.ok().and_then(|token| class(token, text, rest)) {
            pieces.extend([(None, &line[done..span.start]), (Some(class), text)]);
            done = span.end;
        }
    }
    pieces.push((None, &line[done..]));
    pieces.retain(|(_, text)| !text.is_empty());
    pieces
}

fn class(token: Token, text: &str, rest: &str) -> Option<&'static str> {
    match token {
        Token::Comment => Some("comment"),
        Token::Text | Token::Number => Some("literal"),
        Token::Word if KEYWORDS.split(' ').any(|keyword| keyword == text) => Some("keyword"),
        Token::Word if rest.starts_with('(') => Some("call"),
        Token::Word => None,
    }
}

#[cfg(test)]
mod tests {
    use super::pieces;

    #[test]
    fn each_kind_of_token_gets_its_class() {
        let coloured: Vec<_> = pieces(r#"let format = exp(0..1.5, "a // b"); // 求和 if"#)
            .into_iter()
            .filter_map(|(class, text)| Some((class?, text)))
            .collect();
        let expected = [
            ("keyword", "let"),
            ("call", "exp"),
            ("literal", "0"),
            ("literal", "1.5"),
            ("literal", r#""a // b""#),
            ("comment", "// 求和 if"),
        ];
        assert_eq!(coloured, expected);
    }

    #[test]
    fn no_text_is_lost() {
        for line in ["", "    ", "a × 轴 <b>", r#"x("never closed 轴"#] {
            let joined: String = pieces(line).into_iter().map(|(_, text)| text).collect();
            assert_eq!(joined, line);
        }
    }
}

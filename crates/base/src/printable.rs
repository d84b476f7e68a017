//! Users' text on its way to a terminal or a table, which it must not drive.

/// Whether a terminal or a spreadsheet would obey it, where it shows other characters: a control
/// character other than a line's end or a tab, or one that overrides the direction of the text.
pub fn is_unprintable(letter: char) -> bool {
    let turns_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_control() && !matches!(letter, '\n' | '\t') || turns_text
}

/// Without those characters.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, "")
}

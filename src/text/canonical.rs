//! One spelling for short answers that differ only in case, spacing and sentence punctuation.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// Words and symbols, joined by single spaces. Signs, numbers, operators and negations all survive, so "5" and "-5"
/// or "x<y" and "x>y" stay apart.
pub fn canonical(text: &str) -> String {
    // Compatibility forms are not folded, because that would make "2³" into "23".
    let text = text.nfc().collect::<String>().to_lowercase().replace(['−', '–'], "-").replace('’', "'");
    let pieces: Vec<&str> = text.split_word_bounds().collect();
    let starts = |i: usize, test: fn(char) -> bool| pieces.get(i).is_some_and(|piece| piece.starts_with(test));
    let is_word = |i: usize| starts(i, char::is_alphabetic) && pieces[i].chars().count() > 1;
    let mut out = String::new();
    let mut joined = false;
    for (i, &piece) in pieces.iter().enumerate() {
        let before = i.wrapping_sub(1);
        let after = i + 1;
        let digit_before = starts(before, char::is_numeric);
        let digit_after = starts(after, char::is_numeric);
        let kept = match piece {
            "." | "," => digit_after && !is_word(before),
            // A factorial or a negation.
            "!" => {
                let operand = |i: usize| starts(i, |c| c.is_alphanumeric() || "()=".contains(c));
                (operand(before) && !is_word(before)) || (operand(after) && !starts(before, char::is_alphabetic))
            }
            ":" | ";" => digit_before && digit_after,
            // A prime, as in f'(x).
            "'" => starts(before, char::is_alphanumeric) && !is_word(before),
            "-" => !(is_word(before) && is_word(after)),
            _ => !piece.chars().all(|c| c.is_whitespace() || "?¿¡\"“”„«»‘…。、，！？".contains(c)),
        };
        if kept {
            out.extend((!out.is_empty() && !joined).then_some(' '));
            out += piece;
        }
        // A sign or a leading point belongs to its number.
        joined = kept && digit_after && !digit_before && ["-", ".", ","].contains(&piece);
    }
    // Punctuation alone can be the answer.
    if out.is_empty() { text.split_whitespace().collect() } else { out }
}

#[cfg(test)]
mod tests {
    use super::canonical;

    #[test]
    fn spelling_of_no_consequence_is_merged() {
        assert_eq!(canonical("  The Bill-of-Rights. "), "the bill of rights");
        assert_eq!(canonical("“It isn’t!”"), canonical("it isn't"));
        assert_eq!(canonical("x < y"), canonical("X<Y."));
        assert_eq!(canonical("−5"), canonical("-5"));
        assert_eq!(canonical(" \n "), "");
    }

    #[test]
    fn meaning_is_never_merged() {
        let answers = [
            "5", "-5", ".5", "5!", "5%", "1.5", "15", "1 5", "1:5", "1/5", "2³", "23", "x<y", "x>y", "x<=y", "x=y",
            "x!=y", "x-y", "x+y", "x y", "f(x)", "f'(x)", "(a+b)*c", "a+b*c", "is", "is not", "isn't", "+", "-", "c",
            "c++", "c#", "n", "n!", "!n", "!done", "done", ";", "!", "",
        ];
        let distinct: std::collections::HashSet<String> = answers.iter().map(|answer| canonical(answer)).collect();
        assert_eq!(distinct.len(), answers.len(), "{distinct:?}");
    }
}

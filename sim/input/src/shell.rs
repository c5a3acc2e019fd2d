//! Quoting a word of a suggested command, for the shell that the user will paste it into.

use std::env;

/// `text` as one word of a command in the user's shell.
pub fn shell_word(text: &str) -> String {
    Quoting::of_user().quote(text)
}

#[derive(Clone, Copy)]
enum Quoting {
    Posix,
    PowerShell,
    Cmd,
}

impl Quoting {
    /// On Windows, Git Bash sets `SHELL`, and only the Command Prompt sets `PROMPT`.
    fn of_user() -> Quoting {
        if !cfg!(windows) || env::var_os("SHELL").is_some() {
            Quoting::Posix
        } else if env::var_os("PROMPT").is_some() {
            Quoting::Cmd
        } else {
            Quoting::PowerShell
        }
    }

    fn quote(self, text: &str) -> String {
        let marks = if let Quoting::Posix = self { "+-./_" } else { r"+-./_\:" };
        if !text.is_empty()
            && text.chars().all(|letter| letter.is_ascii_alphanumeric() || marks.contains(letter))
        {
            return text.to_owned();
        }
        match self {
            Quoting::Posix => format!("'{}'", text.replace('\'', r"'\''")),
            // PowerShell also takes curly quotation marks for straight ones.
            Quoting::PowerShell => {
                let doubled =
                    |letter| std::iter::repeat_n(letter, 1 + usize::from("'‘’‚‛".contains(letter)));
                format!("'{}'", String::from_iter(text.chars().flat_map(doubled)))
            }
            // Quotation marks do not stop `%NAME%` from being expanded, and a backslash before one would escape it.
            Quoting::Cmd => {
                let quoted = |part: &str| {
                    let backslashes = &part[part.trim_end_matches('\\').len()..];
                    format!("\"{}{backslashes}\"", part.replace('"', "\"\""))
                };
                Vec::from_iter(text.split('%').map(quoted)).join("^%")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Quoting::{Cmd, Posix, PowerShell};

    #[test]
    fn each_shell_gets_its_own_quotation_marks() {
        for (text, expected) in [
            ("baseline/standard/us+2", ["baseline/standard/us+2"; 3]),
            (r"C:\runs\a", [r"'C:\runs\a'", r"C:\runs\a", r"C:\runs\a"]),
            ("Ann's $runs", [r"'Ann'\''s $runs'", "'Ann''s $runs'", "\"Ann's $runs\""]),
            ("Ann’s", ["'Ann’s'", "'Ann’’s'", "\"Ann’s\""]),
            (r"my runs\", [r"'my runs\'", r"'my runs\'", r#""my runs\\""#]),
            ("a%OS%", ["'a%OS%'", "'a%OS%'", r#""a"^%"OS"^%"""#]),
            ("", ["''", "''", "\"\""]),
        ] {
            assert_eq!([Posix, PowerShell, Cmd].map(|shell| shell.quote(text)), expected);
        }
    }
}

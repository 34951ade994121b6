//! Reading TOML so that every error names its line.

use serde::{Deserialize, Deserializer, de};
use toml::de::{DeTable, DeValue};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct TextError {
    pub line: usize,
    pub cause: String,
}

/// A value that reads well but breaks a rule. `key` is its dotted path, such as `rabbit.3.at`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause}")]
pub struct Flaw {
    pub key: String,
    pub cause: String,
}

impl Flaw {
    pub fn unless(holds: bool, key: &str, cause: impl FnOnce() -> String) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self { key: key.to_owned(), cause: cause() }) }
    }

    /// Points at the key's line in `text`, or at its table if the key was left to its default.
    pub fn locate(self, text: &str) -> TextError {
        let root = DeValue::Table(DeTable::parse_recoverable(text).0.into_inner());
        let (mut value, mut offset) = (&root, 0);
        for part in self.key.split('.') {
            let Some(child) =
                part.parse::<usize>().map_or_else(|_| value.get(part), |index| value.get(index))
            else {
                break;
            };
            (value, offset) = (child.get_ref(), child.span().start);
        }
        TextError { line: line_at(text, offset), cause: self.cause }
    }
}

pub fn parse<T: de::DeserializeOwned>(text: &str) -> Result<T, TextError> {
    toml::from_str(text).map_err(|error: toml::de::Error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        let quote: String = text.lines().nth(line - 1).unwrap_or_default().trim().chars().take(60).collect();
        // Pasted from a web page, it looks just like a space.
        let quote = quote.replace('\u{a0}', "<no-break space>").replace('\r', "<carriage return>");
        TextError { line, cause: format!("{} (in `{quote}`)", in_plain_words(error.message())) }
    })
}

/// The parser speaks of Rust's types, and repeats whatever it did not understand, however long.
fn in_plain_words(message: &str) -> String {
    const LONGEST: usize = 300;
    let expected = message.rsplit_once("expected ").map_or("", |(_, expected)| expected.trim());
    let plain = match expected {
        "f32" | "f64" => "a number",
        "u8" | "u32" | "u64" | "usize" | "i32" => "a whole number",
        "a boolean" => "true or false",
        "a sequence" => "a list, or a section in double brackets",
        _ if expected.starts_with("struct ") => "a section with its own keys",
        _ => expected,
    };
    let said = message.trim().strip_suffix(expected).unwrap_or_default();
    let said = said
        .replace("floating point", "number")
        .replace("sequence", "list")
        .replace("unknown field", "unknown key");
    match said.char_indices().nth(LONGEST) {
        Some(_) => format!("{said:.60}…, expected {plain:.LONGEST$}"),
        None => format!("{said}{plain:.LONGEST$}"),
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Reads a count that may be written `600` or `600.0`.
pub fn whole<'de, D: Deserializer<'de>, T: TryFrom<u64>>(reader: D) -> Result<T, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a whole number")]
    enum Number {
        Whole(u64),
        Decimal(f64),
    }

    let number = match Number::deserialize(reader)? {
        Number::Whole(number) => number,
        Number::Decimal(number) if number as u64 as f64 == number => number as u64,
        Number::Decimal(number) => {
            return Err(de::Error::custom(format!("expected a whole number of 0 or more, not {number}")));
        }
    };
    T::try_from(number).map_err(|_| de::Error::custom(format!("{number} is too large")))
}

/// Writes 1240 as `1,240`.
pub fn grouped(number: impl Into<u64>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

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
        let quote = quote.replace('\u{a0}', "<no-break space>");
        TextError { line, cause: format!("{} (in `{quote}`)", error.message().trim()) }
    })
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

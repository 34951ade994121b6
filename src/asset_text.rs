//! The text files under `assets/`. They are compiled in, except by `scripts/dev`, which reads them at start-up.

#[cfg(not(feature = "dev"))]
macro_rules! asset_text {
    ($($path:literal),+) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $($path),+))
    };
}

#[cfg(feature = "dev")]
macro_rules! asset_text {
    ($($path:literal),+) => {{
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $($path),+);
        &*std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}")).leak()
    }};
}

pub(crate) use asset_text;

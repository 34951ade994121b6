//! The game's side of the web page: its address, and the calls into `web/site/host.js`.

use std::{error::Error, num::NonZeroU16};

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::{
    bench::time_crowd,
    bots::{Session, Style},
    game::{self, Launch},
    sim::farm::Farm,
    storage::Shelf,
};

#[wasm_bindgen(js_namespace = burrowfieldHost)]
extern "C" {
    /// The query and the fragment, as one list of parameters.
    fn parameters() -> String;
    /// The page's address without them.
    pub fn address() -> String;
    /// Changes the query, so that a reload comes back to the same screen.
    #[wasm_bindgen(js_name = showQuery)]
    pub fn show_query(query: &str);
    /// Takes the loading screen away.
    pub fn ready();
    fn print(result: &str);
    pub fn fail(sentence: &str);
    #[wasm_bindgen(js_name = onHide)]
    fn on_hide(save: JsValue);
}

/// The page's twins of `burrowfield bench` and `burrowfield autoplay`, for comparing platforms.
#[derive(Deserialize)]
struct Headless {
    bench: Option<String>,
    autoplay: Option<String>,
    rabbits: Option<String>,
    ticks: Option<NonZeroU16>,
    style: Option<Style>,
    seed: Option<u64>,
    minutes: Option<u8>,
}

pub fn main() {
    if let Err(cause) = open(&parameters()) {
        fail(&format!("This link cannot be opened: {cause}"));
    }
}

fn open(parameters: &str) -> Result<(), Box<dyn Error>> {
    crate::sim::content::check()?;
    let launch = Launch::from_link(parameters)?;
    match serde_urlencoded::from_str(parameters) {
        Ok(Headless { bench: Some(_), rabbits: Some(rabbits), ticks: Some(ticks), .. }) => {
            let timing = time_crowd(game::parse_rabbits(&rabbits)?, ticks.get().into(), |ticks| 0..ticks);
            print(&serde_json::to_string(&timing)?);
        }
        Ok(Headless { autoplay: Some(_), style: Some(style), seed, minutes: Some(minutes), .. }) => {
            let mut session = Session::new(Farm::new(seed.unwrap_or(0)), style);
            session.play(u32::from(minutes) * 60);
            print(&serde_json::to_string(&session.outcome())?);
        }
        _ => drop(game::play(launch, || Shelf::named(game::FARM_FILE))),
    }
    Ok(())
}

/// A hidden page runs no systems, so saving then has to be a plain callback.
pub fn when_hidden(save: impl Fn() + 'static) {
    on_hide(Closure::<dyn Fn()>::new(save).into_js_value());
}

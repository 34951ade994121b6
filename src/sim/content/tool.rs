//! The tools that the player carries into a night.

use serde::Deserialize;

use super::{
    Entry, Id,
    goal::check_hint,
    table::{require, stored_in},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HerdingTool {
    #[serde(rename = "name")]
    pub effect: Effect,
    pub label: String,
    pub about: String,
    pub hint: String,
    pub day: u32,
    pub seconds: f32,
    pub cooldown: f32,
    pub reach: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Carrot,
    Circle,
    Whistle,
    Gate,
    Tunnel,
}

impl Id<HerdingTool> {
    pub fn picture(self) -> String {
        format!("tool_{self:?}")
    }
}

impl Entry for HerdingTool {
    stored_in!(HerdingTool, "tools.toml", "tool");

    fn check(&self) -> Result<(), &'static str> {
        require(
            [self.seconds, self.cooldown].iter().all(|time| (1.0..=120.0).contains(time)),
            "its times must be from 1 to 120 s",
        )?;
        require((1.0..=500.0).contains(&self.reach), "`reach` must be from 1 to 500")?;
        check_hint(&self.hint)
    }
}

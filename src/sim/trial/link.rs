//! A link to a trial, which may hold a whole trial file and a run to beat. A recorded run is one, in a file.

use std::{collections::BTreeMap, sync::Arc};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};

use super::{Course, CourseError, Run, campaign, course, run};

pub const MOST_BYTES: usize = 200_000;

/// How a trial is shown. The simulation is the same each way, so its times and ghosts hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mirror {
    #[default]
    None,
    Across,
    Down,
    Both,
}

const MIRRORS: [(Mirror, &str); 3] =
    [(Mirror::Across, "across"), (Mirror::Down, "down"), (Mirror::Both, "both")];

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub course: Arc<Course>,
    pub mirror: Mirror,
    pub claim: Option<Claim>,
}

/// Somebody's word for their time, and the run that bears it out.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub ticks: u32,
    pub run: Option<Run>,
}

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("it is over the limit of 200 KB for a link")]
    TooLarge,
    #[error("it names no trial")]
    NoTrial,
    #[error("there is no trial called `{0:.40}`")]
    Unknown(String),
    #[error("its {0} is cut off or damaged")]
    Damaged(&'static str),
    #[error("its {0} unpacks to more than the limit")]
    Swollen(&'static str),
    #[error("`mirror` must be across, down or both")]
    Mirror,
    #[error("its trial has a mistake: {0}")]
    Course(#[from] CourseError),
}

fn pack(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, 9))
}

fn unpack(what: &'static str, code: &str, most_bytes: usize) -> Result<Vec<u8>, LinkError> {
    let packed = URL_SAFE_NO_PAD.decode(code).map_err(|_| LinkError::Damaged(what))?;
    decompress_to_vec_zlib_with_limit(&packed, most_bytes).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::Swollen(what),
        _ => LinkError::Damaged(what),
    })
}

impl Run {
    pub fn to_code(&self) -> String {
        pack(&self.to_bytes())
    }

    pub fn from_code(code: &str) -> Result<Self, LinkError> {
        Self::from_bytes(&unpack("run", code, run::MOST_BYTES)?).ok_or(LinkError::Damaged("run"))
    }
}

impl From<Arc<Course>> for Link {
    fn from(course: Arc<Course>) -> Self {
        Self { course, mirror: Mirror::None, claim: None }
    }
}

impl Link {
    /// Takes a whole address or only its parameters, even if a message has wrapped it or ended it with a full stop.
    pub fn parse(text: &str) -> Result<Self, LinkError> {
        if text.len() > MOST_BYTES {
            return Err(LinkError::TooLarge);
        }
        let text = text
            .replace(|sign: char| sign.is_whitespace() || sign == '\u{feff}', "")
            .replace(['?', '#'], "&");
        let text = text.trim_end_matches(['.', ',', '!', ')', '>', '"', '\'', '&']);
        let parameters: BTreeMap<String, String> = serde_urlencoded::from_str(text).unwrap_or_default();
        let course = match (parameters.get("file"), parameters.get("trial").filter(|name| !name.is_empty())) {
            (Some(code), _) => Arc::new(Course::parse(&unpack("trial", code, course::MOST_BYTES)?)?),
            (None, Some(name)) => {
                campaign::named(name).ok_or_else(|| LinkError::Unknown(name.clone()))?.course()
            }
            (None, None) => return Err(LinkError::NoTrial),
        };
        let mirror = parameters.get("mirror").map_or(Ok(Mirror::None), |name| {
            MIRRORS.iter().find(|known| known.1 == name).map(|known| known.0).ok_or(LinkError::Mirror)
        })?;
        let run = parameters.get("run").map(|code| Run::from_code(code)).transpose()?;
        let claim = match (parameters.get("ticks").map(|ticks| ticks.parse()), run) {
            (None, None) => None,
            (Some(Ok(ticks)), run) => Some(Claim { ticks, run }),
            _ => return Err(LinkError::Damaged("time")),
        };
        Ok(Self { course, mirror, claim })
    }

    /// What follows the site's address. The long parts are in the fragment, which servers neither see nor limit.
    pub fn query(&self) -> String {
        let name = self.course.name.map(|name| format!("={name}")).unwrap_or_default();
        let file = self.course.name.is_none().then(|| format!("file={}", pack(self.course.text.as_bytes())));
        let mirror =
            MIRRORS.iter().find(|known| known.0 == self.mirror).map(|known| format!("mirror={}", known.1));
        let run =
            self.claim.as_ref().and_then(|claim| Some(format!("run={}", claim.run.as_ref()?.to_code())));
        let ticks = self.claim.as_ref().map(|claim| format!("ticks={}", claim.ticks));
        let fragment: Vec<_> = [file, mirror, run, ticks].into_iter().flatten().collect();
        format!("?trial{name}{}{}", if fragment.is_empty() { "" } else { "#" }, fragment.join("&"))
    }

    /// Opens a trial file, or a file that holds a link.
    pub fn open(bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let text = String::from_utf8_lossy(bytes);
        let is_link = text.split_whitespace().next().is_some_and(|word| word.contains("?trial"));
        Ok(if is_link { Self::parse(&text)? } else { Arc::new(Course::parse(bytes)?).into() })
    }
}

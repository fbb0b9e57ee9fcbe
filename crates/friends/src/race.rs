//! A race as the fragment of a link: `#race1/4x4/<seed>/<name>/<splits>/<check>`. This is a public format:
//! see docs/formats.md.

use dobbar_engine::{Deal, Error, FIRST_SPLIT, RACE_LINK, Rules, checksum};
use dobbar_games::race::{self, Ghost};

use crate::name;

const CHECK_DIGITS: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub struct RaceLink {
    pub rules: Rules,
    pub seed: u64,
    pub ghost: Ghost,
}

fn check(fields: &str) -> String {
    format!("{:08x}", checksum::of(fields.as_bytes()))
}

impl RaceLink {
    /// With its `#`.
    pub fn fragment(&self) -> String {
        let Self { rules, seed, ghost } = self;
        let splits = Vec::from_iter(ghost.splits.iter().map(u64::to_string)).join("-");
        // Some chat apps fold two slashes into one, so the name's field is never empty.
        let fields = format!(
            "{}/{seed:016x}/n{}/{splits}",
            rules.shape(),
            name::to_hex(ghost.name.as_deref())
        );
        format!("{RACE_LINK}1/{fields}/{}", check(&fields))
    }

    /// None if the text, which has been unwrapped, has no such link.
    pub fn find(text: &str) -> Option<Result<Self, Error>> {
        let mut rests = text.split(RACE_LINK).skip(1).filter_map(|rest| rest.split_once('/'));
        let (version, rest) = rests.find(|it| it.0.parse::<u8>().is_ok())?;
        Some(if version == "1" { Self::read(rest) } else { Err(Error::NewerLink) })
    }

    fn read(text: &str) -> Result<Self, Error> {
        let [size, seed, name, splits, rest] = Vec::from_iter(text.splitn(5, '/'))[..] else {
            return Err(Error::LinkCutShort);
        };
        let said = rest.get(..CHECK_DIGITS).ok_or(Error::LinkCutShort)?;
        let read = || {
            let (rules, seed) = (
                format!("{size}:powers-of-two").parse().ok()?,
                u64::from_str_radix(seed, 16).ok()?,
            );
            let name = name::tidy(&name::from_hex(name.strip_prefix('n')?)?);
            let count = (race::target(rules, Deal::Seed(seed))? / FIRST_SPLIT).ilog2() as usize + 1;
            let splits =
                splits.split('-').take(count + 1).map(|it| it.parse::<u32>().ok().map(u64::from));
            let splits = splits
                .collect::<Option<Vec<_>>>()
                .filter(|it| it.len() == count && it.is_sorted())?;
            Some(Self { rules, seed, ghost: Ghost { name, splits } })
        };
        let is_whole = said == check(&text[..text.len() - rest.len() - 1]);
        is_whole.then(read).flatten().ok_or(Error::LinkAltered)
    }
}

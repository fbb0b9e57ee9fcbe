//! The pages that a link can open. Their names are public: see docs/formats.md.

use crate::{Cause, VariantArray};

/// Before a link's fragment, this opens the installed app.
pub const APP_ADDRESS: &str = "dobbar://open/";
const TAG: &str = "#page1/";

wire! {
    #[derive(Copy, Eq, VariantArray)]
    pub enum PageName {
        Menu, HowToPlay, MoreGames, YourOwn, FreeGame, MakingChange, History, Paste, Backup,
        Account, Settings, Privacy, Licences, Learn, Analysis, Players, Friends, Race,
        // The lesson's later steps.
        RunningOut, OtherCoins, Gaps, Theorem, Escapes,
    }
}

impl PageName {
    /// No name may begin another, since whatever follows a link is ignored.
    fn name(self) -> &'static str {
        match self {
            Self::Menu => "menu",
            Self::HowToPlay => "how-to-play",
            Self::MoreGames => "more-games",
            Self::YourOwn => "your-own",
            Self::FreeGame => "free-game",
            Self::MakingChange => "making-change",
            Self::History => "history",
            Self::Paste => "paste",
            Self::Backup => "backup",
            Self::Players => "players",
            Self::Account => "account",
            Self::Settings => "preferences",
            Self::Privacy => "privacy",
            Self::Licences => "licences",
            Self::Learn => "train",
            Self::Friends => "friends",
            Self::Race => "race",
            Self::Analysis => "analysis",
            Self::RunningOut => "running-out",
            Self::OtherCoins => "other-coins",
            Self::Gaps => "gaps",
            Self::Theorem => "theorem",
            Self::Escapes => "escapes",
        }
    }

    /// With its `#`.
    pub fn fragment(self) -> String {
        format!("{TAG}{}", self.name())
    }

    /// None if the text has no link to a page.
    pub fn find(text: &str) -> Option<Result<Self, Cause>> {
        let (_, rest) = text.split_once(TAG)?;
        let page = Self::VARIANTS.iter().copied().find(|page| rest.starts_with(page.name()));
        Some(page.ok_or(Cause::UnknownPage))
    }
}

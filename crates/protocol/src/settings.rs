//! Settings. None changes the rules. These are stored in saves and backups under these names.

use crate::VariantArray;

wire! {
    #[derive(Copy, Default, VariantArray)]
    #[serde(rename_all = "lowercase")]
    pub enum Theme { #[default] System, Light, Dark }

    #[derive(Copy, Default, VariantArray)]
    #[serde(rename_all = "lowercase")]
    pub enum Pace { #[default] System, Off, Slow, Normal, Quick }

    #[derive(Copy, Default, VariantArray)]
    #[serde(rename_all = "lowercase")]
    pub enum BoardSize { Small, Medium, Large, #[default] Full }

    #[serde(default)]
    pub struct Settings {
        /// A language's code, or none to follow the system.
        pub language: Option<String>,
        pub theme: Theme,
        pub pace: Pace,
        /// Every number, on tiles and off them, is in the language's own digits.
        pub local_digits: bool,
        pub arrows: bool,
        pub haptics: bool,
        /// None until it is touched, and then only the circle of fifths has sound.
        pub all_sounds: Option<bool>,
        /// Ask before undo or the coach turns a ranked game into practice.
        pub ask_first: bool,
        /// In classic practice, the coach speaks after a mistake. None until it is touched.
        pub coach_on: Option<bool>,
        /// The board's sum, the moves and the share of 4s. None until it is touched.
        pub counts: Option<bool>,
        /// In a wide window. None until it is touched.
        pub board_size: Option<BoardSize>,
        /// The hour of the daily notification, which only the phone apps have.
        pub reminder: Option<u8>,
        /// The numbers of dimensions whose demonstration has been shown.
        pub demonstrated: Vec<usize>,
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            theme: Theme::System,
            pace: Pace::System,
            local_digits: true,
            arrows: false,
            haptics: true,
            all_sounds: None,
            ask_first: true,
            coach_on: None,
            counts: None,
            board_size: None,
            reminder: None,
            demonstrated: Vec::new(),
        }
    }
}

//! Friends, groups and their tables.

use crate::{Date, RequestError, Rules, Tile, WatchTarget};

wire! {
    /// Names a person or a group.
    pub struct Key(pub String);

    /// Names some rules and a deal.
    pub struct Luck(pub String);

    pub struct Person {
        pub key: Key,
        pub name: Option<String>,
        /// From 1 among those who share a name, or have none.
        pub number: Option<usize>,
        pub is_you: bool,
    }

    #[derive(Copy)]
    pub enum Mark { Practice, Unfinished, Helped, Finished }

    #[derive(Copy)]
    pub struct Scored {
        pub points: u64,
        pub top: Tile,
        pub mark: Mark,
    }

    pub struct Place {
        pub person: Person,
        /// None unless they have a result that counts.
        pub rank: Option<usize>,
        pub score: Option<Scored>,
        /// If the game came whole, and the player has had their own try.
        pub watch: Option<WatchTarget>,
    }

    pub struct GroupName {
        pub key: Key,
        pub name: String,
    }

    /// The results at one game, best first.
    pub struct Ranking {
        /// None for friends who sent plain challenges.
        pub group: Option<GroupName>,
        pub luck: Luck,
        pub rules: Rules,
        pub date: Option<Date>,
        pub places: Vec<Place>,
        /// Last week's, until they have been announced.
        pub winners: Vec<Person>,
    }

    /// Answers with each table that has this game. That of the last link opened comes first.
    pub enum AskRankings { OnTheBoard, Day(Date), Of(Luck) }

    pub struct AskFriends;

    pub struct Friends {
        /// As the player's links carry it.
        pub name: Option<String>,
        /// Today's, for each group.
        pub groups: Vec<Ranking>,
        /// The latest first.
        pub challenges: Vec<Ranking>,
    }

    pub struct AskGroup {
        pub group: Key,
        pub days_back: u32,
    }

    pub struct WeekRow {
        pub person: Person,
        /// From Sunday, each with whether it won its day.
        pub days: Vec<Option<(Scored, bool)>>,
        pub wins: usize,
        pub total: u64,
    }

    pub struct GroupView {
        pub day: Ranking,
        /// That day's week, and its Sunday.
        pub week: Vec<WeekRow>,
        pub sunday: Date,
        pub has_earlier_days: bool,
        /// Everybody but the player, with whether they are hidden.
        pub members: Vec<(Person, bool)>,
    }

    /// Answers with the new group's table for this game, or else for today's.
    pub struct StartGroup {
        pub name: String,
        pub from: Option<Date>,
    }

    pub enum FriendsAct {
        /// The name for the player's links. With none, it is not asked for again.
        Name(Option<String>),
        Leave(Key),
        Hide { group: Key, member: Key, hidden: bool },
        /// Last week's winners have been shown.
        Announced(Key),
    }

    /// A link has come from a group that the player is not in.
    pub struct Invitation {
        pub group: String,
        /// Those whom the player might be, each with any score that they have today.
        pub members: Vec<(Person, Option<u64>)>,
    }

    pub enum AnswerInvitation { JoinAs(Key), JoinAsNew, Decline }

    /// Where some friends' links have led.
    pub enum Lead {
        Board,
        Group(Key),
        Ranking(Luck),
        Friends,
    }

    pub struct Arrived {
        pub lead: Lead,
        /// The link was the player's own.
        pub is_own: bool,
        /// The link's day, if that is over.
        pub old_day: Option<Date>,
        pub links_taken: usize,
        /// How many were not, and why not the first.
        pub left_out: Option<(usize, RequestError)>,
    }

    /// Whom to pass next, or else the best of those who have been passed.
    pub struct Rival {
        pub name: Option<String>,
        pub score: u64,
        pub mark: Mark,
    }

    /// A daily reminder at this hour of the device's time, or none.
    pub struct Remind {
        pub hour: Option<u8>,
        pub title: String,
        pub body: String,
        /// False when one that is set is only being brought up to date.
        pub is_asked_for: bool,
    }

    pub enum Reminded {
        ByNotification,
        /// There are no notifications here, so a calendar entry was offered.
        ByCalendar(crate::Saved),
    }

    /// Answers with the fragment of a link that holds the player's backup.
    pub struct AskCarry;
}

impl Ranking {
    pub fn own(&self) -> Option<&Place> {
        self.places.iter().find(|place| place.person.is_you)
    }
}

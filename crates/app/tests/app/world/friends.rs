//! What a player does about their friends.

use dobbar_protocol::{
    AnswerInvitation, Arrived, AskFriends, AskRankings, FriendsAct, Opened, Ranking, Share,
    StartGroup,
};

use super::Phone;

impl Phone {
    pub fn named(mut self, name: &str) -> Self {
        self.ask(FriendsAct::Name(Some(name.into()))).unwrap();
        self
    }

    pub fn share(&mut self, share: Share) -> String {
        self.ask(share).unwrap();
        self.shared.take().unwrap()
    }

    /// Of the game on the board.
    pub fn challenge(&mut self) -> String {
        self.share(Share::Game { game: None, words: "Beat 9,999,999".into(), picture: None })
    }

    pub fn start_group(&mut self, name: &str) -> String {
        self.ask(StartGroup { name: name.into(), from: None }).unwrap();
        self.send_to(name)
    }

    pub fn today_in(&mut self, name: &str) -> Ranking {
        let mut groups = self.ask(AskFriends).unwrap().groups.into_iter();
        groups.find(|it| it.group.as_ref().unwrap().name == name).unwrap()
    }

    pub fn send_to(&mut self, name: &str) -> String {
        let Ranking { group, luck, .. } = self.today_in(name);
        self.share(Share::Table {
            group: group.unwrap().key,
            luck,
            words: name.into(),
            picture: None,
        })
    }

    pub fn open(&mut self, links: &str) -> Arrived {
        match self.paste(links) {
            Ok(Opened::Arrived(arrived)) => arrived,
            other => panic!("{other:?}"),
        }
    }

    /// As the member with this name, or else as a new one.
    pub fn join(&mut self, link: &str, as_member: Option<&str>) -> Arrived {
        let Ok(Opened::Invitation(invitation)) = self.paste(link) else { panic!("no invitation") };
        let mut members = invitation.members.into_iter().map(|it| it.0);
        let member =
            as_member.map(|name| members.find(|it| it.name.as_deref() == Some(name)).unwrap());
        let answer =
            member.map_or(AnswerInvitation::JoinAsNew, |it| AnswerInvitation::JoinAs(it.key));
        let Ok(Opened::Arrived(arrived)) = self.ask(answer) else { panic!("not joined") };
        arrived
    }

    /// For the game on the board.
    pub fn rankings(&mut self) -> Vec<Ranking> {
        self.ask(AskRankings::OnTheBoard).unwrap()
    }
}

/// Each place's name and score, with its mark if it has one, in order of name.
pub fn results(ranking: &Ranking) -> Vec<String> {
    let mut results = Vec::from_iter(ranking.places.iter().map(|it| {
        let score = it.score.map_or("-".into(), |it| format!("{} {:?}", it.points, it.mark));
        format!("{} {}", it.person.name.as_deref().unwrap_or("?"), score.replace(" Finished", ""))
    }));
    results.sort();
    results
}

//! Pages that only read: the history's, and those that explain.

use dobbar_learning as learning;
use dobbar_player::Player;
use dobbar_protocol::{
    Answered, AskBinary, AskCalendar, AskCard, AskChange, AskCoins, AskGallery, AskGames, AskHelp,
    AskLimits, AskOutcome, AskPace, AskRaces, AskStatistics, Cause, Handles, Outcome,
};
use dobbar_views::{history, progress, races, statistics::statistics, to_view};

use crate::{coaching::kept, core::Core, loading};

impl Handles<AskGames> for Core {
    async fn handle(&self, ask: AskGames) -> Answered<AskGames> {
        loading::history(self).await?;
        Ok(history::list(&self.player.get().games, self.today(), &ask))
    }
}

impl Handles<AskCalendar> for Core {
    async fn handle(&self, ask: AskCalendar) -> Answered<AskCalendar> {
        loading::history(self).await?;
        Ok(history::calendar(&self.player.get().games, self.today(), &ask))
    }
}

impl Handles<AskOutcome> for Core {
    async fn handle(&self, _: AskOutcome) -> Answered<AskOutcome> {
        loading::history(self).await?;
        let Player { games, training, .. } = &mut *self.player.get();
        let id = games.current().meta().id.to_string();
        let offers_the_course = progress::is_stuck(games) && training.course.offer_at(&id);
        if offers_the_course {
            self.keep_changes();
        }
        Ok(Outcome {
            verdict: progress::verdict(games),
            week: history::week(games, self.today()),
            offers_the_course,
        })
    }
}

impl Handles<AskStatistics> for Core {
    async fn handle(&self, ask: AskStatistics) -> Answered<AskStatistics> {
        kept::load(self).await;
        loading::history(self).await?;
        let accuracy_of = |game: &_| kept::accuracy(self, game);
        Ok(statistics(&self.player.get().games, self.today(), ask.by_bikram, accuracy_of))
    }
}

impl Handles<AskPace> for Core {
    async fn handle(&self, _: AskPace) -> Answered<AskPace> {
        loading::history(self).await?;
        races::pace(&self.player.get().games).ok_or(Cause::NotPossible.into())
    }
}

impl Handles<AskRaces> for Core {
    async fn handle(&self, _: AskRaces) -> Answered<AskRaces> {
        loading::history(self).await?;
        Ok(races::races(&self.player.get().games))
    }
}

impl Handles<AskGallery> for Core {
    async fn handle(&self, _: AskGallery) -> Answered<AskGallery> {
        Ok(learning::gallery(&self.player.get().games))
    }
}

impl Handles<AskCard> for Core {
    async fn handle(&self, AskCard(rules): AskCard) -> Answered<AskCard> {
        learning::own_card(&self.player.get().games, to_view::read_rules(&rules)?)
    }
}

impl Handles<AskHelp> for Core {
    async fn handle(&self, AskHelp(rules): AskHelp) -> Answered<AskHelp> {
        Ok(learning::help(&self.player.get().games, to_view::read_rules(&rules)?))
    }
}

impl Handles<AskBinary> for Core {
    async fn handle(&self, ask: AskBinary) -> Answered<AskBinary> {
        learning::binary(&ask)
    }
}

impl Handles<AskCoins> for Core {
    async fn handle(&self, AskCoins(coins): AskCoins) -> Answered<AskCoins> {
        learning::coins(&coins)
    }
}

impl Handles<AskChange> for Core {
    async fn handle(&self, ask: AskChange) -> Answered<AskChange> {
        self.work(move || learning::change(&ask)).await
    }
}

impl Handles<AskLimits> for Core {
    async fn handle(&self, AskLimits(coins): AskLimits) -> Answered<AskLimits> {
        self.work(move || learning::limits(&coins)).await
    }
}

//! Pages that only read: the history's, and those that explain.

use dobbar_player::{learn, to_view};
use dobbar_protocol::{
    AskBinary, AskCalendar, AskCard, AskChange, AskCoins, AskGallery, AskGames, AskHelp, AskLimits,
    AskOutcome, AskStatistics, Handles, Outcome, Responder,
};

use crate::{App, Ticket};

impl Handles<AskGames> for App {
    fn handle(&mut self, ask: AskGames, responder: Responder<AskGames>) {
        let list = move |app: &mut App, ()| Ok(app.player.list(app.moment.today(), &ask));
        self.with_history(self.finally(responder.into(), list));
    }
}

impl Handles<AskCalendar> for App {
    fn handle(&mut self, ask: AskCalendar, responder: Responder<AskCalendar>) {
        self.with_history(self.finally(responder.into(), move |app, ()| {
            Ok(app.player.calendar(app.moment.today(), &ask))
        }));
    }
}

impl Handles<AskOutcome> for App {
    fn handle(&mut self, _: AskOutcome, responder: Responder<AskOutcome>) {
        self.with_history(self.finally(responder.into(), |app, ()| {
            Ok(Outcome { verdict: app.player.verdict(), week: app.player.week(app.moment.today()) })
        }));
    }
}

impl Handles<AskStatistics> for App {
    fn handle(&mut self, ask: AskStatistics, responder: Responder<AskStatistics>) {
        let count = self.finally(responder.into(), move |app, ()| {
            let review_of = |game: &_| app.coaching.kept.summary(game);
            Ok(app.player.statistics(app.moment.today(), ask.by_bikram, review_of))
        });
        self.with_kept_reviews(Ticket::new(|app, ()| app.with_history(count)));
    }
}

impl Handles<AskGallery> for App {
    fn handle(&mut self, _: AskGallery, responder: Responder<AskGallery>) {
        self.reply(responder, Ok(learn::gallery(&self.player)));
    }
}

impl Handles<AskCard> for App {
    fn handle(&mut self, AskCard(rules): AskCard, responder: Responder<AskCard>) {
        let card = to_view::read_rules(&rules).and_then(|it| learn::own_card(&self.player, it));
        self.reply(responder, card);
    }
}

impl Handles<AskBinary> for App {
    fn handle(&mut self, ask: AskBinary, responder: Responder<AskBinary>) {
        self.reply(responder, learn::binary(&ask));
    }
}

impl Handles<AskCoins> for App {
    fn handle(&mut self, AskCoins(coins): AskCoins, responder: Responder<AskCoins>) {
        self.reply(responder, learn::coins(&coins));
    }
}

impl Handles<AskHelp> for App {
    fn handle(&mut self, AskHelp(rules): AskHelp, responder: Responder<AskHelp>) {
        let help = to_view::read_rules(&rules).map(|rules| learn::help(&self.player, rules));
        self.reply(responder, help);
    }
}

impl Handles<AskChange> for App {
    fn handle(&mut self, ask: AskChange, responder: Responder<AskChange>) {
        self.work(move || learn::change(&ask), responder.into());
    }
}

impl Handles<AskLimits> for App {
    fn handle(&mut self, AskLimits(coins): AskLimits, responder: Responder<AskLimits>) {
        self.work(move || learn::limits(&coins), responder.into());
    }
}

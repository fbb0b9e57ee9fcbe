use dobbar_engine::Deal;
use dobbar_sync::Reason;

use crate::{Running, closed, days_ago, refusal};

#[test]
fn standings_rank_everybody_and_name_only_the_listed() {
    let server = Running::start();
    let today = days_ago(0);
    let players =
        [("<b>one</b>", 60), ("two", 20), ("three", 20), ("four", 10)].map(|(name, moves)| {
            let player = server.player(name);
            player.send_all(&[closed(1, Deal::Daily(today), moves)]);
            player
        });
    players[0].be_listed();
    players[3].be_listed();
    assert_eq!(players.each_ref().map(|p| p.standings(today).you.unwrap().rank), [1, 2, 2, 4]);
    let standings = players[1].standings(today);
    let top: Vec<_> = standings.top.iter().map(|place| (place.rank, place.name.as_str())).collect();
    assert_eq!(top, [(1, "<b>one</b>"), (4, "four")]);
    assert_eq!((standings.players, standings.spread.iter().map(|band| band.players).sum()), (4, 4));
}

#[test]
fn standings_close_a_day_after_the_day_ends_but_the_result_is_kept() {
    let server = Running::start();
    let player = server.player("one");
    let counted = [1, 2].map(|ago| {
        player.send_all(&[closed(ago, Deal::Daily(days_ago(ago)), 10)]);
        let standings = player.standings(days_ago(ago));
        (standings.players, standings.closed)
    });
    assert_eq!((counted, player.fetch_all().len()), ([(1, false), (0, true)], 2));
    assert_eq!(
        refusal(
            player.call(|api| api.standings(chrono::NaiveDate::from_ymd_opt(9999, 1, 1).unwrap()))
        ),
        Reason::FutureDay
    );
}

//! The one card under the board. It holds whatever matters now.

use dobbar_protocol::{
    Action, Aim, Family, Mark, Rival, Rules, Tile, Tip, VariantArray, View, Warning,
};
use leptos::prelude::*;

use super::{Extra, heading::is_todays, result::Ending};
use crate::{
    actions::act,
    board::Chip,
    friends::names,
    language::say,
    later,
    state::{part, state},
    widgets::{Bar, Button, Icon},
    words,
};

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    /// The game is over, and its result has been dismissed.
    Over,
    Rival,
    Tip(Tip),
    Streak(u32),
    Aim,
    /// No larger tile is possible.
    Summit(Tile),
}

fn topic(view: &View) -> Option<Topic> {
    let is_streak_at_stake =
        view.streak > 0 && !view.has_played_today && view.game.rules == Rules::classic();
    match view.tip {
        // The tools then need the whole row.
        _ if view.can_redo => None,
        _ if view.game.over => Some(Topic::Over),
        _ if view.rival.is_some() => Some(Topic::Rival),
        Some(tip) => Some(Topic::Tip(tip)),
        _ if !view.game.ranked && view.won.is_none() => None,
        _ if is_streak_at_stake => Some(Topic::Streak(view.streak)),
        // Boxes and their pad need all the room.
        _ if view.game.rules.sides.len() > 2 => None,
        _ if view.aim.is_some() => Some(Topic::Aim),
        _ => view.won.filter(|_| view.game.rules.family == Family::PowersOfTwo).map(Topic::Summit),
    }
}

#[component]
pub fn Card(ending: Ending, warning: RwSignal<Option<Warning>>) -> impl IntoView {
    let topic = part(topic);
    move || {
        if let Some(warning) = warning.get() {
            return Some(later::draw(Extra::Warning(warning)));
        }
        let content = match topic.get()? {
            Topic::Over => over(ending).into_any(),
            Topic::Rival => rival().into_any(),
            Topic::Tip(tip) => teach(tip).into_any(),
            Topic::Streak(days) => streak(days).into_any(),
            Topic::Aim => aim().into_any(),
            Topic::Summit(tile) => summit(tile).into_any(),
        };
        Some(view! { <div class="now">{content}</div> }.into_any())
    }
}

pub fn instruction(tip: Tip) -> &'static str {
    match tip {
        Tip::Swipe if state().has_keyboard.get() => say::use_the_arrow_keys(),
        tip => say::tip(tip),
    }
}

fn teach(tip: Tip) -> impl IntoView {
    let dot = |&step: &Tip| view! { <i class:current=step == tip /> };
    view! {
        <div class="words tip">
            <b>{move || instruction(tip)}</b>
            <small>{say::tip_why(tip)}</small>
            <span class="dots" aria-hidden="true">{Tip::VARIANTS.iter().map(dot).collect_view()}</span>
        </div>
    }
}

fn rival() -> impl IntoView {
    let (score, tip) = (part(|view| view.game.score), part(|view| view.tip));
    let rival = part(|view| view.rival.clone());
    let to_beat = move || rival.read().as_ref().map_or(0, |rival| rival.score);
    let name = move || {
        let Rival { name, mark, score } = rival.get()?;
        let mark =
            names::mark(mark).filter(|_| mark == Mark::Practice).map(|it| format!(" ({it})"));
        Some(
            name.map_or(say::beat_score(words::number(score)), say::beat)
                + &mark.unwrap_or_default(),
        )
    };
    let gap = move || match (score.get(), to_beat()) {
        (own, theirs) if own > theirs => say::ahead_by(words::number(own - theirs)),
        (own, theirs) if own == theirs => say::level().into(),
        (own, theirs) => say::to_go(words::number(theirs - own)),
    };
    let share = Signal::derive(move || score.get() as f64 / to_beat().max(1) as f64);
    // A newcomer who came by a friend's link is taught in the bar's place.
    let below = move || match tip.get() {
        Some(tip) => view! { <span class="instruction">{instruction(tip)}</span> }.into_any(),
        None => view! { <Bar share /> }.into_any(),
    };
    view! {
        <div class="words rival" class:ahead=move || { score.get() > to_beat() }>
            <p><b>{name}</b> " " <small>{gap}</small></p>
            {below}
        </div>
    }
}

fn streak(days: u32) -> impl IntoView {
    let is_todays = part(is_todays);
    view! {
        <Icon name="flame" />
        <div class="words">
            <b>{say::make_it_days(words::number(days + 1))}</b>
            <small>{say::make_it_days_why()}</small>
        </div>
        <Show when=move || !is_todays.get()>
            <Button look="bare" icon="play" label=say::todays_is_ready() press=|| act(Action::ChooseToday) />
        </Show>
    }
}

fn aim() -> impl IntoView {
    let (tile, won) = (part(|view| view.aim.map(|aim| aim.tile)), part(|view| view.won));
    let share = part(|view| view.aim.map_or(0.0, |Aim { percent, .. }| f64::from(percent) / 100.0));
    let heading = move || match won.get() {
        Some(goal) => say::made_and_next(words::tile(goal)),
        None => say::next_tile().into(),
    };
    view! {
        <div class="words"><b>{heading}</b> <Bar share /></div>
        {move || tile.get().map(|tile| view! { <Chip tile /> })}
        <Show when=move || won.read().is_some()>
            <Button look="bare" icon="share-2" label=say::share() press=share_the_board />
        </Show>
    }
}

fn summit(tile: Tile) -> impl IntoView {
    view! {
        <b class="words">{say::no_tile_is_larger()}</b>
        <Chip tile />
        <Button look="bare" icon="share-2" label=say::share() press=share_the_board />
    }
}

fn share_the_board() {
    later::with(|later| (later.share_the_board)());
}

fn over(ending: Ending) -> impl IntoView {
    view! {
        <button type="button" class="words over" on:click=move |_| ending.show_again()>
            <small>{say::no_moves_left()}</small> " " <strong>{say::see_the_result()}</strong>
        </button>
    }
}

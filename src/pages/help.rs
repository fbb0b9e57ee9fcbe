//! How to play. Every diagram and figure here comes from the engine.

use dobbar_protocol::{Action, AskHelp, Diagram, Family, Help, Rules, Tip};
use leptos::prelude::*;

use crate::{
    actions::play,
    board::{Chip, Picture},
    language::say,
    navigation::{Destination, navigate},
    widgets::{Arrow, Button, Joins, Page, loaded},
    words,
};

#[component]
pub fn HelpPage(rules: Rules) -> impl IntoView {
    let asked = rules.clone();
    let draw = move |help: Help| match rules == Rules::classic() {
        true => view! { <Classic help /> }.into_any(),
        false => view! { <Variant rules=rules.clone() help /> }.into_any(),
    };
    view! { <Page title=say::how_to_play() wide=true>{loaded(move || AskHelp(asked.clone()), draw)}</Page> }
}

fn before_and_after(diagram: Diagram) -> impl IntoView {
    let gained = (diagram.gained > 0).then(|| format!("+{}", words::number(diagram.gained)));
    view! {
        <div class="diagram">
            <Picture board=diagram.before />
            <p>
                <Arrow swipe=diagram.swipe />
                <span>{say::swipe(diagram.swipe)}</span>
                <b>{gained}</b>
            </p>
            <Picture board=diagram.after />
        </div>
    }
}

#[component]
fn Classic(help: Help) -> impl IntoView {
    let how_far = view! { <HowFar rules=Rules::classic() help=help.clone() /> };
    view! {
        <p class="lead">{say::help_aim()}</p>
        <div class="columns">
            <div>
                <h2>{say::sliding()}</h2>
                <p>{words::with_keys(say::help_sliding(), say::help_keys())}</p>
                {help.sliding.map(before_and_after)}
                <h2>{say::joining()}</h2>
                <p>{say::help_joining()}</p>
                {help.joining.map(before_and_after)}
                <h2>{say::the_end()}</h2>
                <p>{say::help_end()}</p>
                <h2>{say::scoring()}</h2>
                <p>{say::help_scoring()}</p>
            </div>
            <div>
                <h2>{say::todays_game()}</h2>
                <p>{say::help_today()}</p>
                <p>{say::help_practice()} " " {say::streak_note()}</p>
                <h2>{say::tip(Tip::Corner)}</h2>
                <div class="beside">
                    {help.cornered.map(|board| view! { <Picture board /> })}
                    <p>{say::help_corner()}</p>
                </div>
                {how_far}
            </div>
        </div>
    }
}

#[component]
fn Variant(rules: Rules, help: Help) -> impl IntoView {
    let [common, rare] = help.appearing.map(words::tile);
    let (joining, appearing) = match rules.family {
        Family::Fifths => (say::help_fifths(), say::help_fifths_tiles().into()),
        Family::Numberwang => (say::help_numberwang(), say::help_numberwang_tiles().into()),
        _ if help.joins_runs => (say::help_runs(), say::help_appearing(common, rare)),
        _ => (say::help_pairs(), say::help_appearing(common, rare)),
    };
    let goal = match (rules.family, help.goal) {
        (Family::Fifths, _) => say::help_fifths_goal().into(),
        (Family::Numberwang, _) => say::help_numberwang_goal().into(),
        (_, Some(goal)) => say::help_goal(words::tile(goal)),
        (_, None) => say::help_no_goal().into(),
    };
    let shown = rules.clone();
    let controls = match rules.sides.len() {
        2 => view! { <p>{words::with_keys(say::help_controls(), say::help_keys())}</p> }.into_any(),
        axes => view! {
            {words::ways_to_swipe(axes).map(|way| view! { <p>{way}</p> }).collect_view()}
            <Button icon="play" label=say::the_directions() press=move || navigate(Destination::Demonstration(shown.clone())) />
        }
        .into_any(),
    };
    view! {
        <div class="columns">
            <div>
                <h2>{words::rules(&rules)}</h2>
                <p class="lead">{say::family_line(rules.family)}</p>
                <p class="chips">{help.first_tiles.iter().map(|&tile| view! { <Chip tile /> }).collect_view()}</p>
                <h2>{say::joining()}</h2>
                <p>{joining}</p>
                <Joins joins=help.joins.clone() />
                {help.numberwang_join.clone().map(|join| view! { <p>{say::when_numberwang()}</p> <Joins joins=vec![join] /> })}
            </div>
            <div>
                <h2>{say::new_tiles()}</h2>
                <p>{appearing}</p>
                <h2>{say::scoring()}</h2>
                <p class="chips">{goal} {help.goal.filter(|_| rules.family == Family::Numberwang).map(|tile| view! { <Chip tile /> })}</p>
                <p>{say::help_variant_end()}</p>
                <h2>{say::controls()}</h2>
                {controls}
                <HowFar rules=rules.clone() help=help.clone() />
            </div>
        </div>
    }
}

#[component]
fn HowFar(rules: Rules, help: Help) -> impl IntoView {
    let bound = match help.ceiling {
        Some(ceiling) => {
            say::help_ceiling(words::number(ceiling.top), words::number(ceiling.total))
        }
        None => say::help_no_ceiling().into(),
    };
    let summit = move || play(Action::OpenSummit(rules.clone()));
    view! {
        <h2>{say::how_far()}</h2>
        <p>{bound}</p>
        {help.has_summit.then(|| view! { <Button look="link" icon="trophy" label=say::try_the_summit() press=summit /> })}
    }
}

//! The quiet lines under a result.

use dobbar_protocol::{AskStandings, Exit, Keeping, PageName, SignIn, Standings};
use leptos::prelude::*;

use crate::{
    game::{
        heading::is_todays,
        line::{NotSyncing, next_game},
    },
    ipc,
    language::say,
    navigation::{ExitLink, Taking, open_page},
    reminder::RemindMe,
    state::{part, state},
    widgets::{Button, load},
    words,
};

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    SignIn,
    Course,
    Rank,
    Leave,
    Keeping,
}

#[component]
pub fn Footer(offers_the_course: Signal<bool>) -> impl IntoView {
    let next_game = part(|view| is_todays(view).then(|| next_game(view)));
    let topic = part(|view| match view.sign_in {
        _ if view.must_sign_in => Some(Topic::SignIn),
        // An account keeps the games, whatever the browser does.
        SignIn::In => is_todays(view).then_some(Topic::Rank),
        _ if ipc::exits().contains(&Exit::Browser) => Some(Topic::Leave),
        _ => (view.streak > 1).then_some(Topic::Keeping),
    });
    // The advice on keeping games is given only once, so it must not be drawn a second time.
    let topic =
        Memo::new(move |_| offers_the_course.get().then_some(Topic::Course).or(topic.get()));
    let topic = move || {
        Some(match topic.get()? {
            Topic::Course => view! { <Button look="link" icon="graduation-cap" label=say::course_offer() press=|| open_page(PageName::Learn) /> }.into_any(),
            Topic::SignIn => NotSyncing().into_any(),
            Topic::Rank => rank().into_any(),
            Topic::Leave => {
                view! { <ExitLink exit=Exit::Browser taking=Taking::Everything /> }.into_any()
            }
            Topic::Keeping => keeping(ipc::keeping_offer()?).into_any(),
        })
    };
    view! {
        <footer>
            <div>{topic}</div>
            {move || next_game.get().map(|next| view! { <div class="next"><p>{next}</p> <RemindMe look="link" /></div> })}
        </footer>
    }
}

/// It comes once the game has reached the server.
fn rank() -> impl IntoView {
    let standings = load(|| (state().account_changed.track(), AskStandings).1);
    move || {
        let Standings { you, players, .. } = standings.get()?.ok()?;
        let label = say::rank_of(words::number(you?.0), words::number(players));
        Some(
            view! { <Button look="link" icon="trophy" label press=|| open_page(PageName::Friends) /> },
        )
    }
}

fn keeping(advice: Keeping) -> impl IntoView {
    let (label, press): (_, fn()) = match advice {
        Keeping::Install => (say::install(), ipc::install),
        _ => (say::show_how(), || open_page(PageName::Backup)),
    };
    view! { <p>{say::keeping(advice)}</p> <Button look="link" label press /> }
}

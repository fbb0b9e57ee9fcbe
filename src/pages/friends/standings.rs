//! Today's standings on the account's server.

use dobbar_protocol::{AccountAct, AskStandings, Leader, Standings};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    ipc,
    language::say,
    layers,
    state::{show_error, state, toast},
    widgets::{Answer, Bar, Dialog, Figures, Icon, Waiting, load},
    words,
};

#[component]
pub fn TodaysStandings() -> impl IntoView {
    let loading = load(|| (state().account_changed.track(), AskStandings).1);
    let standings = move || match loading.get() {
        None => view! { <Waiting when=true label=say::waiting_for_server() /> }.into_any(),
        Some(Ok(found)) => standings(found).into_any(),
        Some(Err(error)) => view! { <p class="note">{words::error(&error)}</p> }.into_any(),
    };
    view! { <h2>{say::standings()}</h2> {standings} }
}

fn standings(standings: Standings) -> impl IntoView {
    let Standings { date, players, you, spread, top } = standings;
    let mut figures = vec![(say::players(), words::number(players))];
    if let Some((rank, score)) = you {
        figures.splice(
            ..0,
            [(say::your_rank(), words::number(rank)), (say::score(), words::number(score))],
        );
    }
    let most = spread.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1);
    let band = |(least, count): (u64, u64)| {
        let share = count as f64 / most as f64;
        view! { <li><span>{words::number(least)} "+"</span> <Bar share /> <span>{words::number(count)}</span></li> }
    };
    view! {
        <p class="note">{words::wrapping_day(date)} {you.is_none().then(|| format!(" · {}", say::finish_to_rank()))}</p>
        <Figures figures />
        <ul class="tally" aria-label=say::spread()>{spread.into_iter().map(band).collect_view()}</ul>
        <ul class="leaders" aria-label=say::top_scores()>{top.into_iter().map(leader).collect_view()}</ul>
    }
}

fn leader(Leader { rank, name, score, is_you, is_hidden }: Leader) -> impl IntoView {
    let shown = if is_hidden && !is_you { say::hidden_name().into() } else { name.clone() };
    let cells = view! {
        <span>{words::number(rank)}</span> " "
        <bdi class:note=is_hidden && !is_you>{shown}</bdi> " "
        <b>{words::number(score)}</b>
    };
    if is_you {
        return view! { <li><p class="leader own">{cells}</p></li> }.into_any();
    }
    let open = move |_| {
        let name = name.clone();
        layers::open_dialog(move || choices(name.clone(), is_hidden));
    };
    view! {
        <li>
            <button type="button" class="leader" title=say::hide_or_report() aria-haspopup="dialog" on:click=open>
                {cells} <Icon name="flag" />
            </button>
        </li>
    }
    .into_any()
}

fn choices(name: String, is_hidden: bool) -> impl IntoView {
    let label = if is_hidden { say::show_the_name() } else { say::hide_the_name() };
    let shown = (!is_hidden).then(|| name.clone());
    let toggle = AccountAct::HideName { name: name.clone(), hidden: !is_hidden };
    let report = AccountAct::ReportName(name);
    view! {
        <Dialog title=say::hide_or_report()>
            {shown.map(|name| view! { <p class="leader-name"><bdi>{name}</bdi></p> })}
            <p>{say::hide_or_report_why()}</p>
            <div class="buttons">
                <Answer label then=move || send(toggle.clone(), None) />
                <Answer label=say::report() then=move || send(report.clone(), Some(say::reported())) />
            </div>
        </Dialog>
    }
}

fn send(act: AccountAct, success: Option<&'static str>) {
    spawn_local(async move {
        match ipc::ask(act).await {
            Ok(_) => success.into_iter().for_each(toast),
            Err(error) => return show_error(&error),
        }
        state().account_changed.notify();
    });
}

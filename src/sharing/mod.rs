//! Sends something to be shared, and says how that went.

mod picture;

use dobbar_protocol::{
    AskRankings, Board, Cause, Date, GameHandle, GameSummary, Key, Origin, PageName, Place,
    Ranking, Replay, SavePicture, Saved, Share, Shared,
};
use leptos::{html, prelude::*};
use picture::{Caption, Picture, Subject};
use wasm_bindgen::JsCast;

use crate::{
    friends::{names, with_name},
    language::say,
    layers,
    state::{peek, request, show_error, state, toast},
    widgets::{Button, Dialog},
    words,
};

fn site() -> Option<String> {
    state().reply.read_untracked().view.site.clone()
}

/// With no site, a link opens only in the app.
fn with_directions(words: String) -> String {
    if site().is_some() { words } else { format!("{words}\n{}", say::paste_it()) }
}

pub fn share_the_board() {
    let (game, board) = peek(|view| (view.game.clone(), view.frame.board.clone()));
    share_game(None, game, board, None);
}

pub fn share_first_2048() {
    let (game, board) = peek(|view| (view.game.clone(), view.frame.board.clone()));
    share_game(None, game, board, Some(say::my_first_2048()));
}

pub fn share_watched(replay: Replay) {
    share_game(Some(replay.handle), replay.game, replay.last.board, None);
}

/// A picture of the board, and a challenge to beat its score.
fn share_game(
    game: Option<GameHandle>,
    summary: GameSummary,
    board: Board,
    boast: Option<&'static str>,
) {
    let mut about = summary.date.map_or(words::rules(&summary.rules), words::short_dates);
    if let Some(label) = words::label(&summary) {
        about = format!("{about} · {label}");
    }
    let (score, is_dealt) = (words::number(summary.score), summary.origin == Origin::Dealt);
    let heading = format!("{} · {}", say::app_name(), boast.unwrap_or(&about));
    let words = match is_dealt {
        true => with_directions(format!("{heading}\n{}", say::challenge_words(&score))),
        false => format!("{heading}\n{}", say::score_is(&score)),
    };
    let caption = Caption {
        about,
        headline: score,
        dare: boast.or(is_dealt.then(say::can_you_beat_it)),
        site: site(),
    };
    let share = move || {
        let picture = Picture::draw(&caption, Subject::Board(&board));
        let png = picture.as_ref().map(|it| it.png.clone());
        send(Share::Game { game, words: words.clone(), picture: png }, picture);
    };
    if is_dealt { with_name(share) } else { share() }
}

/// The day's ranking in words and as a picture, so that the chat itself is the table.
pub fn share_table(group: Key, date: Date) {
    request(AskRankings::Day(date), move |rankings| {
        let of_group = |it: Ranking| Some((it.group.clone().filter(|it| it.key == group)?, it));
        let Some((group, ranking)) = rankings.into_iter().find_map(of_group) else {
            return show_error(&Cause::NotPossible.into());
        };
        let about = words::short_dates(date);
        let mut lines = vec![format!("{} · {} · {about}", say::app_name(), group.name)];
        for Place { person, rank, score, .. } in &ranking.places {
            if let (Some(rank), Some(score)) = (rank.map(words::digits), score) {
                let mark =
                    names::mark(score.mark).map(|mark| format!(" ({mark})")).unwrap_or_default();
                let (name, points) = (names::public(person), words::number(score.points));
                lines.push(format!("{rank}. {name} · {points}{mark}"));
            }
        }
        let absent = ranking.places.iter().filter(|it| it.rank.is_none()).map(|it| &it.person);
        let absent = names::list(absent, names::public);
        // An earlier day's link leads to today's game, so it asks nobody to play that day's.
        let dare = peek(|view| view.today == date).then(say::table_words);
        lines.extend((dare.is_some() && !absent.is_empty()).then(|| say::still_to_play(absent)));
        lines.extend(dare.map(String::from));
        let caption = Caption { about, headline: group.name, dare, site: site() };
        let picture = Picture::draw(&caption, Subject::Ranking(&ranking.places));
        let (words, png) =
            (with_directions(lines.join("\n")), picture.as_ref().map(|it| it.png.clone()));
        send(Share::Table { group: group.key, luck: ranking.luck, words, picture: png }, picture);
    });
}

/// The whole game, to be watched at once.
pub fn share_replay(replay: &Replay) {
    let words = with_directions(say::replay_words(words::number(replay.game.score)));
    send(Share::Replay { game: replay.handle, words }, None);
}

/// The race on the board, with its splits for a friend to run against.
pub fn share_race(words: String) {
    with_name(move || send(Share::Race { words: with_directions(words.clone()) }, None));
}

pub fn share_verse(game: GameHandle) {
    send(Share::Verse(game), None);
}

/// What a page's Share button does, if it can have one.
pub fn share_page(page: PageName, title: &'static str) -> Option<Callback<()>> {
    let words = format!("{title} · {}", say::app_name());
    site().map(|_| Callback::new(move |()| send(Share::Page { page, words: words.clone() }, None)))
}

/// The board is as it might be typed.
pub fn share_board(board: String) {
    send(Share::Board { board, words: with_directions(say::board_words().into()) }, None);
}

pub fn share_puzzle(date: Date, task: String) {
    let words = format!("{} · {}\n{task}", say::app_name(), words::short_dates(date));
    send(Share::Puzzle { date, words: with_directions(words) }, None);
}

pub fn share_backup() {
    send(Share::Backup, None);
}

fn send(what: Share, picture: Option<Picture>) {
    request(what, |shared| match (shared, picture) {
        (Shared::Sent, _) => toast(say::shared()),
        (Shared::SentAndCopied, _) => toast(say::shared_and_copied()),
        // Android reports this after some shares that did go out, so nothing is claimed.
        (Shared::Cancelled, _) => {}
        (Shared::Copied, None) => toast(say::copied()),
        (Shared::Copied, picture) => show_unsent(picture, None),
        (Shared::Failed(text), picture) => show_unsent(picture, Some(text)),
    });
}

/// Offers what could not be sent: a picture to save, and text to copy by hand.
fn show_unsent(picture: Option<Picture>, text: Option<String>) {
    let picture = StoredValue::new_local(picture);
    layers::open_dialog(move || {
        let (title, about_the_text) = match text.clone() {
            None => (say::link_copied(), view! { <p>{say::link_copied_why()}</p> }.into_any()),
            Some(text) => (say::share(), copy_by_hand(text).into_any()),
        };
        view! {
            <Dialog title>
                {about_the_text}
                {picture.try_get_value().flatten().map(offer_to_save)}
            </Dialog>
        }
    });
}

fn offer_to_save(Picture { canvas, png }: Picture) -> impl IntoView {
    let frame = NodeRef::<html::Div>::new();
    frame.on_load(move |frame| _ = frame.append_child(&canvas));
    let save = move || {
        request(SavePicture(png.clone()), |saved| {
            let words = match saved {
                Saved::Written => say::picture_saved(),
                Saved::Offered => say::picture_offered(),
                Saved::Cancelled => return,
            };
            layers::close();
            toast(words);
        });
    };
    view! {
        <div class="shared" role="img" aria-label=say::picture_of_the_board() node_ref=frame />
        <div class="buttons uneven">
            <Button icon="download" label=say::save_the_picture() press=save />
            <Button look="pill main" label=say::got_it() press=layers::close />
        </div>
    }
}

pub fn copy_by_hand(text: String) -> impl IntoView {
    let field = NodeRef::<html::Textarea>::new();
    let select_all = move || field.get_untracked().into_iter().for_each(|field| field.select());
    // The old way, which an app's own browser allows where it refuses the clipboard's new one.
    let has_copied = RwSignal::new(false);
    let copy = move || {
        select_all();
        let page = document().unchecked_into::<web_sys::HtmlDocument>();
        has_copied.set(page.exec_command("copy") == Ok(true));
    };
    view! {
        <label class="field">
            <span aria-live="polite">{move || if has_copied.get() { say::copied() } else { say::copy_by_hand() }}</span>
            <textarea rows="4" readonly prop:value=text node_ref=field on:focus=move |_| select_all() />
        </label>
        <Button label=say::copy() press=copy />
    }
}

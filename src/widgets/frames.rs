//! The frames of pages and dialogs.

use leptos::{html, prelude::*};

use super::Button;
use crate::{language::say, layers};

#[component]
pub fn Page(
    #[prop(into)] title: String,
    #[prop(default = None)] share: Option<Callback<()>>,
    /// A button in the heading.
    #[prop(optional)]
    tool: Option<AnyView>,
    /// A few quiet words at the end of the heading.
    #[prop(optional, into)]
    aside: Signal<Option<String>>,
    /// What the arrow does, if not to close this page alone.
    #[prop(default = None)]
    back: Option<Callback<()>>,
    /// It has columns that use a desktop's width.
    #[prop(optional)]
    wide: bool,
    children: Children,
) -> impl IntoView {
    let heading = NodeRef::<html::H1>::new();
    heading.on_load(|heading| _ = heading.focus());
    view! {
        <main class="page" class:wide=wide>
            <header>
                <Button look="bare" icon="arrow-left" label=say::back() repeats=true press=move || back.map_or_else(layers::close, |back| back.run(())) />
                <h1 tabindex="-1" node_ref=heading>{title}</h1>
                {move || aside.get().map(|aside| view! { <p class="aside">{aside}</p> })}
                {tool}
                {share.map(|share| view! { <Button look="bare" icon="share-2" label=say::share() press=move || share.run(()) /> })}
            </header>
            <div class="scroll" tabindex="0">
                <div class="content">{children()}</div>
            </div>
        </main>
    }
}

#[component]
pub fn Dialog(#[prop(into)] title: String, children: Children) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    dialog.on_load(|dialog| _ = dialog.show_modal());
    let cancel = |event: web_sys::Event| {
        event.prevent_default();
        layers::close();
    };
    view! {
        <dialog node_ref=dialog aria-label=title.clone() on:cancel=cancel>
            <header>
                // Or the close button would open with the focus, and a ring round it.
                <h2 tabindex="-1" autofocus>{title.clone()}</h2>
                <Button look="bare" icon="x" label=say::close() press=layers::close />
            </header>
            {children()}
        </dialog>
    }
}

/// A button that closes the dialog, and then acts.
#[component]
pub fn Answer(
    label: &'static str,
    #[prop(default = "pill")] look: &'static str,
    then: impl Fn() + 'static,
) -> impl IntoView {
    let press = move || {
        layers::close();
        then();
    };
    view! { <Button look label press /> }
}

/// Cancel, and a button that goes ahead.
#[component]
pub fn Answers(yes: &'static str, then: impl Fn() + 'static) -> impl IntoView {
    view! {
        <div class="buttons">
            <Button label=say::cancel() press=layers::close />
            <Answer look="pill main" label=yes then />
        </div>
    }
}

pub fn confirm(
    title: &'static str,
    why: &'static str,
    yes: &'static str,
    then: impl Fn() + Clone + Send + Sync + 'static,
) {
    layers::open_dialog(move || {
        let then = then.clone();
        view! {
            <Dialog title>
                <p>{why}</p>
                <Answers yes then />
            </Dialog>
        }
    });
}

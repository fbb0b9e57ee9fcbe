use leptos::prelude::*;

use crate::{language::say, navigation::MenuRows, widgets::Page};

#[component]
pub fn Menu() -> impl IntoView {
    view! { <Page title=say::menu()><MenuRows /></Page> }
}

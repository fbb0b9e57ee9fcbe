//! The games that escape the proof, and where it all comes from.

use dobbar_protocol::Family;
use leptos::prelude::*;

use crate::{ipc, language::say, widgets::Icon};

#[component]
pub fn Ending() -> impl IntoView {
    let escapes =
        [(Family::Fifths, say::fifths_escape()), (Family::Numberwang, say::numberwang_escape())];
    let escape = |(family, why)| view! { <section class="panel"><h3>{say::family(family)}</h3><p>{why}</p></section> };
    let sources = [
        ("https://arxiv.org/abs/1804.07396", "arXiv:1804.07396", say::by_eppstein()),
        ("https://arxiv.org/abs/1804.07393", "arXiv:1804.07393", say::by_das_and_paul()),
        ("https://oeis.org/A126684", "OEIS A126684", say::oeis_coins()),
        ("https://oeis.org/A302757", "OEIS A302757", say::oeis_limits()),
        ("https://oeis.org/A296840", "OEIS A296840", say::oeis_smooth()),
        ("https://oeis.org/A005153", "OEIS A005153", say::oeis_practical()),
    ];
    let source = |(href, name, about)| {
        view! {
            <a class="row" href=href target=ipc::target_for_outside() rel="noreferrer">
                <span><strong lang="en">{name}</strong> " " <small>{about}</small></span>
                <Icon name="external-link" />
            </a>
        }
    };
    view! {
        <div class="halves">
            <div>{escapes.map(escape)}</div>
            <div>
                <h3>{say::sources()}</h3>
                <div class="rows sources">{sources.map(source)}</div>
            </div>
        </div>
    }
}

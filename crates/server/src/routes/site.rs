//! The browser's app, served beside the account.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use axum::{
    Router,
    extract::Request,
    http::{HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{Html, IntoResponse, Redirect, Response},
    routing::get,
};
use tower_http::services::ServeDir;

use super::built_in;

/// The page has the same policy in a tag, for hosts that send no headers. Workers need this one.
const POLICY: &str = include_str!("../../../web/policy.txt");
/// Files under these have their contents' hash in their paths.
const FOR_EVER: [&str; 2] = ["/v/", "/weights/"];
/// These run under the policy of the page or worker that loads them, so they are sent with none.
const PARTS: [&str; 4] = [".js", ".wasm", ".css", ".woff2"];
const PRIVACY: &str = "privacy.html";

/// Who answers for the players' data.
#[derive(clap::Args)]
pub struct Owner {
    /// Your name, for the privacy page
    #[arg(long, env = "DOBBAR_OWNER", value_name = "NAME", requires = "contact")]
    owner: Option<String>,
    /// How players can reach you, such as an email address
    #[arg(long, env = "DOBBAR_CONTACT", requires = "owner")]
    contact: Option<String>,
}

pub struct Site {
    /// None for the files that are built in.
    folder: Option<PathBuf>,
    /// In place of the site's own, if the owner is named.
    privacy: Option<String>,
}

impl Site {
    /// None if there is no folder, and no site was built in.
    pub fn new(folder: Option<&Path>, database: &Path, owner: Owner) -> Result<Option<Self>> {
        let folder = folder.map(|folder| checked(folder, database)).transpose()?;
        let page = match &folder {
            Some(folder) => std::fs::read(folder.join(PRIVACY)).ok(),
            None if built_in::FILES.is_empty() => return Ok(None),
            None => built_in::FILES.get(PRIVACY).map(Vec::from),
        };
        let privacy = owner.owner.zip(owner.contact).map(|(name, contact)| {
            let page = String::from_utf8(page.unwrap_or_default()).unwrap_or_default();
            with_owner(&page, &format!("{name} · {contact}"))
                .context("the site's privacy.html has no place for the owner")
        });
        Ok(Some(Self { folder, privacy: privacy.transpose()? }))
    }

    /// `missing` answers for whatever is not a file of the site.
    pub fn router(self, missing: Router) -> Router {
        // It tells the app that the account is at the site's own address.
        let mut router = Router::new().route("/server.txt", get(async || "./"));
        if let Some(page) = self.privacy {
            router = router.route(&format!("/{PRIVACY}"), get(Html(page)));
        }
        let router = match self.folder {
            Some(folder) => {
                let files = ServeDir::new(folder).precompressed_br().precompressed_gzip();
                router.fallback_service(
                    files.call_fallback_on_method_not_allowed(true).fallback(missing),
                )
            }
            None => router.fallback_service(missing.layer(middleware::from_fn(built_in::serve))),
        };
        router.layer(middleware::from_fn(add_headers))
    }
}

fn checked(folder: &Path, database: &Path) -> Result<PathBuf> {
    let name = folder.display();
    let folder = folder.canonicalize().with_context(|| format!("cannot open {name}"))?;
    let is_site = ["index.html", "service-worker.js"].iter().all(|it| folder.join(it).is_file());
    ensure!(is_site, "{name} is not the site that `scripts/package web` writes");
    let database = std::path::absolute(database)?;
    let mut around = database.ancestors().filter_map(|path| path.canonicalize().ok());
    ensure!(!around.any(|it| it.starts_with(&folder)), "{name} would serve the database too");
    Ok(folder)
}

fn with_owner(page: &str, owner: &str) -> Option<String> {
    const START: &str = r#"<p id="owner">"#;
    let (before, rest) = page.split_once(START)?;
    let owner = owner.replace('&', "&amp;").replace('<', "&lt;");
    Some(format!("{before}{START}{owner}{}", &rest[rest.find("</p>")?..]))
}

/// Some apps write a link's `#` as `%23`, which makes the game a part of the path. The answer is
/// relative, since a proxy may have put the site under a path of its own.
fn mended_link(path: &str) -> Option<String> {
    let escaped = path.strip_prefix("/index.html").or(path.strip_prefix('/'))?.strip_prefix('%')?;
    let fragment = escaped.trim_start_matches("25").strip_prefix("23")?;
    Some(format!("./{}#{fragment}", "../".repeat(fragment.matches('/').count())))
}

async fn add_headers(request: Request, next: Next) -> Response {
    let path = request.uri().path();
    let is_for_ever = FOR_EVER.iter().any(|start| path.starts_with(start));
    let is_a_part = is_for_ever && PARTS.iter().any(|end| path.ends_with(end));
    let is_a_part = is_a_part && !path.ends_with("-worker.js");
    let mut response = match mended_link(path) {
        Some(link) => Redirect::temporary(&link).into_response(),
        None => next.run(request).await,
    };
    let is_found = response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED;
    let cache = if is_for_ever && is_found { "max-age=31536000, immutable" } else { "no-cache" };
    let for_all = [
        (header::CACHE_CONTROL, cache),
        (header::VARY, "accept-encoding"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let for_pages = [
        (header::CONTENT_SECURITY_POLICY, POLICY.trim_ascii()),
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::REFERRER_POLICY, "no-referrer"),
    ];
    for (name, value) in for_all.into_iter().chain(for_pages.into_iter().filter(|_| !is_a_part)) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

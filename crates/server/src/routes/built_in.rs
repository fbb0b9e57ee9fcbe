//! The site's files that build.rs has put into the server.

use std::{
    convert::Infallible,
    hash::{DefaultHasher, Hash, Hasher},
};

use axum::{
    body::Body,
    extract::Request,
    http::{HeaderMap, Method, StatusCode, header},
    middleware::Next,
    response::Response,
};

/// By their paths. A compressed copy has its original's path, with an ending.
pub struct Files(&'static [(&'static str, &'static [u8])]);

pub static FILES: Files = Files(include!(concat!(env!("OUT_DIR"), "/site.rs")));

/// An answer has to keep moving, so a large one goes in pieces.
const PIECE_BYTES: usize = 16 << 10;

pub async fn serve(request: Request, missing: Next) -> Response {
    let is_read = matches!(*request.method(), Method::GET | Method::HEAD);
    match is_read.then(|| FILES.answer(request.uri().path(), request.headers())).flatten() {
        Some(response) => response,
        None => missing.run(request).await,
    }
}

impl Files {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&'static [u8]> {
        self.0.iter().find(|file| file.0 == name).map(|file| file.1)
    }

    fn answer(&self, path: &str, headers: &HeaderMap) -> Option<Response> {
        let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
        let asked = |name| headers.get(name).and_then(|it| it.to_str().ok()).unwrap_or("");
        let accepts =
            |wanted| asked(header::ACCEPT_ENCODING).split(',').any(|it| it.trim() == wanted);
        let mut response = Response::builder();
        let mut bytes = self.get(name)?;
        for (encoding, ending) in [("br", "br"), ("gzip", "gz")] {
            if let Some(packed) =
                self.get(&format!("{name}.{ending}")).filter(|_| accepts(encoding))
            {
                (response, bytes) = (response.header(header::CONTENT_ENCODING, encoding), packed);
                break;
            }
        }
        // Files in folders have their hashes in their paths, and are never asked about again.
        if !name.contains('/') {
            let mut hasher = DefaultHasher::new();
            bytes.hash(&mut hasher);
            let tag = format!("\"{:x}\"", hasher.finish());
            response = response.header(header::ETAG, &tag);
            if asked(header::IF_NONE_MATCH).contains(&tag) {
                return response.status(StatusCode::NOT_MODIFIED).body(Body::empty()).ok();
            }
        }
        let pieces = bytes.chunks(PIECE_BYTES).map(Ok::<_, Infallible>);
        response
            .header(
                header::CONTENT_TYPE,
                mime_guess::from_path(name).first_or_octet_stream().as_ref(),
            )
            .header(header::CONTENT_LENGTH, bytes.len())
            .body(Body::from_stream(futures_util::stream::iter(pieces)))
            .ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SITE: Files = Files(&[
        ("index.html", b"page"),
        ("v/1/core.wasm", b"plain"),
        ("v/1/core.wasm.br", b"br"),
        ("v/1/core.wasm.gz", b"gzip"),
    ]);

    fn get(path: &str, name: header::HeaderName, value: &str) -> Option<Response> {
        SITE.answer(path, &HeaderMap::from_iter([(name, value.parse().unwrap())]))
    }

    #[tokio::test]
    async fn a_file_goes_as_the_smallest_copy_that_the_caller_takes() {
        for (accepted, sent) in [("gzip, br", "br"), ("gzip, br;q=0", "gzip"), ("", "plain")] {
            let answer = get("/v/1/core.wasm", header::ACCEPT_ENCODING, accepted).unwrap();
            assert_eq!(answer.headers()[header::CONTENT_TYPE], "application/wasm");
            let encoding = answer.headers().get(header::CONTENT_ENCODING);
            assert_eq!(encoding.map_or("plain", |it| it.to_str().unwrap()), sent);
            assert_eq!(axum::body::to_bytes(answer.into_body(), 9).await.unwrap(), sent);
        }
    }

    #[test]
    fn the_page_is_not_sent_again_and_only_files_are_found() {
        let first = get("/", header::IF_NONE_MATCH, "\"other\"").unwrap();
        let again = get("/", header::IF_NONE_MATCH, first.headers()["etag"].to_str().unwrap());
        assert_eq!([first.status(), again.unwrap().status()], [200, 304]);
        for path in ["/v/1", "/v/1/../../index.html", "*"] {
            assert!(get(path, header::ACCEPT, "*/*").is_none());
        }
    }
}

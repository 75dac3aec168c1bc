//! A file server for trying the site, on loopback only.

use anyhow::{Result, anyhow};
use std::fs::File;
use std::path::{Component, Path};
use tiny_http::{Header, Response, ResponseBox, Server};

/// Serves `site` from a thread until the program ends, and returns the address. Port 0 is any.
pub fn start(site: &Path, port: u16) -> Result<String> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot serve on port {port} (--port picks another): {error}"))?;
    let (address, site) = (format!("http://{}", server.server_addr()), site.to_owned());
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let response = answer(&site, request.url());
            // This fails only if the browser has stopped listening.
            let _ = request.respond(response.unwrap_or_else(|| Response::empty(404).boxed()));
        }
    });
    Ok(address)
}

fn answer(site: &Path, url: &str) -> Option<ResponseBox> {
    let header = |name: &str, value: &str| Header::from_bytes(name, value).ok();
    let name = url.split('?').next()?.strip_prefix('/')?;
    if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
        return None;
    }
    let mut path = site.join(name);
    if name.is_empty() || name.ends_with('/') {
        path.push("index.html");
    } else if path.is_dir() {
        let location = header("Location", &url.replacen(name, &format!("{name}/"), 1))?;
        return Some(Response::empty(302).with_header(location).boxed());
    }
    let kind = match path.extension()?.to_str()? {
        "css" => "text/css",
        "html" => "text/html",
        "js" => "text/javascript",
        "png" => "image/png",
        "wasm" => "application/wasm",
        _ => return None,
    };
    let response = Response::from_file(File::open(path).ok()?);
    Some(response.with_header(header("Content-Type", kind)?).boxed())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_sites_own_files_are_served() {
        let folder = tempfile::tempdir().unwrap();
        let site = folder.path().join("site");
        std::fs::create_dir_all(site.join("catch")).unwrap();
        std::fs::write(site.join("catch/index.html"), "").unwrap();
        std::fs::write(folder.path().join("outside.html"), "").unwrap();
        let status = |url| answer(&site, url).map(|response| response.status_code().0);
        let urls = ["/catch/?seed=1", "/catch", "/none.js", "/../outside.html"];
        assert_eq!(urls.map(status), [Some(200), Some(302), None, None]);
    }
}

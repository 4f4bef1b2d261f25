//! `rehearse serve`

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use tiny_http::{Header, Request, Response, Server};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that `build` wrote
    folder: PathBuf,
    #[arg(long, default_value_t = 8000)]
    port: u16,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let root =
        arguments.folder.canonicalize().with_context(|| format!("cannot open {}", arguments.folder.display()))?;
    ensure!(root.join("index.html").exists(), "{} holds no site; make one with `rehearse build`", root.display());
    let server = Server::http(("127.0.0.1", arguments.port))
        .map_err(|error| anyhow!("cannot listen on port {}: {error}; choose another with --port", arguments.port))?;
    println!("http://localhost:{}/", server.server_addr().to_ip().map_or(arguments.port, |address| address.port()));
    for request in server.incoming_requests() {
        let root = root.clone();
        // A browser that goes away in the middle of a file is no failure of ours.
        std::thread::spawn(move || respond(&root, request).ok());
    }
    Ok(())
}

fn respond(root: &Path, request: Request) -> std::io::Result<()> {
    let header = |name: &str, value: &str| Header::from_bytes(name, value).expect("ASCII");
    let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/').to_owned();
    let is_folder = path.is_empty() || path.ends_with('/');
    let file = root
        .join(&path)
        .join(if is_folder { "index.html" } else { "" })
        .components()
        .collect::<PathBuf>()
        .canonicalize();
    match file.ok().filter(|file| file.starts_with(root)) {
        Some(file) if file.is_dir() => {
            request.respond(Response::empty(301).with_header(header("Location", &format!("/{path}/"))))
        }
        Some(file) => {
            let kind = mime_guess::from_path(&file).first_or_octet_stream();
            request
                .respond(Response::from_file(File::open(file)?).with_header(header("Content-Type", kind.essence_str())))
        }
        None => request.respond(Response::from_string("Not found").with_status_code(404)),
    }
}

//! Fetching, verifying and caching a model's files.
//!
//! Files are cached one by one under their hashed names, without the course's path. So a broken download goes on
//! where it stopped, and all courses on an origin share one copy.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use futures_util::{StreamExt, TryStreamExt, stream};
use gloo::net::http::{Request, Response};
use js_sys::Uint8Array;
use rehearse_model::package::{File, Manifest, Source};
use wasm_bindgen::prelude::*;
use web_sys::{
    Cache, CacheStorage, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCache, WorkerGlobalScope,
};

use crate::boundary::{Failure, Result};

const CACHE: &str = "rehearse-model";
const PARALLEL_REQUESTS: usize = 3;

pub struct Download {
    /// The folder's address, ending in a slash.
    folder: String,
    pub manifest: Manifest,
    /// Absent where the browser offers no storage. The model then loads all the same.
    cache: Option<Cache>,
    /// Verified files that the cache did not take.
    uncached: RefCell<HashMap<String, Vec<u8>>>,
}

#[wasm_bindgen]
extern "C" {
    /// Many times as fast as hashing in wasm, and present wherever caches are.
    #[wasm_bindgen(catch, js_namespace = ["crypto", "subtle"])]
    async fn digest(algorithm: &str, bytes: &JsValue) -> Result<JsValue, JsValue>;
}

fn caches() -> Option<CacheStorage> {
    js_sys::global().unchecked_into::<WorkerGlobalScope>().caches().ok().filter(|caches| !caches.is_undefined())
}

pub async fn delete_cache() {
    if let Some(caches) = caches() {
        caches.delete(CACHE).await.ok();
    }
}

fn key(file: &File) -> String {
    format!("/{CACHE}/{}", file.name)
}

fn broken(url: &str) -> Failure {
    Failure::download(format!("cannot download {url}"))
}

async fn request(url: &str) -> Result<Response> {
    // Past the HTTP cache, where a damaged copy would defeat every retry.
    let response = Request::get(url).cache(RequestCache::NoStore).send().await;
    response.ok().filter(Response::ok).ok_or_else(|| broken(url))
}

pub async fn get(url: &str) -> Result<Vec<u8>> {
    request(url).await?.binary().await.map_err(|_| broken(url))
}

impl Download {
    pub async fn open(folder: &str, languages: Option<&[String]>) -> Result<Self> {
        let manifest = Manifest::parse(&get(&format!("{folder}{}", Manifest::FILE_NAME)).await?)?;
        let manifest = if let Some(languages) = languages { manifest.with_languages(languages)? } else { manifest };
        let cache = async { caches()?.open(CACHE).await.ok() }.await.map(JsCast::unchecked_into);
        Ok(Self { folder: folder.to_owned(), manifest, cache, uncached: RefCell::default() })
    }

    pub fn total_bytes(&self) -> usize {
        self.manifest.files().map(|file| file.bytes).sum()
    }

    pub async fn missing(&self) -> Vec<&File> {
        let if_missing = |file| async move { self.cached(file).await.is_none().then_some(file) };
        stream::iter(self.manifest.files()).filter_map(if_missing).collect().await
    }

    /// Gets every file that is not cached, and reports the bytes that are here so far.
    pub async fn complete(&self, report: impl Fn(usize)) -> Result<()> {
        let missing = self.missing().await;
        let loaded = Cell::new(self.total_bytes() - missing.iter().map(|file| file.bytes).sum::<usize>());
        let advance = |bytes| {
            loaded.set(loaded.get() + bytes);
            report(loaded.get());
        };
        advance(0);
        let download = async |file: &File| {
            let mut bytes = self.download(file, &advance).await?;
            if self.store(file, &mut bytes).await.is_none() {
                self.uncached.borrow_mut().insert(file.name.clone(), bytes);
            }
            Ok(())
        };
        stream::iter(missing).map(download).buffer_unordered(PARALLEL_REQUESTS).try_collect().await
    }

    async fn download(&self, file: &File, advance: impl Fn(usize)) -> Result<Vec<u8>> {
        let url = format!("{}{}", self.folder, file.name);
        let reader: ReadableStreamDefaultReader =
            request(&url).await?.body().ok_or_else(|| broken(&url))?.get_reader().unchecked_into();
        let mut bytes = Vec::with_capacity(file.bytes.min(File::MAX_BYTES));
        while bytes.len() <= file.bytes {
            let read: ReadableStreamReadResult = reader.read().await.map_err(|_| broken(&url))?.unchecked_into();
            let Ok(chunk) = read.get_value().dyn_into::<Uint8Array>() else { break };
            bytes.extend(chunk.to_vec());
            advance(chunk.length() as usize);
        }
        file.verify(&bytes)?;
        Ok(bytes)
    }

    async fn store(&self, file: &File, bytes: &mut [u8]) -> Option<()> {
        let response = web_sys::Response::new_with_opt_u8_array(Some(bytes)).ok()?;
        self.cache.as_ref()?.put_with_str(&key(file), &response).await.ok().map(drop)
    }

    async fn cached_and_whole(&self, file: &File) -> Option<Vec<u8>> {
        let buffer = web_sys::Response::from(self.cached(file).await?).array_buffer().ok()?.await.ok()?;
        let hash = Uint8Array::new(&digest("SHA-256", &buffer).await.ok()?).to_vec();
        (hex::encode(hash) == file.sha256).then(|| Uint8Array::new(&buffer).to_vec())
    }

    async fn cached(&self, file: &File) -> Option<Response> {
        let found = self.cache.as_ref()?.match_with_str(&key(file)).await.ok()?;
        found.dyn_into::<web_sys::Response>().ok().map(Response::from)
    }
}

impl Source for Download {
    type Error = Failure;

    async fn fetch(&self, file: &File) -> Result<Vec<u8>> {
        if let Some(bytes) = self.uncached.borrow_mut().remove(&file.name) {
            return Ok(bytes);
        }
        if let Some(bytes) = self.cached_and_whole(file).await {
            return Ok(bytes);
        }
        let mut bytes = self.download(file, drop).await?;
        self.store(file, &mut bytes).await;
        Ok(bytes)
    }
}

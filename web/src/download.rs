//! Fetching, verifying and caching a model's files.
//!
//! Files are cached one by one under their hashed names, without the course's path. So a broken download goes on
//! where it stopped, and all courses on an origin share one copy.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use futures_util::future::join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use gloo::net::http::{Request, Response};
use js_sys::Uint8Array;
use rehearse_model::Error;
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
}

/// Verified files by name, each handed out once. They lie outside wasm's memory, which never shrinks.
pub struct Files(RefCell<HashMap<String, Uint8Array>>);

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
        Ok(Self { folder: folder.to_owned(), manifest, cache })
    }

    pub fn total_bytes(&self) -> usize {
        self.manifest.files().map(|file| file.bytes).sum()
    }

    pub async fn missing(&self) -> Vec<&File> {
        let if_missing = |file| async move { self.cached(file).await.is_none().then_some(file) };
        stream::iter(self.manifest.files()).filter_map(if_missing).collect().await
    }

    /// Every file: from the cache where it is whole there, else downloaded. Reports the bytes that are here so far.
    pub async fn complete(&self, report: impl Fn(usize)) -> Result<Files> {
        // The browser reads and hashes on other threads, so all are asked for at once.
        let cached = join_all(self.manifest.files().map(|file| self.cached_and_whole(file))).await;
        let loaded = Cell::new(0);
        let advance = |bytes| {
            loaded.set(loaded.get() + bytes);
            report(loaded.get());
        };
        advance(cached.iter().flatten().map(|bytes| bytes.length() as usize).sum());
        let get = async |(file, cached): (&File, _)| {
            Ok::<_, Failure>((file.name.clone(), self.or_download(file, cached, &advance).await?))
        };
        let files = stream::iter(self.manifest.files().zip(cached)).map(get).buffer_unordered(PARALLEL_REQUESTS);
        Ok(Files(RefCell::new(files.try_collect().await?)))
    }

    async fn or_download(
        &self,
        file: &File,
        cached: Option<Uint8Array>,
        advance: impl Fn(usize),
    ) -> Result<Uint8Array> {
        if let Some(bytes) = cached {
            return Ok(bytes);
        }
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
        // A full cache costs only a download at the next visit.
        self.store(file, &mut bytes).await;
        Ok(Uint8Array::from(&*bytes))
    }

    async fn store(&self, file: &File, bytes: &mut [u8]) -> Option<()> {
        let response = web_sys::Response::new_with_opt_u8_array(Some(bytes)).ok()?;
        self.cache.as_ref()?.put_with_str(&key(file), &response).await.ok().map(drop)
    }

    async fn cached_and_whole(&self, file: &File) -> Option<Uint8Array> {
        let buffer = web_sys::Response::from(self.cached(file).await?).array_buffer().ok()?.await.ok()?;
        let hash = Uint8Array::new(&digest("SHA-256", &buffer).await.ok()?).to_vec();
        (hex::encode(hash) == file.sha256).then(|| Uint8Array::new(&buffer))
    }

    async fn cached(&self, file: &File) -> Option<Response> {
        let found = self.cache.as_ref()?.match_with_str(&key(file)).await.ok()?;
        found.dyn_into::<web_sys::Response>().ok().map(Response::from)
    }
}

impl Source for Files {
    type Error = Error;

    async fn fetch(&self, file: &File) -> Result<Vec<u8>, Error> {
        let bytes = self.0.borrow_mut().remove(&file.name);
        bytes.map(|bytes| bytes.to_vec()).ok_or_else(|| Error::Damaged(file.name.clone()))
    }
}

/// For a caller that needs only some of the files.
impl Source for Download {
    type Error = Failure;

    async fn fetch(&self, file: &File) -> Result<Vec<u8>> {
        Ok(self.or_download(file, self.cached_and_whole(file).await, drop).await?.to_vec())
    }
}

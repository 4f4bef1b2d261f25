import { clientsClaim } from "workbox-core";
import { type PrecacheEntry, precacheAndRoute } from "workbox-precaching";

/** Filled in by the build. */
declare const APP_FILES: PrecacheEntry[];
declare const self: {
  COURSE_FILES: PrecacheEntry[];
  importScripts(url: string): void;
  skipWaiting(): Promise<void>;
  addEventListener(type: "message", listener: (event: MessageEvent) => void): void;
};

// Browsers compare imported scripts too, so a republished bank counts as a new version.
self.importScripts("course-files.js");

// The cache is named after this course's scope. Workbox's cleanupOutdatedCaches is left out on purpose:
// it would delete the caches of courses in folders below this one.
precacheAndRoute([...APP_FILES, ...self.COURSE_FILES], { ignoreURLParametersMatching: [/.*/] });
clientsClaim();

// A new version waits until the page says that no answer would be interrupted.
self.addEventListener("message", (event) => {
  if (event.data === "activate") void self.skipWaiting();
});

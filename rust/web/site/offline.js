/**
 * The service worker. It asks the host first, so that a visit online gets the latest release, and
 * answers from its copy when the host fails or is slow.
 */

const FILES = ["./", "manifest.webmanifest", "icon-192.png", "icon-512.png"];
const PATIENCE_MS = 4000;

const { scope } = self.registration;
const addresses = FILES.map((file) => new URL(file, scope).href);
/** One host may have several copies of the game, each under its own path. */
const openCache = () => caches.open(`simple-simon ${scope}`);

self.addEventListener("install", (event) => {
  self.skipWaiting();
  event.waitUntil(openCache().then((cache) => cache.addAll(addresses)));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname.replace(/\/index\.html$/, "/");
  if (event.request.method !== "GET" || !addresses.includes(address)) return;
  const fresh = fetch(address, { cache: "no-cache", redirect: "manual" });
  event.waitUntil(fresh.then((response) => store(address, response)).catch(() => {}));
  event.respondWith(answer(address, fresh));
});

async function store(address, response) {
  if (!response.ok) return;
  const copy = response.clone();
  await (await openCache()).put(address, copy);
}

async function answer(address, fresh) {
  const kept = await (await openCache()).match(address);
  if (!kept) return fresh;
  const late = new Promise((done) => setTimeout(done, PATIENCE_MS));
  const response = await Promise.race([fresh, late]).catch(() => null);
  return response?.ok || response?.type === "opaqueredirect" ? response : kept;
}

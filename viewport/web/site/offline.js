// The service worker, which keeps a copy of the site for when the network fails.
//
// `viewport/web/build` puts `VERSION` and `FILES` before this. A new version is stored whole or not at all.

/* global VERSION, FILES */

/** Other copies of the site may share the origin. */
const PREFIX = `coordlife ${self.registration.scope} `;
const addresses = FILES.map((name) => new URL(name, location).href);

async function store() {
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(addresses.map((address) => new Request(address, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request, address) {
  try {
    return await fetch(request);
  } catch (error) {
    return (await caches.match(address, { cacheName: PREFIX + VERSION })) ?? Promise.reject(error);
  }
}

self.oninstall = (event) => event.waitUntil(store());
self.onactivate = (event) => event.waitUntil(takeOver());
self.onfetch = (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  if (addresses.includes(address)) event.respondWith(answer(event.request, address));
};

// A service worker. With no signal, a match opens from the copy that `offline-copy.js` keeps of it.
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { pathname, search } = new URL(event.request.url);
  if (event.request.method !== "GET" || !/^\/static\/|\/matches\/\d+\/$/.test(pathname)) return;
  // The copy is of the plain console, and must not pass for one that is correcting a line.
  const kept = () => (search ? Response.redirect(pathname) : caches.match(pathname));
  event.respondWith(fetch(event.request).catch(async () => (await kept()) ?? Response.error()));
});

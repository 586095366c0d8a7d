// Keeps a copy of the console, from which `offline.js` opens the match when there is no signal at all.
const QUIET_MS = 500; // Copying takes a moment, so it waits until the taps have paused.
let timer = null;
let hasItsFiles = false;

async function keepTheFiles(cache, worker) {
  await navigator.serviceWorker.register(worker, { scope: "/l/" });
  const loaded = performance.getEntriesByType("resource").map((each) => each.name.split("#")[0]);
  await cache.addAll([...new Set(loaded.filter((address) => new URL(address).pathname.startsWith("/static/")))]);
  hasItsFiles = true;
}

async function keep() {
  const { worker, isPlacing } = document.getElementById("console")?.dataset ?? {};
  if (!window.caches || !worker) return;
  const cache = await caches.open("match");
  if (!isPlacing) {
    const page = document.documentElement.cloneNode(true);
    for (const each of page.querySelectorAll(".settling")) each.classList.remove("settling");
    page.querySelector("#shield").hidden = true;
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    await cache.put(location.pathname, new Response(`<!doctype html>${page.outerHTML}`, { headers }));
  }
  if (!hasItsFiles) await keepTheFiles(cache, worker);
}

export function keepForNoSignal() {
  clearTimeout(timer);
  timer = setTimeout(() => keep().catch(() => {}), QUIET_MS); // The console works without its copy.
}

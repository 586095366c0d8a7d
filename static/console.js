// The match console: keeps taps until the site has them, and redraws only what has changed.
// Every form here also works without this file, and no rule lives in it.
const POLL_MS = 1200;
const RETRY_MS = 1500;
const PATIENCE_MS = 8000;
const GUARD_MS = 350;
const byId = (id) => document.getElementById(id);

// The outbox is in storage, so that it outlives a closed tab or a flat battery.
const outbox = {
  key: `outbox:${byId("outbox").dataset.owner}`,
  spare: [], // For a browser that refuses storage.
  read() {
    try {
      return JSON.parse(localStorage.getItem(this.key)) ?? this.spare;
    } catch {
      return this.spare;
    }
  },
  write(taps) {
    try {
      if (taps.length) localStorage.setItem(this.key, JSON.stringify(taps));
      else localStorage.removeItem(this.key);
    } catch {
      this.spare = taps;
    }
    showOutbox();
  },
  remove(id) {
    this.write(this.read().filter((tap) => tap.id !== id));
  },
};

let hasSignal = true;
let questioned = null; // The tap that waits for "the same" or "another".
let leavingFor = null;
let newest = null;

function showOutbox() {
  const waiting = hasSignal ? [] : outbox.read();
  const notice = document.createElement("p");
  notice.className = "notice";
  notice.textContent = waiting.length
    ? `No signal. Waiting to send: ${waiting.map((tap) => tap.label).join("; ")}.`
    : "No signal. Keep playing: your taps are kept, and this page will catch up.";
  if (byId("outbox").textContent === (hasSignal ? "" : notice.textContent)) return;
  byId("outbox").replaceChildren(...(hasSignal ? [] : [notice]));
}

// New buttons under the thumb must not take the second touch of a double tap.
function guard(element) {
  element.classList.add("settling");
  setTimeout(() => element.classList.remove("settling"), GUARD_MS);
}

const drawnAs = new WeakMap();
const markup = (part) => part.outerHTML.replace(/name="(csrfmiddleware)?token" value="[^"]*"/g, "");
const partsOf = (root) => [...root.querySelectorAll("[data-parts] > *")];
const isInUse = (part) =>
  [...part.querySelectorAll("input:not([type=hidden], [name=more])")].some(
    (input) =>
      input.checked !== input.defaultChecked ||
      (!/radio|checkbox/.test(input.type) && (input.value || input === document.activeElement)),
  );

function redraw(html) {
  const [old, fresh] = [document, new DOMParser().parseFromString(html, "text/html")].map((page) =>
    page.getElementById("console"),
  );
  if (!old || !fresh) return;
  newest = html;
  if (old.dataset.stage !== fresh.dataset.stage && !isPicking()) scrollTo(0, 0);
  Object.assign(old.dataset, fresh.dataset);
  for (const column of fresh.querySelectorAll("[data-parts]")) {
    const parts = [...column.children].map((part) => {
      const was = byId(part.id);
      if (was && (drawnAs.get(was) === markup(part) || isInUse(was))) return was;
      drawnAs.set(part, markup(part));
      for (const each of [part, ...part.querySelectorAll("details[id], [name=more]")]) {
        if (byId(each.id)?.open) each.open = true;
        if (byId(each.id)?.checked) each.checked = true;
      }
      if (part.matches(".call")) guard(part);
      return part;
    });
    // What stays is never moved, so that it keeps its focus and its scroll.
    const place = byId(column.id);
    for (const part of [...place.children]) if (!parts.includes(part)) part.remove();
    parts.forEach((part, n) => part === place.children[n] || place.insertBefore(part, place.children[n]));
  }
  if (!old.dataset.isPlacing && location.search) history.replaceState(null, "", location.pathname);
  keepForNoSignal();
}

async function ask(url, options = {}) {
  const token = document.cookie.match(/csrftoken=(\w+)/)?.[1];
  const headers = { "HX-Request": "true", "X-CSRFToken": token };
  try {
    const response = await fetch(url, { ...options, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    const html = await response.text();
    hasSignal = response.status < 500;
    return hasSignal ? { status: response.status, html, next: response.headers.get("HX-Redirect") } : null;
  } catch {
    hasSignal = false;
    return null;
  } finally {
    showOutbox();
  }
}

function showRemarks(html) {
  const remarks = new DOMParser().parseFromString(html, "text/html").getElementById("remarks");
  byId("remarks")?.replaceChildren(...(remarks?.children ?? []));
  if (remarks) guard(byId("remarks"));
}

async function send(tap) {
  const answer = await ask(tap.url, { method: "POST", body: new URLSearchParams(tap.body) });
  if (!answer) return;
  if (answer.next?.startsWith("/accounts/")) return location.assign(answer.next); // The tap stays.
  if (answer.status === 409) {
    questioned = tap.id;
    const body = new URLSearchParams(tap.body);
    body.set("seen", 0); // So that it is asked again, however long the tab stays closed.
    outbox.write(outbox.read().map((each) => (each.id === tap.id ? { ...tap, body: `${body}` } : each)));
  } else outbox.remove(tap.id);
  for (const part of document.querySelectorAll(".sending")) part.classList.remove("sending", "settling");
  if (answer.status === 200) document.querySelector(`#${tap.part} form, form#${tap.part}`)?.reset();
  if (answer.next) leavingFor = answer.next;
  else if (![200, 409, 422].includes(answer.status)) setTrouble(`The site refused: ${tap.label}. Reload the page.`);
  else {
    redraw(answer.html);
    if (answer.status !== 200) showRemarks(answer.html);
    else if (!isPicking()) document.querySelector("#console .call")?.scrollIntoView({ block: "nearest" });
  }
}

async function poll() {
  const address = byId("console")?.dataset.poll;
  const answer = address && !document.hidden && (await ask(address));
  if (answer?.next) leavingFor = answer.next;
  else if (answer?.status === 200) redraw(answer.html);
}

// One request at a time, so that taps arrive in order and an old poll never undraws a new tap.
let wake = () => {};
async function run() {
  for (;;) {
    const [tap] = questioned ? [] : outbox.read();
    if (tap) await send(tap);
    else if (leavingFor) return location.assign(leavingFor);
    else await poll();
    const isIdle = !leavingFor && (questioned || !outbox.read().length);
    if (isIdle || !hasSignal) {
      await new Promise((resolve) => setTimeout((wake = resolve), hasSignal ? POLL_MS : RETRY_MS));
    }
  }
}

function labelOf(form, button) {
  const chosen = form.querySelectorAll(":is([name=kind], [name=subject]):checked");
  const pieces = [...[...chosen].map((input) => input.closest("label")), button];
  const words = pieces.map((each) => (each?.dataset.label ?? each?.textContent ?? "").trim());
  return [form.dataset.label, ...words].filter(Boolean).join(", ");
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.closest("#console") || "leaves" in form.dataset) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, event.submitter));
  const part = form.closest("[data-parts] > *");
  const tap = { id: newToken(), url: form.action, label: labelOf(form, event.submitter) };
  body.delete("csrfmiddlewaretoken");
  body.set("token", tap.id);
  if (form.matches(".logger")) {
    form.reset();
    guard(byId("console"));
  } else if (part) {
    tap.part = part.id;
    if (part.matches(".call")) part.classList.add("sending", "settling");
    else guard(part);
  }
  tap.body = `${body}`;
  const others = outbox.read();
  if (part) outbox.write([...others, tap]);
  else {
    outbox.write([tap, ...others.filter((each) => each.id !== questioned)]);
    questioned = null;
  }
  if (!questioned) byId("remarks").replaceChildren();
  wake();
});

// Back closes the picker, as it would any sheet.
const isPicking = () => Boolean(document.querySelector(".logger [name=kind]:checked"));
document.addEventListener("change", ({ target }) => {
  if (!target.matches(".logger [type=radio]:not([name=cause])")) return;
  guard(document.querySelector(".picker > *"));
  if (!history.state?.isPicking) history.pushState({ isPicking: true }, "");
  if (target.value === "note") target.form.elements.text.focus();
});
document.addEventListener("reset", ({ target }) => {
  if (!target.matches(".logger")) return;
  if (history.state?.isPicking) history.back();
  setTimeout(() => newest && redraw(newest)); // What was held back while it was open.
});
addEventListener("popstate", () => history.state?.isPicking || (isPicking() && byId("logger").reset()));
document.addEventListener("keydown", ({ key }) => key === "Escape" && byId("logger")?.reset());
document.addEventListener("click", ({ target }) => {
  if (target.matches(".picker")) byId("logger").reset();
  if (target.closest("#remarks [data-dismiss]")) byId("remarks").replaceChildren();
});
addEventListener("online", () => wake());
document.addEventListener("visibilitychange", () => wake());

// With this copy, `offline.js` can open the match again when there is no signal at all.
async function keepForNoSignal({ withItsFiles = false } = {}) {
  if (!window.caches || !byId("console")?.dataset.worker) return;
  const cache = await caches.open("match");
  const page = document.documentElement.cloneNode(true);
  for (const each of page.querySelectorAll(".settling, .sending")) each.classList.remove("settling", "sending");
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await cache.put(location.pathname, new Response(`<!doctype html>${page.outerHTML}`, { headers }));
  if (!withItsFiles) return;
  await navigator.serviceWorker.register(byId("console").dataset.worker, { scope: "/l/" });
  const files = document.querySelectorAll("script[src], link[href], img[src*='/static/'], use");
  const addresses = [...files].map((each) => each.getAttribute("src") ?? each.getAttribute("href"));
  await cache.addAll([...new Set(addresses.map((address) => address.split("#")[0]))]);
}

for (const part of partsOf(document)) drawnAs.set(part, markup(part));
keepForNoSignal({ withItsFiles: true }).catch(() => {}); // The console works without its copy.
run();

// The match console: redraws only what has changed, and hands its forms to the outbox.
// Every form here also works without this file, and no rule lives in it.
import { outbox } from "./outbox.js";
import { isPicking, runPicker } from "./picker.js";

const POLL_MS = 1200;
const WATCH_MS = 2200; // A spectator's. A change still shows within three seconds.
const GUARD_MS = 350; // Longer than a double tap.
const SURPRISE_MS = 700; // Longer than it takes to notice that the other coach moved something.
const LINK_MS = 5000; // Longer than a page takes to come on a poor signal.
const byId = (id) => document.getElementById(id);
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
let newest = null;
let leavingFor = null;
let followingALinkUntil = 0; // Meanwhile the end of the match must not send him somewhere else.

// A button that has just come under the thumb must not take a tap that was meant for another.
function guard(element, ms = GUARD_MS) {
  element.classList.add("settling");
  setTimeout(() => element.matches(".sending") || element.classList.remove("settling"), ms);
}

const drawnAs = new WeakMap();
const markup = (part) => part.outerHTML.replace(/name="(csrfmiddleware)?token" value="[^"]*"/g, "");
const parts = () => [...document.querySelectorAll("[data-parts] > *")];
const isInUse = (part) =>
  [...part.querySelectorAll("input:not([type=hidden], [name=more])")].some(
    (input) =>
      input.checked !== input.defaultChecked ||
      (!/radio|checkbox/.test(input.type) && (input.value || input === document.activeElement)),
  );

function redrawColumn(column) {
  const wanted = [...column.children].map((part) => {
    const was = byId(part.id);
    if (was && (drawnAs.get(was) === markup(part) || isInUse(was))) return was;
    drawnAs.set(part, markup(part));
    for (const each of [part, ...part.querySelectorAll("details[id], [name=more]")]) {
      if (byId(each.id)?.open) each.open = true;
      if (byId(each.id)?.checked) each.checked = true;
    }
    return part;
  });
  // What stays is never moved, so that it keeps its focus and its scroll.
  const place = byId(column.id);
  for (const part of [...place.children]) if (!wanted.includes(part)) part.remove();
  wanted.forEach((part, n) => part === place.children[n] || place.insertBefore(part, place.children[n]));
}

const firstControlOf = (part) => part?.querySelector("input:not([type=hidden]), button:not([hidden])");

// A keyboard keeps its place: the same control in the redrawn part, or else the next question.
function refocus(was, part) {
  if (was.isConnected || !part) return;
  const same = `#${part.id} ${was.name ? `[name="${was.name}"][value="${CSS.escape(was.value)}"]` : was.localName}`;
  const next = document.querySelector(same) ?? firstControlOf(document.querySelector("#now .call"));
  (next ?? document.querySelector("#now :is(button, [name=kind])"))?.focus({ preventScroll: true });
}

function redraw(html, guardFor) {
  const [old, fresh] = [byId("console"), parse(html).getElementById("console")];
  if (!old || !fresh) return;
  newest = html;
  old.dataset.poll &&= fresh.dataset.poll;
  const isNewStage = old.dataset.stage !== fresh.dataset.stage;
  if (isPicking() && isNewStage) return; // It is drawn when the picker closes.
  const tops = new Map(parts().map((part) => [part, part.offsetTop]));
  const loggerTop = byId("logger")?.offsetTop;
  Object.assign(old.dataset, fresh.dataset);
  const focused = document.querySelector("#console :focus-visible");
  const focusedPart = focused?.closest("[data-parts] > *");
  fresh.querySelectorAll("[data-parts]").forEach(redrawColumn);
  if (focused) refocus(focused, focusedPart);
  if (isNewStage) scrollTo(0, 0);
  for (const part of parts()) {
    const was = part.id === "logger" ? loggerTop : tops.get(part); // Its tiles never change.
    if (was !== part.offsetTop && !(part.id === "logger" && isPicking())) guard(part, guardFor);
  }
  if (!old.dataset.isPlacing && location.search) history.replaceState(null, "", location.pathname);
  keepForNoSignal();
}

function showRemarks(html, tap) {
  const remarks = parse(html).getElementById("remarks");
  remarks?.querySelector("[role=alert] span")?.prepend(`Not counted: ${tap.label}. `);
  byId("remarks")?.replaceChildren(...(remarks?.children ?? []));
  if (remarks) guard(byId("remarks"));
}

function release(tap) {
  byId(tap.part)?.classList.remove("sending", "settling");
}

function showAnswer(answer, tap) {
  release(tap);
  if (answer.next) return (leavingFor = answer.next);
  if (answer.status === 200) document.querySelector(`#${tap.part} form, form#${tap.part}`)?.reset();
  const questions = () => [...document.querySelectorAll("#console .call")];
  const [asked, byKeyboard] = [questions().map((each) => each.id), document.querySelector(":focus-visible")];
  redraw(answer.html, GUARD_MS);
  if (answer.status !== 200) return showRemarks(answer.html, tap);
  if (isPicking()) return;
  const raised = questions().find((each) => !asked.includes(each.id)); // By this tap.
  (raised ?? questions()[0])?.scrollIntoView({ block: "nearest" });
  if (byKeyboard && !byKeyboard.matches(".typed input")) firstControlOf(raised)?.focus();
}

async function poll() {
  if (Date.now() < followingALinkUntil) return;
  if (leavingFor) return location.assign(leavingFor), new Promise(() => {});
  const address = byId("console")?.dataset.poll;
  const answer = address && !document.hidden && (await outbox.ask(address));
  if (answer?.next) return (leavingFor = answer.next), poll();
  if (answer?.status === 200) redraw(answer.html, SURPRISE_MS);
}

function labelOf(form, button) {
  const chosen = form.querySelectorAll(":is([name=kind], [name=subject]):checked");
  const pieces = [...[...chosen].map((input) => input.closest("label")), button];
  const words = pieces.map((each) => (each?.dataset.label ?? each?.textContent ?? "").trim());
  return [form.dataset.label, ...words].filter(Boolean).join(", ");
}

// Correcting a line takes one tap. The next is a new play, even if no answer has come to say so.
function stopPlacing() {
  const { dataset } = byId("console");
  if (!dataset.isPlacing) return;
  for (const each of document.querySelectorAll("#placing, .logger > :is([name=before], [name=replaces])")) {
    each.remove();
  }
  dataset.poll &&= dataset.poll.split("&")[0];
  dataset.isPlacing = "";
  newest = null;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.closest("#console") || "leaves" in form.dataset) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, event.submitter));
  const part = form.closest("[data-parts] > *");
  const tap = { url: form.action, label: labelOf(form, event.submitter), body };
  if (form.matches(".logger")) {
    stopPlacing();
    form.reset();
    guard(byId("console"));
  } else if (part) {
    tap.part = part.id;
    if (part.matches(".call")) part.classList.add("sending");
    guard(part);
  }
  if (part) outbox.add(tap);
  else outbox.settleQuestion(tap);
  if (!outbox.hasQuestion) byId("remarks").replaceChildren();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (link && !link.target) followingALinkUntil = Date.now() + LINK_MS;
  if (!link?.closest("#console") || outbox.hasSignal) return;
  event.preventDefault();
  setTrouble("That needs a signal. Plays, dice and a kick's bare result do not.");
  setTimeout(() => setTrouble(""), 4000);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("#remarks [data-dismiss]")) byId("remarks").replaceChildren();
});

// With this copy, `offline.js` can open the match again when there is no signal at all.
async function keepForNoSignal({ withItsFiles = false } = {}) {
  if (!window.caches || !byId("console")?.dataset.worker || byId("console").dataset.isPlacing) return;
  const cache = await caches.open("match");
  const page = document.documentElement.cloneNode(true);
  for (const each of page.querySelectorAll(".settling, .sending")) each.classList.remove("settling", "sending");
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await cache.put(location.pathname, new Response(`<!doctype html>${page.outerHTML}`, { headers }));
  if (!withItsFiles) return;
  await navigator.serviceWorker.register(byId("console").dataset.worker, { scope: "/l/" });
  const files = document.querySelectorAll("script[src], link[href*='/static/'], img[src*='/static/'], use");
  const addresses = [...files].map((each) => each.getAttribute("src") ?? each.getAttribute("href"));
  addresses.push(...["outbox.js", "picker.js"].map((name) => new URL(name, import.meta.url).pathname));
  await cache.addAll([...new Set(addresses.map((address) => address.split("#")[0]))]);
}

for (const part of parts()) drawnAs.set(part, markup(part));
keepForNoSignal({ withItsFiles: true }).catch(() => {}); // The console works without its copy.
runPicker({ onStep: guard, onClose: () => newest && redraw(newest, GUARD_MS) }); // What was held back.
const isWatching = byId("console")?.dataset.poll?.includes("/watch/");
outbox.run({ showAnswer, release, whenIdle: poll, everyMs: isWatching ? WATCH_MS : POLL_MS });

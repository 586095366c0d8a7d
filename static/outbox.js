// Keeps a match's taps until the site has them. They are in storage, so that they outlive a closed
// tab or a flat battery, and each keeps its token, so that one sent twice counts once.
// A tap with a `fault` is set aside: it holds up no other, and stays until the coach has read why.
import { ask, siteTime } from "./requests.js";

const LATE_FROM_MS = 3000;
const TIME_TO_READ_MS = 3000;
const MOST_TRIES = 5;
const { owner, takeBack: takeBackUrl } = document.getElementById("outbox").dataset;
const key = `outbox:${owner}`;

let unstored = null; // The taps, while the browser refuses to store them.
let trouble = "";
let questioned = null; // The tap that waits for "the same" or "another".
let polling = null; // The controller of the poll that is on its way.
let wake = () => {};
let page = {}; // What `run` is given.

function read() {
  try {
    return unstored ?? JSON.parse(localStorage.getItem(key)) ?? [];
  } catch {
    return [];
  }
}

function write(taps) {
  try {
    localStorage.removeItem(key);
    if (taps.length) localStorage.setItem(key, JSON.stringify(taps));
    unstored = null;
  } catch {
    unstored = taps;
  }
  page.onChange?.();
}

const waiting = () => read().filter((tap) => !tap.fault);
const setAside = () => read().filter((tap) => tap.fault);
const remove = (tap) => write(read().filter((each) => each.id !== tap.id));
const update = (tap, fields) => write(read().map((each) => (each.id === tap.id ? { ...each, ...fields } : each)));
const hasBeenRead = (tap) => tap.fault && !tap.mayRetry && Date.now() - tap.shownAt > TIME_TO_READ_MS;

function bodyWith(tap, name, value) {
  const body = new URLSearchParams(tap.body);
  body.set(name, value(body.get(name)));
  return `${body}`;
}

function noteTrouble(text) {
  if (trouble === text) return;
  trouble = text;
  page.onChange();
}

async function poll() {
  const address = page.addressToPoll();
  if (!address) return false;
  polling = new AbortController();
  const answer = await ask(address, { headers: page.headers(), controller: polling });
  const wasCutShort = polling === null;
  polling = null;
  if (wasCutShort) return false;
  if (!answer.trouble) page.showPoll(answer);
  if (answer.trouble || !waiting().length) noteTrouble(answer.trouble ?? "");
  return !answer.trouble;
}

async function send(tap) {
  const body = new URLSearchParams(tap.body);
  const late = Date.now() - tap.at;
  if (late > LATE_FROM_MS && !body.has("tapped_at")) body.set("seconds_late", Math.round(late / 1000));
  if (navigator.onLine) update(tap, { wasSent: true });
  const answer = await ask(tap.url, { method: "POST", body, headers: page.headers() });
  noteTrouble(answer.trouble ?? "");
  if (answer.trouble) return countAFailure(tap, answer);
  if (answer.next?.startsWith("/accounts/")) {
    location.assign(answer.next); // The tap stays, for when he has signed in again.
    return new Promise(() => {});
  }
  if (answer.status === 200) remove(tap);
  else if (answer.status !== 409) update(tap, { fault: page.refusalIn(answer), wasSent: false, mayRetry: false });
  else if (waiting()[0]?.id === tap.id) {
    questioned = tap;
    // As if nothing had been seen, so that it is asked again however long the tab stays closed.
    update(tap, { body: bodyWith(tap, "seen", () => 0), wasSent: false });
  }
  page.showAnswer(answer, tap);
}

// A tap is to blame only if the site answered it, or answers other requests.
async function countAFailure(tap, answer) {
  if (answer.befallsAll || !((await poll()) || answer.status === 500 || answer.status === 403)) return;
  const tries = (tap.tries ?? 0) + 1;
  if (tries < MOST_TRIES) return update(tap, { tries });
  update(tap, { tries: 0, fault: answer.status ? answer.trouble : "It would not go through.", mayRetry: true });
}

function sealed({ body, ...tap }) {
  const id = newToken();
  body.delete("csrfmiddlewaretoken");
  body.set("token", id);
  return { ...tap, id, at: Date.now(), body: `${body}` };
}

function hurry() {
  polling?.abort();
  polling = null;
  wake();
}

export const outbox = {
  waiting,
  setAside,
  get trouble() {
    return trouble;
  },
  get hasSignal() {
    return !trouble && navigator.onLine;
  },
  get hasQuestion() {
    return Boolean(questioned);
  },
  get isDone() {
    return read().every(hasBeenRead);
  },
  add(tap) {
    // No tap is earlier than one before it, whatever the phone's clock has done since.
    const earlier = read().map((each) => Number(new URLSearchParams(each.body).get("tapped_at")));
    if (siteTime()) tap.body.set("tapped_at", Math.max(siteTime(), ...earlier));
    write([...read().filter((each) => !hasBeenRead(each)), sealed(tap)]);
    hurry();
  },
  // One that has left the phone may have counted, so the site is asked to undo it.
  takeBack(tap) {
    const label = `Take back: ${tap.label}`;
    const body = `${new URLSearchParams({ token: tap.id, label: tap.label })}`;
    const undoing = { url: takeBackUrl, id: `${tap.id}-back`, at: Date.now(), label, body, isTakingBack: true };
    const others = read().filter((each) => each.id !== tap.id);
    if (questioned?.id === tap.id) questioned = null;
    write(tap.wasSent && !tap.isTakingBack ? [...others, undoing] : others);
    hurry();
  },
  retry(tap) {
    update(tap, { fault: "" });
    hurry();
  },
  noteShown(tap) {
    if (!tap.shownAt && !document.hidden) update(tap, { shownAt: Date.now() });
  },
  // An event that one tap turned out to be is not offered to the taps behind it.
  settleQuestion(answer) {
    const twin = answer.body.get("same") ?? "";
    const behind = read().filter((each) => each.id !== questioned?.id);
    const told = behind.map((tap) => ({ ...tap, body: bodyWith(tap, "matched", (was) => `${was ?? ""} ${twin}`) }));
    const { at = Date.now(), label = answer.label } = questioned ?? {};
    questioned = null;
    write([{ ...sealed(answer), at, label }, ...told]);
    hurry();
  },
  // One request at a time, so that taps arrive in order and an old poll never undraws a new tap.
  async run(given) {
    page = given;
    page.onChange();
    for (;;) {
      const next = () => (questioned ? null : waiting()[0]);
      const startedAt = performance.now();
      await (next() ? send(next()) : poll());
      if (next() && !trouble) continue;
      const rest = page.everyMs - (performance.now() - startedAt);
      await new Promise((resolve) => setTimeout((wake = resolve), Math.max(rest, 200)));
    }
  },
};

addEventListener("online", () => wake());
document.addEventListener("visibilitychange", () => wake());

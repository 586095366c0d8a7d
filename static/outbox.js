// Keeps a match's taps until the site has them. They are in storage, so that they outlive a closed
// tab or a flat battery, and each keeps its token, so that one sent twice counts once.
const PATIENCE_MS = 8000;
const LATE_FROM_MS = 3000;
const NOT_THE_TAPS_FAULT = [403, 408, 429];
const notice = document.getElementById("outbox");
const key = `outbox:${notice.dataset.owner}`;
const sent = new Set(); // The taps that left this page while it was online, answered or not.

let unstored = null; // The taps, while the browser refuses to store them.
let trouble = "";
let questioned = null; // The tap that waits for "the same" or "another".
let wake = () => {};
let onTakenBack = () => {};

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
  show();
}

const remove = (tap) => write(read().filter((each) => each.id !== tap.id));

function changed(tap, change) {
  const body = new URLSearchParams(tap.body);
  change(body);
  return { ...tap, body: `${body}` };
}

function takeBack(tap) {
  remove(tap);
  onTakenBack(tap);
  if (sent.has(tap.id)) setTrouble(`This may have reached the site: ${tap.label}. If it shows, undo it there.`);
}

function show() {
  const taps = read();
  const waiting = `Waiting to send: ${taps.map((tap) => tap.label).join("; ")}.`;
  const text = trouble && `${trouble} ${taps.length ? waiting : "Keep playing: your taps are kept."}`;
  if ((notice.querySelector("span")?.textContent ?? "") === text) return;
  if (!text) return notice.replaceChildren();
  const line = Object.assign(document.createElement("p"), { className: "notice spread" });
  line.append(Object.assign(document.createElement("span"), { textContent: text }));
  if (taps.length) {
    const last = taps.at(-1);
    const button = Object.assign(document.createElement("button"), { textContent: "Take back the last" });
    button.addEventListener("click", () => takeBack(last));
    line.append(button);
  }
  notice.replaceChildren(line);
}

async function ask(url, options = {}) {
  const headers = { "HX-Request": "true", "X-CSRFToken": document.cookie.match(/csrftoken=(\w+)/)?.[1] };
  try {
    const response = await fetch(url, { ...options, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    const { status } = response;
    const html = await response.text();
    const isHeldUp = status >= 500 || NOT_THE_TAPS_FAULT.includes(status);
    const cause = response.headers.get("Not-Saved");
    trouble = isHeldUp ? (cause ?? `The site is not taking taps (${status}). Reloading may help.`) : "";
    return isHeldUp ? null : { status, html, next: response.headers.get("HX-Redirect") };
  } catch (error) {
    trouble = error.name === "TimeoutError" ? "No answer: the signal is weak, or the site is busy." : "No signal.";
    return null;
  } finally {
    show();
  }
}

async function send(tap, showAnswer) {
  const body = new URLSearchParams(tap.body);
  const late = Date.now() - tap.at;
  if (late > LATE_FROM_MS) body.set("seconds_late", Math.round(late / 1000));
  if (navigator.onLine) sent.add(tap.id);
  const answer = await ask(tap.url, { method: "POST", body });
  if (!answer) return;
  if (answer.next?.startsWith("/accounts/")) {
    location.assign(answer.next); // The tap stays, for when he has signed in again.
    return new Promise(() => {});
  }
  if (answer.status === 409) {
    questioned = tap;
    // As if nothing had been seen, so that it is asked again however long the tab stays closed.
    write(read().map((each) => (each.id === tap.id ? changed(tap, (b) => b.set("seen", 0)) : each)));
  } else remove(tap);
  if (![200, 409, 422].includes(answer.status)) setTrouble(`The site refused this: ${tap.label}.`);
  showAnswer(answer, tap);
}

function sealed({ body, ...tap }) {
  const id = newToken();
  body.delete("csrfmiddlewaretoken");
  body.set("token", id);
  return { ...tap, id, at: Date.now(), body: `${body}` };
}

export const outbox = {
  ask,
  get hasSignal() {
    return !trouble && navigator.onLine;
  },
  get hasQuestion() {
    return Boolean(questioned);
  },
  add(tap) {
    write([...read(), sealed(tap)]);
    wake();
  },
  // An event that one tap turned out to be is not offered to the taps behind it.
  settleQuestion(answer) {
    const twin = answer.body.get("same") ?? "";
    const behind = read().filter((each) => each.id !== questioned?.id);
    const told = behind.map((tap) => changed(tap, (b) => b.set("matched", `${b.get("matched") ?? ""} ${twin}`)));
    const { at = Date.now(), label = answer.label } = questioned ?? {};
    write([{ ...sealed(answer), at, label }, ...told]);
    questioned = null;
    wake();
  },
  // One request at a time, so that taps arrive in order and an old poll never undraws a new tap.
  async run({ showAnswer, release, whenIdle, everyMs }) {
    onTakenBack = release;
    for (;;) {
      const [tap] = questioned ? [] : read();
      await (tap ? send(tap, showAnswer) : whenIdle());
      const hasMore = tap || (!questioned && read().length);
      if (trouble || !hasMore) await new Promise((resolve) => setTimeout((wake = resolve), everyMs));
    }
  },
};

addEventListener("online", () => wake());
document.addEventListener("visibilitychange", () => wake());

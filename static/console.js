// The match console: hands its forms to the outbox, and shows what comes back.
// Every form here also works without this file, and no rule lives in it.
import { markPassedSteps, runDriveStart } from "./drive-start.js";
import { runKickDice } from "./kick-dice.js";
import { keepForNoSignal } from "./offline-copy.js";
import { outbox } from "./outbox.js";
import { showOutbox } from "./outbox-notice.js";
import { redrawParts, remember, versionsHeld } from "./parts.js";
import { isPicking, runPicker } from "./picker.js";

const POLL_MS = 1200;
const WATCH_MS = 2200; // A spectator's. A change still shows within three seconds.
const GUARD_MS = 350; // Longer than a double tap.
const SURPRISE_MS = 700; // Longer than it takes to notice that the other coach moved something.
const LINK_MS = 5000; // Longer than a page takes to come on a poor signal.
const byId = (id) => document.getElementById(id);
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const parts = () => [...document.querySelectorAll("#now > *")];
let newest = null; // The console as the site last sent it.
let leavingFor = null;
let followingALinkUntil = 0; // Meanwhile the end of the match must not send him somewhere else.

// A button that has just come under the thumb must not take a tap that was meant for another.
function guard(element, ms = GUARD_MS) {
  element.classList.add("settling");
  setTimeout(() => element.classList.remove("settling"), ms);
}

// Guards the whole page, which this way need not be styled again.
function shield() {
  byId("shield").hidden = false;
  setTimeout(() => (byId("shield").hidden = true), GUARD_MS);
}

const firstControlOf = (part) => part?.querySelector("input:not([type=hidden]), button:not([hidden])");
const questions = () => parts().filter((part) => part.matches(".question, .step") && part.offsetParent);

// A keyboard keeps its place: the same control in the redrawn part, or else the next question.
function refocus(was, part) {
  if ((was.isConnected && was.offsetParent) || !part) return;
  const same = `#${part.id} ${was.name ? `[name="${was.name}"][value="${CSS.escape(was.value)}"]` : was.localName}`;
  const next = document.querySelector(same) ?? firstControlOf(questions()[0]);
  (next ?? document.querySelector("#now :is(button, [name=kind])"))?.focus({ preventScroll: true });
}

function redraw(guardFor) {
  const shown = byId("console");
  if (!shown || !newest) return;
  shown.dataset.poll &&= newest.dataset.poll;
  const isNewStage = shown.dataset.stage !== newest.dataset.stage;
  if (isPicking() && isNewStage) return; // It is drawn when the picker closes.
  const tops = new Map(parts().map((part) => [part.id, part.offsetTop]));
  Object.assign(shown.dataset, newest.dataset);
  const focused = document.querySelector("#console :focus-visible");
  const focusedPart = focused?.closest("[data-parts] > *");
  redrawParts(newest);
  markPassedSteps();
  markPending();
  if (focused) refocus(focused, focusedPart);
  if (isNewStage) scrollTo(0, 0);
  const moved = parts().filter((part) => tops.get(part.id) !== part.offsetTop);
  for (const part of moved) if (!(part.querySelector(".logger") && isPicking())) guard(part, guardFor);
  if (!shown.dataset.isPlacing && location.search) history.replaceState(history.state, "", location.pathname);
  keepForNoSignal();
}

function take(page, guardFor) {
  const sent = page.getElementById("console");
  if (!sent) return;
  newest = sent;
  remember(newest);
  redraw(guardFor);
}

// A question leaves as soon as it is answered, and comes back only if its answer is refused.
function markPending() {
  const taps = outbox.waiting();
  const pending = taps.map((tap) => tap.part);
  // With no signal, the start of a drive that has been played must not stay on offer.
  byId("now")?.classList.toggle("has-gone-on", !outbox.hasSignal && taps.some((tap) => tap.isAPlay));
  for (const part of parts()) part.classList.toggle("sending", pending.includes(part.id));
}

// The next die is always in view, and with none to roll, the buttons that log a play are.
function bringTheNextIntoView() {
  if (isPicking()) return;
  const open = questions().filter((each) => !each.querySelector('[data-has-flown][data-die=""]'));
  const next = open.find((each) => !each.matches(".optional")) ?? open[0] ?? byId("part-logger");
  if (!next?.closest("details")) next?.scrollIntoView({ block: "nearest" });
}

function showAnswer(answer, tap) {
  if (answer.next) return showPoll(answer);
  const page = parse(answer.html);
  if (answer.status === 200) for (const form of byId(tap.part)?.querySelectorAll("form") ?? []) form.reset();
  const asked = questions().map((each) => each.id);
  const byKeyboard = document.querySelector(":focus-visible");
  take(page, GUARD_MS);
  if (answer.status === 200 && tap.leadsTo) {
    byId(tap.part)?.querySelector("details")?.removeAttribute("open");
    return byId(tap.leadsTo)?.scrollIntoView({ block: "center" });
  }
  if (answer.status === 409 && outbox.hasQuestion) {
    byId("remarks").replaceChildren(...page.getElementById("remarks").children);
    return guard(byId("remarks"));
  }
  const raised = questions().find((each) => !asked.includes(each.id)); // By this tap.
  if (raised || tap.isInTheFlow) bringTheNextIntoView();
  const wasByKeyboard = tap.isByKeyboard || (byKeyboard && !byKeyboard.matches(".typed input"));
  if (wasByKeyboard && !isPicking()) firstControlOf(raised)?.focus();
}

function showPoll(answer) {
  if (answer.next) leavingFor = answer.next;
  else if (answer.status === 200) take(parse(answer.html), SURPRISE_MS);
  leaveIfDone();
}

function leaveIfDone() {
  if (!leavingFor || !outbox.isDone || Date.now() < followingALinkUntil) return;
  followingALinkUntil = Date.now() + LINK_MS;
  location.assign(leavingFor);
}

function addressToPoll() {
  leaveIfDone();
  return !document.hidden && Date.now() >= followingALinkUntil && byId("console")?.dataset.poll;
}

function refusalIn(answer) {
  const said = parse(answer.html).querySelector("#remarks [role=alert] span")?.textContent;
  return said ?? `The site refused it (${answer.status}).`;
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
  for (const each of document.querySelectorAll("#part-placing, .logger > :is([name=before], [name=replaces])")) {
    each.remove();
  }
  dataset.poll &&= dataset.poll.split("&")[0];
  dataset.isPlacing = "";
  newest = null;
}

function send(form, button) {
  const box = form.querySelector(".typed input");
  if (box && !box.value && !button?.name) return box.focus();
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value);
  const tap = { url: form.action, label: labelOf(form, button), leadsTo: form.dataset.leadsTo, body };
  const part = form.closest("[data-parts] > *");
  if (!part) {
    byId("remarks").replaceChildren();
    return outbox.settleQuestion(tap);
  }
  body.set("seen", byId("console").dataset.sequence);
  tap.isByKeyboard = button?.matches(":focus-visible");
  tap.isInTheFlow = part.matches(".question, .step") || form.matches(".logger");
  tap.isAPlay = form.matches(".logger, #clock form");
  if (form.matches(".logger")) {
    stopPlacing();
    form.reset();
  } else tap.part = part.id;
  form.querySelector(".kick-dice")?.removeAttribute("data-is-unsent");
  shield();
  outbox.add(tap);
  if (part.matches(".question, .step")) bringTheNextIntoView();
}

document.addEventListener("submit", (event) => {
  if (!event.target.closest("#console") || "leaves" in event.target.dataset) return;
  event.preventDefault();
  send(event.target, event.submitter);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (link && !link.target && !event.defaultPrevented) followingALinkUntil = Date.now() + LINK_MS;
  if (!link?.closest("#console") || outbox.hasSignal) return;
  event.preventDefault();
  followingALinkUntil = 0;
  setTrouble("That needs a signal. Plays, dice and a kick's bare result do not.");
  setTimeout(() => setTrouble(""), 4000);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("#remarks [data-dismiss]")) byId("remarks").replaceChildren();
});

if (byId("console")) remember(byId("console").cloneNode(true));
keepForNoSignal();
if (document.querySelector(".step [data-has-flown]")) bringTheNextIntoView(); // Back from the kick board.
runPicker({ onStep: guard, onClose: () => redraw(GUARD_MS) }); // What was held back.
runDriveStart({ afterwards: bringTheNextIntoView });
runKickDice({
  decide: () => true,
  // A kick is logged as soon as its flight is known. A re-roll then logs it again.
  afterwards(panel, screen, button) {
    const isOver = !screen || (screen.words && button.name === "die");
    panel.toggleAttribute("data-is-unsent", !isOver);
    if (isOver) send(panel.closest("form"));
    else bringTheNextIntoView();
  },
});
outbox.run({
  everyMs: byId("console")?.dataset.poll?.includes("/watch/") ? WATCH_MS : POLL_MS,
  headers: () => ({ "Parts-Held": versionsHeld() }),
  onChange() {
    showOutbox();
    markPending();
  },
  addressToPoll,
  refusalIn,
  showAnswer,
  showPoll,
});

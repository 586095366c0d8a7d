// Says what the outbox holds. However much that is, it takes a few lines at the top of the screen.
import { outbox } from "./outbox.js";

const notice = document.getElementById("outbox");
const button = (does) => notice.querySelector(`[data-does="${does}"]`);
const lastToTakeBack = () => outbox.waiting().findLast((tap) => !tap.isTakingBack);

function fill(name, text) {
  const line = notice.querySelector(`[data-shows="${name}"]`);
  line.hidden = !text;
  if (line.firstElementChild.textContent !== text) line.firstElementChild.textContent = text;
}

function aboutTheWaiting(taps) {
  if (!taps.length) return "Keep playing: your taps are kept.";
  if (taps.length === 1) return `Waiting to send: ${taps[0].label}.`;
  return `${taps.length} taps wait. The last: ${taps.at(-1).label}.`;
}

export function showOutbox() {
  const taps = outbox.waiting();
  const [first, ...more] = outbox.setAside();
  const isSending = taps.length && !outbox.trouble && !outbox.hasQuestion;
  fill("sending", isSending ? `Sending: ${taps.at(-1).label}` : "");
  fill("trouble", outbox.trouble && !first ? `${outbox.trouble} ${aboutTheWaiting(taps)}` : "");
  button("take-back").hidden = !lastToTakeBack();
  const isBehind = Boolean(outbox.trouble && lastToTakeBack());
  document.getElementById("console")?.classList.toggle("is-behind", isBehind);
  const count = more.length ? ` (and ${more.length} more)` : "";
  const verdict = first?.mayRetry ? "Not sent" : "Not counted";
  fill("set-aside", first ? `${verdict}${count}: ${first.label}. ${first.fault}` : "");
  button("retry").hidden = !first?.mayRetry;
  button("discard").textContent = first?.mayRetry ? "Discard" : "OK";
  if (first) outbox.noteShown(first);
}

button("take-back").addEventListener("click", () => outbox.takeBack(lastToTakeBack()));
button("retry").addEventListener("click", () => outbox.retry(outbox.setAside()[0]));
button("discard").addEventListener("click", () => outbox.takeBack(outbox.setAside()[0]));
document.addEventListener("visibilitychange", showOutbox);

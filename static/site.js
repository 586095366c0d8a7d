// Conveniences only: every form works without this file, and no rule lives in it.
document.documentElement.classList.add("js");

document.addEventListener("click", (event) => {
  const stepper = event.target.closest("[data-step]");
  if (stepper) {
    const input = stepper.parentElement.querySelector("input");
    input.stepUp(Number(stepper.dataset.step));
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  const copier = event.target.closest("[data-copy]");
  if (copier) copy(document.getElementById(copier.dataset.copy).value, copier);
});

// The newer clipboard is closed to plain HTTP, which is how a club's own network serves.
function copy(text, button) {
  const label = (button.dataset.label ??= button.textContent);
  const holder = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  holder.className = "unseen";
  button.after(holder);
  holder.select();
  button.textContent = document.execCommand("copy") ? "Copied" : "Could not copy";
  holder.remove();
  button.focus();
  setTimeout(() => (button.textContent = label), 2000);
}

// An app on the home screen has no Back button, so a file must be saved, and not opened in its place.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-file], a[download][href^='/'], a[download][href^='?']");
  if (!link || !(navigator.standalone || matchMedia("(display-mode: standalone)").matches)) return;
  event.preventDefault();
  const response = await fetch(link.href).catch(() => null);
  const name = response?.headers.get("Content-Disposition")?.match(/filename\*?=(?:utf-8'')?"?([^"]+)/i)?.[1];
  if (!name) return setTrouble("The file could not be fetched. Check the signal, and reload the page.");
  const file = new Blob([await response.blob()], { type: "application/octet-stream" });
  const saver = document.createElement("a");
  saver.href = URL.createObjectURL(file);
  saver.download = decodeURIComponent(name);
  saver.click();
});

document.addEventListener("change", ({ target }) => {
  target.closest("[data-submit-on-change]")?.submit();
});

// On a slow signal a form can be changed before htmx has arrived, so it is told once it has.
const earlyEdits = [];
const loading = new AbortController();
for (const type of ["input", "change"]) {
  document.addEventListener(type, (event) => earlyEdits.push(event), { signal: loading.signal });
}
document.addEventListener("DOMContentLoaded", () => loading.abort());
document.addEventListener("htmx:load", () => {
  for (const { target, type } of earlyEdits.splice(0)) {
    target.dispatchEvent(new Event(type, { bubbles: true }));
  }
});

// A number box sends nothing when what it holds is no number, so only the browser can object.
document.addEventListener("submit", (event) => {
  const unreadable = [...event.target.elements].find((field) => field.validity?.badInput);
  if (!unreadable || event.submitter?.formNoValidate) return;
  event.preventDefault();
  unreadable.reportValidity();
});

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// A page reached by Back holds spent tokens, and what is sent from it now is a new act.
addEventListener("pageshow", (event) => {
  const [arrival] = performance.getEntriesByType("navigation");
  if (!event.persisted && arrival?.type !== "back_forward") return;
  for (const token of document.querySelectorAll("input[name=token]")) token.value = newToken();
});

function setTrouble(message) {
  const banner = document.getElementById("trouble");
  banner.textContent = message;
  banner.hidden = !message;
}

document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.status > 0 && (xhr.status < 400 || xhr.status === 422)) setTrouble("");
  else if (xhr.status > 0) {
    const cause = xhr.getResponseHeader("Not-Saved");
    setTrouble(cause ?? "The site could not do that. Reload the page and try again.");
  }
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => setTrouble("No signal. Try that again in a moment."));
}

// The copy of a match that is kept for a lost signal must not outlive its coach's sign-in.
document.addEventListener("DOMContentLoaded", () => {
  if (!document.querySelector(".account")) window.caches?.delete("match");
});

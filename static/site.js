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
  if (copier) {
    const source = document.getElementById(copier.dataset.copy);
    source.select();
    // The clipboard is closed to plain HTTP; there the text is left selected.
    navigator.clipboard?.writeText(source.value).then(() => (copier.textContent = "Copied"));
  }
});

// A page reached by Back holds spent tokens, and what is sent from it now is a new act.
addEventListener("pageshow", (event) => {
  const [arrival] = performance.getEntriesByType("navigation");
  if (!event.persisted && arrival?.type !== "back_forward") return;
  for (const token of document.querySelectorAll("input[name=token]")) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    token.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }
});

// A redrawn console puts new buttons under the thumb, and a double tap must not press one.
document.addEventListener("htmx:afterSwap", () => {
  const console = document.getElementById("console");
  console?.classList.add("settling");
  setTimeout(() => console?.classList.remove("settling"), 500);
});

function setTrouble(message) {
  const banner = document.getElementById("trouble");
  banner.textContent = message;
  banner.hidden = !message;
}

let unsentTap = false;

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const isTap = detail.requestConfig?.verb === "post";
  const status = detail.xhr.status;
  if (status > 0 && (status < 400 || status === 422)) {
    if (isTap) unsentTap = false;
    if (!unsentTap) setTrouble("");
  } else if (status > 0) {
    setTrouble("The site could not do that. Reload the page and try again.");
  }
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    unsentTap ||= detail.requestConfig?.verb === "post";
    setTrouble(
      unsentTap
        ? "No signal: your last tap may not have arrived. Tap it again; it counts once."
        : "No signal. This page will catch up by itself.",
    );
  });
}

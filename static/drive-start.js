// Passing over the steps of a drive's start. That needs no signal, and is logged nowhere.

// For each tap on Skip, the ids of the parts that it passed, the latest last. A reload keeps them.
const skips = history.state?.skips ?? [];

const steps = () => [...document.querySelectorAll("#now > .step")];
const toCome = () => steps().filter((step) => !step.matches(".passed, .sending, :has([data-has-flown])"));

export function markPassedSteps() {
  for (const step of steps()) step.classList.toggle("passed", skips.flat().includes(step.id));
  for (const button of document.querySelectorAll("[data-pass]")) {
    const isBack = button.dataset.pass === "back";
    button.hidden = isBack ? !steps().some((step) => step.matches(".passed")) : !toCome().length;
  }
}

export function runDriveStart({ afterwards }) {
  markPassedSteps();
  document.addEventListener("click", ({ target }) => {
    const how = target.closest("[data-pass]")?.dataset.pass;
    if (!how) return;
    if (how === "back") skips.pop();
    else skips.push(toCome().slice(0, how === "one" ? 1 : Infinity).map((step) => step.id));
    history.replaceState({ skips }, "");
    markPassedSteps();
    afterwards();
  });
}

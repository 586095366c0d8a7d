// Passing over the steps of a drive's start. That needs no signal, and is logged nowhere.
const passed = []; // The ids of their parts, the latest last.
const steps = () => [...document.querySelectorAll("#now > .step")];
const toCome = () => steps().filter((step) => !step.matches(".passed, .sending, :has([data-has-flown])"));

export function markPassedSteps() {
  for (const step of steps()) step.classList.toggle("passed", passed.includes(step.id));
}

export function runDriveStart({ afterwards }) {
  document.addEventListener("click", ({ target }) => {
    const how = target.closest("[data-pass]")?.dataset.pass;
    if (!how) return;
    if (how === "back") passed.pop();
    else passed.push(...toCome().slice(0, how === "one" ? 1 : Infinity).map((step) => step.id));
    markPassedSteps();
    afterwards();
  });
}

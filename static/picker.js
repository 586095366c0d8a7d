// The picker is radio buttons and CSS. This makes it behave as a sheet: Back, Escape and the keyboard.
const logger = () => document.getElementById("logger");
const CONTROLS = "a[href], button, input:not([type=hidden])";
const controlsIn = (place) => [...place.querySelectorAll(CONTROLS)].filter((each) => each.offsetParent);
const isAStep = (input) => input.matches(".logger [type=radio]:not([name=cause])");
let openedBy = null;

export const isPicking = () => Boolean(document.querySelector(".logger [name=kind]:checked"));

function moveFocus(among, by) {
  among.at((among.indexOf(document.activeElement) + by) % among.length)?.focus();
}

// Left to the browser, an arrow would choose the next radio button, and so end that step.
function onKey(event) {
  const { key, target } = event;
  const arrow = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
  if (key === "Escape" && isPicking()) logger().reset();
  else if (key === "Tab" && isPicking())
    moveFocus(controlsIn(logger().querySelector(".picker")), event.shiftKey ? -1 : 1);
  else if (key === "Enter" && target.matches(".logger :is([type=radio], [type=checkbox])")) target.click();
  else if (arrow && (isAStep(target) || target.matches(".logger .tile, #more"))) {
    moveFocus(controlsIn(target.closest(".plays, .picker")), arrow);
  } else return;
  event.preventDefault();
}

export function runPicker({ onStep, onClose }) {
  document.addEventListener("keydown", onKey);
  document.addEventListener("change", ({ target }) => {
    if (!isAStep(target)) return;
    const sheet = logger().querySelector(".picker > *");
    onStep(sheet);
    if (!history.state?.isPicking) history.pushState({ isPicking: true }, "");
    if (target.name === "kind") {
      openedBy = target;
      sheet.querySelector(".asking").textContent = target.dataset.heading;
    }
    const [cancel, first] = controlsIn(sheet);
    (first ?? cancel).focus({ preventScroll: true });
  });
  document.addEventListener("reset", ({ target }) => {
    if (!target.matches(".logger")) return;
    if (history.state?.isPicking) history.back();
    openedBy?.focus({ preventScroll: true });
    setTimeout(onClose);
  });
  addEventListener("popstate", () => history.state?.isPicking || (isPicking() && logger().reset()));
  document.addEventListener("click", ({ target }) => target.matches(".picker") && logger().reset());
}

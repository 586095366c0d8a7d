// Turns a touch or a key on the pitch into a square. What that square means is the server's to say.
import { runKickDice } from "./kick-dice.js";

const board = () => document.getElementById("kick-board");

function pitchPoint(svg, x, y) {
  return new DOMPoint(x, y).matrixTransform(svg.querySelector(".turned").getScreenCTM().inverse());
}

function moveCursor(svg, x, y) {
  const cursor = svg.querySelector(".cursor");
  const [length, width] = svg.dataset.size.split(",").map(Number);
  cursor.dataset.x = Math.min(length, Math.max(1, Math.round(x)));
  cursor.dataset.y = Math.min(width, Math.max(1, Math.round(y)));
  cursor.setAttribute("transform", `translate(${cursor.dataset.x} ${cursor.dataset.y})`);
  document.getElementById("cursor-at").textContent = `${cursor.dataset.x}, ${cursor.dataset.y}`;
}

function tapCursor(svg) {
  const { x, y } = svg.querySelector(".cursor").dataset;
  const form = document.getElementById("kick-form");
  form.elements.tap.value = `${x},${y}`;
  htmx.trigger(form, "submit");
}

document.addEventListener("click", (event) => {
  const svg = event.target.closest("#pitch");
  if (!svg) return;
  const { x, y } = pitchPoint(svg, event.clientX, event.clientY);
  moveCursor(svg, x, y);
  tapCursor(svg);
});

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

document.addEventListener("keydown", (event) => {
  const svg = event.target.closest("#pitch");
  if (!svg) return;
  if (event.key in ARROWS) {
    // The arrows follow the screen, however the pitch is turned.
    const from = pitchPoint(svg, 0, 0);
    const to = pitchPoint(svg, ...ARROWS[event.key].map((step) => step * 1000));
    const step = (along) => Math.round(along / Math.hypot(to.x - from.x, to.y - from.y));
    const { x, y } = svg.querySelector(".cursor").dataset;
    moveCursor(svg, Number(x) + step(to.x - from.x), Number(y) + step(to.y - from.y));
  } else if (event.key === "Enter" || event.key === " ") {
    tapCursor(svg);
  } else return;
  event.preventDefault();
});

// The address always holds the whole kick, so that it can be shared or reloaded.
function keepAddress() {
  const query = new URLSearchParams(board().dataset.query);
  const dice = document.querySelector(".kick-dice")?.dataset.dice;
  if (dice) query.set("dice", dice);
  else query.delete("dice");
  history.replaceState(null, "", `?${query}`);
  const share = document.getElementById("share");
  query.delete("attempt");
  share.value = new URL(`?${query}`, share.value);
}

// On a phone the panel of dice floats over the pitch, and must not hide the kick.
function uncoverTheKick() {
  const panel = document.querySelector("#kick-board .now");
  const marks = [...document.querySelectorAll("#pitch :is(.kicker, .target, .flown:not([visibility=hidden]))")];
  if (!marks.length || getComputedStyle(panel).position !== "sticky") return;
  const boxes = marks.map((mark) => mark.getBoundingClientRect());
  const highest = Math.min(...boxes.map((box) => box.top));
  if (highest < 0) scrollBy(0, highest - 24);
  const lowest = Math.max(...marks.map((mark) => mark.getBoundingClientRect().bottom));
  const hidden = lowest + 24 - panel.getBoundingClientRect().top;
  if (hidden > 0) scrollBy(0, hidden);
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // Until the answer comes, what is drawn is of another kick. So a die goes with the form as it is now.
  board().classList.add("stale");
  const button = detail.triggeringEvent?.submitter;
  if (button?.name) detail.parameters[button.name] = button.value;
  if (button?.closest(".kick-dice")) board().classList.add("rolling");
  // The list of skills stays open while the coach is ticking them.
  if (document.querySelector("#kick-form details[open] .chips") && !detail.parameters.tap) {
    detail.parameters.skills_open = "1";
  }
});

let scrolledTo = 0;
document.addEventListener("htmx:beforeSwap", () => (scrolledTo = scrollY));

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  scrollTo(0, scrolledTo);
  keepAddress();
  if (detail.requestConfig.triggeringEvent?.type !== "change") uncoverTheKick();
});
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => board().classList.remove("rolling"));
}

runKickDice({
  decide: (panel, screen) => screen && !board().matches(".stale"),
  afterwards() {
    keepAddress();
    uncoverTheKick();
  },
});
keepAddress();

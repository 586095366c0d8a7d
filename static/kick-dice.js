// Goes from die to die of a kick with no request. The server has sent a screen for each way that the
// dice can go, so this only follows them, and knows no rule.
const KEEP = "0"; // In place of a re-roll.
const DOUBLE_TAP_MS = 350;

const slot = (panel, name) => panel.querySelector(`[data-slot="${name}"]`);
const numberOf = (roll) => Number(roll.replace("r", ""));

// Returns the screens that these rolls pass through. The last is missing if only the server knows it.
function visit(panel, rolls) {
  const screens = JSON.parse(slot(panel, "screens").textContent);
  const visited = [screens[0]];
  for (const roll of rolls) visited.push(screens[visited.at(-1)?.leads_to?.[numberOf(roll)]]);
  return visited;
}

// Returns the rolls after that button, or null for a button that needs the server.
function rollsAfter(panel, button) {
  const rolls = panel.dataset.dice.split("-").filter(Boolean);
  if (button.value === "reroll") return rolls.slice(0, -1);
  if (button.name === "die") rolls.push(button.value);
  else if (button.value !== "back") return null;
  else if (!visit(panel, rolls).at(-1)?.advice) rolls.splice(rolls.at(-1) === KEEP ? -2 : -1);
  // Going on declines a re-roll, which stays on offer until the next die.
  return visit(panel, rolls).at(-1)?.advice ? [...rolls, KEEP] : rolls;
}

function fill(element, text) {
  element.textContent = text ?? "";
  element.hidden = !text;
}

function drawFlight(path = "") {
  const flown = document.querySelector(".flown");
  flown.setAttribute("visibility", path ? "visible" : "hidden");
  flown.querySelector(".flight").setAttribute("points", path);
  flown.querySelector(".ball").setAttribute("transform", `translate(${path.split(" ").at(-1) || 0})`);
}

function show(panel, rolls, visited) {
  const screen = visited.at(-1);
  const offer = rolls.at(-1) === KEEP ? visited.at(-2) : null;
  const [lowest, highest] = screen.faces ?? [];
  const told = rolls.map((roll, n) => roll !== KEEP && `${visited[n].dice} ${numberOf(roll)}`);
  panel.dataset.die = screen.dice ?? "";
  panel.toggleAttribute("data-has-flown", Boolean(screen.words));
  fill(slot(panel, "words"), screen.words);
  fill(slot(panel, "advice"), offer?.advice);
  fill(slot(panel, "title"), `${screen.title} (${screen.dice})`);
  fill(slot(panel, "hint"), screen.hint ?? screen.advice);
  slot(panel, "so-far").textContent = told.filter(Boolean).join(" · ");
  slot(panel, "offer").hidden = !offer;
  slot(panel, "question").hidden = !screen.title;
  panel.querySelector('[value="reroll"]').classList.toggle("primary", Boolean(offer?.should_reroll));
  for (const face of panel.querySelectorAll('[name="die"]')) {
    face.hidden = !(lowest <= Number(face.value) && Number(face.value) <= highest);
  }
  drawFlight(screen.path);
}

// `decide` is given the panel, and the screen that the tap leads to if that is known. It returns
// whether to take the tap here: if not, its form is sent. `afterwards` is called once it is taken.
export function runKickDice({ decide, afterwards }) {
  document.addEventListener("click", (event) => {
    const button = event.target.closest(".kick-dice button");
    const panel = button?.closest(".kick-dice");
    const rolls = panel && rollsAfter(panel, button);
    if (!rolls) return;
    const visited = visit(panel, rolls);
    if (!decide(panel, visited.at(-1))) return;
    event.preventDefault();
    panel.dataset.dice = rolls.map((roll) => `${roll}-`).join("");
    for (const input of document.querySelectorAll('input[name="dice"]')) input.value = panel.dataset.dice;
    if (visited.at(-1)) show(panel, rolls, visited);
    panel.classList.add("settling");
    setTimeout(() => panel.classList.remove("settling"), DOUBLE_TAP_MS);
    afterwards(panel, visited.at(-1), button);
  });
}

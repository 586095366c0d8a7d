// Keeps the console's parts as the server drew them, so that an answer need carry only the new ones,
// and puts them on the page. `part_tags.py` is the other half.
const drawings = new Map(); // By version. They are never on the page, so they stay as they came.
const byId = (id) => document.getElementById(id);
const versionOf = (part) => part.dataset.version ?? part.dataset.same;
const drawingOf = (part) => drawings.get(versionOf(part));

function versionsIn(element) {
  const parts = [...element.querySelectorAll("[data-version], [data-same]")];
  return parts.flatMap((part) => [versionOf(part), ...(part.dataset.same ? versionsIn(drawingOf(part)) : [])]);
}

export function remember(console) {
  for (const part of console.querySelectorAll("[data-version]")) drawings.set(versionOf(part), part);
  const needed = new Set(versionsIn(console));
  for (const version of drawings.keys()) if (!needed.has(version)) drawings.delete(version);
}

export const versionsHeld = () => [...drawings.keys()].join(" ");

function copyOf(part) {
  const copy = drawingOf(part).cloneNode(true);
  for (const stub of copy.querySelectorAll("[data-same]")) stub.replaceWith(copyOf(stub));
  return copy;
}

function isInUse(part) {
  if (part.matches(".sending") || part.querySelector("[data-is-unsent]")) return true;
  return [...part.querySelectorAll("input:not([type=hidden], [name=more])")].some(
    (input) =>
      input.checked !== input.defaultChecked ||
      (!/radio|checkbox/.test(input.type) && (input.value !== input.defaultValue || input === document.activeElement)),
  );
}

function asItShouldBe(part) {
  const was = byId(drawingOf(part).id);
  if (was?.parentElement.matches("[data-parts]") && (versionOf(was) === versionOf(part) || isInUse(was))) return was;
  const copy = copyOf(part);
  for (const each of copy.querySelectorAll("details[id], [name=more]")) {
    if (byId(each.id)?.open) each.open = true;
    if (byId(each.id)?.checked) each.checked = true;
  }
  return copy;
}

// What stays is never moved, so that it keeps its focus and its scroll.
export function redrawParts(console) {
  for (const column of console.querySelectorAll("[data-parts]")) {
    const wanted = [...column.children].map(asItShouldBe);
    const place = byId(column.id);
    for (const part of [...place.children]) if (!wanted.includes(part)) part.remove();
    wanted.forEach((part, n) => part === place.children[n] || place.insertBefore(part, place.children[n]));
  }
}

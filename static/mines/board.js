// The grid of buttons over a Minesweeper picture: their labels, their one tab
// stop, and the arrow keys. It knows how cells look, and nothing of the rules.

/** @typedef {HTMLButtonElement} Cell */

/** @type {HTMLElement | null} */
let grid = null;
/** @type {Cell[]} */
let cells = [];
let columns = 0;
let codes = "";
/** @type {Record<string, string>} */
let words = {};
/** @type {Record<number, string>} */
let notes = {};
/** @type {Cell | undefined} */
let tabStop;

/** @type {Map<string, string>} the codes that unanswered moves will leave, by cell */
let expected = new Map();
let expectsNewGame = false;
/** @type {Map<Cell, string>} the marks that are drawn over the picture meanwhile */
const drawn = new Map();

/** The code of a cell whose click has had no answer yet. */
const opening = "O";

/**
 * @param {EventTarget | null} target
 * @returns {Cell | null}
 */
export function cellOf(target) {
  return target instanceof Element ? target.closest("#cells button") : null;
}

/** @param {{value: string}} cell */
function placeOf(cell) {
  const [x, y] = cell.value.split(",").map(Number);
  return { x, y };
}

/**
 * What the player sees there: a digit, H for covered, F for flagged, and so on.
 * @param {Cell} cell
 */
export function codeOf(cell) {
  const { x, y } = placeOf(cell);
  return expected.get(cell.value) ?? (expectsNewGame ? "H" : codes[y * columns + x]);
}

/** @param {Cell} cell */
export const isOpening = (cell) => codeOf(cell) === opening;

/** Whether the next cell to open would be the game's first, counting what is still unanswered. */
export function awaitsFirstClick() {
  const ready = expectsNewGame || document.querySelector("#game[data-state=ready]") !== null;
  return ready && ![...expected.values()].includes(opening);
}

/** @type {Record<string, string>} */
const codeAfter = { open: opening, flag: "F", question: "Q", clear: "H" };

/**
 * Draws flags and question marks at once, ahead of the answers to their moves.
 * @param {{intent: string, cell: string}[]} moves all that are unanswered; the intent "new" stands for a new game
 */
export function showExpected(moves) {
  expected = new Map();
  expectsNewGame = false;
  /** @type {Map<Cell, string>} */
  const marks = new Map();
  for (const { intent, cell: value } of moves) {
    if (intent === "new") {
      expected.clear();
      marks.clear();
      expectsNewGame = true;
    }
    const { x, y } = placeOf({ value });
    const cell = cells[y * columns + x];
    if (cell?.value !== value || !codeAfter[intent] || !"HFQ".includes(codeOf(cell))) continue;
    expected.set(value, codeAfter[intent]);
    if (intent !== "open") marks.set(cell, codeAfter[intent]);
  }
  for (const cell of new Set([...drawn.keys(), ...marks.keys()])) drawMark(cell, marks.get(cell));
}

/**
 * @param {Cell} cell
 * @param {string | undefined} code
 */
function drawMark(cell, code) {
  if (code === drawn.get(cell)) return;
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("expected-marks"));
  const mark = template.content.querySelector(`[data-mark="${code}"]`);
  cell.replaceChildren(mark?.cloneNode(true) ?? "");
  if (code) drawn.set(cell, code);
  else drawn.delete(cell);
}

/** @param {Cell} cell */
export function showsNumber(cell) {
  return /\d/.test(codeOf(cell));
}

/**
 * The cell and those that touch it.
 * @param {Cell} cell
 */
export function blockAround(cell) {
  const { x, y } = placeOf(cell);
  const across = [x - 1, x, x + 1].filter((column) => column >= 0 && column < columns);
  return [y - 1, y, y + 1].flatMap((row) => across.flatMap((column) => cells[row * columns + column] ?? []));
}

/** @param {Cell} cell */
export function makeTabStop(cell) {
  if (tabStop === cell) return;
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = cell;
  cell.tabIndex = 0;
}

/** @param {FocusOptions} [options] */
export function focusBoard(options) {
  tabStop?.focus(options);
}

/** Scrolls to the middle of the marked cells, which may be out of sight on a large board. */
export function revealMarks() {
  const marked = Object.keys(notes).map(Number);
  cells[marked[marked.length >> 1]]?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Brings the buttons up to date with the picture that htmx has swapped in. */
function relabel() {
  const current = document.getElementById("cells");
  const shown = current?.parentElement?.dataset;
  if (!current || !shown) return;
  const before = { codes, notes };
  codes = shown.codes ?? "";
  notes = JSON.parse(shown.notes || "{}");
  if (current !== grid) return adopt(current);
  cells.forEach((cell, i) => {
    if (codes[i] === before.codes[i] && notes[i] === before.notes[i]) return;
    const name = cell.getAttribute("aria-label")?.split(",")[0];
    cell.setAttribute("aria-label", [name, words[codes[i]], notes[i]].filter(Boolean).join(", "));
  });
}

/** @param {HTMLElement} fresh a grid whose labels the server has just written */
function adopt(fresh) {
  grid = fresh;
  fresh.setAttribute("aria-describedby", "keys"); // only now do those keys work
  cells = [...fresh.querySelectorAll("button")];
  columns = fresh.firstElementChild?.childElementCount ?? 0;
  words = JSON.parse(fresh.dataset.words ?? "{}");
  for (const cell of cells) cell.tabIndex = -1;
  const last = cells.find((cell) => cell.value === fresh.dataset.last);
  makeTabStop(last ?? cells[0]);
  // The grid outlasts swaps, and htmx would return to its autofocus after each.
  const first = cells.find((cell) => cell.autofocus);
  first?.removeAttribute("autofocus");
  first?.focus();
  const field = last?.closest(".mines-field");
  if (!last || !field) return;
  const { x, y } = placeOf(last);
  field.scrollTo((x + 0.5) * last.offsetWidth - field.clientWidth / 2, (y + 0.5) * last.offsetHeight - field.clientHeight / 2);
}

/** @type {Record<string, [number, number]>} */
const steps = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
  Home: [-Infinity, 0], End: [Infinity, 0], PageUp: [0, -10], PageDown: [0, 10],
};

document.addEventListener("keydown", (event) => {
  const step = steps[event.key];
  if (!step || event.altKey || event.metaKey) return;
  const cell = cellOf(event.target);
  const nearBoard = event.target instanceof Element && event.target.matches("body, #face, #tools *");
  if (!cell && !(nearBoard && event.key.startsWith("Arrow"))) return;
  event.preventDefault();
  if (!cell) return focusBoard();
  const { x, y } = placeOf(cell);
  const column = Math.min(Math.max(x + step[0], 0), columns - 1);
  const row = Math.min(Math.max(y + step[1], 0), cells.length / columns - 1);
  cells[row * columns + column].focus();
});

document.addEventListener("focusin", (event) => {
  const cell = cellOf(event.target);
  if (!cell) return;
  makeTabStop(cell);
  // The tip under the board names the keys while they are in use.
  cell.form?.toggleAttribute("data-keys", cell.matches(":focus-visible"));
});
document.addEventListener("focusout", (event) => cellOf(event.target)?.form?.removeAttribute("data-keys"));

// The frame holds nothing for htmx to wire up, and searching its buttons is slow.
document.addEventListener("htmx:before:process", (event) => {
  if (event.target instanceof Element && event.target.id === "game") event.preventDefault();
});

document.addEventListener("htmx:after:swap", relabel);
relabel();

// The Minesweeper page: each gesture becomes a post, and letters press buttons.

import { codeOf } from "./board.js";
import { onGesture, press, sinking } from "./gestures.js";
import { send } from "./send.js";
import { isTyping } from "./site.js";
import "./timer.js";

/** @typedef {import("./board.js").Cell} Cell */

/**
 * The Flag switch swaps tap and hold, but a tap on a number chords either way.
 * @param {import("./gestures.js").Gesture} gesture
 * @param {Cell} cell
 */
function actionFor(gesture, cell) {
  if (gesture === "flag" || gesture === "chord") return gesture;
  if (/\d/.test(codeOf(cell))) return "open";
  const flagging = document.querySelector(".switch [value=flag]:checked") !== null;
  return flagging === (gesture === "tap") ? "flag" : "open";
}

/**
 * Keeps the look of the press until the answer shows what it did.
 * @param {string} action
 * @param {Cell} cell
 * @returns {() => void} takes the look away
 */
function showSent(action, cell) {
  if (document.querySelector("[data-state=won], [data-state=lost]")) return () => {};
  if (action !== "flag") return press(sinking(action === "chord" ? "chord" : "tap", cell));
  if (/\d/.test(codeOf(cell))) return () => {};
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("ghost-flag"));
  const ghost = /** @type {Element} */ (template.content.children[0].cloneNode(true));
  ghost.toggleAttribute("data-cleared", cell.firstElementChild ? !cell.querySelector("[data-cleared]") : codeOf(cell) !== "H");
  cell.replaceChildren(ghost);
  return () => ghost.remove();
}

/** As many moves as the server takes in one post. */
const mostMoves = 8;

/** @type {{moves: string[], fields: () => Record<string, string>, answered: Promise<unknown>} | null} */
let waiting = null; // the post at the end of the queue, with the moves after its first

/**
 * Posts go one at a time, so on a slow line a fast player would fall ever
 * further behind. Moves made while a post waits for its turn join it instead.
 * @param {string} action
 * @param {Cell} cell
 */
function sendMove(action, cell) {
  if (waiting && waiting.moves.length + 1 < mostMoves) {
    waiting.moves.push(`${action}:${cell.value}`);
    return waiting.answered;
  }
  /** @type {string[]} */
  const moves = [];
  const close = () => {
    if (waiting?.moves === moves) waiting = null;
  };
  const fields = () => {
    close();
    return { action, cell: cell.value, then: moves.join(" ") };
  };
  const post = (waiting = { moves, fields, answered: Promise.resolve() });
  post.answered = send(cell.form?.getAttribute("action") ?? "", fields).then(close);
  return post.answered;
}

// A move made after some other request, such as a new game, must not go ahead of it.
document.addEventListener("htmx:config:request", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.ctx.fields !== waiting?.fields) waiting = null;
});

onGesture((gesture, cell) => {
  const action = actionFor(gesture, cell);
  const answered = showSent(action, cell);
  if (gesture === "hold" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
  void sendMove(action, cell).then(answered);
});

/** @type {Record<string, string>} */
const shortcuts = { n: "face", f2: "face", h: "hint", o: "odds", u: "undo" };

document.addEventListener("keydown", (event) => {
  if (isTyping(event) || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const button = document.getElementById(shortcuts[event.key.toLowerCase()] ?? "");
  if (!button) return;
  event.preventDefault();
  button.click();
});

// A hint may point at a part of the board that is scrolled away.
document.addEventListener("htmx:after:swap", () => {
  const { notes } = document.getElementById("cells")?.parentElement?.dataset ?? {};
  const marked = Object.keys(JSON.parse(notes || "{}")).map(Number);
  if (marked.length === 0 || !document.querySelector("#hint[aria-pressed=true], [data-state=ready]")) return;
  document.querySelectorAll("#cells button")[marked[marked.length >> 1]].scrollIntoView({ block: "nearest", inline: "nearest" });
});

// The Minesweeper page: each gesture becomes a post, and letters press buttons.

import { codeOf } from "./board.js";
import { onGesture, sinking } from "./gestures.js";
import { send } from "./send.js";
import { closeMenus, isTyping } from "./site.js";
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
  if (action !== "flag") {
    const sunk = sinking(action === "chord" ? "chord" : "tap", cell);
    for (const each of sunk) each.toggleAttribute("data-sent", true);
    return () => sunk.forEach((each) => each.removeAttribute("data-sent"));
  }
  const flag = /** @type {HTMLTemplateElement} */ (document.getElementById("ghost-flag"));
  if (codeOf(cell) === "H") cell.replaceChildren(...(cell.firstChild ? [] : [flag.content.cloneNode(true)]));
  return () => cell.replaceChildren();
}

onGesture((gesture, cell) => {
  const action = actionFor(gesture, cell);
  const answered = showSent(action, cell);
  if (gesture === "hold" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
  void send(cell.form?.getAttribute("action") ?? "", { action, cell: cell.value }).then(answered);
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

document.addEventListener("submit", () => closeMenus());

// A hint may point at a part of the board that is scrolled away.
document.addEventListener("htmx:after:swap", () => {
  const { notes } = document.getElementById("cells")?.parentElement?.dataset ?? {};
  const marked = Object.keys(JSON.parse(notes || "{}")).map(Number);
  if (marked.length === 0 || !document.querySelector("#hint[aria-pressed=true], [data-state=ready]")) return;
  document.querySelectorAll("#cells button")[marked[marked.length >> 1]].scrollIntoView({ block: "nearest", inline: "nearest" });
});

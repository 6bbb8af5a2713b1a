// The Minesweeper page: each gesture becomes a post.

import { codeOf, revealMarks, showsNumber } from "./board.js";
import { onGesture, press, sinking } from "./gestures.js";
import { isOver, sendMove } from "./moves.js";
import { isPaused } from "./pause.js";
import { digsFirst, isFlagging } from "./switch.js";
import "./keys.js";
import "./timer.js";

/** @typedef {import("./board.js").Cell} Cell */

/**
 * Says what a gesture means on the cell as the player sees it. The Flag switch
 * swaps tap and hold.
 * @param {import("./gestures.js").Gesture} gesture
 * @param {Cell} cell
 */
function intentOf(gesture, cell) {
  if (gesture === "chord") return "chord";
  const flagsAround = showsNumber(cell) && cell.closest("[data-flag-by-number]") !== null;
  if (gesture === "flag") return flagsAround ? "around" : nextMark(cell);
  const flags = isFlagging() === (gesture === "tap") && !digsFirst();
  if (showsNumber(cell)) {
    const chords = gesture === "hold" || !cell.closest("[data-number-click]");
    if (flags && flagsAround) return chords ? "around-or-chord" : "around";
    return chords ? "chord" : "nothing";
  }
  if (flags) return nextMark(cell);
  return codeOf(cell) === "F" ? "nothing" : "open";
}

/** @param {Cell} cell */
function nextMark(cell) {
  const questions = cell.closest("[data-question-marks]") !== null;
  if (codeOf(cell) === "F") return questions ? "question" : "clear";
  return codeOf(cell) === "Q" && questions ? "clear" : "flag";
}

/** Milliseconds that a first click may take before the page says what it waits for. */
const explainAfter = 600;

/**
 * The search for a dense board that needs no guess can take seconds.
 * @param {Promise<unknown>} answered
 */
function explainWait(answered) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("searching"));
  const line = /** @type {Element} */ (template.content.children[0].cloneNode(true));
  const timer = setTimeout(() => {
    document.getElementById("status")?.replaceChildren(line);
    document.getElementById("phase")?.toggleAttribute("data-said", true);
  }, explainAfter);
  void answered.then(() => {
    clearTimeout(timer);
    line.remove();
  });
}

onGesture((gesture, cell) => {
  if (isOver() || isPaused()) return;
  const intent = intentOf(gesture, cell);
  // The look of the press stays until the answer shows what it did.
  const chords = intent === "chord" || intent === "around-or-chord";
  const release = chords || intent === "open" ? press(sinking(chords ? "chord" : "tap", cell)) : undefined;
  if (gesture === "hold" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
  const answered = sendMove(intent, cell).then(release);
  const dealing = intent === "open" && document.querySelector("#game[data-state=ready]");
  if (dealing && document.getElementById("mode-no-guess")?.getAttribute("aria-pressed") === "true") explainWait(answered);
});

/**
 * On a phone, New game and the Dig / Flag switch take each other's place. For this
 * many milliseconds afterwards, a tap there may still be meant for the one that has gone.
 */
const guardTime = 600;

/** @param {string} attribute that the body has meanwhile */
function guardTaps(attribute) {
  document.body.toggleAttribute(attribute, true);
  setTimeout(() => document.body.removeAttribute(attribute), guardTime);
}

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  if (event.target.closest("[data-just-began] .switch")) event.preventDefault();
  // Next takes the place of Show me, and a double click there would skip the proof.
  if (event.detail > 1 && event.target.closest(".exercise #next")) event.preventDefault();
  // A second click on a level or a mode would wipe the sentence that a game was abandoned.
  if (event.detail > 1 && event.target.closest("#bar [aria-pressed]")) event.preventDefault();
});

const gameState = () => document.getElementById("game")?.dataset.state;
let state = gameState();

/** @param {string | undefined} name */
const isEnd = (name) => ["won", "lost", "solved", "failed"].includes(name ?? "");

/**
 * @param {string | undefined} left
 * @param {string | undefined} entered
 */
function onNewState(left, entered) {
  if (isEnd(entered)) guardTaps("data-just-ended");
  else if (isEnd(left)) guardTaps("data-just-began");
}

document.addEventListener("htmx:after:swap", () => {
  if (state !== gameState()) onNewState(state, gameState());
  state = gameState();
  if (document.querySelector("#hint[aria-pressed=true], [data-state=ready], [data-state=failed]")) revealMarks();
});

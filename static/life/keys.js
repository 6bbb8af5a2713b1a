// The keyboard. The help dialog lists these keys.

import { posted } from "../site/send.js";
import { isTyping } from "../site/site.js";
import { askGeneration, isCovered, openDialog } from "./dialogs.js";
import { copy, cut } from "./clipboard.js";
import { showPatterns } from "./library.js";
import { board, whenKeysAreFree, page, part, post } from "./page.js";
import { choosePen, pen } from "./palette.js";
import { pause, togglePlay } from "./play.js";
import { holdStamp, stamp } from "./pointer.js";
import { changeSpeed } from "./sliders.js";
import { pan, zoom } from "./view.js";

const panStep = 48;

/** @param {string} selector */
const press = (selector) => /** @type {HTMLElement | null} */ (page.querySelector(selector))?.click();

const hasCursor = () => "cursor" in board.dataset && document.activeElement === board;

/** Names the cursor's cell, since another tab may have moved the one that is stored. */
const cursorOnShow = () => ({ from: part("cursor")?.dataset.cell ?? "" });

/** @param {boolean} on */
function setCursor(on) {
  board.toggleAttribute("data-cursor", on);
  document.getElementById("announcer")?.replaceChildren(on ? "" : "Cursor off. Arrows pan, and Space plays.");
  if (!on) return;
  board.focus();
  void post("cursor", { by: "0,0" });
}

function toggleAtCursor() {
  const { state } = pen(); // now, since the next key may choose another before this is sent
  return post("toggle", () => ({ cursor: "", state, ...cursorOnShow() }));
}

/** @param {string} action */
function transform(action) {
  if (part("ghost")) void stamp(action);
  else press(`#life-selection-tools [value="${action}"]`);
}

function escape() {
  if (page.hasAttribute("data-browsing")) return press("#life-fold");
  const button = ["#life-stop", "#life-drop", "#life-dismiss", "#life-deselect"].find((selector) => page.querySelector(selector));
  if (button) press(button);
  else pause();
}

/** @param {boolean} outside */
const clear = (outside) => press(`#life-selection-tools [value=clear${outside ? "-outside" : ""}]`);

/** @param {boolean} back */
function advance(back) {
  if (!back) transform("advance");
  else if (part("ghost")) void stamp("rewind");
  else press("#life-undo[data-tip*=advance]");
}

/** @type {Record<string, (shift: boolean) => unknown>} */
const plain = {
  " ": () => (hasCursor() ? toggleAtCursor() : togglePlay()),
  enter: () => (part("ghost") ? stamp("place") : press("#life-step")),
  p: togglePlay,
  b: () => press("#life-back"),
  home: () => press("#life-reset"),
  g: askGeneration,
  "[": () => changeSpeed(-1),
  "]": () => changeSpeed(1),
  "+": () => zoom(1),
  "=": () => zoom(1),
  "-": () => zoom(-1),
  f: () => press("#life-fit"),
  t: () => press("#life-follow"),
  n: () => press("#life-newborns"),
  w: () => press("#life-why"),
  l: () => press("#life-trails"),
  ",": () => choosePen(Number(pen().state) - 1),
  ".": () => choosePen(Number(pen().state) + 1),
  d: () => press("button[data-tool=draw]"),
  h: () => press("button[data-tool=pan]"),
  s: () => press("button[data-tool=select]"),
  c: () => setCursor(!hasCursor()),
  i: () => press("[formaction$='/identify']"),
  o: () => openDialog("life-open"),
  "?": () => openDialog("life-help", true),
  "/"() {
    showPatterns(true);
    part("search").querySelector("input")?.focus();
  },
  r: () => transform("rotate"),
  x: () => transform("flip"),
  y: () => transform("flip-over"),
  a: advance,
  delete: clear,
  backspace: clear,
  escape,
};
for (let state = 0; state <= 9; state++) plain[state] = () => choosePen(state);

/** @type {Record<string, (shift: boolean) => unknown>} */
const withControl = {
  z: (shift) => press(shift ? "#life-redo" : "#life-undo"),
  y: () => press("#life-redo"),
  a: () => press("[name=all]"),
  c: () => copy(),
  x: () => cut(),
};

/** @type {Record<string, [number, number]>} */
const arrows = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/**
 * @param {[number, number]} direction
 * @param {KeyboardEvent} event
 */
function move([x, y], event) {
  const by = `${x},${y}`;
  if (part("ghost")) {
    void stamp("move", by);
    holdStamp();
  } else if ((event.ctrlKey || event.metaKey) && part("selection")) {
    void post("selection", { action: "move", by });
  } else if (hasCursor()) {
    void post("cursor", () => ({ by, ...cursorOnShow(), ...(event.shiftKey && { extend: "" }) }));
  } else {
    pan(x * panStep, y * panStep);
  }
}

let tabbing = false;
board.addEventListener("focus", () => tabbing && setCursor(true));
addEventListener("keyup", () => (tabbing = false));

// It captures, so as to see an open menu before the same Escape closes it.
addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const target = /** @type {Element} */ (event.target);
  tabbing = key === "tab" || (key === "enter" && target.matches("a")); // or the skip link
  // Escape stops a job from anywhere, the field that started it included.
  if (key === "escape" && isTyping(event) && !isCovered()) {
    board.focus();
    return void posted().then(() => press("#life-stop"));
  }
  if (isTyping(event) || isCovered()) return;
  if ((key === " " || key === "enter") && target.matches("a, button, summary")) return;
  if ((key in arrows || key === "home") && target.closest("input, #life-panel, .life-census")) return;

  // AltGr, which some keyboards need for brackets, reads as Control and Alt.
  const control = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (event.altKey && !event.ctrlKey && key !== "[" && key !== "]") return;
  if (control && key === "c" && getSelection()?.toString()) return;
  const command = key in arrows ? () => move(arrows[key], event) : (control ? withControl : plain)[key];
  if (!command) return;
  event.preventDefault();
  // Keys that move the focus cannot wait, or what is typed next would be taken for commands.
  // Nor can Copy and Cut, which must reach the clipboard inside the gesture.
  if ((control ? ["c", "x"] : ["g", "c", "o", "/", "?"]).includes(key)) command(false);
  else void whenKeysAreFree(() => command(event.shiftKey));
}, true);

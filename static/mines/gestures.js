// Turns mouse, finger and keys on a Minesweeper board into four gestures, with
// the timing that practised players expect: a cell opens when the button comes
// up, and a flag appears when it goes down.

import { blockAround, cellOf, codeOf, isOpening, makeTabStop, showsNumber } from "./board.js";
import "./zoom.js";
import { closeMenus } from "../site/site.js";

/** @typedef {import("./board.js").Cell} Cell */
/** @typedef {"tap" | "hold" | "flag" | "chord"} Gesture */

const longPress = 300;

/** A finger that travels further than this many pixels is panning. */
const panDistance = 10;

/** With two fingers down, this much is a pinch. */
const pinchDistance = 3;

/** Two fingers that land or lift within this many milliseconds do so together, not in turn. */
const turnGap = 40;

/** Two presses within this many milliseconds and pixels are a double tap. */
const doubleTapTime = 500;
const doubleTapDistance = 24;

/** @type {WeakMap<Element, number>} how many presses, held or unanswered, keep each element down */
const presses = new WeakMap();

/**
 * Gives cells the pressed look, and startles the face. A release hands the look
 * to its request without touching the page, since a repaint then would cost the
 * answer a frame.
 * @param {Cell[]} cells
 * @returns {() => void} takes the look away
 */
export function press(cells) {
  const elements = [...cells, ...document.querySelectorAll(".face")];
  /** @param {number} change */
  const count = (change) => {
    for (const element of elements) {
      const held = (presses.get(element) ?? 0) + change;
      presses.set(element, held);
      element.toggleAttribute("data-pressed", held > 0);
    }
  };
  count(1);
  return () => count(-1);
}

/** @type {(() => void) | null} ends the look of the press that is being held */
let letGo = null;

/**
 * The cells that sink under a gesture.
 * @param {Gesture} gesture
 * @param {Cell} cell
 */
export function sinking(gesture, cell) {
  const numberChords = gesture === "tap" && showsNumber(cell) && !cell.closest("[data-number-click]");
  return (gesture === "chord" || numberChords ? blockAround(cell) : [cell]).filter((each) => "HQ".includes(codeOf(each)));
}

/**
 * @param {Gesture | null} gesture
 * @param {Cell | null} cell
 */
function showPressed(gesture, cell) {
  const previous = letGo;
  const active = cell && gesture && gesture !== "flag" && document.querySelector("[data-state=ready], [data-state=playing]");
  letGo = active ? press(sinking(gesture, cell)) : null;
  previous?.();
}

/** @param {(gesture: Gesture, cell: Cell) => void} act */
export function onGesture(act) {
  let lastByPointer = -Infinity;
  /** @type {typeof act} */
  const byPointer = (gesture, cell) => {
    lastByPointer = performance.now();
    makeTabStop(cell);
    act(gesture, cell);
  };
  ignoreStrayPresses();
  watchMouse(byPointer);
  watchFingers(byPointer);
  watchKeys(act);

  // A screen reader may send a bare click, with no press before it.
  document.addEventListener("click", (event) => {
    const cell = cellOf(event.target);
    if (!cell) return;
    event.preventDefault();
    if (event.detail === 0 && performance.now() - lastByPointer > 50) act("tap", cell);
  });
  for (const name of ["contextmenu", "auxclick"]) {
    document.addEventListener(name, (event) => {
      if (isOnBoard(event.target)) event.preventDefault();
    });
  }
}

/** @param {EventTarget | null} target the face counts too, but not the cover of a paused game */
const isOnBoard = (target) => target instanceof Element && target.closest(".mines-frame") !== null && !target.closest(".cover");

/**
 * Whether a press repeats one on a control that the board has since taken the
 * place of, such as a menu's item or the daily's Start.
 * @param {PointerEvent} event
 * @param {PointerEvent} earlier
 */
function isSecondTap(event, earlier) {
  const distance = Math.hypot(event.clientX - earlier.clientX, event.clientY - earlier.clientY);
  if (event.timeStamp - earlier.timeStamp > doubleTapTime || distance > doubleTapDistance) return false;
  return isOnBoard(document.elementFromPoint(earlier.clientX, earlier.clientY));
}

/** A press on the board must not play if it puts a menu away, or ends a double tap on something else. */
function ignoreStrayPresses() {
  let stray = false;
  /** @type {PointerEvent | null} */
  let lastOffBoard = null;
  /** @param {Event} event */
  const swallow = (event) => {
    event.preventDefault(); // after a press, no mouse events follow but the click
    event.stopPropagation();
  };
  addEventListener("pointerdown", (event) => {
    stray = false;
    if (!isOnBoard(event.target)) {
      lastOffBoard = event;
      return;
    }
    stray = document.querySelector("details.menu[open]") !== null || (lastOffBoard !== null && isSecondTap(event, lastOffBoard));
    if (!stray) return;
    swallow(event);
    closeMenus();
  }, true);
  addEventListener("click", (event) => stray && event.detail > 0 && swallow(event), true);
  // If the page's first press ends a double click, that began on the link which led here.
  addEventListener("mousedown", (event) => event.detail > 1 && isOnBoard(event.target) && swallow(event), { capture: true, once: true });
}

/** @param {Cell} cell */
const takesNoFlag = (cell) => showsNumber(cell) || isOpening(cell);

/**
 * Uses mouse events, not pointer events, which do not report a second button.
 * @param {(gesture: Gesture, cell: Cell) => void} act
 */
function watchMouse(act) {
  /** @type {Gesture | null} what the next release will do */
  let held = null;

  document.addEventListener("mousedown", (event) => {
    const cell = cellOf(event.target);
    if (!cell || event.button > 2) return;
    event.preventDefault(); // no text selection, and no scrolling by the middle button
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    makeTabStop(cell);
    held = null;
    if (event.button === 1 || (event.buttons & 3) === 3) held = "chord";
    else if (event.button === 0 && !event.ctrlKey) held = "tap";
    else if (takesNoFlag(cell)) held = "flag"; // half of a chord, unless it comes up alone
    else act("flag", cell);
    showPressed(held, cell);
    // Putting the button back in its place ends its :active state now. At the
    // release that would ask for a repaint, which Chromium makes the answer wait for.
    if (held && event.buttons) cell.parentNode?.insertBefore(cell, cell.nextSibling);
  });
  // Not mouseover, which a change to the page can fire with no buttons listed.
  document.addEventListener("mousemove", (event) => {
    if (!event.buttons) held = null; // it came up outside the window
    if (held || letGo) showPressed(held, cellOf(event.target));
  });
  document.addEventListener("mouseup", (event) => {
    const gesture = held;
    const cell = cellOf(document.elementFromPoint(event.clientX, event.clientY));
    held = null;
    if (gesture && cell && (gesture !== "flag" || takesNoFlag(cell))) act(gesture, cell);
    showPressed(null, null);
  });
}

/**
 * Two thumbs in turn may overlap, and a pinch must never play. So a tap that ends
 * while another finger is down waits for that one. Both count only if they landed
 * and lifted in turn, on cells, and neither moved or rested.
 * @param {(gesture: Gesture, cell: Cell) => void} act
 */
function watchFingers(act) {
  /** @type {{id: number, cell: Cell, x: number, y: number, landed: number, timer: number}[]} those that may yet play, oldest first */
  let fingers = [];
  /** @type {{cell: Cell, lifted: number} | null} */
  let waiting = null;

  const dropAll = () => {
    for (const finger of fingers) clearTimeout(finger.timer);
    if (fingers.length > 0) showPressed(null, null);
    fingers = [];
    waiting = null;
  };

  document.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    const cell = cellOf(event.target);
    if (!cell) return dropAll();
    event.preventDefault(); // no mouse events follow; scrolling still works
    // The primary finger is one that lands while no other is down.
    const inTurn = fingers.length === 1 && event.timeStamp - fingers[0].landed >= turnGap;
    if (event.isPrimary || !inTurn) dropAll();
    if (!event.isPrimary && !inTurn) return;
    const hold = () => {
      const alone = fingers.length === 1 && !waiting;
      dropAll();
      if (alone) act("hold", cell);
    };
    const { pointerId: id, clientX: x, clientY: y, timeStamp: landed } = event;
    fingers.push({ id, cell, x, y, landed, timer: setTimeout(hold, longPress) });
    showPressed("tap", cell);
  });
  document.addEventListener("pointermove", (event) => {
    const finger = fingers.find(({ id }) => id === event.pointerId);
    const limit = fingers.length > 1 ? pinchDistance : panDistance;
    if (finger && Math.hypot(event.clientX - finger.x, event.clientY - finger.y) > limit) dropAll();
  });
  document.addEventListener("pointercancel", dropAll);
  document.addEventListener("pointerup", (event) => {
    const [finger, ...others] = fingers;
    if (finger?.id !== event.pointerId || (waiting && event.timeStamp - waiting.lifted < turnGap)) return dropAll();
    if (waiting) act("tap", waiting.cell);
    if (others.length === 0) {
      dropAll();
      return act("tap", finger.cell);
    }
    clearTimeout(finger.timer);
    fingers = others;
    waiting = { cell: finger.cell, lifted: event.timeStamp };
  });
}

/** @param {(gesture: Gesture, cell: Cell) => void} act */
function watchKeys(act) {
  /** @type {Record<string, Gesture>} */
  const gestures = { Enter: "tap", " ": "flag", f: "flag", F: "flag", c: "chord", C: "chord" };
  for (const name of /** @type {const} */ (["keydown", "keyup"])) {
    document.addEventListener(name, (event) => {
      const cell = cellOf(event.target);
      if (!cell || !gestures[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault(); // on the way up too, where Space would click
      if (name === "keydown" && !event.repeat) act(gestures[event.key], cell);
    });
  }
}

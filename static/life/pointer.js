// The mouse, pens and fingers on the board. Input is sent as pixels of the frame
// that was on show, and the server says which cells those are.

import { afterSwap, board, page, part, post, repeatsPressOnButton, shown } from "./page.js";
import { pen } from "./palette.js";
import { pause } from "./play.js";
import { pan, zoom } from "./view.js";

/** @typedef {{x: number, y: number}} Place */
/** @typedef {{move(to: Place): void, end(at: Place): void, cancel?(): void}} Drag */

/** A press that strays less than this is still a click. */
const clickTolerance = 4;
/** Fingers must part or close by this ratio for one step of zoom. */
const pinchStep = 1.35;
/** Keeps a stroke within the size of a form. */
const maxPoints = 3000;

/** The frame on show, and where its dots lie on the screen. */
export function frameOnShow() {
  const box = part("plane").getBoundingClientRect();
  const [left, top, pitch, shift] = shown().grid.split(" ").map(Number);
  /** @param {Place} at */
  const dot = (at) => ({ x: Math.floor((at.x - box.left - left) / pitch), y: Math.floor((at.y - box.top - top) / pitch) });
  /** @param {Place} at a dot */
  const corner = (at) => ({ x: left + at.x * pitch, y: top + at.y * pitch });
  /** @param {Place[]} dots */
  const path = (...dots) => dots.map(corner).map(({ x, y }) => `${x},${y}`).join(" ");
  return { frame: shown().frame, pitch, shift, dot, corner, path };
}

/**
 * @param {Place} a
 * @param {Place} b
 */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * Makes a mark that shows input until the server has answered.
 * @param {string} kind
 */
function ink(kind) {
  const mark = document.createElementNS("http://www.w3.org/2000/svg", "path");
  mark.classList.add(kind);
  return part("ink").appendChild(mark);
}

/**
 * @param {Place} from
 * @returns {Drag}
 */
function panning(from) {
  board.dataset.drag = "pan";
  const cancel = () => delete board.dataset.drag;
  /** @param {Place} to */
  const move = (to) => {
    const [x, y] = [Math.round(from.x - to.x), Math.round(from.y - to.y)];
    from = { x: from.x - x, y: from.y - y };
    if (x || y) pan(x, y);
  };
  return { move, end: cancel, cancel };
}

/**
 * Says what a stroke that starts on a dot does: it erases if the pen's state is seen there.
 * @param {ReturnType<typeof frameOnShow>} seen
 * @param {Place} dot
 * @param {string} state the pen's
 */
function inkAt(seen, dot, state) {
  if (state === "0") return "erase";
  // Not a DOMPoint, which Chrome takes only from version 136.
  /** @param {Place} at */
  const point = (at) => Object.assign(/** @type {SVGSVGElement} */ (part("window")).createSVGPoint(), at);
  const corner = seen.corner(dot);
  const unanswered = /** @type {NodeListOf<SVGPathElement>} */ (part("ink").querySelectorAll(".draw, .erase"));
  const topmost = [...unanswered].reverse().find((mark) => mark.isPointInFill(point({ x: corner.x + 0.5, y: corner.y + 0.5 })));
  if (topmost) return topmost.matches(`.draw[data-state="${state}"]`) ? "erase" : "draw";

  // A bitmap cannot be asked what is alive, so then the server looks.
  if (part("window").querySelector(":scope > g:first-child > image")) return "toggle";
  const paths = /** @type {NodeListOf<SVGPathElement>} */ (
    part("window").querySelectorAll(`:scope > g:first-child > :is(.life-dots, [data-state="${state}"]), .life-newborn`));
  return [...paths].some((cells) => cells.isPointInStroke(point({ x: dot.x + 0.5, y: dot.y + 0.5 }))) ? "erase" : "draw";
}

/**
 * @param {Place} from
 * @returns {Drag}
 */
function drawing(from) {
  const seen = frameOnShow();
  const dots = [seen.dot(from)];
  const { state, colour } = pen();
  const intent = inkAt(seen, dots[0], state);
  const mark = ink(intent === "erase" ? "erase" : "draw");
  mark.dataset.state = state;
  if (intent !== "erase") mark.style.fill = colour;
  const side = seen.pitch - (seen.pitch < 4 ? 0 : 1);
  let outline = "";
  /**
   * @param {Place} a
   * @param {Place} b
   */
  const trace = (a, b) => {
    const steps = Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y), 1);
    for (let i = 1; i <= steps; i++) {
      const { x, y } = seen.corner({ x: Math.round(a.x + (b.x - a.x) * i / steps), y: Math.round(a.y + (b.y - a.y) * i / steps) });
      outline += `M${x} ${y}h${side}v${side}h-${side}Z`;
    }
    mark.setAttribute("d", outline);
  };
  trace(dots[0], dots[0]);
  return {
    move(to) {
      const [last, next] = [dots[dots.length - 1], seen.dot(to)];
      if (apart(last, next) === 0 || (dots.length === 1 && apart(from, to) < clickTolerance)) return;
      dots.push(next);
      trace(last, next);
    },
    async end() {
      const { frame } = seen;
      const posts = dots.length === 1 ? [post("toggle", { frame, state, ink: intent, at: seen.path(dots[0]) })] : [];
      // A second post could not toggle as the first did, so a long stroke then skips points to fit in one.
      const every = intent === "toggle" ? Math.ceil(dots.length / maxPoints) : 1;
      const points = dots.filter((_, i) => i % every === 0 || i === dots.length - 1);
      for (let i = 0; i + 1 < points.length; i += maxPoints) {
        posts.push(post("stroke", { frame, state, ink: intent, path: seen.path(...points.slice(i, i + maxPoints + 1)) }));
      }
      await Promise.all(posts);
      mark.remove();
    },
    cancel: () => mark.remove(),
  };
}

/** @param {Place} at */
function overSelection(at) {
  const box = page.dataset.tool === "select" && part("selection")?.getBoundingClientRect();
  return !!box && at.x >= box.left && at.x < box.right && at.y >= box.top && at.y < box.bottom;
}

/**
 * Drags out a selection, or moves the one that is there.
 * @param {Place} from
 * @returns {Drag}
 */
function selecting(from) {
  pause();
  const seen = frameOnShow();
  const start = seen.dot(from);
  const held = overSelection(from) && /** @type {SVGRectElement} */ (part("selection")).getBBox();
  const mark = ink("select");
  return {
    move(to) {
      const [a, b] = [seen.corner(start), seen.corner(seen.dot(to))];
      const { x, y, width, height } = held
        ? { x: held.x + b.x - a.x, y: held.y + b.y - a.y, width: held.width, height: held.height }
        : { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(b.x - a.x) + seen.pitch, height: Math.abs(b.y - a.y) + seen.pitch };
      mark.setAttribute("d", `M${x} ${y}h${width}v${height}h-${width}Z`);
      if (!held) mark.dataset.size = [width, height].map((side) => (side / seen.pitch) * 2 ** seen.shift).join(" × ");
    },
    async end(at) {
      const across = { frame: seen.frame, path: seen.path(start, seen.dot(at)) };
      if (held) await post("selection", { action: "move", ...across });
      else await post("select", apart(from, at) < clickTolerance ? {} : across);
      mark.remove();
    },
    cancel: () => mark.remove(),
  };
}

/** @type {Place | undefined} where the pointer holds the pattern in hand */
let holding;

/** @param {Place} [at] */
export function holdStamp(at) {
  holding = at;
  const anchor = part("ghost")?.dataset.anchor?.split(" ").map(Number);
  if (!anchor || !at) return void board.style.removeProperty("--ghost");
  const seen = frameOnShow();
  const { x, y } = seen.corner(seen.dot(at));
  board.style.setProperty("--ghost", `${x - anchor[0]}px, ${y - anchor[1]}px`);
}
afterSwap(() => holdStamp(holding));

/**
 * Acts on the pattern in hand where it is seen to be.
 * @param {string} action
 * @param {string} [by] dots further on
 */
export function stamp(action, by = "0,0") {
  const seen = frameOnShow();
  return post("stamp", { action, by, ...(holding && { frame: seen.frame, at: seen.path(seen.dot(holding)) }) });
}

/**
 * A click places the pattern in hand. A finger hides what is under it, so it only moves it.
 * @param {Place} from
 * @param {boolean} finger
 * @returns {Drag}
 */
function stamping(from, finger) {
  holdStamp(from);
  return {
    move: holdStamp,
    async end(at) {
      holdStamp(at);
      await stamp(finger ? "move" : "place");
      if (finger && holding === at) holdStamp();
    },
    cancel: holdStamp,
  };
}

/** @type {Map<number, Place>} */
const pointers = new Map();

/** @returns {Drag} */
function pinching() {
  const measure = () => {
    const [a, b = a] = pointers.values();
    return { middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, spread: Math.max(apart(a, b), 1) };
  };
  let { middle: start, spread: zoomedAt } = measure();
  const slide = panning(start);
  return {
    ...slide,
    move() {
      const { middle, spread } = measure();
      slide.move(middle);
      const steps = Math.trunc(Math.log(spread / zoomedAt) / Math.log(pinchStep));
      zoomedAt *= pinchStep ** steps;
      if (steps) zoom(steps, middle);
    },
  };
}

/** @type {Drag | undefined} */
let drag;

/** @param {PointerEvent} event */
const place = (event) => ({ x: event.clientX, y: event.clientY });

/** @param {PointerEvent} event */
function begin(event) {
  const { tool } = page.dataset;
  if (pointers.size > 1) return pinching();
  if (event.button !== 0) return panning(place(event));
  if (part("ghost") && tool !== "pan") return stamping(place(event), event.pointerType === "touch");
  if (tool === "select" || event.shiftKey) return selecting(place(event));
  // Where a pixel stands for many cells there is nothing to draw on.
  return tool === "pan" || frameOnShow().shift > 0 ? panning(place(event)) : drawing(place(event));
}

board.addEventListener("pointerdown", (event) => {
  if (repeatsPressOnButton(event)) return;
  // A press that puts a menu or the patterns away must not draw as well.
  const covered = document.querySelector("[data-open], details[open], [data-browsing]");
  if (covered) return page.removeAttribute("data-browsing");
  if (event.isPrimary) pointers.clear();
  pointers.set(event.pointerId, place(event));
  board.setPointerCapture(event.pointerId);
  delete board.dataset.cursor;
  drag?.cancel?.();
  drag = begin(event);
});

board.addEventListener("pointermove", (event) => {
  if (!pointers.has(event.pointerId)) {
    board.dataset.over = overSelection(place(event)) ? "selection" : "";
    return holdStamp(page.dataset.tool === "pan" ? undefined : place(event));
  }
  pointers.set(event.pointerId, place(event));
  // The method is missing on plain HTTP.
  const moves = event.getCoalescedEvents?.() ?? [];
  for (const move of moves.length ? moves : [event]) drag?.move(place(move));
});

board.addEventListener("pointerup", (event) => {
  if (!pointers.has(event.pointerId)) return;
  drag?.move(place(event));
  drag?.end(place(event));
  drag = undefined;
  pointers.delete(event.pointerId);
});

board.addEventListener("pointercancel", (event) => {
  pointers.delete(event.pointerId);
  drag?.cancel?.();
  drag = undefined;
});

board.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && holdStamp());
board.addEventListener("contextmenu", (event) => event.preventDefault());
// Chromium takes a quick stroke for a fling even where nothing scrolls, and spends the next tap on stopping it.
for (const name of ["touchstart", "touchmove"]) {
  board.addEventListener(name, (event) => event.cancelable && event.preventDefault(), { passive: false });
}

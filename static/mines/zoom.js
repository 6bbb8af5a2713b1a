// Two fingers zoom a Minesweeper board inside its frame, which keeps its size.
//
// The picture is given its new size, so that it stays sharp. The buttons over it
// are only scaled, since laying out 10,000 of them would stall the pinch. This
// uses touch events: only they can stop the browser from panning meanwhile.

/** A pinch makes cells no larger than this many pixels. */
const largestCell = 64;

/** A scale this near to the board's own size goes to it, so that a pinch can come back exactly. */
const snap = 0.08;

/**
 * @typedef {object} Board
 * @property {HTMLElement} field the window on the board, which scrolls
 * @property {HTMLElement} layers
 * @property {HTMLElement} cells
 */

/** @returns {Board | null} */
function findBoard() {
  const cells = document.getElementById("cells");
  const layers = cells?.parentElement;
  const field = layers?.parentElement;
  return cells && layers && field ? { field, layers, cells } : null;
}

/**
 * @param {Board} board
 * @param {number} scale
 */
function setScale({ field, layers, cells }, scale) {
  const table = field.closest("main");
  if (scale === 1) {
    table?.removeAttribute("data-zoomed");
    for (const element of [field, layers, cells]) element.style.cssText = "";
    return;
  }
  if (!table?.hasAttribute("data-zoomed")) {
    const { width, height } = field.getBoundingClientRect();
    Object.assign(field.style, { width: `${width}px`, height: `${height}px` });
    table?.toggleAttribute("data-zoomed", true);
  }
  Object.assign(layers.style, { width: `${scale * cells.offsetWidth}px`, height: `${scale * cells.offsetHeight}px` });
  cells.style.transform = `scale(${scale})`;
}

/**
 * Keeps a scale between the one that shows the whole board and the largest.
 * @param {Board} board
 * @param {number} scale
 */
function limited({ field, cells }, scale) {
  // The whole board needs no scroll bars, so their room counts.
  const width = field.offsetWidth - 2 * field.clientLeft;
  const height = field.offsetHeight - 2 * field.clientTop;
  const fitsAlready = cells.offsetWidth <= width && cells.offsetHeight <= height;
  const whole = Math.min((width - 1) / cells.offsetWidth, (height - 1) / cells.offsetHeight); // these sizes are rounded
  if (scale <= whole) return fitsAlready ? 1 : whole;
  if (Math.abs(scale - 1) < snap) return 1;
  const largest = largestCell / (cells.querySelector("button")?.offsetWidth ?? largestCell);
  return Math.min(scale, Math.max(largest, 1));
}

/** @param {TouchList} touches */
function measure(touches) {
  const [a, b] = [touches[0], touches[1]];
  const spread = Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);
  return { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2, spread };
}

/**
 * The pinch under way: its first scale for each pixel of spread, and the place
 * between its fingers, in parts of the board's width and height.
 * @type {{scalePerPixel: number, across: number, down: number} | null}
 */
let pinch = null;

const isPageZoomed = () => (visualViewport?.scale ?? 1) > 1.01;

/** @param {TouchEvent} event */
function follow(event) {
  const board = findBoard();
  if (event.type !== "touchmove") pinch = null; // a finger came or went
  if (!board || event.touches.length < 2 || isPageZoomed()) return;
  if (event.cancelable) event.preventDefault();
  const { x, y, spread } = measure(event.touches);
  if (!pinch) {
    const box = board.layers.getBoundingClientRect();
    const scale = box.width / board.cells.offsetWidth;
    pinch = { scalePerPixel: scale / spread, across: (x - box.x) / box.width, down: (y - box.y) / box.height };
    return;
  }
  setScale(board, limited(board, pinch.scalePerPixel * spread));
  const box = board.layers.getBoundingClientRect();
  board.field.scrollBy(box.x + pinch.across * box.width - x, box.y + pinch.down * box.height - y);
}

/** The listeners go on the frame, since on the document they would hold up every scroll. */
function watchFrame() {
  const frame = document.getElementById("game");
  for (const name of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) {
    frame?.addEventListener(name, follow, { passive: false });
  }
  frame?.addEventListener("gesturestart", keepFromSafari);
}

/** @param {Event} event with which Safari would zoom the page */
function keepFromSafari(event) {
  if (pinch) event.preventDefault();
}

// The server sends no style attributes, so an answer would take these away.
htmx.config.morphIgnore.push("style");
document.addEventListener("htmx:after:swap", watchFrame);
watchFrame();

visualViewport?.addEventListener("resize", () => document.documentElement.toggleAttribute("data-page-zoomed", isPageZoomed()));

// A phone that is turned has a frame of another size. Its own bars change only the height.
let pageWidth = document.documentElement.clientWidth;
addEventListener("resize", () => {
  const board = findBoard();
  if (board && pageWidth !== document.documentElement.clientWidth) setScale(board, 1);
  pageWidth = document.documentElement.clientWidth;
});

export {};

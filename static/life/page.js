// What Life's scripts share: the page's elements, and its requests.

import { onRequest, posted, send } from "../site/send.js";

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} name an id, without its "life-"
 * @returns {T}
 */
export function part(name) {
  return /** @type {T} */ (/** @type {unknown} */ (document.getElementById(`life-${name}`)));
}

export const page = /** @type {HTMLElement} */ (document.getElementById("life"));
export const board = part("board");

/** @param {string} name */
export const field = (name) => /** @type {HTMLInputElement} */ (part(name));

/** What the picture on show says about itself. */
export const shown = () => /** @type {Record<string, string>} */ (part("window").dataset);

/**
 * @param {string} route
 * @param {Record<string, string>} [query]
 */
export function address(route, query) {
  const path = `${page.dataset.url}/${route}`;
  if (!query) return path;
  return `${path}?${new URLSearchParams({ game: field("game").value, revision: field("revision").value, ...query })}`;
}

/**
 * @param {string} route
 * @param {Parameters<typeof send>[1]} [fields]
 */
export const post = (route, fields) => send(address(route), fields);

/** @param {string} url */
export const routeOf = (url) => url.slice(url.lastIndexOf("/") + 1);

/** Their answers say what is selected, in hand or next to be undone, which a key may depend on. */
const routesThatHoldKeys = ["select", "selection", "cursor", "stamp", "import", "undo"];

onRequest("htmx:config:request", (ctx) => {
  if (routesThatHoldKeys.includes(routeOf(ctx.request.action))) holdKeys(posted());
});

/** @type {Promise<unknown> | undefined} work under way that may change what is selected, in hand or copied */
let keysHeldBy;
/** @type {(() => unknown)[]} */
const deferred = [];

/** @param {Promise<unknown>} work that the commands of {@link whenKeysAreFree} must wait for */
export function holdKeys(work) {
  keysHeldBy = work;
  void work.then(() => keysHeldBy === work && (keysHeldBy = undefined));
}

/**
 * Runs a command whose meaning depends on what is selected or in hand, once that is known.
 * @param {() => unknown} command
 */
export async function whenKeysAreFree(command) {
  if (deferred.push(command) > 1) return;
  for (; deferred.length; deferred.shift()) {
    while (keysHeldBy) await keysHeldBy;
    try {
      deferred[0]();
    } catch (error) {
      reportError(error); // one failure must not block every later key
    }
  }
}

/** Asks for the board as it is now. A post under way cancels this, since its answer brings the same. */
export const refresh = () => htmx.trigger(part("refresh"), "refresh");

/**
 * Makes a post that is queued at most once, and reads its fields when its turn
 * comes. However fast the input, the page is never more than one post behind.
 * @param {string} route
 * @param {() => Record<string, string>} fields
 * @param {() => void} [answered]
 */
export function coalescedPost(route, fields, answered) {
  let waiting = false;
  return async () => {
    if (waiting) return;
    waiting = true;
    let taken = false;
    await post(route, () => {
      [waiting, taken] = [false, true];
      return fields();
    });
    if (!taken) {
      waiting = false; // the tab was catching up, and its queue was dropped
      fields();
    }
    answered?.();
  };
}

/** @param {() => void} handle runs whenever fragments have been swapped in */
export function afterSwap(handle) {
  document.addEventListener("htmx:after:swap", handle);
}

/** @param {string} sentence good news, shown where the server's is */
export function showMessage(sentence) {
  part("status").replaceChildren(Object.assign(document.createElement("span"), { textContent: sentence }));
}

/** A second press within so many milliseconds and pixels of the first makes a double click. */
const doubleClick = { time: 500, distance: 16 };

/** @type {PointerEvent | undefined} the latest press, if it was on a button or a link */
let pressOnButton;
page.addEventListener("pointerdown", (event) => {
  pressOnButton = /** @type {Element} */ (event.target).closest("button, a") ? event : undefined;
});

/**
 * A menu's item, or a button such as Stop, goes away when it is pressed. The second half of
 * a double click then lands on the board, or in the dialog that has opened.
 * @param {PointerEvent} event
 */
export function repeatsPressOnButton(event) {
  // A button in the same dialog is still there, and may be pressed again.
  if (!pressOnButton || /** @type {Node} */ (event.currentTarget).contains(/** @type {Node} */ (pressOnButton.target))) return false;
  const distance = Math.hypot(event.clientX - pressOnButton.clientX, event.clientY - pressOnButton.clientY);
  return event.timeStamp - pressOnButton.timeStamp < doubleClick.time && distance < doubleClick.distance;
}

// Posts Minesweeper moves, without waiting for one answer before the next post.
//
// Each post carries every move that has had no answer, numbered, and the server
// plays those that it has not seen. So posts may overlap, repeat or arrive in any
// order. Other posts, such as Undo or New game, keep their place among the moves:
// each waits for the moves before it, and the moves after it wait for its answer.

import { showExpected } from "./board.js";
import { countPending, fetchUntilAnswered, notify, onRequest } from "../site/send.js";
import { onReturn } from "../site/site.js";

/**
 * @typedef {object} Move
 * @property {string} page the load of the page that made it
 * @property {number} number
 * @property {string} intent
 * @property {string} cell
 * @property {number} made on this device's clock
 * @property {string} game on show when it was made
 * @property {string} revision
 * @property {() => void} [done]
 */

/**
 * A post other than a move. htmx sends it once `release` is called.
 * @typedef {{request: HtmxContext, release?: (send: boolean) => void, dropped?: boolean}} OtherPost
 */

/** As many moves as the server takes in one post. */
const maxMoves = 100;

/** A browser opens six connections to a host, and other tabs need some. */
const maxPosts = 4;

const page = crypto.getRandomValues(new Uint32Array(2)).join("");
const storageKey = `moves:${location.pathname}`;
let lastNumber = 0;

/** @type {(Move | OtherPost)[]} all that waits for an answer, in order */
let queue = [];

/** @type {Map<Move, AbortController>} the posts under way, by their last move */
const posts = new Map();

/**
 * @param {Move | OtherPost} item
 * @returns {item is Move}
 */
const isMove = (item) => "intent" in item;

/** @param {OtherPost} post */
const startsGame = (post) => /\/(new|again|import)$/.test(post.request.request.action);

/** @param {string} name */
const shown = (name) => document.querySelector(`#game [name=${name}]`)?.getAttribute("value") ?? "";

const shownPosition = () => ({ game: shown("game"), revision: shown("revision") });

/** @param {string} path the end of a post's address */
const awaits = (path) => queue.some((item) => !isMove(item) && item.request.request.action.endsWith(path));

const awaitsPuzzle = () => awaits("/train/next");

/** Whether a move made now would land on a game that is over, or on a puzzle not yet seen. */
export function isOver() {
  if (awaitsPuzzle()) return true;
  return queue.every(isMove) && document.querySelector("#phase[data-phase=over]") !== null;
}

/**
 * @param {string} intent
 * @param {import("./board.js").Cell} cell
 * @returns {Promise<void>} settles once the move is answered or dropped
 */
export function sendMove(intent, cell) {
  return new Promise((done) => {
    setQueue([...queue, { page, number: ++lastNumber, intent, cell: cell.value, made: Date.now(), ...shownPosition(), done }]);
  });
}

/**
 * Every change to the queue goes through here.
 * @param {(Move | OtherPost)[]} items
 */
function setQueue(items) {
  const gone = queue.filter(isMove).filter((move) => !items.includes(move));
  countPending(items.filter(isMove).length - queue.filter(isMove).length);
  queue = items;
  for (const move of gone) {
    posts.get(move)?.abort(); // a later post has been answered first
    posts.delete(move);
    move.done?.();
  }
  sendNext();
  showExpected(queue.flatMap((item) => (isMove(item) ? [item] : startsGame(item) ? [{ intent: "new", cell: "" }] : [])));
  saveMoves();
  document.getElementById("play")?.toggleAttribute("data-pausing", awaits("/mines/pause"));
}

function sendNext() {
  const first = queue[0];
  if (!first) return;
  if (!isMove(first)) return first.release?.(true);
  /** @type {Move[]} */
  const moves = [];
  for (const item of queue.slice(0, maxMoves)) {
    if (!isMove(item) || item.page !== first.page) break;
    moves.push(item);
  }
  const last = moves[moves.length - 1];
  if (posts.has(last) || posts.size >= maxPosts) return;
  const controller = new AbortController();
  posts.set(last, controller);
  postMoves(moves, controller.signal).catch((error) => {
    if (!controller.signal.aborted) throw error;
  });
}

/**
 * @param {Move[]} moves
 * @param {AbortSignal} signal
 */
async function postMoves(moves, signal) {
  const { page: sender, game, revision } = moves[0];
  const list = moves.map((move) => `${move.number}:${move.intent}:${move.cell}@${move.made}`).join(" ");
  const response = await postAndShow({ page: sender, game, revision, moves: list }, signal);
  if (response.status === 409) return dropQueue();
  const rest = queue.filter((item) => !isMove(item) || !moves.includes(item));
  if (sender !== page) aimAtShown(rest);
  setQueue(rest);
}

/**
 * Posts to the board's form, and swaps in the answer unless a newer one is on show.
 * @param {Record<string, string>} fields
 * @param {AbortSignal} [signal]
 */
async function postAndShow(fields, signal) {
  const body = new URLSearchParams();
  for (const input of document.querySelectorAll("input[data-current], input[data-posted]")) {
    const { name, value } = /** @type {HTMLInputElement} */ (input);
    body.set(name, value);
  }
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const shownBefore = shown("revision");
  const url = document.getElementById("play")?.getAttribute("action") ?? "";
  const response = await fetchUntilAnswered(url, { method: "POST", headers: { "HX-Request": "true" }, body, signal });
  const text = await response.text();
  signal?.throwIfAborted();

  const overtaken = shown("revision") !== shownBefore && Number(response.headers.get("Cellar-Revision")) <= Number(shown("revision"));
  if (response.status === 204 || (response.ok && overtaken)) return response;
  if (response.ok) notify("");
  await htmx.swap({ text, sourceElement: /** @type {Element} */ (document.getElementById("sender")), swap: "none" });
  return response;
}

/** Drops all that waits, since it was aimed at a board that turned out to be old. */
function dropQueue() {
  for (const item of queue) {
    if (isMove(item)) continue;
    item.dropped = true;
    item.release?.(false);
  }
  setQueue([]);
}

/**
 * Moves that waited for this page's own change apply to the board as it left it.
 * @param {(Move | OtherPost)[]} items
 */
function aimAtShown(items) {
  for (const move of items.filter(isMove)) {
    if (move.page === page) Object.assign(move, shownPosition());
  }
}

// htmx asks before it sends a request that has `confirm` set, and waits for the reply.
/** @type {WeakMap<HtmxContext, OtherPost>} */
const otherPosts = new WeakMap();

onRequest("htmx:config:request", (request) => {
  if (request.request.method !== "POST") return;
  // Show me must not give up a puzzle that is still on its way.
  const post = { request, dropped: awaitsPuzzle() && request.request.action.endsWith("/train/answer") };
  request.confirm = "after the moves";
  otherPosts.set(request, post);
  if (!post.dropped) setQueue([...queue, post]);
});

onRequest("htmx:confirm", (request, event) => {
  const post = otherPosts.get(request);
  if (!post) return;
  event.preventDefault();
  const { issueRequest, dropRequest } = /** @type {CustomEvent} */ (event).detail;
  post.release = (send) => (send ? issueRequest() : dropRequest());
  if (post.dropped) dropRequest();
  else sendNext();
});

onRequest("htmx:finally:request", (request) => {
  const post = otherPosts.get(request);
  if (!post || post.dropped) return;
  if (!request.response?.raw.ok) return dropQueue();
  const rest = queue.filter((item) => item !== post);
  aimAtShown(rest);
  setQueue(rest);
});

/** Keeps the moves over a reload, up to a post that would have changed the board under them. */
function saveMoves() {
  const end = queue.findIndex((item) => !isMove(item) && !/\/(hint|safe|odds)$/.test(item.request.request.action));
  const moves = queue.slice(0, end < 0 ? undefined : end).filter(isMove);
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(moves));
  } catch {
    // A browser that stores nothing still plays.
  }
}

/** @returns {Move[]} */
function savedMoves() {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
  } catch {
    return [];
  }
}

// Before the daily board or a race is started there is nothing to move on.
const hasBoard = () => document.querySelector("form#play") !== null;
setQueue(hasBoard() ? savedMoves() : []);

/** Asks for what other tabs have changed. A page with posts under way learns that from their answers. */
export async function catchUp() {
  if (queue.length === 0 && hasBoard()) await postAndShow({ page });
}
onReturn(catchUp);

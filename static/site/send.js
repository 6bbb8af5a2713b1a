// Makes htmx's requests safe. Posts go through one queue, and each is numbered so
// that the server can tell a repeat. Every request is sent again until it is
// answered, so a dropped connection loses no click.

/** @typedef {Record<string, string | Blob>} Fields */

// Every other module imports this one, so none of them runs beside the plain forms.
if (!document.documentElement.hasAttribute("data-script")) throw new Error("The page is using its plain forms.");

const tab = crypto.getRandomValues(new Uint32Array(2)).join("");
let clicks = 0;

/** Counts the times this tab was found to be behind. */
let catchUps = 0;

/** Posts queued or under way. */
let pending = 0;
let lastPost = Promise.resolve(true);

/**
 * Posts fields through the queue. Pass a function to choose them only when the
 * post's turn comes, so that input made meanwhile can join it.
 * @param {string} url
 * @param {Fields | (() => Fields)} fields
 * @returns {Promise<boolean>} whether the server accepted it
 */
export function send(url, fields = {}) {
  return new Promise((done) => {
    void htmx.ajax("POST", url, { source: "#sender", fields, done });
  });
}

/** Waits for the posts made so far, by script or by a form, and says whether the last was accepted. */
export const posted = () => lastPost;

/**
 * Gets fragments, in turn with the posts.
 * @param {string} url
 * @returns {Promise<boolean>} whether the server gave them
 */
export function get(url) {
  return new Promise((done) => {
    void htmx.ajax("GET", url, { source: "#sender", done });
  });
}

/**
 * Shows a sentence in the page's notice line, or empties it.
 * @param {string} sentence
 */
export function notify(sentence) {
  const notice = document.getElementById("notice");
  if (notice && notice.textContent !== sentence) notice.textContent = sentence;
}

/**
 * @param {string} name of an htmx event
 * @param {(request: HtmxContext, event: Event) => void} handle
 */
export function onRequest(name, handle) {
  document.addEventListener(name, (event) => handle(/** @type {CustomEvent} */ (event).detail.ctx, event));
}

/** @param {number} change in the number of things that wait for an answer */
export function countPending(change) {
  pending += change;
  document.documentElement.toggleAttribute("data-busy", pending > 0);
}

onRequest("htmx:config:request", (ctx) => {
  ctx.fetch = fetchUntilAnswered;
  if (ctx.request.method !== "POST") return;
  ctx.request.action = ctx.request.submitter?.getAttribute("formaction") ?? ctx.request.action;
  ctx.catchUps = catchUps;
  countPending(1);
  lastPost = new Promise((resolve) => (ctx.settle = resolve));
});

onRequest("htmx:before:request", (ctx, event) => {
  if (ctx.request.method !== "POST") return;
  // Clicks queued behind one that found the page behind were aimed at the old page too.
  if (ctx.catchUps !== catchUps) return event.preventDefault();

  const fields = Object.entries(typeof ctx.fields === "function" ? ctx.fields() : (ctx.fields ?? {}));
  if (fields.some(([, value]) => value instanceof Blob)) ctx.request.body = new FormData();
  const body = /** @type {FormData} */ (ctx.request.body);
  // These say what the tab shows now, which an earlier answer may have changed.
  for (const input of document.querySelectorAll("input[data-current], input[data-posted]")) {
    const { name, value } = /** @type {HTMLInputElement} */ (input);
    body.set(name, value);
  }
  for (const [name, value] of fields) body.set(name, value);
  body.set("click", `${tab}.${++clicks}`);
});

onRequest("htmx:after:request", (ctx) => {
  if (ctx.request.method === "POST" && !ctx.response?.raw.ok) {
    // Beside a refusal, the message of an earlier success would read as this post's.
    for (const message of document.querySelectorAll(".done, [data-success]")) message.replaceChildren();
  }
  // After a redirect, the second half of a double click must not be sent.
  if (ctx.response?.status === 409 || ctx.response?.raw.headers.has("HX-Redirect")) catchUps++;
  if (ctx.request.method === "POST" && ctx.response?.raw.ok) notify("");
});

onRequest("htmx:finally:request", (ctx) => {
  const accepted = ctx.response?.raw.ok ?? false;
  if (ctx.request.method === "POST") countPending(-1);
  ctx.settle?.(accepted);
  ctx.done?.(accepted);
});

/** Milliseconds that a first try may take. A post gets longer than the server lets any request run. */
const getTimeout = 10_000;
const postTimeout = 30_000;

/** A post of more bytes than this is an upload. It has no timeout, and is too costly to send for ever. */
const uploadSize = 16 << 10;
const uploadTries = 3;

/** @param {RequestInit["body"]} body */
function isLarge(body) {
  const values = body instanceof FormData ? [...body.values()] : [];
  return new Blob(values).size > uploadSize;
}

/**
 * Fetches until a whole answer has arrived, and meanwhile says what it waits for.
 * @param {string} url
 * @param {RequestInit} [request]
 * @param {boolean} [isSlow] whether it may take as long as a post
 * @returns {Promise<Response>}
 */
export async function fetchUntilAnswered(url, request = {}, isSlow) {
  const isPost = request.method === "POST";
  const isUpload = isLarge(request.body);
  let timeout = isPost || isSlow ? postTimeout : getTimeout;
  let shown = "";
  /** @param {string} sentence */
  const showWait = (sentence) => notify((shown = sentence));
  const slow = isUpload ? 0 : setTimeout(() => shown || showWait("Waiting for the server…"), timeout / 3);

  try {
    for (let tries = 1; ; tries++) {
      try {
        const { response, text } = await fetchWhole(url, request, isUpload ? 0 : timeout);
        // A proxy that has given up on an upload would give up on it again.
        if (isUpload && response.status === 504) return abandonUpload();
        if (!isPassingFault(response)) {
          if (!response.ok) notify(explainRefusal(response, text));
          return response;
        }
        showWait(`The server ${response.status === 429 ? "asks for a slower pace" : "cannot do that just now"}. Trying again…`);
      } catch (error) {
        if (request.signal?.aborted) throw error;
        // A large answer on a slow line gets through in the end.
        if (/** @type {Error} */ (error).name === "AbortError") timeout *= 2;
        showWait(`The connection is lost. ${isPost ? "What you did will be sent when it is back." : "Trying again…"}`);
      }
      if (isUpload && tries === uploadTries) return abandonUpload();
      await new Promise((resume) => setTimeout(resume, Math.min(125 * 2 ** tries, 3000)));
    }
  } finally {
    clearTimeout(slow);
    if (shown && document.getElementById("notice")?.textContent === shown) notify("");
  }
}

function abandonUpload() {
  notify("The upload got no answer. It may have arrived all the same: reload the page to see.");
  return new Response("", { status: 504 });
}

/**
 * Fetches once, to the last byte, since a connection can drop in mid-answer too.
 * @param {string} url
 * @param {RequestInit} request
 * @param {number} timeout in milliseconds, or 0 for none
 */
async function fetchWhole(url, request, timeout) {
  request.signal?.throwIfAborted();
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = timeout && setTimeout(abort, timeout);
  request.signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(url, { ...request, signal: controller.signal });
    // A body can be read only once, and the caller will ask for it again.
    return { text: await response.clone().text(), response };
  } finally {
    clearTimeout(timer);
    request.signal?.removeEventListener("abort", abort);
  }
}

/** @param {Response} response */
function isPassingFault(response) {
  return [429, 502, 503, 504].includes(response.status) && response.headers.get("Cellar-Retry") !== "no";
}

/**
 * The site's own refusals bring a notice, which replaces this. Those of the rate
 * limiter and of proxies do not.
 * @param {Response} response
 * @param {string} text
 */
function explainRefusal(response, text) {
  if (response.headers.get("Content-Type")?.startsWith("text/plain")) return text.trim().slice(0, 400);
  if (text.includes('id="notice"')) return "";
  return response.status === 413 ? "That is too large for this server." : `The request was refused (status ${response.status}).`;
}

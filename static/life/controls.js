// Life's buttons and forms. htmx posts the forms; this says what happens on the page before and after.

import { onRequest } from "../site/send.js";
import { closeMenus, onReturn } from "../site/site.js";
import { copy, cut, paste } from "./clipboard.js";
import { closeDialog, showOutcome, toggleSpeed } from "./dialogs.js";
import { isTooLarge } from "./files.js";
import { listPatterns, showPatterns } from "./library.js";
import { afterSwap, board, field, page, part, refresh, routeOf, shown } from "./page.js";
import { pause, togglePlay } from "./play.js";

/** Routes that leave a universe playing. */
const whilePlaying = ["view", "options", "stamp", "rule", "trails", "dismiss", "forget"];

/** @param {string} tool */
function chooseTool(tool) {
  page.dataset.tool = tool;
  for (const button of page.querySelectorAll("button[data-tool]")) {
    button.setAttribute("aria-pressed", `${button.getAttribute("data-tool") === tool}`);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} button
 */
function mayPost(form, button) {
  // A button that looks idle may apply once the posts before it are answered.
  if (button.hasAttribute("aria-disabled") && !document.documentElement.hasAttribute("data-busy")) return false;
  const file = form.contains(part("file")) && field("file").files?.[0];
  if (file && isTooLarge(file)) {
    showOutcome(button, false);
    return false;
  }
  return !button.dataset.confirm || confirm(button.dataset.confirm);
}

// It captures, so that a pause is queued before htmx queues the form's post.
page.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = event.submitter ?? form;
  if (form === part("search")) return;
  if (!mayPost(form, button)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const route = routeOf(button.getAttribute("formaction") ?? form.getAttribute("action") ?? "");
  if (!whilePlaying.includes(route) && !button.matches("[name=as]")) pause();
  if (route === "open" || route === "stamp") page.removeAttribute("data-browsing");
  if (route === "stamp" && page.dataset.tool === "pan") chooseTool("draw");
  if (route === "goto") closeDialog();
  // The keys that move a pattern in hand are the board's.
  if (route === "stamp" && part("panel").contains(button)) board.focus();
}, true);

// A form's own frame field, which is for use without script, names the first picture only.
onRequest("htmx:before:request", ({ request }) => {
  if (request.form && request.method === "POST") request.body?.set("frame", shown().frame);
});

// The objects of a census are brought into the part of the board that nothing covers.
onRequest("htmx:before:request", ({ request }) => {
  if (routeOf(request.action) === "census") request.body?.set("uncovered", getComputedStyle(board).getPropertyValue("--uncovered"));
});

// A page that is playing is kept up to date by its stream.
onReturn(() => {
  if (!page.hasAttribute("data-playing")) refresh();
});

// What another tab did meanwhile may have changed My patterns too.
let postsBeforeRefresh = "";
onRequest("htmx:before:request", (ctx) => {
  if (ctx.sourceElement === part("refresh")) postsBeforeRefresh = shown().revision;
});
onRequest("htmx:after:swap", (ctx) => {
  const caughtUp = ctx.sourceElement === part("refresh") && shown().revision !== postsBeforeRefresh;
  if (caughtUp || ctx.response?.status === 409) listPatterns();
});

// A dialog closes before the answer is swapped in, or a screen reader would not hear the result.
onRequest("htmx:after:request", ({ request, response }) => {
  if (request.submitter && response?.raw.ok) showOutcome(request.submitter, true);
});

onRequest("htmx:finally:request", ({ request, response }) => {
  const { form, submitter: button, method, action } = request;
  if (!form || !button || method !== "POST") return;
  const route = routeOf(action);
  if (!response?.raw.ok) return showOutcome(button, false);
  if (route === "import") form.reset();
  if (route === "share") part("link").querySelector("button")?.focus();
  if (button.matches("[name=as]")) board.focus();
  if (["save", "share", "forget"].includes(route)) listPatterns();
});

/** @type {Record<string, (button: HTMLButtonElement) => unknown>} */
const commands = {
  play: togglePlay,
  speed: toggleSpeed,
  copy: () => copy(),
  cut,
  paste,
  export: async (button) => showOutcome(button, await copy({ format: button.value })),
  patterns() {
    showPatterns(true);
    part("fold").focus();
  },
  fold() {
    showPatterns(false);
    part("patterns").focus();
  },
};

page.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (!button) return;
  if (button.dataset.tool) chooseTool(button.dataset.tool);
  const inMenu = button.closest("details[open]");
  if (inMenu) closeMenus();
  // After a click with the mouse, the keys belong to the board again.
  const keepsFocus = button.matches("dialog *, .life-foldout *, #life-pace, #life-patterns");
  if (inMenu || (event.detail > 0 && !keepsFocus)) board.focus();
  commands[button.dataset.command ?? ""]?.(button);
});

// A control that an answer takes away leaves the focus with the board.
let focused = document.activeElement;
document.addEventListener("htmx:before:swap", () => (focused = document.activeElement));
afterSwap(() => focused !== document.body && document.activeElement === document.body && board.focus());

let visiting = field("game").value.startsWith("shared:");
let known = "";
// The owner of a link sees their own universe at its address, until they change it.
onRequest("htmx:after:swap", ({ request }) => {
  const isOwn = !field("game").value.startsWith("shared:");
  if (isOwn && request?.method === "POST" && location.pathname !== page.dataset.url) history.replaceState(null, "", page.dataset.url);
});
afterSwap(() => {
  const { value, dataset } = field("game");
  // A link's pattern has become the visitor's own, and what they had may have joined My patterns.
  if (visiting && !value.startsWith("shared:")) {
    visiting = false;
    history.replaceState(null, "", page.dataset.url);
    listPatterns();
  }
  const title = dataset.title ? `Life · ${dataset.title}` : "Life";
  if (known === title + dataset.source) return;
  known = title + dataset.source;
  document.title = `${title} · Cellar`;
  document.querySelector(".top-title")?.replaceChildren(title);
  for (const entry of part("list").querySelectorAll("li")) {
    if (entry.querySelector("button")?.value === dataset.source) entry.setAttribute("aria-current", "true");
    else entry.removeAttribute("aria-current");
  }
});

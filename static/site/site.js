// What every page shares: the skip link, local dates, menus that close, copy buttons, paste-or-file forms, and a fresh page after "back".

import { notify } from "./send.js";

/** @param {EventTarget | null} [keep] something inside the menu to leave open */
export function closeMenus(keep) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!(keep instanceof Node && menu.contains(keep))) menu.removeAttribute("open");
  }
}

/**
 * Whether a key press belongs to a field or to the browser, not to the game.
 * @param {Event} event
 */
export function isTyping(event) {
  const field = "textarea, select, input:not([type=radio], [type=checkbox], [type=range])";
  return event.target instanceof Element && event.target.matches(field);
}

/**
 * Puts text on the system's clipboard. Call it inside the gesture, even if the
 * text is still on its way: WebKit refuses once the gesture is over.
 * @param {string | Promise<string>} text
 * @returns {Promise<boolean>} whether it worked
 */
export async function copyText(text) {
  try {
    if (typeof text !== "string" && "ClipboardItem" in window) {
      const blob = text.then((arrived) => new Blob([arrived], { type: "text/plain" }));
      blob.catch(() => {}); // a write that is refused never looks at it
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    } else {
      const arrived = typeof text === "string" ? text : await text;
      await navigator.clipboard.writeText(arrived);
    }
    return true;
  } catch {
    return typeof text === "string" ? copyByCommand(text) : text.then(copyByCommand, () => false);
  }
}

/**
 * On plain HTTP only the old command exists.
 * @param {string} text
 */
function copyByCommand(text) {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  // WebKit offers the command with nothing selected only if this is cancelled.
  addEventListener("beforecopy", (event) => event.preventDefault(), options);
  addEventListener("copy", (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }, options);
  const copied = document.execCommand("copy");
  listening.abort();
  return copied;
}

// Without script the link leads to the top of the content, above a board's own controls.
document.getElementById("skip")?.addEventListener("click", (event) => {
  const board = document.querySelector('.board-page :is([role=gridcell][tabindex="0"], [data-skip-to])');
  event.preventDefault();
  /** @type {HTMLElement} */ (board ?? document.getElementById("content")).focus();
});

addEventListener("pointerdown", (event) => closeMenus(event.target));
addEventListener("focusin", (event) => closeMenus(event.target));
addEventListener("keydown", (event) => {
  const summary = document.querySelector("details.menu[open] > summary");
  if (event.key !== "Escape" || !(summary instanceof HTMLElement)) return;
  closeMenus();
  summary.focus();
});

addEventListener("click", async (event) => {
  const button = event.target instanceof Element && event.target.closest("[data-copy]");
  if (!(button instanceof HTMLElement)) return;
  if (!(await copyText(button.dataset.copy ?? ""))) return notify("The browser would not copy that.");
  button.toggleAttribute("data-copied", true);
  document.getElementById("announcer")?.replaceChildren("Copied.");
  setTimeout(() => button.removeAttribute("data-copied"), 1500);
});

// A form that takes a paste or a file keeps the later one, so that a file chosen
// earlier is never opened in place of new text.
addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return;
  if (!target.matches("[data-either]")) return;
  for (const other of target.form?.querySelectorAll("[data-either]") ?? []) {
    if (other !== target) /** @type {HTMLInputElement} */ (other).value = "";
  }
});

// Few pages have dates, and the others are spared the script.
if (document.querySelector("[data-local]")) import("./dates.js").then((dates) => dates.useLocalDates());

addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

/**
 * Calls catchUp when the page comes back into view, since another tab may have
 * played meanwhile. The click that brings a window forward was aimed at what it
 * showed before, so catchUp waits until that click is over.
 * @param {() => void} catchUp
 */
export function onReturn(catchUp) {
  const pause = 100; // milliseconds, for a press to follow its focus and a click its release
  let due = false;
  let pressed = false;
  let timer = 0;
  const schedule = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!due || pressed || document.hidden) return;
      due = false;
      catchUp();
    }, pause);
  };
  const comeBack = () => {
    due = true;
    schedule();
  };
  document.addEventListener("visibilitychange", comeBack);
  addEventListener("focus", comeBack);
  addEventListener("blur", () => (pressed = false));
  for (const name of ["pointerdown", "pointerup", "pointercancel"]) {
    addEventListener(name, () => {
      pressed = name === "pointerdown";
      if (due) schedule();
    }, true);
  }
}

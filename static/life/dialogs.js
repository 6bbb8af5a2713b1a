// Dialogs, and the two controls that fold out on a phone. Without script, the
// links that lead to them show them through :target.

import { get, notify, onRequest, posted } from "../site/send.js";
import { closeMenus } from "../site/site.js";
import { address, board, field, page, part, repeatsPressOnButton } from "./page.js";
import { pause } from "./play.js";

/** Whether a dialog, a foldout or a menu has the keys. */
export const isCovered = () => document.querySelector("dialog[open], [data-open], details[open]") !== null;

// A dialog hides the page's live regions from a screen reader, and on a phone from the eye.
// So the announcer moves into it, and it repeats a notice such as that of a lost connection.
const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
let repeatsNotice = false;
new MutationObserver(() => {
  const text = notice.textContent ?? "";
  if (text || repeatsNotice) page.querySelector("dialog[open] [data-refusal]")?.replaceChildren(text);
  repeatsNotice = text !== "";
}).observe(notice, { childList: true, characterData: true, subtree: true });

/** @type {Record<string, (dialog: HTMLElement, input: HTMLInputElement) => unknown>} */
const fillIn = {
  "life-rules": (_, input) => (input.value = `${part("rule").lastElementChild?.textContent}`),
  "life-keep"(_, input) {
    pause();
    input.value = `${field("game").dataset.title}`;
    part("link").replaceChildren();
    void posted().then(() => get(address("link", {})));
  },
  "life-soup"() {
    part("soup-fields").replaceChildren();
    void get(address("soup", { size: field("size").value }));
  },
  async "life-about-dialog"(dialog) {
    dialog.setAttribute("aria-busy", "true"); // it still describes an earlier pattern
    await posted();
    htmx.trigger(dialog, "opened");
  },
};
onRequest("htmx:finally:request", (ctx) => ctx.sourceElement.removeAttribute("aria-busy"));

/**
 * @param {string} id
 * @param {boolean} [byKey] whether the keyboard asked for it
 */
export function openDialog(id, byKey = false) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById(id));
  closeDialog();
  dialog.toggleAttribute("data-keys", byKey);
  dialog.querySelector("[data-refusal]")?.replaceChildren();
  fillIn[id]?.(dialog, /** @type {HTMLInputElement} */ (dialog.querySelector("input.input")));
  announcer.replaceChildren();
  dialog.append(announcer);
  dialog.showModal();
}

/** Closes whichever dialog or foldout is open. */
export function closeDialog() {
  /** @type {HTMLDialogElement | null} */ (page.querySelector("dialog[open]"))?.close();
  page.querySelector("[data-open]")?.removeAttribute("data-open");
  part("pace").setAttribute("aria-expanded", "false");
  if (document.activeElement === document.body) board.focus();
}

/**
 * Closes a dialog once its work is done, or shows in it why that was refused.
 * @param {Element} control the one that did the work
 * @param {boolean} accepted
 */
export function showOutcome(control, accepted) {
  const dialog = control.closest("dialog[open]");
  if (!dialog) return;
  const refusal = dialog.querySelector("[data-refusal]");
  if (refusal) refusal.textContent = accepted ? "" : notice.textContent;
  repeatsNotice = false;
  if (refusal && !accepted) notify(""); // or it would show behind the dialog too
  if (accepted ? !control.hasAttribute("data-stay") : !refusal) closeDialog();
}

/** Puts the focus in "Go to", which a phone keeps folded away. */
export function askGeneration() {
  if (part("goto").offsetWidth === 0) part("goto").toggleAttribute("data-open", true);
  field("target").focus();
  field("target").select();
}

export function toggleSpeed() {
  const open = part("pacing").toggleAttribute("data-open");
  part("pace").setAttribute("aria-expanded", `${open}`);
}

page.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[role=button]");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  // The dialog gives the focus back to what had it, which a closed menu cannot take.
  link.closest("details")?.querySelector("summary")?.focus();
  closeMenus();
  if (link.hash === "#life") closeDialog();
  else if (link.hash === "#life-goto") askGeneration();
  else openDialog(link.hash.slice(1), event.detail === 0);
});

// These links stand for buttons, so Space presses them too.
page.addEventListener("keyup", ({ key, target }) => {
  if (key === " " && target instanceof HTMLElement && target.matches("a[role=button]")) target.click();
});
page.addEventListener("keydown", (event) => {
  if (event.key === " " && /** @type {Element} */ (event.target).matches("a[role=button]")) event.preventDefault();
});

addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !page.querySelector("[data-open]")) return;
  closeDialog();
  board.focus();
});

// A press outside puts a foldout away.
addEventListener("pointerdown", (event) => {
  const inside = /** @type {Element} */ (event.target).closest("[data-open], #life-pace");
  if (!inside && page.querySelector("[data-open]")) closeDialog();
});

for (const dialog of page.querySelectorAll("dialog")) {
  // A press on the backdrop reaches the dialog itself. A drag that only ends there selects text.
  let pressedOutside = false;
  let pressedAgain = false;
  dialog.addEventListener("pointerdown", (event) => {
    const { clientX: x, clientY: y, target } = event;
    const box = dialog.getBoundingClientRect();
    pressedOutside = target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom);
    pressedAgain = repeatsPressOnButton(event);
  });
  dialog.addEventListener("click", (event) => {
    if (pressedAgain && event.detail > 0) {
      event.preventDefault();
      event.stopPropagation();
    } else if (pressedOutside && event.target === dialog) {
      closeDialog();
    }
  }, true);
  dialog.addEventListener("close", () => {
    if (!dialog.open && dialog.contains(announcer)) page.append(announcer);
    if (document.activeElement === document.body || dialog.contains(document.activeElement)) board.focus();
  });
}

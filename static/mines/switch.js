// The Dig / Flag switch. A new game starts at Dig, unless the player's setting keeps Flag.

import { awaitsFirstClick } from "./board.js";

const storageKey = "flag-switch";

export const isFlagging = () => document.querySelector(".switch [value=flag]:checked") !== null;

const keepsFlag = () => document.querySelector("#game[data-keep-flag]") !== null;

/** Whether a tap digs although the switch is at Flag, since it is the game's first. */
export const digsFirst = () => keepsFlag() && isFlagging() && awaitsFirstClick();

/** @param {string} action */
function setSwitch(action) {
  const choice = document.querySelector(`.switch [value=${action}]`);
  if (choice instanceof HTMLInputElement) choice.checked = true;
}

/** Makes the tip under the board agree with the switch. */
function showSwitch() {
  document.getElementById("play")?.toggleAttribute("data-flagging", isFlagging());
  document.getElementById("play")?.toggleAttribute("data-digs-first", digsFirst());
}

/** The player's last choice on this device. It outlasts a board of another size, which brings a new switch. */
let chosen = "open";
try {
  if (localStorage.getItem(storageKey) === "flag") chosen = "flag";
} catch {
  // A browser that stores nothing keeps the switch until the page is left.
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof Element && target.closest(".switch"))) return;
  showSwitch();
  if (!keepsFlag()) return;
  chosen = isFlagging() ? "flag" : "open";
  try {
    localStorage.setItem(storageKey, chosen);
  } catch {
    // As above.
  }
});

const isReady = () => document.querySelector("#game[data-state=ready]") !== null;
let wasReady = isReady();

function followGame() {
  // Without a touch screen the switch is hidden, and could not be set back.
  if (keepsFlag()) setSwitch(matchMedia("(any-pointer: coarse)").matches ? chosen : "open");
  else if (isReady() && !wasReady) setSwitch("open"); // in Flag, the first tap would open nothing
  wasReady = isReady();
  showSwitch();
}

document.addEventListener("htmx:after:swap", followGame);
followGame();

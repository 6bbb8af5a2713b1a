// The tour: the pace of Play, the arrow keys, the reason for the cell in question, and the address.

import { setAddress } from "../site/address.js";
import { posted, send } from "../site/send.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("tour"));
const reason = /** @type {HTMLElement} */ (document.getElementById("tour-reason"));

const cells = () => [.../** @type {NodeListOf<HTMLButtonElement>} */ (form.querySelectorAll("[name=cell]"))];

/** The cells, as "x,y", that Tab stops at and that the reason is about. */
let tabStop = "0,0";
let asked = "";

function showCells() {
  for (const cell of cells()) cell.tabIndex = cell.value === tabStop ? 0 : -1;
  reason.textContent = cells().find((cell) => cell.value === asked)?.title ?? "";
}
showCells();

for (const name of ["pointerover", "focusin"]) {
  form.addEventListener(name, ({ target }) => {
    const cell = target instanceof HTMLButtonElement && target.name === "cell" ? target.value : "";
    asked = cell;
    if (cell && name === "focusin") tabStop = cell;
    showCells();
  });
}

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

form.addEventListener("keydown", (event) => {
  const arrow = arrows[event.key];
  if (!arrow || event.altKey || !(/** @type {Element} */ (event.target).matches("[name=cell]"))) return;
  event.preventDefault();
  const [x, y] = tabStop.split(",").map(Number);
  cells().find((cell) => cell.value === `${x + arrow[0]},${y + arrow[1]}`)?.focus();
});

/** Milliseconds between frames: slow while each cell's count is on show. */
const frameTime = () => (cells().length ? 350 : 50);
let frameTimer = 0;

function scheduleFrame() {
  clearTimeout(frameTimer);
  if (document.hidden || !form.querySelector("#tour-playing[value=on]")) return;
  frameTimer = setTimeout(() => send(form.action, { do: "frame" }), frameTime());
}

/** Writes the attempt in the address, as the server does without script, so that a reload or Back returns to it. */
function updateAddress() {
  const fields = new FormData(form);
  const query = new URLSearchParams(["lesson", "cells", "generation"].map((name) => [name, `${fields.get(name)}`]));
  setAddress(`${location.pathname}?${query}`);
}

document.addEventListener("visibilitychange", scheduleFrame);
document.addEventListener("htmx:after:swap", () => {
  showCells();
  updateAddress();
  void posted().then((accepted) => accepted && scheduleFrame());
});

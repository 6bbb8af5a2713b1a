// The replay page: a clock and the controls choose a position, and the server draws it.

import { setAddress } from "../site/address.js";
import { get, notify } from "../site/send.js";
import { isTyping } from "../site/site.js";
import { drawMouse } from "./replay-mouse.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const page = byId("replay");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));

/** When each move was made, in milliseconds. */
const times = (page.dataset.times ?? "").trim().split(" ").map(Number);
const duration = times[times.length - 1];

let made = Number(page.dataset.made);
let clock = slider.valueAsNumber;
let playing = false;
let nextTick = 0;

/** The query of the position that is wanted, and of the last one asked for. */
let wanted = "";
let asked = "";
let fetching = false;

/** One request at a time, always for the latest position, so a slow link skips frames but never falls behind. */
async function fetchFrames() {
  if (fetching) return;
  fetching = true;
  while (asked !== wanted) {
    asked = wanted;
    const arrived = await get(`${page.dataset.path}?${asked}`);
    if (arrived) notify(""); // a notice covers the verdict
  }
  fetching = false;
}

/**
 * @param {number} moves how many have been made
 * @param {number} [time] the clock, if it has run on since the last of them
 * @param {boolean} [why] whether to prove a safe cell
 */
function show(moves, time, why = false) {
  made = Math.min(Math.max(moves, 0), times.length);
  clock = time ?? times[made - 1] ?? 0;
  // The timer shows whole seconds, so nothing between them needs a new picture.
  wanted = `move=${made}&time=${Math.floor(clock / 1000) * 1000}${playing ? "&playing" : ""}${why ? "&why" : ""}`;
  void fetchFrames();
  showControls();
  setAddress(`${page.dataset.path}?move=${made}&time=${Math.floor(clock)}${why ? "&why" : ""}`);
}

function showControls() {
  drawMouse(clock);
  slider.valueAsNumber = clock;
  slider.setAttribute("aria-valuetext", `${(clock / 1000).toFixed(1)} seconds, move ${made} of ${times.length}`);
  byId("cursor").setAttribute("d", `M${(1000 * clock) / (duration || 1)} 0v100`);
  byId("made").textContent = String(made);
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", String(made === 0));
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", String(made === times.length));

  const list = byId("moves");
  const row = list.querySelector(`[data-move="${made}"]`);
  if (row?.hasAttribute("data-shown")) return;
  for (const name of ["aria-current", "data-shown"]) {
    list.querySelector(`[${name}]`)?.removeAttribute(name);
    row?.setAttribute(name, "step");
  }
  // Not scrollIntoView, which would scroll the page away from the board.
  const inside = (row ?? list.firstElementChild)?.getBoundingClientRect().top ?? 0;
  list.scrollTop += inside - list.getBoundingClientRect().top - list.clientHeight / 2 + 14;
}

/** @param {number} time */
const showTime = (time) => show(times.filter((at) => at <= time).length, time);

/** @param {boolean} on */
function setPlaying(on) {
  playing = on;
  cancelAnimationFrame(nextTick);
  byId("play-pause").setAttribute("aria-label", on ? "Pause" : "Play");
  byId("verdict").setAttribute("aria-live", on ? "off" : "polite");
}

/** @param {number} before when the clock was last moved on */
function tickFrom(before) {
  nextTick = requestAnimationFrame(() => {
    const now = performance.now();
    const time = Math.min(clock + (now - before) * Number(speed.value), duration);
    if (time === duration) setPlaying(false);
    else tickFrom(now);
    showTime(time);
  });
}

function playOrPause() {
  setPlaying(!playing);
  if (!playing) return show(made, clock);
  if (made === times.length) show(0);
  tickFrom(performance.now());
}

/** The move that each button of the transport leads to. @type {Record<string, () => number>} */
const steps = { first: () => 0, back: () => made - 1, next: () => made + 1, last: () => times.length };

/** @type {Record<string, string>} */
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last", " ": "play-pause" };

page.addEventListener("click", (event) => {
  const control = event.target instanceof Element && event.target.closest("a[data-move], .steps a, #play-pause");
  if (!(control instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (control.id === "play-pause") return playOrPause();
  setPlaying(false);
  show(steps[control.id]?.() ?? Number(control.dataset.move), undefined, "why" in control.dataset);
  if (!control.closest(".steps, #moves")) byId("frame").scrollIntoView({ block: "nearest" });
});

slider.addEventListener("input", () => {
  setPlaying(false);
  showTime(slider.valueAsNumber);
});

document.addEventListener("keydown", (event) => {
  const onButton = event.key === " " && event.target instanceof Element && event.target.matches("button, summary");
  if (!keys[event.key] || onButton || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  byId(keys[event.key]).click();
});

// A frame comes with the mouse as it was at a whole second.
document.addEventListener("htmx:after:swap", () => drawMouse(clock));

showControls();

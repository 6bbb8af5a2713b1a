// What a pause needs beyond its two buttons: the keyboard's place, and the other tabs.

import { focusBoard } from "./board.js";
import { catchUp } from "./moves.js";
import { onRequest } from "../site/send.js";

/** Whether the board is covered, or will be once the server has answered. */
export const isPaused = () => document.querySelector("#game[data-paused], #play[data-pausing]") !== null;

// Each button hides or disables what the keyboard was on, so the focus is handed over.
let returnToBoard = false;

onRequest("htmx:config:request", ({ request }) => {
  const focused = document.activeElement;
  if (request.submitter?.id === "pause" && focused?.closest("#game, #tools")) document.getElementById("resume")?.focus({ preventScroll: true });
  if (request.submitter?.id === "resume") returnToBoard = focused?.matches("#resume:focus-visible") ?? false;
});

// A tab that is in view beside this one would otherwise go on showing the board.
const tabs = new BroadcastChannel(`pause:${location.pathname}`);
tabs.addEventListener("message", catchUp);

onRequest("htmx:finally:request", ({ request }) => {
  if (!["pause", "resume"].includes(request.submitter?.id ?? "")) return;
  tabs.postMessage("changed");
  if (returnToBoard && !isPaused()) focusBoard({ preventScroll: true });
  if (request.submitter?.id === "resume") returnToBoard = false;
});

// What a pause needs beyond its two buttons: the keyboard's place, and the other tabs.

import { focusBoard } from "./board.js";
import { catchUp } from "./moves.js";
import { onRequest } from "../site/send.js";

/** Whether the board is covered, or will be once the server has answered. */
export const isPaused = () => document.querySelector("#game[data-paused], #play[data-pausing]") !== null;

/** The cover hides or disables what the keyboard was on, and then goes itself, so the focus is handed over. */
function moveFocus() {
  const focused = document.activeElement;
  if (isPaused() && focused?.closest("#cells, #pause, #tools")) document.getElementById("resume")?.focus({ preventScroll: true });
  if (!isPaused() && focused?.matches("#resume:focus-visible")) focusBoard({ preventScroll: true });
}

onRequest("htmx:config:request", moveFocus);
// A new game ends a pause too, and another tab can begin or end one.
document.addEventListener("htmx:after:swap", moveFocus);

// A tab that is in view beside this one would otherwise go on showing the board.
const tabs = new BroadcastChannel(`pause:${location.pathname}`);
tabs.addEventListener("message", catchUp);

onRequest("htmx:finally:request", ({ request }) => {
  if (["pause", "resume"].includes(request.submitter?.id ?? "")) tabs.postMessage("changed");
});

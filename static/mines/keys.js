// The shortcuts of a Minesweeper page. Each key presses a button, if the page has it.

import { awaitsFirstClick } from "./board.js";
import { isOver } from "./moves.js";
import { isPaused } from "./pause.js";
import { notify } from "../site/send.js";
import { isTyping } from "../site/site.js";

/** @type {Record<string, string>} */
const shortcuts = {
  n: "face", f2: "face", h: "hint", s: "safe", o: "odds", u: "undo", p: "pause", "?": "help",
  1: "level-beginner", 2: "level-intermediate", 3: "level-expert",
};

/** The last question that a level's key asked. It stands while the notice line shows it. */
let question = "";

const isAsking = () => question !== "" && document.getElementById("notice")?.textContent === question;

function withdrawQuestion() {
  if (isAsking()) notify("");
}

/**
 * The question to ask before a key presses a button, or "". Only a level that
 * would end a game under way has one.
 * @param {string} key
 * @param {HTMLElement} button
 */
function questionFor(key, button) {
  if (!button.id.startsWith("level-") || awaitsFirstClick() || isOver()) return "";
  const chosenAlready = button.getAttribute("aria-pressed") === "true" && !document.documentElement.hasAttribute("data-busy");
  return chosenAlready ? "" : `Press ${key} again to abandon this game and play ${button.textContent}.`;
}

/** @param {string} key */
function buttonFor(key) {
  if (key !== "f2" && document.querySelector("#game[data-shortcuts-off]")) return null;
  if (key === "p" && (awaitsFirstClick() || isOver())) return null;
  return document.getElementById(key === "p" && isPaused() ? "resume" : (shortcuts[key] ?? ""));
}

document.addEventListener("keydown", (event) => {
  // Some layouts need Shift for a digit, so Shift by itself leaves the question standing.
  if (isTyping(event) || event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
  const key = event.key.toLowerCase();
  const button = buttonFor(key);
  const asked = isAsking() ? question : "";
  withdrawQuestion();
  if (!button) return;
  event.preventDefault();
  question = questionFor(key, button);
  if (question && question !== asked) notify(question);
  else button.click();
});
document.addEventListener("pointerdown", withdrawQuestion);

// Ticks the Minesweeper timer between answers. Each answer resets it to the server's clock.

/** When the game began, on this page's clock. */
let began = Infinity;
/** Names the game and its start on the server's clock, which a pause moves. */
let shownStart = "";
let nextTick = 0;

function tick() {
  clearTimeout(nextTick);
  const digits = document.querySelectorAll("#game[data-state=playing]:not([data-paused]) .timer use:last-child");
  if (digits.length === 0) return;
  const elapsed = performance.now() - began;
  const seconds = Math.min(Math.floor(elapsed / 1000), 10 ** digits.length - 1);
  const text = String(seconds).padStart(digits.length, "0");
  digits.forEach((digit, i) => digit.setAttribute("href", `#lit-${text[i]}`));
  document.querySelector("#game .timer")?.setAttribute("aria-label", `Timer: ${seconds} second${seconds === 1 ? "" : "s"}`);
  nextTick = setTimeout(tick, 1000 - (elapsed % 1000));
}

function synchronise() {
  const timer = document.querySelector("#game[data-state=playing]:not([data-paused]) .timer");
  const game = document.querySelector("#game [name=game]")?.getAttribute("value") ?? "";
  const start = `${game} ${timer?.getAttribute("data-started")}`;
  if (!timer || start !== shownStart) began = Infinity;
  shownStart = start;
  // The quickest answer so far is the truest, and the timer never steps back.
  if (timer) began = Math.min(began, performance.now() - Number(timer.getAttribute("data-elapsed")));
  tick();
}

document.addEventListener("htmx:after:swap", synchronise);
synchronise();

export {};

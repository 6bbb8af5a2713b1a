// Draws the mouse of a game from a replay file. It moves between one frame from the
// server and the next, so the page holds its whole path.

/** Each position is three numbers: milliseconds, x and y. */
const numbers = document.getElementById("replay")?.dataset.mouse?.trim().split(" ").map(Number) ?? [];
const positions = Array.from({ length: numbers.length / 3 }, (_, i) => numbers.slice(3 * i, 3 * i + 3));

/** Milliseconds of the path that are drawn. */
const trailTime = 1000;
/** After a longer wait for its next position, the pointer was at rest, not on its way. */
const longestGlide = 80;

/** @param {number} clock in milliseconds */
export function drawMouse(clock) {
  /** @param {number} time */
  const indexAt = (time) => Math.max(positions.filter(([at]) => at <= time).length - 1, 0);
  const last = indexAt(clock);
  if (!positions[last]) return;
  const [time, x, y] = positions[last];
  const [nextTime, nextX, nextY] = positions[last + 1] ?? [Infinity, x, y];
  const glide = Math.min(nextTime - time, longestGlide) || 1;
  const share = Math.max(1 - (nextTime - clock) / glide, 0);
  const pointer = `${x + share * (nextX - x)} ${y + share * (nextY - y)}`;

  const trail = positions.slice(indexAt(clock - trailTime), last + 1).map(([, ...at]) => at.join(" "));
  for (const path of document.querySelectorAll("#mouse .trail")) path.setAttribute("d", `M${trail.join(" ")} ${pointer}`);
  for (const path of document.querySelectorAll("#mouse .pointer")) path.setAttribute("d", `M${pointer}h0`);
}

// Rewrites the dates of templates/site/dates.html in the visitor's own time zone.

const months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/**
 * The same forms as the server writes, so that nothing moves but the figures.
 * @param {Date} date
 * @returns {Record<string, string>}
 */
function partsOf(date) {
  const day = `${date.getDate()} ${months[date.getMonth()]}`;
  const year = String(date.getFullYear());
  const clock = [date.getHours(), date.getMinutes()].map((n) => String(n).padStart(2, "0")).join(":");
  return { day, year, clock, date: `${day} ${year}` };
}

function showLocalDates() {
  for (const element of document.querySelectorAll("[data-local]")) {
    const date = new Date(element.closest("time")?.dateTime ?? "");
    element.textContent = partsOf(date)[element.getAttribute("data-local") ?? ""];
  }
  for (const label of document.querySelectorAll("[data-server-zone]")) label.remove();
}

/** Rewrites the dates on the page, and those that a swap brings later. */
export function useLocalDates() {
  showLocalDates();
  document.addEventListener("htmx:after:swap", showLocalDates);
}

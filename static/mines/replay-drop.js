// Files that are dropped on Minesweeper, Records or a replay: replays, zips of them, or a board.

import { notify, send } from "../site/send.js";

/** The server's limit, checked here so that nobody waits for a refusal. */
const maxMebibytes = 100;

// Scripts lie at BASE/static/VERSION/mines/.
const address = new URL("../../../records/replays", import.meta.url).pathname;

/**
 * Says that files are on their way, or that they are too large.
 * @param {FileList} files
 */
function mayUpload(files) {
  const mebibytes = [...files].reduce((sum, file) => sum + file.size, 0) / 2 ** 20;
  const fits = mebibytes < maxMebibytes;
  const sending = mebibytes < 1 ? "Sending…" : `Sending ${mebibytes.toFixed(1)} MiB…`;
  // Back can bring this page back as it was left.
  if (fits) addEventListener("pagehide", () => notify(""), { once: true });
  notify(fits ? sending : `That is too large: the limit is ${maxMebibytes} MiB.`);
  return fits;
}

/**
 * Posts a plain form, whose answer is a page that shows the progress.
 * @param {FileList} files
 */
function upload(files) {
  const form = Object.assign(document.createElement("form"), { action: address, method: "post", enctype: "multipart/form-data", hidden: true });
  form.append(Object.assign(document.createElement("input"), { type: "file", name: "file", multiple: true, files }));
  document.body.append(form);
  form.submit();
}

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});

addEventListener("drop", (event) => {
  const files = event.dataTransfer?.files;
  if (!files?.length) return;
  event.preventDefault();
  // A folder cannot be sent.
  if ([...(event.dataTransfer?.items ?? [])].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    return notify("Drop the files in that folder, or a zip of it.");
  }
  // One file goes by script, so that a refusal leaves the page in place. Minesweeper takes boards too.
  const boards = document.querySelector("form[action$='/mines/import']")?.getAttribute("action");
  if (files.length === 1 && !/\.zip$/i.test(files[0].name)) void send(boards ?? address, { file: files[0] });
  else if (mayUpload(files)) upload(files);
});

/** Milliseconds. The second half of a double click would send the files again, and be told that none was new. */
const doubleClick = 1000;
let lastSent = -Infinity;

document.getElementById("replay-files")?.addEventListener("submit", (event) => {
  if (event.timeStamp - lastSent < doubleClick) return event.preventDefault();
  lastSent = event.timeStamp;
  const { files } = /** @type {HTMLInputElement} */ (document.querySelector("#replay-files [type=file]"));
  if (files && !mayUpload(files)) event.preventDefault();
});

// The report is the answer to a post. Without this, Back from a review would ask to send the files again.
if (document.getElementById("report")) history.replaceState(null, "", address);

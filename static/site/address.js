// Keeping a page's position in the address bar, so that a reload or Back returns to it.

/** Milliseconds. Safari throws if a page changes its address over 100 times in 30 seconds. */
const interval = 350;
let wanted = "";
let timer = 0;

function write() {
  if (timer || wanted === location.pathname + location.search) return;
  history.replaceState(null, "", wanted);
  timer = setTimeout(() => {
    timer = 0;
    write();
  }, interval);
}

/**
 * Changes the address at once or, just after another change, a moment later.
 * @param {string} address a path and its query
 */
export function setAddress(address) {
  wanted = address;
  write();
}

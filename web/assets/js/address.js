// Safari refuses more than 100 history writes in 30 seconds, which a held key or a dragged slider
// would pass. So after the first 60, a step is written once a second, and nothing is written after 98.
const historyLimit = { milliseconds: 30000, free: 60, most: 98, pause: 1000 };
/** @type {number[]} */
let recentWrites = [];
let delayedWrite = 0;
/** @type {{ fragment: string, push: boolean, from: string } | undefined} */
let waitingWrite;

/**
 * Puts the state in the address bar. Entries are marked, to tell Back and Forward from a followed link.
 * @param {string} fragment
 * @param {boolean} push
 * @param {boolean} wait leaves it to the next call. A write costs more than a step, so a quick run of changes gets one.
 */
export function showAddress(fragment, push, wait) {
  if (push && !waitingWrite?.push) writeWaiting(true); // Back returns to the entry that is left now
  push ||= waitingWrite?.from === location.href && waitingWrite.push;
  const isShown = !push && history.state && fragment === (location.hash || "#");
  waitingWrite = isShown ? undefined : { fragment, push, from: location.href };
  clearTimeout(delayedWrite);
  if (!wait) writeWaiting(push);
}

/** @param {boolean} urgent */
function writeWaiting(urgent) {
  clearTimeout(delayedWrite);
  // A link may have been followed meanwhile.
  if (waitingWrite?.from !== location.href) return;
  const { fragment, push } = waitingWrite;
  const now = performance.now();
  recentWrites = recentWrites.filter((time) => now - time < historyLimit.milliseconds);
  const isDue =
    urgent || recentWrites.length < historyLimit.free || now - Math.max(...recentWrites) >= historyLimit.pause;
  if (!isDue || recentWrites.length >= historyLimit.most) {
    delayedWrite = setTimeout(writeWaiting, 200, push);
    return;
  }
  waitingWrite = undefined;
  recentWrites.push(now);
  try {
    history[push ? "pushState" : "replaceState"]("seen", "", fragment === "#" ? here() : fragment);
  } catch {
    // A sandboxed frame has no history. The page works without it.
  }
}

/** The page's address, without its state. */
export function here() {
  return location.href.split("#")[0] ?? "";
}

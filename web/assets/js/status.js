const millisecondsBeforeAWord = 500;

/** @type {(() => void) | undefined} */
let cancelWork;
/** @type {EnginePost | undefined} what the engine said before the bar appeared */
let earlyPost;

/** @param {string} selector */
function statusPart(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(`#engine ${selector}`));
}

/**
 * Says what the script itself has to say. All else comes from an engine, as a notice.
 * @param {string} text
 */
export function say(text) {
  const line = statusPart("p");
  if (line.textContent !== text) line.textContent = text;
}

/** @param {EnginePost} post */
export function showProgress(post) {
  earlyPost = post;
  if (statusPart("progress").hidden) return;
  say(`${post.doing}…`);
  statusPart("progress").setAttribute("value", String(post.share ?? 0));
}

/**
 * Shows a progress bar, and a button to cancel, if the work takes long.
 * @template T
 * @param {Promise<T>} work
 * @param {(() => void) | undefined} cancel
 */
export async function whileWorking(work, cancel) {
  let shown = false;
  const timer = setTimeout(() => {
    shown = true;
    cancelWork = cancel;
    say("Working…");
    statusPart("progress").hidden = false;
    statusPart("button").hidden = !cancel;
    if (earlyPost) showProgress(earlyPost);
  }, millisecondsBeforeAWord);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    earlyPost = undefined;
    if (shown) {
      say("");
      statusPart("progress").removeAttribute("value");
      statusPart("progress").hidden = statusPart("button").hidden = true;
    }
  }
}

export function cancelSlowWork() {
  cancelWork?.();
}

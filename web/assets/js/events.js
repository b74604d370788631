import { droppedFiles } from "./files.js";

/** A field with data-commit is sent when the user leaves it, or pauses for so long. */
const millisecondsOfPause = 500;

/**
 * Forwards what the user does. The markup's data-action says what each thing means.
 * @param {Send} send
 * @param {(files: File[] | Promise<File[]>) => void} sendFiles
 */
export function forwardEvents(send, sendFiles) {
  let pause = 0;

  document.addEventListener("click", ({ target }) => {
    const source = target instanceof Element && target.closest("button[data-action], tr[data-action]");
    if (!(source instanceof HTMLElement) || source.ariaDisabled === "true") return;
    const { action = "", value } = source.dataset;
    send({ action, value, name: source.getAttribute("name") ?? "", source });
  });

  /** @param {Event} event */
  const changed = ({ target, type }) => {
    if (!isControl(target)) return;
    if (target.hasAttribute("data-commit")) {
      const { name, value, dataset } = target;
      const commit = () => send({ action: dataset.action ?? "", name, value, source: target });
      clearTimeout(pause);
      if (type === "input") pause = setTimeout(commit, millisecondsOfPause);
      else commit();
      return;
    }
    const continuous = ["range", "text", "textarea"].includes(target.type);
    if (continuous !== (type === "input")) return;
    let value = target.value;
    if (target instanceof HTMLInputElement && target.files) {
      sendFiles([...target.files]);
      target.value = ""; // so that the same file can be chosen again
    } else if (target instanceof HTMLInputElement && target.type === "checkbox") {
      value = target.checked ? "on" : "off";
    }
    if (target.dataset.action)
      send({ action: target.dataset.action, name: target.name, value, source: target, continuous });
  };
  document.addEventListener("input", changed);
  document.addEventListener("change", changed);

  document.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const fields = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    send({ action: form.dataset.action ?? "", fields, source: form });
  });

  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    sendFiles(droppedFiles(event.dataTransfer));
  });

  document.addEventListener("keydown", pressShortcut);
}

/** @param {EventTarget | null} target */
function isControl(target) {
  return (
    target instanceof HTMLInputElement || target instanceof HTMLSelectElement || target instanceof HTMLTextAreaElement
  );
}

/**
 * Presses the button whose aria-keyshortcuts has the key, unless the focused element has a use for it.
 * @param {KeyboardEvent} event
 */
function pressShortcut(event) {
  const { key, target } = event;
  if (!key || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  if (target.closest("input:not([type=range], [type=checkbox]), select, textarea, .scroller")) return;
  if (key === " " && target.closest("button, input, summary")) return;
  const name = key === " " ? "space" : key.toLowerCase();
  for (const button of document.querySelectorAll("button[aria-keyshortcuts]")) {
    if (button instanceof HTMLElement && button.ariaKeyShortcuts?.toLowerCase().split(" ").includes(name)) {
      event.preventDefault();
      button.click();
      return;
    }
  }
}

import { fitToScreen } from "./fit.js";
import { morphInto } from "./morph.js";

/** The ids of the elements with data-deferrable that nobody can see just now. */
export const outOfView = new Set();
/** @type {IntersectionObserver | undefined} */
let watcher;

/**
 * Shows a response.
 * @param {Element} root
 * @param {Pick<EngineResponse, "html" | "arrived" | "deferred">} response
 * @param {boolean} isLast if not, the controls are ahead of this response, and are left alone
 */
export function redraw(root, { html, arrived = false, deferred }, isLast) {
  morphInto(root, parse(html));
  if (isLast) {
    for (const control of root.querySelectorAll("[data-action]:is(input, select):not([data-action=''])")) {
      showState(control, arrived);
    }
  }
  setLayout();
  fitToScreen();
  watcher ??= new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) outOfView[isIntersecting ? "delete" : "add"](target.id);
    },
    { rootMargin: "0px 0px -70px" },
  ); // the bottom 70px count as out of view, since only a heading fits there
  for (const element of root.querySelectorAll("[data-deferrable]")) watcher.observe(element);
  if (!deferred) for (const list of root.querySelectorAll("[data-follow]")) follow(list);
}

/** A part of the page with data-asks-for names the layout that the whole page needs, as the root's data-layout. */
function setLayout() {
  const layout = document.querySelector("[data-asks-for]")?.getAttribute("data-asks-for") ?? "";
  const { dataset } = document.documentElement;
  if (dataset.layout !== layout) dataset.layout = layout;
}

/** @param {string} html */
function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/**
 * Once it has been used, a control stops following its attributes.
 * @param {Element} control
 * @param {boolean} focusLeaves if so, a field that is being edited is reset too, or leaving it would send its text again
 */
function showState(control, focusLeaves) {
  if (control instanceof HTMLSelectElement) {
    const index = [...control.options].findIndex((option) => option.defaultSelected);
    if (control.selectedIndex !== index) control.selectedIndex = index;
  } else if (control instanceof HTMLInputElement) {
    if (control.checked !== control.defaultChecked) control.checked = control.defaultChecked;
    const editing = control.matches(":focus") && !focusLeaves;
    const follows = control.type === "range" || (control.hasAttribute("data-commit") && !editing);
    if (follows && control.value !== control.defaultValue) control.value = control.defaultValue;
  }
}

/**
 * Scrolls a list, and never the page, to its current line.
 * @param {Element} list
 */
function follow(list) {
  const line = list.querySelector("[data-current]");
  if (!(line instanceof HTMLElement) || list.scrollHeight <= list.clientHeight) return;
  const lowest = line.offsetTop + Math.min(line.offsetHeight, list.clientHeight) - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), line.offsetTop);
}

/**
 * Selects a line of a text area whose lines do not wrap, and scrolls to it.
 * @param {string} id
 * @param {number} line from 1
 */
export function selectLine(id, line) {
  const area = document.getElementById(id);
  if (!(area instanceof HTMLTextAreaElement)) return;
  const lines = area.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  area.focus();
  area.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  area.scrollTop = (area.scrollHeight * line) / lines.length - area.clientHeight / 2;
}

/** A link to one step of the lab's run is about the picture and its sentence, which a phone has below the fold. */
export function revealLinkedStep() {
  if (scrollY === 0 && document.querySelector("#intro ~ #run .steps:not([data-whole])")) revealPicture();
}

/** On a phone, the picture must be brought into view with the controls that change it. */
export function revealPicture() {
  const canvas = document.querySelector("main:not(.solo) #stage .canvas");
  if (canvas && matchMedia("(width <= 50rem), (height <= 30rem)").matches) canvas.scrollIntoView({ block: "start" });
}

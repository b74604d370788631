/**
 * Makes the page match new HTML by changing only what differs, so that focus,
 * scroll positions, open popovers and a dragged slider are left alone.
 * @param {Element} root
 * @param {string} html
 */
export function redraw(root, html) {
  const focused = document.activeElement?.id;
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(root, template.content);
  // An element loses focus when it is moved.
  if (focused && document.activeElement === document.body) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
  for (const control of root.querySelectorAll("[data-action]:is(input, select):not([data-action=''])")) {
    showState(control);
  }
  for (const list of root.querySelectorAll("[data-follow]")) follow(list);
}

/** @param {Node} node */
function idOf(node) {
  return node instanceof Element ? node.id : "";
}

/**
 * @param {Element} parent
 * @param {Element | DocumentFragment} model
 */
function morphChildren(parent, model) {
  const wanted = [...model.childNodes];
  const ids = new Set(wanted.map(idOf));
  const keyed = new Map();
  for (const child of [...parent.children]) {
    if (child.id && ids.has(child.id)) keyed.set(child.id, child);
    else if (child.id) child.remove();
  }
  let next = parent.firstChild;
  for (const want of wanted) {
    const inPlace = next && !idOf(next) && next.nodeName === want.nodeName ? next : undefined;
    const have = idOf(want) ? keyed.get(idOf(want)) : inPlace;
    if (have && have === next) next = have.nextSibling;
    else parent.insertBefore(have ?? want, next);
    if (have && !have.isEqualNode(want)) morph(have, want);
  }
  while (next) {
    const stale = next;
    next = next.nextSibling;
    stale.remove();
  }
}

/**
 * @param {Node} have
 * @param {Node} want
 */
function morph(have, want) {
  if (!(have instanceof Element && want instanceof Element)) {
    have.nodeValue = want.nodeValue;
    return;
  }
  for (const name of have.getAttributeNames()) {
    // Whether a <details> is open is the user's business.
    if (name !== "open" && !want.hasAttribute(name)) have.removeAttribute(name);
  }
  for (const { name, value } of want.attributes) {
    if (have.getAttribute(name) !== value) have.setAttribute(name, value);
  }
  morphChildren(have, want);
}

/**
 * Once it has been used, a control stops following its attributes.
 * @param {Element} control
 */
function showState(control) {
  if (control instanceof HTMLSelectElement) {
    const index = [...control.options].findIndex((option) => option.defaultSelected);
    if (control.selectedIndex !== index) control.selectedIndex = index;
  } else if (control instanceof HTMLInputElement) {
    if (control.checked !== control.defaultChecked) control.checked = control.defaultChecked;
    if (control.type === "range" && control.value !== control.defaultValue) control.value = control.defaultValue;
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

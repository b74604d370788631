/**
 * Makes an element's content match a model's by changing only what differs, so that
 * focus, scroll positions, open popovers and a dragged slider are left alone.
 * @param {Element} root
 * @param {Element | DocumentFragment} model
 */
export function morphInto(root, model) {
  const focused = document.activeElement?.id;
  const unchanged = [...model.querySelectorAll("[data-same]")].map((stub) => ({
    stub,
    region: document.getElementById(stub.id),
  }));
  pageIsTranslated = !!root.querySelector("font");
  morphChildren(root, model);
  // A stub is inserted only where its region has moved to a new parent. Put the real region in its place.
  for (const { stub, region } of unchanged) if (region && stub.isConnected) stub.replaceWith(region);
  // An element loses focus when it is moved.
  if (focused && document.activeElement === document.body) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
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
  let next = parent.firstChild;
  for (let want = model.firstChild, later = want; want; want = later) {
    later = want.nextSibling;
    const id = idOf(want);
    next = dropUnwanted(next, want, model);
    // Page translation has replaced this text with a <font>. Replace it in place, so that the later nodes need not move.
    if (want instanceof Text && next?.nodeName === "FONT") {
      const translation = next;
      next = next.nextSibling;
      translation.replaceWith(want);
      continue;
    }
    let have = next && next.nodeName === want.nodeName && idOf(next) === id ? next : null;
    if (have) next = have.nextSibling;
    else {
      have = id ? parent.children.namedItem(id) : null;
      if (have?.nodeName !== want.nodeName) have = null;
      parent.insertBefore(have ?? want, next);
    }
    if (have) morph(have, want);
  }
  while (next) {
    const stale = next;
    next = next.nextSibling;
    stale.remove();
  }
}

/**
 * Removes the nodes that stand in the way of a wanted one, so that those after them need not move.
 * An element that moves is styled and laid out afresh, with all that is in it.
 * @param {ChildNode | null} node
 * @param {Node} want
 * @param {ParentNode} model
 */
function dropUnwanted(node, want, model) {
  while (node && isUnwanted(node, want, model)) {
    const stale = node;
    node = node.nextSibling;
    stale.remove();
  }
  return node;
}

/**
 * Text gives way to an element, since it is cheap to make again. An element goes if the model has lost its id.
 * @param {Node} node
 * @param {Node} want
 * @param {ParentNode} model
 */
function isUnwanted(node, want, model) {
  if (node instanceof Text) return want instanceof Element;
  const id = idOf(node);
  return !!id && id !== idOf(want) && !model.children.namedItem(id);
}

/**
 * @param {Node} have
 * @param {Node} want
 */
function morph(have, want) {
  if (have.isEqualNode(want)) return;
  if (!(have instanceof Element && want instanceof Element)) {
    have.nodeValue = want.nodeValue;
    return;
  }
  if (want.hasAttribute("data-same")) return;
  const names = want.getAttributeNames();
  for (const name of have.getAttributeNames()) {
    // Whether a <details> is open is the user's business.
    if (name !== "open" && !names.includes(name)) have.removeAttribute(name);
  }
  for (const name of names) {
    const value = want.getAttribute(name) ?? "";
    if (have.getAttribute(name) !== value) have.setAttribute(name, value);
  }
  if (!keepsItsTranslation(have, want)) morphChildren(have, want);
}

/** @type {WeakMap<Element, string>} what each translated element was last given */
const originals = new WeakMap();
/** Asked once for each drawing, which spares asking each element. */
let pageIsTranslated = false;

/**
 * Text that has not changed stays translated, or all of it would flicker at every step.
 * @param {Element} have
 * @param {Element} want
 */
function keepsItsTranslation(have, want) {
  const isTranslated = pageIsTranslated && !!have.querySelector(":scope > font");
  if (isTranslated && originals.get(have) === want.innerHTML) return true;
  if (isTranslated) originals.set(have, want.innerHTML);
  else originals.delete(have);
  return false;
}

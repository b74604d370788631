const leastZoom = 0.5;
const zoomStep = 0.04;

/** Shrinks the child of each element with data-fit until all of it is in view, since a clicker cannot scroll. */
export function fitToScreen() {
  for (const frame of document.querySelectorAll("[data-fit]")) {
    addEventListener("resize", fitToScreen); // a second call adds nothing
    const { style } = /** @type {HTMLElement} */ (frame.firstElementChild);
    const spills = () => frame.scrollHeight > frame.clientHeight + 1 || frame.scrollWidth > frame.clientWidth + 1;
    style.zoom = "";
    for (let zoom = 1 - zoomStep; zoom >= leastZoom && spills(); zoom -= zoomStep) style.zoom = String(zoom);
  }
}

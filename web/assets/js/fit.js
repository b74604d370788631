const leastZoom = 0.5;
const zoomStep = 0.04;

/** Shrinks the child of the element with data-fit until all of it is in view, since a clicker cannot scroll. */
export function fitToScreen() {
  const frame = document.querySelector("[data-fit]");
  const content = frame?.firstElementChild;
  if (!frame || !(content instanceof HTMLElement)) return;
  addEventListener("resize", fitToScreen); // a second call adds nothing
  const spills = () => frame.scrollHeight > frame.clientHeight + 1 || frame.scrollWidth > frame.clientWidth + 1;
  content.style.zoom = "";
  for (let zoom = 1 - zoomStep; zoom >= leastZoom && spills(); zoom -= zoomStep) content.style.zoom = String(zoom);
}

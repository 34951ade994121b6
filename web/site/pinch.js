// A trackpad's pinch zooms the game, and not the page.

/** Browsers send a pinch as Ctrl and the wheel, with this many pixels for a zoom by e. */
const PIXELS_PER_E = 100;
/** A real wheel turned with Ctrl held looks the same, but far larger. A notch of it zooms by about 1.25. */
const LARGEST_STEP = 22;

let zoom = 1;

/** The factor that pinches have zoomed by since the last call. */
export function takePinch() {
  const taken = zoom;
  zoom = 1;
  return taken;
}

/**
 * @param {HTMLElement} canvas
 * @param {() => void} onPinch
 */
export function watchPinches(canvas, onPinch) {
  /** @type {number | undefined} How far Safari's gesture has got, while there is one. */
  let scale;
  /** @param {number} factor */
  const zoomBy = (factor) => {
    zoom *= factor;
    onPinch();
  };

  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    if (!event.ctrlKey || event.target !== canvas) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * LARGEST_STEP;
    if (scale === undefined) zoomBy(Math.exp(-Math.max(-LARGEST_STEP, Math.min(LARGEST_STEP, pixels)) / PIXELS_PER_E));
  };
  addEventListener("wheel", onWheel, { capture: true, passive: false });

  // Safari sends gestures for fingers on a screen too, which the game follows by itself.
  let isTouched = false;
  for (const type of /** @type {const} */ (["touchstart", "touchend", "touchcancel"])) {
    addEventListener(type, ({ touches }) => (isTouched = touches.length > 0), { capture: true, passive: true });
  }
  for (const type of ["gesturestart", "gesturechange", "gestureend"]) {
    canvas.addEventListener(type, (event) => {
      event.preventDefault();
      const now = /** @type {Event & { scale: number }} */ (event).scale;
      if (type === "gesturechange" && scale && now > 0 && !isTouched) zoomBy(now / scale);
      scale = type === "gestureend" ? undefined : now;
    });
  }
}

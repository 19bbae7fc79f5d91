// What kind of screen an explorer is on.

/** A finer canvas would cost a phone more than it shows. */
const MAX_DENSITY = 2;
const MAX_SIDE = 8192;
/** An explorer with less room has a phone's layout. */
const MIN_WIDTH = 700;
const MIN_HEIGHT = 420;

export const IS_TOUCH = matchMedia("(pointer: coarse)").matches;

/** Gives `frame` the layout that suits it, and returns the size of the canvas in `view`. */
export function layOut(frame, view) {
  const isShort = frame.clientHeight < MIN_HEIGHT;
  const isSmall = IS_TOUCH || isShort || frame.clientWidth < MIN_WIDTH;
  frame.classList.toggle("small", isSmall);
  frame.classList.toggle("short", isShort);
  const density = Math.min(devicePixelRatio, MAX_DENSITY);
  const pixels = (length) => Math.min(Math.max(1, Math.round(length * density)), MAX_SIDE);
  return { width: pixels(view.clientWidth), height: pixels(view.clientHeight), density, isSmall };
}

/** Calls `onChange` when `view` changes its size, or moves to a screen of another density. */
export function watchSize(view, onChange, signal) {
  // The layout may change the size again, which an observer's own callback must not do.
  const resizes = new ResizeObserver(() => requestAnimationFrame(onChange));
  resizes.observe(view);
  signal.addEventListener("abort", () => resizes.disconnect());
  const watchDensity = () => {
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", () => (onChange(), watchDensity()), { once: true, signal });
  };
  watchDensity();
}

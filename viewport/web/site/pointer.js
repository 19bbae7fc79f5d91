// The mouse, the wheel and fingers, on the canvas.

/** A finger that moves no further, in the page's pixels, is tapping. */
const TAP_SLACK = 8;
/** The pixels of a scroll that count as a notch of a wheel, and those of a trackpad's pinch. */
const SCROLL_NOTCH = 100;
const PINCH_NOTCH = 40;
/** On a Mac a slow notch is only 4 pixels. It comes alone, after a pause of so many milliseconds. */
const LONE_NOTCH = 4;
const SCROLL_PAUSE = 80;
/** A step of the zoom doubles the cells. Fingers take it when they are halfway there. */
const ZOOM_STEP = 2;

const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export function listenForPointers(explorer, canvas) {
  const pixel = ({ clientX, clientY }) => {
    const box = canvas.getBoundingClientRect();
    return {
      x: Math.floor(((clientX - box.left) * canvas.width) / box.width),
      y: Math.floor(((clientY - box.top) * canvas.height) / box.height),
    };
  };
  const act = (action, at) => explorer.send({ kind: "pointer", action, ...pixel(at) });
  const zoom = (notches, at) => explorer.send({ kind: "zoom", notches, ...pixel(at) });
  const fingers = new Fingers(act, zoom);

  canvas.onpointerdown = (event) => {
    // The click that gives the focus, or closes a menu, does nothing else.
    const wasAway = !explorer.isPage && !explorer.hasFocus;
    if (wasAway || explorer.state.menu) return;
    if (event.pointerType === "touch") return fingers.down(event);
    canvas.setPointerCapture(event.pointerId);
    if (event.button !== 0) act("other", event);
    else act(event.shiftKey ? "shiftLeft" : "left", event);
  };
  canvas.onclick = () => explorer.takeFocus();
  canvas.onpointermove = (event) => (event.pointerType === "touch" ? fingers.move(event) : act("move", event));
  canvas.onpointerup = canvas.onpointercancel = (event) =>
    event.pointerType === "touch" ? fingers.up(event) : act("release", event);
  canvas.onpointerleave = (event) => event.pointerType !== "touch" && act("leave", event);
  // On Linux the middle button would paste when it is let go: in Chromium at the first, and in Firefox at the second.
  canvas.onmouseup = canvas.onauxclick = (event) => event.button === 1 && event.preventDefault();
  canvas.oncontextmenu = (event) => event.preventDefault();

  const owed = { zoom: 0, slide: 0 };
  let lastScroll = -Infinity;
  const onWheel = (event) => {
    if (!explorer.isPage && !explorer.hasFocus) return;
    event.preventDefault();
    const isAlone = event.timeStamp - lastScroll > SCROLL_PAUSE;
    lastScroll = event.timeStamp;
    const pixels = event.ctrlKey ? PINCH_NOTCH : isAlone ? LONE_NOTCH : SCROLL_NOTCH;
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? pixels : 3;
    const way = Math.abs(event.deltaX) > Math.abs(event.deltaY) ? "slide" : "zoom";
    if (isAlone) owed[way] = 0;
    owed[way] += Math.max(-1, Math.min(1, (way === "slide" ? event.deltaX : -event.deltaY) / notch));
    const notches = Math.trunc(owed[way]);
    owed[way] -= notches;
    if (notches) explorer.send({ kind: way, notches, ...pixel(event) });
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

/** One finger taps or drags, and two fingers pan and zoom. */
class Fingers {
  #act;
  #zoom;
  #down = new Map();
  /** Where a touch began that may yet be a tap. */
  #tap;
  /** How far apart two fingers would be at the present zoom. */
  #spread;

  constructor(act, zoom) {
    this.#act = act;
    this.#zoom = zoom;
  }

  #middle() {
    const [a, b = a] = this.#down.values();
    return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
  }

  /** Begins a pan anew, after the fingers or the zoom have changed. The last finger of a pinch must not draw. */
  #grip() {
    this.#act("other", this.#middle());
  }

  down(event) {
    this.#down.set(event.pointerId, event);
    this.#tap = this.#down.size === 1 ? event : undefined;
    if (this.#down.size > 1) {
      this.#spread = distance(...this.#down.values());
      this.#grip();
    }
  }

  move(event) {
    if (!this.#down.has(event.pointerId)) return;
    if (this.#tap) {
      if (distance(this.#tap, event) <= TAP_SLACK) return;
      this.#act("finger", this.#tap);
      this.#tap = undefined;
    }
    this.#down.set(event.pointerId, event);
    this.#act("move", this.#middle());
    if (this.#down.size < 2) return;
    const notches = Math.round(Math.log(distance(...this.#down.values()) / this.#spread) / Math.log(ZOOM_STEP));
    if (notches !== 0 && Number.isFinite(notches)) {
      this.#spread *= ZOOM_STEP ** notches;
      this.#zoom(notches, this.#middle());
      this.#grip();
    }
  }

  up(event) {
    if (!this.#down.delete(event.pointerId)) return;
    if (this.#tap && event.type === "pointerup") this.#act("tap", this.#tap);
    this.#tap = undefined;
    this.#act("release", event);
    if (this.#down.size > 0) this.#grip();
  }
}

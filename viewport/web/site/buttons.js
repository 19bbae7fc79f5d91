// The buttons of the commands that are wanted most.

import { button, make, resize } from "./dom.js";

/** A held button repeats as a key does: after this many milliseconds, and then at this interval. */
const REPEAT_DELAY = 400;
const REPEAT_INTERVAL = 40;

export class Buttons {
  element = make("div", { className: "buttons" });
  #explorer;
  #transfers;

  constructor(explorer, transfers) {
    this.#explorer = explorer;
    this.#transfers = transfers;
  }

  update({ buttons }) {
    if (!buttons) return;
    resize(this.element, buttons.length, (index) => this.#button(index)).forEach((element, index) => {
      Object.assign(element, { textContent: buttons[index].label, ariaPressed: buttons[index].isOn });
    });
  }

  /** It sends 0 for a click. One that rewinds sends 1, 2, 3… while it is held. */
  #button(index) {
    const shown = () => this.#explorer.state.buttons[index] ?? {};
    let timer;
    let repeats = 0;
    const press = (repeats) => {
      this.#transfers.expect(shown().clipboard);
      this.#explorer.takeFocus();
      this.#explorer.send({ kind: "button", label: shown().label, repeats });
    };
    const repeat = () => {
      if (!shown().rewinds) return;
      press(++repeats);
      timer = setTimeout(repeat, REPEAT_INTERVAL);
    };
    const stop = () => clearTimeout(timer);
    return button({
      onpointerdown(event) {
        stop();
        repeats = 0;
        if (event.button === 0) timer = setTimeout(repeat, REPEAT_DELAY);
      },
      onpointerup: stop,
      onpointerleave: stop,
      // A click that no pointer made has a `detail` of 0.
      onclick({ detail }) {
        if (repeats === 0 || detail === 0) press(0);
      },
      oncontextmenu: (event) => event.preventDefault(),
    });
  }
}

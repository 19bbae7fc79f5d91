// The generation, the population and the rest, each of which can be clicked.

import { make, resize } from "./dom.js";

export class Header {
  element = make("div", { className: "header" });
  #explorer;

  constructor(explorer) {
    this.#explorer = explorer;
  }

  update({ header }) {
    if (!header) return;
    resize(this.element, header.length, (index) => this.#item(index)).forEach((item, index) => {
      [item.firstChild.textContent, item.lastChild.textContent] = header[index];
    });
  }

  #item(index) {
    const point = (isClick) => () => {
      if (isClick) this.#explorer.takeFocus();
      this.#explorer.send({ kind: "topic", topic: this.#explorer.state.header[index]?.[2], isClick });
    };
    const onpointerleave = () => this.#explorer.send({ kind: "topic", isClick: false });
    const handlers = { onpointerenter: point(false), onclick: point(true), onpointerleave };
    return make("span", handlers, make("i"), make("b"));
  }
}

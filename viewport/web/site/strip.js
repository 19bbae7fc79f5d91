// The strip of the explorer's own tabs.

import { button, make } from "./dom.js";

export class Strip {
  element = make("div", { className: "strip", role: "tablist", hidden: true });
  #explorer;

  constructor(explorer) {
    this.#explorer = explorer;
  }

  update({ tabs }) {
    if (!tabs) return;
    const add = button({ ariaLabel: "New tab", onclick: () => this.#send({ kind: "newTab" }) }, "+");
    this.element.hidden = tabs.length === 0;
    this.element.replaceChildren(...tabs.map((tab, place) => this.#tab(tab, place)), add);
    const front = this.element.querySelector(".front");
    if (front) {
      const least = front.offsetLeft + front.offsetWidth - this.element.clientWidth;
      this.element.scrollLeft = Math.min(Math.max(this.element.scrollLeft, least), front.offsetLeft);
    }
  }

  #send(event) {
    this.#explorer.takeFocus();
    this.#explorer.send(event);
  }

  #tab({ name, isInFront, isUnsaved }, place) {
    const act = (closes) => () => this.#send({ kind: "tab", place, closes });
    return make(
      "div",
      { className: isInFront ? "front" : "" },
      button({ role: "tab", ariaSelected: isInFront, onclick: act(false) }, isUnsaved ? `${name} •` : name),
      button({ ariaLabel: `Close ${name}`, onclick: act(true) }, "×"),
    );
  }
}

// The menu bar, its buttons, and the menu that is open.

import { button, choose, make } from "./dom.js";

export class Bar {
  #titles = make("div", { className: "titles", role: "menubar" });
  #buttons = make("div", { className: "buttons" });
  element = make("div", { className: "bar" }, this.#titles, this.#buttons);
  menu = make("div", { className: "menu list", role: "menu", hidden: true });
  #explorer;
  #transfers;

  constructor(explorer, transfers) {
    this.#explorer = explorer;
    this.#transfers = transfers;
  }

  update(changes) {
    if (changes.menus) this.#titles.replaceChildren(...changes.menus.map((title, menu) => this.#title(title, menu)));
    // A button that is replaced while it is pressed would lose the click.
    changes.buttons?.forEach((label, index) => {
      const onclick = () => this.#send({ kind: "button", button: index });
      const element = this.#buttons.children[index] ?? this.#buttons.appendChild(button({ onclick }));
      element.textContent = label;
    });
    if ("hasBar" in changes) this.element.classList.toggle("away", !changes.hasBar);
    if ("menu" in changes) this.#showMenu(changes.menu);
  }

  #send(event) {
    this.#explorer.takeFocus();
    this.#explorer.send(event);
  }

  #title(title, menu) {
    const open = () => this.#explorer.state.menu?.menu;
    const onclick = () => this.#send({ kind: "menu", menu: open() === menu ? null : menu });
    return button({ role: "menuitem", ariaHasPopup: "menu", onclick }, title);
  }

  #showMenu(open) {
    [...this.#titles.children].forEach((title, menu) => (title.ariaExpanded = menu === open?.menu));
    this.menu.hidden = !open;
    if (!open) return;
    this.menu.replaceChildren(...open.rows.map((row, index) => this.#row(row, open.menu, index)));
    const title = this.#titles.children[open.menu];
    this.menu.style.setProperty("--top", `${title.offsetTop + title.offsetHeight}px`);
    this.menu.style.setProperty("--left", `${title.offsetLeft}px`);
    choose(this.menu, open.chosen);
  }

  #row({ label, keys, isOn, beginsGroup, pastes }, menu, row) {
    const onclick = async () => {
      const text = pastes && (await this.#transfers.fetch());
      if (!text) return this.#send({ kind: "menuRow", menu, row });
      this.#send({ kind: "menu", menu: null });
      this.#send({ kind: "text", text });
    };
    const properties = { role: "menuitem", className: beginsGroup ? "group" : "", onclick };
    return button(properties, make("span", {}, isOn ? `${label}  ✔` : label), make("kbd", {}, keys));
  }
}

// The menus' titles, and the menu that is open.

import { button, choose, make } from "./dom.js";

export class Menus {
  titles = make("div", { className: "titles", role: "menubar" });
  list = make("div", { className: "menu list", role: "menu", hidden: true });
  /** It stands in for the titles while they are hidden. */
  opener = button({ className: "opener", ariaLabel: "Menus", onclick: () => this.#open(this.#shown ? null : 0) });
  #explorer;
  #transfers;

  constructor(explorer, transfers) {
    this.#explorer = explorer;
    this.#transfers = transfers;
  }

  get #shown() {
    return this.#explorer.state.menu;
  }

  closeOnClicksElsewhere(signal) {
    const close = (event) => {
      const isInside = [this.titles, this.list, this.opener].some((part) => event.composedPath().includes(part));
      if (this.#shown && !isInside) this.#explorer.send({ kind: "menu", menu: null });
    };
    document.addEventListener("pointerdown", close, { capture: true, signal });
  }

  update(changes) {
    if (changes.menus) this.titles.replaceChildren(...changes.menus.map((title, menu) => this.#title(title, menu)));
    if ("menu" in changes) this.#show(changes.menu);
  }

  #send(event) {
    this.#explorer.takeFocus();
    this.#explorer.send(event);
  }

  #open(menu) {
    this.#send({ kind: "menu", menu });
  }

  #title(title, menu) {
    const isOpen = () => this.#shown?.menu === menu;
    // A finger enters just before it clicks, and the click would then close the menu.
    const onpointerenter = ({ pointerType }) => {
      if (pointerType !== "touch" && this.#shown && !isOpen()) this.#open(menu);
    };
    // Where the opener closes the menus, a title only chooses among them.
    const onclick = () => this.#open(isOpen() && !this.opener.offsetParent ? null : menu);
    return button({ role: "menuitem", ariaHasPopup: "menu", onclick, onpointerenter }, title);
  }

  #show(open) {
    [...this.titles.children].forEach((title, menu) => (title.ariaExpanded = menu === open?.menu));
    this.opener.ariaExpanded = Boolean(open);
    this.titles.classList.toggle("open", Boolean(open));
    this.list.hidden = !open;
    if (!open) return;
    this.list.replaceChildren(...open.rows.map((row, index) => this.#row(row, open.menu, index)));
    const [explorer, titles] = [this.#explorer, this.titles].map((element) => element.getBoundingClientRect());
    const title = this.titles.children[open.menu].getBoundingClientRect();
    this.list.style.setProperty("--top", `${titles.bottom - explorer.top}px`);
    this.list.style.setProperty("--left", `${title.left - explorer.left}px`);
    this.list.scrollTop = 0;
    choose(this.list, open.chosen);
  }

  #row({ label, keys, isOn, beginsGroup, clipboard }, menu, row) {
    const onclick = async () => {
      this.#transfers.expect(clipboard);
      const text = clipboard === "paste" && (await this.#transfers.fetch());
      if (!text) return this.#send({ kind: "menuRow", menu, row });
      this.#open(null);
      this.#send({ kind: "text", text });
    };
    const properties = { role: "menuitem", className: beginsGroup ? "group" : "", onclick };
    return button(properties, make("span", {}, isOn ? `${label}  ✔` : label), make("kbd", {}, keys));
  }
}

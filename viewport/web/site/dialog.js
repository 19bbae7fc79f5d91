// The explorer's dialog. A text field is the browser's own, so that a phone's keyboard can type in it.

import { button, choose, make, resize } from "./dom.js";
import { Gallery, makePicture, paint } from "./gallery.js";
import { IS_TOUCH } from "./screen.js";

/** More options than this are shown as words in a row. */
const MAX_RADIOS = 15;
const DIALOG_KEYS = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown", "PageUp", "PageDown"];

/** In a text field these are still the dialog's. Ctrl+D removes a row, Ctrl+O opens one, and F6 starts a search. */
const isDialogKey = ({ key, ctrl }) => DIALOG_KEYS.includes(key) || /^F\d/.test(key) || (ctrl && /^[do]$/i.test(key));

export class DialogView {
  #title = make("h2");
  #text = make("div", { className: "text" });
  #fields = make("div", { className: "fields" });
  #rows = make("div", { className: "list", role: "listbox" });
  #preview = makePicture();
  #choice = make("div", { className: "choice" }, this.#rows, this.#preview);
  #note = make("p", { className: "note" });
  #error = make("p", { className: "error", role: "alert" });
  #pick = button({ onclick: () => this.#transfers.picker.click() }, "Choose a file…");
  #cancel = button({ onclick: () => this.#explorer.send({ kind: "cancel" }) }, "Cancel");
  #remove = button({ onclick: () => this.#explorer.send({ kind: "remove" }) }, "Remove");
  #second = button({ onclick: () => this.#explorer.send({ kind: "second" }) });
  #accept = button({ className: "default", onclick: () => this.#explorer.send({ kind: "accept" }) });
  #box = make("div", { className: "dialog", role: "dialog", ariaModal: true });
  element = make("div", { className: "backdrop", hidden: true }, this.#box);
  #explorer;
  #transfers;
  #gallery;
  /** The title and the fields that the elements were made for. */
  #shape;
  #chosen;
  /** The number of the last event that was a key, which may have changed a field. */
  #lastKey = 0;

  constructor(explorer, transfers) {
    this.#explorer = explorer;
    this.#transfers = transfers;
    this.#gallery = new Gallery(explorer, (note) => (this.#note.textContent = note ?? explorer.state.dialog?.note));
    const actions = [this.#gallery.pager, this.#pick, this.#remove, this.#cancel, this.#second, this.#accept];
    const body = [this.#text, this.#fields, this.#choice, this.#gallery.element, this.#note, this.#error];
    this.#box.append(this.#title, ...body, make("div", { className: "buttons" }, ...actions));
  }

  noteKey() {
    this.#lastKey = this.#explorer.events;
  }

  /** Whether the next key will meet a dialog. A key that is still on its way may close the one that is shown. */
  get isSurelyOpen() {
    return Boolean(this.#explorer.state.dialog) && this.#explorer.state.events >= this.#lastKey;
  }

  /** Whether a key is left to a text field. It is not while earlier keys are on their way there. */
  editsByItself(event, stroke) {
    const isInText = event.composedPath()[0].matches("input[type=text], textarea");
    const isForPictures = stroke.key.startsWith("Arrow") && this.#explorer.state.dialog?.takesSideArrows;
    return isInText && this.isSurelyOpen && !isDialogKey(stroke) && !isForPictures;
  }

  update(changes) {
    const { dialog, rows, pictures } = this.#explorer.state;
    if (!dialog) return this.#close();
    if ("rows" in changes) this.#showRows((!dialog.page && rows) || []);
    if (changes.dialog) this.#show(dialog, rows);
    if (changes.dialog || "pictures" in changes || "rows" in changes) {
      this.#preview.hidden = !dialog.hasPictures;
      paint(this.#preview, pictures?.[0]);
      this.#gallery.update(dialog, rows, pictures);
    }
    if (dialog.chosen !== this.#chosen || "rows" in changes) {
      const scroll = this.#rows.scrollTop;
      choose(this.#rows, dialog.chosen);
      // The rows of a search change by themselves, while the user may be scrolling.
      if (dialog.chosen === this.#chosen) this.#rows.scrollTop = scroll;
      this.#chosen = dialog.chosen;
    }
    if (changes.dialog || changes.events) this.#fillFields(dialog);
  }

  /** An explorer in someone's page may be too small for a dialog, so that goes in the page's top layer. */
  #open() {
    this.element.hidden = false;
    if (this.#explorer.isPage) return;
    this.element.popover = "manual";
    this.element.showPopover?.();
  }

  #close() {
    if (this.element.hidden) return;
    if (this.#explorer.hasFocus) this.#explorer.focus({ preventScroll: true });
    this.element.hidden = true;
    this.element.popover = null;
    this.#shape = this.#chosen = undefined;
  }

  #show(dialog, rows) {
    if (this.element.hidden) this.#open();
    const shape = JSON.stringify([dialog.title, dialog.fields.map((field) => field.label)]);
    if (shape !== this.#shape) {
      this.#shape = shape;
      if (this.#explorer.hasFocus) this.#explorer.focus({ preventScroll: true });
      this.#fields.replaceChildren(...dialog.fields.map((field, index) => this.#field(field, index)));
      if (dialog.readsAFile && !IS_TOUCH) this.#transfers.picker.click();
    }
    this.#title.textContent = this.#box.ariaLabel = dialog.title;
    this.#text.replaceChildren(...dialog.paragraphs.map((text) => make("p", {}, text)));
    this.#box.classList.toggle("long", dialog.isLongText);
    this.#box.classList.toggle("wide", Boolean(dialog.page));
    this.#note.hidden = !rows;
    this.#choice.hidden = !rows || Boolean(dialog.page) || (dialog.isOfFiles && rows.length === 0);
    this.#note.textContent = dialog.note;
    this.#error.textContent = dialog.error;
    this.#pick.hidden = !dialog.readsAFile;
    this.#remove.hidden = !dialog.canRemove;
    this.#cancel.hidden = !dialog.isQuestion;
    this.#second.hidden = !dialog.secondVerb;
    this.#second.textContent = dialog.secondVerb;
    this.#accept.textContent = dialog.verb;
  }

  #showRows(rows) {
    resize(this.#rows, rows.length, (index) => this.#row(index)).forEach((row, index) => {
      [row.firstChild.textContent, row.lastChild.textContent] = rows[index];
    });
  }

  #row(row) {
    const onclick = () => this.#explorer.send({ kind: "row", row });
    const ondblclick = () => this.#explorer.send({ kind: "accept" });
    return button({ role: "option", onclick, ondblclick }, make("span"), make("kbd"));
  }

  #field({ label, type, options }, field) {
    const send = (event) => this.#explorer.send({ field, ...event });
    const tick = (type, text, onclick) => make("label", {}, make("input", { type, onclick }), text);
    if (type === "switch") {
      return make(
        "div",
        {},
        tick("checkbox", label, () => send({ kind: "field" })),
      );
    }
    if (type === "choice") {
      const radios = options.map((name, option) => tick("radio", name, () => send({ kind: "option", option })));
      if (options.length > MAX_RADIOS) return make("div", { className: "words" }, ...radios);
      return make("div", {}, make("span", {}, label), make("div", { className: "options" }, ...radios));
    }
    const input = type === "lines" ? make("textarea", { rows: 5 }) : make("input", { type: "text" });
    Object.assign(input, { ariaLabel: label, spellcheck: false, autocapitalize: "off", autocomplete: "off" });
    input.oninput = () => send({ kind: "fieldText", text: input.value });
    input.onpointerdown = () => send({ kind: "field" });
    return make("div", {}, make("span", {}, label), input);
  }

  #fillFields(dialog) {
    // What has been typed since this frame was made must not be undone by it.
    const isBehind = this.#explorer.state.events < this.#explorer.events;
    // A phone's keyboard would cover the rows or the choices, so it waits for a tap on the field.
    const isAllText = !this.#explorer.state.rows && dialog.fields.every((field) => "text" in field);
    const takesFocus = this.#explorer.hasFocus && (isAllText || !IS_TOUCH);
    dialog.fields.forEach((field, index) => {
      const element = this.#fields.children[index];
      const inputs = element.querySelectorAll("input, textarea");
      element.classList.toggle("focus", index === dialog.focus);
      if (isBehind) return;
      const isText = "text" in field;
      const isNew = isText && inputs[0].value !== field.text;
      if (isNew) inputs[0].value = field.text;
      if (!isText) inputs.forEach((input, option) => (input.checked = field.isOn ?? option === field.chosen));
      if (index === dialog.focus && takesFocus) inputs[field.chosen ?? 0].focus({ preventScroll: true });
      // `select` would take the focus as well.
      if (isNew && field.isSelected) inputs[0].setSelectionRange(0, field.text.length);
    });
  }
}

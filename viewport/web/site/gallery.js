// A dialog's rows as a page of pictures.

import { button, make, resize } from "./dom.js";
import { IS_TOUCH } from "./screen.js";

const SIDE = 160;

export const makePicture = () => make("canvas", { width: SIDE, height: SIDE });

/** Draws `squares`, which holds the left, the top, the side and the colour of each. */
export function paint(canvas, squares = []) {
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, SIDE, SIDE);
  for (let at = 0; at < squares.length; at += 4) {
    context.fillStyle = `#${squares[at + 3].toString(16).padStart(6, "0")}`;
    context.fillRect(squares[at], squares[at + 1], squares[at + 2], squares[at + 2]);
  }
}

export class Gallery {
  element = make("div", { className: "gallery", role: "listbox" });
  #previous = button({ onclick: () => this.#explorer.send({ kind: "page", pages: -1 }) }, "Previous");
  #next = button({ onclick: () => this.#explorer.send({ kind: "page", pages: 1 }) }, "More");
  #count = make("span");
  pager = make("div", { className: "pager buttons" }, this.#previous, this.#next, this.#count);
  #explorer;
  #showNote;

  /** `showNote` gets the note of the row under the pointer, or nothing when the pointer leaves. */
  constructor(explorer, showNote) {
    this.#explorer = explorer;
    this.#showNote = showNote;
  }

  update({ page, chosen, verb }, rows, pictures) {
    this.element.hidden = this.pager.hidden = !page;
    if (!page) return;
    this.element.style.setProperty("--columns", page.columns);
    this.#previous.disabled = page.start === 0;
    this.#next.disabled = page.end === page.count;
    this.#count.textContent = page.count > 0 ? `${page.start + 1} to ${page.end} of ${page.count}` : "";
    resize(this.element, rows.length, (place) => this.#tile(place)).forEach((tile, place) => {
      const [label, detail] = rows[place];
      const [open, corner] = tile.children;
      const [canvas, ...lines] = open.children;
      open.ariaSelected = page.start + place === chosen;
      [lines[0].textContent, lines[1].textContent, corner.textContent] = [label, detail, verb];
      paint(canvas, pictures[place]);
    });
  }

  #tile(place) {
    const act = (kind) => () => {
      this.#explorer.send({ kind: "row", row: this.#explorer.state.dialog.page.start + place });
      // A finger cannot point to read a note, so its tap only chooses.
      if (!IS_TOUCH) this.#explorer.send({ kind });
    };
    const open = button({ role: "option", onclick: act("second") }, makePicture(), make("span"), make("small"));
    const onpointerenter = () => this.#showNote(this.#explorer.state.rows?.[place]?.[2]);
    const onpointerleave = () => this.#showNote();
    return make(
      "div",
      { onpointerenter, onpointerleave },
      open,
      button({ className: "corner", onclick: act("accept") }),
    );
  }
}

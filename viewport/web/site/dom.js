/** An element with these properties and children. A string among those is always text. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A button that leaves the focus where it is, so that the keys stay with the explorer. */
export function button(properties, ...children) {
  const keepFocus = (event) => event.preventDefault();
  return make("button", { type: "button", tabIndex: -1, onmousedown: keepFocus, ...properties }, ...children);
}

/** Marks one of the rows of `list`, or none, and scrolls the list alone to show it. */
export function choose(list, chosen) {
  [...list.children].forEach((row, index) => (row.ariaSelected = index === chosen));
  const row = list.children[chosen];
  if (row) {
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop);
  }
}

/**
 * Gives `parent` so many children, and returns them. Those that it has stay, since a click is lost if its element
 * is replaced while it is pressed.
 */
export function resize(parent, count, makeChild) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(makeChild(parent.children.length));
  return [...parent.children];
}

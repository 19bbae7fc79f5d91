// As much of Playwright's `Page` and `Locator` as the tests use, over WebDriver.

import { until } from "../until.js";

/** WebDriver's code for each key that is not a character. */
const KEYS = {
  ...{ Tab: 4, Enter: 6, Shift: 8, Control: 9, Alt: 0xa, Escape: 0xc, Space: 0xd, PageUp: 0xe, PageDown: 0xf },
  ...{ ArrowLeft: 0x12, ArrowUp: 0x13, ArrowRight: 0x14, ArrowDown: 0x15, F2: 0x32, F5: 0x35, F6: 0x36, F9: 0x39 },
};
const SHIFTED = /[A-Z~!@#$%^&*()_+{}|:"<>?]/;
const BUTTONS = { left: 0, middle: 1 };

/** A key's name, after any modifiers and plus signs. */
function strokeOf(chord) {
  const names = chord.split(/\+(?=.)/);
  if (names.length === 1 && chord.length === 1 && SHIFTED.test(chord)) names.unshift("Shift");
  const values = names.map((name) => (name in KEYS ? String.fromCharCode(0xe000 + KEYS[name]) : name));
  const all = (type) => values.map((value) => ({ type, value }));
  return [...all("keyDown"), ...all("keyUp").reverse()];
}

/** Runs in the page, and follows `steps` from the document to some elements. */
function find(steps) {
  const ROLES = { button: "button", textbox: "input[type=text], textarea", radio: "[type=radio]" };
  const within = (parent) =>
    [...(parent.shadowRoot ?? parent).querySelectorAll("*")].flatMap((it) => [
      it,
      ...(it.shadowRoot ? within(it) : []),
    ]);
  const tidy = (text) => text.replace(/\s+/g, " ").trim();
  const words = (it) => (it.nodeType === Node.TEXT_NODE ? it.data : [...it.childNodes].map(words).join(" "));
  const nameOf = (it) => it.ariaLabel ?? words(it.labels?.[0] ?? it);
  const follow = (elements, { css, role, name, pattern, exact, nth }) => {
    if (nth !== undefined) return elements.slice(nth).slice(0, 1);
    const all = elements.flatMap(within);
    const says = (text) => {
      if (pattern) return new RegExp(pattern).test(tidy(text));
      return exact
        ? tidy(text) === name
        : tidy(text)
            .toLowerCase()
            .includes(tidy(name ?? "").toLowerCase());
    };
    if (css) return all.filter((it) => it.matches(css));
    if (role === "label") return all.filter((it) => it.matches("input, textarea") && says(nameOf(it)));
    const isShown = (it) => it.getClientRects().length > 0;
    const hasRole = (it) => (it.role ? it.role === role : role in ROLES && it.matches(ROLES[role]));
    if (role) return all.filter((it) => hasRole(it) && isShown(it) && says(nameOf(it)));
    return all.filter((it) => says(it.textContent) && ![...it.children].some((child) => says(child.textContent)));
  };
  return steps.reduce(follow, [document]);
}

class Locator {
  #steps;

  constructor(page, steps) {
    this.page = page;
    this.#steps = steps;
  }

  #then(step) {
    const pattern = step.name instanceof RegExp ? step.name.source : undefined;
    return new Locator(this.page, [...this.#steps, { ...step, pattern }]);
  }

  locator = (css) => this.#then({ css });
  nth = (nth) => this.#then({ nth });
  first = () => this.nth(0);
  getByRole = (role, options) => this.#then({ role, ...options });
  getByText = (name, options) => this.#then({ name, ...options });
  getByLabel = (name) => this.#then({ role: "label", name });

  evaluateAll(action, argument) {
    return this.page.evaluate(`([steps, it]) => (${action})((${find})(steps), it)`, [this.#steps, argument]);
  }

  /** It waits for there to be an element. */
  async evaluate(action, argument) {
    const onFirst = `async ([first], it) => first && [await (${action})(first, it)]`;
    const complaint = () => `there is no ${JSON.stringify(this.#steps)}`;
    return (await until(() => this.evaluateAll(onFirst, argument), complaint))[0];
  }

  count = () => this.evaluateAll((all) => all.length);
  allTextContents = () => this.evaluateAll((all) => all.map((it) => it.textContent));
  textContent = () => this.evaluate((it) => it.textContent);
  inputValue = () => this.evaluate((it) => it.value);
  isChecked = () => this.evaluate((it) => it.checked);
  focus = () => this.evaluate((it) => it.focus());
  boundingBox = () => this.evaluate((it) => it.getBoundingClientRect().toJSON());

  waitFor() {
    const isShown = () => this.evaluateAll((all) => all.some((it) => it.getClientRects().length > 0));
    return until(isShown, () => `${JSON.stringify(this.#steps)} is not shown`);
  }

  scrollIntoViewIfNeeded = () => this.evaluate((it) => it.scrollIntoView({ block: "nearest", inline: "nearest" }));

  async hover() {
    const middleIfOnTop = (element) => {
      element.scrollIntoView({ block: "nearest", inline: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      const middle = [x + width / 2, y + height / 2];
      return element.contains(element.getRootNode().elementFromPoint(...middle)) && middle;
    };
    const complaint = () => `${JSON.stringify(this.#steps)} is hidden`;
    await this.page.mouse.move(...(await until(() => this.evaluate(middleIfOnTop), complaint)));
  }

  async click({ button } = {}) {
    await this.hover();
    await this.page.mouse.down({ button });
    await this.page.mouse.up({ button });
  }

  tap = () => this.click();

  async fill(text) {
    await this.waitFor();
    await this.evaluate((it, text) => ((it.value = text), it.dispatchEvent(new Event("input"))), text);
  }
}

export class Page extends Locator {
  #browser;

  constructor(browser, handle) {
    super(undefined, []);
    [this.page, this.#browser, this.handle] = [this, browser, handle];
  }

  #send(command, parameters) {
    return this.#browser.send(this.handle, command, parameters);
  }

  goto = (url) => this.#send("go", { url });
  reload = () => this.#send("reload");
  close = () => this.#send("close");
  title = () => this.evaluate(() => document.title);

  async evaluate(action, argument) {
    const script = `const [json, done] = arguments;
      (async () => (${action})(JSON.parse(json)))()
        .then((value) => ({ value }), (error) => ({ error: String(error) }))
        .then((outcome) => done(JSON.stringify(outcome)));`;
    const { value, error } = JSON.parse(await this.#send("run", { script, args: [JSON.stringify(argument ?? null)] }));
    if (error) throw new Error(error);
    return value;
  }

  #act(type, ...actions) {
    return this.#send("act", { actions: [{ type, id: type, actions }] });
  }

  keyboard = {
    press: (chord) => this.#act("key", ...strokeOf(chord)),
    type: (text) => this.#act("key", ...[...text].flatMap(strokeOf)),
  };

  mouse = {
    move: (x, y) => this.#act("pointer", { type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 }),
    down: ({ button = "left" } = {}) => this.#act("pointer", { type: "pointerDown", button: BUTTONS[button] }),
    up: ({ button = "left" } = {}) => this.#act("pointer", { type: "pointerUp", button: BUTTONS[button] }),
  };
}

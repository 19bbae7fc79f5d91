// Which keys are the explorer's. It takes them only while it has the focus.

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);

function strokeOf(event) {
  const stroke = {
    key: event.key,
    code: event.code,
    ctrl: IS_APPLE ? event.metaKey || event.ctrlKey : event.ctrlKey,
    alt: event.altKey,
    shift: event.shiftKey,
    repeat: event.repeat,
  };
  const letter = /^Key(.)$/.exec(event.code)?.[1];
  const isAscii = /^[ -~]$/.test(event.key);
  const isSymbol = [...event.key].length === 1;
  if (letter && stroke.ctrl !== stroke.alt && !isAscii) {
    // Another alphabet, or what Option types on a Mac.
    stroke.key = letter;
  } else if (isSymbol && (event.getModifierState("AltGraph") || (IS_APPLE && isAscii && !stroke.ctrl))) {
    // These are how many layouts type @, [ and ~. Firefox calls a Mac's Option AltGraph, even with an arrow.
    stroke.ctrl = stroke.alt = false;
  }
  return stroke;
}

/** As the worker spells the chords that are bound. */
function chordOf({ key, ctrl, alt, shift }) {
  const name = key.length === 1 ? key.toLowerCase() : key;
  return `${ctrl ? "Ctrl+" : ""}${alt ? "Alt+" : ""}${shift ? "Shift+" : ""}${name}`;
}

function isForTheBrowser(stroke, explorer, dialog) {
  const chord = chordOf(stroke);
  // The paste event has the text, and Tab must lead out of an explorer that is part of a page.
  if (chord === "Ctrl+v" || (stroke.key === "Tab" && !explorer.isPage && !explorer.state.dialog)) {
    return true;
  }
  // The text of a dialog can be selected and copied.
  if (chord === "Ctrl+c" && dialog.isSurelyOpen) return true;
  const isPlain = !stroke.ctrl && !stroke.alt && !/^F\d/.test(stroke.key);
  const { chords = {}, ownChords = [] } = explorer.state;
  return !isPlain && !(chord in chords) && !ownChords.includes(chord);
}

export function listenForKeys(explorer, dialog, transfers) {
  explorer.addEventListener("keydown", (event) => {
    if (event.isComposing || event.key === "Unidentified" || (event.metaKey && !IS_APPLE)) return;
    const stroke = strokeOf(event);
    if (dialog.editsByItself(event, stroke) || isForTheBrowser(stroke, explorer, dialog)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!dialog.isSurelyOpen) transfers.expect(explorer.state.chords?.[chordOf(stroke)]);
    explorer.send({ kind: "key", isDown: true, ...stroke });
    dialog.noteKey();
  });
  explorer.addEventListener("keyup", (event) => {
    if (event.key.startsWith("Arrow")) explorer.send({ kind: "key", isDown: false, ...strokeOf(event) });
  });
  explorer.addEventListener("blur", () => explorer.send({ kind: "blur" }));
}

// Runs the program. Events, frames and tasks take turns on this one thread. A helper only obeys its orders.

/** Where a task cannot pause, it is stopped after so many milliseconds. */
const MAX_TASK = 10_000;
const CAN_PAUSE = "Suspending" in WebAssembly;

let program;
let work;
let isHelper = false;
let rests = false;
let timer;
let isTurnDue = false;
let taskStart = 0;
/** What resumes each task that has paused. They share one stack, so only the last may go on. */
const paused = [];
let didResume = false;
/** Events that have come before the program. */
let early = [];

// A timer of no length would wait four milliseconds.
const soon = new MessageChannel();
soon.port1.onmessage = () => {
  isTurnDue = false;
  guarded(turn);
};

function turnSoon() {
  if (!isTurnDue && !isHelper) soon.port2.postMessage(null);
  isTurnDue = true;
}

function turn() {
  clearTimeout(timer);
  if (rests) return;
  const wait = program.tick();
  const hasWork = program.has_work();
  if (!hasWork && paused.length === 0) {
    if (Number.isFinite(wait)) timer = setTimeout(turnSoon, Math.ceil(wait));
    return;
  }
  didResume = paused.length > 0 && !(hasWork && didResume);
  if (didResume) {
    paused.pop()(true);
  } else {
    taskStart = performance.now();
    work()?.catch(fail);
  }
  turnSoon();
}

function bytesAt(address, length) {
  return new Uint8Array(program.memory.buffer, address >>> 0, length);
}

function send(json, jsonLength, address, length) {
  const message = JSON.parse(new TextDecoder().decode(bytesAt(json, jsonLength)));
  const bytes = bytesAt(address, length).slice().buffer;
  postMessage({ message, bytes }, [bytes]);
}

/** Half of a surrogate pair is not text to the program. */
const wellFormed = (_, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value);

function receive({ event, bytes = new ArrayBuffer(0) }) {
  const json = new TextEncoder().encode(JSON.stringify(event, wellFormed));
  const length = json.length + bytes.byteLength;
  const inbox = bytesAt(program.inbox(length), length);
  inbox.set(json);
  inbox.set(new Uint8Array(bytes), json.length);
  (isHelper ? program.help : program.receive)(json.length);
}

/** A panic has given its own words by now. What else stops the program is a want of memory. */
function fail(error) {
  console.error(error);
  rests = true;
  const text = "coordlife has run out of memory. Reload the page to continue from the last backup.";
  postMessage({ message: { kind: "failure", text } });
}

function guarded(action) {
  try {
    action();
  } catch (error) {
    fail(error);
  }
}

async function start(data) {
  isHelper = data.isHelper;
  const pause =
    CAN_PAUSE && !isHelper
      ? new WebAssembly.Suspending(() => new Promise((resume) => paused.push(resume)))
      : () => isHelper || performance.now() < taskStart + MAX_TASK;
  const imports = { worker: { send, pause, now: () => performance.now(), milliseconds_since_1970: Date.now } };
  program = (await WebAssembly.instantiate(data.module, imports)).exports;
  work = CAN_PAUSE ? WebAssembly.promising(program.work) : program.work;
  [data, ...early].forEach(receive);
  early = undefined;
  turnSoon();
}

onmessage = ({ data }) => {
  if (data.module) return start(data).catch(fail);
  if ("rests" in data) rests = data.rests;
  else if (early) early.push(data);
  else guarded(() => receive(data));
  if (!early) turnSoon();
};

import assert from "node:assert/strict";

const PATIENCE = 30_000;

/** Waits for `isSo` to give something, and returns that. */
export async function until(isSo, complaint = () => String(isSo)) {
  const end = Date.now() + PATIENCE;
  for (;;) {
    const value = await isSo();
    if (value) return value;
    if (Date.now() > end) assert.fail(await complaint());
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

// The program, and the workers that run it.

/** The smallest module that has a vector type. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

export const beside = (name) => new URL(name, import.meta.url);

let program;

/** All the explorers of a page share it. */
export const compiled = () => (program ??= compile());

async function compile() {
  if (!globalThis.WebAssembly?.validate(new Uint8Array(SIMD_PROBE))) {
    throw new Error("coordlife needs a browser with WebAssembly SIMD, which this one does not support.");
  }
  const response = await fetch(beside("coordlife.wasm"));
  if (!response.ok) throw new Error(`coordlife.wasm could not be loaded: ${response.status}.`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** A worker must be of the page's own origin, but it may import from another. */
export function startWorker() {
  const script = beside("worker.js");
  const importer = () => new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" });
  return new Worker(script.origin === location.origin ? script : URL.createObjectURL(importer()), { type: "module" });
}

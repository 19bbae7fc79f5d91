// The one script that a page needs for <coord-life>. It works as a classic script or as a module.

// A classic script from another origin has no base for its imports, and a module has no `currentScript`.
import(document.currentScript ? new URL("element.js", document.currentScript.src).href : "./element.js").catch(() => {
  const text =
    location.protocol === "file:"
      ? "coordlife cannot run from a file. Serve its folder, as with: python3 -m http.server"
      : "coordlife could not be loaded. If it is on another site, that site must send Access-Control-Allow-Origin.";
  class Failure extends HTMLElement {
    constructor() {
      super();
      const alert = Object.assign(document.createElement("p"), { role: "alert", textContent: text });
      this.attachShadow({ mode: "open" }).append(alert);
    }
  }
  if (!customElements.get("coord-life")) customElements.define("coord-life", Failure);
});

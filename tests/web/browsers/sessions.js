// A WebDriver session in Firefox or WebKitGTK, on an X server of its own. Playwright drives only its own builds
// of those engines.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "../until.js";

/** Each command's name in Firefox's Marionette, and its method and path in HTTP. */
const COMMANDS = {
  go: ["Navigate", "POST", "url"],
  reload: ["Refresh", "POST", "refresh"],
  run: ["ExecuteAsyncScript", "POST", "execute/async"],
  act: ["PerformActions", "POST", "actions"],
  windows: ["GetWindowHandles", "GET", "window/handles"],
  open: ["NewWindow", "POST", "window/new"],
  switch: ["SwitchToWindow", "POST", "window"],
  resize: ["SetWindowRect", "POST", "window/rect"],
  close: ["CloseWindow", "DELETE", "window"],
};

class Session {
  #programs = [];

  async startDisplay() {
    this.home = mkdtempSync(join(tmpdir(), "coordlife-"));
    const server = this.spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24"], "pipe");
    const display = `:${String(await once(server.stdout, "data")).trim()}`;
    this.env = { PATH: process.env.PATH, HOME: this.home, DISPLAY: display, LANG: "C.UTF-8", NO_AT_BRIDGE: "1" };
    this.spawn("openbox", []);
  }

  spawn(program, args, output = "ignore") {
    const child = spawn(program, args, { env: this.env, stdio: ["ignore", output, "ignore"] });
    this.#programs.unshift(child);
    return child;
  }

  async stop() {
    for (const child of this.#programs) {
      if (child.kill()) await once(child, "exit");
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }
}

export class FirefoxSession extends Session {
  #socket;
  #waiting = [];

  async start() {
    await this.startDisplay();
    const preferences = { "marionette.port": 0, "network.proxy.type": 0, "dom.w3c_touch_events.enabled": 1 };
    const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${value});\n`);
    writeFileSync(join(this.home, "user.js"), lines.join(""));
    this.spawn("firefox-esr", ["--marionette", "--no-remote", "--profile", this.home]);
    const port = await until(() => readFile(join(this.home, "MarionetteActivePort")).then(Number, () => 0));
    this.#socket = connect(port, "127.0.0.1");
    // The first message is a greeting.
    await new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.#listen();
    });
    await this.#call("NewSession", {});
  }

  /** A message is its length, a colon, and JSON. */
  #listen() {
    let unread = Buffer.alloc(0);
    this.#socket.on("error", () => {});
    this.#socket.on("data", (bytes) => {
      unread = Buffer.concat([unread, bytes]);
      for (let colon; (colon = unread.indexOf(":")) > 0;) {
        const end = colon + 1 + Number(unread.subarray(0, colon));
        if (unread.length < end) return;
        this.#waiting.shift()(JSON.parse(unread.subarray(colon + 1, end)));
        unread = unread.subarray(end);
      }
    });
  }

  async #call(name, parameters) {
    const json = JSON.stringify([0, 0, `WebDriver:${name}`, parameters]);
    this.#socket.write(`${Buffer.byteLength(json)}:${json}`);
    const [, , error, result] = await new Promise((resolve) => this.#waiting.push(resolve));
    if (error) throw new Error(`${name}: ${error.message}`);
    return result && "value" in result ? result.value : result;
  }

  send(command, parameters = {}) {
    return this.#call(COMMANDS[command][0], parameters);
  }
}

export class WebKitSession extends Session {
  #address;

  async start() {
    await this.startDisplay();
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address();
    await once(server.close(), "close");
    this.spawn("WebKitWebDriver", [`--port=${port}`]);
    this.#address = `http://127.0.0.1:${port}`;
    await until(() => this.#call("GET", "status").catch(() => false));
    const { sessionId } = await this.#call("POST", "session", { capabilities: {} });
    this.#address += `/session/${sessionId}`;
  }

  async #call(method, path, parameters) {
    const body = method === "POST" ? JSON.stringify(parameters) : undefined;
    const { value } = await (
      await fetch(`${this.#address}/${path}`, { method, body, signal: AbortSignal.timeout(120_000) })
    ).json();
    if (value?.error === "invalid session id") throw new Error("WebKit has crashed");
    if (value?.error) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  send(command, parameters = {}) {
    return this.#call(...COMMANDS[command].slice(1), parameters);
  }
}

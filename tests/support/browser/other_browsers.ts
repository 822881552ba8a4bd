// Firefox by WebDriver BiDi, and WebKitGTK by WebDriver, behind one small interface.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";

export interface OtherBrowser extends AsyncDisposable {
  go(url: string): Promise<unknown>;
  /** The value of an expression, once awaited and passed through JSON. */
  // deno-lint-ignore no-explicit-any
  evaluate(expression: string): Promise<any>;
  /** Real input, as WebDriver's actions describe it. */
  act(source: object): Promise<unknown>;
  /** The window, as a PNG file. */
  screenshot(): Promise<Uint8Array>;
}

const [WIDTH, HEIGHT] = [900, 640];
/** A browser that says nothing for this long has hung. */
const PATIENCE_MS = 3 * Number(Deno.env.get("PAGE_TIMEOUT") ?? 30_000);

/** The browser has stopped answering. */
export class Hang extends Error {}

export async function until<T>(check: () => Promise<T>, what: string): Promise<NonNullable<T>> {
  for (const end = Date.now() + PATIENCE_MS;;) {
    const found = await check();
    if (found) return found;
    assert.ok(Date.now() < end, `Gave up waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

const asJson = (expression: string) =>
  `(async () => JSON.stringify({ value: await (${expression}) }))()
    .catch((error) => JSON.stringify({ error: error + "\\n" + error?.stack }))`;

function fromJson(text: string) {
  const { value, error } = JSON.parse(text);
  if (error) throw new Error(`In the page: ${error}`);
  return value;
}

/** Starts programs with a home of their own. Disposing of it ends them, and removes that. */
async function openSession() {
  const stack = new AsyncDisposableStack(), home = await Deno.makeTempDir();
  // A browser's helpers may still be writing there as they end.
  stack.defer(async () =>
    void await until(
      () => Deno.remove(home, { recursive: true }).then(() => true, () => false),
      home,
    )
  );
  function start(command: string, args: string[], more: Record<string, string> = {}) {
    const env = {
      PATH: Deno.env.get("PATH")!,
      HOME: home,
      TMPDIR: home,
      XDG_RUNTIME_DIR: home,
      ...more,
    };
    const child = new Deno.Command(command, {
      args,
      env,
      clearEnv: true,
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
    })
      .spawn();
    let printed = "", ended = false;
    const status = child.status.then(() => ended = true), reading = new AbortController();
    const drained = [child.stdout, child.stderr].map((stream) =>
      stream.pipeTo(
        new WritableStream({ write: (chunk) => void (printed += new TextDecoder().decode(chunk)) }),
        reading,
      ).catch(() => {})
    );
    stack.defer(async () => {
      if (!ended) child.kill();
      const timer = setTimeout(() => child.kill("SIGKILL"), 10_000);
      await status;
      clearTimeout(timer);
      reading.abort();
      await Promise.all(drained);
    });
    /** Waits for the program to print something. */
    return (pattern: RegExp) =>
      until(() => {
        assert.ok(!ended, `${command} has ended: ${printed}`);
        return Promise.resolve(printed.match(pattern)?.[0]);
      }, `${command} to start`);
  }
  return { stack, home, start };
}

/** It looks up no name, so it reaches no other machine, and is told not to try. */
const FIREFOX_OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.manage-offline-status": false,
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.update.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
};

export async function launchFirefox({ webgpu }: { webgpu: boolean }): Promise<OtherBrowser> {
  const session = await openSession(), { home, start } = session;
  await using stack = session.stack;
  const preferences = {
    ...FIREFOX_OFFLINE,
    "dom.webgpu.enabled": webgpu,
    "gfx.webgpu.ignore-blocklist": true,
    "dom.max_script_run_time": 0,
  };
  await Deno.writeTextFile(
    join(home, "user.js"),
    Object.entries(preferences).map(([name, to]) =>
      `user_pref("${name}", ${JSON.stringify(to)});\n`
    ).join(""),
  );
  const args = ["--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0"];
  const printed = start(Deno.env.get("FIREFOX") ?? "firefox-esr", args);
  const socket = new WebSocket(`${await printed(/ws:\/\/\S+(?=\s)/)}/session`);
  const closed = new Promise((resolve) => socket.onclose = resolve);
  stack.defer(async () => (socket.close(), void await closed));
  await Promise.race([closed, new Promise((resolve) => socket.onopen = resolve)]);

  let calls = 0;
  // deno-lint-ignore no-explicit-any
  async function call(method: string, params: object): Promise<any> {
    const id = ++calls, done = new AbortController();
    let timer;
    try {
      return await new Promise((resolve, reject) => {
        timer = setTimeout(
          () => reject(new Hang(`No answer to ${method} ${JSON.stringify(params)}`)),
          PATIENCE_MS,
        );
        socket.addEventListener("message", ({ data }) => {
          const answer = JSON.parse(data);
          if (answer.id !== id) return;
          if (answer.error) reject(new Error(`${method}: ${answer.message}`));
          else resolve(answer.result);
        }, done);
        socket.send(JSON.stringify({ id, method, params }));
      });
    } finally {
      clearTimeout(timer);
      done.abort();
    }
  }
  await call("session.new", { capabilities: {} });
  const { context } = await call("browsingContext.create", { type: "tab" });
  await call("browsingContext.setViewport", {
    context,
    viewport: { width: WIDTH, height: HEIGHT },
  });
  const kept = stack.move();
  return {
    go: (url) => call("browsingContext.navigate", { context, url, wait: "complete" }),
    async evaluate(expression) {
      const asked = { expression: asJson(expression), target: { context }, awaitPromise: true };
      const { result, exceptionDetails } = await call("script.evaluate", asked);
      assert.ok(result, exceptionDetails?.text);
      return fromJson(result.value);
    },
    act: (source) => call("input.performActions", { context, actions: [source] }),
    screenshot: async () =>
      Buffer.from((await call("browsingContext.captureScreenshot", { context })).data, "base64"),
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
}

export async function launchWebKit(): Promise<OtherBrowser> {
  const session = await openSession(), { start } = session;
  await using stack = session.stack;
  const screen = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x960x24"];
  const display = await start("Xvfb", screen)(/^\d+(?=\n)/m);
  // The driver cannot choose a port itself.
  const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 }), { port } = probe.addr;
  probe.close();
  start("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], {
    DISPLAY: `:${display}`,
    NO_AT_BRIDGE: "1",
    GSETTINGS_BACKEND: "memory",
  });

  let base = `http://127.0.0.1:${port}`;
  async function call(method: string, path: string, body?: object) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(base + path, { method, body: JSON.stringify(body), signal });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error}: ${value?.message}`);
    return value;
  }
  await until(() => call("GET", "/status").catch(() => false), "WebKitWebDriver to start");
  // Left to itself, the driver starts its own MiniBrowser.
  const capabilities = { alwaysMatch: { timeouts: { script: PATIENCE_MS } } };
  base += `/session/${(await call("POST", "/session", { capabilities })).sessionId}`;
  stack.defer(() => call("DELETE", "").catch(() => {}));
  await call("POST", "/window/rect", { width: WIDTH, height: HEIGHT + 40 });
  const kept = stack.move();
  return {
    go: (url) => call("POST", "/url", { url }),
    evaluate: async (expression) =>
      fromJson(
        await call("POST", "/execute/sync", { script: `return ${asJson(expression)}`, args: [] }),
      ),
    act: (source) => call("POST", "/actions", { actions: [source] }),
    screenshot: async () => Buffer.from(await call("GET", "/screenshot"), "base64"),
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
}

import assert from "node:assert/strict";
import { runCommands } from "../../src/tools/command.ts";
import { devCommand } from "../../src/tools/dev_command.ts";
import { addressesOf, answersTo, hostOf } from "../../src/tools/dev_hosts.ts";

Deno.test("--host takes a value or none, and never the entry", async () => {
  const cases = {
    "a.ts": ["a.ts", "127.0.0.1"],
    "a.ts --host": ["a.ts", "0.0.0.0"],
    "--host a.ts": ["a.ts", "0.0.0.0"],
    "--host src\\a": ["src\\a", "0.0.0.0"],
    "--host --port 0": ["", "0.0.0.0"],
    "--host desk.local a.ts": ["a.ts", "desk.local"],
    "--host=[::1]": ["", "::1"],
  };
  for (const [line, expected] of Object.entries(cases)) {
    let got;
    await runCommands({
      dev: {
        ...devCommand(""),
        run: (args) => Promise.resolve(void (got = [args.subject, hostOf(args.text("host"))])),
      },
    }, ["dev", ...line.split(" ")]);
    assert.deepEqual(got, expected, line);
  }
  assert.throws(() => hostOf("127.0.0.2:80"), /with no port/);
});

Deno.test("dev answers to addresses and to the name that it was given, but to no other name", () => {
  const asked = ["localhost", "127.0.0.1", "192.168.1.5", "[::1]", "desk.local", "1.2.3.4.example"];
  const answered = (host: string) => asked.filter((name) => answersTo(host, name));
  assert.deepEqual(answered("127.0.0.1"), asked.slice(0, 2));
  assert.deepEqual(answered("0.0.0.0"), asked.slice(0, 4));
  assert.deepEqual(answered("Desk.local"), asked.slice(0, 5));
});

Deno.test("on every address, dev lists those that a phone can open", () => {
  const interfaces = () =>
    ["127.0.0.1", "fe80::1", "169.254.3.4", "192.168.1.5"].map((address) => ({
      address,
      family: address.includes(":") ? "IPv6" : "IPv4",
    }));
  assert.deepEqual(addressesOf("0.0.0.0", 81, interfaces), [
    "http://127.0.0.1:81/",
    "http://192.168.1.5:81/",
  ]);
  assert.deepEqual(addressesOf("::1", 81, interfaces), ["http://[::1]:81/"]);
});

import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { dirname, extname, join } from "node:path";
import { deno, folder } from "./project.ts";

type Files = Record<string, string | Uint8Array | object>;

const bytesOf = (content: Files[string]) =>
  Buffer.from(
    typeof content === "string" || content instanceof Uint8Array
      ? content as string
      : JSON.stringify(content),
  );

/** A temporary folder of files, which may be in subfolders. An object is written as JSON. */
export async function tree(files: Files) {
  const dir = await folder();
  async function put(more: Files) {
    for (const [name, content] of Object.entries(more)) {
      await Deno.mkdir(dirname(dir.file(name)), { recursive: true });
      await Deno.writeFile(dir.file(name), bytesOf(content));
    }
  }
  await put(files);
  return { ...dir, put };
}

const TYPES: Record<string, string> = {
  "": "application/typescript",
  ".ts": "application/typescript",
  ".js": "text/javascript",
  ".json": "application/json",
};

/** A web server, a JSR registry, and an npm registry for the scope `@fix`, all on loopback. */
export function startRegistry() {
  const served = new Map<string, Buffer | URL>(), versions = new Map<string, object>();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const name = decodeURIComponent(new URL(request.url).pathname).slice(base.pathname.length);
    const found = served.get(name);
    if (!found) return new Response("Not found", { status: 404 });
    if (found instanceof URL) return Response.redirect(found);
    const headers = { "content-type": TYPES[extname(name)] ?? "application/octet-stream" };
    return new Response(new Uint8Array(found), { headers });
  });
  // A path of its own, since Deno's cache may hold what an earlier server had on this port.
  const { port } = server.addr, base = new URL(`http://127.0.0.1:${port}/${crypto.randomUUID()}/`);
  function serve(files: Files, prefix = "") {
    for (const [name, content] of Object.entries(files)) {
      served.set(prefix + name, content instanceof URL ? content : bytesOf(content));
    }
  }
  const addVersion = (name: string, version: string, details: object) =>
    versions.set(name, { ...versions.get(name), [version]: details }).get(name);

  return {
    url: base.href,
    npmrc: `@fix:registry=${base}npm/\n`,
    env: { JSR_URL: `${base}jsr/` },
    serve,
    jsr(name: string, version: string, exports: object, files: Files) {
      const manifest = Object.fromEntries(
        Object.entries(files).map(([path, content]) => [`/${path}`, {
          size: bytesOf(content).length,
          checksum: `sha256-${createHash("sha256").update(bytesOf(content)).digest("hex")}`,
        }]),
      );
      serve(files, `jsr/${name}/${version}/`);
      serve({
        "meta.json": { versions: addVersion(`jsr:${name}`, version, {}) },
        [`${version}_meta.json`]: { exports, manifest },
      }, `jsr/${name}/`);
    },
    async npm(name: string, version: string, more: object, files: Files) {
      const manifest = { name, version, ...more }, path = `npm/${name}/-/${version}.tgz`;
      await using dir = await tree(Object.fromEntries(
        Object.entries({ ...files, "package.json": manifest })
          .map(([file, content]) => [`package/${file}`, content]),
      ));
      const args = ["-czf", "-", "package"];
      const { stdout } = await new Deno.Command("tar", { args, cwd: dir.path }).output();
      const integrity = `sha512-${createHash("sha512").update(stdout).digest("base64")}`;
      const dist = { tarball: base + path, integrity };
      serve({
        [path]: stdout,
        [`npm/${name}`]: {
          name,
          "dist-tags": { latest: version },
          versions: addVersion(name, version, { ...manifest, dist }),
        },
      });
    },
    async [Symbol.asyncDispose]() {
      await server.shutdown();
      const { npmCache, modulesCache } = JSON.parse((await deno(["info", "--json"])).out);
      for (
        const path of [
          join(npmCache, `127.0.0.1_${port}`),
          join(modulesCache, "http", `127.0.0.1_PORT${port}`),
        ]
      ) await Deno.remove(path, { recursive: true }).catch(() => {});
    },
  };
}

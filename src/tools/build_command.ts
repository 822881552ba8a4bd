import { Buffer } from "node:buffer";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { JSON_FLAG, printable, type Report, type Subcommand } from "./command.ts";
import { readFile } from "./disk.ts";
import { relayTag } from "./relay_tag.ts";
import type { Site } from "./site.ts";
import { writeSite } from "./site_folder.ts";

function reportSite(out: string, site: Site): Report {
  const files = [...site].map(([name, content]) => ({
    name,
    bytes: Buffer.byteLength(content),
    gzipped: gzipSync(content).length,
  }));
  const total = (size: "bytes" | "gzipped"): string =>
    `${(files.reduce((sum, file) => sum + file[size], 0) / 1000).toFixed(1)} kB`;
  const written = files.length === 1 ? join(out, files[0].name) : `${files.length} files to ${out}`;
  return {
    json: { out, files },
    text: `Wrote ${written}: ${total("bytes")}, or ${total("gzipped")} gzipped`,
  };
}

export function buildCommand(defaultEntry: string): Subcommand {
  return {
    summary: "Writes the arcade, or your game, as a static site.\n" +
      "ENTRY is as for dev. It replaces an earlier build, and touches no other file.",
    subject: "[ENTRY]",
    flags: {
      out: ["DIR", "the folder to write to; the default is dist"],
      "single-file": ["", "write only index.html, which plays from disk"],
      relay: ["ADDRESS", "the relay for online play; with none, the site offers none"],
      ...JSON_FLAG,
    },
    async run(args): Promise<Report> {
      const entry = args.subject || defaultEntry, out = args.text("out") ?? "dist";
      if (!out) throw new Error("--out needs a value: DIR");
      const tags = args.has("relay") ? relayTag(args.text("relay")!) : "";
      await readFile(entry);
      // Loaded here, because merely importing esbuild needs permissions that other commands do not.
      const { buildSite } = await import("./site.ts");
      const site = await buildSite(
        resolve(entry),
        args.has("single-file"),
        (report) => report && console.error("%s", printable(report)),
        tags,
      );
      await writeSite(out, site);
      return reportSite(out, site);
    },
  };
}

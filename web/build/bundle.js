// Puts the scripts, styles, fonts, card art and engine into one file. `cargo xtask web` builds the engine first.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { cardArt } from "./card-art.js";
import { notices } from "./notices.js";

const ENGINE = "generated/engine_bg.wasm";
const PAGE = "../dist/elmsley.html";
/** The oldest that work, as docs/web.md states. They decide which syntax is lowered and which styles get a prefix. */
const BROWSERS = ["chrome111", "edge111", "firefox121", "safari16.4", "ios16.4"];

/** @type {string[]} */
const inputs = [];

/** @type {(entry: string, define?: Record<string, string>) => Promise<string>} */
async function bundled(entry, define = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: BROWSERS,
    loader: { ".woff2": "dataurl" },
    define,
  });
  inputs.push(...Object.keys(metafile.inputs));
  return outputFiles[0]?.text.trim() ?? "";
}

/**
 * Compressed, and written in base 91 as `src/keep/packed.ts` reads it. Base 64 would make the page 7% larger.
 * @type {(data: Buffer | string) => string}
 */
function packed(data) {
  const bytes = gzipSync(data, { level: 9 });
  const padded = Buffer.concat([bytes, Buffer.alloc(3)]);
  const digits = Buffer.alloc(2 * Math.ceil((8 * bytes.length) / 13));
  for (let digit = 0, bit = 0; digit < digits.length; digit += 2, bit += 13) {
    const number = (padded.readUIntLE(bit >> 3, 3) >> (bit & 7)) & 0x1fff;
    digits.set([36 + Math.floor(number / 91), 36 + (number % 91)], digit);
  }
  return `${bytes.length} ${digits.toString("latin1").replaceAll("<", "#")}`;
}

if (!existsSync(ENGINE)) {
  console.error("error: the engine has not been built yet; run `cargo xtask web`");
  process.exit(1);
}

const script = await bundled("src/main.ts", {
  WORKER_SCRIPT: JSON.stringify(await bundled("src/engine/worker.ts")),
  ENGINE_HASH: JSON.stringify(createHash("sha256").update(readFileSync(ENGINE)).digest("hex").slice(0, 12)),
});
/** @type {Record<string, string>} */
const parts = {
  styles: `<style>${await bundled("src/styles/index.css")}</style>`,
  engine: packed(readFileSync(ENGINE)),
  art: packed(JSON.stringify(await cardArt())),
  script: `<script>${script}</script>`,
  hash: createHash("sha256").update(script).digest("base64"),
  notices: notices(inputs).replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
const page = readFileSync("src/page.html", "utf8").replace(/<!--(\w+)-->/g, (_, name) => parts[name] ?? "");

mkdirSync("../dist", { recursive: true });
writeFileSync(PAGE, page);
console.log(`Built dist/elmsley.html (${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB)`);

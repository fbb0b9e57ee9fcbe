// Puts the site together: node pack.mjs INTERFACE WORKERS OUT [--quick]
// INTERFACE and WORKERS are the folders that crates/bundle has filled. --quick, for tests,
// compresses less well.

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import zlib from "node:zlib";
import { ownersFiles } from "./owners-files.mjs";

/** @typedef {Map<string, Buffer>} Files By their paths, with forward slashes. */

const HERE = fileURLToPath(new URL(".", import.meta.url));
const ROOT = path.join(HERE, "../..");
const COMPRESSIBLE = /\.(html|css|js|wasm|svg|txt|webmanifest)$/;
const NOT_NEEDED_OFFLINE =
  /^(404\.html|preview\.png|privacy\.css|maskable-512\.png|icon-512\.png|weights\/)/;

/** @type {(name: string) => string} */
const source = (name) => fs.readFileSync(path.join(HERE, name), "utf8");
/** @type {(bytes: Buffer) => Buffer} */
const sha256 = (bytes) => createHash("sha256").update(bytes).digest();
/** @type {(bytes: Buffer) => string} */
const shortHash = (bytes) => sha256(bytes).toString("hex").slice(0, 12);

/**
 * @param {string} folder
 * @returns {Files}
 */
function readFolder(folder) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return new Map(
    files.map((name) => [name.replaceAll("\\", "/"), fs.readFileSync(path.join(folder, name))]),
  );
}

/**
 * @param {Files} files
 * @param {string} name
 * @returns {string}
 */
function take(files, name) {
  const file = files.get(name);
  if (!file) throw new Error(`${name} is missing`);
  files.delete(name);
  return file.toString();
}

/**
 * Without these, a first visit waits a round trip to learn what each script imports.
 * @returns {string}
 */
function preloads() {
  const imports = [...source("js/page.js").matchAll(/ from "\.\/(.+)";/g)].map(([, name]) => name);
  return [...imports, "load-parts.js"]
    .map((name) => `<link rel="modulepreload" href="{{folder}}/${name}" />`)
    .join("");
}

/** @type {(code: Files, pattern: RegExp) => string} A chunk is what a link and the rest share. */
const parts = (code, pattern) => [...code.keys()].filter((name) => pattern.test(name)).join(" ");

/** @type {(script: Buffer) => Buffer} Only those that have their lines to themselves. */
const withoutComments = (script) =>
  Buffer.from(
    String(script)
      .replace(/^ *(\/\/.*|\/\*\*((?!\*\/)[\s\S])*\*\/)\n/gm, "")
      .replace(/^ +/gm, ""),
  );

/**
 * The interface's own page, with the browser's additions.
 * @param {Files} code
 * @returns {string}
 */
function takePage(code) {
  code.set("styles.css", Buffer.from(take(code, "styles.css") + source("notices.css")));
  return take(code, "index.html")
    .replace(/<link rel="stylesheet"[^>]*>/, "")
    .replace(/<script defer[^>]*><\/script>/, source("head.html") + preloads())
    .replace("</body>", `${source("notices.html")}</body>`)
    .replace(/<!--.*?-->/gs, "")
    .replace(/\n\s+/g, "\n");
}

/**
 * Under its hash, so that an update which does not change it is not fetched again.
 * @param {Files} files
 * @param {string} name
 * @returns {{ name: string, path: string, bytes: number, hash: string }}
 */
function addWeights(files, name) {
  const file = fs.readFileSync(path.join(ROOT, "crates/coach", name));
  const place = `weights/${shortHash(file)}.bin`;
  files.set(place, file);
  return { name, path: place, bytes: file.length, hash: sha256(file).toString("base64") };
}

/**
 * @param {string} interfaceFolder
 * @param {string} workersFolder
 * @returns {Files}
 */
function assemble(interfaceFolder, workersFolder) {
  const { DOBBAR_SITE = "", DOBBAR_APPS = "" } = process.env;
  const scripts = [...readFolder(path.join(HERE, "js"))].filter(([name]) => name.endsWith(".js"));
  const code = new Map([...readFolder(interfaceFolder), ...readFolder(workersFolder), ...scripts]);
  for (const [name, bytes] of code) {
    if (name.endsWith(".js")) code.set(name, withoutComments(bytes));
  }
  const serviceWorker = take(code, "service-worker.js");
  const page = takePage(code)
    .replace("{{link}}", parts(code, /(chunk_\d+|_links)\.wasm$/))
    .replace("{{rest}}", parts(code, /(_pages|_rest)\.wasm$/))
    .replace("{{policy}}", source("policy.txt").trim())
    .replace("{{site}}", DOBBAR_SITE.replace(/([^/])$/, "$1/"));

  const files = readFolder(path.join(ROOT, "public/web"));
  const weights = ["weights.bin", "late.bin", "block-256.bin", "block-512.bin"].map((name) =>
    addWeights(files, name),
  );
  files.set("icon.svg", fs.readFileSync(path.join(ROOT, "src-tauri/icons/icon.svg")));

  const texts = Buffer.from(page + serviceWorker + DOBBAR_APPS);
  const version = shortHash(Buffer.concat([texts, ...code.values(), ...files.values()]));
  const constants = { VERSION: version, WEIGHTS: weights, APPS: DOBBAR_APPS.match(/\w+/g) ?? [] };
  const exported = Object.entries(constants).map(
    ([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`,
  );
  code.set("version.js", Buffer.from(exported.join("")));
  for (const [name, bytes] of code) files.set(`v/${version}/${name}`, bytes);
  for (const [name, text] of [
    ["index.html", page],
    ["privacy.css", take(files, "privacy.css")],
  ]) {
    files.set(name, Buffer.from(text.replaceAll("{{folder}}", `v/${version}`)));
  }

  const site = JSON.stringify({ version, files: offlineFiles(files) });
  files.set(
    "service-worker.js",
    Buffer.from(serviceWorker.replace('"{{site}}"', JSON.stringify(site))),
  );
  return files;
}

/**
 * Each with its integrity, so that a site that is half uploaded cannot be kept.
 * @param {Files} files
 * @returns {Record<string, string>}
 */
function offlineFiles(files) {
  const needed = [...files].filter(([name]) => !NOT_NEEDED_OFFLINE.test(name));
  const entries = needed.map(([name, bytes]) => [
    name === "index.html" ? "./" : name,
    `sha256-${sha256(bytes).toString("base64")}`,
  ]);
  return Object.fromEntries(entries);
}

const [interfaceFolder, workersFolder, out, flag] = process.argv.slice(2);
const files = assemble(interfaceFolder, workersFolder);
fs.rmSync(out, { recursive: true, force: true });
const [isQuick, quality] = [flag === "--quick", zlib.constants.BROTLI_PARAM_QUALITY];
for (const [name, bytes] of files) {
  const file = path.join(out, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, bytes);
  if (COMPRESSIBLE.test(name)) {
    fs.writeFileSync(
      `${file}.br`,
      zlib.brotliCompressSync(bytes, { params: { [quality]: isQuick ? 1 : 11 } }),
    );
    fs.writeFileSync(`${file}.gz`, zlib.gzipSync(bytes, { level: isQuick ? 1 : 9 }));
  }
}
// No compressed copies, which would hide an edit.
for (const [name, text] of Object.entries(ownersFiles(ROOT)))
  fs.writeFileSync(path.join(out, name), text);

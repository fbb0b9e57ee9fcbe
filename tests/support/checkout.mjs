// A throwaway copy of the checkout, for running its scripts with stand-ins for other programs.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { Profile, ROOT } from "./profile.mjs";

export const read = (name) => fs.readFileSync(path.join(ROOT, name), "utf8");
export const VERSION = read("Cargo.toml").match(/^version = "(.+)"$/m)[1];

export const xpath = (file, query) =>
  execFileSync("xmllint", ["--nonet", "--xpath", query, file], { encoding: "utf8" }).trim();

/** The locked crates, for one target or for all, each with the folder of its source. */
export function libraries(target) {
  const only = target ? [`--filter-platform=${target}`] : [];
  const command = ["metadata", "--frozen", "--all-features", "--format-version=1", ...only];
  const { packages } = JSON.parse(
    execFileSync("cargo", command, { cwd: ROOT, maxBuffer: 2 ** 28 }),
  );
  return packages.map((library) => ({ ...library, folder: path.dirname(library.manifest_path) }));
}

export function pngHeader(file) {
  const bytes = fs.readFileSync(file);
  return {
    width: bytes.readUInt32BE(16),
    height: bytes.readUInt32BE(20),
    isOpaque: bytes[25] === 2,
  };
}

export class Checkout {
  constructor() {
    this.home = new Profile().home;
    const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
    for (const name of String(execFileSync("git", listing, { cwd: ROOT })).split("\0")) {
      const file = path.join(ROOT, name);
      if (name && fs.existsSync(file)) fs.cpSync(file, this.path(name));
    }
  }

  path(name) {
    return path.join(this.home, "checkout", name);
  }

  list(folder) {
    return fs.existsSync(this.path(folder)) ? fs.readdirSync(this.path(folder)).sort() : [];
  }

  /** Each stand-in is the body of a shell function, which takes the place of that command. */
  run(command, { env = {}, standIns = {} } = {}) {
    const functions = Object.entries(standIns).map(
      ([name, body]) => `${name}() { ${body}\n}; export -f ${name}\n`,
    );
    return spawnSync("bash", ["-c", functions.join("") + command], {
      cwd: this.path("."),
      env: { ...process.env, ...env },
      encoding: "utf8",
    });
  }

  /** For `standIns`: a compiler that seems to have every target, so that none is installed. */
  rustcWithEveryTarget() {
    const targets = read("scripts/package-android") + read("scripts/package-ios");
    for (const target of [
      "wasm32-unknown-unknown",
      ...targets.match(/\w+-(linux|apple)-[\w-]+/g),
    ]) {
      fs.mkdirSync(path.join(this.home, "lib/rustlib", target), { recursive: true });
    }
    return `if [ "$1" = --print ]; then echo "${this.home}"; else command rustc "$@"; fi`;
  }
}

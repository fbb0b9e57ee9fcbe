// Prints the licence files of every library that ships, each text once.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { libraries, read } from "../support/checkout.mjs";
import { ROOT } from "../support/profile.mjs";

const INTRODUCTION = `Dobbar 2048, its server and its command line are built with the open-source Rust libraries below, unchanged. Each can be found, with its source, by its name and version in Rust's package registry.

Rust's standard library is under the Apache License 2.0, which is below. So are Kotlin, AndroidX, Material Components and Jackson, which the Android app also holds. The server holds SQLite, which is in the public domain.`;

function shipped() {
  const targets = read(".deny.toml")
    .match(/targets = \[(.*?)\]/s)[1]
    .match(/[\w-]+/g);
  const command = [
    "tree",
    "--frozen",
    "--workspace",
    "--exclude=dobbar-bundle",
    "--all-features",
    "--edges=normal,no-proc-macro",
    "--prefix=none",
  ];
  const tree = execFileSync("cargo", [...command, ...targets.map((it) => `--target=${it}`)], {
    cwd: ROOT,
    encoding: "utf8",
  });
  const names = new Set(tree.match(/^(?!dobbar)\S+ v\S+/gm));
  return libraries().filter(({ name, version }) => names.has(`${name} v${version}`));
}

function withoutFiles({ license, repository }) {
  const terms =
    "Where that text is not given here for another library, it is at https://spdx.org/licenses.";
  return `The licence is ${license}, and comes with no file. ${terms} The copyright is its authors'${repository ? `: see ${repository}` : ""}.`;
}

/** Where a library offers a choice that includes MIT, only that text is needed. */
function texts(library) {
  const { folder, license } = library;
  const files = fs.readdirSync(folder).filter((name) => /^(licen[cs]e|copying|notice)/i.test(name));
  const readable = files.filter(
    (name) => fs.statSync(path.join(folder, name)).isFile() && !name.endsWith(".spdx"),
  );
  const mit = license.includes("AND") ? [] : readable.filter((name) => /MIT/i.test(name));
  const found = (mit.length > 0 ? mit : readable)
    .sort()
    .map((name) => fs.readFileSync(path.join(folder, name), "utf8"));
  return found.length > 0 ? found : [withoutFiles(library)];
}

/** Lines are joined, so that they fit a phone, and so that texts which differ only in layout match. */
const tidy = (text) =>
  text
    .trim()
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.trim().replace(/\s+/g, " "))
    .join("\n\n");

const users = new Map();
for (const library of shipped()) {
  for (const text of texts(library).map(tidy)) {
    users.set(text, [...(users.get(text) ?? []), `${library.name} ${library.version}`]);
  }
}
const sections = [...users].map(([text, names]) => `${names.join(", ")}\n\n${text}`);
console.log([INTRODUCTION, ...sections].join("\n\n--------------------\n\n"));

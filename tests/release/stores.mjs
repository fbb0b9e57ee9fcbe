// What the stores and the law ask for: listings, AppStream data, a privacy page and licences.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { Checkout, pngHeader, read, VERSION } from "../support/checkout.mjs";
import { ROOT } from "../support/profile.mjs";

const checkout = new Checkout();

for (const language of ["en-US", "ne-NP"]) {
  test(`the listing in ${language} is within Google Play's limits`, () => {
    const folder = `fastlane/metadata/android/${language}`;
    const code = checkout.run(". scripts/setup && version_code").stdout.trim();
    const limits = {
      title: 30,
      short_description: 80,
      full_description: 4000,
      [`changelogs/${code}`]: 500,
    };
    for (const [name, most] of Object.entries(limits)) {
      const { length } = read(`${folder}/${name}.txt`).trim();
      assert.ok(length > 0 && length <= most, `${name} has ${length} characters`);
    }
    const picture = (name) => pngHeader(path.join(ROOT, folder, "images", name));
    assert.equal(picture("icon.png").width, 512);
    assert.deepEqual(picture("featureGraphic.png"), { width: 1024, height: 500, isOpaque: true });
    const shots = fs.readdirSync(path.join(ROOT, folder, "images/phoneScreenshots"));
    assert.ok(shots.length >= 4 && shots.length <= 8);
    for (const name of shots) {
      assert.deepEqual(picture(`phoneScreenshots/${name}`), {
        width: 1080,
        height: 1920,
        isOpaque: true,
      });
    }
  });
}

test("the App Store has pictures at its two required sizes", () => {
  const folder = path.join(ROOT, "fastlane/screenshots/en-US");
  const sizes = fs
    .readdirSync(folder)
    .map((name) => JSON.stringify(pngHeader(path.join(folder, name))));
  assert.deepEqual([...new Set(sizes)].map(JSON.parse), [
    { width: 2064, height: 2752, isOpaque: true },
    { width: 1320, height: 2868, isOpaque: true },
  ]);
});

test("F-Droid's recipe is for this version, and excuses exactly the files that its scanner refuses", () => {
  const recipe = checkout.run("scripts/fdroid https://git.example/a/b").stdout;
  const [build] = parse(recipe).Builds;
  assert.doesNotMatch(recipe, /{{/);
  assert.equal(build.commit, `v${VERSION}`);
  const refused = checkout.run("find * -name '*.bin' | sort").stdout.trim().split("\n");
  assert.deepEqual(build.scanignore, refused);
});

test("the AppStream data and the desktop entry pass their validators", () => {
  const file = "org.dobbar.game.metainfo.xml";
  const command = `scripts/appstream >${file} && appstreamcli validate --no-net ${file} && desktop-file-validate src-tauri/linux/dobbar.desktop`;
  const ran = checkout.run(command, { env: { DOBBAR_SITE: "https://site.example/dobbar" } });
  assert.equal(ran.status, 0, ran.stdout + ran.stderr);
  const { productName } = JSON.parse(read("tauri.conf.json"));
  assert.ok(fs.readFileSync(checkout.path(file)).includes(`>${productName}.desktop<`));
});

test("the privacy page for the stores says all that the app's own does", () => {
  const page = read("docs/privacy.md").replace(/\s+/g, " ");
  const paragraphs = [...read("src/locales/en.toml").matchAll(/^privacy_\w+ = "(.+)"$/gm)];
  assert.ok(paragraphs.length > 0);
  for (const [, paragraph] of paragraphs) assert.ok(page.includes(paragraph), paragraph);
});

test("every library that ships has its licence gathered", () => {
  const gathered = execFileSync("node", ["tests/listing/licences.mjs"], {
    cwd: ROOT,
    encoding: "utf8",
  });
  assert.ok(gathered.includes("Apache License Version 2.0") && gathered.includes(" leptos "));
  assert.ok(gathered === read("public/licences/libraries.txt"), "run scripts/licences");
});

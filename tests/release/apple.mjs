// What can be checked of the Apple builds without a Mac: the script's choices, and our own files.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Checkout, libraries, pngHeader, read, VERSION, xpath } from "../support/checkout.mjs";
import { ROOT } from "../support/profile.mjs";

const ofIos = libraries("aarch64-apple-ios");
const after = (file, key) =>
  xpath(path.join(ROOT, file), `normalize-space(//key[.="${key}"]/following-sibling::*[1])`);

// As the real one does, `init` lists the files that it finds, and names itself by a relative path.
const TAURI = `case "$1 \${2:-}" in
  "--version "*) command tauri --version ;;
  "ios init") mkdir -p gen/apple/dobbar.xcodeproj gen/apple/Assets.xcassets gen/apple/build/arm64
    { ls gen/apple/dobbar_iOS; echo '"node ../x/node_modules/.bin/tauri ios xcode-script"'; } >gen/apple/dobbar.xcodeproj/project.pbxproj ;;
  *) echo "$* server=\${TAURI_DOBBAR_SERVER-none} certificate=\${IOS_CERTIFICATE-none}" >>gen/asked
    touch gen/apple/build/arm64/app.ipa ;;
esac`;

function packageIos(env) {
  const checkout = new Checkout();
  const standIns = {
    tauri: TAURI,
    uname: "echo Darwin",
    xcrun: "true",
    rustup: "true",
    rustc: checkout.rustcWithEveryTarget(),
  };
  const ran = checkout.run("scripts/package ios", { env, standIns });
  assert.equal(ran.status, 0, ran.stderr);
  return {
    checkout,
    asked: fs.readFileSync(checkout.path("gen/asked"), "utf8").trim().split("\n"),
  };
}

test("with empty secrets iOS is still built, unsigned, and is not offered to players", () => {
  const env = {
    APPLE_DEVELOPMENT_TEAM: "",
    IOS_CERTIFICATE: "",
    DOBBAR_SERVER: "https://a.example",
  };
  const { checkout, asked } = packageIos(env);
  assert.equal(asked.length, 2);
  for (const build of asked)
    assert.match(build, /--no-sign .* server=https:\/\/a.example certificate=none$/);
  assert.deepEqual(checkout.list("gen/release"), []);
  const project = fs.readFileSync(
    checkout.path("gen/apple/dobbar.xcodeproj/project.pbxproj"),
    "utf8",
  );
  assert.match(project, /PrivacyInfo.xcprivacy/);
  assert.doesNotMatch(project, /\.\.\//);
  const icon = checkout.path("gen/apple/Assets.xcassets/AppIcon.appiconset/icon.png");
  assert.deepEqual(pngHeader(icon), { width: 1024, height: 1024, isOpaque: true });
});

test("with a team the IPA is signed and offered", () => {
  const { checkout, asked } = packageIos({ APPLE_DEVELOPMENT_TEAM: "TEAM" });
  assert.doesNotMatch(asked.at(-1), /--no-sign/);
  assert.deepEqual(checkout.list("gen/release"), [`dobbar-${VERSION}-ios.ipa`]);
});

test("the scene's delegate is the class that tao defines", () => {
  const { bundle, plugins } = JSON.parse(read("tauri.conf.json"));
  const scene = fs.readFileSync(
    `${ofIos.find(({ name }) => name === "tao").folder}/src/platform_impl/ios/scene.rs`,
    "utf8",
  );
  assert.equal(
    after(bundle.iOS.infoPlist, "UISceneDelegateClassName"),
    scene.match(/#\[name = "(\w+)"\]/)[1],
  );
  assert.equal(
    after(bundle.iOS.infoPlist, "CFBundleURLSchemes"),
    String(plugins["deep-link"].mobile[0].scheme),
  );
});

test("the privacy manifest gives a reason for reading files' details", () => {
  assert.match(
    after("src-tauri/ios/PrivacyInfo.xcprivacy", "NSPrivacyAccessedAPITypes"),
    /FileTimestamp \w+ C617.1/,
  );
});

test("every plugin's Swift entry point is public, or a release would not link", () => {
  const sources = ofIos.map(({ folder }) => `${folder}/ios/Sources`).filter(fs.existsSync);
  const swift = sources.flatMap((folder) =>
    fs
      .readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(".swift"))
      .map((name) => fs.readFileSync(`${folder}/${name}`)),
  );
  const entries = swift.join().match(/@_cdecl\("init_plugin\w+"\)\s+\w+/g);
  assert.ok(entries.length > 0);
  for (const entry of entries) assert.match(entry, /public$/);
});

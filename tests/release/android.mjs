// Android's project as Tauri really generates it. Gradle and the signers have stand-ins, and the
// folder that passes for the SDK is empty.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Checkout, libraries, read, VERSION, xpath } from "../support/checkout.mjs";

const checkout = new Checkout();
const main = (name) => checkout.path(`gen/android/app/src/main/${name}`);
const attribute = (element, name) =>
  xpath(main("AndroidManifest.xml"), `string(//${element}/@*[local-name()="${name}"])`);

function packageIt(env) {
  const sdk = path.join(checkout.home, "sdk");
  for (const folder of ["ndk/29", "build-tools/36"])
    fs.mkdirSync(`${sdk}/${folder}`, { recursive: true });
  fs.writeFileSync(`${sdk}/ndk/29/source.properties`, "Pkg.Revision = 29.0.0\n");
  fs.writeFileSync(`${sdk}/build-tools/36/apksigner`, "#!/bin/sh\ntouch gen/dobbar.apk\n", {
    mode: 0o755,
  });
  const standIns = {
    tauri: `if [ "\${2:-}" = build ]; then echo "$*" >gen/asked; else command tauri "$@"; fi`,
    jarsigner: "touch gen/dobbar.aab",
    keytool: "true",
    rustc: checkout.rustcWithEveryTarget(),
  };
  const ran = checkout.run("scripts/package android", {
    env: { ANDROID_HOME: sdk, NDK_HOME: "", ANDROID_KEYSTORE: "", ...env },
    standIns,
  });
  assert.equal(ran.status, 0, ran.stderr);
}

test("an APK with a trial key is built, and is not offered to players", () => {
  packageIt({});
  assert.ok(checkout.list("gen").includes("dobbar.apk"));
  assert.deepEqual(checkout.list("gen/release"), []);
});

test("with the real key both packages are offered, and Tauri is told the version", () => {
  packageIt({ ANDROID_KEYSTORE: "key", ANDROID_KEYSTORE_PASSWORD: "a", ANDROID_KEY_ALIAS: "b" });
  assert.deepEqual(checkout.list("gen/release"), [
    `dobbar-${VERSION}-android.aab`,
    `dobbar-${VERSION}-android.apk`,
  ]);
  assert.ok(
    fs.readFileSync(checkout.path("gen/asked"), "utf8").includes(`"version": "${VERSION}"`),
  );
});

test("a change of font, density or language does not make the activity anew", () => {
  const handled = attribute("activity", "configChanges").split("|");
  for (const change of [
    "fontScale",
    "density",
    "locale",
    "layoutDirection",
    "navigation",
    "fontWeightAdjustment",
    "uiMode",
  ]) {
    assert.ok(handled.includes(change), change);
  }
});

test("the app takes dobbar: links, and can lend the picture that it shares", () => {
  assert.equal(attribute("activity/intent-filter/data", "scheme"), "dobbar");
  const kotlin = fs.readFileSync(main("java/org/dobbar/game/SharePlugin.kt"), "utf8");
  assert.ok(kotlin.includes(`packageName}${attribute("provider", "authorities").split("}")[1]}"`));
  const lent = xpath(main("res/xml/file_paths.xml"), "string(//cache-path/@path)");
  assert.ok(kotlin.includes(`cacheDir, "${lent.replace("/", "")}"`));
});

test("every resource that the manifest and the Kotlin name is in the project", () => {
  const files = fs
    .readdirSync(main("res"), { recursive: true })
    .filter((name) => name.includes("."));
  const values = files
    .filter((name) => name.startsWith("values/"))
    .map((name) => fs.readFileSync(main(`res/${name}`)));
  const sources = ["AndroidManifest.xml", "java/org/dobbar/game/MainActivity.kt"].map((name) =>
    fs.readFileSync(main(name)),
  );
  const named = [...sources.join().matchAll(/(?:"@|[ (]R\.)(\w+)[/.]([\w.]+)/g)];
  assert.ok(named.length >= 7);
  for (const [whole, kind, name] of named) {
    const isFile = files.some((file) => file.startsWith(kind) && path.parse(file).name === name);
    assert.ok(isFile || values.join().includes(`<${kind} name="${name}"`), whole);
  }
});

const ofAndroid = libraries("aarch64-linux-android");
const inLibrary = (name, file) =>
  fs.readFileSync(path.join(ofAndroid.find((it) => it.name === name).folder, file), "utf8");

test("no plugin is compiled against an older SDK than Tauri, which Gradle would refuse", () => {
  const sdkOf = (gradle) => Number(gradle.match(/compileSdk = (\d+)/)[1]);
  const least = sdkOf(inLibrary("tauri", "mobile/android/build.gradle.kts"));
  const plugins = ofAndroid.filter(({ folder }) =>
    fs.existsSync(`${folder}/android/build.gradle.kts`),
  );
  assert.ok(plugins.length > 0);
  for (const { name } of plugins)
    assert.ok(sdkOf(inLibrary(name, "android/build.gradle.kts")) >= least, name);
});

test("wry still has the hooks that the activity relies on", () => {
  const client = inLibrary("wry", "src/android/kotlin/RustWebViewClient.kt");
  assert.ok(client.includes("{{class-extension}}") && !client.includes("onRenderProcessGone"));
  const activity = read("src-tauri/android/java/org/dobbar/game/MainActivity.kt");
  assert.ok(
    activity.includes(`fun ${read(".cargo/config.toml").match(/MainActivity\)\?\.(\w+)/)[1]}(`),
  );
  for (const [, hook] of activity.matchAll(/override fun (onWebView\w+)/g)) {
    assert.ok(
      inLibrary("wry", "src/android/kotlin/WryActivity.kt").includes(`open fun ${hook}(`),
      hook,
    );
  }
});

// From a tag to a release: the workflows' wiring, and the script that publishes.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { parse } from "yaml";
import { Checkout, read, VERSION } from "../support/checkout.mjs";

const [release, phones, publish, site] = ["release", "phones", "publish", "site"].map((name) =>
  parse(read(`.github/workflows/${name}.yml`)),
);
const builders = { ...release.jobs, ...phones.jobs };
const needs = (job) => [release.jobs[job].needs ?? []].flat().flatMap((it) => [it, ...needs(it)]);

test("the site, the server and the APK wait for no other package, and a failure stops no publishing", () => {
  assert.ok("workflow_dispatch" in site.on && "push" in site.on);
  assert.doesNotMatch(JSON.stringify(site), /secrets\./);
  for (const name of ["server", "android"]) {
    assert.deepEqual(new Set(needs(`publish-${name}`)), new Set(["prepare", name]));
  }
  assert.deepEqual(new Set([...needs("publish"), "publish"]), new Set(Object.keys(release.jobs)));
  for (const name of ["publish", "publish-server", "publish-android"]) {
    assert.match(release.jobs[name].if, /!cancelled\(\)/);
  }
  assert.equal(publish.jobs.publish.if, "github.event_name == 'push'", "a trial publishes nothing");
});

test("a package is offered only after it has been launched, and only from gen/release", () => {
  for (const name of ["server", "linux", "desktop", "android", "ios"]) {
    const { steps } = builders[name];
    const offer = steps.findIndex((step) => step.with?.name?.startsWith("release-"));
    assert.match(JSON.stringify(steps.slice(0, offer)), /scripts\/package .*scripts\/launch/, name);
    assert.deepEqual([steps[offer].with.path, steps[offer].if], ["gen/release", undefined], name);
  }
});

const GITHUB = { GITHUB_SERVER_URL: "https://git.example", GITHUB_REPOSITORY: "a/b" };

test("a release takes packages as they come, then gets checksums and names what is missing", () => {
  const checkout = new Checkout();
  const gh = `case $2 in view) [ -e ../made ] ;; create) touch ../made; echo "$*" ;; *) echo "$*" ;; esac`;
  const add = (endings, flag = "") => {
    const files = endings.map((end) => `echo ${end} >out/dobbar-${VERSION}-${end}; `).join("");
    const command = `mkdir -p out; ${files} scripts/publish v${VERSION} out ${flag}`;
    return checkout.run(command, { env: GITHUB, standIns: { gh } });
  };
  assert.deepEqual([add([], "--early").status, add([]).status], [0, 1]);
  assert.ok(!checkout.list(".").includes("made"));

  const early = add(["android.apk"], "--early").stdout;
  assert.match(early, /^release create .*being built.\nrelease upload .*android.apk\n$/s);
  const last = add(["linux-x86_64.deb"]).stdout;
  assert.match(
    last,
    /^release upload .*SHA256SUMS.*\nrelease edit .*- The iOS app\n- The Windows/s,
  );
  assert.doesNotMatch(last, /The Android app|The Linux app|being built|release create/);
  assert.equal(
    checkout.run("cd out && sha256sum --check SHA256SUMS").stdout.match(/OK/g).length,
    2,
  );
});

test("Pages is used only where it is the host", () => {
  const checkout = new Checkout();
  const ask = (DOBBAR_SITE, gh) =>
    checkout.run("scripts/site-address", { env: { ...GITHUB, DOBBAR_SITE }, standIns: { gh } });
  const [on, off] = ["echo http://a.example/b/", "echo 'gh: Not Found (HTTP 404)' >&2; false"];
  for (const [address, gh, expected] of [
    ["", on, "https://a.example/b true"],
    [" https://A.example/b/ ", on, "https://A.example/b true"],
    ["play.example", on, "https://play.example false"],
    ["https://play.example", off, "https://play.example false"],
    ["", off, " false"],
  ]) {
    assert.equal(ask(address, gh).stdout, `site=${expected.replace(" ", "\non_pages=")}\n`);
  }
  assert.equal(ask("", "echo 'HTTP 502' >&2; false").status, 1);
});

test("the Android key is made once, outside the checkout, and its three secrets open it", () => {
  const checkout = new Checkout();
  const [first, again] = [1, 2].map(() => checkout.run("scripts/android-key ../key").stdout);
  assert.equal(first, again);
  const env = Object.fromEntries(
    first
      .trim()
      .split("\n")
      .map((line) => line.split(/=(.*)/s)),
  );
  const named = read(".github/workflows/phones.yml").match(/(?<=secrets\.)ANDROID\w+/g);
  assert.deepEqual(Object.keys(env).sort(), named.sort());
  const list = `keytool -list -keystore k -storepass:env ANDROID_KEYSTORE_PASSWORD -alias "$ANDROID_KEY_ALIAS"`;
  const opened = checkout.run(`base64 --decode <<<"$ANDROID_KEYSTORE_BASE64" >k && ${list}`, {
    env,
  });
  assert.match(opened.stdout, /PrivateKeyEntry/);
  assert.match(checkout.run("scripts/android-key key").stderr, /outside the checkout/);
});

test("a tag that is not the version is refused", () => {
  const { status, stderr } = new Checkout().run("scripts/publish v99.0.0");
  assert.equal(status, 1);
  assert.match(stderr, /the tag is v99.0.0/);
});

test("the scripts can read the version in a checkout made as on Windows", () => {
  const checkout = new Checkout();
  const git = "git -c core.autocrlf=true";
  const command = `git init -q && git add .gitattributes Cargo.lock && rm Cargo.lock && ${git} checkout Cargo.lock`;
  assert.equal(checkout.run(`${command} && . scripts/setup && app_version`).stdout.trim(), VERSION);
  assert.ok(!fs.readFileSync(checkout.path("Cargo.lock")).includes("\r"));
});

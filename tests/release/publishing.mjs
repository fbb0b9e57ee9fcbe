// From a tag to a release: the workflows' wiring, and the script that publishes.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { parse } from "yaml";
import { Checkout, read, VERSION } from "../support/checkout.mjs";

const [release, phones] = ["release", "phones"].map((name) =>
  parse(read(`.github/workflows/${name}.yml`)),
);
const builders = { ...release.jobs, ...phones.jobs };
const needs = (job) => [release.jobs[job].needs ?? []].flat().flatMap((it) => [it, ...needs(it)]);

test("a release waits for every other job, and a trial deploys and publishes nothing", () => {
  assert.deepEqual(new Set([...needs("publish"), "publish"]), new Set(Object.keys(release.jobs)));
  assert.equal(release.jobs.pages.if, "github.event_name == 'push'");
  assert.ok("workflow_dispatch" in release.on && "push" in phones.on);
});

test("every platform is built and launched whatever is set, and only gen/release is published", () => {
  for (const name of ["desktop", "android", "ios", "web"]) {
    const { steps, if: condition } = builders[name];
    assert.equal(condition, undefined, name);
    assert.match(JSON.stringify(steps), new RegExp(`scripts/package ${name}`));
    if (name !== "web") assert.match(JSON.stringify(steps), /scripts\/launch/);
    const published = steps.filter((step) => step.with?.name?.startsWith("release-"));
    assert.deepEqual(
      published.map((step) => step.with.path),
      ["gen/release"],
      name,
    );
  }
});

test("publishing adds checksums, and says which apps are missing", () => {
  const checkout = new Checkout();
  const [deb, ipa] = ["linux-x86_64.deb", "ios.ipa"].map((end) => `dobbar-${VERSION}-${end}`);
  const env = { GITHUB_SERVER_URL: "https://git.example", GITHUB_REPOSITORY: "a/b" };
  const command = `mkdir out && echo 1 >out/${deb} && echo 2 >out/${ipa} && scripts/publish v${VERSION} out`;
  const { stdout } = checkout.run(command, {
    env,
    standIns: { gh: `echo "$*"; sha256sum --check SHA256SUMS` },
  });
  assert.match(stdout, new RegExp(`^release create v${VERSION} .* SHA256SUMS`, "s"));
  assert.ok(stdout.includes(`${deb}: OK`) && stdout.includes(`${ipa}: OK`));
  assert.ok(stdout.includes("no Android app") && !stdout.includes("no iOS app"));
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

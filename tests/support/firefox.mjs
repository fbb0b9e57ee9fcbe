// The system's own Firefox, driven through Marionette, which is built into it.

import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { atEnd } from "./ending.mjs";
import { Profile, until } from "./profile.mjs";
import { Screen } from "./screen.mjs";
import { freePort } from "./window.mjs";

const KEYS = { L: "\uE012", U: "\uE013", R: "\uE014", D: "\uE015" };

async function connect(port) {
  const socket = net.connect(port, "127.0.0.1");
  await once(socket, "connect");
  return socket;
}

/** Each message is its length in bytes, a colon, and JSON. */
async function* messages(socket) {
  let unread = Buffer.alloc(0);
  for await (const bytes of socket) {
    unread = Buffer.concat([unread, bytes]);
    for (;;) {
      const start = unread.indexOf(":") + 1;
      const end = start + Number(unread.subarray(0, start - 1));
      if (start === 0 || end > unread.length) break;
      yield JSON.parse(unread.subarray(start, end));
      unread = unread.subarray(end);
    }
  }
}

export class Firefox extends Screen {
  static async launch(test) {
    const [port, { home }] = [await freePort(), new Profile()];
    fs.writeFileSync(`${home}/user.js`, `user_pref("marionette.port", ${port});`);
    const found = execSync("command -v firefox-esr || command -v firefox", { encoding: "utf8" });
    const child = spawn(found.trim(), ["--headless", "--marionette", "--profile", home], {
      env: { ...process.env, HOME: home },
      stdio: "ignore",
    });
    atEnd(test, () => child.kill() && once(child, "exit"));
    const socket = await until(() => connect(port).catch(() => false), "Firefox", 120_000);
    const browser = Object.assign(new Firefox(), { socket, answers: messages(socket) });
    await browser.answers.next();
    await browser.send("NewSession");
    return browser;
  }

  async send(command, parameters = {}) {
    const json = JSON.stringify([0, 0, `WebDriver:${command}`, parameters]);
    this.socket.write(`${Buffer.byteLength(json)}:${json}`);
    const [, , error, result] = (await this.answers.next()).value;
    if (error) throw new Error(`${command}: ${error.message}`);
    return result?.value;
  }

  async visit(url) {
    await this.send("Navigate", { url: "about:blank" });
    await this.send("Navigate", { url });
    await this.ready();
  }

  run(script, argument = null) {
    return this.send("ExecuteScript", {
      script: `return (${script})(arguments[0])`,
      args: [argument],
    });
  }

  keys(moves) {
    const press = (move) => ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[move] }));
    return this.send("PerformActions", {
      actions: [{ type: "key", id: "keys", actions: [...moves].flatMap(press) }],
    });
  }
}

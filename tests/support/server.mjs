// The real account server, on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { atEnd } from "./ending.mjs";
import { built, cli, Profile, until } from "./profile.mjs";
import { freePort } from "./window.mjs";

export async function startServer(test, flags = []) {
  const [port, folder] = [await freePort(), new Profile().home];
  const server = {
    address: `http://127.0.0.1:${port}`,
    async start() {
      const options = { cwd: folder, stdio: "ignore" };
      server.process = spawn(
        built("dobbar-server"),
        ["--listen", `127.0.0.1:${port}`, ...flags],
        options,
      );
      await until(() => fetch(`${server.address}/health`).catch(() => false), "the server");
    },
    command: (...words) => String(execFileSync(built("dobbar-server"), words, { cwd: folder })),
    async kill() {
      if (server.process.kill("SIGKILL")) await once(server.process, "exit");
    },
  };
  atEnd(test, server.kill);
  await server.start();
  return server;
}

/** The server goes by the real clock. This gives its deal, once midnight is not about to pass. */
export function serversDeal() {
  const deal = () => {
    const today = cli(["today"]);
    return Date.parse(today.next) - Date.now() > 180_000 && today.deal;
  };
  return until(deal, "midnight in Kathmandu to pass", 200_000);
}

export const PASSWORD = "a long password";

/** From the game screen to the Account page, with this server chosen. */
export async function useServer(app, server) {
  await app.press("Menu", "Settings", "Your own server");
  await app.type("Server address", server.address);
  await app.press("Use this server");
  await app.sees("Change the server");
}

/** Fills in and sends the Account page's form. `way` is "Sign in" or "Sign up". */
export async function signIn(app, name, way = "Sign in") {
  await app.press(way);
  await app.type("Name", name);
  await app.type(way === "Sign in" ? "Password" : "New password", PASSWORD);
  await app.run(() => document.querySelector("form").requestSubmit());
}

/** Returns the recovery code that is on the screen, and closes it. */
export async function writeDownTheCode(app) {
  await app.sees("shown only once");
  const code = await app.run(() => document.querySelector(".code").textContent);
  await app.press("I have written it down");
  return code;
}

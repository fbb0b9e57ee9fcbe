// The real account server, on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { built, Profile, until } from "./profile.mjs";
import { freePort } from "./window.mjs";

export async function startServer(test) {
  const [port, folder] = [await freePort(), new Profile().home];
  const server = {
    address: `http://127.0.0.1:${port}`,
    async start() {
      const options = { cwd: folder, stdio: "ignore" };
      server.process = spawn(built("dobbar-server"), ["--listen", `127.0.0.1:${port}`], options);
      await until(() => fetch(`${server.address}/health`).catch(() => false), "the server");
    },
    async kill() {
      if (server.process.kill("SIGKILL")) await once(server.process, "exit");
    },
  };
  test?.after(server.kill);
  await server.start();
  return server;
}

export const PASSWORD = "a long password";

/** From the game screen to the signed-in Account page. */
export async function signIn(app, server, name, way = "Sign in") {
  await app.press("Menu", "Account");
  await app.type("Server address", server.address);
  await app.press("Use this server");
  if (way !== "Sign in") await app.press(way);
  await app.type("Name", name);
  await app.type(way === "Sign in" ? "Password" : "New password", PASSWORD);
  await app.run(() => document.querySelector("form").requestSubmit());
}

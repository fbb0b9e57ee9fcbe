// A game that is too roomy to end, so its moves are known in advance however long a test runs.

import { replay, until } from "./profile.mjs";

const [RULES, DEAL] = ["8x8:powers-of-two", "seed/0000000000000001"];

/** Round and round, skipping any swipe that moves nothing. */
export function longGame(length) {
  let moves = "LURD".repeat(length / 4 + 100);
  for (;;) {
    try {
      replay(moves, DEAL, RULES);
      break;
    } catch (error) {
      const number = Number(String(error.stderr).match(/move (\d+) moves nothing/)[1]);
      moves = moves.slice(0, number - 1) + moves.slice(number);
    }
  }
  return {
    moves,
    after: (count) => replay(moves.slice(0, count), DEAL, RULES),
    async start(app) {
      await app.paste(`dobbar1 ${RULES} ${DEAL} [0]`);
      await until(async () => (await app.cells()).length === 64);
    },
  };
}

/** Runs in the page: presses the keys for some moves, one every few milliseconds. */
export async function typeMoves([moves, gap]) {
  const codes = { L: "ArrowLeft", R: "ArrowRight", U: "ArrowUp", D: "ArrowDown" };
  for (const move of moves) {
    dispatchEvent(new KeyboardEvent("keydown", { code: codes[move] }));
    await new Promise((done) => setTimeout(done, gap));
  }
}

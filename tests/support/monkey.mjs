// Random keys, clicks and typing.

/**
 * Runs in the page, with three numbers from 0 to 1 for each input. It leaves alone the system's
 * file dialogs and the server's address. Returns the titles of the screens that it met.
 */
export async function monkey(rolls) {
  const keys = "ArrowLeft ArrowRight ArrowUp ArrowDown KeyW KeyA KeyS KeyD KeyQ KeyE".split(" ");
  const challenge = "dobbar1 2x2:primes seed/0000000000000001 [0]";
  const typed = ["", "0", "-1", "१३", "1,3,4", "<b>", "999999999999999999", challenge];
  const press = (code) => dispatchEvent(new KeyboardEvent("keydown", { code, key: code }));
  const pick = (list, roll) => list[Math.floor(roll * list.length)];
  const change = (node, roll) => {
    if (node.options) node.value = pick(node.options, roll).value;
    else node.value = node.max ? roll * node.max : pick(typed, roll);
    node.dispatchEvent(new Event(node.options ? "change" : "input", { bubbles: true }));
  };
  const titles = new Set();
  for (const [kind, which, value] of rolls) {
    const shown = document.querySelectorAll("main:not(.covered, .covered *), dialog[open]");
    const top = [...shown].at(-1);
    titles.add(top.querySelector("h1, h2").textContent);
    const usable = [...top.querySelectorAll("button, input, select, textarea")].filter(
      (node) => !node.matches("[inputmode=url]") && !node.querySelector("[href$=load]"),
    );
    const node = pick(usable, which);
    if (kind < 0.05) press("Escape");
    else if (kind < (top.matches(".game") ? 0.8 : 0.15)) press(pick(keys, which));
    else if (node.matches("button, [type=radio], [type=checkbox]")) node.click();
    else change(node, value);
    await new Promise((done) => setTimeout(done, 6));
  }
  return [...titles];
}

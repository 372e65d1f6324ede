// The solution: a board, the list of moves, and a player that steps through them.

/** A solution can have a hundred thousand moves, so only those near the present one are listed. */
const listedMoves = 200;

function describeStep(data, step) {
  const { move, words, cost, name } = data.steps[step];
  if (step === 0) return ["Start: ", html("b", {}, name)];
  const parts = [html("b", {}, move)];
  if (words) parts.push(` · ${words}`);
  if (data.costs) parts.push(` · ${data.costs} so far: ${figure(cost)}`);
  if (step === data.steps.length - 1) parts.push(" · solved");
  return parts;
}

/** Calls `onStep(cost)` with the distance from the start of each state that is shown. */
function showSolution(section, data, onStep) {
  const { steps } = data;
  const last = steps.length - 1;
  const places = steps.filter((step) => step.place).map((step) => step.place);
  const board = new Board(section.querySelector(".board"), data.backdrop, places);
  const list = section.querySelector(".moves");
  const longest = steps.reduce((most, step) => Math.max(most, step.move.length), 0);
  list.style.setProperty("--digits", `${String(last).length}ch`);
  list.style.setProperty("--notation", `${Math.min(longest, 12)}ch`);
  list.parentElement.hidden = last === 0;
  section.classList.toggle("still", last === 0);

  const row = (step) => {
    const number = html("span", { class: "number" }, step || "");
    if (step === 0) return html("li", {}, number, html("span", {}, "start"));
    return html(
      "li",
      {},
      number,
      html("b", {}, steps[step].move),
      html("span", {}, steps[step].words ?? ""),
    );
  };
  let firstListed;
  const player = new Player(section, last, (step) => {
    board.show(steps[step], step);
    section.querySelector(".caption").replaceChildren(...describeStep(data, step));
    const first = Math.max(0, (Math.floor(step / (listedMoves / 4)) - 2) * (listedMoves / 4));
    if (first !== firstListed) {
      firstListed = first;
      const length = Math.min(listedMoves, steps.length - first);
      list.replaceChildren(...Array.from({ length }, (_, i) => row(first + i)));
    }
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    list.children[step - first].setAttribute("aria-current", "step");
    reveal(list, list.children[step - first]);
    onStep(steps[step].cost);
  });
  list.addEventListener("click", (event) => {
    const index = [...list.children].indexOf(event.target.closest("li"));
    if (index >= 0) player.go(firstListed + index);
  });
}

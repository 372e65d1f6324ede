// Fills the page from its data.

const data = JSON.parse(document.getElementById("data").textContent);
const part = (id) => document.getElementById(id);

document.title = `${data.title}: ${data.headline}`;
part("puzzle").textContent = data.title;
part("headline").textContent = data.headline;
part("note").textContent = data.note;
for (const [value, label] of data.facts) {
  part("facts").append(html("div", {}, html("dt", {}, label), html("dd", {}, value)));
}

unfoldPieces(data.steps);
showSolution(part("solution"), data, showLayers(part("layers"), data));
if (data.graph) {
  unfoldPieces(data.graph.states);
  showSearch(part("search"), data);
} else {
  part("search").replaceChildren(
    html("h2", {}, "The state graph"),
    html("p", { class: "note" }, data.no_graph),
  );
}

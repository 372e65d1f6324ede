// Making elements. A puzzle's text only ever enters the page as a text node.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function figure(value) {
  return value.toLocaleString("en", { maximumFractionDigits: 6 });
}

function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Calls `draw` now, and again whenever the width of `element` changes. */
function followWidth(element, draw) {
  let drawn;
  const update = () => {
    if (drawn !== element.offsetWidth) {
      drawn = element.offsetWidth;
      draw();
    }
  };
  update();
  addEventListener("resize", update);
}

/** Scrolls `box`, and never the page, until `element` is well inside it. */
function reveal(box, element) {
  const outer = box.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  const margin = 36;
  const shift = (low, high) =>
    Math.min(inner[low] - margin - outer[low], Math.max(0, inner[high] + margin - outer[high]));
  box.scrollBy(shift("left", "right"), shift("top", "bottom"));
}

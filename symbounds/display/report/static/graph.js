/* Written by symbounds report. A click on a node shows what it rests on; without this script
   the nodes are plain links. It only shows and hides what the page holds, and writes no markup. */
"use strict";

function enliven(graph) {
  const all = (selector) => [...graph.querySelectorAll(selector)];
  const one = (selector) => graph.querySelector(selector);
  const numbers = (list) => list.split(" ").filter(Boolean);
  const nodes = new Map(all("a.node").map((node) => [node.dataset.node, node]));
  const panel = one(".panel"), canvas = one(".canvas"), finder = one("select");
  let chosen = null;

  function ancestry(number) {
    const found = new Set(number === null ? [] : [number]);
    for (const each of found) numbers(nodes.get(each).dataset.uses).forEach((n) => found.add(n));
    return found;
  }

  function show(list, wanted) {
    for (const item of list.querySelectorAll("li")) item.hidden = !wanted(item.dataset.number);
    const count = list.querySelectorAll("li:not([hidden])").length;
    list.querySelector(".count").textContent = count;
    list.hidden = count === 0;
    return count;
  }

  function choose(number) {
    chosen = number;
    const found = ancestry(number);
    const assumed = new Set([...found].flatMap((n) => numbers(nodes.get(n).dataset.assumes)));
    graph.classList.toggle("choosing", number !== null);
    for (const [n, node] of nodes) {
      node.classList.toggle("lit", found.has(n));
      node.classList.toggle("chosen", n === number);
    }
    for (const edge of all(".edge")) edge.classList.toggle("lit", found.has(edge.dataset.user));
    const about = number === null ? [] : [one(`template[data-node="${number}"]`).content];
    one(".about").replaceChildren(...about.map((content) => content.cloneNode(true)));
    const used = show(one(".used"), (n) => n !== number && found.has(n));
    one(".nothing").hidden = used + show(one(".assumed"), (n) => assumed.has(n)) > 0;
    panel.hidden = number === null;
    panel.scrollTop = 0;
    finder.value = number ?? "";
    if (number !== null) reveal(nodes.get(number));
  }

  function reveal(node) {
    const box = node.getBoundingClientRect(), view = canvas.getBoundingClientRect();
    // What a node rests on lies to its left.
    if (box.left < view.left || box.right > view.right) canvas.scrollLeft += box.right - view.right + 32;
    if (box.top < view.top || box.bottom > view.bottom) canvas.scrollTop += box.top - (view.top + view.bottom) / 2;
    one(".stage").scrollIntoView({ block: "nearest" });
  }

  function close() {
    const node = nodes.get(chosen);
    choose(null);
    node?.focus({ preventScroll: true });
  }

  for (const [number, node] of nodes) {
    node.addEventListener("click", (event) => {
      if (number === chosen || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      choose(number);
      if (event.detail === 0) one(".about a").focus({ preventScroll: true }); // by the keyboard
    });
  }
  canvas.addEventListener("click", (event) => event.target.closest("a") || choose(null));
  graph.addEventListener("keydown", (event) => event.key === "Escape" && close());
  finder.addEventListener("change", () => choose(finder.value || null));
  one(".close").addEventListener("click", close);
  one(".fit input").addEventListener("change", (e) => graph.classList.toggle("fitted", e.target.checked));
  one(".tools").hidden = false;
  new ResizeObserver(() => {
    one(".fit").hidden = !all("svg").some((svg) => svg.width.baseVal.value > canvas.clientWidth);
  }).observe(canvas);
  if (graph.dataset.current) canvas.scrollLeft = canvas.scrollWidth;
}

document.querySelectorAll(".graph").forEach(enliven);

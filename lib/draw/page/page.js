// The story page: views, the side panel, search and keys. Script text reaches the document only as text nodes.
// Where the reader is lives in the address (#graph.node), so that Back works and a place can be shared.
"use strict";

/* global Canvas */
/**
 * @typedef {{name: string, svg: string, boxes: number[]}} View View 0 is the overview. Each box has its node's index.
 * @typedef {{name: string, view: number, file: string, line: number, lines: string[], links: number[]}} StoryNode
 * @typedef {{node: number, severity: string, rule: string, message: string, help: string, file: string, line: number}} Problem
 * @typedef {{title: string, first: number, opens: number, views: View[], nodes: StoryNode[], problems: Problem[]}} Story
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Story} */
const story = JSON.parse(byId("story").textContent || "");
const canvas = new Canvas(byId("canvas"));
const search = /** @type {HTMLInputElement} */ (byId("search"));
const panel = byId("panel");
const mostListed = 200;
const shown = { view: -1, node: -1 };

/**
 * Text as it is searched: in lower case, and without accents.
 * @param {string} text
 */
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC").toLowerCase();
const searchable = story.nodes.map((node) => fold([node.name, ...node.lines].join("\n")));

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {number} count
 * @param {string} noun
 */
const countOf = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Text with what is searched for marked.
 * @param {string} text
 */
function marked(text) {
  const query = search.value.trim().toLowerCase();
  const at = query ? text.toLowerCase().indexOf(query) : -1;
  const end = at + query.length;
  const parts = at < 0 ? [text] : [text.slice(0, at), make("mark", "", text.slice(at, end)), text.slice(end)];
  const span = make("span", "", ...parts);
  span.dir = "auto";
  return span;
}

/**
 * @param {() => void} action
 * @param {...(string | Node)} children
 */
function item(action, ...children) {
  const button = make("button", "item", ...children);
  button.addEventListener("click", action);
  return button;
}

/**
 * @param {number} index
 * @param {...Node} more
 */
const nodeItem = (index, ...more) => item(() => goToNode(index), story.nodes[index].name, ...more);

/** @param {Problem} problem */
function problemItem(problem) {
  const button = item(() => problem.node >= 0 && goToNode(problem.node), `${problem.severity}: ${problem.message}`,
                      make("small", "", problem.help), make("small", "", `${problem.file}:${problem.line} · ${problem.rule}`));
  button.classList.add("problem", problem.severity);
  return button;
}

/**
 * A heading and a list, which grows on request if it is long.
 * @template T
 * @param {string} heading
 * @param {T[]} rows
 * @param {(row: T) => HTMLElement} render
 */
function section(heading, rows, render) {
  const element = make("section", "", rows.length > 0 && heading ? make("h3", "", heading) : "");
  /** @param {number} from */
  const extend = (from) => {
    element.append(...rows.slice(from, from + mostListed).map(render));
    if (from + mostListed < rows.length) {
      const more = item(() => {
        more.remove();
        extend(from + mostListed);
      }, `Show more (${rows.length - from - mostListed} left)`);
      element.append(more);
    }
  };
  extend(0);
  return element;
}

/** @param {...Node} parts */
function fillPanel(...parts) {
  const hadFocus = panel.contains(document.activeElement);
  panel.replaceChildren(...parts);
  panel.scrollTop = 0;
  if (hadFocus) {
    panel.tabIndex = -1;
    panel.focus();
  }
}

/** @param {(node: StoryNode, index: number) => boolean} test */
const nodesWhere = (test) => story.nodes.flatMap((node, index) => (test(node, index) ? [index] : []));

/** @param {number} index */
function describeNode(index) {
  const node = story.nodes[index];
  const problems = story.problems.filter((problem) => problem.node === index);
  const faulty = new Set(problems.map((problem) => problem.line));
  fillPanel(
    make("h2", "", node.name),
    make("p", "soft", `${node.file}:${node.line}`, node.view < 0 ? " · not in this picture" : ""),
    section("", problems, problemItem),
    section("", [...node.lines.keys()], (i) =>
      make("div", faulty.has(node.line + i) ? "line faulty" : "line", make("span", "", String(node.line + i)), marked(node.lines[i]))),
    section("Leads to", node.links, (to) => nodeItem(to)),
    section("Comes from", nodesWhere((other) => other.links.includes(index)), (from) => nodeItem(from)));
}

function describeView() {
  const isOverview = shown.view === 0;
  const nodes = nodesWhere((node) => (isOverview ? node.view > 0 : node.view === shown.view));
  fillPanel(
    make("h2", "", isOverview ? story.title : story.views[shown.view].name),
    make("p", "soft", countOf(nodes.length, "node"), isOverview ? ". Click a graph to open it." : ". Click one to read it."),
    /** @type {HTMLTemplateElement} */ (byId("help")).content.cloneNode(true),
    isOverview ? section("Graphs", [...story.views.keys()].slice(1), (view) => item(() => goTo(view, -1), story.views[view].name))
      : section("Nodes", nodes, (node) => nodeItem(node)));
}

const boxes = () => [...canvas.frame.querySelectorAll(".node")];
/** @param {Element} box */
const nodeOf = (box) => story.views[shown.view].boxes[Number(box.id.slice(1))];
/** @param {Element} box */
const opensView = (box) => shown.view === 0 && Number(box.id.slice(1)) + 1 < story.views.length;

/** Colours the boxes that hold what is searched for, and gives those nodes: the closest names first. */
function markMatches() {
  const query = fold(search.value.trim());
  const found = query ? nodesWhere((node, index) => node.view > 0 && searchable[index].includes(query)) : [];
  const nodes = new Set(found);
  const views = new Set(found.map((index) => story.nodes[index].view));
  for (const box of boxes()) {
    box.classList.toggle("found", opensView(box) ? views.has(story.nodes[nodeOf(box)].view) : nodes.has(nodeOf(box)) && !box.matches(".finish"));
  }
  /** @param {number} index */
  const rank = (index) => {
    const name = fold(story.nodes[index].name);
    return name === query || name.endsWith("." + query) ? 0 : name.includes(query) ? 1 : 2;
  };
  return found.sort((a, b) => rank(a) - rank(b));
}

function showSearch() {
  const found = markMatches();
  const query = fold(search.value.trim());
  if (!query) {
    show(shown.view, shown.node);
    return;
  }
  fillPanel(make("h2", "", found.length > 0 ? `Found in ${countOf(found.length, "node")}` : "Nothing found"), section("", found, (index) =>
    nodeItem(index, make("small", "", marked((story.nodes[index].lines.find((line) => fold(line).includes(query)) || "").trim())))));
}

/**
 * @param {number} view
 * @param {number} node -1 for none.
 */
function show(view, node) {
  if (view !== shown.view) {
    const hadFocus = canvas.frame.contains(document.activeElement);
    shown.view = view;
    canvas.show(story.views[view].svg);
    byId("here").textContent = view === 0 ? "" : "›  " + story.views[view].name;
    for (const box of boxes().filter((each) => !each.matches(".fork, .finish"))) {
      box.setAttribute("tabindex", "0");
      box.setAttribute("role", "button");
    }
    if (hadFocus) {
      canvas.frame.focus();
    }
  }
  shown.node = node;
  markMatches();
  canvas.frame.querySelectorAll(".chosen, .near").forEach((shape) => shape.classList.remove("chosen", "near"));
  const box = canvas.frame.querySelector("#b" + story.views[view].boxes.indexOf(node));
  if (node >= 0 && box) {
    box.classList.add("chosen");
    canvas.frame.querySelectorAll(`.from_${box.id}, .to_${box.id}`).forEach((edge) => edge.classList.add("near"));
    const focused = document.activeElement;
    canvas.reveal(focused && focused.matches(".node") && nodeOf(focused) === node && !focused.matches(".elsewhere") ? focused : box);
  }
  if (node >= 0) {
    describeNode(node);
  } else {
    describeView();
  }
}

/**
 * @param {number} view
 * @param {number} node
 */
function addressOf(view, node) {
  return "#" + encodeURIComponent(node >= 0 ? story.nodes[node].name : "~" + story.views[view].name);
}

/**
 * @param {number} view
 * @param {number} node
 */
function goTo(view, node) {
  if (location.hash !== addressOf(view, node)) {
    history.pushState(null, "", addressOf(view, node));
  }
  show(view, node);
}

/** @param {number} node */
function goToNode(node) {
  goTo(story.nodes[node].view > 0 ? story.nodes[node].view : shown.view, node);
}

function followAddress() {
  const view = story.views.findIndex((_, index) => addressOf(index, -1) === location.hash);
  const node = location.hash ? story.nodes.findIndex((_, index) => addressOf(0, index) === location.hash) : story.first;
  show(node >= 0 ? Math.max(story.nodes[node].view, 0) : view >= 0 ? view : story.opens, node);
}

/** @param {EventTarget | null} target */
function activate(target) {
  const box = target instanceof Element ? target.closest(".node") : null;
  if (box && opensView(box)) {
    goTo(story.nodes[nodeOf(box)].view, -1);
  } else if (box) {
    goToNode(nodeOf(box));
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const first = panel.querySelector("button");
  /** @type {Record<string, () => void>} */
  const inSearch = {
    Enter: () => search.value.trim() && markMatches().slice(0, 1).forEach(goToNode),
    ArrowDown: () => first && first.focus(),
    Escape: () => {
      search.value = "";
      showSearch();
      canvas.frame.focus();
    },
  };
  /** @type {Record<string, () => void>} */
  const anywhere = {
    "/": () => search.select(),
    "+": () => canvas.zoom(1.25),
    "=": () => canvas.zoom(1.25),
    "-": () => canvas.zoom(0.8),
    0: () => canvas.fit(),
    o: () => goTo(0, -1),
    Escape: () => goTo(shown.node >= 0 ? shown.view : 0, -1),
  };
  /** @type {Record<string, () => void>} */
  const onCanvas = {
    ArrowLeft: () => canvas.pan(80, 0),
    ArrowRight: () => canvas.pan(-80, 0),
    ArrowUp: () => canvas.pan(0, 80),
    ArrowDown: () => canvas.pan(0, -80),
    Enter: () => activate(event.target),
    " ": () => activate(event.target),
  };
  const isOnCanvas = event.target === document.body || canvas.frame.contains(document.activeElement);
  const action = event.target === search ? inSearch[event.key] : anywhere[event.key] || (isOnCanvas && onCanvas[event.key]);
  if (action && !event.ctrlKey && !event.metaKey && !event.altKey && !event.isComposing) {
    event.preventDefault();
    if (event.key === "/") {
      search.focus();
    }
    action();
  }
}

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => document.documentElement.classList.toggle("dark", darkScheme.matches);
darkScheme.addEventListener("change", followScheme);
followScheme();

byId("home").textContent = story.title || "Overview";
byId("home").addEventListener("click", () => goTo(0, -1));
byId("problems").textContent = countOf(story.problems.length, "problem");
byId("problems").hidden = story.problems.length === 0;
byId("problems").addEventListener("click", () => fillPanel(make("h2", "", "Problems"), section("", story.problems, problemItem)));
byId("smaller").addEventListener("click", () => canvas.zoom(0.8));
byId("larger").addEventListener("click", () => canvas.zoom(1.25));
byId("fit").addEventListener("click", () => canvas.fit());
byId("theme").addEventListener("click", () => document.documentElement.classList.toggle("dark"));
search.addEventListener("input", showSearch);
search.addEventListener("click", () => search.value && showSearch());
canvas.frame.addEventListener("click", (event) => canvas.travel < 5 && activate(event.target));
document.addEventListener("keyup", (event) => {
  if (event.key === "Tab" && event.target instanceof Element && event.target.matches(".node")) {
    canvas.reveal(event.target);
  }
});
document.addEventListener("keydown", onKey);
window.addEventListener("popstate", followAddress);
followAddress();

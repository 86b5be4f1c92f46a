"use strict";
// Text only ever becomes text nodes: there is no markup in this script for the input to get into.

const facts = JSON.parse(document.getElementById("facts").textContent);
const side = document.getElementById("side");
const main = document.getElementById("main");
const remarks = facts.remarks.map(([pass, line, made, message]) => ({ pass, line, made, message }));
const functionIndex = new Map(facts.functions.map((each, index) => [each.name, index]));

const CONTEXT = 3;
const ROWS_AT_ONCE = 600;
const PLACES_AT_ONCE = 150;
const OPEN_ROWS = 1500;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const shortened = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

/** The elements for the first items, and a button that adds the next ones. */
function paged(items, draw, atOnce, noun) {
  const rest = items.slice(atOnce);
  const more = (event) => event.target.replaceWith(...paged(rest, draw, atOnce, noun));
  const button = rest.length ? [html("button", { class: "more", click: more }, counted(rest.length, noun))] : [];
  return [...items.slice(0, atOnce).map(draw), ...button];
}

/** A section whose contents are made when it is first opened. */
function foldable(attributes, summary, isOpen, contents) {
  const details = html("details", { ...attributes, open: isOpen }, html("summary", {}, summary));
  const build = () => details.open && details.childElementCount === 1 && details.append(contents());
  details.addEventListener("toggle", build);
  build();
  return details;
}

// Reasons

function sourceLine(line) {
  const text = facts.source[line]?.[0] ?? "";
  return html("div", { class: "code", title: text }, html("span", { class: "number" }, `line ${line}`), text);
}

function reasonList(chosen, moreLines = []) {
  const byLine = new Map(moreLines.map((line) => [line, []]));
  for (const remark of chosen) {
    if (!byLine.has(remark.line)) byLine.set(remark.line, []);
    byLine.get(remark.line).push(remark);
  }
  const item = ({ pass, made, message }) =>
    html("li", { class: made ? "made" : "declined" }, message, html("a", { href: `#passes/${pass}` }, facts.passes[pass].name));
  const place = ([line, list]) => html("div", { class: "place" }, sourceLine(line), html("ul", {}, list.map(item)));
  return html("div", {}, paged([...byLine].sort((a, b) => a[0] - b[0]), place, PLACES_AT_ONCE, "more line"));
}

function showReasons() {
  const names = [...new Set(remarks.map((remark) => facts.passes[remark.pass].name))];
  const search = html("input", { type: "search", placeholder: "Search the reasons and the source", "aria-label": "Search" });
  const pass = html("select", { "aria-label": "Pass" }, html("option", { value: "" }, "every pass"), names.map((name) => html("option", {}, name)));
  const onlyDeclined = html("input", { type: "checkbox" });
  const [total, list] = [html("p", {}), html("div", {})];
  function update() {
    const words = search.value.toLowerCase().split(/\s+/);
    const chosen = remarks.filter((remark) => {
      const text = `${remark.message} line ${remark.line} ${facts.source[remark.line]?.[0]}`.toLowerCase();
      const isOfPass = !pass.value || facts.passes[remark.pass].name === pass.value;
      return isOfPass && !(onlyDeclined.checked && remark.made) && words.every((word) => text.includes(word));
    });
    total.textContent = counted(chosen.length, "decision");
    list.replaceChildren(reasonList(chosen));
  }
  update();
  const controls = html("div", { class: "controls", input: update }, search, pass, html("label", {}, onlyDeclined, " only refusals"), total);
  return [html("h2", {}, "What the passes decided, and why"), controls, list];
}

// Passes

const linesOf = (version) => (version === null ? [] : facts.versions[version]);
const row = ([kind, line]) => html("div", { class: `row ${kind}` }, facts.lines[line]);
const rowsOf = (kind, lines) => lines.map((line) => [kind, line]);

function tally(changes) {
  const edits = changes.flatMap((change) => change[3]);
  return [sum(edits.map((edit) => edit[3] - edit[2])), sum(edits.map((edit) => edit[1] - edit[0]))];
}

function tallyLabel(changes) {
  const [added, removed] = tally(changes);
  return html("code", {}, added > 0 && html("span", { class: "plus" }, ` +${added}`), removed > 0 && html("span", { class: "minus" }, ` −${removed}`));
}

/** The rows of a diff. A long run of unchanged lines is one entry, which opens on a click. */
function diffRows([, oldVersion, newVersion, edits]) {
  const [before, after] = [linesOf(oldVersion), linesOf(newVersion)];
  function unchanged(from, to) {
    const [start, end] = [from === 0 ? 0 : from + CONTEXT, to === after.length ? to : to - CONTEXT];
    if (end - start < CONTEXT) return rowsOf("", after.slice(from, to));
    return [...rowsOf("", after.slice(from, start)), ["folded", after.slice(start, end)], ...rowsOf("", after.slice(end, to))];
  }
  let done = 0;
  const rows = edits.flatMap(([oldStart, oldEnd, newStart, newEnd]) => {
    const context = unchanged(done, newStart);
    done = newEnd;
    return context.concat(rowsOf("removed", before.slice(oldStart, oldEnd)), rowsOf("added", after.slice(newStart, newEnd)));
  });
  return rows.concat(unchanged(done, after.length));
}

function diffRow([kind, content]) {
  if (kind !== "folded") return row([kind, content]);
  const unfold = (event) => event.target.replaceWith(...paged(rowsOf("", content), row, ROWS_AT_ONCE, "more line"));
  return html("button", { class: "more", click: unfold }, counted(content.length, "unchanged line"));
}

function diff(changes) {
  let budget = OPEN_ROWS;
  return changes.map((change) => {
    const isOpen = budget > 0;
    budget -= Math.min(sum(tally([change])) + 2 * CONTEXT * change[3].length, ROWS_AT_ONCE);
    const contents = () => html("div", { class: "code" }, paged(diffRows(change), diffRow, ROWS_AT_ONCE, "more row"));
    return foldable({ class: "file" }, [html("code", {}, change[0]), tallyLabel([change])], isOpen, contents);
  });
}

function wholeModule(pass) {
  const text = pass.versions.map((version) => linesOf(version).map((line) => facts.lines[line]).join("\n"));
  return html("pre", { class: "listing" }, text.join("\n"));
}

function passList() {
  return facts.passes.map((pass, index) => {
    const isIdle = !pass.changes.length && !pass.failed;
    const label = pass.failed ? html("span", { class: "minus" }, "failed") : index > 0 && tallyLabel(pass.changes);
    const attributes = { class: isIdle ? "entry idle" : "entry", href: `#passes/${index}`, title: pass.name + pass.options };
    return html("a", attributes, html("span", { class: "name" }, pass.name), label);
  });
}

function showPass(index) {
  const pass = facts.passes[index];
  const own = remarks.filter((remark) => remark.pass === index);
  const heading = [html("h2", {}, pass.name, " ", html("code", {}, pass.options)), html("p", {}, pass.help)];
  if (index === 0) return [heading, html("h3", {}, "The module"), wholeModule(pass)];
  const outcome = pass.changes.length ? "" : " It changed nothing.";
  return [
    heading,
    html("p", {}, pass.failed ? "It failed." : `It took ${pass.milliseconds} ms.${outcome}`),
    own.length > 0 && foldable({ class: "section" }, counted(own.length, "decision"), own.length <= 6, () => reasonList(own)),
    !pass.failed && foldable({ class: "section" }, "The whole module after this pass", false, () => wholeModule(pass)),
    diff(pass.changes),
  ];
}

// Dispatches

const NODE = { width: 330, height: 40, pitch: 56, lane: 9 };

/** Gives each node's long edges one lane beside the column, which they have to themselves until the last has ended. */
function lanesOf(nodes) {
  const lastUse = new Map();
  nodes.forEach(([, , , sources], to) => sources.forEach((from) => to > from + 1 && lastUse.set(from, to)));
  const [busyUntil, lanes] = [[], new Map()];
  for (const [from, to] of [...lastUse].sort((a, b) => a[0] - b[0])) {
    const free = busyUntil.findIndex((end) => end <= from);
    lanes.set(from, free < 0 ? busyUntil.length : free);
    busyUntil[lanes.get(from)] = to;
  }
  return [lanes, busyUntil.length];
}

function edge(from, to, left, lane) {
  const [bottom, top] = [from * NODE.pitch + NODE.height, to * NODE.pitch];
  const middle = left + NODE.width / 2;
  const paths = to === from + 1
    ? [`M${middle} ${bottom}V${top}`, `M${middle} ${top}l-4 -6h8z`]
    : [`M${left} ${bottom - 10}H${left - 14 - lane * NODE.lane}V${top + 12}H${left}`, `M${left} ${top + 12}l-6 -4v8z`];
  return [svg("path", { class: "edge", d: paths[0] }), svg("path", { class: "arrow", d: paths[1] })];
}

/** The ops that the user wrote for a dispatch, with the plain ones last. */
function opsOf(callee) {
  const lines = facts.functions[functionIndex.get(callee)]?.lines ?? [];
  const names = [...new Set(lines.map((line) => facts.source[line]?.[1].replace(/^linalg\./, "")))].filter(Boolean);
  const isPlain = (name) => ["generic", "fill", "broadcast"].includes(name);
  return names.sort((a, b) => isPlain(a) - isPlain(b)).join(", ");
}

function node([label, callee, types], index, left) {
  const shape = types.replace(/tensor<([^>]*)>/g, "$1");
  const parts = [
    svg("title", {}, `${label}: ${types}`),
    svg("rect", { width: NODE.width, height: NODE.height, rx: 6 }),
    svg("text", { x: 10, y: 16 }, shortened(label, 26)),
    svg("text", { class: "detail", x: NODE.width - 10, y: 16, "text-anchor": "end" }, shortened(shape, 20)),
    svg("text", { class: "detail", x: 10, y: 32 }, shortened(callee ? opsOf(callee) : types, 46)),
  ];
  const box = functionIndex.has(callee)
    ? svg("a", { href: `#dispatches/${functionIndex.get(callee)}` }, parts)
    : svg("g", { class: "end" }, parts);
  return svg("g", { transform: `translate(${left} ${index * NODE.pitch})` }, box);
}

function graph(nodes) {
  const [lanes, laneCount] = lanesOf(nodes);
  const left = 8 + laneCount * NODE.lane + (laneCount ? 8 : 0);
  const size = { width: left + NODE.width + 2, height: (nodes.length - 1) * NODE.pitch + NODE.height + 2 };
  const edges = nodes.map(([, , , sources], to) => sources.map((from) => edge(from, to, left, lanes.get(from))));
  return svg("svg", { ...size, viewBox: `0 -1 ${size.width} ${size.height}` }, edges, nodes.map((each, index) => node(each, index, left)));
}

const calls = facts.graphs.flatMap(([, nodes]) => nodes.map((each) => each[1])).filter((callee) => callee !== null);

function dispatchList() {
  const link = (name) => html("a", { class: "entry", href: `#dispatches/${functionIndex.get(name)}` }, html("span", { class: "name" }, `@${name}`));
  const uncalled = facts.functions.map((each) => each.name).filter((name) => !calls.includes(name));
  const graphs = facts.graphs.map(([name, nodes]) => [html("h3", {}, `Dispatches of @${name}, in order`), graph(nodes)]);
  return [html("h3", {}, "Functions"), uncalled.map(link), graphs];
}

function tileTable(tilings) {
  if (!tilings.length) return html("p", {}, "No op here was tiled.");
  const cells = (tag, texts) => html("tr", {}, texts.map((text) => html(tag, { class: tag === "td" && "code" }, text)));
  const body = tilings.map(([line, loops, level, sizes]) => cells("td", [level, sizes, loops, `${facts.source[line]?.[1] ?? ""} at line ${line}`]));
  const key = html("p", {}, "A size of 0 leaves a loop whole, and r marks a reduction loop.");
  return [html("table", {}, cells("th", ["Level", "Tile sizes", "Loops before tiling", "From"]), body), key];
}

function showFunction(index) {
  const chosen = facts.functions[index];
  if (!chosen) return html("p", {}, "The module has no functions.");
  const lines = new Set(chosen.lines);
  const own = remarks.filter((remark) => lines.has(remark.line));
  const times = calls.filter((callee) => callee === chosen.name).length;
  return [
    html("h2", {}, `@${chosen.name}`),
    times > 0 && html("p", {}, `Called from ${counted(times, "place")}.`),
    html("h3", {}, "Tile sizes"),
    tileTable(chosen.tilings),
    html("h3", {}, "Source and reasons"),
    lines.size ? reasonList(own, chosen.lines) : html("p", {}, "It has no loop nests of its own."),
    html("h3", {}, "Assembly"),
    chosen.assembly ? html("pre", { class: "listing" }, chosen.assembly) : html("p", {}, "No code was made for it."),
  ];
}

// The address says what is on view, so that links and the back button work.

const lastPass = facts.passes.length - 1;
const VIEWS = new Map([
  ["dispatches", { list: dispatchList, show: showFunction, count: facts.functions.length, first: functionIndex.get(calls[0]) ?? 0 }],
  ["passes", { list: passList, show: showPass, count: facts.passes.length, first: facts.failure ? lastPass : 0 }],
  ["reasons", { list: () => [], show: showReasons, count: 0, first: 0 }],
]);

function route() {
  const [wanted, number] = location.hash.slice(1).split("/");
  const name = VIEWS.has(wanted) ? wanted : facts.failure ? "passes" : "dispatches";
  const view = VIEWS.get(name);
  const index = /^\d+$/.test(number) && Number(number) < view.count ? Number(number) : view.first;
  const isNewView = side.dataset.view !== name;
  if (isNewView) {
    side.dataset.view = name;
    side.replaceChildren();
    side.hidden = !fill(side, {}, [view.list()]).hasChildNodes();
  }
  for (const link of document.querySelectorAll("[aria-current]")) link.removeAttribute("aria-current");
  const current = side.querySelectorAll(`a[href="#${name}/${index}"]`);
  for (const link of [document.getElementById(`tab-${name}`), ...current]) link.setAttribute("aria-current", "page");
  if (isNewView) current[0]?.scrollIntoView({ block: "nearest" });
  main.replaceChildren();
  fill(main, {}, [view.show(index)]).scrollTop = 0;
}

document.title = `${facts.title}: tensorc report`;
document.getElementById("title").textContent = facts.title;
const callCount = ` · ${counted(calls.length, "dispatch call")}, ${new Set(calls).size} distinct`;
document.getElementById("subtitle").textContent = facts.subtitle + (calls.length ? callCount : "");
Object.assign(document.getElementById("failure"), { textContent: facts.failure, hidden: !facts.failure });
addEventListener("hashchange", route);
route();

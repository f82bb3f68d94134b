"use strict";
// Shows positions that were worked out beforehand: frames.py says how they are packed.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const CARD_WIDTH = byId("blank").width.baseVal.value;
const slider = byId("slider");
const graph = byId("graph"); // only a fair analysis has one

function unpack(frames) {
  let piles = [];
  return frames.map(([count, changes, phrases]) => {
    piles = piles.slice(0, count);
    for (const change of changes.split(" ").filter(Boolean)) {
      const [pile, shape, cards] = change.split(",");
      piles[pile] = { shape: data.shapes[shape], cards: cards.match(/../g) ?? [] };
    }
    return { piles, counts: phrases.map((phrase) => data.phrases[phrase]).join(" · ") };
  });
}

// A line that branches off shares the game's earlier positions.
const lines = {};
for (const [name, { from, frames }] of Object.entries(data.lines)) {
  lines[name] = (lines.game ?? []).slice(0, from).concat(unpack(frames));
}

let line = "game";
let step = 0;
let timer = null;
const lastStep = () => lines[line].length - 1;

function add(parent, tag, attributes) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

function drawPile({ shape, cards }) {
  const [label, labelX, labelY, x, y, across, drop, perLine, skip, turn, wants, anchor, isCovered, moved, revealed] = shape;
  const faces = cards.map((card) => data.faces[card] ?? data.words.faceDown).join(", ");
  const pile = add(byId("piles"), "g", { role: "img", "aria-label": `${label}: ${faces || data.words.empty}` });
  if (!isCovered) add(pile, "text", { x: labelX, y: labelY, "text-anchor": anchor }).textContent = label;
  const lay = (drawing, index) => {
    const left = x + ((index + skip) % perLine) * across;
    const top = y + Math.floor((index + skip) / perLine) * drop;
    return add(pile, "use", { href: `#${drawing}`, transform: `translate(${left} ${top})rotate(${turn})` });
  };
  if (!cards.length) lay("space", 0);
  if (wants) lay(`wants-${wants}`, 0);
  cards.forEach((card, index) => {
    const covered = isCovered || (index < cards.length - 1 && across < CARD_WIDTH);
    lay(card in data.faces ? `card-${card}` : "back", index).classList.toggle("covered", covered);
    if (revealed[index] === "1") lay("revealed", index);
    if (index >= cards.length - moved) lay("moved", index);
  });
}

function markInList() {
  const find = (name) => byId(name).querySelector(`button[value="${step}"]`);
  const button = find(line) ?? find("game");
  const list = button.closest("ol");
  const hadFocus = document.activeElement.closest(".moves");
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  button.setAttribute("aria-current", "step");
  // Each list is one stop for the Tab key, however long it is.
  list.querySelector('[tabindex="0"]').tabIndex = -1;
  button.tabIndex = 0;
  if (hadFocus) button.focus({ preventScroll: true });
  // Only the list scrolls: scrollIntoView would take a phone's screen away from the board.
  const top = button.offsetTop - list.scrollTop;
  if (top < 0 || top + 3 * button.offsetHeight > list.clientHeight) {
    list.scrollTop = button.offsetTop - list.clientHeight / 3;
  }
  return button;
}

// A better line has no chances of its own, so the mark stays where it left the game.
function markOnGraph() {
  const at = line === "game" ? step : Math.min(step, data.lines[line].from);
  graph.style.setProperty("--at", at);
  graph.setAttribute("aria-valuenow", at);
  graph.setAttribute("aria-valuetext", data.chances[at]);
  byId("reading").textContent = data.chances[at];
  const mistake = line === "game" && (byId(`better-${at}`) ?? byId(`better-${at + 1}`));
  if (mistake && !byId("mistakes").contains(document.activeElement)) {
    byId("mistakes").scrollTop = mistake.previousElementSibling.tagName === "H2" ? 0 : mistake.offsetTop;
  }
}

function show(wanted) {
  step = Math.max(0, Math.min(wanted, lastStep()));
  const { piles, counts } = lines[line][step];
  byId("piles").replaceChildren();
  piles.forEach(drawPile);
  const move = markInList().textContent;
  const aside = line === "game" ? "" : `${byId(line).dataset.title ?? byId(line).querySelector("h2").textContent}: `;
  byId("move").textContent = aside + move;
  byId("counts").textContent = counts;
  if (graph) markOnGraph();
  slider.max = lastStep();
  slider.value = step;
  slider.setAttribute("aria-valuetext", move);
  for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", step === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", step === lastStep());
}

function setPlaying(playing) {
  clearTimeout(timer);
  timer = playing ? setTimeout(playOn, Number(byId("speed").value)) : null;
  const button = byId("play");
  button.classList.toggle("playing", playing);
  button.title = playing ? data.words.pause : data.words.play;
  button.setAttribute("aria-label", button.title);
  byId("status").setAttribute("aria-live", playing ? "off" : "polite");
}

function playOn() {
  show(step + 1);
  setPlaying(step < lastStep());
}

function togglePlay() {
  if (timer === null && step === lastStep()) show(data.lines[line].from);
  setPlaying(timer === null);
}

function goTo(wanted) {
  setPlaying(false);
  show(wanted);
}

const commands = {
  first: () => goTo(0),
  previous: () => goTo(step - 1),
  play: togglePlay,
  next: () => goTo(step + 1),
  last: () => goTo(lastStep()),
};
const keys = { Home: "first", ArrowLeft: "previous", " ": "play", ArrowRight: "next", End: "last" };

for (const [id, command] of Object.entries(commands)) byId(id).addEventListener("click", command);
slider.addEventListener("input", () => goTo(Number(slider.value)));

for (const name of Object.keys(lines)) {
  byId(name).querySelectorAll("button").forEach((button, index) => {
    button.tabIndex = index ? -1 : 0;
    button.addEventListener("click", () => {
      line = name;
      goTo(Number(button.value));
    });
  });
}

function goToInGame(wanted) {
  line = "game";
  goTo(wanted);
}

function listenToGraph() {
  const last = data.chances.length - 1;
  const mistakes = [...graph.querySelectorAll(".mistake")].map((mark) => Number(mark.dataset.move));
  const point = (event) => {
    const { left, width } = graph.getBoundingClientRect();
    const mark = event.type === "click" && event.target.closest(".mistake");
    goToInGame(mark ? Number(mark.dataset.move) : Math.round(((event.clientX - left) / width) * last));
  };
  // A click, not a touch: a finger that only scrolls the page must not move the game.
  graph.addEventListener("click", point);
  graph.addEventListener("pointermove", (event) => event.buttons === 1 && point(event));
  graph.addEventListener("keydown", (event) => {
    const at = Number(graph.getAttribute("aria-valuenow"));
    const wanted = {
      Home: 0,
      End: last,
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: mistakes.findLast((move) => move < at) ?? at,
      ArrowDown: mistakes.find((move) => move > at) ?? at,
    }[event.key];
    if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    goToInGame(wanted);
  });
}

if (graph) listenToGraph();

document.addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === " " && event.target.closest("#controls button, select")) return;
  event.preventDefault();
  commands[keys[event.key]]();
});

show(data.opensAt);

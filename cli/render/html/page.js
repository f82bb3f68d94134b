// Steps through the game and its branches, and keeps the lists, the graph and the address in step.

const slider = byId("slider");
const graph = byId("graph"); // only a fair analysis has one
const LONGEST_FLIGHT = 280; // milliseconds

// A line that branches off shares the game's earlier positions.
const lines = Object.create(null);
for (const [name, { from, frames }] of Object.entries(data.lines)) {
  const own = unpack(frames);
  if (lines.game) own[0].travel = lines.game[from].travel;
  lines[name] = (lines.game ?? []).slice(0, from).concat(own);
}
if (data.fault) {
  const refused = { status: "refused", standing: data.words.refused, travel: data.travels[0], fault: data.fault };
  lines.game.push({ ...lines.game.at(-1), ...refused });
}

let line = "game";
let step = 0;
let timer = null;
let addressTimer = null;
const lastStep = () => lines[line].length - 1;
const listOf = (name) => document.querySelector(`[data-line="${name}"]`);
const buttonOf = (name) => listOf(name).querySelector(`button[value="${step}"]`);
const currentButton = () => buttonOf(line) ?? buttonOf("game");
const draw = () => drawFrame(lines[line][step], lines[line][step - 1]);

function markInList() {
  const button = currentButton();
  const list = button.closest("ol");
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  button.setAttribute("aria-current", "step");
  // Each list is one stop for the Tab key, however long it is.
  list.querySelector('[tabindex="0"]').tabIndex = -1;
  button.tabIndex = 0;
  if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
}

// Only boxes inside `outermost` scroll, and it too: scrollIntoView would move the whole page.
function bringIntoView(element, outermost) {
  for (let box = element.parentElement; outermost.contains(box); box = box.parentElement) {
    const { top, height } = element.getBoundingClientRect();
    const offset = top - box.getBoundingClientRect().top;
    const spare = Math.max(box.clientHeight - height, 0);
    if (offset < 0 || offset > spare - Math.min(height, spare / 3)) box.scrollTop += offset - spare / 3;
  }
}

const articleOf = (move) => line === "game" && byId(`better-${move}`);

function showNearestMistake() {
  const mistake = articleOf(step) || articleOf(step + 1);
  if (mistake) bringIntoView(mistake, byId("mistakes"));
}

function scrollLists(outermost) {
  showNearestMistake();
  bringIntoView(currentButton().closest(".losing") ?? currentButton(), outermost);
}

// The list moves no further than the reason is tall, so a second click lands on no other move.
function showReasonOf(item) {
  showNearestMistake();
  const { top, bottom } = item.getBoundingClientRect();
  const box = byId("score").getBoundingClientRect();
  if (item.querySelector(".why")?.offsetHeight) byId("score").scrollTop += Math.max(Math.min(bottom - box.bottom, top - box.top), 0);
}

// A better line has no chances of its own, so the mark stays where it left the game.
function markOnGraph() {
  const at = line === "game" ? step : Math.min(step, data.lines[line].from);
  graph.style.setProperty("--at", at);
  graph.setAttribute("aria-valuenow", at);
  graph.setAttribute("aria-valuetext", data.chances[at]);
  byId("reading").textContent = data.chances[at];
  document.querySelectorAll("#parts b").forEach((figure, index) => (figure.textContent = data.parts[at][index]));
}

function showStatus() {
  const { status, standing, counts } = lines[line][step];
  const move = currentButton().textContent;
  byId("move").textContent = line === "game" ? move : `${data.lines[line].title}: ${move}`;
  byId("standing").textContent = standing;
  byId("counts").firstChild.textContent = counts;
  byId("felt").className = line === "game" ? status : `${status} branch`;
  slider.max = lastStep();
  slider.value = step;
  slider.setAttribute("aria-valuetext", move);
  for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", step === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", step === lastStep());
  byId("return")?.setAttribute("aria-disabled", line === "game");
}

// `#40` is move 40 of the game, and `#winning/41` move 41 of that line.
function writeAddress() {
  const address = line === "game" ? `#${step}` : `#${line}/${step}`;
  clearTimeout(addressTimer);
  if (location.hash === address) return;
  // Browsers ignore or refuse a burst of changes, so the last one is checked again.
  addressTimer = setTimeout(writeAddress, 1000);
  try {
    history.replaceState(null, "", address);
  } catch {
    // The timer will try again.
  }
}

function readAddress() {
  const [, name = "game", number] = location.hash.match(/^#(?:([\w-]+)\/)?(\d+)$/) ?? [];
  return number && name in lines ? [name, Number(number)] : ["game", data.opensAt];
}

function show(name, wanted) {
  const old = lines[line][step];
  line = name;
  step = Math.max(0, Math.min(wanted, lastStep()));
  markInList();
  showStatus();
  if (graph) markOnGraph();
  draw();
  return old;
}

function travelFrom(old, oldStep, oldLine) {
  const frame = lines[line][step];
  const duration = Math.min(LONGEST_FLIGHT, timer === null ? Infinity : byId("speed").value * 0.8);
  const isShared = line === oldLine || Math.min(step, oldStep) <= Math.max(data.lines[line].from, data.lines[oldLine].from);
  const hasOneFork = line === oldLine || line === "game" || oldLine === "game";
  if (!isShared || !hasOneFork) return;
  if (step === oldStep + 1) fly(old, frame, frame.travel[0], duration);
  if (step === oldStep - 1) fly(old, frame, old.travel[0].map(([a, b, c, d]) => [c, d, a, b]), duration);
}

// A list that was clicked must not scroll, or a double click would land on another move.
function moveTo(name, wanted, scrolls = true) {
  const [oldLine, oldStep] = [line, step];
  travelFrom(show(name, wanted), oldStep, oldLine);
  if (scrolls) scrollLists(byId("score"));
  writeAddress();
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
  moveTo(line, step + 1);
  setPlaying(step < lastStep());
}

function togglePlay() {
  if (timer === null && step === lastStep()) moveTo(line, data.lines[line].from);
  setPlaying(timer === null);
}

function goTo(wanted, name = line, scrolls = true) {
  setPlaying(false);
  moveTo(name, wanted, scrolls);
}

// Of several better lines, the one that leaves the game nearest to the move in view.
function watch() {
  const distance = (name) => Math.abs(data.lines[name].from + 0.4 - step);
  const [nearest] = Object.keys(lines).slice(1).sort((a, b) => distance(a) - distance(b));
  const name = line === "game" ? nearest : line;
  goTo(data.lines[name].from, name);
  setPlaying(true);
}

const commands = {
  first: () => goTo(0),
  previous: () => goTo(step - 1),
  play: togglePlay,
  next: () => goTo(step + 1),
  last: () => goTo(lastStep()),
  watch,
  return: () => line === "game" || goTo(Math.min(step, data.lines[line].from), "game"),
};
const keys = { Home: "first", ArrowLeft: "previous", " ": "play", ArrowRight: "next", End: "last", Escape: "return" };

for (const [id, command] of Object.entries(commands)) byId(id)?.addEventListener("click", command);
slider.addEventListener("input", () => goTo(Number(slider.value)));

for (const name of Object.keys(lines)) {
  listOf(name).querySelectorAll("button").forEach((button, index) => {
    button.tabIndex = index ? -1 : 0;
    button.addEventListener("click", () => goTo(Number(button.value), name, false));
  });
}
for (const item of document.querySelectorAll(".losing")) {
  item.addEventListener("click", () => {
    const move = Number(item.querySelector("button").value);
    if (line !== "game" || step !== move) goTo(move, "game", false);
    showReasonOf(item);
  });
}
for (const heading of document.querySelectorAll("#mistakes h3")) {
  heading.addEventListener("click", () => goAndExplain(Number(heading.parentElement.id.split("-")[1])));
}

// If the move is a mistake, its reason and its better line come into view.
function goAndExplain(move) {
  goTo(move, "game");
  if (articleOf(step)) bringIntoView(articleOf(step), byId("score"));
}

function listenToGraph() {
  const last = data.chances.length - 1;
  const mistakes = [...graph.querySelectorAll(".mistake")].map((mark) => Number(mark.dataset.move));
  const point = (event) => {
    const { left, width } = graph.getBoundingClientRect();
    const mark = event.type === "click" && event.target.closest(".mistake");
    goAndExplain(mark ? Number(mark.dataset.move) : Math.round(((event.clientX - left) / width) * last));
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
    goAndExplain(wanted);
  });
}

function listenToKeys() {
  // Space presses a control that was reached by Tab. After a click on one, it plays.
  let hasTabbed = false;
  const pressesControl = (event) => event.key === " " && hasTabbed && event.target.closest("#bar button, select");
  document.addEventListener("pointerdown", () => (hasTabbed = false));
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && !pressesControl(event)) event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    hasTabbed ||= event.key === "Tab";
    if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey || pressesControl(event)) return;
    event.preventDefault();
    // Keys follow the list that has the focus, from the move that has it.
    const name = event.target.closest(".moves")?.dataset.line ?? line;
    if (name !== line && event.key !== "Escape") goTo(Number(event.target.value), name);
    commands[keys[event.key]]();
    if (event.target.closest(".moves") && name !== line) currentButton().focus({ preventScroll: true });
  });
}

function openAddress() {
  setPlaying(false);
  clearTimeout(addressTimer);
  show(...readAddress());
  if (location.hash) writeAddress(); // it may name a move or a line that is not there
  // Where all the lists scroll as one, the findings above them are to be read first.
  const isOpening = line === "game" && step === data.opensAt;
  scrollLists(isOpening ? currentButton().closest("section") : byId("score"));
}

// Room for the longest status, so that the board stays put.
byId("counts").dataset.longest = Object.values(lines).flat().reduce((a, { counts }) => (counts.length > a.length ? counts : a), "");
if (graph) listenToGraph();
listenToKeys();
const fans = fanExtent(Object.values(lines).flat());
measureBoard(fans);
openAddress();
new ResizeObserver(() => measureBoard(fans) && draw()).observe(document.body);
addEventListener("hashchange", openAddress);
addEventListener("pageshow", showStatus); // after Back, a browser may have reset the slider

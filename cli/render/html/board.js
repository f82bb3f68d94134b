"use strict";
// Draws positions that were worked out beforehand: frames.py says how they are packed.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const CARD_WIDTH = byId("blank").width.baseVal.value;
const SMALL_SCALE = 0.66; // below it pips are specks, so a card shows only a large index
const BOX = byId("board").getAttribute("viewBox").split(" ").map(Number);
const STRETCHES = [1.75, 1.375]; // of a small board's height; each makes room for a larger index
const LEAST_LIST = 170; // pixels that a stretched board leaves to the lists beneath it

// Where the rank and the suit go, by the part of the card that is in sight.
const LARGE_INDEX = {
  whole: { rank: [0, -3, 52], narrowed: 58, suit: [0, 24, 2.1] },
  half: { rank: [-15, -11, 42], narrowed: 34, suit: [18, -26, 1.55] },
  strip: { rank: [-15, -20, 35], narrowed: 34, suit: [18, -32, 1.35] },
  top: { rank: [-15, -27, 28], narrowed: 32, suit: [18, -37, 1.1] },
  side: { rank: [-22, -22, 32], narrowed: 24, suit: [-22, -6, 1.25] },
};

function unpackShape(number) {
  const [label, labelX, labelY, x, y, across, drop, perLine, skip, turn, wants, anchor, isCovered, moved, revealed] = data.shapes[number];
  return { label, labelX, labelY, x, y, across, drop, perLine, skip, turn, wants, anchor, isCovered, moved, revealed };
}

function unpack(frames) {
  let piles = [];
  return frames.map(([count, changes, [status, ...phrases], travel]) => {
    piles = piles.slice(0, count);
    for (const change of changes.split(" ").filter(Boolean)) {
      const [pile, shape, cards] = change.split(",");
      piles[pile] = { ...unpackShape(shape), cards: cards.match(/../g) ?? [] };
    }
    return {
      piles,
      status: data.statuses[status],
      standing: data.phrases[status],
      counts: phrases.map((phrase) => data.phrases[phrase]).join(" · "),
      travel: data.travels[travel],
    };
  });
}

function add(parent, tag, attributes) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

const isSmall = () => byId("board").classList.contains("small");

let stretch = 1;

// The centres of the highest and the lowest card, if any pile is ever fanned downwards.
function fanExtent(frames) {
  const piles = [...new Set(frames.flatMap((frame) => frame.piles))];
  if (!piles.some((pile) => pile.drop && !pile.across && pile.cards.length > 1)) return null;
  const lowest = (pile) => spotOf(pile, pile.cards.length - 1)[1];
  return piles.reduce(([top, bottom], pile) => [Math.min(top, pile.y), Math.max(bottom, lowest(pile))], [Infinity, 0]);
}

// A narrow window has height to spare, so rows move apart and fans show more of each card.
function stretchBoard(fans) {
  const [board, score] = [byId("board"), byId("score")];
  const [left, top, width, height] = BOX;
  const [first, last] = fans;
  const scale = board.clientWidth / width;
  const isListBeneath = score.offsetTop > board.getBoundingClientRect().bottom + scrollY;
  const room = board.clientHeight + (isListBeneath ? score.clientHeight - LEAST_LIST : 0);
  const heightAt = (factor) => height + (last - first) * (factor - 1);
  stretch = STRETCHES.find((factor) => scale < SMALL_SCALE && heightAt(factor) * scale <= room) ?? 1;
  board.setAttribute("viewBox", `${left} ${top + first * (stretch - 1)} ${width} ${heightAt(stretch)}`);
  board.style.aspectRatio = `${width}/${heightAt(stretch)}`;
  board.dataset.stretch = stretch;
}

// Returns whether the cards must be drawn again.
function measureBoard(fans) {
  const [wasSmall, oldStretch] = [isSmall(), stretch];
  if (fans) stretchBoard(fans);
  byId("board").classList.toggle("small", byId("board").getScreenCTM()?.a < SMALL_SCALE);
  return isSmall() !== wasSmall || stretch !== oldStretch;
}

function spotOf(pile, index) {
  const place = Math.max(index, 0) + pile.skip;
  const y = pile.y + Math.floor(place / pile.perLine) * pile.drop;
  return [pile.x + (place % pile.perLine) * pile.across, y * stretch, pile.turn];
}

const placed = (parent, [x, y, turn], more = {}) => add(parent, "g", { transform: `translate(${x} ${y})rotate(${turn})`, ...more });

// It keeps close to the card, or it would hide the index of the one beneath.
function ring(parent, kind, gap) {
  const [width, height] = [CARD_WIDTH + 2 * gap, byId("blank").height.baseVal.value + 2 * gap];
  add(parent, "rect", { class: `ring ${kind}`, x: -width / 2, y: -height / 2, width, height, rx: 6 + gap });
}

function partInSight(pile, index) {
  if (index < pile.cards.length - 1 && pile.across < CARD_WIDTH) return pile.across ? "side" : { 1.75: "half", 1.375: "strip", 1: "top" }[stretch];
  return pile.isCovered ? "half" : "whole";
}

function drawCard(parent, card, part) {
  if (!(card in data.faces)) return add(parent, "use", { href: card ? "#back" : "#space" });
  if (!isSmall()) return add(parent, "use", { href: `#card-${card}` });
  const { rank: [x, y, size], narrowed, suit: [left, top, scale] } = LARGE_INDEX[part];
  const rank = data.faces[card].slice(0, -1);
  const face = add(parent, "g", { class: "index", fill: byId(`card-${card}`).getAttribute("fill") });
  const fit = rank.length > 1 ? { textLength: narrowed, lengthAdjust: "spacingAndGlyphs" } : {};
  add(face, "use", { href: "#blank" });
  add(face, "text", { x, y, "font-size": size, ...fit }).textContent = rank;
  add(face, "use", { href: `#suit-${card[1]}`, transform: `translate(${left} ${top})scale(${scale})` });
}

// `marksOf` gives the kinds of ring that a card has, by its index.
function drawPile(pile, marksOf) {
  const { label, cards } = pile;
  const faces = cards.map((card) => data.faces[card] ?? data.words.faceDown).join(", ");
  const group = add(byId("piles"), "g", { role: "img", "aria-label": `${label}: ${faces || data.words.empty}` });
  (cards.length ? cards : [""]).forEach((card, index) => {
    const place = placed(group, spotOf(pile, index), { "data-card": card });
    drawCard(place, card, partInSight(pile, index));
    if (pile.wants) add(place, "use", { href: `#wants-${pile.wants}` });
    if (pile.revealed[index] === "1") add(place, "use", { href: "#revealed" });
    for (const kind of marksOf(index)) ring(place, kind, kind === "target" ? 4 : -1);
  });
  if (pile.isCovered && !marksOf(0).some((kind) => kind !== "moved")) return;
  // A fault names a covered pile too. Cards lie where its label would, so that goes on its top edge.
  const below = pile.isCovered ? 3 - byId("blank").height.baseVal.value / 2 : pile.labelY - pile.y;
  // A small board has large labels, and a whole word such as «колода» would run into the next.
  const isWord = pile.anchor === "middle" && /^\p{L}{5}./u.test(label);
  const fit = isWord && isSmall() ? { textLength: CARD_WIDTH + 4, lengthAdjust: "spacingAndGlyphs" } : {};
  add(group, "text", { x: pile.labelX, y: pile.y * stretch + below, "text-anchor": pile.anchor, class: pile.isCovered ? "over" : "", ...fit }).textContent = label;
}

// A pile may have been pushed down since, and the place that its card left goes with it.
function drawSource(before, frame, [number, index]) {
  const name = (pile) => pile.label.split(" ")[0];
  const old = before.piles[number];
  const now = frame.piles.findIndex((pile) => name(pile) === name(old));
  const [x, y, turn] = spotOf(old, index);
  const lowered = now < 0 ? 0 : (frame.piles[now].labelY - old.labelY) * stretch;
  ring(placed(byId("sources"), [x, y + lowered, turn], { "data-pile": name(old) }), "source", 2);
  byId("piles").children[now]?.classList.add("giver");
}

function drawFrame(frame, before) {
  const [, sources, refilled] = frame.travel;
  for (const layer of ["sources", "piles", "flights"]) byId(layer).replaceChildren();
  frame.piles.forEach((pile, number) => {
    const moved = refilled.includes(number) ? 1 : pile.moved;
    drawPile(pile, (index) => {
      if (!frame.fault) return moved && index >= pile.cards.length - moved ? ["moved"] : [];
      return Object.keys(frame.fault).filter((kind) => frame.fault[kind].some(([n, at]) => n === number && at === index));
    });
  });
  for (const source of sources) drawSource(before, frame, source);
}

// Copies travel above the table, while the cards that `to` has drawn wait unseen for them.
function fly(from, to, flights, duration) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const css = ([x, y, turn]) => `translate(${x}px,${y}px)rotate(${turn}deg)`;
  const copy = (card, part, start, end) => {
    const group = placed(byId("flights"), end, { opacity: 0 });
    drawCard(group, card, part);
    group.animate({ transform: [css(start), css(end)], opacity: [1, 1] }, { duration, easing: "ease-out" });
  };
  // A squared pile keeps its old top card until the new one has come.
  for (const [, , number, index] of flights) {
    const pile = to.piles[number];
    const old = from.piles.findIndex((each) => each.x === pile.x && each.y === pile.y);
    if (index !== 0 || old < 0) continue;
    const stays = !flights.some(([giver]) => giver === old);
    copy((stays && from.piles[old].cards.at(-1)) || "", "whole", spotOf(pile, 0), spotOf(pile, 0));
  }
  for (const [giver, was, taker, is] of flights) {
    const [old, pile] = [from.piles[giver], to.piles[taker]];
    if (is < 0) copy(old.cards[was], "whole", spotOf(old, was), spotOf(pile, is));
    else copy(pile.cards[is], partInSight(pile, is), spotOf(old, was), spotOf(pile, is));
    byId("piles").children[taker].children[is]?.animate({ opacity: [0, 0] }, duration);
  }
}


const byId = id => document.getElementById(id);
const [caption, slider, list, pace] = ["caption", "slider", "list", "pace"].map(byId);
const cards = new Map([...document.querySelectorAll("[data-card]")].map(g => [g.dataset.card, g]));
const rows = list.querySelectorAll("li button");
const still = matchMedia("(prefers-reduced-motion: reduce)");
const last = scenes.length - 1;
const clamp = index => Math.max(0, Math.min(last, index));
const firstMove = scenes.findIndex(scene => scene.marks);
const GLIDE = { duration: 240, easing: "ease-in-out" };
const FEW_ROWS = 176; // pixels

let at = remembered();
let player = null;
let retry = null;

function drawTable(previous) {
  const scene = scenes[at];
  const before = new Map(scenes[previous].places.map(([name, ...place]) => [name, place]));
  const flying = [];
  byId("table").getAnimations({ subtree: true }).forEach(glide => glide.cancel());
  for (const [name, x, y] of scene.places) {
    const card = cards.get(name);
    const [oldX, oldY] = before.get(name);
    card.setAttribute("transform", `translate(${x} ${y})`);
    card.setAttribute("class", scene.tints[name] ?? "");
    card.parentNode.append(card);
    if ((x !== oldX || y !== oldY) && !still.matches) {
      const transform = [`translate(${oldX}px, ${oldY}px)`, `translate(${x}px, ${y}px)`];
      card.animate({ transform }, GLIDE);
    }
    if (x !== oldX) flying.push(card);
  }
  // The cards of one move pass over the others. Those of a jump may land beneath some.
  if (Math.abs(at - previous) === 1) flying.forEach(card => card.parentNode.append(card));
  byId("table").classList.toggle("tinted", Object.keys(scene.tints).length > 0);
  byId("marks").innerHTML = scene.marks;
}

function drawControls() {
  caption.innerHTML = scenes[at].caption;
  slider.value = at;
  slider.setAttribute("aria-valuetext", caption.querySelector("b").textContent);
  byId("first").disabled = byId("back").disabled = at === 0;
  byId("next").disabled = byId("last").disabled = at === last;
  rows.forEach((row, index) => row.setAttribute("aria-current", index === at));
}

/** Keeps the current row in view where the list scrolls by itself. It never scrolls the page. */
function follow() {
  const [row, pane] = [rows[at], list].map(element => element.getBoundingClientRect());
  const margin = (pane.height - row.height) / 3;
  const [above, below] = [row.top - pane.top - margin, row.bottom - pane.bottom + margin];
  list.scrollTop += Math.min(above, Math.max(0, below));
}

/** Puts the place in the address, which outlasts a reload even where a file gets no storage. */
function remember() {
  clearTimeout(retry);
  try {
    history.replaceState(null, "", `#${at + 1}`);
  } catch {
    retry = setTimeout(remember, 1000); // Safari refuses many changes in a short time.
  }
}

function remembered() {
  return clamp((parseInt(location.hash.slice(1), 10) || 1) - 1);
}

function show(wanted) {
  const previous = at;
  at = clamp(wanted);
  drawTable(previous);
  drawControls();
}

function go(wanted) {
  show(wanted);
  follow();
  remember();
}

function setPlaying(playing) {
  clearInterval(player);
  player = playing ? setInterval(advance, Number(pace.value)) : null;
  byId("play").textContent = playing ? "Pause" : "Play";
  byId("play").classList.toggle("playing", playing);
  caption.setAttribute("aria-live", playing ? "off" : "polite");
}

function advance() {
  go(at + 1);
  if (at === last) setPlaying(false);
}

function jump(wanted) {
  setPlaying(false);
  go(wanted);
}

/** Only moves play by themselves. The reasons for a loss are read at the reader's pace. */
function togglePlaying() {
  if (firstMove < 0) return;
  setPlaying(player === null);
  if (player === null) return;
  if (scenes[at].marks) advance();
  else go(firstMove);
}

/** Makes room for the tallest caption, so that nothing below it ever shifts. */
function fitCaption() {
  const trial = caption.cloneNode();
  trial.removeAttribute("aria-live");
  trial.style.cssText = "display: grid; min-height: 0";
  trial.innerHTML = scenes.map(s => `<div style="grid-area: 1 / 1">${s.caption}</div>`).join("");
  caption.after(trial);
  caption.style.minHeight = `${trial.getBoundingClientRect().height}px`;
  trial.remove();
}

/** A table that would leave no room for the rest scrolls with the page. */
function fitTable() {
  const stage = byId("stage");
  const isAbove = stage.offsetLeft === caption.offsetLeft;
  stage.style.position = stage.offsetHeight > innerHeight * (isAbove ? 0.75 : 1.05) ? "static" : "";
}

/** Where a few rows fit below the controls, the page stands still and the list scrolls by itself. */
function fitList() {
  const top = list.getBoundingClientRect().top + scrollY;
  const room = Math.floor(document.documentElement.clientHeight - top);
  list.style.maxHeight = room >= FEW_ROWS ? `${room}px` : "";
}

function fit() {
  fitTable();
  fitCaption();
  fitList();
  follow();
}

const actions = {
  first: () => jump(0),
  back: () => jump(at - 1),
  play: togglePlaying,
  next: () => jump(at + 1),
  last: () => jump(last),
};
const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "next", End: "last" };

for (const id in actions) byId(id).onclick = actions[id];
slider.oninput = () => jump(Number(slider.value));
pace.onchange = () => setPlaying(player !== null);
onhashchange = () => jump(remembered());
onresize = fit;
list.onclick = event => {
  const row = event.target.closest("[data-scene]");
  if (!row) return;
  setPlaying(false);
  show(Number(row.dataset.scene));
  remember();
};
// A button that was clicked gives up the focus, or Space would press it again instead of playing.
onclick = event => event.detail && event.target.closest("button")?.blur();
onkeydown = event => {
  const isTaken = event.target === pace || (event.key === " " && event.target.closest("button"));
  if (keys[event.key] && !isTaken && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    actions[keys[event.key]]();
  }
};

slider.max = last;
slider.disabled = last === 0;
byId("play").disabled = pace.disabled = firstMove < 0;
show(at);
fit();

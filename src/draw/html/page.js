"use strict";
const frames = [...document.querySelectorAll("#frames > figure")];
const moves = [...document.querySelectorAll("#moves button")];
const list = document.getElementById("moves");
const slider = /** @type {HTMLInputElement} */ (document.getElementById("slider"));

/** Each frame's predecessor, and its successor on its own line. @type {(number | undefined)[]} */
const previous = [], next = [];
frames.forEach((frame, index) => {
  if (frame.dataset.previous === undefined) return;
  previous[index] = Number(frame.dataset.previous);
  if (frame.dataset.branch === undefined) next[previous[index]] = index;
});

/** The frames of the line being followed. @type {number[]} */
let line = [];
let place = 0;

/** Follows the line through a frame, and shows that frame. @param {number} frame @returns {void} */
function follow(frame) {
  line = [];
  for (let at = frame; at !== undefined; at = previous[at]) line.push(at);
  line.reverse();
  for (let at = next[frame]; at !== undefined; at = next[at]) line.push(at);
  show(line.indexOf(frame));
}

/** @param {number} wanted a place along the line @returns {void} */
function show(wanted) {
  place = Math.max(0, Math.min(line.length - 1, wanted));
  const shown = line[place];
  frames.forEach((frame, index) => { frame.hidden = index !== shown; });
  for (const move of moves) {
    if (Number(move.dataset.first) <= shown && shown <= Number(move.dataset.last)) {
      move.setAttribute("aria-current", "step");
      list.scrollTop = move.offsetTop - list.clientHeight / 2;
    } else {
      move.removeAttribute("aria-current");
    }
  }
  slider.max = String(line.length - 1);
  slider.value = String(place);
}

/** @type {Record<string, () => void>} */
const actions = {
  first: () => follow(0),
  back: () => show(place - 1),
  forward: () => show(place + 1),
  last: () => show(line.length - 1),
};
/** @type {Record<string, string>} */
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

for (const [id, action] of Object.entries(actions)) document.getElementById(id).addEventListener("click", action);
for (const move of moves) move.addEventListener("click", () => follow(Number(move.dataset.last)));
slider.addEventListener("input", () => show(Number(slider.value)));
document.addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});
follow(0);

/** @typedef {"first" | "back" | "forward" | "last"} Step */

/** @type {Record<string, Step | undefined>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

/** One record of the page. */
class Reel {
  /** The frames of the line that the slider runs along. @type {number[]} */
  line = [];
  shown = 0;
  /** Each frame's predecessor. @type {Map<number, number>} */
  previous = new Map();
  /** Each frame's successor on its own line. @type {Map<number, number>} */
  next = new Map();

  /** @param {HTMLElement} article @param {number} index */
  constructor(article, index) {
    this.article = article;
    this.prefix = index === 0 ? "#" : `#game=${index + 1}&`;
    this.frames = [...article.querySelectorAll("figure")];
    this.moves = [...article.querySelectorAll("a")];
    this.slider = /** @type {HTMLInputElement} */ (article.querySelector("input"));
    this.frames.forEach(({ dataset }, frame) => {
      if (dataset.previous === undefined) return;
      this.previous.set(frame, Number(dataset.previous));
      if (dataset.branch === undefined) this.next.set(Number(dataset.previous), frame);
    });
    /** The last frame of each turn of the main line. */
    this.turns = new Map(this.through(0).map((frame) => [this.frames[frame]?.dataset.turn, frame]));
    for (const move of this.moves) move.href = this.link(Number(move.dataset.last));
    for (const button of article.querySelectorAll("button")) {
      button.addEventListener("click", () => {
        this.step(/** @type {Step} */ (button.name));
      });
    }
    this.slider.addEventListener("input", () => {
      this.show(this.line[this.slider.valueAsNumber] ?? 0);
    });
    this.slider.addEventListener("change", () => {
      this.go(this.shown);
    });
  }

  /** The line of play through a frame. @param {number} frame @returns {number[]} */
  through(frame) {
    const line = [frame];
    for (let at = this.previous.get(frame); at !== undefined; at = this.previous.get(at))
      line.unshift(at);
    for (let at = this.next.get(frame); at !== undefined; at = this.next.get(at)) line.push(at);
    return line;
  }

  /** @param {number} frame @returns {string} */
  link(frame) {
    const turn = this.frames[frame]?.dataset.turn;
    return this.prefix + (this.turns.get(turn) === frame ? `turn=${turn ?? 0}` : `frame=${frame}`);
  }

  /** @param {Step} step @returns {void} */
  step(step) {
    const { shown } = this;
    const frames = {
      first: 0,
      back: this.previous.get(shown),
      forward: this.next.get(shown),
      last: this.line.at(-1),
    };
    this.go(frames[step] ?? shown);
  }

  /** Follows a frame, and lets the address and the list follow too. @param {number} frame @returns {void} */
  go(frame) {
    this.follow(frame);
    this.reveal();
    history.replaceState(null, "", this.link(frame));
  }

  /** Shows a frame, on the line that is its own. @param {number} frame @returns {void} */
  follow(frame) {
    this.line = this.through(frame);
    this.slider.max = String(this.line.length - 1);
    this.show(frame);
  }

  /** @param {number} shown @returns {void} */
  show(shown) {
    this.shown = shown;
    this.frames.forEach((frame, index) => {
      frame.hidden = index !== shown;
    });
    for (const move of this.moves) {
      const isShown = Number(move.dataset.first) <= shown && shown <= Number(move.dataset.last);
      if (isShown) move.setAttribute("aria-current", "step");
      else move.removeAttribute("aria-current");
    }
    this.slider.value = String(this.line.indexOf(shown));
  }

  /** @returns {void} */
  reveal() {
    this.article.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }
}

const reels = [...document.querySelectorAll("article")].map(
  (article, index) => new Reel(article, index),
);
const menu = /** @type {HTMLSelectElement} */ (document.querySelector("select"));

/** Shows what the address names. @returns {Reel | undefined} */
function arrive() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const reel = reels[Number(asked.get("game")) - 1] ?? reels[0];
  reels.forEach((other, index) => {
    other.article.hidden = other !== reel;
    if (other === reel) menu.selectedIndex = index;
  });
  const frame = Number(asked.get("frame"));
  reel?.follow(reel.turns.get(asked.get("turn") ?? "") ?? (frame in reel.frames ? frame : 0));
  return reel;
}

menu.addEventListener("change", () => {
  location.hash = reels[menu.selectedIndex]?.link(0) ?? "";
});
// A move that is clicked is in sight already, and must stay under the pointer.
addEventListener("hashchange", () => {
  const reel = arrive();
  if (!document.activeElement?.matches("a[aria-current]")) reel?.reveal();
});
addEventListener("keydown", (event) => {
  const step = KEYS[event.key];
  if (!step || event.target === menu || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  reels[menu.selectedIndex]?.step(step);
});
arrive()?.reveal();

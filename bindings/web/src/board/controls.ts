// The buttons, the slider and the keys that move along the line.
import type { PositionView } from "../engine/protocol";
import { element } from "../page/dom";
import { onClick, onInput, startTask } from "../page/tasks";
import { cancelTaps, goTo, inTurn } from "../play/moves";
import type { PageState } from "../state/state";
import { getState, watch } from "../state/store";

/** The buttons that move along the line. Each has its destination for its id. */
const NAVIGATION = ["first", "back", "forward", "last"] as const;
type Navigation = (typeof NAVIGATION)[number];

const NAVIGATION_KEYS: Record<string, Navigation | undefined> = {
  Home: "first",
  ArrowLeft: "back",
  ArrowRight: "forward",
  End: "last",
};
/** The parts of the page that have their own use for those keys. */
const KEY_OWNERS = "input, textarea, select, dialog, #editor, #log, pre";

const slider = element("slider", HTMLInputElement);
/** Whether the slider is being dragged, in which case the position must not pull it elsewhere. */
let isDragging = false;

function canGo(view: PositionView | undefined, to: Navigation): boolean {
  if (!view || getState().setup) return false;
  return to === "first" || to === "back" ? view.back : view.forward;
}

function navigate(to: Navigation): Promise<void> {
  return inTurn(async ({ shown }) => {
    if (canGo(shown?.view, to)) await goTo(to);
  });
}

/** The turn that the slider was last moved to. Of the many that a drag passes, only it is gone to. */
let wantedTurn = 0;

function slide(): Promise<void> {
  const turn = slider.valueAsNumber;
  wantedTurn = turn;
  return inTurn(async () => {
    if (turn === wantedTurn) await goTo({ turn });
  });
}

function show({ shown, setup }: PageState): void {
  const view = shown?.view;
  for (const to of NAVIGATION) element(to).ariaDisabled = String(!canGo(view, to));
  slider.disabled = !view || setup !== undefined;
  if (!view) return;
  const { first, current, last } = view.turns;
  element("turn").textContent = `${current}/${last}`;
  slider.min = String(first);
  slider.max = String(last);
  if (!isDragging) slider.value = String(current);
}

function pressKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  if (getState().isHome) return;
  if (event.target instanceof Element && event.target.closest(KEY_OWNERS)) return;
  const to = NAVIGATION_KEYS[event.key];
  if (to) startTask(() => navigate(to));
  else if (event.key === "Escape") cancelTaps();
  else return;
  event.preventDefault();
}

export function startControls(): void {
  for (const to of NAVIGATION) onClick(to, () => navigate(to));
  onInput("slider", slide);
  slider.addEventListener("pointerdown", () => {
    isDragging = true;
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      if (!isDragging) return;
      isDragging = false;
      show(getState());
    });
  }
  addEventListener("keydown", pressKey);
  watch((state) => [state.shown, state.setup], show);
}

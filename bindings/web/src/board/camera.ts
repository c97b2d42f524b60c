// How large the board is drawn, and which part of an endless one is in view.
//
// A finite board is drawn whole, and scrolls in its frame if it must. Of an endless board the engine
// draws just the area in view. That area changes only when the user pans or zooms, and never with a
// move, so the cell under a finger stays the same cell.
import type { BoardArea, BoardView } from "../engine/protocol";
import { element, showIf } from "../page/dom";
import { onClick } from "../page/tasks";
import type { PageState } from "../state/state";
import { getState, update, watch } from "../state/store";
import { listenForGestures } from "./gestures";

export interface Direction {
  x: number;
  y: number;
}

/** The side of a cell that a finger can hit, in pixels. A pebble's cell is never smaller unasked. */
const FINGER = 44;
/** The sides between which a square of a grid is drawn unasked, in pixels. */
const SMALLEST_SQUARE = 22;
const LARGEST_SQUARE = 140;
/** The room that the labels of an endless board's rows and columns take, in cells. */
const LABEL_ROOM = 0.7;
/** The fewest and the most columns or rows in view of an endless board. */
const FEWEST_LINES = 3;
const MOST_LINES = 48;
/** How much one press of a zoom button magnifies. */
const ZOOM_STEP = 1.3;
const LEAST_ZOOM = 0.2;
const MOST_ZOOM = 6;

const mat = element("mat");
let picture: BoardView | undefined;
/** How many times its usual size a finite board is drawn. */
let zoom = 1;
/** The side of a cell as it is drawn, in pixels. */
let drawnSide = FINGER;
/** The point of an endless board that is in the middle of the view, and the side of its cells. */
let camera: { x: number; y: number; side: number } | undefined;

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** Sizes the board for its picture, and offers to zoom if all of it cannot be seen at once. */
export function fitBoard(shown = picture): void {
  picture = shown;
  if (!picture || mat.offsetWidth === 0) return;
  const [width, height] = picture.size;
  const [, , cellWidth = 1, cellHeight = 1] = picture.cells[0]?.area ?? [];
  const cellSide = Math.min(cellWidth * width, cellHeight * height);

  const scaleToFit = Math.min(mat.offsetWidth / width, mat.offsetHeight / height);
  const smallestSide = picture.isGrid ? SMALLEST_SQUARE : FINGER;
  const usualScale = clamp(scaleToFit, smallestSide / cellSide, LARGEST_SQUARE / cellSide);
  const scale = camera ? scaleToFit : usualScale * zoom;

  const { style } = element("board");
  style.width = `${width * scale}px`;
  style.height = `${height * scale}px`;
  drawnSide = cellSide * scale;
  style.setProperty("--cell", `${drawnSide}px`);
  mat.classList.toggle("endless", camera !== undefined);
  const isCramped = scale > scaleToFit || drawnSide < FINGER * 0.7;
  showIf("camera", camera !== undefined || zoom !== 1 || isCramped);
}

function areaInView(): BoardArea | null {
  if (!camera) return null;
  const { x, y, side } = camera;
  const linesIn = (pixels: number): number =>
    clamp(Math.floor(pixels / side - LABEL_ROOM), FEWEST_LINES, MOST_LINES);
  const columns = linesIn(mat.offsetWidth);
  const rows = linesIn(mat.offsetHeight);
  return { left: Math.round(x - columns / 2), top: Math.round(y - rows / 2), columns, rows };
}

/** Tells the engine what there is room for, if that has changed. */
function renewScreen(): void {
  if (mat.offsetWidth === 0) return;
  const screen = { across: Math.floor((mat.offsetWidth - 2) / FINGER), area: areaInView() };
  if (JSON.stringify(screen) !== JSON.stringify(getState().screen)) update({ screen });
  fitBoard();
}

/** Moves the view of an endless board by so many cells. */
export function panBy({ x, y }: Direction): void {
  if (!camera) return;
  camera = { ...camera, x: camera.x + x, y: camera.y + y };
  renewScreen();
}

function zoomBy(factor: number): void {
  if (camera) {
    const smallestSide = Math.max(mat.offsetWidth, mat.offsetHeight) / MOST_LINES;
    const side = clamp(camera.side * factor, Math.max(smallestSide, 12), LARGEST_SQUARE);
    camera = { ...camera, side };
  } else {
    zoom = clamp(zoom * factor, LEAST_ZOOM, MOST_ZOOM);
  }
  renewScreen();
}

/** Goes back to the usual size, and brings the stones of an endless board into view. */
function resetView({ shown }: PageState): void {
  zoom = 1;
  const extent = shown?.view?.extent;
  camera = undefined;
  if (extent) {
    const sideToFit = Math.min(
      mat.offsetWidth / (extent.columns + LABEL_ROOM),
      mat.offsetHeight / (extent.rows + LABEL_ROOM),
    );
    camera = {
      x: extent.left + extent.columns / 2,
      y: extent.top + extent.rows / 2,
      side: clamp(Math.floor(sideToFit), SMALLEST_SQUARE, FINGER),
    };
  }
  // The view moves by whole cells, so it starts from the middle of one step and not from its edge.
  const area = areaInView();
  if (camera && area) {
    camera = { ...camera, x: area.left + area.columns / 2, y: area.top + area.rows / 2 };
  }
  renewScreen();
  // On a board that is too tall for its frame, such as a graph, play may start at the bottom.
  if (!camera) mat.querySelector(".legal")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * Brings a move into view when the user cannot be about to tap beside it: in an explanation, and
 * when the computer opens the game.
 */
function followUntappedMoves(state: PageState): void {
  const view = state.shown?.view;
  const isOpening = state.cause === "replied" && view?.turns.current === 1;
  if (view?.extent && view.board.further && (state.exhibit || isOpening)) resetView(state);
}

export function startCamera(): void {
  new ResizeObserver(renewScreen).observe(mat);
  // Only another board altogether moves the view unasked.
  watch(({ shown }) => [shown?.view?.record, shown?.view?.extent === null], resetView);
  watch((state) => [state.position], followUntappedMoves);
  onClick("zoom-in", () => {
    zoomBy(ZOOM_STEP);
  });
  onClick("zoom-out", () => {
    zoomBy(1 / ZOOM_STEP);
  });
  onClick("recentre", () => {
    resetView(getState());
  });
  listenForGestures(mat, {
    isEnabled: () => camera !== undefined,
    drag: ({ x, y }) => {
      panBy({ x: -x / drawnSide, y: -y / drawnSide });
    },
    pinch: zoomBy,
  });
}

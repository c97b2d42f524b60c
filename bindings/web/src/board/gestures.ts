// Tells a drag, a pinch and a turn of the wheel from a tap.

/** A finger may wander by so many pixels and still be tapping. */
const TAP_SLACK = 8;
/** The pixels of a wheel's turn that magnify by a factor of e, while Ctrl is held. */
const WHEEL_PIXELS = 300;

interface Point {
  x: number;
  y: number;
}

export interface GestureHandlers {
  isEnabled: () => boolean;
  /** This is told how many pixels the content has been pulled since it was last told. */
  drag: (by: Point) => void;
  /** This is told by what factor the content has been spread since it was last told. */
  pinch: (factor: number) => void;
}

function distance(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

export function listenForGestures(surface: HTMLElement, handlers: GestureHandlers): void {
  /** Where each pointer that is down was last acted on. */
  const pointers = new Map<number, Point>();
  let isDragging = false;

  surface.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) {
      pointers.clear();
      isDragging = false;
    }
    if (handlers.isEnabled()) pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });

  surface.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.clientX, y: event.clientY };
    if (!isDragging && distance(from, to) < TAP_SLACK) return;
    isDragging = true;
    // The cell under the pointer is replaced as the view moves, so the surface takes its events.
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, to);

    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) handlers.pinch(distance(to, other) / Math.max(1, distance(from, other)));
    else handlers.drag({ x: to.x - from.x, y: to.y - from.y });
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    addEventListener(type, (event) => pointers.delete(event.pointerId));
  }

  // The click that ends a drag is no tap. One that a key has made has no `detail`.
  const swallowClick = (event: MouseEvent): void => {
    if (isDragging && event.detail > 0) event.stopPropagation();
  };
  surface.addEventListener("click", swallowClick, { capture: true });

  const turnWheel = (event: WheelEvent): void => {
    if (!handlers.isEnabled()) return;
    event.preventDefault();
    if (event.ctrlKey) handlers.pinch(Math.exp(-event.deltaY / WHEEL_PIXELS));
    else handlers.drag({ x: -event.deltaX, y: -event.deltaY });
  };
  surface.addEventListener("wheel", turnWheel, { passive: false });
}

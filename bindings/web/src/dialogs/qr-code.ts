// Shows a link as a QR code that fills the screen, for a class to scan from the projector.
import { encode } from "uqr";
import { dialog, element } from "../page/dom";
import { say } from "../words/language";

/** The most bytes that any QR code holds. */
const MAX_BYTES = 2953;
/** The blank modules round the code, which the standard asks for. */
const QUIET_ZONE = 4;

export function showQrCode(link: string): void {
  if (link.length > MAX_BYTES) throw new Error(say("tooLongForQr"));
  const { data, size } = encode(link, { ecc: "L", border: QUIET_ZONE });

  // The canvas has one pixel for each module, and the style sheet enlarges it without blurring.
  const canvas = element("qr-code", HTMLCanvasElement);
  canvas.width = size;
  canvas.height = size;
  const context = canvas.getContext("2d");
  if (!context) return;
  for (const [y, row] of data.entries()) {
    for (const [x, isDark] of row.entries()) {
      context.fillStyle = isDark ? "black" : "white";
      context.fillRect(x, y, 1, 1);
    }
  }
  dialog("qr-dialog").showModal();
}

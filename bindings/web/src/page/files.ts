// Files in and out: chosen, dropped, downloaded, and copied to the clipboard.
import { make } from "./dom";
import { quickEngine } from "../engine/engine";
import type { DecodedFile } from "../engine/protocol";
import { say } from "../words/language";

/** One byte more than the engine takes. It refuses a larger file, so no more of one is read. */
const MAX_BYTES_READ = (32 << 20) + 1;
/** The pixels of a PNG for each unit of its SVG, as far as its longest side allows. */
const PNG_SCALE = 3;
const MAX_PNG_SIDE = 4000;
/** How long the browser is given to start a download, in milliseconds. */
const DOWNLOAD_TIME = 60_000;

/** A file's text, and its encoding if that was guessed. It rejects with the reason if there is no text. */
export async function readText(file: File): Promise<DecodedFile> {
  const bytes = new Uint8Array(await file.slice(0, MAX_BYTES_READ).arrayBuffer());
  return quickEngine.ask("decode", {}, { bytes });
}

export function download(name: string, content: BlobPart, type = "application/octet-stream"): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, DOWNLOAD_TIME);
}

/** Copies a field's text, or where that is not allowed, selects it. It gives what to tell the user. */
export async function copyField(field: HTMLInputElement | HTMLTextAreaElement): Promise<string> {
  try {
    await navigator.clipboard.writeText(field.value);
    return say("copied");
  } catch {
    field.focus();
    field.select();
    return say("copyByHand");
  }
}

export async function svgToPng(svg: string): Promise<Blob> {
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const scale = Math.min(PNG_SCALE, MAX_PNG_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(
    Math.round(image.width * scale),
    Math.round(image.height * scale),
  );
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** A dropped item. Only its handle lets a page that is itself a file read a folder. */
type DroppedItem = DataTransferItem & {
  getAsFileSystemHandle?: () => Promise<FileSystemDirectoryHandle>;
};

/** The files below a folder, each named by its path. Hidden ones are left out. */
async function filesBelow(folder: FileSystemDirectoryHandle, path = folder.name): Promise<File[]> {
  const files: File[] = [];
  for await (const [name, entry] of folder.entries()) {
    if (name.startsWith(".")) continue;
    if (entry instanceof FileSystemDirectoryHandle) {
      files.push(...(await filesBelow(entry, `${path}/${name}`)));
    } else {
      const file = await entry.getFile();
      files.push(new File([file], `${path}/${name}`, { lastModified: file.lastModified }));
    }
  }
  return files;
}

async function filesOf(item: DroppedItem): Promise<File[]> {
  if (!item.webkitGetAsEntry()?.isDirectory) {
    const file = item.getAsFile();
    return file ? [file] : [];
  }
  if (!item.getAsFileSystemHandle) throw new Error(say("noFolders"));
  return filesBelow(await item.getAsFileSystemHandle());
}

/** Gives `take` the files that are dropped anywhere on the page, with those in dropped folders. */
export function onDrop(take: (files: Promise<File[]>) => void): void {
  const listener = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type !== "drop") return;
    const filesOfEach = Promise.all([...event.dataTransfer.items].map(filesOf));
    take(filesOfEach.then((files) => files.flat()));
  };
  // The page hears of a drop before the editor does, which would paste the file in.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, listener, { capture: true });
  }
}

/** Gives `take` the files that are chosen with a field, which can then choose the same ones again. */
export function onChoose(field: HTMLInputElement, take: (files: File[]) => void): void {
  field.addEventListener("change", () => {
    take([...(field.files ?? [])]);
    field.value = "";
  });
}

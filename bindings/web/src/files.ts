// Files in and out.
import { make } from "./dom";
import { quick } from "./engine";
import { say } from "./words";

/** The engine refuses a larger file, so no more of one is read. */
const BYTES = (32 << 20) + 1;
/** Pixels of a PNG to each unit of its SVG. */
const SCALE = 3;

/** A file's text, and its encoding if that was guessed. Rejects with the reason if it has none. */
export async function read(file: File): Promise<{ text: string; guessed: string | null }> {
  return quick.ask("decode", {}, { bytes: new Uint8Array(await file.slice(0, BYTES).arrayBuffer()) });
}

export function download(name: string, content: BlobPart, type = "application/octet-stream"): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => { URL.revokeObjectURL(href); }, 60_000);
}

/** Copies a field's text, or where that is not allowed, selects it. Gives what to tell the user. */
export async function copy(field: HTMLInputElement | HTMLTextAreaElement): Promise<string> {
  try {
    await navigator.clipboard.writeText(field.value);
    return say("copied");
  } catch {
    field.focus();
    field.select();
    return say("copyByHand");
  }
}

export async function png(svg: string): Promise<Blob> {
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const scale = Math.min(SCALE, 4000 / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** A dropped item. Only its handle lets a page that is itself a file read a folder. */
type Dropped = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemDirectoryHandle> };

/** The files below a folder, each named by its path. Hidden ones are left out. */
async function within(folder: FileSystemDirectoryHandle, path = folder.name): Promise<File[]> {
  const files: File[] = [];
  for await (const [name, entry] of folder.entries()) {
    if (name.startsWith(".")) continue;
    if (entry instanceof FileSystemDirectoryHandle) files.push(...(await within(entry, `${path}/${name}`)));
    else files.push(new File([await entry.getFile()], `${path}/${name}`));
  }
  return files;
}

async function filesOf(item: Dropped): Promise<File[]> {
  if (!item.webkitGetAsEntry()?.isDirectory) return [item.getAsFile() ?? []].flat();
  if (!item.getAsFileSystemHandle) throw new Error(say("noFolders"));
  return within(await item.getAsFileSystemHandle());
}

export function onDrop(take: (files: Promise<File[]>) => void): void {
  const listen = (name: "dragover" | "dragleave" | "drop", then?: (data: DataTransfer) => void): void => {
    addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", name === "dragover");
      then?.(event.dataTransfer);
    }, true);
  };
  listen("dragover");
  listen("dragleave");
  listen("drop", ({ items }) => {
    take(Promise.all([...items].map(filesOf)).then((files) => files.flat()));
  });
}

/** Gives `take` the files that are chosen with a field, which can then choose the same ones again. */
export function onChoose(field: HTMLInputElement, take: (files: File[]) => void): void {
  field.addEventListener("change", () => {
    take([...(field.files ?? [])]);
    field.value = "";
  });
}

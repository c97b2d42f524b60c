// Bytes as gzip in base64. Its checksum shows when it has been cut or damaged.

/** The letters are those that a link can hold. */
export async function pack(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Rejects what is damaged, and with a `RangeError`, what comes to more than `most` bytes. */
export async function unpack(packed: string, most = Infinity): Promise<ArrayBuffer> {
  const letters = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const pieces: BlobPart[] = [];
  for (let size = 0; size <= most; ) {
    const { value } = await reader.read();
    if (!value) return new Blob(pieces).arrayBuffer();
    pieces.push(value);
    size += value.length;
  }
  throw new RangeError();
}

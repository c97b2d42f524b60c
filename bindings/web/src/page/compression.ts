// Bytes as gzip in base64. The checksum of gzip shows when they have been cut or damaged.

/** Compresses a text into letters that a link can hold. */
export async function pack(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function bytesOfBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index += 1) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Undoes `pack`. It rejects what is damaged, and with a `RangeError` what passes `maxBytes`. */
export async function unpack(packed: string, maxBytes: number): Promise<ArrayBuffer> {
  const bytes = bytesOfBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const reader = stream.getReader();
  const pieces: BlobPart[] = [];
  let size = 0;
  while (size <= maxBytes) {
    const { value: piece } = await reader.read();
    if (!piece) return new Blob(pieces).arrayBuffer();
    pieces.push(piece);
    size += piece.length;
  }
  throw new RangeError();
}

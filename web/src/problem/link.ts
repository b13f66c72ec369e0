// A problem as the fragment of a link. This is a stored format: every later release must open version 1.
//
// `v1.` is followed by the base64url of a zlib stream. That holds a line of JSON, and then the files' bytes end to end.
import type { Problem } from "./problem";

const PREFIX = "v1.";
export const MOST_BYTES = 64e6;
const DAMAGED = "this link is damaged, or was cut short; ask for it again";

interface Head {
  words: string[];
  files: [name: string, size: number][];
  show?: string;
  aside?: string[];
}

export async function encodeLink({ words, files, show, aside }: Problem): Promise<string> {
  const sizes = Object.entries(files).map(([name, bytes]) => [name, bytes.length]);
  const plain = new Blob([
    `${JSON.stringify({ words, files: sizes, show, aside })}\n`,
    ...(Object.values(files) as BlobPart[]),
  ]);
  if (plain.size > MOST_BYTES) throw new Error("a link holds at most 64 MB; send the file and the command line");
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

class TooLarge extends Error {}

async function unpack(base64: string): Promise<Uint8Array> {
  const packed = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  // Small pieces keep a stream that unpacks to gigabytes from filling the memory before it is counted.
  const pieces = new ReadableStream<BufferSource>({
    start(queue) {
      for (let at = 0; at < packed.length; at += 4096) queue.enqueue(packed.subarray(at, at + 4096));
      queue.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: BlobPart[] = [];
  for (let size = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MOST_BYTES) throw new TooLarge("this link holds more than 64 MB, which is the limit");
    parts.push(part.value);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

function areStrings(value: unknown): boolean {
  return Array.isArray(value) && value.every((word) => typeof word === "string");
}

/** Throws an Error whose message is for the user. */
export async function decodeLink(fragment: string): Promise<Problem> {
  if (!fragment.startsWith(PREFIX)) {
    throw new Error(/^v\d+\./.test(fragment) ? "this link was made by a newer version of the playground" : DAMAGED);
  }
  try {
    const plain = await unpack(fragment.slice(PREFIX.length));
    let at = plain.indexOf("\n".charCodeAt(0)) + 1;
    const { words, files, show, aside } = JSON.parse(new TextDecoder().decode(plain.subarray(0, at))) as Head;
    const entries = files.map(([name, size]) => [name, plain.slice(at, (at += size))] as const);
    const texts = [words, aside ?? [], [show ?? ""], files.map(([name]) => name)];
    if (!texts.every(areStrings) || at !== plain.length) throw new Error(DAMAGED);
    return { words, files: Object.fromEntries(entries), ...(show && { show }), ...(aside && { aside }) };
  } catch (error) {
    throw error instanceof TooLarge ? error : new Error(DAMAGED);
  }
}

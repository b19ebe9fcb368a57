// Data that the build has compressed into the page.

import { part } from "../ui/dom";

const ZERO = "(".charCodeAt(0);
/** `<` could end the element that holds the data, so `~` stands for it. */
const STAND_IN = "~".charCodeAt(0);
const REPLACED = "<".charCodeAt(0);

/** One digit tells how many bytes at the end are padding. Then every five characters are four bytes. */
function fromBase85(text: string): Uint8Array<ArrayBuffer> {
  const words = new DataView(new ArrayBuffer(((text.length - 1) / 5) * 4));
  for (let byte = 0, next = 1; byte < words.byteLength; byte += 4) {
    let word = 0;
    for (const end = next + 5; next < end; next++) {
      const code = text.charCodeAt(next);
      word = word * 85 + (code === STAND_IN ? REPLACED : code) - ZERO;
    }
    words.setUint32(byte, word);
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - Number(text[0]));
}

export function unpack(selector: string): Response {
  const packed = new Blob([fromBase85(part(selector).textContent ?? "")]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
}

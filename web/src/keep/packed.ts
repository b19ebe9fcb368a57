// Data that the build has compressed into the page.

import { part } from "../ui/dom";

const ZERO = "$".charCodeAt(0);
/** `<` could end the element that holds the data, so `#` stands for it. */
const STAND_IN = "#".charCodeAt(0);
const REPLACED = "<".charCodeAt(0);

/** The number of bytes, a space, and then two characters for every 13 bits, lowest first. */
function fromBase91(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(Number.parseInt(text, 10));
  const digit = (index: number): number => {
    const code = text.charCodeAt(index);
    return (code === STAND_IN ? REPLACED : code) - ZERO;
  };
  for (let byte = 0, next = text.indexOf(" ") + 1, held = 0, bits = 0; byte < bytes.length; byte++) {
    if (bits < 8) {
      held |= (digit(next) * 91 + digit(next + 1)) << bits;
      bits += 13;
      next += 2;
    }
    bytes[byte] = held;
    held >>= 8;
    bits -= 8;
  }
  return bytes;
}

export function unpack(selector: string): Response {
  const packed = new Blob([fromBase91(part(selector).textContent ?? "")]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
}

// A link holds both texts after its `#`, which a browser sends to no server.

import type { Texts } from './examples.js';

/** In characters of JSON. A short link could otherwise unpack to gigabytes. */
const largestShared = 4 << 20;

export async function fragmentFor({ shader, script }: Texts): Promise<string> {
  const json = new Blob([JSON.stringify({ shader, script })]).stream();
  const packed = await new Response(
    json.pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  const base64 = btoa(
    Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''),
  );
  return `#${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** Throws if the link is damaged. */
export async function textsIn(fragment: string): Promise<Texts> {
  const base64 = fragment.slice(1).replaceAll('-', '+').replaceAll('_', '/');
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const reader = new Blob([packed])
    .stream()
    .pipeThrough(new DecompressionStream('deflate'))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let json = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    json += part.value;
    if (json.length > largestShared) throw new RangeError('the texts are too large');
  }
  const { shader, script } = JSON.parse(json) as Partial<Record<keyof Texts, unknown>>;
  if (typeof shader === 'string' && typeof script === 'string') return { shader, script };
  throw new TypeError('a text is missing');
}

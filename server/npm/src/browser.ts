// The package's entry in browsers. Bundlers know this form of URL, and copy the file.

import { makeApi } from './api.js';

export type * from './types.js';

export const { check, format, reflect, serve } = makeApi(async () => {
  const response = await fetch(new URL('./wgsld.wasm', import.meta.url));
  if (response.ok) return response.arrayBuffer();
  throw new Error(`wgsld: cannot load ${response.url}: status ${String(response.status)}`);
});

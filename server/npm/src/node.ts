// The package's entry in Node.

import { readFile } from 'node:fs/promises';
import { makeApi } from './api.js';

export const { check, format, reflect, serve } = makeApi(() =>
  readFile(new URL('./wgsld.wasm', import.meta.url)),
);

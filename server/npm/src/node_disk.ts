import * as fs from 'node:fs';
import { sep } from 'node:path';
import type { Disk, FileKind, Outcome } from './core.js';
import { replaceFile } from './replace_file.js';

export function attempt<Value>(action: () => Value): Outcome<Value> {
  try {
    return { value: action() };
  } catch (error) {
    return { error: (error as NodeJS.ErrnoException).code ?? 'EIO' };
  }
}

export function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}

/** Reads until the end, or until it has more than `limit` bytes. */
export function readFrom(descriptor: number, limit: number): Uint8Array {
  const chunks: Uint8Array[] = [];
  for (let total = 0; total <= limit;) {
    const count = fs.readSync(descriptor, readBuffer);
    if (count === 0) break;
    chunks.push(readBuffer.slice(0, count));
    total += count;
  }
  return Buffer.concat(chunks);
}

const readBuffer = new Uint8Array(1 << 16);

function kindOf(entry: fs.Dirent | fs.BigIntStats): FileKind {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'other';
}

export const nodeDisk: Disk = {
  status(path) {
    // Most paths that are asked about are missing, and an exception is slow.
    const found = attempt(() => fs.statSync(path, { bigint: true, throwIfNoEntry: false }));
    if ('error' in found) return found;
    if (!found.value) return { error: 'ENOENT' };
    const { dev, ino, mtimeNs, size } = found.value;
    const kind = kindOf(found.value);
    return { value: { kind, device: dev, inode: ino, modified: mtimeNs, size } };
  },

  // Only the native call gives each name in the case that it has on disk.
  realPath: (path) => attempt(() => withSlashes(fs.realpathSync.native(path))),

  read: (path, limit) =>
    attempt(() => {
      const descriptor = fs.openSync(path, 'r');
      try {
        return readFrom(descriptor, limit);
      } finally {
        fs.closeSync(descriptor);
      }
    }),

  list: (folder) =>
    attempt(() =>
      fs
        .readdirSync(folder, { withFileTypes: true })
        .map((entry) => ({ name: entry.name, kind: kindOf(entry) })),
    ),

  replace: (path, contents) =>
    attempt(() => {
      replaceFile(path, contents);
    }),
};

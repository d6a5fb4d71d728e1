import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

/** As `Machine::replaceFile` has it in C++. Failures are thrown, with a `code`. */
export function replaceFile(path: string, contents: Uint8Array): void {
  const target = fs.realpathSync.native(path);
  const status = fs.statSync(target);
  if (!status.isFile()) throw failure('ENOTSUP');
  // Renaming would overwrite even a file that is marked as read-only.
  if ((status.mode & 0o222) === 0) throw failure('EACCES');
  fs.accessSync(target, fs.constants.W_OK);

  const draft = join(dirname(target), `.wgsld-${crypto.randomUUID()}`);
  try {
    fs.writeFileSync(draft, contents, { flag: 'wx', mode: 0o600 });
    if (status.nlink === 1 && copyAccess(status, draft)) {
      fs.renameSync(draft, target);
      return;
    }
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }

  // Only the file itself has its hard links and its owners. Should this fail, the draft stays.
  fs.writeFileSync(target, contents, { flag: 'r+' });
  fs.truncateSync(target, contents.length);
  fs.rmSync(draft);
}

/** False if that is not allowed. */
function copyAccess({ uid, gid, mode }: fs.Stats, copy: string): boolean {
  try {
    fs.chownSync(copy, uid, gid);
    fs.chmodSync(copy, mode);
    return true;
  } catch {
    return false;
  }
}

function failure(code: string): Error {
  return Object.assign(new Error(code), { code });
}

import * as path from 'node:path';
import which from 'which';

export interface Places {
  /** The value of `wgsld.path`. */
  setting: string;
  /** The server that was packaged with the extension, if one was. */
  bundled: string;
  /** Absent in an untrusted workspace, whose files must never be run. */
  trustedFolder: string | undefined;
  home: string;
  searchPath: string;
}

/** Returns the server's absolute path, or throws an error that is worded for the user. */
export function findServer(places: Places): string {
  const { setting, bundled } = places;
  const server = setting
    ? resolve(setting, places)
    : (resolve(bundled, places) ?? resolve('wgsld', places));
  if (server) return server;
  throw new Error(
    setting
      ? `The setting wgsld.path names "${setting}", but no such program was found.`
      : 'The wgsld server was not found. Put it on PATH, or name it in the setting wgsld.path.',
  );
}

function resolve(name: string, { trustedFolder, home, searchPath }: Places): string | undefined {
  return candidates()
    .filter((candidate) => path.isAbsolute(candidate))
    .map((candidate) => which.sync(candidate, { nothrow: true }))
    .find((program) => program !== null);

  function candidates(): string[] {
    if (/^~[/\\]/.test(name)) return [path.join(home, name.slice(2))];
    if (name === path.basename(name))
      return searchPath.split(path.delimiter).map((folder) => path.join(folder, name));
    return [trustedFolder ? path.resolve(trustedFolder, name) : name];
  }
}

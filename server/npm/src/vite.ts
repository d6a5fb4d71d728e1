// A Vite plugin that runs `wgsld check`. An error fails the build, or is shown in the overlay.

import { resolve } from 'node:path';
import type { ErrorPayload, Plugin, ViteDevServer } from 'vite';
import { hostFile, settingsFile, shaderFile } from './file_kinds.js';
import { checkPaths, type Verdict } from './vite_check.js';

export interface PluginOptions {
  /** The files and folders to check, from Vite's root. By default, all of the root. */
  paths?: string | string[];
  /** Treat warnings as errors. */
  denyWarnings?: boolean;
}

/** Saving all files, or changing a branch, makes many changes at once. */
const pauseAfterChange = 50;

export default function wgsld({ paths = ['.'], denyWarnings = false }: PluginOptions = {}): Plugin {
  let check: (signal?: AbortSignal) => Promise<Verdict>;
  let isBuild = false;
  let stopWatching: (() => void) | undefined;
  return {
    name: 'wgsld',
    configResolved({ root, command, build }) {
      const job = {
        root,
        paths: [paths].flat(),
        output: resolve(root, build.outDir),
        denyWarnings,
      };
      check = (signal) => checkPaths({ ...job, signal });
      isBuild = command === 'build';
    },
    async buildStart() {
      if (!isBuild) return;
      const { errors, warnings } = await check();
      // Vite does not know of a shader that is fetched, and `--watch` must notice its mending.
      for (const { loc } of errors) if (loc) this.addWatchFile(loc.file);
      for (const { text } of warnings) this.warn(text);
      if (errors.length > 0) this.error(errors.map(({ text }) => text).join('\n\n'));
    },
    configureServer(server) {
      server.watcher.add([paths].flat().map((path) => resolve(server.config.root, path)));
      stopWatching = watch(server, check);
    },
    closeBundle() {
      stopWatching?.();
    },
  };
}

/** Checks after each change, in the background so that no update waits. Gives a way to stop. */
function watch(
  { ws, watcher, config: { logger } }: ViteDevServer,
  check: (signal: AbortSignal) => Promise<Verdict>,
): () => void {
  let overlay: ErrorPayload | undefined;
  let lastReport = '';
  let timer: NodeJS.Timeout | undefined;
  let running = new AbortController();

  function show({ errors, warnings }: Verdict) {
    const report = [...errors, ...warnings].map(({ text }) => text).join('\n\n');
    if (report && report !== lastReport) logger.warn(`wgsld:\n${report}`, { timestamp: true });
    lastReport = report;

    watcher.add(errors.flatMap(({ loc }) => loc?.file ?? []));
    const wasShown = overlay !== undefined;
    overlay = overlayFor(errors);
    if (overlay) ws.send(overlay);
    else if (wasShown) ws.send({ type: 'full-reload' });
  }

  function stop() {
    clearTimeout(timer);
    running.abort();
  }

  function restart() {
    stop();
    const { signal } = (running = new AbortController());
    timer = setTimeout(() => {
      void check(signal).then((verdict) => {
        if (!signal.aborted) show(verdict);
      });
    }, pauseAfterChange);
  }

  watcher.on('all', (_event, path) => {
    if ([shaderFile, hostFile, settingsFile].some((kind) => kind.test(path))) restart();
  });
  // A page that loads, or reloads for the very change, has missed the error.
  ws.on('connection', () => {
    if (overlay) ws.send(overlay);
  });
  restart();
  return stop;
}

function overlayFor([first, ...others]: Verdict['errors']): ErrorPayload | undefined {
  if (!first) return undefined;
  const { message, loc, frame } = first;
  const stack = others.map(({ text }) => text).join('\n\n');
  return { type: 'error', err: { plugin: 'wgsld', message, loc, frame, stack } };
}

// Runs `wgsld check` in another process, and words its findings for Vite.

import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { attempt } from './node_disk.js';
import type { Diagnostic } from './types.js';

export interface Problem {
  /** All that follows, for a terminal. */
  text: string;
  message: string;
  loc?: { file: string; line: number; column: number };
  frame?: string;
}

export interface Verdict {
  errors: Problem[];
  warnings: Problem[];
}

interface Job {
  root: string;
  paths: string[];
  /** The folder of the last build, whose copies of shaders may be out of date. */
  output: string;
  denyWarnings: boolean;
  signal?: AbortSignal;
}

/** Never fails: that the check could not be done is an error like any other. */
export function checkPaths({ root, paths, output, denyWarnings, signal }: Job): Promise<Verdict> {
  const program = fileURLToPath(new URL('./cli.js', import.meta.url));
  const words = [program, 'check', '--format=json', '--', ...paths];
  return new Promise((done) => {
    const options = { cwd: root, signal, maxBuffer: Infinity };
    execFile(process.execPath, words, options, (failure, json, remarks) => {
      const verdict: Verdict = { errors: [], warnings: [] };
      const found = attempt(() => JSON.parse(json) as Diagnostic[]);
      for (const diagnostic of 'value' in found ? found.value : []) {
        if (diagnostic.severity !== 'error' && diagnostic.severity !== 'warning') continue;
        if (output !== resolve(root) && resolve(root, diagnostic.file).startsWith(output + sep))
          continue;
        const isError = diagnostic.severity === 'error' || denyWarnings;
        (isError ? verdict.errors : verdict.warnings).push(describe(diagnostic, root));
      }
      const foundErrors = failure?.code === 1 && 'value' in found;
      if (failure && !foundErrors) {
        const message = remarks.trim() || failure.message;
        verdict.errors.push({ text: message, message });
      }
      done(verdict);
    });
  });
}

function describe(diagnostic: Diagnostic, root: string): Problem {
  const { line, column, severity, code, notes = [], help } = diagnostic;
  const file = resolve(root, diagnostic.file);
  const heading = `${severity}[${code}]: ${diagnostic.message}`;
  const details = notes.map(
    (note) =>
      `${[note.file ?? diagnostic.file, note.line, note.column].join(':')}: note: ${note.message}`,
  );
  if (help) details.push(`help: ${help}`);
  const frame = frameOf(file, diagnostic);
  return {
    text: [`${[file, line, column].join(':')}: ${heading}`, frame, ...details].join('\n'),
    message: [heading, ...details].join('\n'),
    loc: { file, line, column },
    frame,
  };
}

/** The line, with marks below the wrong part. A long one, as of minified code, is cut. */
function frameOf(file: string, { line, column, endLine, endColumn }: Diagnostic): string {
  const [mostBefore, mostShown] = [80, 160];
  const read = attempt(() => readFileSync(file, 'utf8'));
  const text = 'value' in read ? read.value.split(/\r\n|\r|\n/, line)[line - 1] : undefined;
  const skipped = Math.max(0, column - 1 - mostBefore);
  const shown = Array.from((text ?? '').replace(/\p{Cc}/gu, ' ')).slice(
    skipped,
    skipped + mostShown,
  );
  const start = column - 1 - skipped;
  const width = Math.min(endLine === line ? endColumn - column : Infinity, shown.length - start);
  const gutter = String(line);
  const marks = ' '.repeat(start) + '^'.repeat(Math.max(width, 1));
  return `${gutter} | ${shown.join('')}\n${' '.repeat(gutter.length)} | ${marks}`;
}

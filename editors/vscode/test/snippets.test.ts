import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

type Snippets = Record<string, { prefix: string; body: string[] }>;

/** The text that is left if the user accepts each placeholder and each first choice. */
function expand(snippet: string): string {
  const values = new Map<string, string>();
  return snippet
    .replace(/\$\{(\d)[:|]([^}]*)\}/g, (placeholder, stop: string, value: string) => {
      const text = placeholder.endsWith('|}') ? value.replace(/,.*/, '') : value;
      values.set(stop, text);
      return text;
    })
    .replace(/\$\{(\d)\}|\$(\d)/g, (_, braced?: string, bare?: string) => {
      return values.get(braced ?? bare ?? '') ?? '';
    });
}

test('each snippet is valid WGSL', () => {
  const snippets = JSON.parse(readFileSync('snippets.json', 'utf8')) as Snippets;
  for (const { prefix, body } of Object.values(snippets)) {
    const code = expand(body.join('\n'));
    const isStatement = ['for', 'loop', 'switch'].includes(prefix);
    const input = isStatement ? `fn f(count: u32, done: bool, value: i32) {\n${code}\n}` : code;
    const check = spawnSync(process.env.WGSLD ?? 'wgsld', ['check', '-'], {
      input,
      encoding: 'utf8',
    });
    assert.equal(check.status, 0, check.stdout);
  }
});

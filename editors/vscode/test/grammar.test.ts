import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createOnigScanner, createOnigString, loadWASM } from 'vscode-oniguruma';
import { INITIAL, parseRawGrammar, Registry } from 'vscode-textmate';

/** The innermost scope of each character of `text`. */
async function scopesOf(text: string): Promise<string[]> {
  await loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
  const file = 'syntaxes/wgsl.json';
  const grammar = await new Registry({
    onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
    loadGrammar: () => Promise.resolve(parseRawGrammar(readFileSync(file, 'utf8'), file)),
  }).loadGrammar('source.wgsl');
  assert(grammar);

  let state = INITIAL;
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const scopes = Array<string>(line.length + 1).fill('');
    for (const token of tokens)
      scopes.fill(token.scopes.at(-1) ?? '', token.startIndex, token.endIndex);
    return scopes;
  });
}

test('each kind of token has its scope', async () => {
  const text = readFileSync('../../tests/editors/syntax.wgsl', 'utf8');
  const scopes = await scopesOf(text);
  for (const [place, scope] of Object.entries({
    enable: 'keyword.control.directive',
    'Light {': 'entity.name.type',
    align: 'storage.modifier.attribute',
    vec3f: 'support.type',
    COUNT: 'variable.other.constant',
    'u;': 'constant.numeric.hex',
    '-3f': 'constant.numeric.decimal',
    '.25': 'constant.numeric.decimal',
    'ße;': 'variable.other',
    'storage,': 'storage.modifier.address-space',
    read_write: 'storage.modifier.access',
    'storage = 2': 'variable.other',
    texture_depth_2d_array: 'support.type',
    hidden: 'comment.block',
    alias: 'storage.type',
    'shade(': 'entity.name.function',
    'dot(': 'entity.name.function',
    unmatched: 'comment.line.double-slash',
    break: 'keyword.control',
  }))
    assert.equal(scopes[text.indexOf(place)], `${scope}.wgsl`, place);
});

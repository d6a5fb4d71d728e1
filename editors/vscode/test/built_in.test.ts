// VS Code's own features in JavaScript, TypeScript and HTML must be the same with wgsld as without.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { smallTypeScriptProject, withEditor, wgsldPackage } from './editor';
import type { Answers } from './probe/extension';
import { packageProbe } from './probe/package';

const script = `class Counter {
  count   = 0;
}
function twice(amount) {
  return 2 * amount;
}
const counter = new Counter();
counter.count = twice(counter.count) + twice(1);
const broken = ;
`;
const shader = 'const code = /* wgsl */ `fn helper() {}`;\n';
const asModule = (text: string) => `${text}export {};\n`;
const asPage = (text: string) => `<section>\n<script>\n${text}</script>\n</section>\n`;

const hosts = {
  'plain.ts': asModule(script),
  'plain.jsx': asModule(script),
  'plain.html': asPage(script),
  'shader.js': asModule(shader + script),
  'shader.tsx': asModule(shader + script),
  'shader.html': asPage(shader + script),
};

const settings = {
  'js/ts.inlayHints.parameterNames.enabled': 'all',
  'js/ts.referencesCodeLens.enabled': true,
  'js/ts.referencesCodeLens.showOnAllFunctions': true,
};

async function recordAnswers(extensions: string[]): Promise<Answers> {
  const files = { ...hosts, ...smallTypeScriptProject, 'ready.wgsl': 'const broken = ;\n' };
  let answers: Answers = {};
  await withEditor({ files, settings, extensions }, async (editor) => {
    await editor.open('ready.wgsl');
    if (extensions.includes(wgsldPackage())) await editor.awaitError();
    await editor.runCommand('Record Language Features');
    await editor.notifications('The answers are recorded.').waitFor({ timeout: 300_000 });
    answers = JSON.parse(readFileSync(join(editor.project, 'answers.json'), 'utf8')) as Answers;
  });
  return answers;
}

function saysSomething(answer: unknown): boolean {
  return [answer].flat(2).some((part) => part !== undefined && part !== null && part !== 'refused');
}

test("each of VS Code's own features gives the same answers with wgsld", async (context) => {
  const probe = await packageProbe();
  const alone = await recordAnswers([probe]);
  const withWgsld = await recordAnswers([probe, wgsldPackage()]);
  assert.deepEqual(Object.keys(alone), Object.keys(hosts).sort());

  for (const [feature, answer] of Object.entries(alone['plain.ts'] ?? {}))
    await context.test(feature, () => {
      assert(saysSomething(answer), 'TypeScript gave no answer to compare with');
      for (const file of Object.keys(hosts))
        assert.deepEqual(
          { [file]: withWgsld[file]?.[feature] },
          { [file]: alone[file]?.[feature] },
        );
    });
});

const page = `<section>
<script>
const code = /* wgsl */ \`
override SIZE = 8;
@compute @workgroup_size(SIZE) fn main() {}
\`;
function twice(amount, unit) { return 2 * amount; }
device.createComputePipeline({ compute: { module: device.createShaderModule({ code }),
entryPoint: 'main',
constants: { SIZE: 64 },
} });
twice(1);
</script>
</section>
`;

test('F2 in HTML renames a tag, a name in a script, and what belongs to a shader', () =>
  withEditor({ files: { 'page.html': page } }, async (editor) => {
    await editor.open('page.html');
    // A lens is ours and a breadcrumb is HTML's, so both servers are ready.
    await editor.page.locator('.codelens-decoration').first().waitFor();
    await editor.goTo(1, 3);
    await editor.awaitBreadcrumb('section');

    for (const [line, column, name, otherUse] of [
      [1, 3, 'article', '</article>'],
      [7, 11, 'double', 'double(1);'],
      [4, 11, 'WIDTH', '{ WIDTH: 64 }'],
      [9, 15, 'run', 'fn run()'],
      [10, 15, 'LANES', 'override LANES'],
    ] as const) {
      await editor.goTo(line, column);
      await editor.rename(name);
      await editor.awaitLine(otherUse);
    }

    // HTML's own signature help does not open at a comma. It would be there before the error.
    await editor.goTo(12, 9);
    await editor.page.keyboard.type(',,');
    await editor.awaitError();
    assert.equal(await editor.page.locator('.parameter-hints-widget.visible').count(), 0);
  }));

test('a key that wgsld refuses to rename is not renamed by TypeScript alone', () => {
  const files = { ...smallTypeScriptProject, 'pipeline.ts': page.split(/<\/?script>\n/)[1] ?? '' };
  return withEditor({ files, settings }, async (editor) => {
    await editor.open('pipeline.ts');
    // TypeScript does not know `device`.
    await editor.awaitError();
    await editor.awaitLine('override SIZE: i32');
    await editor.goTo(8, 15);
    await editor.rename('loop');
    await editor.notifications('`loop`').waitFor();
    await editor.awaitLine('{ SIZE: 64 }');
  });
});

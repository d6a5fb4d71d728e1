import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { type Editor, eventually, smallTypeScriptProject, withEditor } from './editor';

// The names are in lower case, so that the grammar cannot guess their kinds.
const kinds = `const fixed = 2.0;
override tuned = 3.0;
@group(0) @binding(0) var<uniform> given: f32;
@group(0) @binding(1) var<storage, read_write> result: f32;

@compute @workgroup_size(1)
fn main() {
  let named = 4.0;
  var changing = 5.0;
  result = fixed * tuned * named * changing * given;
}
`;

const expectedStyles = {
  fixed: 'bold',
  tuned: 'italic',
  named: '',
  changing: 'underline',
  given: 'italic',
  result: 'italic underline',
};

/** Each theme's name in the settings, and that of its file. */
const themes = {
  'Dark Modern': 'dark_modern',
  'Light Modern': 'light_modern',
  'Dark 2026': '2026-dark',
  'Light 2026': '2026-light',
  'Default High Contrast': 'hc_black',
  'Default High Contrast Light': 'hc_light',
};

function lookOfLastUse({ page }: Editor, name: string) {
  const tokens = page.locator('.editor-instance .view-line', { hasText: /result\s=/ });
  return tokens.locator('span span', { hasText: name }).evaluate((token) => {
    const { color, fontWeight, fontStyle, textDecorationLine } = getComputedStyle(token);
    const styles = [Number(fontWeight) > 400 ? 'bold' : 'normal', fontStyle, textDecorationLine];
    const style = styles.filter((part) => part !== 'normal' && part !== 'none').join(' ');
    return { color, style };
  });
}

async function checkLooks(editor: Editor, expected: Record<string, string>) {
  const looks = new Set<string>();
  for (const [name, expectedStyle] of Object.entries(expected)) {
    const { color, style } = await lookOfLastUse(editor, name);
    assert.equal(style, expectedStyle, name);
    looks.add(`${color} ${style}`);
  }
  assert.equal(looks.size, Object.keys(expected).length, 'two kinds look the same');
}

test('each kind of value has a look of its own, in each default theme', () =>
  withEditor({ files: { 'kinds.wgsl': kinds, '.vscode/settings.json': '{}' } }, async (editor) => {
    const configure = (settings: object) => {
      writeFileSync(join(editor.project, '.vscode/settings.json'), JSON.stringify(settings));
    };
    await editor.open('kinds.wgsl');
    for (const [theme, file] of Object.entries(themes)) {
      configure({ 'workbench.colorTheme': theme });
      await editor.page.locator(`.monaco-workbench[class*="${file}-json"]`).waitFor();
      await eventually(() => checkLooks(editor, expectedStyles));
      await editor.photograph(`kinds-${file}`);
    }

    // The manual's example changes one rule, and must leave the others.
    const rules = { 'variable:wgsl': { underline: false } };
    configure({ 'editor.semanticTokenColorCustomizations': { rules } });
    await eventually(() => checkLooks(editor, { fixed: 'bold', tuned: 'italic', changing: '' }));
  }));

test('WGSL is coloured inside other languages, and no further', () => {
  // Each `discard` is a WGSL keyword, and each `return` the host's, so all share one colour.
  const script = [
    'const a = /* wgsl */ `discard; // ${(() => { return 1; })()} ends here`; return a;',
    'const b = wgsl`',
    '  discard; /* unclosed',
    '`; return b;',
    'const c = { code: /* wgsl */ `${wgsl`discard;`} discard;` };',
    'const d = `continuing`; // wgsl`continuing`',
  ].join('\n');
  const files = {
    'a.js': script,
    'b.ts': script,
    'c.tsx': script,
    'd.html': `<script>\n${script}\n</script>`,
    'scripts.html': [
      '<script type="text/wgsl">discard; // ends here</script>',
      `<script id="a"\n  TYPE='x-shader/x-WGSL' defer>\ndiscard; /* unclosed\n</script>`,
      '<script type=wgsl></script> continuing',
      '<script type="text/plain" id="wgsl">continuing type="wgsl"> continuing</script>',
      '<script data-type="wgsl">return; type = "wgsl"; return;</script>',
    ].join('\n'),
    'e.md': [
      '```wgsl\ndiscard; /* unclosed\n```',
      'continuing',
      '- item\n\n  ~~~WGSL\n  discard;\n  ~~~',
      '```js\nreturn;\n```',
      '````text\n```wgsl\ncontinuing\n```\n````',
    ].join('\n\n'),
  };
  // The script is not valid, and the hosts' own errors would be counted as ours.
  const settings = { 'js/ts.validate.enabled': false, 'html.validate.scripts': false };
  return withEditor(
    { files: { ...files, ...smallTypeScriptProject }, settings },
    async (editor) => {
      for (const [name, text] of Object.entries(files)) {
        const tokens = editor.page.locator('.editor-instance .view-line span span');
        const checkColours = async () => {
          const keyword = tokens.filter({ hasText: /^\s*return\s*$/ }).first();
          const colour = editor.page.locator(`.${(await keyword.getAttribute('class')) ?? ''}`);
          const words = (await tokens.and(colour).allInnerTexts()).map((word) => word.trim());
          assert.deepEqual(words.sort(), text.match(/discard|return/g)?.sort(), name);
        };
        await editor.open(name);
        await eventually(checkColours);
        await editor.photograph(`colours-${name}`);
        // The unclosed comment is an error in a marked template, but Markdown is not checked.
        await editor.awaitError(name.endsWith('.md') ? 'detached' : undefined);
      }
    },
  );
});

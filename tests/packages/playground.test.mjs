// The playground in $WGSLD_PLAYGROUND, in Chromium. Screenshots go to $WGSLD_SCREENSHOTS.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import process from 'node:process';
import { test } from 'node:test';
import { openPage, serveFolder } from './fixtures.mjs';

async function openPlayground(t, options) {
  const { page, trouble } = await openPage(
    t,
    await serveFolder(t, process.env.WGSLD_PLAYGROUND),
    options,
  );
  const verdict = (text) => page.locator('#verdict', { hasText: text }).waitFor();
  await verdict('1 error');
  return {
    page,
    trouble,
    verdict,
    choose: (name) => page.getByRole('button', { name }).click(),
    line: (pane, text) => page.locator(`#${pane} .view-line`, { hasText: text }).first().waitFor(),
    /** Puts the cursor at the first problem. */
    goToProblem: () => page.locator('#problems button').first().click(),
    photograph: (name) =>
      page.screenshot({ path: join(process.env.WGSLD_SCREENSHOTS, `playground-${name}.png`) }),
    async applyAction(title) {
      // Monaco drops the list of actions when the markers change, and then shows the bulb.
      await page
        .locator('.codicon[class*="light-bulb"], .codicon[class*="lightbulb"]')
        .first()
        .waitFor();
      await page.keyboard.press('Control+.');
      await page.locator('.action-widget .monaco-list-row.focused', { hasText: title }).waitFor();
      await page.keyboard.press('Enter');
    },
  };
}

for (const colorScheme of ['light', 'dark'])
  test(`an error is shown, explored and mended, in the ${colorScheme} theme`, async (t) => {
    const { page, trouble, verdict, line, goToProblem, photograph, applyAction } =
      await openPlayground(t, { colorScheme });
    await page.locator('#shader .squiggly-error').waitFor();
    await goToProblem();
    await page.keyboard.press('Control+K');
    await page.keyboard.press('Control+I');
    await page.locator('.monaco-hover:visible', { hasText: 'How many values' }).waitFor();
    await photograph(colorScheme);
    await page.keyboard.press('Escape');

    await applyAction('`const`');
    await verdict('No errors');
    await line('shader', /const\sTAPS/);

    await page.keyboard.press('F12');
    await page.locator('#shader .active-line-number', { hasText: /^2$/ }).waitFor();
    assert.deepEqual(trouble, []);
  });

test('the script is checked against the shader, and leads into it', async (t) => {
  const { page, trouble, verdict, choose, line, goToProblem, photograph, applyAction } =
    await openPlayground(t);
  await choose('A misspelt key');
  await page.locator('#problems', { hasText: 'EXPOSUER' }).waitFor();
  await photograph('key');
  await page
    .locator('#problems li', { hasText: 'matches no override' })
    .getByRole('button')
    .first()
    .click();
  await applyAction('EXPOSURE');
  await verdict('No errors');

  await page.keyboard.press('F12');
  await page.locator('#shader .focused .active-line-number', { hasText: /^2$/ }).waitFor();
  await page.keyboard.press('F2');
  await page.locator('.rename-input:focus').fill('GAIN');
  await page.keyboard.press('Enter');
  await line('script', /GAIN:\s1.5/);

  await choose('A value that fails');
  await page.locator('#problems', { hasText: 'LANES' }).waitFor();
  await goToProblem();
  await photograph('value');
  await choose('A buffer too small');
  await page.locator('#problems', { hasText: '(padding)' }).waitFor();
  await goToProblem();
  await photograph('buffer');
  await applyAction('Set `size` to `32`');
  await verdict('No errors');

  await choose('All is well');
  await verdict('No errors');
  assert.deepEqual(trouble, []);
});

test('a link carries the texts, and a damaged one says so', async (t) => {
  const { page, choose, line } = await openPlayground(t, {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await page.locator('#shader').click();
  await page.keyboard.press('Control+A');
  await page.keyboard.insertText('const größe = unbekannt;');
  await choose('Copy link');
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  const link = await page.evaluate('navigator.clipboard.readText()');

  await page.goto('about:blank');
  await page.goto(link);
  await line('shader', 'größe');
  await page.locator('#problems', { hasText: 'unbekannt' }).waitFor();
  await page.goto(link.slice(0, -20));
  await page.locator('#lesson', { hasText: 'damaged' }).waitFor();
});

// The keyboard, narrow windows and reduced motion.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { expectAccessible, expectKeyboardReach } from '../support/accessibility.js';
import { shows, useEditor } from '../support/editor.js';
import { noisyTable } from '../support/editor-tables.js';
import { samplePath } from '../support/shared.js';

const editor = useEditor({
  tidy: true,
  files: { 'penguins.csv': readFileSync(samplePath('penguins.csv')), 'long.csv': noisyTable(20_000, 60) },
});
const { role, choose, enter } = editor;
const main = () => editor.webview.locator('main');
const tabs = () => editor.webview.getByRole('tab').all();

async function trainPenguins() {
  await editor.train('penguins.csv', 'species');
  await shows(main(), /Done in/);
}

test('a model is trained and saved without the mouse, and Tab reaches every control of the panel', async () => {
  const { keyboard } = editor.page;
  await editor.open('penguins.csv');
  await editor.command('Logit Lab: Train on CSV…');
  await editor.row('species').waitFor();
  await keyboard.type('species');
  await keyboard.press('Enter');
  await shows(main(), /Done in/);
  await role('button', 'Options').press('Enter');
  for (const _ of await tabs()) {
    await expectKeyboardReach(editor);
    await editor.webview.getByRole('tab', { selected: true }).press('ArrowRight');
  }
  await role('button', 'Save model').press('Enter');
  await editor.row('..').waitFor();
  await keyboard.press('Enter');
  await editor.notification('Saved penguins.logit.json').waitFor();
});

test('no column of a table lies off the edge of a narrow panel', async () => {
  await trainPenguins();
  await choose('Penalty', 'L2');
  await shows(main(), /Gauss variance[^]*intercept/);
  for (const [theme, width] of [
    ['light', 1900],
    ['light', 1170],
    ['dark', 1900],
    ['dark', 1170],
  ] as const) {
    await editor.setTheme(theme);
    await editor.resize(width, 900);
    for (const tab of ['Coefficients', 'Intervals', 'Data']) {
      await role('tab', tab).click();
      const table = editor.webview.locator('.virtual-table');
      await expect.poll(() => table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
      await table.evaluate((box) => box.scrollIntoView({ block: 'end' }));
      await expectAccessible(editor.webview);
      await editor.screenshot(`table-${tab}-${theme}-${width}`, editor.page.locator('.editor-group-container').last());
    }
  }
  expect(await main().evaluate((element) => element.clientWidth)).toBeLessThanOrEqual(420);
  await editor.resize(1440, 900);
});

async function setEditorMotion(value) {
  const file = '../data/User/settings.json';
  const settings = JSON.parse(readFileSync(editor.path(file), 'utf8'));
  await editor.write(file, JSON.stringify({ ...settings, 'workbench.reduceMotion': value }));
  await editor.reload();
}

/** Gives a function that lists the moments at which an attribute of the element has changed since. */
async function watch(locator, attribute) {
  await locator.evaluate((element, name) => {
    const moments = (window.moments = []);
    new MutationObserver(() => moments.push(performance.now())).observe(element, {
      attributeFilter: [name],
      subtree: true,
    });
  }, attribute);
  return () => main().evaluate(() => window.moments);
}

/** A busy machine can only lengthen a frame. The last may be cut short by the end of the work. */
function expectStillFrames(moments) {
  const gaps = moments.slice(1, -1).map((moment, at) => moment - moments[at]);
  expect(gaps.length).toBeGreaterThan(0);
  expect(gaps.filter((gap) => gap < 500).length).toBeLessThanOrEqual(1);
}

describe.each([
  ['the system', (on) => editor.page.emulateMedia({ reducedMotion: on ? 'reduce' : null })],
  ['the editor', (on) => setEditorMotion(on ? 'on' : 'auto')],
])('when %s asks for reduced motion', (_, reduce) => {
  test('a replay is a few still frames', async () => {
    await reduce(true);
    await trainPenguins();
    const moments = await watch(role('slider', 'Lambda'), 'aria-valuetext');
    await role('button', 'Replay the path').click();
    await role('button', 'Pause').waitFor();
    await role('button', 'Play').waitFor();
    expectStillFrames(await moments());
  });

  test('a run shows its progress in still frames, and nothing spins or fades', async () => {
    await editor.train('long.csv', 'y');
    await role('button', 'Options').click();
    await enter('Lambdas on the path', '1000');
    await enter('Folds', '100');
    await expect.poll(() => role('slider', 'Lambda').getAttribute('max').then(Number)).toBeGreaterThan(100);
    const moments = await watch(editor.webview.locator('header'), 'value');
    await expect.poll(async () => (await moments()).length).toBeGreaterThan(4);
    expectStillFrames(await moments());
    const item = editor.statusBar.locator('[id*="logitlab.progress"]');
    expect(await item.evaluate((element) => element.getAnimations({ subtree: true }).length)).toBe(0);
    const moving = await editor.webview
      .locator('body *')
      .evaluateAll(
        (all) =>
          all
            .map((each) => getComputedStyle(each))
            .filter((style) => style.transitionDuration !== '0s' || style.animationName !== 'none').length,
      );
    expect(moving).toBe(0);
  });

  test("a lesson's swarm flies in still frames", async () => {
    await editor.command("Logit Lab: Lesson 3: McCaffrey's Demo");
    await editor.webview.locator('main[aria-busy=false]').waitFor();
    const moments = await watch(main(), 'aria-valuetext');
    const start = await main().evaluate(() => performance.now());
    await enter('Rows', '3000');
    await editor.webview.locator('main[aria-busy=true]').waitFor();
    await editor.webview.locator('main[aria-busy=false]').waitFor();
    const frames = await moments();
    expect(frames.length).toBeLessThanOrEqual(2 + ((frames.at(-1) ?? start) - start) / 500);
    await reduce(false);
  });
});

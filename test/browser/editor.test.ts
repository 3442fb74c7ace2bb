// The packaged extension in the kinds of window that people have.
import { statSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { vsixPath } from '../../scripts/vsix.js';
import { useEditor } from '../support/editor.js';
import { twoByTwo } from '../support/editor-tables.js';

const HOSTILE = '[click](command:workbench.action.quit)';

const editor = useEditor({
  tidy: true,
  restricted: true,
  files: {
    'north/données 1.csv': twoByTwo(),
    'south/second.csv': twoByTwo('$(bug) <b>bold</b>,ill'),
    [`${HOSTILE}.csv`]: '',
    'both.code-workspace': JSON.stringify({ folders: [{ path: 'north' }, { path: 'south' }] }),
  },
});

const done = () => editor.webview.getByText(/^Done in/).waitFor();

test('the package is under 2 MB', () => {
  expect(statSync(vsixPath).size).toBeLessThan(2e6);
});

test('trains from the title bar in Restricted Mode', async () => {
  await editor.statusBar.getByText('Restricted Mode').waitFor();
  await editor.open('north/données 1.csv');
  await editor.page.locator('.editor-actions').getByRole('button', { name: 'Train on CSV…' }).click();
  await editor.pick('ill');
  await done();
  expect(await editor.webview.getByRole('heading', { level: 1 }).innerText()).toBe('données 1.csv');
});

test("trains from the Explorer's menu, and a name in a message is never a link", async () => {
  await editor.page.getByRole('treeitem', { name: HOSTILE }).click({ button: 'right' });
  // The menu ignores a click that comes right after it opens.
  await editor.page.getByRole('menuitem', { name: 'Train on CSV…' }).click({ delay: 300 });
  const message = editor.notification('workbench.action.quit').locator('.notification-list-item-message');
  await message.waitFor();
  expect(await message.locator('a').count()).toBe(0);
});

test('offers the tables of several roots, and shows column names as text', async () => {
  // code-server sometimes opens a workspace file without its folders.
  await vi.waitFor(async () => {
    await editor.goTo({ workspace: editor.path('both.code-workspace') });
    await editor.page.getByRole('treeitem', { name: 'south' }).first().waitFor({ timeout: 10_000 });
  }, 180_000);
  await editor.command('Logit Lab: Train on CSV…');
  expect(await editor.row('données 1.csv').innerText()).toContain('north');
  await editor.screenshot('tables');
  await editor.pick('second.csv');
  await editor.row('$(bug) <b>bold</b>').waitFor();
  await editor.pick('ill');
  await done();
});

test('tries a sample with no folder open', async () => {
  await editor.goTo({ ew: 'true' });
  await editor.command('Logit Lab: Try a Sample');
  await editor.pick('Penguins');
  await done();
  await editor.screenshot('sample');
  expect(await editor.webview.locator('header').innerText()).toContain('predicts species (3 classes)');
});

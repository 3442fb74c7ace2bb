import { expect, test } from 'vitest';
import { useEditor } from '../support/editor.js';

const editor = useEditor({ files: { 'a b.csv': 'x,y\n1,2\n' } });

test('the packaged extension installs', async () => {
  await editor.open('a b.csv');
  await editor.setTheme('light');
  await editor.setTheme('high-contrast');
  await editor.setTheme('dark');
  await editor.closeAll();
  await editor.command('View: Show Extensions');
  await expect.poll(() => editor.page.locator('.extensions-list').first().innerText()).toContain('Logit Lab');
});

import { expect, it, vi } from 'vitest';
import { liesWithin, resolveData } from '../../../src/extension/catalog/data-files.js';

const file = vi.hoisted(() => (fsPath) => ({ scheme: 'file', authority: '', fsPath }));
vi.mock('vscode', () => ({ Uri: { file } }));
vi.mock('node:path', async (original) => (await original()).win32);

const model = file('C:\\My Work\\models\\a.logit.json');

it.each(['../données/a.csv', '..\\données\\a.csv', 'C:/My Work/données/a.csv'])('finds %s on Windows', (path) => {
  expect(resolveData(model, path).fsPath).toBe('C:\\My Work\\données\\a.csv');
});

it.each([
  ['..\\data\\a.csv', true],
  ['c:\\my work\\a.csv', true],
  ['..\\..\\My Work 2\\a.csv', false],
  ['D:\\My Work\\a.csv', false],
])('knows whether %s lies in a Windows workspace', async (path, inside) => {
  expect(await liesWithin(resolveData(model, path), [file('C:\\My Work')])).toBe(inside);
});

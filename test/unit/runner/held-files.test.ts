import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { checkOutput, writeAtomically } from '../../../src/runner/files.js';
import { scratchFolders } from './scratch.js';

vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  return { ...real, open: vi.fn(real.open), rename: vi.fn(real.rename) };
});

const newFolder = scratchFolders();
const refusal = (code, syscall) => Object.assign(new Error(code), { code, syscall });
const onPlatform = (name) => vi.spyOn(process, 'platform', 'get').mockReturnValue(name);
const state = () => [readFileSync(file, 'utf8'), readdirSync(dirname(file))];
/** Lets ten seconds pass at each look at the clock. */
function hurry() {
  let now = 0;
  vi.spyOn(Date, 'now').mockImplementation(() => (now += 10_000));
}
let file;

beforeEach(() => {
  writeFileSync((file = join(newFolder(), 'out.csv')), 'old');
  onPlatform('win32');
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.resetAllMocks();
});

test('a rename is tried again until the scanner lets go', async () => {
  for (const code of ['EPERM', 'EACCES', 'EBUSY']) rename.mockRejectedValueOnce(refusal(code, 'rename'));
  await writeAtomically(file, 'new');
  expect(state()).toEqual(['new', ['out.csv']]);
});

test('a file that stays held is kept, and the cause is named', async () => {
  hurry();
  rename.mockRejectedValue(refusal('EPERM', 'rename'));
  await expect(writeAtomically(file, 'new')).rejects.toThrow(/another program has it open, such as Excel/);
  expect(state()).toEqual(['old', ['out.csv']]);
});

test('the wait can be stopped', async () => {
  const controller = new AbortController();
  rename.mockImplementation(async () => {
    controller.abort();
    throw refusal('EPERM', 'rename');
  });
  await expect(writeAtomically(file, 'new', controller)).rejects.toMatchObject({ name: 'AbortError' });
  expect(state()).toEqual(['old', ['out.csv']]);
});

test('elsewhere the same refusal is one of permission, and final', async () => {
  onPlatform('linux');
  rename.mockRejectedValueOnce(refusal('EPERM', 'rename'));
  await expect(writeAtomically(file, 'new')).rejects.toThrow(/permission is denied/);
});

test('a file that Excel holds is refused before the work', async () => {
  hurry();
  open.mockRejectedValue(refusal('EBUSY', 'open'));
  await expect(checkOutput(file)).rejects.toThrow(/another program has it open, such as Excel/);
});

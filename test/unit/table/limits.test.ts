import { readFileSync } from 'node:fs';
import { afterEach, expect, test } from 'vitest';
import { LIMITS } from '../../../src/engine/table/limits.js';
import { readTable } from '../../../src/engine/table/read.js';
import { range, read, refusal } from './support.js';

const STATED = { ...LIMITS };
const ROWS_IN_A_CHUNK = 100;
afterEach(() => void Object.assign(LIMITS, STATED));

// Each limit is lowered, since reaching the real one takes gigabytes. A file without a header reaches it at `rows`.
test.each([
  ['rows', 1000, (row) => `${row},1`, 1000, 'the table passes the limit of 1,000 rows'],
  ['rows', 1000, (row) => `1 1:${row}`, 1000, 'the table passes the limit of 1,000 rows'],
  ['cells', 3000, (row) => `${row},1,2`, 1000, 'the table passes the limit of 3,000 cells'],
  ['nonZeros', 2000, () => '1 1:1 2:1', 1000, 'the table passes the limit of 2,000 non-zero values'],
  ['levels', 2000, (row) => `a${row},b${row}`, 1000, 'the table passes the limit of 2,000 distinct texts'],
  ['textLength', 9000, (row) => `1,${`${row}`.padStart(9, 'x')}`, 1000, 'passes the limit of 9,000 characters'],
])('a file may reach the limit on %s, and is not read far past it', async (name, limit, line, rows, message) => {
  LIMITS[name] = limit;
  const text = (from, length) => range(length, (row) => `${line(from + row)}\n`).join('');
  expect((await read(text(0, rows), { header: false })).rowCount).toBe(rows);

  let sent = 0;
  function* endless() {
    for (; ; sent += ROWS_IN_A_CHUNK) yield Buffer.from(text(sent, ROWS_IN_A_CHUNK));
  }
  expect(await refusal(readTable(endless(), { header: false }))).toMatchObject({
    code: 'too-large',
    message: expect.stringContaining(message),
    place: { line: rows + 1 },
  });
  expect(sent).toBeLessThanOrEqual(rows + ROWS_IN_A_CHUNK);
});

test.each(Object.entries(STATED))('the manual states the limit on %s', (_, limit) => {
  const [, section] = readFileSync('docs/data-rules.md', 'utf8').split('## Limits');
  const spelled = limit > Number.MAX_SAFE_INTEGER ? String(limit).replace('+', '') : limit.toLocaleString('en');
  expect(section).toMatch(new RegExp(` ${spelled},? `));
});

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { samplePath } from '../../support/shared.js';
import { contents, read } from './support.js';

describe.each(['penguins.csv', 'breast-cancer.csv'])('%s gives the same table as saved by', (name) => {
  const text = readFileSync(samplePath(name), 'utf8');
  const rows = text
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const isNumber = (cell) => Number.isFinite(Number(cell));
  const save = (spell, delimiter, lineEnd, index?) =>
    rows.map((cells, row) => [...(index ? [index(row)] : []), ...cells.map(spell)].join(delimiter) + lineEnd).join('');
  const blank = (cell) => (cell === 'NA' ? '' : cell);
  const european = (cell) =>
    isNumber(cell) ? Number(cell).toLocaleString('de-DE', { maximumFractionDigits: 9 }) : blank(cell);
  const forR = (cell) => (isNumber(cell) || cell === 'NA' ? cell : `"${cell}"`);
  const forPandas = (cell) => (/^\d+$/.test(cell) ? `${cell}.0` : blank(cell));

  test.each([
    ['Excel', `\ufeff${save(blank, ',', '\r\n')}`, 0],
    ['a European locale', save(european, ';', '\r\n'), 0],
    ["R's write.csv", save(forR, ',', '\n', (row) => `"${row || ''}"`), 1],
    ["R's write.table", save(forR, ' ', '\n', (row) => (row ? `"${row}"` : '')).trimStart(), 1],
    ['pandas', save(forPandas, ',', '\n', (row) => (row ? row - 1 : '')), 1],
  ])('%s', async (_, saved, indexColumns) => {
    const columns = contents(await read(saved));
    expect(columns.splice(0, indexColumns).map(([first]) => first)).toEqual(indexColumns ? ['(row index)'] : []);
    expect(columns).toEqual(contents(await read(text)));
  });
});

import { describe, expect, test } from 'vitest';
import { UsageError } from '../../../src/engine/errors.js';
import { contents, namesOf, noteCodes, range, read, refusal } from './support.js';

const CLEAN = 'x,size,kind\n1.5,10,a\n-2.25,20,b\n3,30,a\n';
const EXPECTED = [
  ['x', 'number', [1.5, -2.25, 3]],
  ['size', 'number', [10, 20, 30]],
  ['kind', 'text', ['a', 'b', 'a']],
];

describe('the same table, saved in other ways', () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      semicolons: CLEAN.replaceAll(',', ';'),
      'decimal commas': CLEAN.replaceAll(',', ';').replaceAll('.', ','),
      'quoted decimal commas': CLEAN.replace(/(-?\d)\.(\d+)/g, '"$1,$2"'),
      tabs: CLEAN.replaceAll(',', '\t'),
      bars: CLEAN.replaceAll(',', '|'),
      spaces: CLEAN.replaceAll(',', ' '),
      'spaces and decimal commas': CLEAN.replaceAll(',', ' ').replaceAll('.', ','),
      'aligned columns': '    x  size kind\n  1.5    10    a\n-2.25    20    b \n3        30    a\n',
      CRLF: CLEAN.replaceAll('\n', '\r\n'),
      CR: CLEAN.replaceAll('\n', '\r'),
      'mixed line ends': CLEAN.replace('\n', '\r\n').replace('b\n', 'b\r'),
      'no final line end': CLEAN.trim(),
      'a byte-order mark': `\ufeff${CLEAN}`,
      'UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
      'big-endian UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16(),
      quotes: CLEAN.replace(/[^,\n]+/g, '"$&"'),
      'padded quotes': CLEAN.replace(/[^,\n]+/g, ' "$&" '),
      padding: CLEAN.replaceAll(',', ' ,  '),
      'blank rows': `\n\n${CLEAN.replace('a\n', 'a\n\n,,\n  \n')},,\n\n`,
      'trailing separators': CLEAN.replaceAll('\n', ',\n'),
      'trailing separators on rows': CLEAN.replace(/([ab])\n/g, '$1,\n'),
      'trailing separators on the header': CLEAN.replace('\n', ',,\n'),
      titles: `Quarterly report\nMade by us, in May\n\n${CLEAN}`,
      'padded titles': `Quarterly report,,\n,,\n${CLEAN}`,
      'a wide title': `One, two, three, four, five\n${CLEAN}`,
      'a sep line': `sep=;\n${CLEAN.replaceAll(',', ';')}`,
      comments: `# made today\n${CLEAN.replace('a\n', 'a\n# checked\n')}`,
      'a rule': CLEAN.replace('\n', '\n---,---,---\n'),
      'a total and a source': `${CLEAN}Total,60,\n\nSource: our books\n`,
      'a repeated header': CLEAN.replace('b\n', 'b\n\ufeffx,size,kind\n'),
    }),
  )('%s', async (_, text) => {
    expect(contents(await read(text))).toEqual(EXPECTED);
  });

  test('says what it skipped, and where the table starts', async () => {
    const table = await read(`Report\n\n${CLEAN}Total,60,\n`);
    expect(noteCodes(table)).toEqual(['title-lines', 'footer-lines']);
    expect(table.layout).toEqual({ format: 'csv', delimiter: ',', header: true, firstLine: 3, decimal: '.' });
  });

  test('"Total" is a level where it is not only at the end', async () => {
    expect((await read('a,b\nTotal,1\nShell,2\nTotal,3\n')).rowCount).toBe(3);
  });

  test('a quote inside a cell is a character', async () => {
    expect(contents(await read('h,n\n5\'10",1\n6\'1",2\n'))[0][2]).toEqual(['5\'10"', '6\'1"']);
    expect(contents(await read('h\tn\n"Hi" she said\t1\nno\t2\n'))[0][2]).toEqual(['"Hi" she said', 'no']);
  });

  test('one column keeps its commas and spaces', async () => {
    expect(contents(await read('x\n1,5\n2,25\n'))).toEqual([['x', 'number', [1.5, 2.25]]]);
    expect(contents(await read('city\nNew York\nSan Diego\n'))[0][2]).toEqual(['New York', 'San Diego']);
  });
});

describe('headers', () => {
  test.each([
    ['1,2.5,a\n3,4.5,b\n', ['column1', 'column2', 'column3']],
    ['1,5;2,5\n3,5;4,5\n', ['column1', 'column2']],
    ['a,x\nb,y\na,y\nb,x\n', ['column1', 'column2']],
    [',,7,\n1,2,3,4\n5,6,7,9\n', ['column1', 'column2', 'column3', 'column4']],
    ['colour,size\nred,big\nblue,big\n', ['colour', 'size']],
    ['x,,x,x_2,x\n1,2,3,4,5\n', ['x', 'column2', 'x_3', 'x_2', 'x_4']],
    [',x,y\n0,5,1\n1,6,0\n', ['(row index)', 'x', 'y']],
    [',x\n0,5\n1,6\n', ['(row index)', 'x']],
    ['"x" "y"\n"1" 5 1\n"2" 6 0\n', ['(row index)', 'x', 'y']],
    [',x,y\na,5,1\na,6,0\n', ['column1', 'x', 'y']],
    ['land,2019,2020,2021\nPeru,1,2,3\nChad,4,5,6\n', ['land', '2019', '2020', '2021']],
    ['0,1,2,3\n0.5,1,2,1\n0.1,5,1,0\n', ['0', '1', '2', '3']],
    ['400.5,401,402,class\n0.5,1,2,1\n0.1,5,1,0\n', ['400.5', '401', '402', 'class']],
    ['__proto__,constructor\n1,2\n', ['__proto__', 'constructor']],
  ])('%j', async (text, names) => {
    expect(namesOf(await read(text))).toEqual(names);
  });

  test('the user has the last word', async () => {
    expect(namesOf(await read('7,3\n1,2\n', { header: true }))).toEqual(['7', '3']);
    expect(namesOf(await read('Report,,\n7,3,5\n1,2,3\n', { header: true }))).toEqual(['7', '3', '5']);
    expect((await read('a,b\nc,d\n', { header: false })).rowCount).toBe(2);
    expect(namesOf(await read('a:b,c\n1:2,3\n', { delimiter: ':' }))).toEqual(['a', 'b,c']);
  });

  test('a stray word in a first row of data is reported, not taken for a name', async () => {
    const error = await refusal(read(`9,oops,4,1\n${range(30, (i) => `${i},2,3,0`).join('\n')}`));
    expect(error.place).toEqual({ line: 1, column: 2 });
  });
});

describe('refusals', () => {
  const rows = range(300, (i) => `${i},2,a\n`).join('');
  test.each([
    ['', 'empty-file', /empty/],
    ['\ufeff \n\n', 'empty-file', /empty/],
    [',,\n,,\n', 'empty-file', /empty/],
    ['a,b\n', 'no-rows', /no rows/],
    ['PK\x03\x04\x14\x00', 'binary-file', /Excel/],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0]), 'binary-file', /binary/],
    [Buffer.from(CLEAN, 'utf16le'), 'binary-file', /utf-16le/],
    ['[{"a": 1, "b": 2}]', 'not-a-table', /JSON/],
  ])('%j', async (text, code, message) => {
    expect(await refusal(read(text))).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test.each([
    ['1,2\n', 'ragged-row', 302, 2],
    ['1,2,a,b\n', 'ragged-row', 302, 4],
    ['1,2,"a\n1,2,b\n', 'unclosed-quote', 302, 3],
    ['1,"2\n1,2,"b"\n', 'unclosed-quote', 302, 2],
    ['1,2,"two\nlines"\n\n1,x,a\n', 'stray-value', 305, 2],
    ['Remark\n1,2,a\n', 'ragged-row', 302, 1],
  ])('give the place of %j', async (bad, code, line, column) => {
    expect(await refusal(read(`x,y,z\n${rows}${bad}`))).toMatchObject({ code, place: { line, column } });
  });

  test('text that does not decode names its line and the cure', async () => {
    const bytes = Buffer.from(`x,y,z\n${rows}1,2,caf\xe9 \x80\n`, 'latin1');
    expect(await refusal(read(bytes))).toMatchObject({
      place: { line: 302 },
      message: expect.stringMatching(/--encoding/),
    });
    expect((await read(bytes, { encoding: 'windows-1252' })).columns[2]).toMatchObject({ levels: ['a', 'café €'] });
    await expect(read(bytes, { encoding: 'klingon' })).rejects.toThrow(UsageError);
  });

  test('a byte-order mark outranks the option', async () => {
    expect(namesOf(await read('\ufeffé,b\n1,2\n', { encoding: 'windows-1252' }))).toEqual(['é', 'b']);
  });
});

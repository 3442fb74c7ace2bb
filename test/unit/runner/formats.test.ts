import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, it } from 'vitest';
import { numbersAt } from '../../../src/engine/table/cells.js';
import { readBatches } from '../../../src/engine/table/read.js';
import { rowOf } from '../../../src/extension/viewer/row.js';
import { parseModel, predictFile, readTable, serializeModel, train } from '../../../src/index.js';
import { openTable } from '../../../src/runner/formats/open.js';
import { workbook } from '../../support/workbook.js';
import { builtPath } from './built.js';
import { scratchFolders } from './scratch.js';

const folder = scratchFolders()();
const fixture = (name) => fileURLToPath(new URL(`../../fixtures/formats/${name}`, import.meta.url));
const OPTIONS = { target: 'adelie', penalty: 'l2', lambda: 0.01, nested: false, threads: 1 } as const;
const parquet = (columnData, options = {}) => new Uint8Array(parquetWriteBuffer({ columnData, ...options }));
const codesOf = ({ notes }) => notes.map(({ code }) => code);

function contentsOf({ columns, rowCount }) {
  const rows = Int32Array.from({ length: rowCount }, (_, row) => row);
  const cells = (column) =>
    column.kind === 'text'
      ? Array.from(column.codes, (code: number) => column.levels[code])
      : [...numbersAt(column, rows)];
  return Object.fromEntries(columns.map((column) => [column.name, [column.kind, ...cells(column)]]));
}
const contents = async (data, options = {}) => contentsOf((await readTable(data, options)).table);

async function scored(model, file, options = {}) {
  const out = join(folder, 'scored.csv');
  await predictFile(model, file, out, options);
  return readFileSync(out, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
}

describe.each([
  ['r.csv.gz', 'gzip'],
  ['pandas-snappy.parquet', 'parquet'],
  ['pandas-types.parquet', 'parquet'],
  ['duckdb.parquet', 'parquet'],
  ['r.parquet', 'parquet'],
  ['pandas-index.xlsx', 'workbook'],
  ['r-writexl.xlsx', 'workbook'],
  ['report.xlsx', 'workbook'],
])('%s', (name, container) => {
  const [path, csv] = [fixture(name), fixture('birds.csv')];

  it('gives the table and the model of its CSV', async () => {
    const { '(row index)': _, ...own } = await contents(path);
    expect(own).toEqual(await contents(csv));
    const [{ model }, { model: plain }] = [await train(path, OPTIONS), await train(csv, OPTIONS)];
    expect(model.features).toEqual(plain.features);
    expect(parseModel(serializeModel(model)).data).toMatchObject({
      layout: { container },
      sha256: createHash('sha256').update(readFileSync(path)).digest('hex'),
    });
    expect(plain.data.layout.container).toBeUndefined();
    const [island, bill, mass, seen] = readFileSync(csv, 'utf8').split('\n')[40].split(',');
    expect(Object.fromEntries(await rowOf(model, { path }, 40))).toMatchObject({ island, bill, mass, seen });
  });

  it('is scored and tested on as its CSV is', async () => {
    const { model } = await train(csv, { ...OPTIONS, test: csv });
    const results = (lines) => lines.slice(0, 59).map((cells) => cells.slice(-2));
    expect(results(await scored(model, path))).toEqual(results(await scored(model, csv)));
    expect((await train(csv, { ...OPTIONS, test: path })).model.test).toEqual(model.test);
  });
});

describe('typed cells', () => {
  it('give the columns that their text gives', async () => {
    const decimal = fc
      .tuple(fc.integer({ min: -1e9, max: 1e9 }), fc.nat(14))
      .map(([digits, places]) => Number(`${digits}e-${places}`));
    const row = fc.record({
      short: fc.option(fc.integer({ min: -999, max: 999 }).map((value) => value / 100)),
      any: fc.oneof(
        decimal,
        fc.double({ min: -1e30, max: 1e30, noNaN: true }).map((value) => value + 0),
      ),
      flag: fc.option(fc.boolean()),
      word: fc.constantFrom('red', ' Red', 'NA', 'blue'),
      spelled: fc.constantFrom('1.5', '2', 'NA', ''),
      when: fc.option(fc.date({ min: new Date('1950-01-01'), max: new Date('2050-01-01'), noInvalidDate: true })),
    });
    const types = {
      short: 'DOUBLE',
      any: 'DOUBLE',
      flag: 'BOOLEAN',
      word: 'STRING',
      spelled: 'STRING',
      when: 'TIMESTAMP',
    };
    const names = Object.keys(types);
    const property = fc.asyncProperty(
      fc.array(row, { minLength: 1, maxLength: 40, size: 'max' }),
      fc.integer({ min: 1, max: 40 }),
      async (rows, rowGroupSize) => {
        const lines = rows.map((cells) => names.map((name) => cells[name]?.toJSON?.() ?? cells[name] ?? '').join());
        const expected = await contents(Buffer.from([names.join(), ...lines].join('\n')), {
          header: true,
          delimiter: ',',
        });
        const columns = names.map((name) => ({ name, type: types[name], data: rows.map((cells) => cells[name]) }));
        expect(await contents(rows)).toEqual(expected);
        expect(await contents(parquet(columns, { rowGroupSize }))).toEqual(expected);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('say nothing about the decimal mark of text', async () => {
    const book = workbook({
      a: [
        ['x', 'y'],
        [1.5, '1,234'],
        [2.25, '5,678'],
      ],
    });
    await expect(readTable(book)).rejects.toThrow(/^Cell B2: "1,234".*--decimal/);
    expect(await contents(book, { decimal: ',' })).toEqual({ x: ['number', 1.5, 2.25], y: ['number', 1.234, 5.678] });
  });
});

describe('Parquet', () => {
  it('leaves out nested columns by name, and puts an index first', async () => {
    const { table } = await readTable(fixture('pandas-types.parquet'));
    expect(table.columns[0].name).toBe('(row index)');
    expect(table.notes[0].message).toMatch(/"tags", "nest"/);
  });

  it('keeps every digit of a long identifier', async () => {
    const file = parquet([{ name: 'id', type: 'INT64', data: [9007199254740993n, 9007199254740992n] }]);
    expect(await contents(file, { asText: ['id'] })).toEqual({ id: ['text', '9007199254740993', '9007199254740992'] });
  });

  it('streams in batches that cut across pages and groups', async () => {
    const data = Array.from({ length: 100 }, (_, row) => row);
    const bytes = parquet(
      [
        { name: 'x', data },
        { name: 'w', data: data.map((row) => 'abc'[row % 3]) },
      ],
      { rowGroupSize: 30 },
    );
    const batches: string[][] = [];
    for await (const { rows } of readBatches(openTable({ name: 'data', bytes }), { options: {}, keepRows: true }, 14))
      batches.push(rows);
    expect(batches).toHaveLength(15);
    expect(batches.flat()).toEqual(data.map((row) => `${row},${'abc'[row % 3]}`));
  });

  it('names the row of a bad cell, and no line', async () => {
    const file = parquet([{ name: 'x', type: 'DOUBLE', data: [1, 2, Infinity] }]);
    await expect(readTable(file)).rejects.toMatchObject({
      message: expect.stringMatching(/^Row 3: .*infinite/),
      place: undefined,
    });
  });
});

describe('a workbook', () => {
  const table = (rows, names = ['x', 'y']) => [names, ...Array.from({ length: rows }, (_, row) => [row % 7, row % 2])];

  it('reads a number by its format', async () => {
    const rows = [
      ['share', 'day', 'clock', 'code', 'spent'],
      [
        [1.5, '0.0%'],
        [25569.5, 'yyyy-mm-dd'],
        [0.75, 'hh:mm'],
        [501, '00000'],
        [1.5, '[h]:mm'],
      ],
    ];
    expect(await contents(workbook({ rows }), { asText: ['clock', 'code', 'spent'] })).toEqual({
      share: ['number', 1.5],
      day: ['date', 0.5],
      clock: ['text', '18:00:00'],
      code: ['text', '00501'],
      spent: ['text', '36:00:00'],
    });
    expect((await contents(workbook({ rows }, { date1904: true }))).day).toEqual(['date', 1462.5]);
  });

  it('reads typed dates beside dates as text, and rich text without its phonetic guide', async () => {
    const xml =
      '<c r="B2" t="inlineStr"><is><r><t>東</t></r><r><t>京&amp;_x0041_</t></r><rPh><t>とう</t></rPh></is></c>';
    const book = workbook({
      a: [
        ['day', 'city'],
        [[25570, 'yyyy-mm-dd'], { xml }],
        ['1970-01-03', 'Oslo'],
      ],
    });
    expect(await contents(book)).toEqual({ day: ['date', 1, 2], city: ['text', '東京&A', 'Oslo'] });
  });

  it('names columns by the lowest headings, and by their group where those repeat', async () => {
    const rows = [
      ['team', 'Before', null, 'After', null],
      [null, 'low', 'high', 'low', 'peak'],
      ['a', 1, 2, 3, 4],
      [null, 5, 6, 7, 8],
    ];
    expect(await contents(workbook({ a: { rows, merges: ['A1:A2', 'B1:C1', 'D1:E1', 'A3:A4'] } }))).toEqual({
      team: ['text', 'a', 'a'],
      'Before low': ['number', 1, 5],
      high: ['number', 2, 6],
      'After low': ['number', 3, 7],
      peak: ['number', 4, 8],
    });
  });

  it('keeps the names above their units', async () => {
    const rows = [
      ['team', 'mass'],
      [null, 'kg'],
      ['a', 1],
      ['b', 2],
    ];
    expect(await contents(workbook({ a: { rows, merges: ['A1:A2'] } }))).toEqual({
      team: ['text', 'a', 'b'],
      mass: ['number', 1, 2],
    });
  });

  it('keeps the first row under a name that spans two columns', async () => {
    const rows = [
      ['name', null, 'age'],
      ['Ada', 'King', 36],
      ['Bo', 'Li', 20],
      ['Cy', 'Wu', 50],
    ];
    const read = await contents(workbook({ a: { rows, merges: ['A1:B1'] } }));
    expect([Object.keys(read), read.age]).toEqual([
      ['name', 'name_2', 'age'],
      ['number', 36, 20, 50],
    ]);
  });

  it('is not held up by a stray cell in its last corner', async () => {
    const corner = { xml: '</row><row r="1048576"><c r="XFD1048576"><v>1</v></c>' };
    expect((await readTable(workbook({ a: [...table(5), [corner]] }))).table.rowCount).toBe(6);
  });

  it('refuses a formula without a result', async () => {
    const book = workbook({
      a: [
        ['x', 'y'],
        [1, 2],
        [3, { xml: '<c r="B3"><f>1+1</f><v></v></c>' }],
      ],
    });
    await expect(readTable(book)).rejects.toThrow(/^Cell B3: this formula/);
  });

  it('takes the sheet that is clearly the largest, with a note', async () => {
    const book = workbook({ Empty: [], Key: table(3), Data: table(30), Old: { rows: table(90), state: 'hidden' } });
    const { table: read } = await readTable(book);
    expect([read.rowCount, read.layout.sheet, codesOf(read)]).toEqual([30, 'Data', ['sheet-chosen']]);
    expect((await readTable(book, { sheet: 'old' })).table.rowCount).toBe(90);
  });

  it('asks which of two like sheets is meant, and lists them for a wrong name', async () => {
    const book = workbook({ North: table(30), South: table(25) });
    await expect(readTable(book)).rejects.toThrow(/"North", "South".*--sheet/);
    await expect(readTable(book, { sheet: 'West' })).rejects.toThrow(/no sheet "West".*"North", "South"/);
  });

  it("scores and tests on the sheet that has the model's columns", async () => {
    const options = { ...OPTIONS, target: 'y', independentRows: true, sheet: 'Train' };
    const other = workbook({ Large: table(99, ['a', 'b']), New: table(12) });
    const both = workbook({ Train: table(60), New: table(12) });
    const { model, summary } = await train(both, { ...options, test: other });
    expect([summary.rows.test, model.options.sheet]).toEqual([12, 'Train']);
    expect(await scored(model, other)).toHaveLength(13);
    await expect(scored(model, both)).rejects.toThrow(/--sheet/);
    expect(await scored(model, both, { sheet: 'New' })).toHaveLength(13);
  });
});

describe('refusals', () => {
  it.each([
    ['an old workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /\.xls\).*Save it as \.xlsx/],
    ['another zip archive', zipSync({ 'a.csv': strToU8('a,b\n1,2\n') }), /zip archive.*Unpack it/],
    [
      'a gzipped tar archive',
      gzipSync(Buffer.from('a.csv'.padEnd(257, '\0') + 'ustar\0'.padEnd(255, '\0'))),
      /tar archive/,
    ],
    ['a gzip bomb', gzipSync(Buffer.from('a,b\n1,2\n'.padEnd(2e7, ' '))), /unpacks to more than 500 times/],
    ['a workbook bomb', workbook({ a: [[{ xml: '<c/>'.repeat(5e6) }]] }), /unpacks to more than 200 times/],
  ])('%s', async (_, bytes, message) => {
    await expect(readTable(bytes)).rejects.toThrow(message);
  });

  it('names the line of a gzipped file, but offers no place to go to', async () => {
    await expect(readTable(gzipSync('a,b\n1,2\n3,4\n5,6,7\n8,9\n'))).rejects.toMatchObject({
      message: expect.stringMatching(/^Line 4/),
      place: undefined,
    });
  });

  it.each(['r.csv.gz', 'duckdb.parquet', 'pandas-snappy.parquet', 'pandas-types.parquet', 'report.xlsx'])(
    'blames the data for a cut or damaged %s',
    async (name) => {
      const whole = readFileSync(fixture(name));
      await expect(readTable(whole.subarray(0, -30))).rejects.toMatchObject({ code: 'damaged-file' });
      const property = fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(255), async (at, byte) => {
        const outcome = await readTable(Uint8Array.from(whole).fill(byte, at, at + 1)).catch((error) => error);
        if (outcome instanceof Error) expect(outcome.name, outcome.stack).toBe('DataError');
      });
      await fc.assert(property, { seed: 1, numRuns: 100, endOnFailure: true });
    },
  );
});

describe('standard input', () => {
  const run = (args, input?) =>
    spawnSync(process.execPath, [builtPath('cli.js'), ...args], { cwd: folder, input, encoding: 'utf8' });

  it.each(['birds.csv', 'r.csv.gz', 'r.parquet', 'report.xlsx'])(
    'trains on and scores %s, and names no file',
    (name) => {
      const bytes = readFileSync(fixture(name));
      expect(
        run(['train', '-', '--target', 'adelie', '--lambda', '0.01', '--out', 'piped.logit.json'], bytes).status,
      ).toBe(0);
      const { data } = JSON.parse(readFileSync(join(folder, 'piped.logit.json'), 'utf8'));
      expect([data.file, data.rows]).toEqual([undefined, 58]);
      const piped = run(['predict', 'piped.logit.json', '-'], bytes);
      expect([piped.status, piped.stdout]).toEqual([0, run(['predict', 'piped.logit.json', fixture(name)]).stdout]);
    },
  );

  it('cannot be both files', () => {
    expect(run(['train', '-', '--test', '-'], '').stderr).toMatch(/not both/);
  });
});

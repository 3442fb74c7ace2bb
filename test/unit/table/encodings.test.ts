import { expect, test } from 'vitest';
import { readTable } from '../../../src/engine/table/read.js';
import { encodingLabel } from '../../../src/extension/files/encodings.js';
import { ENCODINGS } from '../../../src/shared/reading-choices.js';
import { inChunks, namesOf, read, refusal } from './support.js';

/** The editor's name, a column's name, and the bytes that Python's codecs give for a table of it. */
const FILES = [
  ['utf16le', '똠é', '20b6e9000a003100'],
  ['utf16be', '똠é', 'b62000e9000a0031'],
  ['windows1252', 'é€', 'e9800a31'],
  ['iso88591', 'éß', 'e9df0a31'],
  ['iso88593', 'ħġ', 'b1f50a31'],
  ['iso885915', 'œ€', 'bda40a31'],
  ['macroman', 'é∞', '8eb00a31'],
  ['cp437', 'é░', '82b00a31'],
  ['cp850', 'øã', '9bc60a31'],
  ['windows1250', 'śš', '9c9a0a31'],
  ['iso88592', 'śš', 'b6b90a31'],
  ['cp852', 'śš', '98e70a31'],
  ['windows1251', 'яж', 'ffe60a31'],
  ['cp866', 'яж', 'efa60a31'],
  ['cp1125', 'ґї', 'f3f90a31'],
  ['iso88595', 'яж', 'efd60a31'],
  ['koi8r', 'яж', 'd1d60a31'],
  ['koi8u', 'ґї', 'ada70a31'],
  ['koi8ru', 'ґї', 'ada70a31'],
  ['koi8t', 'қғ', '80810a31'],
  ['windows1253', 'Άω', 'a2f90a31'],
  ['iso88597', 'Άω', 'b6f90a31'],
  ['windows1254', 'ğş', 'f0fe0a31'],
  ['iso88599', 'ğş', 'f0fe0a31'],
  ['cp857', 'ğş', 'a79f0a31'],
  ['windows1255', 'אב', 'e0e10a31'],
  ['iso88598', 'אב', 'e0e10a31'],
  ['windows1256', 'عل', 'dae10a31'],
  ['iso88596', 'عل', 'd9e40a31'],
  ['windows1257', 'ąž', 'e0fe0a31'],
  ['iso88594', 'ąž', 'b1be0a31'],
  ['iso885913', 'ąž', 'e0fe0a31'],
  ['iso885910', 'ŋŧ', 'bfbb0a31'],
  ['cp865', 'øå', '9b860a31'],
  ['iso885914', 'ŵḃ', 'f0a20a31'],
  ['iso885916', 'șț', 'bafe0a31'],
  ['windows1258', 'đư', 'f0fd0a31'],
  ['windows874', 'ไท', 'e4b70a31'],
  ['iso885911', 'ไท', 'e4b70a31'],
  ['shiftjis', '①表', '8740955c0a31'],
  ['eucjp', '日本', 'c6fccbdc0a31'],
  ['gb18030', '中😀', 'd6d09439fc360a31'],
  ['gbk', '中國', 'd6d087f80a31'],
  ['gb2312', '中文', 'd6d0cec40a31'],
  ['cp950', '碁€', 'f9d6a3e10a31'],
  ['big5hkscs', '中嘅', 'a4a49def0a31'],
  ['euckr', '똠방', '8c63b9e60a31'],
];

test.each(FILES)("reads the editor's %s", async (name, column, hex) => {
  const table = await read(Buffer.from(hex, 'hex'), { encoding: encodingLabel(name), header: true });
  expect(namesOf(table)).toEqual([column]);
});

test('the choices are the encodings of the editor', () => {
  const labels = ['utf-8', ...FILES.map(([name]) => encodingLabel(name))];
  expect(new Set(ENCODINGS.map(({ value }) => value))).toEqual(new Set(labels));
});

test.each([
  ['UTF8', undefined],
  ['latin1', 'windows1252'],
  ['ks_c_5601-1987', 'cp949'],
  ['EUC-JP', 'eucjp'],
  ['x-sjis', 'shiftjis'],
  ['x-mac-roman', 'macintosh'],
])('the layout has one name for the alias %s', async (encoding, name) => {
  expect((await read('a\n1\n', { encoding })).layout.encoding).toBe(name);
});

test('the layout records an encoding that only the byte-order mark gives', async () => {
  const { layout } = await read(Buffer.from('\ufeffa\n1\n', 'utf16le').swap16(), { encoding: 'euc-kr' });
  expect(layout).toMatchObject({ encoding: 'utf16be', byteOrderMark: true });
});

test.each([1, 7, 64, 1000])('text that does not decode is refused at its line, in chunks of %i', async (size) => {
  const rows = '\x8c\x63\xb9\xe6\xb9\xe6,1\n'.repeat(40);
  for (const fault of [`\xff\xff,1\n${rows}`, 'a,\xb9']) {
    const chunks = inChunks(Buffer.from(`a,b\n${rows}${fault}`, 'latin1'), [size]);
    expect(await refusal(readTable(chunks, { encoding: 'euc-kr' }))).toMatchObject({
      code: 'encoding',
      place: { line: 42 },
    });
  }
});

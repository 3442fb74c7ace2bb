import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { beforeEach, describe, expect, it } from 'vitest';
import { loadModel, saveModel, writeAtomically } from '../../../src/runner/files.js';
import { readHashed } from '../../../src/runner/source.js';
import { version1 } from '../model-file/fixture.js';
import { scratchFolders } from './scratch.js';

const newFolder = scratchFolders();
const read = (path) => fs.readFileSync(path, 'utf8');
let folder, file;

beforeEach(() => {
  folder = newFolder();
  file = join(folder, 'data.csv');
  fs.writeFileSync(file, 'old', { mode: 0o600 });
});

describe('writing', () => {
  it('replaces a file through a link, and keeps it private', async () => {
    const link = join(folder, 'link.csv');
    fs.symlinkSync(file, link);
    await writeAtomically(link, 'new');
    expect([read(file), fs.lstatSync(link).isSymbolicLink()]).toEqual(['new', true]);
    expect(fs.statSync(file).mode & 0o077).toBe(0);
  });

  it.each([
    ['fails', () => Promise.reject(new Error('broken')), /broken/],
    ['is aborted', (controller) => controller.abort(new Error('stop')), /stop/],
  ])('leaves the old file and nothing else when it %s halfway', async (_, fault, message) => {
    const controller = new AbortController();
    async function* content() {
      yield 'half';
      await fault(controller);
    }
    await expect(writeAtomically(file, content(), { signal: controller.signal })).rejects.toThrow(message);
    expect([read(file), fs.readdirSync(folder)]).toEqual(['old', ['data.csv']]);
  });

  it('never replaces an input, under any name', async () => {
    fs.symlinkSync(file, join(folder, 'soft'));
    fs.linkSync(file, join(folder, 'hard'));
    fs.symlinkSync(folder, join(folder, 'loop'));
    for (const name of ['data.csv', './data.csv', 'soft', 'hard', 'loop/data.csv']) {
      await expect(writeAtomically(`${folder}/${name}`, 'new', { inputs: [file] })).rejects.toThrow(/is an input file/);
    }
    expect(read(file)).toBe('old');
  });

  it('names a path that cannot be written', async () => {
    await expect(writeAtomically(folder, 'x')).rejects.toThrow(/Cannot write ".*": it is a folder/);
    await expect(writeAtomically(join(folder, 'no/x'), 'x')).rejects.toThrow(/no such file or folder/);
  });
});

describe('a saved model', () => {
  const modelOf = (file) => ({ ...version1(), data: { ...version1().data, file } });

  it('names its data relative to itself', async () => {
    const path = join(folder, 'models', 'a.logit.json');
    fs.mkdirSync(join(folder, 'models'));
    await saveModel(modelOf(file), path);
    expect(JSON.parse(read(path)).data.file).toBe('../data.csv');
    expect(await loadModel(path)).toEqual(modelOf(file));
  });

  it('does not replace its data', async () => {
    await expect(saveModel(modelOf(file), file)).rejects.toThrow(/is an input file/);
  });
});

describe('reading', () => {
  const bytes = Buffer.alloc(5_000_000, 'a,b\n');
  beforeEach(() => fs.writeFileSync(file, bytes));

  it('gives every byte, its hash and rising progress, from a file and from memory', async () => {
    for (const source of [{ path: file }, { name: 'data.csv', bytes }]) {
      const fractions = [];
      const { result, sha256 } = await readHashed(
        source,
        { onEvent: (event) => fractions.push(event.fraction) },
        buffer,
      );
      expect(result.equals(bytes)).toBe(true);
      expect(sha256).toBe(createHash('sha256').update(bytes).digest('hex'));
      expect(fractions).toEqual([0, 1, 2, 3, 4].map((chunk) => (chunk * 2 ** 20) / bytes.length));
    }
  });

  it.each([
    ['grows', () => fs.appendFileSync(file, 'c,d\n'), /changed while it was being read/],
    ['is cut short', () => fs.truncateSync(file, 10), /changed while it was being read/],
    ['is deleted', () => fs.rmSync(file, { force: true }), /deleted or moved while it was being read/],
  ])('says so if the file %s', async (_, onEvent, message) => {
    await expect(readHashed({ path: file }, { onEvent }, buffer)).rejects.toThrow(message);
  });

  it('names a path that cannot be read', async () => {
    await expect(readHashed({ path: folder }, {}, buffer)).rejects.toThrow(/it is a folder/);
    await expect(readHashed({ path: `${file}x` }, {}, buffer)).rejects.toThrow(/no such file/);
  });
});

import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { samplePath } from '../../support/shared.js';
import { scratchFolders } from '../runner/scratch.js';

const newFolder = scratchFolders('logitlab-');
const INSTALL_MS = 600_000;
const manual = ['docs/command-line-and-library.md', 'README.md'].map((page) => readFileSync(page, 'utf8')).join('');
const examples = (text, language) =>
  Array.from(text.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs')), ([, code]) => code);

async function run(cwd, program, ...args) {
  const shell = process.platform === 'win32' && program.startsWith('np');
  const result = await promisify(execFile)(program, args, { cwd, shell }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return result.stdout;
}

/** A repository of the working tree. Packing rebuilds dist, which other tests are using in the checkout. */
async function copyOfCheckout() {
  const copy = newFolder();
  const files = (await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
  for (const file of files.filter((name) => existsSync(name))) cpSync(file, join(copy, file));
  await run(copy, 'git', 'init', '--quiet');
  await run(copy, 'git', 'add', '.');
  const settings = ['user.name=test', 'user.email=test@example.test', 'commit.gpgsign=false'];
  await run(copy, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '--no-verify', '-qm', 'Copy');
  return copy;
}

async function tarball(repository) {
  const modules = join(repository, 'node_modules');
  const destination = newFolder();
  symlinkSync(resolve('node_modules'), modules, 'junction');
  await run(repository, 'npm', 'pack', '--pack-destination', destination);
  rmSync(modules);
  return join(destination, readdirSync(destination)[0]);
}

describe.each([
  ['a tarball', tarball],
  ['a git URL', (repository) => `git+${pathToFileURL(repository).href}`],
])('the package, installed from %s', (_, specOf) => {
  const app = newFolder();

  beforeAll(async () => {
    writeFileSync(join(app, 'package.json'), '{ "private": true, "type": "module" }');
    cpSync(samplePath('breast-cancer.csv'), join(app, 'breast-cancer.csv'));
    const spec = await specOf(await copyOfCheckout());
    await run(app, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', spec);
  }, INSTALL_MS);

  it('trains on worker threads', async () => {
    const output = await run(app, 'npx', ...'--no logitlab train breast-cancer.csv --threads 2 --json'.split(' '));
    expect(JSON.parse(output).test.auc).toBeGreaterThan(0.95);
  });

  it("runs the manual's commands", async () => {
    const lines = examples(manual, 'sh').flatMap((code) => code.split('\n'));
    for (const line of lines.filter((text) => text.startsWith('logitlab ')))
      await run(app, 'npx', '--no', ...line.split(' '));
    expect(readFileSync(join(app, 'scored.csv'), 'utf8').trim().split('\n')).toHaveLength(1 + 569);
  });

  it('type-checks and runs the library examples', async () => {
    const programs = examples(manual, 'ts').filter((code) => code.includes("from 'logitlab'"));
    const tsc = [
      resolve('node_modules/typescript/bin/tsc'),
      ...'--strict --module nodenext --target es2022'.split(' '),
    ];
    const outputs = [];
    for (const program of programs) {
      // The last line proves that the types are real.
      const mistake = "// @ts-expect-error\nexport const wrong: import('logitlab').TrainInput = { penalty: 'l3' };";
      writeFileSync(join(app, 'example.ts'), program + mistake);
      await run(app, process.execPath, ...tsc, 'example.ts');
      outputs.push(await run(app, process.execPath, 'example.js'));
    }
    expect(outputs[0]).toMatch(/fold 10\nAUC 0\.9.*\nmalignant 0\.9\d*\n$/s);
  });
});

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, it } from 'vitest';
import { withProgress } from '../../../src/cli/terminal.js';
import { trainOptionsSchema } from '../../../src/engine/options.js';
import manifest from '../../../package.json';
import { samplePath } from '../../support/shared.js';
import { builtPath, numbersCsv } from '../runner/built.js';
import { scratchFolders } from '../runner/scratch.js';

const cwd = scratchFolders()();
const cli = builtPath('cli.js');
const onPosix = it.skipIf(process.platform === 'win32');
const write = (name, content) => writeFileSync(join(cwd, name), content);
const read = (name) => readFileSync(join(cwd, name), 'utf8');
const drafts = () => readdirSync(cwd).filter((name) => name.endsWith('.tmp'));
const argsOf = (line) => [cli, ...line.split(' ').filter(Boolean)];
const run = (line) => spawnSync(process.execPath, argsOf(line), { cwd, encoding: 'utf8' });
const shell = (script) => spawnSync('sh', ['-c', script, process.execPath, cli], { cwd, encoding: 'utf8' });

function json(line) {
  const { status, stdout, stderr } = run(`${line} --json`);
  expect([status, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

beforeAll(() => {
  const numbers = numbersCsv(300, 4);
  write('numbers.csv', numbers);
  write('long.csv', numbers + numbers.slice(numbers.indexOf('\n') + 1).repeat(3000));
  // The odds are 1 to 4 without the drug, and 4 to 1 with it.
  write(
    'trial.csv',
    `drug,cured\n${'0,N\n'.repeat(40)}${'0,Y\n'.repeat(10)}${'1,N\n'.repeat(10)}${'1,Y\n'.repeat(40)}`,
  );
  write('empty.csv', '');
  copyFileSync(samplePath('penguins.csv'), join(cwd, 'penguins.csv'));
  json('train numbers.csv --out numbers.logit.json');
  json('train trial.csv --penalty none --test-fraction 0 --out trial.logit.json');
});

describe('train', () => {
  it('prints the weights of a two-by-two table, with their standard errors', () => {
    const close = (value) => expect.closeTo(value, 5);
    const slope = Math.log(16);
    expect(json('train trial.csv --penalty none --test-fraction 0')).toMatchObject({
      target: 'cured',
      classes: ['N', 'Y'],
      positive: 'Y',
      lambda: 0,
      converged: true,
      objective: close(-0.2 * Math.log(0.2) - 0.8 * Math.log(0.8)),
      intercept: close(-Math.log(4)),
      interceptStandardError: close(Math.sqrt(1 / 40 + 1 / 10)),
      coefficients: [
        {
          name: 'drug',
          value: close(slope),
          standardized: close(slope / 2),
          standardError: close(0.5),
          z: close(slope * 2),
          interval: [close(slope - 0.979982), close(slope + 0.979982)],
        },
      ],
      test: null,
    });
  });

  it('reports cross-validation, classes, stability and the comparison', () => {
    const result = json('train penguins.csv --target species --folds 3 --stability 4 --compare');
    const number = expect.any(Number);
    expect(result).toMatchObject({
      positive: null,
      intercept: [number, number, number],
      crossValidation: { folds: 3, meanScores: result.crossValidation.lambdas.map(() => number) },
      test: { accuracy: number, auc: number, logLoss: number, kappa: number },
      seconds: { read: number, fit: number },
      comparisons: [{ penalty: 'none' }, { penalty: 'l1', lambda: result.lambda }, { penalty: 'l2' }],
    });
    expect(result.coefficients).toContainEqual(
      expect.objectContaining({ class: 'Gentoo', value: 0, stability: number }),
    );
    expect(result.notes[0]).toMatchObject({ code: expect.any(String), message: expect.any(String) });
  });

  it('saves the same bytes on any number of threads', () => {
    json('train numbers.csv --threads 1 --out one.logit.json');
    json('train numbers.csv --threads 3 --out three.logit.json');
    expect(read('three.logit.json')).toBe(read('one.logit.json'));
    expect(JSON.parse(read('one.logit.json')).data.file).toBe('numbers.csv');
  });

  it('has a flag for every option', () => {
    const flags = run('train --help').stdout.replaceAll(/(?<=\w)-/g, '');
    for (const name of Object.keys(trainOptionsSchema.shape)) expect(flags).toContain(`--${name.toLowerCase()} `);
  });

  it('warns of a test file that is the training file, and says what it skipped in another', () => {
    write('copy.csv', read('trial.csv'));
    write('titled.csv', `Second trial\n\n${read('trial.csv')}Total,100\n`);
    expect(json('train trial.csv --test copy.csv').notes[0]).toMatchObject({ code: 'test-is-training', warning: true });
    expect(json('train trial.csv --test titled.csv').notes.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^Test file: Skipped 1 line above/),
      expect.stringMatching(/^Test file: Skipped 1 line below/),
    ]);
  });

  it('refuses a penalty factor on the target', () => {
    const { status, stderr } = run('train trial.csv --penalty-factor cured=0');
    expect([status, stderr]).toEqual([2, expect.stringContaining('"cured" holds the target')]);
  });

  it('compares by cross-validation where no rows are held out', () => {
    const { stdout } = run('train trial.csv --compare --test-fraction 0');
    expect(stdout).toMatch(/none +l1 +l2\n[^]*\nCross-validated log-loss .* ± .* ± .*\nNo rows were held out/);
  });

  onPosix('keeps the permissions of a model that it replaces', () => {
    write('team.logit.json', '');
    chmodSync(join(cwd, 'team.logit.json'), 0o666);
    json('train trial.csv --lambda 0.1 --out team.logit.json');
    expect(statSync(join(cwd, 'team.logit.json')).mode & 0o777).toBe(0o666);
  });

  it('reads each kind of flag', () => {
    write('tabs.tsv', read('numbers.csv').replace(/.*\n/, '').replaceAll(',', '\t'));
    json(
      'train tabs.tsv --delimiter tab --no-header --exclude column3 --exclude column4 --penalty Elastic-Net --l1-ratio auto' +
        ' --penalty-factor column1=0 --balanced --seed -3 --test tabs.tsv --out flags.logit.json',
    );
    expect(JSON.parse(read('flags.logit.json'))).toMatchObject({
      options: {
        delimiter: '\t',
        header: false,
        exclude: ['column3', 'column4'],
        l1Ratio: 'auto',
        penaltyFactor: [{ name: 'column1', factor: 0 }],
        balanced: true,
        seed: -3,
      },
      data: { testFile: 'tabs.tsv' },
      fit: { trainRows: 300 },
      test: { rows: 300 },
    });
  });

  it("prints warnings first, and none of the file's control characters", () => {
    write('loud.csv', `\x1b[2J\u009bname,y\n${'a\x07,0\nb,1\n'.repeat(20)}`);
    const { stdout } = run('train loud.csv --lambda 0.1');
    expect(stdout).toMatch(/^Warning: /);
    expect(stdout).toContain('\\u001b[2J\\u009bname=b');
    expect(stdout + run('train loud.csv --json').stdout + run('train loud.csv --target z').stderr).not.toMatch(
      /(?!\n)\p{Cc}/u,
    );
  });

  it('draws a progress bar on a terminal, and wipes it', async () => {
    const written = [];
    const terminal = { isTTY: true, columns: 80, write: (text) => written.push(text) };
    await withProgress(async (onEvent) => onEvent({ type: 'progress', label: 'fold 6', fraction: 0.5 }), terminal);
    expect(written).toEqual(['\r\x1b[K[============            ]  50% fold 6', '\r\x1b[K']);
  });
});

describe('predict and export', () => {
  it('predict writes the same to standard output and to a file', () => {
    write('new.csv', 'note,drug\n=1+1,1\n');
    const { stdout } = run('predict trial.logit.json new.csv');
    expect(stdout).toMatch(/^note,drug,prediction,probability\n'=1\+1,1,Y,0\.(8|79999)\d*\n$/);
    expect(run('predict trial.logit.json new.csv --out scored.csv')).toMatchObject({ status: 0, stdout: '' });
    expect(read('scored.csv')).toBe(stdout);
  });

  it('export prints a module that scores', async () => {
    const { stdout } = run('export trial.logit.json --format javascript');
    const { predictProbability } = await import(`data:text/javascript,${encodeURIComponent(stdout)}`);
    expect(predictProbability({ drug: 0 })).toBeCloseTo(0.2, 6);
  });

  it('a reader that stops early is no error', async () => {
    const child = spawn(process.execPath, argsOf('predict numbers.logit.json long.csv'), { cwd });
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
  });

  onPosix('an interrupt leaves no file', async () => {
    const child = spawn(process.execPath, argsOf('predict numbers.logit.json long.csv --out cut.csv'), { cwd });
    await expect.poll(drafts, { timeout: 20_000, interval: 5 }).toHaveLength(1);
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
    expect([drafts(), existsSync(join(cwd, 'cut.csv'))]).toEqual([[], false]);
  });

  onPosix.each(['predict numbers.logit.json long.csv', 'train penguins.csv'])(
    'a write that runs out of room keeps the old file: %s',
    (line) => {
      write('kept', 'old');
      const { status, stderr } = shell(`ulimit -f 1; "$0" "$1" ${line} --out kept`);
      expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: Cannot write "kept": .*\n$/)]);
      expect([drafts(), read('kept')]).toEqual([[], 'old']);
    },
  );

  onPosix('a table can come through a pipe', () => {
    expect(shell('cat trial.csv | "$0" "$1" train /dev/stdin').stdout).toContain('cured = Y');
  });

  onPosix.each(['', '--out /dev/stdout'])('predictions are not appended to their own input: %s', (flag) => {
    write('own.csv', 'drug\n1\n');
    const { status, stderr } = shell(`"$0" "$1" predict trial.logit.json own.csv ${flag} >> own.csv`);
    expect([status, stderr, read('own.csv')]).toEqual([2, expect.stringMatching(/is an input file/), 'drug\n1\n']);
  });

  onPosix.each(['/dev/stdout >>', '/dev/fd/5 5>>'])('--out %s keeps what the file held', (redirection) => {
    write('one.csv', 'drug\n1\n');
    write('log.csv', 'earlier\n');
    shell(`"$0" "$1" predict trial.logit.json one.csv --out ${redirection} log.csv`);
    expect(read('log.csv')).toMatch(/^earlier\ndrug,prediction,probability\n1,Y,[\d.]+\n$/);
  });

  onPosix('a model sent to standard output is followed by the summary', () => {
    shell('"$0" "$1" train trial.csv --lambda 0.1 --out /dev/stdout > both.txt');
    expect(read('both.txt')).toMatch(/^\{\n {2}"format": "logitlab-model".*\n\}\n.*cured = Y/s);
  });

  it('predict reads Windows Korean, and writes it for Excel', () => {
    write('korean.csv', Buffer.from('name,drug\n\x8c\x63\xb9\xe6,1\n', 'latin1'));
    expect(run('predict trial.logit.json korean.csv --encoding euc-kr').stdout).toMatch(/^\ufeffname,.*\n똠방,1,Y,/);
  });

  it('no input is ever replaced', () => {
    symlinkSync('trial.csv', join(cwd, 'link.csv'));
    const before = [read('trial.csv'), read('trial.logit.json')];
    for (const line of [
      'train trial.csv --out link.csv',
      'train numbers.csv --test link.csv --out trial.csv',
      'predict numbers.logit.json link.csv --out ./trial.csv',
      'predict trial.logit.json trial.csv --out trial.logit.json',
      'export trial.logit.json --format csv --out trial.csv',
    ]) {
      expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining('is an input file') });
    }
    expect([read('trial.csv'), read('trial.logit.json')]).toEqual(before);
  });
});

describe('exit codes', () => {
  it.each([
    ['train absent.csv', 1, /Cannot read "absent.csv": there is no such file/],
    ['train empty.csv', 1, /empty/],
    ['train trial.csv --target nothing', 1, /no column "nothing"/],
    ['train trial.csv --out absent/model.logit.json', 1, /Cannot write/],
    ['predict trial.csv trial.csv', 1, /not a Logit Lab model/],
    ['predict numbers.logit.json trial.csv', 1, /x0/],
    ['train', 2, /missing required argument/],
    ['train trial.csv --lambda abc', 2, /Expected a number/],
    ['train trial.csv --test-fraction 2', 2, /--test-fraction: /],
    ['train trial.csv --penalty l3', 2, /--penalty: /],
    ['train trial.csv --threads 0', 2, /--threads: /],
    ['train trial.csv --penalty-factor drug', 2, /NAME=X/],
    ['export trial.logit.json --format cobol', 2, /typescript/],
  ])('%s exits with %i and one line', (line, status, message) => {
    const result = run(line);
    expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(/^error: .*\n$/) });
    expect(result.stderr).toMatch(message);
  });

  it('no command is bad usage, and --version is not', () => {
    expect(run('').status).toBe(2);
    expect(run('--version')).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
  });
});

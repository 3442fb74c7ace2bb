// npm run bench [-- SECTION...] [--only PATTERN] [--seed N] [--fresh]
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { raceGlmnet } from './against-glmnet.js';
import { raceScikitLearn } from './against-scikit-learn.js';
import { timeFeatures } from './features.js';
import { raceOnFiles } from './files.js';
import { timeEditor } from './in-editor.js';
import { raceScalarLesson } from './lesson.js';
import { raceReading } from './reading.js';
import { raceEbm, raceTfIdf, timeLongCurves } from './shapes.js';
import { raceStatistics } from './statistics.js';
import { FRESH_TABLES, LARGE_TABLES, TABLES } from './tables.js';
import { timeThreads } from './threads.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    seed: { type: 'string', default: '1' },
    fresh: { type: 'boolean' },
  },
});
const seed = Number(values.seed);
const tables = (values.fresh ? FRESH_TABLES : TABLES).filter(({ name }) => new RegExp(values.only).test(name));

const sections: Record<string, () => Promise<void>> = {
  // First, since a child process's peak memory starts from that of this one.
  files: () => raceOnFiles(seed),
  reading: () => raceReading(seed),
  l1: () => raceGlmnet('L1 path', tables, seed, 1, 'path'),
  l2: () => raceGlmnet('L2 path', tables, seed, 0, 'path'),
  'elastic-net': () => raceGlmnet('Elastic-net path (ratio 0.5)', tables, seed, 0.5, 'path'),
  cv: () => raceGlmnet('10-fold cross-validation, L1', tables, seed, 1, 'cv'),
  threads: () => timeThreads(tables, seed),
  'one-lambda': () => raceScikitLearn(LARGE_TABLES, seed),
  shapes: () => raceEbm(values.fresh ?? false, new RegExp(values.only)),
  words: raceTfIdf,
  'long-curves': () => timeLongCurves(seed),
  statistics: () => raceStatistics(seed),
  features: () => timeFeatures(seed),
  lesson: raceScalarLesson,
  editor: () => timeEditor(seed),
};

const unknown = positionals.find((name) => !Object.hasOwn(sections, name));
if (unknown) throw new Error(`No section "${unknown}". There are: ${Object.keys(sections).join(', ')}.`);
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}, seed ${seed}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(sections)) await sections[name]();

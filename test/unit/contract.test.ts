// Every way to score a row agrees with every other, for each kind of input and of term, on its own training file.
import { beforeAll, describe, expect, it } from 'vitest';
import { Features } from '../../src/engine/features/features.js';
import { TERM_KINDS } from '../../src/engine/features/terms/index.js';
import { explainRow } from '../../src/engine/model/explain.js';
import { predict as predictStream } from '../../src/engine/model/predict.js';
import { ColumnBuffer } from '../../src/engine/table/column-buffer.js';
import { expand } from '../../src/engine/table/sparsity.js';
import { DataError, predict } from '../../src/index.js';
import { fitCase, INPUT_CASES, LEARNED_CASES, TERM_CASES } from '../support/contract.js';
import { runScorer, SCORER_FORMATS } from './export/interpreters.js';
import { scratchFolders } from './runner/scratch.js';

const newFolder = scratchFolders();
/** Of two classes, only the positive one's probability is given. */
const shown = (prediction, probabilities) => [prediction, ...probabilities.slice(probabilities.length === 2 ? 1 : 0)];
const trimmed = (row) => Object.entries(row).map(([name, cell]) => [name.trim(), cell]);

/** Each gives the class and probabilities of every row. For a row that it refuses, it throws or gives null. */
const SCORERS = {
  async 'predict on the file'(model, rows, { write }) {
    let output = '';
    for await (const piece of predictStream(model, [Buffer.from(write(rows.map(Object.values)))])) output += piece;
    const [header, ...lines] = output.trimEnd().split('\n');
    return lines.map((line) => {
      const [prediction, ...numbers] = line
        .split(/([,;])prediction/.exec(header)[1])
        .slice(-1 - model.intercepts.length);
      return [prediction, ...numbers.map((text) => Number(text.replace(',', '.')))];
    });
  },
  'predict on objects': async (model, rows) =>
    (await predict(model, rows)).map(({ prediction, probabilities }) => shown(prediction, probabilities)),
  'the explanation': (model, rows) =>
    rows.map((row) => {
      const { predicted, probabilities, logOdds, baseline, reasons } = explainRow(model, new Map(trimmed(row)));
      const totals = baseline.map((start, k) => reasons.reduce((sum, { shares }) => sum + shares[k], start));
      expect(totals).toEqual(logOdds.map((score) => expect.closeTo(score, 9)));
      return shown(model.classes[predicted], probabilities);
    }),
  ...Object.fromEntries(
    SCORER_FORMATS.map((format) => [
      `the ${format} export`,
      // A query names its columns exactly.
      (model, rows) =>
        runScorer(newFolder(), model, format, format === 'sql' ? rows.map(trimmed).map(Object.fromEntries) : rows),
    ]),
  ),
};

/** The softmax of the design times the weights. */
function byDesign({ classes, intercepts, weights, means, threshold }, design) {
  const buffer = new ColumnBuffer(design.rowCount);
  const columns = means.map((_, j) => expand(design.read(j, buffer), new Float64Array(design.rowCount)).slice());
  return Array.from({ length: design.rowCount }, (_, row) => {
    const scores = intercepts.map((start, k) =>
      columns.reduce((sum, column, j) => sum + weights[k * means.length + j] * column[row], start),
    );
    const odds = (scores.length === 1 ? [0, ...scores] : scores).map(Math.exp);
    const probabilities = odds.map((own) => expect.closeTo(own / odds.reduce((sum, each) => sum + each), 9));
    const predicted = threshold ? Number(odds[1] / (1 + odds[1]) >= threshold) : odds.indexOf(Math.max(...odds));
    return shown(classes[predicted], probabilities);
  });
}

/** The design in which every feature that reads this column has its mean. */
function withMeans(model, design, name) {
  const features = new Features(model);
  const read = (j, buffer) =>
    features.term(j).inputs.some((input) => model.inputs[input].name === name)
      ? { values: new Float64Array(design.rowCount).fill(model.means[j]) }
      : design.read(j, buffer);
  return { ...design, read };
}

describe.each(
  [
    ...Object.entries(INPUT_CASES),
    ...Object.keys(TERM_KINDS).map((kind) => [`a term of the kind ${kind}`, TERM_CASES[kind], kind]),
    ...Object.entries(LEARNED_CASES).map(([name, file]) => [`a learned ${name}`, file, name.split(' ')[0]]),
  ].map(([title, file, kind]) => ({ title, file, kind })),
)('$title', ({ file, kind }) => {
  let model, design;
  beforeAll(async () => void ({ model, design } = await fitCase(file)));

  it('is what the model holds, with a weight for every feature', () => {
    if (kind) expect(model.terms.map((term) => term.kind)).toContain(kind);
    else expect(model.inputs).toMatchObject(file.inputs);
    expect(model.weights).not.toContain(0);
  });

  it.each(Object.entries(SCORERS))('%s agrees with the design, and refuses the bad cells', async (_, score) => {
    expect(await score(model, file.rows, file)).toEqual(byDesign(model, design));
    for (const [name, cells] of Object.entries(file.bad ?? {})) {
      for (const cell of cells) {
        const results = (async () => score(model, [{ ...file.rows[0], [name]: cell }], file))();
        expect(await results.catch((error) => (error instanceof DataError ? [null] : error)), cell).toEqual([null]);
      }
    }
    for (const [name, cells] of Object.entries(file.unknown ?? {})) {
      const rows = cells.map((cell) => ({ ...file.rows[0], [name]: cell }));
      const [expected] = byDesign(model, withMeans(model, design, name));
      expect(await score(model, rows, file)).toEqual(cells.map(() => expected));
    }
  });
});

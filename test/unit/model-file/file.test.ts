import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { featuresOf } from '../../../src/engine/model/weights.js';
import { DataError } from '../../../src/engine/errors.js';
import { EXPORT_FORMATS, exportModel } from '../../../src/engine/export/index.js';
import { checkModelSize, parseModel, serializeModel } from '../../../src/engine/model/file.js';
import { modelJsonSchema } from '../../../src/engine/model/schema.js';
import { Scorer } from '../../../src/engine/model/score.js';
import { tableFromColumns } from '../../../src/engine/table/build.js';
import { loadModel } from '../../../src/runner/files.js';
import { readPath } from '../../support/train.js';
import { version1, version1Text } from './fixture.js';

const version2Text = serializeModel(version1());

function edited(edit, text = version1Text) {
  const json = JSON.parse(text);
  edit(json);
  return JSON.stringify(json);
}

function reversedKeys(value) {
  if (Array.isArray(value)) return value.map(reversedKeys);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .reverse()
      .map(([key, item]) => [key, reversedKeys(item)]),
  );
}

describe('a version 1 file', () => {
  it('opens, and scores as its numbers say', () => {
    const cells = { months: [2], plan: ['Plus'], paperless: [NaN], joined: [10_000] };
    const table = tableFromColumns(Object.entries(cells).map(([name, values]) => ({ name, values })));
    expect(new Scorer(version1()).score(table).logOdds[0]).toBeCloseTo(0.5 - 0.25 * 2 + 1.5 + 0.75 * 0.2 + 1, 12);
  });

  it('gives the probabilities that the release which saved it gave', async () => {
    const model = await loadModel(fileURLToPath(new URL('version-1-penguins.logit.json', import.meta.url)));
    const { probabilities } = new Scorer(model).score(
      await readPath('media/samples/penguins.csv'),
      Int32Array.of(0, 3, 198, 338),
    );
    // prettier-ignore
    expect([...probabilities]).toEqual([
      0.9918725399420019, 0.005939430621988208, 0.00218802943600995,
      0.7586574219690785, 0.054340380514297675, 0.18700219751662386,
      0.03956083836358065, 0.03695286272724779, 0.9234862989091716,
      0.18174000618352232, 0.7667332772898268, 0.051526716526650945,
    ]);
  });

  it('keeps all that it said of each feature', () => {
    expect(featuresOf(version1())).toEqual(JSON.parse(version1Text).features);
  });

  it('gets defaults for options added since, and drops keys that it does not know', () => {
    const model = parseModel(edited((json) => (json.options.later = json.later = json.features[0].later = 1)));
    expect(model).toEqual(version1());
    expect(model.options).toMatchObject({ penalty: 'none', folds: 10, exclude: [] });
  });

  it('opens with a byte-order mark and Windows line ends', () => {
    expect(parseModel(`\uFEFF${version1Text.replaceAll('\n', '\r\n')}`)).toEqual(version1());
  });

  it('meets the JSON Schema, which refuses a wrong type', () => {
    const schema = z.fromJSONSchema(JSON.parse(JSON.stringify(modelJsonSchema())));
    for (const text of [version1Text, version2Text]) expect(schema.safeParse(JSON.parse(text)).success).toBe(true);
    expect(schema.safeParse(JSON.parse(edited((json) => (json.intercepts = 1)))).success).toBe(false);
  });
});

describe('saving', () => {
  it('gives the same text whatever the order of the keys', () => {
    expect(serializeModel(reversedKeys(version1()))).toBe(serializeModel(version1()));
  });

  it('changes one line for one weight', () => {
    const model = version1();
    const before = serializeModel(model).split('\n');
    model.weights[1] = 2;
    const changed = serializeModel(model)
      .split('\n')
      .filter((line, index) => line !== before[index]);
    expect(changed).toEqual(['    2,']);
  });

  it('keeps any name and every digit', () => {
    const names = fc.oneof(fc.string({ unit: 'binary' }), fc.constant('__proto__'));
    const weights = fc.double({ noNaN: true, noDefaultInfinity: true }).map((weight) => weight + 0);
    const property = fc.property(names, weights, (name, weight) => {
      const model = version1();
      model.target = model.inputs[0].name = name;
      model.weights[0] = weight;
      expect(parseModel(serializeModel(model))).toEqual(model);
    });
    fc.assert(property, { seed: 1 });
  });

  it('refuses a model that could not be opened again', () => {
    expect(() => serializeModel({ ...version1(), intercepts: [NaN] })).toThrow(/intercepts\[0\]/);
  });
});

describe('a file that cannot be used', () => {
  it.each([
    ['', /is empty/],
    ['a,b\n1,2\n', /not a Logit Lab model/],
    ['null', /not a Logit Lab model/],
    ['{"name": "app"}', /not a Logit Lab model/],
    [version1Text.slice(0, 400), /damaged: it is not valid JSON/],
    [version1Text.replace('  "fit"', '<<<<<<< HEAD\n  "fit"'), /merge conflict/],
    [version1Text.replace('[-0.25]', '[1e999]'), /damaged: at features\[0\]\.weights\[0\]/],
    ['{"format": "logitlab-model", "version": 3}', /newer Logit Lab, in format version 3/],
    [edited((json) => delete json.version), /damaged: at version/],
    [edited((json) => json.intercepts.push(1)), /as many as the intercepts/],
    [edited((json) => (json.features[0].weights = [])), /weights of "months"/],
    [edited((json) => (json.positive = 'no')), /positive should be the last/],
    [edited((json) => json.columns.pop()), /"joined" repeats another, or matches no column/],
    [edited((json) => json.columns.push(json.columns[0])), /input "months" is listed twice/],
    [edited((json) => json.columns[1].levels.push(' plus')), /level of "plan" "plus" is listed twice/],
    [edited((json) => json.features.push(json.features[0])), /"months" repeats another/],
    [edited((json) => (json.features[1].level = 'gold')), /"plan" repeats another, or matches no column or level/],
    [edited((json) => json.intercepts.push(1), version2Text), /intercepts should hold 1 number, not 2/],
    [edited((json) => json.weights.pop(), version2Text), /weights should hold 5 numbers, not 4/],
    [edited((json) => (json.terms[0].inputs = [9]), version2Text), /term 0 does not fit its inputs/],
    [edited((json) => (json.terms[0].inputs = [1]), version2Text), /term 0 does not fit its inputs/],
    [edited((json) => (json.terms[0].kind = 'spline'), version2Text), /damaged: at terms\[0\]\.kind/],
    [edited((json) => (json.inputs[0].later = 1), version2Text), /damaged: at inputs\[0\], unrecognized key/],
  ])('names the cause (%#)', (text, message) => {
    expect(() => parseModel(text)).toThrow(DataError);
    expect(() => parseModel(text)).toThrow(message);
  });

  it('is refused by its size alone', () => {
    expect(() => checkModelSize(3e9)).toThrow(/at most 256 MB/);
  });
});

describe.each([
  [1, version1Text],
  [2, version2Text],
])('a mutated file of version %d is a usable model or a named error', (_, original) => {
  function check(text) {
    let model;
    try {
      model = parseModel(text);
    } catch (error) {
      expect(error).toBeInstanceOf(DataError);
      return;
    }
    expect(parseModel(serializeModel(model))).toEqual(JSON.parse(JSON.stringify(model)));
    const columns = model.inputs.map(({ name, kind }) => ({ name, values: kind === 'text' ? ['plus'] : [NaN] }));
    expect([...new Scorer(model).score(tableFromColumns(columns)).probabilities]).not.toContain(NaN);
    for (const { id } of EXPORT_FORMATS) expect(exportModel(model, id)).not.toBe('');
  }

  it('in its text', () => {
    const edits = fc.tuple(fc.nat(original.length), fc.nat(12), fc.string({ maxLength: 3 }));
    const property = fc.property(edits, ([at, cut, put]) => {
      check(original.slice(0, at) + put + original.slice(at + cut));
    });
    fc.assert(property, { seed: 2, numRuns: 1500 });
  });

  it('in its values', () => {
    const places = (value) =>
      typeof value === 'object' && value
        ? Object.keys(value).flatMap((key) => [[value, key], ...places(value[key])])
        : [];
    const property = fc.property(
      fc.nat(),
      fc.option(fc.jsonValue({ maxDepth: 1 }), { nil: undefined }),
      (at, value) => {
        check(
          edited((json) => {
            const all = places(json);
            const [parent, key] = all[at % all.length];
            parent[key] = value;
          }, original),
        );
      },
    );
    fc.assert(property, { seed: 3, numRuns: 1500 });
  });
});

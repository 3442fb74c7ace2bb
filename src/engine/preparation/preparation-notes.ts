import { effectiveRows } from '../evaluation/sample.js';
import type { Split } from '../evaluation/split.js';
import { count, listNames, type Note } from '../notes.js';
import { mayBeTwoCodes } from '../table/levels.js';
import type { Column, TextColumn } from '../table/table.js';
import type { ColumnDecision } from '../training/events.js';
import type { Extreme } from './extremes.js';
import type { Weighting } from './row-weights.js';
import type { TrainOptions } from '../options.js';
import { STABLE } from './stable-bound.js';

const WAY_BACK = 'To use one anyway, include it in the Data tab or with --include.';
const LEFT_OUT = {
  identifier: { one: 'an identifier', several: 'identifiers', advice: ` ${WAY_BACK}` },
  group: { one: 'an identifier that groups the rows', several: 'identifiers that group the rows', advice: '' },
  'free-text': {
    one: 'free text',
    several: 'free text',
    advice: ' To use its words, choose As words in the Data tab, or --as-words.',
  },
  personal: { one: "people's details", several: "people's details", advice: ` ${WAY_BACK}` },
  scored: { one: "an earlier model's output", several: "an earlier model's output", advice: ` ${WAY_BACK}` },
  'rare-levels': { one: 'every level is rare', several: 'every level is rare', advice: ` ${WAY_BACK}` },
  'rare-words': {
    one: 'no word is in enough different texts',
    several: 'no word is in enough different texts',
    advice: ' A column of a few repeated texts is better read as levels.',
  },
  constant: { one: 'constant in the training rows', several: 'constant in the training rows', advice: '' },
  empty: { one: 'empty in the training rows', several: 'empty in the training rows', advice: '' },
};
const TWINS_SHOWN = 2;
/** A weighted table with fewer rows than this is probably one of counts. */
const FEW_ROWS = 50;
/** Weights that leave less than this share of the rows' worth get a note. */
const EFFECTIVE_SHARE = 0.5;

export function columnNotes(decisions: ColumnDecision[]): Note[] {
  const notes: Note[] = [];
  const about = (chosen: ColumnDecision[], write: (names: string, isOne: boolean, missing: number) => Note): void => {
    const missing = chosen.reduce((sum, decision) => sum + decision.missing, 0);
    if (chosen.length > 0) notes.push(write(listNames(chosen.map(({ name }) => name)), chosen.length === 1, missing));
  };
  about(
    decisions.filter(({ leak }) => leak),
    (names, isOne) => ({
      code: 'leak',
      warning: true,
      message: `${names} ${isOne ? 'gives' : 'each give'} the target away. If that is known only after the outcome, leave it out: the scores will not hold on new rows.`,
    }),
  );
  about(
    decisions.filter(({ exposes }) => exposes),
    (names) => ({
      code: 'personal-saved',
      warning: true,
      message: `The model and its exports hold the values of ${names}, which look like people's details. Leave such a column out before you share them.`,
    }),
  );
  for (const [code, { one, several, advice }] of Object.entries(LEFT_OUT)) {
    about(
      decisions.filter(({ reason }) => reason === code),
      (names, isOne) => ({
        code,
        message: `${names} left out (${isOne ? one : several}).${isOne ? advice.replace('use one', 'use it') : advice}`,
      }),
    );
  }
  about(
    decisions.filter(({ role, words }) => role === 'feature' && words),
    (names) => ({
      code: 'words',
      message: `Read as words, pairs of words and signs: ${names}. The model holds those that several texts share, apart from e-mail addresses and long numbers. A name may be among them, so look before you share it.`,
    }),
  );
  const pooling = decisions.filter(({ role, pooled }) => role === 'feature' && pooled);
  about(pooling, (names) => ({
    code: 'pooled-levels',
    message: `In ${names}, ${count(
      pooling.reduce((sum, { pooled = 0 }) => sum + pooled, 0),
      'rare level is',
      'rare levels are',
    )} not saved. Such levels count as (other), or take the column's average effect if they are rare even together. To keep them, use the Data tab or --min-level-rows 1.`,
  }));
  const coded = decisions.filter(({ missingCodes }) => missingCodes);
  about(coded, (names) => {
    const codes = [...new Set(coded.flatMap(({ missingCodes = [] }) => missingCodes))];
    return {
      code: 'missing-codes',
      message: `In ${names}, ${codes.join(', ')} ${codes.length === 1 ? 'is' : 'are'} read as missing. To name other codes, or none, use the Data tab or --missing-code.`,
    };
  });
  const incomplete = decisions.filter(({ role, missing }) => role === 'feature' && missing > 0);
  const marked = incomplete.filter((decision) => decision.marked).map(({ name }) => name);
  const marks =
    marked.length > 0
      ? ` A feature such as "${marked[0]}=(missing)" marks those of ${listNames(marked)}, since a blank may itself tell something. To only fill them, use the Data tab or --missing fill.`
      : '';
  about(
    incomplete.filter(({ kind }) => kind !== 'text'),
    (names, _, missing) => ({
      code: 'missing-filled',
      message: `${count(missing, 'missing value')} in the training rows of ${names} filled with the mean.${marks}`,
    }),
  );
  about(
    incomplete.filter(({ kind }) => kind === 'text'),
    (names, _, missing) => ({
      code: 'missing-level',
      message: `${count(missing, 'missing value')} in the training rows of ${names} kept as a level of ${missing === 1 ? 'its' : 'their'} own.`,
    }),
  );
  return notes;
}

/** How text columns were read. A column that is left out needs no note, unless merging made it constant. */
export function spellingNotes(columns: Column[], decisions: ColumnDecision[]): Note[] {
  const texts = columns.filter(
    (column, index): column is TextColumn =>
      column.kind === 'text' && !decisions[index].words && (decisions[index].reason ?? 'constant') === 'constant',
  );
  const names = (chosen: TextColumn[]): string => listNames(chosen.map(({ name }) => name));
  const mixed = texts.filter((column) => column.mixed);
  const doubtful = texts.filter(
    ({ merged, levels }) => merged && (mayBeTwoCodes(merged) || levels.filter(Boolean).length === 1),
  );
  const merged = texts.filter((column) => column.merged && !doubtful.includes(column));

  const notes: Note[] = [];
  if (mixed.length > 0) {
    const message = `Read as categories, because words are common among the numbers or dates: ${names(mixed)}. To make such words missing values, read the column as numbers (Data tab, or --as-number).`;
    notes.push({ code: 'mixed-column', message });
  }
  const coded = texts.filter((column) => column.coded);
  if (coded.length > 0) {
    const message = `Read as categories, because leading zeros or the name show the numbers to be codes: ${names(coded)}. If they are amounts, read the column as numbers (Data tab, or --as-number).`;
    notes.push({ code: 'codes', message });
  }
  if (merged.length > 0) {
    const message = `Levels that differ only in letter case, spacing, the width of letters or a final full stop are one level in ${names(merged)}. To keep them apart, match case (Data tab, or --match-case).`;
    notes.push({ code: 'merged-levels', message });
  }
  if (doubtful.length > 0) {
    const message = `Codes that differ in letter case alone count as one in ${names(doubtful)}. If they mean different things, give them different letters, or match case (Data tab, or --match-case).`;
    notes.push({ code: 'case-only', warning: true, message });
  }
  return notes;
}

export function rowNotes(unlabelled: number, weightless: number, incomplete: number, where: string = ''): Note[] {
  const causes: [string, number, string][] = [
    ['missing-target', unlabelled, 'no target'],
    ['zero-weight', weightless, 'weight 0'],
    ['incomplete-rows', incomplete, 'missing values'],
  ];
  return causes
    .filter(([, rows]) => rows > 0)
    .map(([code, rows, cause]) => ({ code, message: `${count(rows, 'row')}${where} left out (${cause}).` }));
}

export function stableNotes({ stableSet }: TrainOptions): Note[] {
  if (!stableSet) return [];
  const message = `Only the stable set is fitted: any features that are forced in, and those that at least ${100 * STABLE.cutOff}% of ${STABLE.halves} halves of the training rows chose among their first few. At most one is expected to be there by chance. Each fold finds its own set, so the scores hold.`;
  return [{ code: 'stable-set', message }];
}

export function twinNotes(sets: number[][], names: string[]): Note[] {
  if (sets.length === 0) return [];
  const shown = sets.slice(0, TWINS_SHOWN).map((twins) => listNames(twins.map((twin) => names[twin])));
  const more = sets.length > TWINS_SHOWN ? `; and ${count(sets.length - TWINS_SHOWN, 'more set')}` : '';
  const message = `These features repeat each other in the training rows, so only their joint effect is known: ${shown.join('; ')}${more}.`;
  return [{ code: 'duplicate-columns', message }];
}

export function classNotes(classes: string[], trainCounts: Int32Array): Note[] {
  const lone = classes.filter((_, label) => trainCounts[label] === 1);
  if (lone.length === 0) return [];
  const message = `Only one training row is of the class ${listNames(lone)}. If that is a typing error or a header, correct the file.`;
  return [{ code: 'lone-class', warning: true, message }];
}

export function weightNotes(
  { givenWeights, balanced }: Weighting,
  { train: rows, test }: Split,
  name: string | undefined,
): Note[] {
  const notes: Note[] = [];
  if (balanced) {
    const message =
      'The classes are balanced: probabilities, and the choice of lambda, are for a world where they are equally common. The held-out scores are on the real mix.';
    notes.push({ code: 'balanced', message });
  }
  if (!givenWeights) return notes;
  const [forFit, forTest] = [rows, test].map((part) =>
    effectiveRows(Float64Array.from(part, (row) => givenWeights[row])),
  );
  if (forFit < EFFECTIVE_SHARE * rows.length || forTest < EFFECTIVE_SHARE * test.length) {
    const tested = test.length > 0 ? `, and the ${count(test.length, 'test row')} as ${Math.round(forTest)}` : '';
    const message = `The weights are so uneven that the ${count(rows.length, 'training row')} count as about ${Math.round(forFit)}${tested}. A few rows decide the result, and the scores' intervals are wide to match.`;
    notes.push({
      code: 'effective-rows',
      message,
      ...(Math.min(forFit, forTest || forFit) < FEW_ROWS && { warning: true }),
    });
  }
  const areWhole = rows.every((row) => Number.isInteger(givenWeights[row]));
  const isSmall = rows.length < FEW_ROWS;
  const message =
    `Each row counts as often as "${name}" says, in the fit, the scores and any standard errors.` +
    (areWhole
      ? ''
      : ' Some weights are not whole: for survey or importance weights, those standard errors do not hold.') +
    (isSmall
      ? ' A row is held out whole, which distorts a table of counts: give a strength, and a test fraction of 0.'
      : '');
  return [...notes, { code: 'row-weights', message, ...((isSmall || !areWhole) && { warning: true }) }];
}

export function extremeNotes(extremes: Extreme[], names: string[], rows: Int32Array): Note[] {
  if (extremes.length === 0) return [];
  const [{ feature, place }, ...others] = extremes;
  const more =
    others.length > 0 ? ` So does a value in ${listNames(others.map((other) => names[other.feature]))}.` : '';
  const message = `In "${names[feature]}" the value of data row ${rows[place] + 1} lies so far out that the rest of the column hardly counts. If it means "unknown", blank it, or name it in the Data tab or with --missing-code.${more}`;
  // Among thousands of columns some are bound to have one, and the model does not hang on any of them.
  return [{ code: 'extreme-value', message, ...(names.length < 1000 && { warning: true }) }];
}

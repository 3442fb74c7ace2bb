import type { Feature } from '../design/design.js';
import { count, listNames, type Note } from '../notes.js';
import type { ColumnDecision } from '../training/events.js';

const WAY_BACK = 'To use one anyway, include it in the Data tab or with --include.';
const LEFT_OUT = {
  identifier: { one: 'an identifier', several: 'identifiers', advice: ` ${WAY_BACK}` },
  'free-text': { one: 'free text', several: 'free text', advice: ` ${WAY_BACK}` },
  constant: { one: 'constant in the training rows', several: 'constant in the training rows', advice: '' },
  empty: { one: 'empty in the training rows', several: 'empty in the training rows', advice: '' },
};
const TWINS_SHOWN = 2;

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
  for (const [code, { one, several, advice }] of Object.entries(LEFT_OUT)) {
    about(
      decisions.filter(({ reason }) => reason === code),
      (names, isOne) => ({
        code,
        message: `${names} left out (${isOne ? one : several}).${isOne ? advice.replace('use one', 'use it') : advice}`,
      }),
    );
  }
  const incomplete = decisions.filter(({ role, missing }) => role === 'feature' && missing > 0);
  about(
    incomplete.filter(({ kind }) => kind !== 'text'),
    (names, _, missing) => ({
      code: 'missing-filled',
      message: `${count(missing, 'missing value')} in the training rows of ${names} filled with the mean.`,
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

export function twinNotes(sets: number[][], features: Feature[]): Note[] {
  if (sets.length === 0) return [];
  const shown = sets.slice(0, TWINS_SHOWN).map((twins) => listNames(twins.map((twin) => features[twin].name)));
  const more = sets.length > TWINS_SHOWN ? `; and ${count(sets.length - TWINS_SHOWN, 'more set')}` : '';
  const message = `These features repeat each other in the training rows, so only their joint effect is known: ${shown.join('; ')}${more}.`;
  return [{ code: 'duplicate-columns', message }];
}

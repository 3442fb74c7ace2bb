// Version 1 had an object for each feature, and one decimal mark and date order for the whole file.
import * as z from 'zod';
import type { Term } from '../features/terms/index.js';
import type { Input } from '../table/input.js';
import { differInCase } from '../table/levels.js';

const numbers = z.array(z.number());

/** What differs from version 2, which checks the rest. */
export const version1Schema = z.looseObject({
  version: z.literal(1),
  intercepts: numbers,
  columns: z.array(
    z.discriminatedUnion('kind', [
      z.object({
        name: z.string(),
        kind: z.enum(['number', 'boolean', 'date']),
        fill: z.number(),
        unit: z.string().optional(),
      }),
      z.object({ name: z.string(), kind: z.literal('text'), levels: z.array(z.string()) }),
    ]),
  ),
  features: z.array(
    z.object({
      column: z.string(),
      level: z.string().optional(),
      weights: numbers,
      mean: z.number(),
      scale: z.number(),
      standardErrors: numbers.optional(),
      stability: z.number().optional(),
    }),
  ),
  options: z.looseObject({ asNumber: z.array(z.string()).default([]) }),
  data: z.looseObject({ decimal: z.enum(['.', ',']).optional(), dateOrder: z.enum(['dmy', 'mdy']).optional() }),
});

type Version1 = z.output<typeof version1Schema>;

/** The same model in version 2, yet to be checked. `refuse` makes the error for one whose parts disagree. */
export function fromVersion1({ columns, features, ...rest }: Version1, refuse: (problem: string) => Error): object {
  const { intercepts, options, data } = rest;
  const keyOf = (column: string, level?: string): string => JSON.stringify([column, level]);
  const byKey = new Map(features.map((feature) => [keyOf(feature.column, feature.level), feature]));
  const absent = { weights: intercepts.map(() => 0), mean: 0, scale: 0 };
  const ordered: Omit<Version1['features'][number], 'column'>[] = [];
  const terms: Term[] = [];
  const used = new Set<unknown>();
  const inputs = columns.map((column, input): Input => {
    const { name } = column;
    const own = (column.kind === 'text' ? column.levels : [undefined]).map((level) => byKey.get(keyOf(name, level)));
    for (const feature of own) used.add(feature);
    if (column.kind === 'text') {
      const reference = own.indexOf(undefined);
      terms.push({ kind: 'levels', inputs: [input], ...(reference >= 0 && { reference }) });
      own.forEach((feature, level) => level !== reference && ordered.push(feature ?? absent));
      return { ...column, ...(differInCase(column.levels) && { matchCase: true }) };
    }
    const { kind, unit, fill } = column;
    terms.push({ kind: 'number', inputs: [input] });
    ordered.push({ ...(own[0] ?? absent), mean: fill });
    return {
      name,
      kind,
      ...(unit ? { unit } : kind === 'number' && Math.abs(fill) > 1 && { refusesPercent: true }),
      ...(kind === 'number' && data.decimal === ',' && { decimal: data.decimal }),
      ...(kind === 'date' && data.dateOrder && { dateOrder: data.dateOrder }),
      ...(options.asNumber.includes(name) && { wordsAreMissing: true }),
    };
  });
  const stray = features.find((feature) => !used.has(feature));
  if (stray) throw refuse(`a feature of "${stray.column}" repeats another, or matches no column or level`);
  const uneven = features.find(({ weights }) => weights.length !== intercepts.length);
  if (uneven) throw refuse(`the weights of "${uneven.column}" should be as many as the intercepts`);
  const ifAny = (list: (number | null)[]): unknown => (list.some((item) => item !== null) ? list : undefined);
  return {
    ...rest,
    version: 2,
    inputs,
    terms,
    weights: intercepts.flatMap((_, k) => ordered.map(({ weights }) => weights[k])),
    means: ordered.map(({ mean }) => mean),
    scales: ordered.map(({ scale }) => scale),
    standardErrors: ifAny(
      intercepts.flatMap((_, k) => ordered.map(({ standardErrors }) => standardErrors?.[k] ?? null)),
    ),
    stability: ifAny(ordered.map(({ stability }) => stability ?? null)),
  };
}

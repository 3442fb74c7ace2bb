import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Model } from '../../src/engine/model/model.js';
import { ClassSelect } from '../controls/class-select.js';
import { VirtualTable, type TableColumn } from '../controls/virtual-table.js';
import { outcomeOf } from '../../src/shared/coefficients.js';
import { formatSigned } from '../../src/shared/format.js';
import { ComparisonView } from '../views/comparison.js';
import { caveatsOf, noiseVerdict, outputOf, pairedWeights, sharedClasses, type PairedWeight } from './alignment.js';
import { OptionsTable } from './options-table.js';

const LETTERS = ['A', 'B'];

/** Any two models: their scores, their weights by feature name, and the options that set them apart. */
export function Pair({ labels, models }: { labels: string[]; models: Model[] }): JSX.Element {
  const classes = sharedClasses(models);
  const [shownClass, setShownClass] = useState(classes.at(-1));
  const [lit, onLight] = useState<number | null>(null);
  const { entries, rows } = useMemo(() => {
    const entries = models.map((model, at) => ({
      label: LETTERS[at],
      model,
      output: outputOf(model, shownClass),
      test: null,
    }));
    return { entries, rows: pairedWeights(entries) };
  }, [models, shownClass]);
  const verdict = noiseVerdict(models);
  const number = (title: string, value: (row: PairedWeight) => number): TableColumn<PairedWeight> => ({
    title,
    width: 90,
    numeric: true,
    cell: (row) => formatSigned(value(row)),
  });
  return (
    <main>
      <header class="row">
        <h1 class="grow">Two models compared</h1>
        {classes.length > 1 && <ClassSelect classes={classes} value={shownClass!} onChange={setShownClass} />}
      </header>
      <div>
        {labels.map((label, at) => (
          <p key={at} class="facts">
            <strong>
              {LETTERS[at]}: {label}
            </strong>
            <span>weights for {outcomeOf(models[at], entries[at].output)}</span>
          </p>
        ))}
      </div>
      {caveatsOf(models).map((caveat) => (
        <p key={caveat} class="callout warning" role="note">
          {caveat}
        </p>
      ))}
      {verdict && <p>{verdict}</p>}
      <ComparisonView entries={entries} lit={lit} onLight={onLight} />
      <h2 class="section-title">Standardized weights, largest change first</h2>
      <VirtualTable
        label="Standardized weights of both models"
        rows={rows}
        columns={[
          { title: 'Feature', cell: ({ name }) => <span title={name}>{name}</span> },
          number('A', ({ first }) => first),
          number('B', ({ second }) => second),
          number('B − A', ({ change }) => change),
        ]}
        rowClass={({ feature }) => (feature === lit ? 'lit' : '')}
        onPoint={(row) => onLight(row?.feature ?? null)}
      />
      <h2 class="section-title">Options that differ</h2>
      <OptionsTable models={models} labels={LETTERS} />
    </main>
  );
}

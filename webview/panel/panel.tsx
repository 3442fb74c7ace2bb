import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useCallback } from 'preact/hooks';
import type { Note } from '../../src/engine/notes.js';
import type { CrossValidation } from '../../src/engine/training/events.js';
import { SaveImage } from '../charts/image.js';
import { Button } from '../controls/toolkit.js';
import { formatNumber, formatScore, SCORE_NAMES } from '../../src/shared/format.js';
import { Headline } from '../views/headline.js';
import { Notes } from '../views/notes.js';
import { Header } from './header.js';
import { LambdaBar } from './lambda-bar.js';
import { OFFERED, Offers } from './offers.js';
import { PathViews } from './path-views.js';
import { ResultTabs } from './result-tabs.js';
import type { PanelProps } from './state.js';

export function Panel({ state }: PanelProps): JSX.Element {
  const saveImage = useCallback(
    (name: string, png: Uint8Array) => state.send({ type: 'save-image', name, png }),
    [state],
  );
  const known = useComputed(() => state.options.value !== null).value;
  const drawable = useComputed(
    () => state.training.value || state.points.value.length + state.epochs.value.length > 0,
  ).value;
  if (!known) return <main aria-busy="true" />;
  return (
    <SaveImage.Provider value={saveImage}>
      <main>
        <Header state={state} />
        {drawable && <ChosenScores state={state} />}
        <Messages state={state} />
        {drawable && <LambdaBar state={state} />}
        {drawable && <PathViews state={state} />}
        <ResultTabs state={state} />
      </main>
    </SaveImage.Provider>
  );
}

/** It stays put while the slider moves, so that it does not invite choosing lambda by the test rows. */
function ChosenScores({ state }: PanelProps): JSX.Element {
  const { chosen, cursor } = state;
  const hasMoved = useComputed(() => chosen.value !== null && chosen.value.index !== cursor.value).value;
  const model = chosen.value?.model;
  return (
    <p class="facts headline">
      {model && <Headline model={model} />}
      {model && hasMoved && model.test && <span class="hint">at lambda {formatNumber(model.fit.lambda)}</span>}
    </p>
  );
}

function Messages({ state }: PanelProps): JSX.Element {
  const status = state.status.value;
  const place = status.state === 'failed' ? status.failure.place : undefined;
  const all = state.lastFit.value?.model.notes ?? state.summary.value?.notes ?? [];
  const notes = all.filter(({ code }) => !OFFERED.has(code));
  const curve = state.crossValidation.value;
  return (
    <div class="messages">
      {status.state === 'failed' && (
        <div class="callout failure row" role="alert">
          <p class="grow">
            <strong>Error</strong> {status.failure.message}
          </p>
          {place && <Button onClick={() => state.send({ type: 'reveal-failure' })}>Go to line {place.line}</Button>}
        </div>
      )}
      <Offers state={state} />
      <Notes notes={curve?.mixes ? [mixNote(curve, state.grid.value!), ...notes] : notes} />
    </div>
  );
}

function mixNote({ mixes = [], score }: CrossValidation, chosen: { l1Ratio: number; gamma?: number }): Note {
  const varied = (['l1Ratio', 'gamma'] as const).filter((key) => mixes.some((mix) => mix[key] !== mixes[0][key]));
  const names = { l1Ratio: 'an L1 ratio', gamma: 'a gamma' };
  const tried = mixes.map((mix) => `${formatScore(mix.score)} at ${varied.map((key) => mix[key]).join(' and ')}`);
  return {
    code: 'mix',
    message: `Cross-validation chose ${varied.map((key) => `${names[key]} of ${chosen[key]}`).join(' and ')}. The best ${SCORE_NAMES[score]} was ${tried.join(', ')}.`,
  };
}

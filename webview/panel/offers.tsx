import type { JSX } from 'preact';
import { listNames, TRY_CURVES } from '../../src/engine/notes.js';
import { Button } from '../controls/toolkit.js';
import { withPenalty, withSolver } from './option-changes.js';
import type { PanelProps } from './state.js';

/** The notes that these stand for. */
export const OFFERED: ReadonlySet<string> = new Set(['bends', 'free-text']);

/** What the run found that one click would make use of. */
export function Offers({ state }: PanelProps): JSX.Element {
  const model = state.chosen.value?.model;
  const bends = model?.notes.find(({ code }) => code === 'bends');
  const texts =
    state.summary.value?.columns.filter(({ reason }) => reason === 'free-text').map(({ name }) => name) ?? [];
  const offer = (text: string, label: string, onClick: () => void): JSX.Element => (
    <div class="row offer">
      <p class="grow">{text}</p>
      <Button onClick={onClick}>{label}</Button>
    </div>
  );
  return (
    <>
      {bends && offer(bends.message.replace(TRY_CURVES, ''), 'Try curves', () => state.change({ shape: 'curves' }))}
      {model?.positive &&
        model.fit.lambda === 0 &&
        model.notes.some(({ code }) => code === 'separation') &&
        offer('Firth’s penalty gives finite weights.', 'Use Firth’s penalty', () =>
          state.change({ ...withPenalty('firth'), ...withSolver('newton') }),
        )}
      {texts.length > 0 &&
        offer(`The free text in ${listNames(texts)} is left out.`, 'Use its words', () =>
          state.change({ asWords: [...(state.options.value!.asWords ?? []), ...texts] }),
        )}
    </>
  );
}

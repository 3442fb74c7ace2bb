import type { JSX } from 'preact';
import { Button } from '../controls/toolkit.js';
import type { ViewerState } from './state.js';

/** Says so when the training data is not as the model remembers it. */
export function DataNotice({ state }: { state: ViewerState }): JSX.Element | null {
  const data = state.data.value;
  if (!data || data.state === 'same' || data.state === 'unknown') return null;
  const { path } = data;
  const message = {
    changed: `${path} has changed since this model was trained. Retrain to take the changes in.`,
    missing: `${path ?? 'The training data'} was not found. The model works without it, but cannot be retrained.`,
    outside: `The model names ${path} as its data. That lies outside the workspace, so it has not been read.`,
  }[data.state];
  return (
    <div class="callout warning row" role="status">
      <p class="grow">{message}</p>
      {data.state === 'outside' && <Button onClick={() => state.send({ type: 'allow-data' })}>Use this file</Button>}
      {data.state !== 'changed' && <Button onClick={() => state.send({ type: 'locate-data' })}>Locate…</Button>}
    </div>
  );
}

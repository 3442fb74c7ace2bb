import { render } from 'preact';
import type { ComparisonMessage, ViewerMessage, ViewerRequest } from '../../src/protocol.js';
import { SaveImage } from '../charts/image.js';
import '../styles/viewer.css';
import { Pair } from './pair.js';
import { modelFrom, ViewerState } from './state.js';
import { Viewer } from './viewer.js';

type Send = (request: ViewerRequest) => void;

export function startViewer(root: HTMLElement, send: Send): void {
  const state = new ViewerState(send);
  window.addEventListener('message', ({ data }: MessageEvent<ViewerMessage>) => state.receive(data));
  render(<Viewer state={state} />, root);
}

export function startComparison(root: HTMLElement, send: Send): void {
  window.addEventListener('message', ({ data: { models } }: MessageEvent<ComparisonMessage>) =>
    render(
      <SaveImage.Provider value={(name, png) => send({ type: 'save-image', name, png })}>
        <Pair labels={models.map(({ label }) => label)} models={models.map(({ json }) => modelFrom(json))} />
      </SaveImage.Provider>,
      root,
    ),
  );
}

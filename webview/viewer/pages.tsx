import { render } from 'preact';
import { fromJson } from '../../src/shared/encoded.js';
import type { ComparisonMessage, ViewerMessage, ViewerRequest } from '../../src/shared/protocol.js';
import { SaveImage } from '../charts/image.js';
import { host, listen } from '../host.js';
import '../styles/viewer.css';
import { Pair } from './pair.js';
import { ViewerState } from './state.js';
import { Viewer } from './viewer.js';

type Send = (request: ViewerRequest) => void;

export function startViewer(root: HTMLElement, send: Send): void {
  const state = new ViewerState(send);
  listen((message: ViewerMessage) => state.receive(message));
  render(<Viewer state={state} />, root);
}

export function startComparison(root: HTMLElement, send: Send): void {
  listen(({ models }: ComparisonMessage) => {
    host.setState(models.map(({ address }) => address));
    render(
      <SaveImage.Provider value={(name, png) => send({ type: 'save-image', name, png })}>
        <Pair labels={models.map(({ label }) => label)} models={models.map(({ json }) => fromJson(json))} />
      </SaveImage.Provider>,
      root,
    );
  });
}

import { render } from 'preact';
import type { HostMessage, ViewMessage } from '../../src/protocol.js';
import { joinSlices, type Sliced } from '../../src/slicing.js';
import { Panel } from './panel.js';
import { PanelState } from './state.js';

export function startPanel(root: HTMLElement, send: (message: ViewMessage) => void): void {
  const state = new PanelState(send);
  const receive = joinSlices<HostMessage>((message) => state.receive(message));
  window.addEventListener('message', ({ data }: MessageEvent<Sliced<HostMessage>>) => receive(data));
  render(<Panel state={state} />, root);
}

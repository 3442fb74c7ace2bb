import { render } from 'preact';
import type { HostMessage, ViewMessage } from '../../src/protocol.js';
import { Panel } from './panel.js';
import { PanelState } from './state.js';

export function startPanel(root: HTMLElement, send: (message: ViewMessage) => void): void {
  const state = new PanelState(send);
  window.addEventListener('message', ({ data }: MessageEvent<HostMessage>) => state.receive(data));
  render(<Panel state={state} />, root);
}

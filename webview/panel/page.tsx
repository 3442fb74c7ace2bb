import { render } from 'preact';
import type { HostMessage, ViewMessage } from '../../src/shared/protocol.js';
import { joinSlices } from '../../src/shared/slicing.js';
import { listen } from '../host.js';
import { inStillFrames } from '../motion.js';
import { Panel } from './panel.js';
import { PanelState } from './state.js';

export function startPanel(root: HTMLElement, send: (message: ViewMessage) => void): void {
  const state = new PanelState(send);
  const receive = inStillFrames<HostMessage>(
    ({ type }) => type === 'events',
    (message) => state.receive(message),
  );
  listen(joinSlices(receive));
  render(<Panel state={state} />, root);
}

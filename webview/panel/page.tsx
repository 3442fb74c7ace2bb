import { render } from 'preact';
import type { Update, ViewMessage } from '../../src/shared/protocol.js';
import { listen } from '../host.js';
import { inStillFrames } from '../motion.js';
import { Panel } from './panel.js';
import { PanelState } from './state.js';

/** The user waits for these, so they are never held back for a still frame. */
const AWAITED: Update['type'][] = ['reset', 'table', 'status', 'selected', 'adjusted', 'comparison'];

export function startPanel(root: HTMLElement, send: (message: ViewMessage) => void): void {
  const state = new PanelState(send);
  const isLive = (updates: Update[]): boolean => !updates.some(({ type }) => AWAITED.includes(type));
  listen(inStillFrames(isLive, (updates) => state.receive(updates)));
  render(<Panel state={state} />, root);
}

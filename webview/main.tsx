import { render } from 'preact';
import type { HostMessage } from '../src/protocol.js';
import { Panel } from './panel/panel.js';
import { PanelState } from './panel/state.js';
import './styles/shared.css';
import './styles/panel.css';

const host = acquireVsCodeApi();
const state = new PanelState((message) => host.postMessage(message));

window.addEventListener('message', (event: MessageEvent<HostMessage>) => state.receive(event.data));
render(<Panel state={state} />, document.getElementById('root')!);
state.send({ type: 'ready' });

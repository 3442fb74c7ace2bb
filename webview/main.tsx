import './styles/shared.css';
import './styles/panel.css';
import { host } from './host.js';
import { startPanel } from './panel/page.js';
import { startComparison, startViewer } from './viewer/pages.js';

/** By the name that the host gives the view. */
const PAGES = { training: startPanel, model: startViewer, comparison: startComparison };

const root = document.getElementById('root')!;
PAGES[root.dataset.view as keyof typeof PAGES](root, (message: unknown) => host.postMessage(message));
host.postMessage({ type: 'ready' });

import { join } from 'node:path';
import { root } from './run.js';

/** Where `npm run package` puts the extension. */
export const vsixPath = join(root, 'logitlab.vsix');

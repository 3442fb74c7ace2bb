// Finds or installs the editor and the browser that `npm start` and the tests need.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { findProgram, run } from '../run.js';

const CODE_SERVER_VERSION = '4.114.0';

export const cacheFolder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'logitlab');

/** The command that starts code-server on its own Node: on an older one it loads, but commands fail silently. */
export async function ensureCodeServer(): Promise<[node: string, entry: string]> {
  const folder = join(cacheFolder, 'code-server');
  const entry = join(folder, 'share/code-server/out/node/entry.js');
  if (!existsSync(entry)) {
    const conda = findProgram('micromamba', 'mamba', 'conda');
    if (!conda) throw new Error('Installing code-server needs micromamba, mamba or conda on the PATH.');
    const channel = ['--override-channels', '-c', 'conda-forge'];
    run(conda, ['create', '-y', '-q', '-p', folder, ...channel, `code-server=${CODE_SERVER_VERSION}`]);
  }
  return [join(folder, 'bin/node'), entry];
}

export function ensureChromium(): string {
  const found = findProgram('chromium', 'chromium-browser', 'google-chrome');
  if (!found) throw new Error('The browser tests need Chromium.');
  return found;
}

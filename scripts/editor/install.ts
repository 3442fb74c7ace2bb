// Finds or installs the editor and the browser that `npm start` and the tests need.
import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findProgram, run, runBin } from '../run.js';

const CODE_SERVER_VERSION = '4.114.0';
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
const MAC_CODE = '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';

export const cacheFolder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'logitlab');

/** Whether a desktop editor can be shown. LOGITLAB_EDITOR=server asks for code-server anyway. */
export const hasDesktop =
  process.env.LOGITLAB_EDITOR !== 'server' &&
  (process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY));

export function findDesktopEditor(): string | undefined {
  if (!hasDesktop) return undefined;
  if (process.platform === 'win32') return findProgram('code.cmd', 'code-insiders.cmd', 'codium.cmd');
  return findProgram('code', 'code-insiders', 'codium') ?? [MAC_CODE].find(existsSync);
}

/** The command that starts code-server on its own Node: on an older one it loads, but commands fail silently. */
export function ensureCodeServer(): [node: string, entry: string] {
  if (process.platform === 'win32') {
    throw new Error('This needs code-server, which does not run on Windows. Run the same command in WSL.');
  }
  const folder = join(cacheFolder, 'code-server');
  const node = join(folder, 'bin/node');
  const entry = join(folder, 'share/code-server/out/node/entry.js');
  if (existsSync(node) && existsSync(entry)) return [node, entry];
  const conda = findProgram('micromamba', 'mamba', 'conda');
  if (!conda) {
    throw new Error(
      'This needs code-server, which is installed from conda-forge. ' +
        'Put micromamba, mamba or conda on the PATH (on macOS: brew install micromamba) and try again.',
    );
  }
  console.log(`Installing code-server ${CODE_SERVER_VERSION} in ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  const channel = ['--override-channels', '-c', 'conda-forge'];
  run(conda, ['create', '-y', '-q', '-p', folder, ...channel, `code-server=${CODE_SERVER_VERSION}`]);
  return [node, entry];
}

export function ensureChromium(): string {
  const found = findChromium();
  if (found) return found;
  console.log('Installing Chromium');
  const advice = 'The tests need Chromium or Chrome. Install one, or set CHROME_PATH to where it is.';
  try {
    if (process.getuid?.() === 0 && findProgram('apt-get')) {
      run('apt-get', ['update', '-qq']);
      run('apt-get', ['install', '-y', '-qq', 'chromium'], { ...process.env, DEBIAN_FRONTEND: 'noninteractive' });
    } else runBin('playwright-core', 'playwright-core', ['install', '--no-shell', 'chromium']);
  } catch (cause) {
    throw new Error(advice, { cause });
  }
  const installed = findChromium();
  if (!installed) throw new Error(advice);
  return installed;
}

function findChromium(): string | undefined {
  const onPath = findProgram('chromium', 'chromium-browser', 'google-chrome');
  return [process.env.CHROME_PATH, onPath, MAC_CHROME, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
}

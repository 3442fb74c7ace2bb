import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { ensureCodeServer } from './install.js';

interface ServerOptions {
  /** The folder that takes all of the editor's state. */
  home: string;
  vsix?: string;
  /** Without one, anyone on this machine can use the server: for throw-away test servers only. */
  password?: string;
  settings?: Record<string, unknown>;
  /** Opens folders in Restricted Mode. */
  restricted?: boolean;
}

export interface Server {
  /** Such as `http://127.0.0.1:41234`. */
  origin: string;
  pid: number;
  stop(): Promise<void>;
}

const quietSettings = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.tips.enabled': false,
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  'git.openRepositoryInParentFolders': 'never',
  'telemetry.telemetryLevel': 'off',
};

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** A signal would end this process without its exit handlers, and leave the server running. */
function quit(): never {
  process.exit(1);
}

/** How the page names a file on the server. */
export function remoteUri(origin: string, path: string): string {
  return `vscode-remote://${new URL(origin).host}${pathToFileURL(path).pathname}`;
}

/** Starts code-server on a free loopback port. */
export async function startServer({ home, vsix, password, settings, restricted }: ServerOptions): Promise<Server> {
  const [node, entry] = ensureCodeServer();
  await mkdir(join(home, 'data/User'), { recursive: true });
  await writeFile(join(home, 'data/User/settings.json'), JSON.stringify({ ...quietSettings, ...settings }));
  await writeFile(join(home, 'config.yaml'), '{}');

  const { PORT: _port, VSCODE_IPC_HOOK_CLI: _ipc, HASHED_PASSWORD: _hash, ...inherited } = process.env;
  const folders = { XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, TMPDIR: home };
  const env = { ...inherited, ...folders, EXTENSIONS_GALLERY: '{}', PASSWORD: password };
  const base = [
    entry,
    `--config=${join(home, 'config.yaml')}`,
    `--user-data-dir=${join(home, 'data')}`,
    `--extensions-dir=${join(home, 'extensions')}`,
  ];
  if (vsix) await promisify(execFile)(node, [...base, '--force', `--install-extension=${vsix}`], { env });

  const flags = [
    '--bind-addr=127.0.0.1:0',
    `--auth=${password ? 'password' : 'none'}`,
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-proxy',
    '--ignore-last-opened',
    ...(restricted ? [] : ['--disable-workspace-trust']),
  ];
  // In a process group of its own, so that its extension hosts end with it.
  const child = spawn(node, [...base, ...flags], { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  const kill = (): void => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!, 'SIGKILL');
  };
  process.once('exit', kill);
  for (const signal of ENDING_SIGNALS) process.once(signal, quit);

  const origin = await new Promise<string>((resolve, reject) => {
    let log = '';
    const read = (chunk: Buffer): void => {
      log = log.slice(-10_000) + chunk.toString();
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(log);
      if (address) resolve(address[1]);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    exited.then(() => reject(new Error(`code-server did not start:\n${log}`)), reject);
  });
  return {
    origin,
    pid: child.pid!,
    stop: async () => {
      process.off('exit', kill);
      for (const signal of ENDING_SIGNALS) process.off(signal, quit);
      kill();
      await exited;
    },
  };
}

import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { root } from '../run.js';
import { cacheFolder, hasDesktop } from './install.js';

/**
 * Calls `run` of the first entry point inside an extension host: desktop VS Code's where a window can open, else
 * code-server's. It must write the file that LOGITLAB_MARKER names when it has succeeded.
 */
export async function runInHost(entryPoints: string[], env: Record<string, string | undefined>): Promise<void> {
  const outdir = join(root, '.cache/host');
  await rm(outdir, { recursive: true, force: true });
  await build({
    entryPoints,
    outdir,
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
    sourcemap: 'inline',
  });

  const home = await realpath(await mkdtemp(join(tmpdir(), 'logitlab-')));
  const folder = join(home, 'project');
  const marker = join(home, 'passed');
  await mkdir(folder);
  try {
    await runTests({
      ...(hasDesktop
        ? { cachePath: join(cacheFolder, 'desktop') }
        : { vscodeExecutablePath: join(root, 'scripts/editor/launcher.ts') }),
      extensionDevelopmentPath: root,
      extensionTestsPath: join(outdir, `${basename(entryPoints[0], '.ts')}.cjs`),
      extensionTestsEnv: { ...env, LOGITLAB_MARKER: marker },
      launchArgs: [folder, `--user-data-dir=${home}`, `--extensions-dir=${join(home, 'extensions')}`],
    });
    // A crashed extension host also reports success.
    if (!existsSync(marker)) throw new Error('The extension host ended before its work did.');
  } finally {
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

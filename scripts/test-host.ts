// Runs test/host inside an extension host: desktop VS Code's where a window can open, else code-server's.
// An argument limits it to the tests whose titles match.
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { cacheFolder, hasDesktop } from './editor/install.js';
import { main, root } from './run.js';

await main(async () => {
  const outdir = join(root, '.cache/host');
  await rm(outdir, { recursive: true, force: true });
  await build({
    entryPoints: ['test/host/index.ts', 'test/host/*.test.ts'],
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
      extensionTestsPath: join(outdir, 'index.cjs'),
      extensionTestsEnv: { LOGITLAB_MARKER: marker, LOGITLAB_GREP: process.argv[2] },
      launchArgs: [folder, `--user-data-dir=${home}`, `--extensions-dir=${join(home, 'extensions')}`],
    });
    // A crashed extension host also reports success.
    if (!existsSync(marker)) throw new Error('The extension host ended before its tests did.');
  } finally {
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }
});

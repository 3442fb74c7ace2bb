// Builds everything in dist/: the extension, its worker and webview, the command line and the library.
import { rm, writeFile } from 'node:fs/promises';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { modelJsonSchema } from '../src/engine/model/schema.js';
import { thirdPartyNotices } from './notices.js';
import { runBin } from './run.js';

/** Keeps app.ts out of the activation bundle, so that it is read from disk on first use. */
const lazyApp: Plugin = {
  name: 'lazy-app',
  setup: (bundler) => bundler.onResolve({ filter: /^\.\/app\.js$/ }, () => ({ path: './app.cjs', external: true })),
};

/** Keeps the libraries for Parquet, workbooks and encodings out of the other bundles, so that a UTF-8 file never waits for them. */
const lazyLibraries: Plugin = {
  name: 'lazy-libraries',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/\w+-libraries\.js$/ }, ({ path }) => ({
      path: path.replace(/js$/, 'cjs'),
      external: true,
    })),
};

const extension: BuildOptions = {
  plugins: [lazyLibraries],
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  external: ['vscode'],
  supported: { 'dynamic-import': false },
};

const nodeModule: BuildOptions = {
  plugins: [lazyLibraries],
  platform: 'node',
  format: 'esm',
  target: 'node20',
  // Bundled CommonJS libraries expect this name.
  banner: {
    js: "import { createRequire as __require_ } from 'node:module'; const require = __require_(import.meta.url);",
  },
};

const webview: BuildOptions = { format: 'iife', target: 'chrome130', jsx: 'automatic', jsxImportSource: 'preact' };

const bundles: [entry: string, outfile: string, options: BuildOptions][] = [
  ['src/extension/main.ts', 'dist/extension.cjs', { ...extension, plugins: [lazyApp] }],
  ['src/extension/app.ts', 'dist/app.cjs', extension],
  ['src/extension/background/worker.ts', 'dist/background.cjs', extension],
  ['src/runner/worker.ts', 'dist/worker.js', nodeModule],
  ['src/runner/formats/parquet-libraries.ts', 'dist/parquet-libraries.cjs', extension],
  ['src/runner/formats/workbook-libraries.ts', 'dist/workbook-libraries.cjs', extension],
  ['src/cli/main.ts', 'dist/cli.js', nodeModule],
  ['src/index.ts', 'dist/index.js', nodeModule],
  ['src/engine/table/encoding-libraries.ts', 'dist/encoding-libraries.cjs', extension],
  ['webview/lessons/main.tsx', 'dist/webview/lessons.js', webview],
  ['webview/main.tsx', 'dist/webview/main.js', webview],
];

await import('./build-kernels.js');
await rm('dist', { recursive: true, force: true });
const results = await Promise.all(
  bundles.map(([entry, outfile, options]) =>
    build({
      entryPoints: [entry],
      outfile,
      bundle: true,
      // Names stay, so that stack traces and profiles can be read.
      minifySyntax: true,
      minifyWhitespace: true,
      sourcemap: true,
      logLevel: 'warning',
      ...options,
      metafile: true,
    }),
  ),
);
await writeFile('dist/model.schema.json', JSON.stringify(modelJsonSchema(), null, 2));
await writeFile('dist/THIRD-PARTY-NOTICES.md', thirdPartyNotices(results.map(({ metafile }) => metafile)));
runBin('typescript', 'tsc', ['-p', 'tsconfig.types.json']);

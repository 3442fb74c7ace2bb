import { defineConfig } from 'vitest/config';

const inEditor = {
  globalSetup: 'test/support/editor-setup.ts',
  // Each file starts an editor and a browser of its own.
  fileParallelism: false,
  sequence: { groupOrder: 1 },
  testTimeout: 240_000,
  hookTimeout: 240_000,
  expect: { poll: { timeout: 60_000, interval: 100 } },
};

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 120_000 } },
      { test: { name: 'peers', include: ['test/peers/**/*.test.ts'], testTimeout: 120_000 } },
      { test: { name: 'tables', include: ['test/tables/**/*.test.ts'], testTimeout: 120_000 } },
      { test: { name: 'browser', include: ['test/browser/**/*.test.ts'], ...inEditor } },
      { test: { name: 'bench', include: ['bench/editor/*.bench.ts'], ...inEditor } },
    ],
  },
});

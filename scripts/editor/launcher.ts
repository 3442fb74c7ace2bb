#!/usr/bin/env -S node --import tsx
// Takes the arguments that @vscode/test-electron gives desktop VS Code, and runs the tests in code-server.
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { main } from '../run.js';
import { launchBrowser } from './browser.js';
import { remoteUri, startServer } from './server.js';

const MOST_MINUTES = 15;

const { values, positionals } = parseArgs({ strict: false });

await main(async () => {
  const server = await startServer({ home: String(values['user-data-dir']) });
  const browser = await launchBrowser();
  const page = await browser.newPage();
  await page.exposeFunction('codeAutomationLog', (level: string, parts: unknown[]) => {
    if (level !== 'info') console.log(...parts);
  });
  let finish: (code: number) => void;
  const finished = new Promise<number>((resolve) => (finish = resolve));
  await page.exposeFunction('codeAutomationExit', (code: number) => finish(code));

  const payload = ['extensionDevelopmentPath', 'extensionTestsPath'].map((name) => [
    name,
    remoteUri(server.origin, String(values[name])),
  ]);
  const query = new URLSearchParams({ folder: positionals[0], payload: JSON.stringify(payload) });
  await page.goto(`${server.origin}/?${query.toString()}`, { timeout: 0 });
  const code = await Promise.race([finished, setTimeout(MOST_MINUTES * 60_000, undefined, { ref: false })]);
  await browser.close();
  await server.stop();
  if (code === undefined) throw new Error(`The host tests did not end within ${MOST_MINUTES} minutes.`);
  process.exitCode = code;
});

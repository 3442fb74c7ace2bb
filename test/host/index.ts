import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Mocha from 'mocha';

/** Called by the extension host. */
export async function run() {
  // The launcher drops the info level, which the workbench fills with chatter.
  Object.assign(Mocha.reporters.Base, { consoleLog: console.warn });
  const mocha = new Mocha({ timeout: 120_000, slow: 10_000, color: false, grep: process.env.LOGITLAB_GREP });
  for (const file of readdirSync(__dirname)) if (file.endsWith('.test.cjs')) mocha.addFile(join(__dirname, file));
  const failures = await new Promise<number>((resolve) => mocha.failZero().run(resolve));
  if (failures) throw new Error(`${failures} host tests failed.`);
  writeFileSync(process.env.LOGITLAB_MARKER!, '');
}

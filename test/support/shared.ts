import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe } from 'vitest';

/** A path in the folder of public tables that may sit beside the checkout. */
export const sharedPath = (path) => fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));

export const samplePath = (name) => fileURLToPath(new URL(`../../media/samples/${name}`, import.meta.url));

/** A suite that needs those tables. Without them it is reported as skipped, with the reason. */
export function describeWithShared(name, suite) {
  if (existsSync(sharedPath('data'))) return describe(name, suite);
  console.warn(`Skipped "${name}": ../shared is absent.`);
  return describe.skip(`${name} (needs ../shared)`, () => {});
}

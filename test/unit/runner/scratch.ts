import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** Makes new folders, with a space and an accent in their path, that go when the test file ends. */
export function scratchFolders() {
  const root = mkdtempSync(join(tmpdir(), 'logit läb '));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => mkdtempSync(join(root, 'case-'));
}

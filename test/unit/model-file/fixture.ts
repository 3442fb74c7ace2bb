import { readFileSync } from 'node:fs';
import { parseModel } from '../../../src/engine/model/file.js';

/** A file in version 1 of the format. It must open in every release, so it is never edited. */
export const version1Text = readFileSync(new URL('version-1.logit.json', import.meta.url), 'utf8');

export const version1 = () => parseModel(version1Text);

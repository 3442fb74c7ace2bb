import { isDeepStrictEqual } from 'node:util';
import type * as vscode from 'vscode';
import { readOptionsOf, type ReadOptions } from '../../engine/options.js';
import type { TableOverview } from '../../engine/table/overview.js';
import type { Trainer } from '../../runner/trainer.js';
import { sourceOf, stampOf } from '../files/source.js';
import type { Watch } from '../ui/activities.js';

export interface Reading {
  stamp: string | undefined;
  options: ReadOptions;
  overview: TableOverview;
}

/** A file, and the trainer that holds its table. */
export class TableFile {
  private reading: Reading | undefined;

  constructor(
    readonly uri: vscode.Uri,
    readonly trainer: Trainer,
  ) {}

  /** Reads again only if the file or the way to read it has changed. A table outlives its deleted file. */
  async read(given: ReadOptions, watch: Watch): Promise<Reading> {
    const options = readOptionsOf(given);
    const stamp = await stampOf(this.uri);
    watch.signal.throwIfAborted();
    const last = this.reading;
    if (last && (stamp ?? last.stamp) === last.stamp && isDeepStrictEqual(options, last.options)) return last;
    this.reading = undefined;
    const source = await sourceOf(this.uri, options.encoding);
    const overview = await this.trainer.request('load', { source, options }, watch);
    return (this.reading = { stamp, options, overview });
  }
}

import { isDeepStrictEqual } from 'node:util';
import type * as vscode from 'vscode';
import { readOptionsOf, type ReadOptions } from '../../engine/options.js';
import type { TableOverview } from '../../engine/table/overview.js';
import type { Trainer } from '../../runner/trainer.js';
import type { Json } from '../../shared/encoded.js';
import type { RunEvent } from '../../shared/protocol.js';
import type { Call } from '../../shared/rpc.js';
import { sourceOf, stampOf } from '../files/source.js';
import { newTrainer } from '../installation.js';

export interface LoadedTable {
  stamp: string | undefined;
  options: ReadOptions;
  overview: Json<TableOverview>;
}

/** A file, and the trainer that holds its table. */
export class TableFile {
  private loaded: LoadedTable | undefined;

  constructor(
    readonly uri: vscode.Uri,
    readonly trainer: Trainer = newTrainer(),
  ) {}

  /** Reads again only if the file or the way to read it has changed. A table outlives its deleted file. */
  async read(given: ReadOptions, call: Call<RunEvent>): Promise<LoadedTable> {
    const options = readOptionsOf(given);
    const stamp = await stampOf(this.uri);
    call.signal.throwIfAborted();
    const last = this.loaded;
    if (last && (stamp ?? last.stamp) === last.stamp && isDeepStrictEqual(options, last.options)) return last;
    this.loaded = undefined;
    const source = await sourceOf(this.uri, options.encoding);
    const overview = await this.trainer.request('load', { source, options }, call);
    return (this.loaded = { stamp, options, overview });
  }
}

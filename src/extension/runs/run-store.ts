// Keeps a workspace's runs outside it: for each, a folder with the model and a summary.
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import * as vscode from 'vscode';
import { writeAtomically } from '../../runner/files.js';
import type { EncodedModel, ModelSummary } from '../../shared/encoded.js';
import type { Entry } from '../catalog/entry.js';
import { nameOf, workspaceAddress } from '../files/source.js';
import { oneLine } from '../ui/plain-text.js';

const MOST_RUNS = 50;
const MOST_BYTES = 100e6;
const RECORD = 'run.json';

interface RunRecord {
  number: number;
  file: string;
  data: string;
  time: number;
  bytes: number;
  summary: ModelSummary;
}

type StoredRun = Entry & Pick<RunRecord, 'number' | 'bytes'>;

export class RunStore {
  /** Newest first. */
  entries: StoredRun[] = [];
  private readonly folder: string;

  constructor({ globalStorageUri }: vscode.ExtensionContext) {
    // Not workspace storage, which may move to a new folder when the window reloads.
    const key = createHash('sha256').update(String(workspaceAddress())).digest('hex').slice(0, 16);
    this.folder = join(globalStorageUri.fsPath, 'runs', key);
  }

  async load(): Promise<void> {
    const runs: StoredRun[] = [];
    for (const name of await readdir(this.folder).catch(() => [])) {
      const folder = join(this.folder, name);
      // A run whose window closed while it was written has no record.
      await readFile(join(folder, RECORD), 'utf8')
        .then((text) => runs.push(runOf(folder, JSON.parse(text))))
        .catch(() => rm(folder, { recursive: true, force: true }));
    }
    this.entries = runs.sort((first, second) => second.time - first.time);
  }

  /** Makes room by removing the oldest runs, though never this one or `pinned`. */
  async add(table: vscode.Uri, { json, summary }: EncodedModel, pinned: vscode.Uri | string): Promise<void> {
    const number = (this.entries[0]?.number ?? 0) + 1;
    const folder = join(this.folder, randomUUID());
    const stem = posix.parse(table.path).name.replace(/[^\p{L}\p{N}_-]+/gu, '-');
    const file = `${stem.slice(0, 50)}-run-${number}.logit.json`;
    await mkdir(folder, { recursive: true });
    await writeAtomically(join(folder, file), json);
    const record: RunRecord = { number, file, data: table.toString(), time: Date.now(), bytes: json.length, summary };
    await writeAtomically(join(folder, RECORD), JSON.stringify(record));
    this.entries = [runOf(folder, record), ...this.entries];

    let total = 0;
    const surplus = this.entries.filter((run, index) => (total += run.bytes) > MOST_BYTES || index >= MOST_RUNS);
    await this.remove(surplus.filter((run) => run !== this.entries[0] && run.uri !== pinned));
  }

  async remove(runs: Entry[]): Promise<void> {
    const gone = this.entries.filter((run) => runs.includes(run));
    this.entries = this.entries.filter((run) => !gone.includes(run));
    for (const { uri } of gone) await rm(dirname(uri.fsPath), { recursive: true, force: true });
  }
}

function runOf(folder: string, { file, data: address, ...rest }: RunRecord): StoredRun {
  const data = vscode.Uri.parse(address);
  const label = `${oneLine(nameOf(data))} #${rest.number}`;
  return { ...rest, kind: 'run', uri: vscode.Uri.file(join(folder, file)), data, label };
}

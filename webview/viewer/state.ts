import { batch, signal, type Signal } from '@preact/signals';
import type { Model } from '../../src/engine/model/model.js';
import { fromJson } from '../../src/shared/encoded.js';
import type { ViewerMessage, ViewerRequest } from '../../src/shared/protocol.js';

type Of<Type> = Extract<ViewerMessage, { type: Type }>;

export interface ViewerProps {
  state: ViewerState;
  model: Model;
}

export class ViewerState {
  readonly file: Signal<(Of<'model'> & { model: Model }) | Of<'unreadable'> | null> = signal(null);
  readonly data: Signal<Of<'data'> | null> = signal(null);
  /** The what-if row, as it is typed. */
  readonly cells: Signal<ReadonlyMap<string, string>> = signal(new Map());
  /** The row of the data that it came from. */
  readonly picked: Signal<{ row: number; edited: boolean } | null> = signal(null);
  readonly pickProblem: Signal<string | null> = signal(null);

  constructor(readonly send: (request: ViewerRequest) => void) {}

  receive(message: ViewerMessage): void {
    switch (message.type) {
      case 'model':
        this.file.value = { ...message, model: fromJson(message.json) };
        break;
      case 'unreadable':
        this.file.value = message;
        break;
      case 'data':
        this.data.value = message;
        break;
      case 'row':
        this.fill(fromJson(message.cells), message.row);
        break;
      case 'no-row':
        this.pickProblem.value = message.message;
    }
  }

  fill(cells: [string, string][], row?: number): void {
    batch(() => {
      this.cells.value = new Map(cells);
      this.picked.value = row === undefined ? null : { row, edited: false };
      this.pickProblem.value = null;
    });
  }

  type(column: string, cell: string): void {
    batch(() => {
      this.cells.value = new Map(this.cells.value).set(column, cell);
      this.picked.value &&= { ...this.picked.value, edited: true };
    });
  }
}

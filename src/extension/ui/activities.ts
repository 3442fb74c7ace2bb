import * as vscode from 'vscode';
import type { RunEvent } from '../../shared/protocol.js';
import type { Call } from '../../shared/rpc.js';
import { withoutIcons } from './plain-text.js';

const REDRAW_MS = 100;
const STOP_ONE = 'logitlab.stopActivity';

/** The work that is under way. Each piece has an item in the status bar, and a click on it stops the work. */
export class Activities {
  private readonly running: Map<number, AbortController> = new Map();
  private nextId: number = 0;
  private readonly stopOne: vscode.Disposable = vscode.commands.registerCommand(STOP_ONE, (id: number) =>
    this.running.get(id)?.abort(),
  );

  get count(): number {
    return this.running.size;
  }

  /** `work` is given a signal to stop on, and a listener that shows its progress. */
  async track<Result>(
    name: string,
    work: (call: Call<RunEvent>) => Promise<Result>,
    controller: AbortController = new AbortController(),
  ): Promise<Result> {
    const id = this.nextId++;
    const item = vscode.window.createStatusBarItem(`progress-${id}`, vscode.StatusBarAlignment.Left);
    item.name = 'Logit Lab Progress';
    item.tooltip = 'Logit Lab: click to stop';
    item.command = { title: 'Stop', command: STOP_ONE, arguments: [id] };
    let progress = '';
    const redraw = (): void => {
      // No spinner: the editor keeps one turning under reduced motion.
      const text = `$(graph-line) ${withoutIcons(name + progress)} $(debug-stop)`;
      if (item.text !== text) item.text = text;
    };
    redraw();
    item.show();
    const timer = setInterval(redraw, REDRAW_MS);
    this.running.set(id, controller);
    try {
      return await work({
        signal: controller.signal,
        onEvent: (event) => {
          if (event.type === 'progress') progress = `: ${event.label}, ${Math.floor(100 * event.fraction)}%`;
        },
      });
    } finally {
      this.running.delete(id);
      clearInterval(timer);
      item.dispose();
    }
  }

  stopAll(): void {
    for (const controller of this.running.values()) controller.abort();
  }

  dispose(): void {
    this.stopOne.dispose();
  }
}

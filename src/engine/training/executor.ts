import type { Table } from '../table/table.js';
import type { TrainEvent } from './events.js';
import { type Results, runTask, type Task, type TaskEvent, type TaskResult } from './tasks.js';

/** Runs tasks, first come first served. A run is cancelled by its executor rejecting them. */
export interface Executor<Work = Task, Event = TaskEvent, Result = TaskResult> {
  run(table: Table, task: Work, emit: (event: Event) => void): Promise<Result>;
}

export interface Job {
  executor: Executor;
  onEvent(event: TrainEvent): void;
}

export const inlineExecutor: Executor = {
  // A task may be submitted from an event of another, which must finish first.
  run: (table, task, emit) => Promise.resolve().then(() => runTask(table, task, emit)),
};

export function submit<Kind extends Task['kind']>(
  { executor }: Job,
  table: Table,
  task: Task & { kind: Kind },
  emit: (event: TaskEvent) => void = () => {},
): Promise<Results[Kind]> {
  return executor.run(table, task, emit) as Promise<Results[Kind]>;
}

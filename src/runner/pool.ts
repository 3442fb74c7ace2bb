import { sum } from 'd3-array';
import { toFailure } from '../engine/errors.js';
import { storedCells } from '../engine/table/cells.js';
import type { Table } from '../engine/table/table.js';
import type { Executor } from '../engine/training/executor.js';
import type { Task, TaskEvent, TaskResult } from '../engine/training/tasks.js';
import { defaultThreads, footprintOf } from './sizing.js';
import type { PoolTask, taskService } from './task-worker.js';
import { Thread } from './thread.js';

/** Workers keep the memory of their largest fit, so after a table this large they are soon let go. */
const LARGE_BYTES = 8_000_000;
const HUGE_CELLS = 50_000_000;
const IDLE_MS = { large: 3_000, small: 120_000 };

interface Assignment {
  table: Table;
  task: PoolTask;
  onEvent: (event: unknown) => void;
  resolve: (result: unknown) => void;
  reject: (error: unknown) => void;
}

/** The waiting tasks of one executor, first in, first out. */
interface Queue {
  waiting: Assignment[];
  threads: number;
}

interface Member {
  thread: Thread<typeof taskService>;
  ready: boolean;
  table?: Table;
  /** For all the tables that it has had. Shared memory prompts no garbage collection, so it may still hold them. */
  bytes: number;
  /** Whose task it is running. */
  work?: Queue;
}

/** Worker threads that run tasks. They start when there is work for them, and end when there has been none. */
export class Pool {
  private readonly members: Set<Member> = new Set();
  /** Newest first, so that a move of the slider does not wait behind a long job. */
  private queues: Queue[] = [];
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly script: string) {}

  /** Starts workers ahead of their tasks. */
  warm(threads: number): void {
    while (this.members.size < threads) this.start();
    this.releaseWhenIdle();
  }

  /** Runs tasks until `signal` aborts, which it must in the end. That rejects the rest and ends their workers. */
  executor<Work extends PoolTask = Task, Event = TaskEvent, Result = TaskResult>(
    signal: AbortSignal,
    threads?: number,
  ): Executor<Work, Event, Result> {
    const queue: Queue = { waiting: [], threads: threads ?? 0 };
    if (!signal.aborted) this.queues.unshift(queue);
    signal.addEventListener('abort', () => this.cancel(queue, signal.reason), { once: true });
    return {
      run: (table, task, onEvent) =>
        new Promise((resolve, reject) => {
          signal.throwIfAborted();
          queue.threads ||= defaultThreads(footprintOf(table));
          queue.waiting.push({ table, task, onEvent, resolve, reject } as Assignment);
          this.dispatch();
        }),
    };
  }

  /** Ends the idle workers that hold much memory. */
  releaseLarge(): void {
    for (const member of this.members) if (!member.work && holdsMuch(member)) this.retire(member);
  }

  /** Ends every idle worker. */
  release(): void {
    for (const member of this.members) if (!member.work) this.retire(member);
  }

  private start(): void {
    const thread: Member['thread'] = new Thread(this.script, { role: 'task' }, (error) => this.lose(member, error));
    const member: Member = { thread, ready: false, bytes: 0 };
    const enlist = (): void => {
      member.ready = true;
      this.dispatch();
    };
    thread.request('ready', undefined).then(enlist, () => {});
    this.members.add(member);
  }

  /** Tasks go to ready workers only, so none waits for a start-up while another worker is free. */
  private dispatch(): void {
    for (const queue of this.queues) {
      const members = [...this.members];
      const busy = members.filter((member) => member.work);
      const running = busy.filter((member) => member.work === queue).length;
      const wanted = Math.min(queue.waiting.length, queue.threads - running);
      const free = members.filter((member) => member.ready && !member.work);
      for (const member of free.slice(0, wanted)) void this.assign(member, queue);
      while (this.members.size < Math.min(queue.threads, busy.length + wanted)) this.start();
    }
    this.releaseWhenIdle();
  }

  private async assign(member: Member, queue: Queue): Promise<void> {
    const { table, task, onEvent, resolve, reject } = queue.waiting.shift()!;
    const done = member.thread.request('run', { task, table: member.table === table ? undefined : table }, { onEvent });
    if (member.table !== table) member.bytes += sum(Object.values(footprintOf(table)));
    member.table = table;
    member.work = queue;
    // An exact fit takes twice the memory of the others, so idle workers first give theirs back.
    if (task.kind === 'exact' && storedCells(table) >= HUGE_CELLS) this.releaseLarge();
    try {
      resolve(await done);
    } catch (error) {
      reject(error);
      // After a fault of our own, the worker's kernels and memory cannot be trusted.
      if (toFailure(error).kind === 'internal') this.retire(member);
    }
    member.work = undefined;
    this.dispatch();
  }

  private lose(member: Member, error: unknown): void {
    if (!this.members.has(member)) return;
    // A worker that cannot even start would otherwise be started again for ever.
    if (!member.ready) for (const queue of this.queues) rejectWaiting(queue, error);
    this.retire(member);
    this.dispatch();
  }

  private cancel(queue: Queue, reason: unknown): void {
    this.queues = this.queues.filter((other) => other !== queue);
    for (const member of this.members) if (member.work === queue) this.retire(member, reason);
    rejectWaiting(queue, reason);
    this.dispatch();
  }

  private retire(member: Member, reason?: unknown): void {
    this.members.delete(member);
    member.work = member.table = undefined;
    member.thread.cancelAll(reason);
    member.thread.terminate();
  }

  private releaseWhenIdle(): void {
    clearTimeout(this.idleTimer);
    const members = [...this.members];
    if (members.length === 0 || this.queues.length > 0) return;
    const delay = members.some(holdsMuch) ? IDLE_MS.large : IDLE_MS.small;
    this.idleTimer = setTimeout(() => this.queues.length === 0 && this.release(), delay).unref();
  }
}

function holdsMuch({ bytes }: Member): boolean {
  return bytes >= LARGE_BYTES;
}

function rejectWaiting(queue: Queue, reason: unknown): void {
  for (const assignment of queue.waiting.splice(0)) assignment.reject(reason);
}

import { signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Failure } from '../../src/engine/errors.js';
import type { LessonJob, LessonName, Lessons } from '../../src/engine/lessons/lessons.js';
import { QUICK_LESSONS } from '../../src/engine/lessons/titles.js';
import type { LessonHostMessage, LessonViewMessage } from '../../src/shared/protocol.js';
import { host, listen } from '../host.js';
import { inStillFrames } from '../motion.js';

export function send(message: LessonViewMessage): void {
  host.postMessage(message);
}

/** The user's own table. It is a new object each time that one is chosen, and null until the host has answered. */
export const ownTable = signal<{ name: string | null } | null>(null);
listen((message: LessonHostMessage) => {
  if (message.type === 'table') ownTable.value = { name: message.name };
});

/** A page's settings, which VS Code keeps through a reload. */
export function useSettings<Settings extends object>(
  initial: () => Settings,
): [Settings, (change: Partial<Settings>) => void] {
  const [settings, setSettings] = useState(() => ({ ...initial(), ...(host.getState() as Partial<Settings>) }));
  useEffect(() => host.setState(settings), [settings]);
  return [settings, (change) => setSettings((current) => ({ ...current, ...change }))];
}

export interface Computation<Name extends LessonName> {
  state: 'running' | 'done' | 'stopped' | 'failed';
  /** Those of the current request. */
  events: Lessons[Name]['event'][];
  /** The last that arrived. It stays while the next is on its way. */
  result?: Lessons[Name]['result'];
  failure?: Failure;
}

/**
 * Has the host compute a lesson whenever `settings` is a new object. A new request replaces the one under way. For a
 * quick lesson it waits for that one instead, and only the newest waits: dragging then never restarts a worker.
 */
export function useComputation<Name extends LessonName>(
  lesson: Name,
  settings: Lessons[Name]['settings'],
): Computation<Name> {
  const [computation, setComputation] = useState<Computation<Name>>({ state: 'running', events: [] });
  const line = useRef({ id: 0, busy: false, waiting: null as LessonJob | null }).current;
  const update = (change: Partial<Computation<Name>>): void => setComputation((now) => ({ ...now, ...change }));

  function sendWaiting(): void {
    line.busy = line.waiting !== null;
    if (!line.waiting) return;
    send({ type: 'compute', id: ++line.id, job: line.waiting });
    line.waiting = null;
    update({ state: 'running', events: [] });
  }

  function receive(message: LessonHostMessage): void {
    if (message.type === 'table' || message.id !== line.id) return;
    if (message.type === 'event') {
      const event = message.event as Lessons[Name]['event'];
      return setComputation((now) => ({ ...now, events: [...now.events, event], failure: undefined }));
    }
    if (message.type === 'stopped') update({ state: 'stopped' });
    else if (message.type === 'failure') update({ state: 'failed', failure: message.failure, result: undefined });
    else update({ state: 'done', result: message.result as Lessons[Name]['result'], failure: undefined });
    sendWaiting();
  }

  useLayoutEffect(() => listen(inStillFrames(({ type }) => type === 'event', receive)), []);
  useLayoutEffect(() => {
    line.waiting = { lesson, settings } as LessonJob;
    if (!QUICK_LESSONS.includes(lesson) || !line.busy) sendWaiting();
  }, [settings]);
  return computation;
}

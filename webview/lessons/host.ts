import { signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { toFailure, type Failure } from '../../src/engine/errors.js';
import type { LessonEvent, LessonName, LessonRequest, Lessons } from '../../src/engine/lessons/lessons.js';
import { QUICK_LESSONS } from '../../src/engine/lessons/titles.js';
import type { LessonHostMessage, LessonService, LessonViewMessage } from '../../src/shared/protocol.js';
import { Client } from '../../src/shared/rpc.js';
import { host, listen } from '../host.js';
import { inStillFrames } from '../motion.js';

export function send(message: LessonViewMessage): void {
  host.postMessage(message);
}

/** The user's own table. It is a new object each time that one is chosen, and null until the host has answered. */
export const ownTable = signal<{ name: string | null } | null>(null);
const client = new Client<LessonService>(send);
listen(
  inStillFrames<LessonHostMessage>(
    (message) => message.type === 'reply' && !message.outcome,
    (message) => (message.type === 'reply' ? client.receive(message) : (ownTable.value = { name: message.name })),
  ),
);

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
  const last = useRef<Promise<void>>();
  const update = (change: Partial<Computation<Name>>): void => setComputation((now) => ({ ...now, ...change }));
  const onEvent = (event: LessonEvent): void =>
    setComputation((now) => ({ ...now, events: [...now.events, event], failure: undefined }));

  async function compute(signal?: AbortSignal): Promise<void> {
    update({ state: 'running', events: [] });
    try {
      const result = await client.request('compute', { lesson, settings } as LessonRequest, { signal, onEvent });
      update(result ? { state: 'done', result, failure: undefined } : { state: 'stopped' });
    } catch (error) {
      if (!signal?.aborted) update({ state: 'failed', failure: toFailure(error), result: undefined });
    }
  }

  useLayoutEffect(() => {
    const replaced = new AbortController();
    if (!QUICK_LESSONS.includes(lesson)) void compute(replaced.signal);
    else last.current = last.current?.then(() => (replaced.signal.aborted ? undefined : compute())) ?? compute();
    return () => replaced.abort();
  }, [settings]);
  return computation;
}

import type { ComponentChildren, JSX } from 'preact';
import type { Failure } from '../../src/engine/errors.js';
import type { LessonName } from '../../src/engine/lessons/lessons.js';
import { LESSON_TITLES } from '../../src/engine/lessons/titles.js';
import { Button } from '../controls/toolkit.js';
import { send } from './host.js';

const COURSE = Object.keys(LESSON_TITLES) as LessonName[];

interface PageProps {
  lesson: LessonName;
  lead: string;
  credit?: string;
  busy: boolean;
  children: ComponentChildren;
}

export function Page({ lesson, lead, credit, busy, children }: PageProps): JSX.Element {
  const number = COURSE.indexOf(lesson) + 1;
  const next = COURSE.at(number);
  return (
    <main class="lesson" aria-busy={busy}>
      <header>
        <h1>
          {LESSON_TITLES[lesson]}{' '}
          <span class="hint">
            Lesson {number} of {COURSE.length}
          </span>
        </h1>
        <p class="prose">{lead}</p>
      </header>
      {children}
      <footer class="row">
        <p class="hint grow">{credit}</p>
        {next && (
          <Button onClick={() => send({ type: 'open-lesson', lesson: next })}>Next: {LESSON_TITLES[next]}</Button>
        )}
      </footer>
    </main>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="stack part" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Exercises({ items }: { items: readonly string[] }): JSX.Element {
  return (
    <Section title="Try this">
      <ol class="prose">
        {items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ol>
    </Section>
  );
}

export function FailureNote({ failure }: { failure?: Failure }): JSX.Element | null {
  if (!failure) return null;
  return (
    <p class="callout failure" role="alert">
      {failure.message}
    </p>
  );
}

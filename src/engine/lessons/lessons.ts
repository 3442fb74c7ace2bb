import type { Table } from '../table/table.js';
import { traceGeometry, type Geometry, type GeometrySettings } from './geometry.js';
import { runExperiment, type ExperimentEvent, type ExperimentResult } from './knime.js';
import { runDemo, type DemoEvent, type DemoResult } from './mccaffrey.js';
import { fitPlayground, type PlaygroundFit, type PlaygroundSettings } from './playground.js';
import type { DemoSettings, ExperimentSettings } from './settings.js';

/** What each lesson computes. All of it is plain data. */
export interface Lessons {
  mccaffrey: { settings: DemoSettings; event: DemoEvent; result: DemoResult };
  knime: { settings: ExperimentSettings; event: ExperimentEvent; result: ExperimentResult };
  overfitting: { settings: PlaygroundSettings; event: never; result: PlaygroundFit[] };
  geometry: { settings: GeometrySettings; event: never; result: Geometry };
}

export type LessonName = keyof Lessons;
export type LessonJob = { [Name in LessonName]: { lesson: Name; settings: Lessons[Name]['settings'] } }[LessonName];
export type LessonEvent = Lessons[LessonName]['event'];
export type LessonResult = Lessons[LessonName]['result'];

/** Only the KNIME experiment takes a table. */
export function runLesson(job: LessonJob, table: Table | undefined, emit: (event: LessonEvent) => void): LessonResult {
  switch (job.lesson) {
    case 'mccaffrey':
      return runDemo(job.settings, emit);
    case 'knime':
      return runExperiment(job.settings, table, emit);
    case 'overfitting':
      return fitPlayground(job.settings);
    case 'geometry':
      return traceGeometry(job.settings);
  }
}

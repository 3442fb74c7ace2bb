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
export type LessonRequest = { [Name in LessonName]: { lesson: Name; settings: Lessons[Name]['settings'] } }[LessonName];
export type LessonEvent = Lessons[LessonName]['event'];
export type LessonResult = Lessons[LessonName]['result'];

/** Only the KNIME experiment takes a table. */
export function runLesson(
  request: LessonRequest,
  table: Table | undefined,
  emit: (event: LessonEvent) => void,
): LessonResult {
  switch (request.lesson) {
    case 'mccaffrey':
      return runDemo(request.settings, emit);
    case 'knime':
      return runExperiment(request.settings, table, emit);
    case 'overfitting':
      return fitPlayground(request.settings);
    case 'geometry':
      return traceGeometry(request.settings);
  }
}

import type { LessonEvent, LessonJob, LessonResult } from '../engine/lessons/lessons.js';
import type { Note } from '../engine/notes.js';
import type { ReadInput, TrainInput } from '../engine/options.js';
import type { TableOverview } from '../engine/table/overview.js';
import type { Comparison, Fit, TrainEvent } from '../engine/training/events.js';

/** A file on disk, or the bytes of an unsaved or virtual document. */
export type Source = { path: string } | { name: string; bytes: Uint8Array };

/** What a `Trainer` can be asked. It keeps the last table and the last run, so later requests build on them. */
export interface Requests {
  load: { input: { source: Source; options: ReadInput }; event: TrainEvent; result: TableOverview };
  /** Reads the source again only if the reading options changed. */
  train: { input: { options: TrainInput; testSource?: Source; threads?: number }; event: TrainEvent; result: Fit };
  /** Also works on the finished points of a stopped run. */
  fitAt: { input: { index: number }; event: never; result: Fit };
  compare: { input: object; event: TrainEvent | { type: 'comparison'; comparison: Comparison }; result: Comparison[] };
  stability: { input: { subsamples: number }; event: TrainEvent; result: null };
  /** With `ownTable`, the lesson runs on the table that was loaded. */
  lesson: { input: { job: LessonJob; ownTable: boolean }; event: LessonEvent; result: LessonResult };
  /** Writes `outPath` atomically. The model comes as JSON, since cloning a wide one would block the sender. */
  predict: {
    input: { json: Uint8Array; source: Source; options: ReadInput; outPath: string };
    event: TrainEvent;
    result: { rows: number; notes: Note[] };
  };
}

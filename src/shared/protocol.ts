import type { Failure } from '../engine/errors.js';
import type { LessonEvent, LessonJob, LessonName, LessonResult } from '../engine/lessons/lessons.js';
import type { DemoSettings } from '../engine/lessons/settings.js';
import type { TrainOptions } from '../engine/options.js';
import type { TableOverview } from '../engine/table/overview.js';
import type { Comparison, Fit, TrainEvent } from '../engine/training/events.js';

export type RunStatus =
  | { state: 'running'; job: 'read' | 'train' | 'compare' | 'stability' }
  | { state: 'done'; seconds: number }
  | { state: 'stopped' }
  | { state: 'failed'; failure: Failure };

/** The host owns the state. After `ready` it sends the messages that rebuild the view, starting with `reset`. */
export type HostMessage =
  /** A run begins, or the view is about to be refilled: forget every result. */
  | { type: 'reset'; fileName: string; testFileName: string | null; options: TrainOptions }
  | { type: 'table'; overview: TableOverview }
  | { type: 'status'; status: RunStatus }
  | { type: 'events'; events: TrainEvent[] }
  /** The answer to `select`. */
  | { type: 'selected'; fit: Fit }
  | { type: 'comparison'; comparison: Comparison };

export type ViewMessage =
  | { type: 'ready' }
  | { type: 'run'; options: TrainOptions }
  | { type: 'stop' }
  /** The lambda cursor came to rest. Save, predict and export then use this point. */
  | { type: 'select'; index: number }
  | { type: 'compare' }
  | { type: 'stability'; subsamples: number }
  | { type: 'choose-test-file' }
  | { type: 'clear-test-file' }
  | { type: 'save-model' }
  | { type: 'predict' }
  | { type: 'export' }
  | { type: 'save-image'; name: string; png: Uint8Array }
  | { type: 'copy'; text: string }
  | { type: 'reveal-column'; column: string }
  /** Opens the file at the place of the current failure. */
  | { type: 'reveal-failure' };

/** How the table that a model names compares with the one that it was trained on. */
export type DataState = 'same' | 'changed' | 'missing' | 'outside' | 'unknown';

/** To the model viewer. `json` is a checked model as UTF-8, which the host can send without walking it. */
export type ViewerMessage =
  | { type: 'model'; name: string; isRun: boolean; json: Uint8Array }
  | { type: 'unreadable'; name: string; message: string }
  | { type: 'data'; state: DataState; path: string | null }
  /** The answers to `pick-row`. */
  | { type: 'row'; row: number; cells: [column: string, cell: string][] }
  | { type: 'no-row'; message: string };

export interface ComparisonMessage {
  type: 'models';
  /** The page keeps the addresses, which bring it back after a reload. */
  models: { address: string; label: string; json: Uint8Array }[];
}

/** From the model viewer, and from the comparison of two models. */
export type ViewerRequest =
  | Extract<
      ViewMessage,
      { type: 'ready' | 'save-model' | 'predict' | 'export' | 'save-image' | 'copy' | 'reveal-column' }
    >
  | { type: 'open-json' }
  | { type: 'retrain' }
  /** Lets the viewer read data that lies outside the workspace. */
  | { type: 'allow-data' }
  | { type: 'locate-data' }
  /** Counted from 1. */
  | { type: 'pick-row'; row: number };

/** A lesson's page owns its settings. Answers carry the `id` of their request, and a new request ends the last. */
export type LessonViewMessage =
  | Extract<ViewMessage, { type: 'ready' | 'stop' | 'save-image' }>
  | { type: 'compute'; id: number; job: LessonJob }
  | { type: 'choose-table' }
  | { type: 'forget-table' }
  | { type: 'save-data'; settings: DemoSettings }
  | { type: 'open-lesson'; lesson: LessonName };

export type LessonHostMessage =
  /** The name of the user's own table, if the lesson runs on one. It answers `ready`. */
  | { type: 'table'; name: string | null }
  | { type: 'event'; id: number; event: LessonEvent }
  | { type: 'result'; id: number; result: LessonResult }
  | { type: 'stopped'; id: number }
  | { type: 'failure'; id: number; failure: Failure };

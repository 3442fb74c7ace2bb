import type { Failure } from '../engine/errors.js';
import type { LessonEvent, LessonName, LessonRequest, LessonResult } from '../engine/lessons/lessons.js';
import type { DemoSettings } from '../engine/lessons/settings.js';
import type { ThresholdChoice, TrainOptions } from '../engine/options.js';
import type { TableOverview } from '../engine/table/overview.js';
import type { Model } from '../engine/model/model.js';
import type { Compared, Comparison, RunSummary, TrainEvent } from '../engine/training/events.js';
import type { EncodedFit, Json } from './encoded.js';
import type { Call, Order, Reply } from './rpc.js';

export type Phase = 'read' | 'train' | 'compare' | 'stability';

export type RunStatus =
  | { state: 'running'; phase: Phase }
  | { state: 'done'; seconds: number }
  | { state: 'stopped' }
  | { state: 'failed'; failure: Failure };

/** A run's events as they leave the coordinator. */
export type RunEvent =
  | Exclude<TrainEvent, { type: 'prepared' | 'fit' }>
  | { type: 'prepared'; summary: Json<RunSummary> }
  | { type: 'fit'; fit: EncodedFit }
  | ({ type: 'comparison'; fit: EncodedFit } & Omit<Comparison, 'fit'>);

/** The host owns the state, and posts lists of updates. After `ready` they rebuild the view, starting with `reset`. */
export type Update =
  | RunEvent
  /** A run begins, or the view is about to be refilled: forget every result. */
  | { type: 'reset'; fileName: string; testFileName: string | null; options: TrainOptions }
  /** The options that need no new run have changed. */
  | { type: 'adjusted'; options: TrainOptions }
  | { type: 'table'; overview: Json<TableOverview> }
  | { type: 'status'; status: RunStatus }
  /** The answer to `select`. */
  | { type: 'selected'; fit: EncodedFit };

export type Adjustment = ThresholdChoice | Pick<TrainOptions, 'refitAll'>;

export type ViewMessage =
  | { type: 'ready' }
  | { type: 'run'; options: TrainOptions }
  | { type: 'stop' }
  /** The lambda cursor came to rest. Save, predict and export then use this point. */
  | { type: 'select'; index: number }
  /** Changes what is done with the model at `index`, without training again. */
  | { type: 'adjust'; index: number; changes: Adjustment }
  | { type: 'compare'; by: Compared }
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

export type ViewerMessage =
  | { type: 'model'; name: string; isRun: boolean; json: Json<Model> }
  | { type: 'unreadable'; name: string; message: string }
  | { type: 'data'; state: DataState; path: string | null }
  /** The answers to `pick-row`. */
  | { type: 'row'; row: number; cells: Json<[column: string, cell: string][]> }
  | { type: 'no-row'; message: string };

export interface ComparisonMessage {
  type: 'models';
  /** The page keeps the addresses, which bring it back after a reload. */
  models: { address: string; label: string; json: Json<Model> }[];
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

/** A lesson's page owns its settings, and asks for their results. Null means that the work was stopped. */
export type LessonService = {
  compute: (request: LessonRequest, call: Call<LessonEvent>) => Promise<LessonResult | null>;
};

export type LessonViewMessage =
  | Extract<ViewMessage, { type: 'ready' | 'stop' | 'save-image' }>
  | Order
  | { type: 'choose-table' }
  | { type: 'forget-table' }
  | { type: 'save-data'; settings: DemoSettings }
  | { type: 'open-lesson'; lesson: LessonName };

/** `table` answers `ready`, with the name of the user's own table if the lesson runs on one. */
export type LessonHostMessage = Reply | { type: 'table'; name: string | null };

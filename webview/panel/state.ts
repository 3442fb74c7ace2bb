import { batch, computed, effect, signal } from '@preact/signals';
import { Listing } from '../../src/engine/model/listing.js';
import type { TrainOptions } from '../../src/engine/options.js';
import type { Epoch } from '../../src/engine/solvers/problem.js';
import type { TableOverview } from '../../src/engine/table/overview.js';
import type {
  Comparison,
  CrossValidation,
  Fit,
  PathPoint,
  RunSummary,
  Stability,
} from '../../src/engine/training/events.js';
import { decodeFit, fromJson } from '../../src/shared/encoded.js';
import type { Adjustment, RunStatus, Update, ViewMessage } from '../../src/shared/protocol.js';
import { weightPath, weightsOfPoint } from '../../src/shared/path.js';
import { byLine } from '../data/stability.js';

export const REST_MILLISECONDS = 150;
const NO_FORMULA = { inputs: [], terms: [], means: [], scales: [] };

/** What the host has reported, and where the user is looking. */
export class PanelState {
  readonly files = signal<{ fileName: string; testFileName: string | null } | null>(null);
  readonly options = signal<TrainOptions | null>(null);
  readonly overview = signal<TableOverview | null>(null);
  readonly status = signal<RunStatus>({ state: 'running', phase: 'read' });
  readonly progress = signal<{ label: string; fraction: number } | null>(null);
  readonly summary = signal<RunSummary | null>(null);
  readonly grid = signal<{ lambdas: number[]; l1Ratio: number; gamma?: number } | null>(null);
  /** The points from the first on, as far as there is no gap. */
  readonly points = signal<PathPoint[]>([]);
  readonly epochs = signal<Epoch[]>([]);
  readonly crossValidation = signal<CrossValidation | null>(null);
  /** The model that the run chose. */
  readonly chosen = signal<Fit | null>(null);
  /** The model that the host would save. It lags behind a moving cursor. */
  readonly lastFit = signal<Fit | null>(null);
  readonly stability = signal<Stability | null>(null);
  readonly comparisons = signal<Comparison[]>([]);

  /** Of several classes, the one that is shown. It is kept by name, so it outlasts a refit. */
  readonly shownClass = signal('');
  readonly output = computed(() => {
    const summary = this.summary.value;
    if (summary?.positive !== null) return 0;
    const chosen = summary.classes.indexOf(this.shownClass.value);
    // Without a penalty the first class is the reference, and has no weights to show.
    return chosen >= 0 ? chosen : Number(summary.options.penalty === 'none');
  });
  readonly lit = signal<number | null>(null);
  private readonly held = signal<number | null>(null);
  private arrived: PathPoint[] = [];

  readonly running = computed(() => this.status.value.state === 'running');
  readonly training = computed(() => {
    const status = this.status.value;
    // Once a model is chosen, only its checks are left to wait for.
    return status.state === 'running' && (status.phase === 'read' || status.phase === 'train') && !this.chosen.value;
  });

  /** The step that the run has chosen, or would choose if it ended now. */
  readonly anchor = computed(() => {
    const curve = this.crossValidation.value;
    const leading = this.options.value?.rule === '1se' ? curve?.oneStandardErrorIndex : curve?.bestIndex;
    return this.onPath(this.chosen.value?.index ?? leading ?? Infinity);
  });
  readonly cursor = computed(() => this.onPath(this.held.value ?? this.lastFit.value?.index ?? this.anchor.value));
  /** The cursor, once it has come to rest. */
  readonly restingCursor = signal(0);
  /** The model at the cursor, or null until the host has sent it. */
  readonly fit = computed(() => (this.lastFit.value?.index === this.cursor.value ? this.lastFit.value : null));

  /** The lines of the charts and tables, which `lit` counts in. */
  readonly listing = computed(() => new Listing(this.summary.value?.formula ?? NO_FORMULA));
  readonly path = computed(() => {
    const listing = this.listing.value;
    const steps = this.points.value.map((point) =>
      listing.fold(weightsOfPoint(point, this.output.value, listing.lineOf.length)),
    );
    return { ...weightPath(listing.names, this.grid.value?.lambdas ?? [], steps), unsigned: listing.unsigned };
  });

  constructor(readonly send: (message: ViewMessage) => void) {
    effect(() => {
      const index = this.cursor.value;
      const wanted = !this.training.value && this.points.value.length > 0 && !this.fit.value;
      const timer = setTimeout(() => {
        this.restingCursor.value = index;
        if (wanted) send({ type: 'select', index });
      }, REST_MILLISECONDS);
      return () => clearTimeout(timer);
    });
  }

  readonly moveCursor = (index: number): void => {
    this.held.value = index;
  };

  readonly light = (feature: number | null): void => {
    this.lit.value = feature;
  };

  /** Refits with some options changed. They show at once, so that quick changes build on each other. */
  readonly change = (changes: Partial<TrainOptions>): void => {
    const options = { ...this.options.value!, ...changes };
    this.options.value = options;
    this.send({ type: 'run', options });
  };

  /** For the options that need no new run. */
  readonly adjust = (changes: Adjustment): void => {
    this.options.value = { ...this.options.value!, ...changes };
    this.send({ type: 'adjust', index: this.cursor.value, changes });
  };

  receive(updates: Update[]): void {
    batch(() => updates.forEach((update) => this.apply(update)));
  }

  private reset({ fileName, testFileName, options }: Extract<Update, { type: 'reset' }>): void {
    // The columns stay, so that the Data tab keeps its place during a refit and can undo a failed reading.
    if (fileName !== this.files.value?.fileName) this.overview.value = null;
    this.files.value = { fileName, testFileName };
    this.options.value = options;
    this.status.value = { state: 'running', phase: 'read' };
    for (const result of [this.progress, this.summary, this.grid, this.stability, this.lit]) result.value = null;
    this.comparisons.value = [];

    this.clearPath();
  }

  private clearPath(): void {
    this.arrived = [];
    this.points.value = [];
    this.epochs.value = [];
    for (const result of [this.crossValidation, this.chosen, this.lastFit, this.held]) result.value = null;
  }

  private apply(update: Update): void {
    switch (update.type) {
      case 'reset':
        this.reset(update);
        break;
      case 'adjusted':
        this.options.value = update.options;
        break;
      case 'table':
        this.overview.value = fromJson(update.overview);
        break;
      case 'status':
        this.status.value = update.status;
        this.progress.value = null;
        break;
      case 'progress':
        this.progress.value = update;
        break;
      case 'prepared':
        this.summary.value = fromJson(update.summary);
        break;
      case 'grid':
        if (this.grid.value && (this.grid.value.l1Ratio !== update.l1Ratio || this.grid.value.gamma !== update.gamma))
          this.clearPath();
        this.grid.value = update;
        break;
      case 'point': {
        this.arrived[update.index] = update.point;
        const gap = this.arrived.findIndex((point) => !point);
        this.points.value = this.arrived.slice(0, gap < 0 ? undefined : gap);
        break;
      }
      case 'epoch':
        this.epochs.value = [...this.epochs.value, update.epoch];
        break;
      case 'cross-validation':
        this.crossValidation.value = update.curve;
        break;
      case 'fit':
        // The same choice comes again with more known of it, which must not move the cursor.
        this.held.value = this.chosen.value && this.cursor.value;
        this.chosen.value = this.lastFit.value = decodeFit(update.fit);
        break;
      case 'selected':
        this.lastFit.value = decodeFit(update.fit);
        break;
      case 'comparison': {
        const others = this.comparisons.value.filter((other) => other[other.by] !== update[update.by]);
        this.comparisons.value = [...others, { ...update, fit: decodeFit(update.fit) }];
        break;
      }
      case 'stability':
        this.stability.value = byLine(update.stability, this.listing.value);
    }
  }

  private onPath(index: number): number {
    return Math.max(0, Math.min(index, this.points.value.length - 1));
  }
}

export interface PanelProps {
  state: PanelState;
}

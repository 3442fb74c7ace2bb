import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { count } from '../../src/engine/notes.js';
import { COMPARED } from '../../src/engine/training/events.js';
import { named, Select } from '../controls/select.js';
import { Button, Dropdown } from '../controls/toolkit.js';
import { formatNumber, PENALTY_NAMES, SHAPE_NAMES } from '../../src/shared/format.js';
import { withPenalty, withTarget, type Penalty } from './option-changes.js';
import { OptionsForm } from './options-form.js';
import type { PanelProps } from './state.js';

const PENALTIES = Object.entries(PENALTY_NAMES).map(([value, label]) => ({ value: value as Penalty, label }));
const SHAPES = COMPARED.shape.map((value) => ({ value, label: SHAPE_NAMES[value] }));
const PHASE_NAMES = { read: 'Reading', train: 'Training', compare: 'Comparing', stability: 'Subsampling' };

export function Header({ state }: PanelProps): JSX.Element {
  const [optionsOpen, setOptionsOpen] = useState(false);
  const options = state.options.value!;
  const overview = state.overview.value;
  const summary = state.summary.value;
  const rows = summary?.rows.total ?? overview?.rowCount;
  const target = options.target ?? summary?.target;
  const targets = useMemo(() => {
    const names = overview?.columns.filter(({ classes }) => classes).map(({ name }) => name) ?? [];
    return named(target === undefined || names.includes(target) ? names : [target, ...names]);
  }, [overview, target]);
  const running = state.running.value;
  return (
    <header class="stack">
      <div class="row title-row">
        <h1>{state.files.value!.fileName}</h1>
        <span class="facts grow subtitle">
          {rows !== undefined && <span>{count(rows, 'row')}</span>}
          {summary && (
            <span>
              predicts {summary.target}
              {summary.positive === null ? ` (${summary.classes.length} classes)` : ` = ${summary.positive}`}
            </span>
          )}
        </span>
        <Status state={state} />
      </div>
      <div class="row">
        <span class="labelled">
          <span aria-hidden="true">Target</span>
          <Select
            label="Target"
            value={target}
            choices={targets}
            onChange={(name) => state.change(withTarget(options, name!, overview?.columns ?? []))}
          />
        </span>
        <span class="labelled">
          <span aria-hidden="true">Penalty</span>
          <Dropdown
            label="Penalty"
            value={options.penalty}
            choices={PENALTIES}
            onChange={(penalty) => state.change(withPenalty(penalty))}
          />
        </span>
        <span class="labelled">
          <span aria-hidden="true">Shape</span>
          <Dropdown
            label="Shape"
            value={options.shape}
            choices={SHAPES}
            onChange={(shape) => state.change({ shape })}
          />
        </span>
        <span class="row actions">
          <button
            type="button"
            class="disclosure"
            aria-expanded={optionsOpen}
            onClick={() => setOptionsOpen(!optionsOpen)}
          >
            Options
          </button>
          <Button primary onClick={() => (running ? state.send({ type: 'stop' }) : state.change({}))}>
            {running ? 'Stop' : 'Run'}
          </Button>
        </span>
      </div>
      {optionsOpen && <OptionsForm state={state} />}
    </header>
  );
}

function Status({ state }: PanelProps): JSX.Element {
  const status = state.status.value;
  const progress = state.progress.value;
  const running = status.state === 'running';
  const outcome =
    status.state === 'done'
      ? `Done in ${formatNumber(Number(status.seconds.toPrecision(2)))} s`
      : status.state === 'stopped'
        ? 'Stopped'
        : 'Failed';
  return (
    <span class="status hint">
      <span role="status" class={running && progress ? 'unseen' : undefined}>
        {running ? `${PHASE_NAMES[status.phase]}…` : outcome}
      </span>
      {running && progress?.label}
      {running && <progress aria-label="Progress" value={progress?.fraction ?? 0} />}
    </span>
  );
}

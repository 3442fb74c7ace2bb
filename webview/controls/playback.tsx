import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { prefersStillness, STILL_FRAME_MS } from '../motion.js';
import { IconButton } from './icon-button.js';

interface PlaybackProps {
  /** What is played, as in "Replay the path". */
  subject: string;
  index: number;
  count: number;
  onIndex: (index: number) => void;
}

/** Under reduced motion a few still frames take the place of the animation. */
function pace(count: number): { stride: number; milliseconds: number } {
  if (prefersStillness()) return { stride: Math.ceil(count / 6), milliseconds: STILL_FRAME_MS };
  return { stride: Math.ceil(count / 150), milliseconds: Math.min(400, Math.max(30, 4000 / count)) };
}

/** Play runs on to the end. Replay runs from the start to where the cursor was, so it changes no choice. */
export function Playback({ subject, index, count, onIndex }: PlaybackProps): JSX.Element {
  const [goal, setGoal] = useState<number | null>(null);
  const last = count - 1;

  useEffect(() => {
    if (goal === null) return undefined;
    const end = Math.min(goal, last);
    if (index >= end) return setGoal(null);
    const { stride, milliseconds } = pace(count);
    const timer = setTimeout(() => onIndex(Math.min(end, index + stride)), milliseconds);
    return () => clearTimeout(timer);
  }, [goal, index, count]);

  const go = (to: number, until: number | null): void => {
    onIndex(Math.max(0, Math.min(last, to)));
    setGoal(until);
  };
  return (
    <span class="playback" role="group" aria-label={`Playback of ${subject}`}>
      <IconButton icon="replay" label={`Replay ${subject}`} onClick={() => go(0, goal ?? (index || last))} />
      <IconButton icon="back" label="Step back" onClick={() => go(index - 1, null)} />
      {goal === null ? (
        <IconButton icon="play" label="Play" onClick={() => go(index < last ? index : 0, last)} />
      ) : (
        <IconButton icon="pause" label="Pause" onClick={() => setGoal(null)} />
      )}
      <IconButton icon="forward" label="Step forward" onClick={() => go(index + 1, null)} />
    </span>
  );
}

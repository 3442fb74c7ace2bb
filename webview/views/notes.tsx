import type { JSX } from 'preact';
import { count, type Note } from '../../src/engine/notes.js';

/** Warnings stand in the open. Other notes fold into one line. */
export function Notes({ notes }: { notes: readonly Note[] }): JSX.Element {
  const plain = notes.filter(({ warning }) => !warning).map(({ message }) => message);
  const warnings = notes.filter(({ warning }) => warning);
  return (
    <>
      {warnings.map(({ message }) => (
        <p key={message} class="callout warning" role="note">
          <strong>Warning</strong> {message}
        </p>
      ))}
      {plain.length > 0 && (
        <details class="notes">
          <summary>
            {count(plain.length, 'note')}
            <span class="preview">: {plain.join(' ')}</span>
          </summary>
          <ul>
            {plain.map((message) => (
              <li key={message}>{message}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

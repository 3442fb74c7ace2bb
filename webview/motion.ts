/** Under reduced motion, still frames of this length take the place of anything that moves by itself. */
export const STILL_FRAME_MS = 900;

/** By the editor's `workbench.reduceMotion`, or by the system's setting. */
export function prefersStillness(): boolean {
  return document.body.classList.contains('vscode-reduce-motion') || matchMedia('(prefers-reduced-motion)').matches;
}

/**
 * Passes messages on in order. Under reduced motion those of a live stream are gathered into still frames, and any
 * other message, such as the end of the work, brings them along at once.
 */
export function inStillFrames<Message>(
  isLive: (message: Message) => boolean,
  receive: (message: Message) => void,
): (message: Message) => void {
  const held: Message[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const release = (): void => {
    clearTimeout(timer);
    timer = undefined;
    for (const message of held.splice(0)) receive(message);
  };
  return (message) => {
    held.push(message);
    if (isLive(message) && prefersStillness()) timer ??= setTimeout(release, STILL_FRAME_MS);
    else release();
  };
}

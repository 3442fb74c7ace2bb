/** The page's line to the extension host. */
export const host = acquireVsCodeApi();

/** Returns a function that stops listening. */
export function listen<Message>(receive: (message: Message) => void): () => void {
  const listener = (event: MessageEvent<Message>): void => receive(event.data);
  window.addEventListener('message', listener);
  return () => window.removeEventListener('message', listener);
}

const INTERVAL_MS = 16;

/** Gathers events into at most one message a frame. The first after a quiet spell goes at once. */
export class Batcher<Event> {
  private events: Event[] = [];
  private sentAt: number = -Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (events: Event[]) => void) {}

  readonly add = (event: Event): void => {
    this.events.push(event);
    // A thread that is computing runs no timers, so the clock is checked here too.
    if (performance.now() - this.sentAt >= INTERVAL_MS) this.flush();
    else this.timer ??= setTimeout(() => this.flush(), INTERVAL_MS);
  };

  /** Hands over the events that have not been sent. */
  take(): Event[] {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.events.splice(0);
  }

  private flush(): void {
    this.send(this.take());
    this.sentAt = performance.now();
  }
}

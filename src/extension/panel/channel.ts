import { setImmediate, setTimeout } from 'node:timers/promises';
import { packArrays } from './pack-arrays.js';

const INTERVAL_MS = 33;
/** Posts that queue up are later written in one piece, which blocks the host. */
const MOST_UNDER_WAY = 6;

/** Messages that wait to be sent. Its owner may merge or drop them meanwhile. */
export interface Queue<Message> {
  take(): Message[];
}

/** Sends a queue's messages in batches: the first at once, the next when the view has taken the last. */
export class Channel<Message> {
  private open: boolean = false;
  private sending: boolean = false;

  constructor(
    private readonly queue: Queue<Message>,
    private readonly post: (message: Message) => PromiseLike<unknown>,
  ) {}

  /** While it is closed, messages stay in the queue. */
  setOpen(open: boolean): void {
    this.open = open;
    this.flush();
  }

  flush(): void {
    if (!this.open || this.sending) return;
    this.sending = true;
    // Whatever is queued in this turn goes together.
    queueMicrotask(() => void this.drain());
  }

  /** Never rejects: a view that is closing cannot be told. */
  private async send(message: Message): Promise<void> {
    try {
      await this.post(packArrays(message));
    } catch {}
  }

  private async drain(): Promise<void> {
    for (let batch: Message[]; this.open && (batch = this.queue.take()).length > 0;) {
      const posts: PromiseLike<unknown>[] = [];
      for (const message of batch) {
        if (posts.length > 0) await Promise.all([setImmediate(), posts.at(-MOST_UNDER_WAY)]);
        posts.push(this.send(message));
      }
      await Promise.all([...posts, setTimeout(INTERVAL_MS)]);
    }
    this.sending = false;
  }
}

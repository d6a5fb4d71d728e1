import type { Server } from './core.js';

export interface DriverHooks {
  /** Calls back as soon as the messages that have come meanwhile are delivered. */
  soon(action: () => void): void;
  afterStep?(): void;
  /** Called once, when the conversation is over. */
  onEnd(): void;
  /** Called instead, if the module has failed and cannot go on. */
  onFailure(error: unknown): void;
}

/** Has a server take its steps when they are due. Between them, the event loop runs. */
export class Driver {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private state: 'waiting' | 'due' | 'over' = 'waiting';

  constructor(
    private readonly server: Server,
    private readonly hooks: DriverHooks,
  ) {}

  /** To be called whenever the server has received something. */
  wake(): void {
    if (this.state !== 'waiting') return;
    clearTimeout(this.timer);
    this.state = 'due';
    this.hooks.soon(() => {
      try {
        this.step();
      } catch (error) {
        this.state = 'over';
        this.hooks.onFailure(error);
      }
    });
  }

  private stop(): void {
    this.state = 'over';
    this.hooks.onEnd();
  }

  private step(): void {
    const delay = this.server.step();
    this.state = 'waiting';
    if (delay < 0) this.stop();
    else if (delay === 0) this.wake();
    else this.timer = setTimeout(this.wake.bind(this), delay);
    this.hooks.afterStep?.();
  }
}

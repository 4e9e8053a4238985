// Keeps a detector's steps in the order of its calls, although some must wait for a frame's copy.

export class Turns {
  readonly #waiting: (() => void)[] = [];
  #last: Promise<unknown> | undefined;

  get isIdle(): boolean {
    return this.#waiting.length === 0;
  }

  /** Takes `step` after all earlier ones, and once `ready` has settled. */
  add<T>(step: () => T, ready?: Promise<unknown>): Promise<T> {
    return new Promise((resolve, reject) => {
      const take = (): void => {
        try {
          resolve(step());
        } catch (error) {
          reject(error);
        }
      };
      this.#waiting.push(take);
      this.#last = Promise.allSettled([this.#last, ready]).then(() => {
        if (this.#waiting[0] === take) this.#waiting.shift()?.();
      });
    });
  }

  /** Takes every step now, ready or not. */
  hurry(): void {
    while (!this.isIdle) this.#waiting.shift()?.();
  }
}

import { ServiceFailure } from '../client/service.ts';

/** Held answers are lost by a kill, so the probes go out before many have gathered. */
const MOST_HELD = 32;

/** A mistyped address answers 404 to everything, so a 404 is held until a 200 shows that the service is there. */
export interface Doubt {
  /** Releases all that is held, and all that follows. */
  confirm(): void;
  hold(release: () => void): Promise<void>;
  /** Probes if need be, and tells whether anything is still held. */
  remains(): Promise<boolean>;
}

/** Each probe calls `confirm` itself when it gets a 200. They are tried in turn, once. */
export function createDoubt(probes: (() => Promise<unknown>)[]): Doubt {
  let held: (() => void)[] | undefined = [];
  let probing: Promise<void> | undefined;

  async function probe(): Promise<void> {
    for (const send of probes) {
      if (!held) return;
      await send().catch((error: unknown) => {
        if (!(error instanceof ServiceFailure)) throw error;
      });
    }
  }

  return {
    confirm() {
      const releases = held ?? [];
      held = undefined;
      for (const release of releases) release();
    },
    async hold(release) {
      if (!held) return release();
      if (held.push(release) >= MOST_HELD) await (probing ??= probe());
    },
    async remains() {
      if (held?.length) await (probing ??= probe());
      return Boolean(held?.length);
    },
  };
}

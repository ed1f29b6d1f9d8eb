import { useEffect, useState } from 'preact/hooks';
import type { PixelFacts, PixelHistory, PixelPlace } from '../../protocol/video.ts';
import { reportFailure, useEngine } from '../engine.ts';

const ABANDONED: PixelHistory = { writes: [], caveat: 'The past that held it has been thrown away.', isFinished: true };

export interface PickedPixel {
  readonly place: PixelPlace;
  readonly facts?: PixelFacts;
  readonly history?: PixelHistory;
}

/** What is known of a place so far: its facts at once, and its writes as the search finds them. */
export function usePickedPixel(place: PixelPlace | null): PickedPixel | null {
  const { lab } = useEngine();
  const [known, setKnown] = useState<PickedPixel | null>(null);
  useEffect(() => {
    if (!place) return undefined;
    let isWanted = true;
    const search = async (): Promise<void> => {
      const facts = await lab.pixel(place);
      if (!facts) return;
      for (let found = -1; isWanted;) {
        const history = (await lab.pixelHistory()) ?? ABANDONED;
        if (isWanted && (history.isFinished || history.writes.length > found)) setKnown({ place, facts, history });
        if (history.isFinished) return;
        found = history.writes.length;
      }
    };
    search().catch(reportFailure);
    return () => {
      isWanted = false;
    };
  }, [lab, place]);
  return place && (known?.place === place ? known : { place });
}

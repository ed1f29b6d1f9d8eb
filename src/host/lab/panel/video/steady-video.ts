import { useRef } from 'preact/hooks';
import type { VideoView } from '../../protocol/video.ts';
import { usePolled } from '../engine.ts';

/** After this many, the program is taken never to rest in the blanking. */
const MOST_SAMPLES_PASSED_OVER = 20;

/**
 * Polls the video view. A palette that changes down the screen would be caught at a new line each time, and the pages
 * would flash. So while the machine runs, colours come from samples taken in the vertical blanking.
 */
export function useSteadyVideo(): VideoView | null | undefined {
  const steady = useRef<(Pick<VideoView, 'colours' | 'palette'> & { age: number }) | null>(null);
  return usePolled(async (lab) => {
    const [video, status] = await Promise.all([lab.video(), lab.status()]);
    if (!video || !status) return null;
    const { colours, palette } = video;
    if (status.isPaused || status.beam.line >= status.frame.displayLines) steady.current = { colours, palette, age: 0 };
    const kept = steady.current;
    if (!kept || kept.age++ > MOST_SAMPLES_PASSED_OVER) return video;
    return { ...video, colours: kept.colours, palette: kept.palette };
  }, 100);
}

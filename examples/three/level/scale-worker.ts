// Takes a level's triangles and answers with a better scale for it. That takes seconds, in which the game plays on.
import { findBetterScale } from '../walking/join-floors'

addEventListener('message', ({ data }: MessageEvent<Float32Array>) => postMessage(findBetterScale(data)))

// The cuts' shader text, apart from `cuts.ts` so that a game which draws nothing bundles none of it.
import type { CutShader } from '../mask/cutter'
import { composeOpacityShader, type JoinCuts } from '../mask/opacity-shader'
import { GATE_SHADER } from './front/gate-shader'
import { ROOM_SHADER } from './room/room-shader'
import { SEEN_SHADER } from './seen/seen-shader'

/** In the order of `cuts.ts`. */
const SHADERS: readonly CutShader[] = [GATE_SHADER, SEEN_SHADER, ROOM_SHADER]

export const ALL_CUTS = ~0

const joinCuts =
  (wrap: (piece: string, cut: CutShader, number: number) => string): JoinCuts =>
  (pieceOf) =>
    SHADERS.map((cut, number) => wrap(pieceOf(cut, number) ?? '', cut, number)).join('\n')

/** The opacity rule, with only a set of cuts in it. */
export const opacityShader = (cuts: number) =>
  composeOpacityShader(joinCuts((piece, _, number) => (cuts & (1 << number) ? piece : '')))

/** The same with all cuts, each of which a macro can leave out. It is GLSL only. */
export const opacityShaderWithMacros = () =>
  composeOpacityShader(
    joinCuts((piece, { leftOutBy }) => (piece && leftOutBy ? `#ifndef ${leftOutBy}\n${piece}\n#endif` : piece)),
  )

/** Whether any of a set of cuts paints over surfaces. It then does so on those that it cannot cut, too. */
export const cutsPaint = (cuts: number) => SHADERS.some(({ onScreen }, number) => onScreen && cuts & (1 << number))

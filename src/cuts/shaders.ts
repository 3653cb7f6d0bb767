// Joins the shader text of a set of cuts.
import type { CutShader } from '../mask/cutter'
import { composeOpacityShader } from '../mask/opacity-shader'
import type { CutKind } from '../world/cut-kind'

/** Indexed by the cut's number, which is the same in every world. So a set of bits identifies a shader program. */
const shaders: CutShader[] = []

export const addShader = ({ number, shader }: CutKind) => void (shaders[number] = shader)

/** `wrap` may change or drop each piece of each cut's text. The list is by number, and may have gaps. */
export const joinShaders = (
  list: readonly CutShader[],
  wrap: (piece: string, cut: CutShader, number: number) => string = (piece) => piece,
) =>
  composeOpacityShader((pieceOf) =>
    list.flatMap((cut, number) => wrap(pieceOf(cut, number) ?? '', cut, number) || []).join('\n'),
  )

/** The opacity rule, with only a set of cuts in it. */
export const opacityShader = (cuts: number) =>
  joinShaders(shaders, (piece, _, number) => (cuts & (1 << number) ? piece : ''))

/** Whether any cut in a set paints over surfaces. Such a cut also paints the surfaces that it cannot cut. */
export const cutsPaint = (cuts: number) => shaders.some(({ onScreen }, number) => onScreen && cuts & (1 << number))

import type { CutShader, Cutter } from '../mask/cutter'
import type { State } from './state'
import type { View } from './view'

declare const brand: unique symbol

/** `roomCut` or `seenCut`: a way to cut that a lean world can be given. */
export interface OcclusionCut {
  readonly [brand]?: never
  readonly name: string
}

export interface CutKind extends OcclusionCut {
  /** Its place in a camera's cutters, and its bit in a set of cuts. */
  readonly number: number
  /** The values of a target's `cut` that it serves. */
  readonly serves: readonly number[]
  readonly Cutter: new (state: State, view: View, number: number) => Cutter
  readonly shader: CutShader
}

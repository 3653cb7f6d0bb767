import { Vector3 } from './state.js'

interface RaggedRim {
  /** How much of the soft band the noise takes over, from 0 to 1. Default 0.8. */
  strength?: number
  /** How often the noise repeats across the viewport's width. Default 4. */
  scale?: number
  /** How fast it pans right and down, in viewport widths a second. Default `[0, 0]`. */
  speed?: ArrayLike<number>
}
/** How the mask's rim looks in any renderer. */
interface MaskLook {
  /** The dither's pattern. Default `'ordered'`. */
  pattern?: 'ordered' | 'noise'
  /** Change the dither with every update, for temporal anti-aliasing to smooth. Default false. */
  temporal?: boolean
  /** Default `null`: a smooth circle. */
  ragged?: RaggedRim | null
  /** RGB from 0 to 1, added on the rim. Default `null`. */
  glow?: Vector3 | null
}
/** What the renderers that own their draw calls offer on top. */
interface WallLook extends MaskLook {
  /** How partial opacity is drawn. Default `'dither'`. */
  rim?: 'dither' | 'coverage' | 'blend'
  /** Fill the inside of a cut solid. Default true. */
  caps?: boolean
  /** RGB from 0 to 1, drawn exactly and unlit. Without it, a lit mid-tone that suits each wall. */
  capColor?: Vector3
}

export type { MaskLook, RaggedRim, WallLook }

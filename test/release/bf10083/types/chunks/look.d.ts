import { V as Vector3 } from './state.js'
interface RaggedRim {
  strength?: number
  scale?: number
  speed?: ArrayLike<number>
}
interface MaskLook {
  pattern?: 'ordered' | 'noise'
  temporal?: boolean
  ragged?: RaggedRim | null
  glow?: Vector3 | null
}
interface WallLook extends MaskLook {
  rim?: 'dither' | 'coverage' | 'blend'
  caps?: boolean
  capColor?: Vector3
}
export type { MaskLook as M, RaggedRim as R, WallLook as W }

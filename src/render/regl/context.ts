import type { Regl } from 'regl'
import { refuse } from '../../input/check'

/** The extensions that the mask itself needs. */
export const MASK_EXTENSIONS = ['OES_texture_float']
/** Create regl with `{ extensions: REGL_EXTENSIONS }`. */
export const REGL_EXTENSIONS: string[] = ['ANGLE_instanced_arrays', ...MASK_EXTENSIONS]

export function checkRegl(caller: string, regl: Regl, extensions: string[]): void {
  if (typeof regl?.hasExtension !== 'function') refuse(caller, 'regl', regl, 'what createREGL returns')
  const missing = extensions.filter((name) => !regl.hasExtension(name))
  if (missing.length > 0) {
    throw new Error(
      `${caller}: regl lacks ${missing.join(' and ')}. Create it on WebGL 1 with { extensions: REGL_EXTENSIONS }.`,
    )
  }
}

export function refuseAfterDestroy(caller: string): never {
  throw new Error(`${caller}: destroy() has been called. Create a new one to draw again.`)
}

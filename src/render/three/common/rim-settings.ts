import { CustomBlending, type Material, MaxEquation, OneFactor, ZeroFactor } from 'three'
import type { Look } from '../shading'

/** Alpha-to-coverage needs the opacity in alpha. Keeping the larger alpha leaves an opaque picture opaque. */
export const COVERAGE_SETTINGS: Partial<Material> = {
  alphaToCoverage: true,
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: ZeroFactor,
  blendEquationAlpha: MaxEquation,
}

/** What a material must be set to for each rim. */
export const RIM_SETTINGS: Record<Look['rim'], Partial<Material>> = {
  dither: {},
  coverage: COVERAGE_SETTINGS,
  blend: { transparent: true },
}

/** The rim that a material can show. Coverage would take over the alpha that a see-through one needs for itself. */
export const fitRim = (rim: Look['rim'], isOpaque: boolean) => (rim === 'coverage' && !isOpaque ? 'dither' : rim)

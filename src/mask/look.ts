import {
  BOOLEAN,
  COLOR,
  isList,
  numbers,
  objectOf,
  oneOf,
  orNull,
  POSITIVE,
  type Rules,
  SHARE,
  type Vector3,
} from '../input/rules'

export interface RaggedRim {
  /** How much of the soft band the noise takes over, from 0 to 1. Default 0.8. */
  strength?: number
  /** How often the noise repeats across the viewport's width. Default 4. */
  scale?: number
  /** How fast it pans right and down, in viewport widths a second. Default `[0, 0]`. */
  speed?: ArrayLike<number>
}

/** How the mask's rim looks in any renderer. */
export interface MaskLook {
  /** The dither's pattern. Default `'ordered'`. */
  pattern?: 'ordered' | 'noise'
  /** Change the dither with every update, for temporal anti-aliasing to smooth. Default false. */
  temporal?: boolean
  /** Default `null`: a smooth circle. */
  ragged?: RaggedRim | null
  /** RGB from 0 to 1, added on the rim. Default `null`. */
  glow?: Vector3 | null
}

/** The further options of the renderers that make their own draw calls. */
export interface WallLook extends MaskLook {
  /** How partial opacity is drawn. Default `'dither'`. */
  rim?: 'dither' | 'coverage' | 'blend'
  /** Fill the inside of a cut solid. Default true. */
  caps?: boolean
  /** RGB from 0 to 1, drawn exactly and unlit. Without it, a lit mid-tone that suits each wall. */
  capColor?: Vector3
}

/** A look with every default filled in. A `capColor` of `null` is the lit tone. */
export type WholeLook = Required<Omit<WallLook, 'capColor'>> & { capColor: Vector3 | null }

/** With no `capColor`, a cap's colour before lighting is `base + share × its wall's colour`, in sRGB. */
export const CAP_TONE = Object.freeze({ base: 0.24, share: 0.35 })

export const MASK_LOOK_RULES: Rules<MaskLook> = {
  pattern: oneOf(['ordered', 'noise']),
  temporal: BOOLEAN,
  ragged: orNull(objectOf<RaggedRim>({ strength: SHARE, scale: POSITIVE, speed: numbers(2) })),
  glow: orNull(COLOR),
}

export const WALL_LOOK_RULES: Rules<WallLook> = {
  ...MASK_LOOK_RULES,
  rim: oneOf(['dither', 'coverage', 'blend']),
  caps: BOOLEAN,
  capColor: orNull(COLOR),
}

export const DEFAULT_RAGGED: Required<RaggedRim> = { strength: 0.8, scale: 4, speed: [0, 0] }

const DEFAULT_LOOK: WholeLook = {
  pattern: 'ordered',
  temporal: false,
  ragged: null,
  glow: null,
  rim: 'dither',
  caps: true,
  capColor: null,
}

export const createLook = <Options extends WallLook>(given: Options) =>
  changeLook({ ...DEFAULT_LOOK }, given) as WholeLook & Omit<Options, keyof WallLook>

/** Arrays are copied, so that the user's later writes cannot bypass the checks. A `noise` texture is shared. */
export function changeLook<Look extends object>(look: Look, given: Partial<Look>): Look {
  for (const name in given) {
    const value = given[name] as never
    if (value === undefined) continue
    look[name] = (
      isList(value) ? Array.from(value) : name === 'ragged' && value ? changeLook({}, value) : value
    ) as never
  }
  return look
}

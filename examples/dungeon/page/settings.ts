import { readQuery, writeQuery } from '../../common/address'

export const CHOICES = {
  technique: ['off', 'sphere', 'classic', 'front-only', 'seen', 'storey', 'room'],
  projection: ['perspective', 'orthographic'],
  radiusUnit: ['viewportWidth', 'viewportHeight', 'world'],
  trigger: ['hidden', 'always', 'never'],
  rim: ['dither', 'coverage', 'blend'],
  pattern: ['ordered', 'noise'],
} as const

/** Least, most and step. */
export const RANGES = {
  seed: [0, 9999, 1],
  crowd: [0, 256, 1],
  /** Of the rooms that are not explored yet. */
  darkness: [0, 1, 0.01],
  yaw: [-180, 180, 1],
  pitch: [25, 90, 1],
  distance: [10, 60, 0.5],
  /** Per second: how quickly the camera catches up with the hero. */
  followRate: [0, 10, 0.1],
  radius: [0, 6, 0.01],
  /** With the technique 'seen': how many times wider the hero's hole is under a flat roof. */
  roomScale: [1, 5, 0.1],
  softness: [0, 1, 0.01],
  minOpacity: [0, 1, 0.01],
  fadeDuration: [0, 2, 0.01],
  threshold: [0, 1, 0.01],
  closeDelay: [0, 2, 0.01],
  keepHeight: [0, 2, 0.01],
  bodyHeight: [0.5, 3, 0.1],
  bodyRadius: [0, 1, 0.05],
  ragged: [0, 1, 0.01],
  raggedScale: [1, 12, 0.5],
  raggedSpeed: [0, 0.2, 0.005],
} as const

export type Settings = { -readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] } & {
  -readonly [Name in keyof typeof RANGES]: number
} & Record<'silhouettes' | 'split' | 'debug' | 'caps' | 'temporal' | 'shadows', boolean> & { glow: string }

/** A radius that looks about the same in each unit. */
export const USUAL_RADIUS = { viewportWidth: 0.11, viewportHeight: 0.2, world: 2.4 }

const DEFAULTS: Settings = {
  technique: 'room',
  seed: 1,
  crowd: 0,
  darkness: 0.9,
  projection: 'perspective',
  yaw: -24,
  pitch: 46,
  distance: 20,
  followRate: 2.5,
  silhouettes: true,
  split: false,
  debug: false,
  shadows: true,
  radiusUnit: 'world',
  radius: USUAL_RADIUS.world,
  roomScale: 3.2,
  softness: 0.25,
  minOpacity: 0,
  fadeDuration: 0.3,
  threshold: 0.2,
  closeDelay: 0.15,
  keepHeight: 0.5,
  bodyHeight: 1.8,
  bodyRadius: 0.4,
  trigger: 'hidden',
  rim: 'coverage',
  pattern: 'ordered',
  temporal: false,
  caps: true,
  ragged: 0,
  raggedScale: 4,
  raggedSpeed: 0.02,
  glow: '#000000',
}

export const clampSetting = (name: keyof typeof RANGES, value: number) =>
  Math.min(RANGES[name][1], Math.max(RANGES[name][0], value))

export function readSettings(query: URLSearchParams): { settings: Settings; ignored: string[] } {
  const { settings, ignored } = readQuery(query, DEFAULTS, { choices: CHOICES, ranges: RANGES })
  if (!query.has('radius')) settings.radius = USUAL_RADIUS[settings.radiusUnit]
  return { settings, ignored }
}

/** The seed is always written, so that a reader of the address sees that there is one. */
export function writeSettings(query: URLSearchParams, settings: Settings): void {
  writeQuery(query, settings, { ...DEFAULTS, seed: NaN, radius: USUAL_RADIUS[settings.radiusUnit] })
}

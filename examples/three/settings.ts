import type { RoomOptions } from 'bitecs-occlusion-mask'
import type { ThreeOptions, ThreeTargetFields } from 'bitecs-occlusion-mask/three'
import type GUI from 'lil-gui'
import { readQuery, writeQuery } from '../common/address'
import { HERO_HEIGHT } from './walking/nav-mesh'

const CHOICES = {
  cut: ['room', 'storey', 'seen', 'front', 'all', 'off'],
  walls: ['up', 'cutaway', 'down'],
  rim: ['dither', 'coverage', 'blend'],
  pattern: ['ordered', 'noise'],
  renderer: ['WebGL', 'WebGPU'],
} as const

/** Least, most and step. */
const RANGES = {
  darkness: [0, 1, 0.01],
  radius: [1, 14, 0.1],
  softness: [0, 1, 0.01],
  minOpacity: [0, 1, 0.01],
  ragged: [0, 1, 0.01],
  scale: [0.001, Infinity],
} as const

/** The heights of a lowered wall and of a standing one. */
const [LOW, HIGH] = [0.3 * HERO_HEIGHT, 1.4 * HERO_HEIGHT]
/** Where a room's near walls end, and where its far walls do. */
const WALLS = {
  up: { keepHeight: HIGH, topHeight: HIGH },
  cutaway: { keepHeight: LOW, topHeight: HIGH },
  down: { keepHeight: LOW, topHeight: LOW },
}

const DEFAULTS = {
  cut: 'room' as (typeof CHOICES.cut)[number],
  walls: 'cutaway' as (typeof CHOICES.walls)[number],
  darkness: 0.85,
  radius: 2.6,
  silhouettes: true,
  debug: false,
  softness: 0.15,
  minOpacity: 0,
  rim: 'coverage' as (typeof CHOICES.rim)[number],
  pattern: 'ordered' as (typeof CHOICES.pattern)[number],
  caps: true,
  ragged: 0,
  glow: '#000000',
  scale: 1,
  renderer: 'WebGL' as (typeof CHOICES.renderer)[number],
}
export type Settings = typeof DEFAULTS

/** The seen cut stops at a room's walls, so it needs a circle that takes in a room. */
const usualRadiusOf = ({ cut }: Settings) => (cut === 'seen' ? 7 : DEFAULTS.radius)

export function readSettings(query: URLSearchParams): { settings: Settings; ignored: string[] } {
  const { settings, ignored } = readQuery(query, DEFAULTS, { choices: CHOICES, ranges: RANGES })
  if (!query.has('radius')) settings.radius = usualRadiusOf(settings)
  return { settings, ignored }
}

export const writeSettings = (query: URLSearchParams, settings: Settings) =>
  writeQuery(query, settings, { ...DEFAULTS, radius: usualRadiusOf(settings) })

/** `keepHeight` holds for a round hole too, so it is raised only while the hero's room is open. */
export const targetFieldsOf = (
  { cut, walls, radius, softness, minOpacity }: Settings,
  isInRoom: boolean,
): ThreeTargetFields => ({
  ...{ radius, radiusUnit: 'world', softness, minOpacity },
  cut: cut === 'off' ? 'front' : cut,
  trigger: cut === 'off' ? 'never' : 'hidden',
  keepHeight: isInRoom ? WALLS[walls].keepHeight : LOW,
})

export const roomOptionsOf = ({ darkness, walls }: Settings): RoomOptions => ({
  darkness,
  topHeight: WALLS[walls].topHeight,
})

export const lookOf = ({ rim, pattern, caps, ragged, glow }: Settings): ThreeOptions => ({
  ...{ rim, pattern, caps },
  ragged: ragged > 0 ? { strength: ragged, speed: [0.02, -0.02] } : null,
  glow: glow === DEFAULTS.glow ? null : [1, 3, 5].map((at) => parseInt(glow.slice(at, at + 2), 16) / 255),
})

export function fillPanel(
  gui: GUI,
  settings: Settings,
  changed: Record<'hole' | 'scale' | 'renderer', () => unknown>,
): void {
  const cut = gui.add(settings, 'cut', [...CHOICES.cut])
  gui.add(settings, 'walls', [...CHOICES.walls]).onChange(changed.hole)
  gui.add(settings, 'darkness', ...RANGES.darkness).onChange(changed.hole)
  const radius = gui.add(settings, 'radius', ...RANGES.radius).onChange(changed.hole)
  cut.onChange(() => {
    radius.setValue(usualRadiusOf(settings))
    changed.hole()
  })
  gui.add(settings, 'silhouettes').onChange(changed.hole)
  gui.add(settings, 'debug').name('room outline')
  const look = gui.addFolder('Look').close().onChange(changed.hole)
  look.add(settings, 'rim', [...CHOICES.rim])
  look.add(settings, 'pattern', [...CHOICES.pattern])
  for (const name of ['softness', 'minOpacity', 'ragged'] as const) look.add(settings, name, ...RANGES[name])
  look.addColor(settings, 'glow')
  look.add(settings, 'caps')
  const renderer = gui.add(settings, 'renderer', [...CHOICES.renderer]).onChange(async () => {
    // One change at a time, since WebGPU takes a while to start.
    renderer.disable()
    await changed.renderer()
    renderer.enable()
  })
  // No slider: levels come in centimetres and in kilometres.
  gui.add(settings, 'scale').min(RANGES.scale[0]).name('level scale').onFinishChange(changed.scale)
}

import type { ThreeOptions, ThreeTargetFields } from 'bitecs-occlusion-mask/three'
import type GUI from 'lil-gui'

const CHOICES = {
  cut: ['room', 'storey', 'seen', 'front', 'all', 'off'],
  rim: ['dither', 'coverage', 'blend'],
  pattern: ['ordered', 'noise'],
  renderer: ['WebGL', 'WebGPU'],
} as const

const DEFAULTS = {
  cut: 'room' as (typeof CHOICES.cut)[number],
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

/** The address may make any of the choices, as in `?cut=front&renderer=WebGPU&debug`. */
export function readSettings(query: URLSearchParams): Settings {
  const settings = { ...DEFAULTS }
  for (const [name, choices] of Object.entries(CHOICES)) {
    const choice = choices.find((each) => each.toLowerCase() === query.get(name)?.toLowerCase())
    if (choice) Object.assign(settings, { [name]: choice })
  }
  for (const name of ['silhouettes', 'debug'] as const)
    if (query.has(name)) settings[name] = !['false', '0'].includes(query.get(name)!)
  settings.radius = usualRadiusOf(settings)
  return settings
}

export const targetFieldsOf = ({ cut, radius, softness, minOpacity }: Settings): ThreeTargetFields => ({
  ...{ radius, radiusUnit: 'world', softness, minOpacity },
  cut: cut === 'off' ? 'front' : cut,
  trigger: cut === 'off' ? 'never' : 'hidden',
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
  const radius = gui.add(settings, 'radius', 1, 14, 0.1).onChange(changed.hole)
  cut.onChange(() => {
    radius.setValue(usualRadiusOf(settings))
    changed.hole()
  })
  gui.add(settings, 'silhouettes').onChange(changed.hole)
  gui.add(settings, 'debug').name('room outline')
  const look = gui.addFolder('Look').close().onChange(changed.hole)
  look.add(settings, 'rim', [...CHOICES.rim])
  look.add(settings, 'pattern', [...CHOICES.pattern])
  for (const name of ['softness', 'minOpacity', 'ragged'] as const) look.add(settings, name, 0, 1, 0.01)
  look.addColor(settings, 'glow')
  look.add(settings, 'caps')
  const renderer = gui.add(settings, 'renderer', [...CHOICES.renderer]).onChange(async () => {
    // One change at a time, since WebGPU takes a while to start.
    renderer.disable()
    await changed.renderer()
    renderer.enable()
  })
  // No slider: levels come in centimetres and in kilometres.
  gui.add(settings, 'scale').min(0.001).name('level scale').onFinishChange(changed.scale)
}

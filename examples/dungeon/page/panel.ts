import type GUI from 'lil-gui'
import { acceptFiles, createGui, type FileOpener } from '../../common/panel'
import { CHOICES, RANGES, type Settings, USUAL_RADIUS } from './settings'

const FOLDERS: Record<string, (keyof Settings)[]> = {
  Hole: [
    'radius',
    'radiusUnit',
    'roomScale',
    'softness',
    'minOpacity',
    'fadeDuration',
    'threshold',
    'closeDelay',
    'keepHeight',
    'bodyHeight',
    'bodyRadius',
    'trigger',
  ],
  Look: ['rim', 'pattern', 'temporal', 'caps', 'ragged', 'raggedScale', 'raggedSpeed', 'glow', 'shadows'],
  Camera: ['projection', 'yaw', 'pitch', 'distance', 'followRate'],
}

const TECHNIQUE_LABELS: Record<string, Settings['technique']> = {
  off: 'off',
  'sphere (to compare)': 'sphere',
  'classic (to compare)': 'classic',
  'front-only': 'front-only',
  seen: 'seen',
  storey: 'storey',
  room: 'room',
}

/** What the page says of each technique. */
export const TECHNIQUE_NOTES: Record<Settings['technique'], string> = {
  off: 'Off: walls hide the party.',
  sphere: 'Sphere is here for comparison: it cuts all that is near the camera, whether it hides anyone or not.',
  classic: 'Classic is here for comparison: it cuts all that is in the circle, the floor too.',
  'front-only': "cut: 'front' cuts what stands in front of a character, or roofs him over.",
  seen: "cut: 'seen' cuts what hides the places that the hero can see.",
  storey: "cut: 'storey' takes the top off, and leaves every room in view.",
  room: "cut: 'room' takes the top off, lowers the near walls, and keeps other rooms dark.",
}

/** Returns a function that shows changes made elsewhere. */
export function createPanel(settings: Settings, onChange: () => void, onFiles: FileOpener): () => void {
  const gui = createGui()
  const add = (folder: GUI, name: keyof Settings) => {
    if (name === 'technique') return folder.add(settings, name, TECHNIQUE_LABELS)
    if (name in CHOICES) return folder.add(settings, name, [...CHOICES[name as keyof typeof CHOICES]])
    if (name in RANGES) return folder.add(settings, name, ...RANGES[name as keyof typeof RANGES])
    return name === 'glow' ? folder.addColor(settings, name) : folder.add(settings, name)
  }
  for (const name of ['technique', 'darkness', 'silhouettes', 'crowd', 'seed', 'split', 'debug'] as const)
    add(gui, name)
  for (const [title, names] of Object.entries(FOLDERS)) {
    const folder = gui.addFolder(title).close()
    for (const name of names) add(folder, name)
  }
  acceptFiles(gui, 'Open a text map…', onFiles)

  const controllers = gui.controllersRecursive()
  const refresh = () => {
    controllers.find(({ property }) => property === 'radius')!.max(USUAL_RADIUS[settings.radiusUnit] * 2.5)
    for (const controller of controllers) controller.updateDisplay()
  }
  gui.onChange(({ property }) => {
    if (property === 'radiusUnit') settings.radius = USUAL_RADIUS[settings.radiusUnit]
    onChange()
  })
  return refresh
}

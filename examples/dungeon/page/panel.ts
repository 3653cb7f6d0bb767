import GUI from 'lil-gui'
import { CHOICES, RANGES, type Settings, USUAL_RADIUS } from './settings'

const FOLDERS: Record<string, (keyof Settings)[]> = {
  Hole: [
    'radius',
    'radiusUnit',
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

/** Returns a function that shows changes made elsewhere. */
export function createPanel(settings: Settings, onChange: () => void): () => void {
  const gui = new GUI({ title: 'See through walls', width: 230 })
  const add = (folder: GUI, name: keyof Settings) => {
    if (name in CHOICES) return folder.add(settings, name, [...CHOICES[name as keyof typeof CHOICES]])
    if (name in RANGES) return folder.add(settings, name, ...RANGES[name as keyof typeof RANGES])
    return name === 'glow' ? folder.addColor(settings, name) : folder.add(settings, name)
  }
  for (const name of ['technique', 'crowd', 'seed', 'split', 'debug'] as const) add(gui, name)
  for (const [title, names] of Object.entries(FOLDERS)) {
    const folder = gui.addFolder(title).close()
    for (const name of names) add(folder, name)
  }
  if (innerWidth < 700) gui.close()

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

import {
  type Camera,
  Color,
  type Mesh,
  type MeshStandardMaterial,
  PerspectiveCamera,
  Raycaster,
  SRGBColorSpace,
  Vector3,
} from 'three'
import type { Level } from './level'

/** In linear light: what a level should look like in the shade, and what a black one is lifted to first. */
const [BRIGHT_ENOUGH, DARKEST_PAINT] = [0.14, 0.01]
const MOST_GAIN = 30
/** Pixels across a photograph, and how many of the largest pieces of floor are looked at. */
const [SAMPLES, FLOOR_SAMPLES] = [16, 12]
const DOWN = new Vector3(0, -1, 0)

const paintsOf = ({ material }: Mesh) => ([material].flat() as MeshStandardMaterial[]).map(({ color }) => color)

/**
 * Brightens the paint of a level that is too dark to walk, as a light meter would. `photograph` draws the scene for a
 * camera and returns the canvas. More light would not do, since it would bleach the hero.
 */
export function brighten({ model, floors }: Level, photograph: (camera: Camera) => HTMLCanvasElement): void {
  const expose = (paints: Iterable<Color>, feet: Vector3, fieldOfView: number) => {
    const meter = new PerspectiveCamera(fieldOfView, 1, 0.1, 50)
    meter.position.copy(feet).y += 1.6
    meter.lookAt(feet)
    const gain = BRIGHT_ENOUGH / meanLightnessOf(photograph(meter))
    if (gain > 1) for (const paint of paints) paint.multiplyScalar(Math.min(gain, MOST_GAIN))
  }
  const paints = new Set((model.getObjectsByProperty('isMesh', true) as Mesh[]).flatMap(paintsOf))
  for (const paint of paints) if (lightnessOf(paint) < DARKEST_PAINT) paint.addScalar(DARKEST_PAINT)
  expose(paints, floors.start.point, 140)

  // The ground may be much darker than the walls, or than the floor at the start, so each paint of it is measured too.
  for (const { middle } of floors.reached.patches.slice(0, FLOOR_SAMPLES)) {
    const hits = new Raycaster(middle.clone().sub(DOWN), DOWN, 0, 2).intersectObject(model)
    const ground = hits.find(({ face }) => face)
    const unmeasured = ground ? paintsOf(ground.object as Mesh).filter((paint) => paints.delete(paint)) : []
    if (unmeasured.length > 0) expose(unmeasured, ground!.point, 60)
  }
}

const lightnessOf = ({ r, g, b }: Color) => (r + g + b) / 3

function meanLightnessOf(picture: HTMLCanvasElement): number {
  const context = new OffscreenCanvas(SAMPLES, SAMPLES).getContext('2d')!
  context.drawImage(picture, 0, 0, SAMPLES, SAMPLES)
  const { data } = context.getImageData(0, 0, SAMPLES, SAMPLES)
  let sum = 0
  for (let at = 0; at < data.length; at += 4)
    sum += lightnessOf(new Color().setRGB(data[at] / 255, data[at + 1] / 255, data[at + 2] / 255, SRGBColorSpace))
  return sum / SAMPLES ** 2
}

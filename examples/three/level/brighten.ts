import {
  Color,
  type Mesh,
  type MeshStandardMaterial,
  type Object3D,
  PerspectiveCamera,
  SRGBColorSpace,
  type Vector3,
} from 'three'

/** In linear light: what a level should look like in the shade, and what a black one is lifted to first. */
const [BRIGHT_ENOUGH, DARKEST_PAINT] = [0.13, 0.01]
const MOST_GAIN = 30
const SAMPLES = 16

/**
 * Brightens the paint of a level that is too dark to walk, as a light meter would. `photograph` draws the scene for a
 * camera and returns the canvas. More light would not do, since it would bleach the hero.
 */
export function brighten(
  model: Object3D,
  feet: Vector3,
  photograph: (camera: PerspectiveCamera) => HTMLCanvasElement,
): void {
  const materials = (model.getObjectsByProperty('isMesh', true) as Mesh[]).flatMap(({ material }) => material)
  const paints = [...new Set(materials as MeshStandardMaterial[])].map(({ color }) => color)
  for (const paint of paints) if (lightnessOf(paint) < DARKEST_PAINT) paint.addScalar(DARKEST_PAINT)

  const meter = new PerspectiveCamera(140, 1, 0.1, 50)
  meter.position.copy(feet).y += 1.6
  meter.lookAt(feet)
  const gain = BRIGHT_ENOUGH / meanLightnessOf(photograph(meter))
  if (gain > 1) for (const paint of paints) paint.multiplyScalar(Math.min(gain, MOST_GAIN))
}

const lightnessOf = ({ r, g, b }: Color) => Math.max(r, g, b)

function meanLightnessOf(picture: HTMLCanvasElement): number {
  const context = new OffscreenCanvas(SAMPLES, SAMPLES).getContext('2d')!
  context.drawImage(picture, 0, 0, SAMPLES, SAMPLES)
  const { data } = context.getImageData(0, 0, SAMPLES, SAMPLES)
  let sum = 0
  for (let at = 0; at < data.length; at += 4)
    sum += lightnessOf(new Color().setRGB(data[at] / 255, data[at + 1] / 255, data[at + 2] / 255, SRGBColorSpace))
  return sum / SAMPLES ** 2
}

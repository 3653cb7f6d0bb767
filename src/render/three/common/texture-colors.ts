import { type Color, DataUtils, HalfFloatType, SRGBColorSpace, type Texture, type Vector2 } from 'three'

/** RGBA texels, with the rows in the image's own order. */
export interface Texels {
  width: number
  height: number
  data: ArrayLike<number>
}

/** Fine enough to tell the cells of an atlas apart. */
export const THUMBNAIL_SIZE = 64

const thumbnails = new WeakMap<object, Texels | undefined>()
let canvas: OffscreenCanvasRenderingContext2D | undefined

/** None while the image is loading, or if only the GPU can read it. A picture is shrunk once, on the first call. */
export function texelsOf(texture: Texture): Texels | undefined {
  const image = texture.image as Partial<Texels & { complete: boolean }> | null
  if (!image?.width || !image.height || image.complete === false) return undefined
  if (image.data?.length === image.width * image.height * 4) return image as Texels
  if (!thumbnails.has(image)) thumbnails.set(image, shrink(image as CanvasImageSource))
  return thumbnails.get(image)
}

/** For an image that a renderer has read. */
export function setTexels(texture: Texture, texels: Texels): void {
  thumbnails.set(texture.image as object, texels)
}

/** The linear colour that a shader would read at `uv`, which this changes. */
export function readTexel(out: Color, texture: Texture, { width, height, data }: Texels, uv: Vector2): Color {
  texture.transformUv(uv)
  // WebGL never flips a bitmap.
  if (texture.flipY && 'close' in (texture.image as object)) uv.y = 1 - uv.y
  const at =
    (Math.min(height - 1, Math.floor(uv.y * height)) * width + Math.min(width - 1, Math.floor(uv.x * width))) * 4
  const channel = (value: number) =>
    data instanceof Float32Array ? value : texture.type === HalfFloatType ? DataUtils.fromHalfFloat(value) : value / 255
  out.setRGB(channel(data[at]), channel(data[at + 1]), channel(data[at + 2]))
  return texture.colorSpace === SRGBColorSpace ? out.convertSRGBToLinear() : out
}

function shrink(image: CanvasImageSource): Texels | undefined {
  try {
    canvas ??= new OffscreenCanvas(THUMBNAIL_SIZE, THUMBNAIL_SIZE).getContext('2d', { willReadFrequently: true })!
    canvas.globalCompositeOperation = 'copy'
    canvas.drawImage(image, 0, 0, THUMBNAIL_SIZE, THUMBNAIL_SIZE)
    return canvas.getImageData(0, 0, THUMBNAIL_SIZE, THUMBNAIL_SIZE)
  } catch {
    // It is compressed, a render target, or from another origin, which spoils the canvas for good.
    return (canvas = undefined)
  }
}

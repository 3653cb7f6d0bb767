import { DataTexture, FloatType, RGBAFormat, RGFormat } from 'three'

function uploaded(texture: DataTexture): DataTexture {
  texture.needsUpdate = true
  return texture
}

const create = () => ({
  holes: uploaded(new DataTexture(new Float32Array(4), 1, 1, RGBAFormat, FloatType)),
  noise: uploaded(new DataTexture(new Uint8Array(4), 1, 1)),
  instances: uploaded(new DataTexture(new Float32Array(2), 1, 1, RGFormat, FloatType)),
})

let textures: ReturnType<typeof create> | undefined

/** These are bound where there is nothing to cut. One would not do, since three.js gives equal textures one binding. */
export const blankTextures = () => (textures ??= create())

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

/** Bound where there is nothing to cut. They are three, since three gives equal textures one binding. */
export const blankTextures = () => (textures ??= create())

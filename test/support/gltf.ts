import { Document, NodeIO } from '@gltf-transform/core'
import { EXTMeshoptCompression, KHRDracoMeshCompression, KHRTextureBasisu } from '@gltf-transform/extensions'
import draco from 'draco3dgltf'
import { MeshoptEncoder } from 'meshoptimizer'
import { boxesAsMesh } from './stage'

/**
 * A .glb of boxes, whose scene has this name. `compression` is 'meshopt' or 'draco', `ktx2` is an image's bytes, and
 * `white` lists more boxes, which have a material of their own.
 */
export async function glbOf(name, boxes, { compression, ktx2, color, white } = {}) {
  const document = new Document()
  const buffer = document.createBuffer()
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array)
  const primitiveOf = ({ positions, indices }) =>
    document
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', Float32Array.from(positions)))
      .setIndices(accessor('SCALAR', Uint16Array.from(indices)))
  const primitive = primitiveOf(boxesAsMesh(boxes))
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive))
  if (white)
    node
      .getMesh()
      .addPrimitive(primitiveOf(boxesAsMesh(white)).setMaterial(document.createMaterial().setMetallicFactor(0)))
  document.getRoot().setDefaultScene(document.createScene(name).addChild(node))

  if (color)
    primitive.setMaterial(
      document
        .createMaterial()
        .setBaseColorFactor([...color, 1])
        .setMetallicFactor(0),
    )
  const extensions = { meshopt: EXTMeshoptCompression, draco: KHRDracoMeshCompression }
  if (compression) document.createExtension(extensions[compression]).setRequired(true)
  if (ktx2) {
    document.createExtension(KHRTextureBasisu).setRequired(true)
    const texture = document.createTexture().setImage(ktx2).setMimeType('image/ktx2')
    primitive.setMaterial(document.createMaterial().setBaseColorTexture(texture))
  }
  await MeshoptEncoder.ready
  return new NodeIO()
    .registerExtensions([...Object.values(extensions), KHRTextureBasisu])
    .registerDependencies({ 'meshopt.encoder': MeshoptEncoder, 'draco3d.encoder': await draco.createEncoderModule() })
    .writeBinary(document)
}

/** A KTX2 image of one Basis UASTC block, 4 × 4 texels, all of one colour. */
export async function solidKtx2([r, g, b]) {
  const ktx = await import('three/addons/libs/ktx-parse.module.js')
  const container = Object.assign(ktx.createDefaultContainer(), { pixelWidth: 4, pixelHeight: 4, levelCount: 1 })
  // The five bits of the mode for one colour, and then its four bytes.
  const block = new Uint8Array(16)
  new DataView(block.buffer).setBigUint64(0, 0x17n | (BigInt(r + g * 2 ** 8 + b * 2 ** 16 + 255 * 2 ** 24) << 5n), true)
  container.levels = [{ levelData: block, uncompressedByteLength: 16 }]
  Object.assign(container.dataFormatDescriptor[0], {
    colorModel: ktx.KHR_DF_MODEL_UASTC,
    texelBlockDimension: [3, 3, 0, 0],
    bytesPlane: [16, 0, 0, 0, 0, 0, 0, 0],
    samples: [
      {
        bitOffset: 0,
        bitLength: 127,
        channelType: 0,
        samplePosition: [0, 0, 0, 0],
        sampleLower: 0,
        sampleUpper: 0xffffffff,
      },
    ],
  })
  return ktx.write(container)
}

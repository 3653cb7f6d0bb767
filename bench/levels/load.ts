import { Logger, NodeIO, Primitive } from '@gltf-transform/core'
import { ALL_EXTENSIONS, type InstancedMesh } from '@gltf-transform/extensions'
import draco from 'draco3dgltf'
import { mat4 } from 'gl-matrix'
import { readdirSync, statSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { Matrix4 } from 'three'
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js'
import { parseMap } from '../../examples/dungeon/level/parse-map'
import { readMapText } from '../../scripts/lib/map-file'
import { gridLevel, kitLevel } from './generate'
import { type Level, mergeLevel, type Piece } from './level'

const isGltf = (file: string) => /\.(gltf|glb)$/i.test(file)

/**
 * A text map, a glTF file, or a folder of glTF kit pieces whose names start with `floor` or `wall`. With `skipVoid`,
 * a map's `@` cells, which lie out of bounds, get no box.
 */
export async function loadLevel(file: string, { skipVoid = false } = {}): Promise<Level> {
  const path = resolve(process.env.INIT_CWD ?? '.', file)
  const name = basename(path)
  try {
    if (statSync(path).isDirectory())
      return kitLevel(name, { floors: await loadPieces(path, 'floor'), walls: await loadPieces(path, 'wall') })
    if (isGltf(path)) return await loadGltf(path)
    const text = readMapText(path)
    return gridLevel(name, parseMap(skipVoid ? text.replaceAll('@', 'W') : text))
  } catch (error) {
    console.error(`${file}: ${(error as Error).message}`)
    process.exit(1)
  }
}

async function loadPieces(folder: string, prefix: string): Promise<Float32Array[]> {
  const files = readdirSync(folder).filter((file) => isGltf(file) && file.startsWith(prefix))
  if (files.length === 0) throw new Error(`the folder has no glTF file whose name starts with "${prefix}".`)
  return Promise.all(files.sort().map(async (file) => mergeLevel(await loadGltf(join(folder, file)))))
}

async function loadGltf(path: string): Promise<Level> {
  await MeshoptDecoder.ready
  const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.ERROR))
  const decoders = { 'meshopt.decoder': MeshoptDecoder, 'draco3d.decoder': await draco.createDecoderModule() }
  const root = (await io.registerExtensions(ALL_EXTENSIONS).registerDependencies(decoders).read(path)).getRoot()
  const corners = new Map(
    root.listMeshes().map((mesh) => [mesh, Float32Array.from(mesh.listPrimitives().flatMap(cornersOf))]),
  )
  const pieces: Piece[] = []
  ;(root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => {
    const positions = corners.get(node.getMesh()!)
    if (!positions?.length) return
    for (const local of instancesOf(node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing'))) {
      // Not gl-matrix: once its `multiply` has met plain arrays, it makes garbage in the frames that are measured.
      pieces.push({
        positions,
        matrix: new Matrix4().fromArray(node.getWorldMatrix()).multiply(new Matrix4().fromArray(local)).elements,
      })
    }
  })
  if (pieces.length === 0) throw new Error('the file has no triangles.')
  return { name: basename(path), boxes: [], pieces }
}

function instancesOf(instancing: InstancedMesh | null): mat4[] {
  const read = (name: string, i: number, fallback: number[]) =>
    instancing?.getAttribute(name)?.getElement(i, fallback) ?? fallback
  return Array.from({ length: instancing?.listAttributes()[0].getCount() ?? 1 }, (_, i) =>
    mat4.fromRotationTranslationScale(
      [],
      read('ROTATION', i, [0, 0, 0, 1]),
      read('TRANSLATION', i, [0, 0, 0]),
      read('SCALE', i, [1, 1, 1]),
    ),
  )
}

function cornersOf(primitive: Primitive): number[] {
  const [positions, indices] = [primitive.getAttribute('POSITION'), primitive.getIndices()]
  if (!positions) return []
  const count = (indices ?? positions).getCount()
  const triangles = (length: number, corners: (i: number) => number[]) =>
    Array.from({ length }, (_, i) => corners(i)).flat()
  const order = {
    [Primitive.Mode.TRIANGLES]: () => triangles(count / 3, (i) => [i * 3, i * 3 + 1, i * 3 + 2]),
    [Primitive.Mode.TRIANGLE_STRIP]: () => triangles(count - 2, (i) => [i, i + 1 + (i % 2), i + 2 - (i % 2)]),
    [Primitive.Mode.TRIANGLE_FAN]: () => triangles(count - 2, (i) => [i + 1, i + 2, 0]),
  }[primitive.getMode()]
  return (order?.() ?? []).flatMap((i) => positions.getElement(indices ? indices.getScalar(i) : i, [0, 0, 0]))
}

// A wall's colour is seldom its material's `color`: a piece of a kit is white, and takes its colour from one corner of
// an atlas. So points are spread over its triangles, and the vertex colours and texels there are averaged by area.
import {
  type BatchedMesh,
  type BufferGeometry,
  Color,
  type InstancedMesh,
  type Material,
  type Mesh,
  type MeshBasicMaterial,
  type Texture,
  Triangle,
  Vector2,
  Vector3,
} from 'three'
import { hasBatchColors, type Range } from '../internals'
import { isBatched, isInstanced } from '../objects'
import { readTexel, type Texels, texelsOf } from './texture-colors'

const SAMPLE_COUNT = 256
/** Roberts's R2 sequence: stepping by these fills a square evenly. */
const [STEP_U, STEP_V] = [0.7548776662, 0.569840291]
/** For what only a shader knows: a `ShaderMaterial`, or a texture that cannot be read. */
const UNKNOWN = new Color(0.35, 0.35, 0.35)

/** The mean of vertex colour times texture over one range of a geometry, with what it was made from. */
interface Paint {
  color: Color
  area: number
  map: Texture | null
  texels: Texels | undefined
  vertexColors: boolean
}

/** By the start of the range. */
const paints = new WeakMap<BufferGeometry, Map<number, Paint[]>>()
const EVERYTHING: Range = { start: 0, count: Infinity }
const batchRange = { start: 0, count: 0 } as NonNullable<ReturnType<BatchedMesh['getGeometryRangeAt']>>
const part = new Color()

/** The mean linear colour of one instance of a mesh, before lighting. */
export function readWallColor(out: Color, object: Mesh, instance: number): Color {
  const { geometry, material } = object
  if (Array.isArray(material)) readGroups(out, geometry, material)
  else readRange(out, geometry, rangeOf(object, instance), material)
  if (!hasInstanceColors(object)) return out
  object.getColorAt(instance, part)
  return out.multiply(part)
}

const hasInstanceColors = (object: Mesh): object is InstancedMesh | BatchedMesh =>
  isBatched(object) ? hasBatchColors(object) : isInstanced(object) && Boolean(object.instanceColor)

/** Before three 0.169 a batch does not tell where an instance's triangles are. */
function rangeOf(object: Mesh, instance: number): Range {
  if (!isBatched(object) || !object.getGeometryRangeAt) return EVERYTHING
  return object.getGeometryRangeAt(object.getGeometryIdAt(instance), batchRange) ?? EVERYTHING
}

function readGroups(out: Color, geometry: BufferGeometry, materials: Material[]): void {
  let total = 0
  out.copy(UNKNOWN)
  for (let i = 0; i < geometry.groups.length; i++) {
    const material = materials[geometry.groups[i].materialIndex ?? 0]
    const area = material ? readRange(part, geometry, geometry.groups[i], material) : 0
    total += area
    if (area > 0) out.lerp(part, area / total)
  }
}

/** Returns the range's area. */
function readRange(out: Color, geometry: BufferGeometry, range: Range, material: Material): number {
  const { color, map, vertexColors } = material as Partial<MeshBasicMaterial>
  const paint = paintOf(geometry, range, map?.isTexture ? map : null, Boolean(vertexColors))
  out.copy(color?.isColor ? color : UNKNOWN).multiply(paint.color)
  return paint.area
}

function paintOf(geometry: BufferGeometry, range: Range, map: Texture | null, vertexColors: boolean): Paint {
  if (!paints.has(geometry)) paints.set(geometry, new Map())
  const byStart = paints.get(geometry)!
  if (!byStart.has(range.start)) byStart.set(range.start, [])
  const known = byStart.get(range.start)!
  const texels = map ? texelsOf(map) : undefined
  let i = 0
  while (i < known.length && (known[i].map !== map || known[i].vertexColors !== vertexColors)) i++
  if (i === known.length || known[i].texels !== texels)
    known[i] = measure({ color: new Color(1, 1, 1), area: 0, map, texels, vertexColors }, geometry, range)
  return known[i]
}

function measure(paint: Paint, { attributes, index }: BufferGeometry, { start, count }: Range): Paint {
  const { map, texels } = paint
  const uvs = map && attributes[`uv${map.channel || ''}`]
  const colors = paint.vertexColors && attributes.color
  const triangleCount = Math.floor(Math.min(count, (index ?? attributes.position).count - start) / 3)
  const [triangle, weights, uv, sample, texel] = [
    new Triangle(),
    new Vector3(),
    new Vector2(),
    new Color(),
    new Color(),
  ]
  if (map?.matrixAutoUpdate) map.updateMatrix()

  for (let i = 0; i < SAMPLE_COUNT && triangleCount > 0; i++) {
    const first = start + 3 * Math.floor((i * triangleCount) / SAMPLE_COUNT)
    const [a, b, c] = [first, first + 1, first + 2].map((corner) => (index ? index.getX(corner) : corner))
    const [u, v] = [(0.5 + i * STEP_U) % 1, (0.5 + i * STEP_V) % 1]
    weights.set(Math.min(u, v), Math.abs(u - v), 1 - Math.max(u, v))
    const read = (from: BufferGeometry['attributes'][string], get: 'getX' | 'getY' | 'getZ') =>
      from[get](a) * weights.x + from[get](b) * weights.y + from[get](c) * weights.z

    if (colors) sample.setRGB(read(colors, 'getX'), read(colors, 'getY'), read(colors, 'getZ'))
    else sample.setScalar(1)
    if (uvs) uv.set(read(uvs, 'getX'), read(uvs, 'getY'))
    if (map) sample.multiply(texels ? readTexel(texel, map, texels, uv) : UNKNOWN)
    const area =
      (triangle.setFromAttributeAndIndices(attributes.position, a, b, c).getArea() * triangleCount) / SAMPLE_COUNT
    if (!(area > 0) || Number.isNaN(sample.r)) continue
    paint.area += area
    paint.color.lerp(sample, area / paint.area)
  }
  return paint
}
